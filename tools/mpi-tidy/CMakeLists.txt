add_executable(mpi-tidy Main.cpp)
target_link_libraries(mpi-tidy PRIVATE MPITidyDriver
  ${CLANG_TIDY_LIBRARY} ${CLANG_LIBRARY} ${LLVM_LIBRARY})
