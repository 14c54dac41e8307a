mpi_tidy_layer(Report
  USES IR
  SOURCES
  Finding.cpp
)
