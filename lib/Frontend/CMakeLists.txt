add_subdirectory(Clang)
if(MPI_TIDY_FORTRAN)
  add_subdirectory(Fortran)
endif()
