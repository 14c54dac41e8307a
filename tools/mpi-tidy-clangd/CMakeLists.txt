add_executable(mpi-tidy-clangd
  Checks.cpp
  Features.cpp
  Includes.cpp
  Main.cpp
)


# See Wrap.h.
set(wrapped
  _ZN5clang6clangd13featureStringB5cxx11Ev
  _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
  _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_
  _ZN5clang6clangd25getSystemIncludeExtractorEN4llvm8ArrayRefINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEE
  _ZN5clang6clangd6remote9getClientEN4llvm9StringRefES3_
)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
target_link_options(mpi-tidy-clangd PRIVATE ${wrapped})

# Nothing refers to the refactorings, which register themselves.
target_link_libraries(mpi-tidy-clangd PRIVATE
  MPITidyTidy MPITidyDriver
  -Wl,--whole-archive ${CLANGD_TWEAKS_LIBRARY} -Wl,--no-whole-archive
  -Wl,--start-group ${CLANGD_LIBRARIES} -Wl,--end-group
  ${CLANG_LIBRARY} ${LLVM_LIBRARY})
