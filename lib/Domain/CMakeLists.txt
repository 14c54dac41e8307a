mpi_tidy_layer(Domain
  USES IR
  SOURCES
  Algebra.cpp
  Contents.cpp
  Facts.cpp
  Joiner.cpp
  Layout.cpp
  Printer.cpp
  Span.cpp
)
