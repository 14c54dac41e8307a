# The runtime is shared, since the plugin needs it inside a clang-tidy that has
# none.
set(flags -fsanitize=${MPI_TIDY_SANITIZERS} -fno-sanitize=vptr,function
          -fno-sanitize-recover=all)
add_compile_options(${flags} -gline-tables-only -fno-omit-frame-pointer)
add_link_options(${flags})
if(MPI_TIDY_SANITIZERS MATCHES address)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER}
                    -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  get_filename_component(folder ${runtime} DIRECTORY)
  add_link_options(-shared-libsan LINKER:-rpath,${folder})
  foreach(name clang-tidy clang-tidy-${MPI_TIDY_LLVM_VERSION})
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/test/bin/${name} CONTENT "#!/bin/sh
ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\" LD_PRELOAD='${runtime}' \\
  exec '${LLVM_TOOLS_DIR}/clang-tidy' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
endif()
