mpi_tidy_layer(Dataflow
  USES Semantics
  SOURCES
  Dataflow.cpp
  Disjunction.cpp
  Loops.cpp
  Skim.cpp
  Trace.cpp
)
