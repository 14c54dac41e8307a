mpi_tidy_layer(Support
  SOURCES
  Files.cpp
  Paths.cpp
  Snapshot.cpp
  UnsavedFiles.cpp
)
