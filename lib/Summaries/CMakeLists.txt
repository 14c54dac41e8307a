mpi_tidy_layer(Summaries
  USES IR
  SOURCES
  Program.cpp
  Traits.cpp
)
