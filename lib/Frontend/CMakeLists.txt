# The folders that each hold a front end. The first that accepts a file reads it.
set(frontends Clang Fortran Julia)

mpi_tidy_layer(Frontend CLANG
  USES IR
  SOURCES
  Directives.cpp
  Flags.cpp
  Frontend.cpp
)

list(TRANSFORM frontends REPLACE ".+" "FRONTEND(\\0)" OUTPUT_VARIABLE rows)
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT Frontends.inc CONTENT "@rows@\n" @ONLY)
target_include_directories(MPITidyFrontend PUBLIC ${CMAKE_CURRENT_BINARY_DIR})

foreach(frontend IN LISTS frontends)
  add_subdirectory(${frontend})
endforeach()
list(TRANSFORM frontends PREPEND Frontend/)
set(MPI_TIDY_FRONTENDS ${frontends} PARENT_SCOPE)
