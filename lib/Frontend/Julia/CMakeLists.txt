mpi_tidy_layer(Frontend/Julia CLANG
  USES Frontend
  SOURCES
  Arrays.cpp
  Calls.cpp
  Control.cpp
  Definitions.cpp
  Expressions.cpp
  JuliaFrontend.cpp
  Library.cpp
  Macros.cpp
  Routines.cpp
  Syntax.cpp
  Unit.cpp
  Variables.cpp
)
configure_file(parse.jl ${PROJECT_BINARY_DIR}/share/mpi-tidy/julia/parse.jl COPYONLY)
