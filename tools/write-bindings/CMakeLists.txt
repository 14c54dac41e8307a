add_executable(write-bindings Main.cpp)
set_target_properties(write-bindings PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(write-bindings PRIVATE MPITidyModel ${LLVM_LIBRARY})

# With Flang's own modules, so that the program runs without its package.
set(folder ${PROJECT_BINARY_DIR}/share/mpi-tidy/fortran)
file(COPY ${FLANG_MODULES}/ DESTINATION ${folder} FILES_MATCHING
     REGEX "/(__fortran|ieee|iso|omp)[a-z_]*\\.mod$|/omp_lib\\.h$"
     REGEX "/[A-Z][A-Za-z]*$" EXCLUDE)
add_custom_command(OUTPUT ${folder}/mpif.h ${folder}/mpi.f90 ${folder}/mpi_f08.f90
                   COMMAND write-bindings ${folder} DEPENDS write-bindings VERBATIM)
add_custom_target(fortran-bindings DEPENDS ${folder}/mpif.h)
add_dependencies(mpi-tidy fortran-bindings)
