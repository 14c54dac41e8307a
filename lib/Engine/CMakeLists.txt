mpi_tidy_layer(Engine
  USES Checks
  SOURCES
  Analysis.cpp
  Fingerprints.cpp
  Fixes.cpp
  InputTrials.cpp
  Options.cpp
  ProgramChecks.cpp
  Results.cpp
  RootAnalysis.cpp
)
