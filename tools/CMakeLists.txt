add_compile_definitions(MPI_TIDY_RESOURCE_DIR="${CLANG_RESOURCE_DIR}"
                        MPI_TIDY_VERSION="${PROJECT_VERSION}")

add_subdirectory(mpi-tidy)
if(MPI_TIDY_CLANGD)
  add_subdirectory(mpi-tidy-clangd)
endif()
if(MPI_TIDY_FORTRAN)
  add_subdirectory(write-bindings)
endif()
