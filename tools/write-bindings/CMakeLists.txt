add_executable(write-bindings Header.cpp Main.cpp Prototypes.cpp)
set_target_properties(write-bindings PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(write-bindings PRIVATE MPITidyModel ${LLVM_LIBRARY})

set(share ${PROJECT_BINARY_DIR}/share/mpi-tidy)
file(MAKE_DIRECTORY ${share}/fortran ${share}/mpi)
# With Flang's own modules, so that the program runs without its package.
if(MPI_TIDY_FORTRAN)
  file(COPY ${FLANG_MODULES}/ DESTINATION ${share}/fortran FILES_MATCHING
       REGEX "/(__fortran|ieee|iso|omp)[a-z_]*\\.mod$|/omp_lib\\.h$"
       REGEX "/[A-Z][A-Za-z]*$" EXCLUDE)
endif()
set(written mpi/mpi.h fortran/mpif.h fortran/mpi.f90 fortran/mpi_f08.f90)
list(TRANSFORM written PREPEND ${share}/)
add_custom_command(OUTPUT ${written} COMMAND write-bindings ${share}
                   DEPENDS write-bindings VERBATIM)
add_custom_target(bindings DEPENDS ${written})
add_dependencies(mpi-tidy bindings)
