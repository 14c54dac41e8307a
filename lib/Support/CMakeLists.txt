mpi_tidy_layer(Support
  SOURCES
  Paths.cpp
)
