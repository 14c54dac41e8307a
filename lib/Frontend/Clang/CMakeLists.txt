mpi_tidy_layer(Frontend/Clang CLANG
  USES IR
  SOURCES
  Algorithms.cpp
  Arguments.cpp
  CallGraph.cpp
  Calls.cpp
  Emit.cpp
  Exceptions.cpp
  Expressions.cpp
  Holders.cpp
  Lowering.cpp
  ModuleBuilder.cpp
  Objects.cpp
  OpenMP.cpp
  SmartPointers.cpp
  Spelling.cpp
  Statements.cpp
  Types.cpp
  Vectors.cpp
)
