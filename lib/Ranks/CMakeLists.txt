mpi_tidy_layer(Ranks
  USES Dataflow
  SOURCES
  Collectives.cpp
  Control.cpp
  Job.cpp
  Messages.cpp
  OneSided.cpp
  Races.cpp
  Routines.cpp
  Stalls.cpp
  Teams.cpp
  Transfers.cpp
)
