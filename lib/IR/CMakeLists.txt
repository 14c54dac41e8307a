mpi_tidy_layer(IR
  USES Model Support
  SOURCES
  ControlFlow.cpp
  Encoding.cpp
  Linker.cpp
  Liveness.cpp
  Printer.cpp
  Verifier.cpp
  Writer.cpp
)
