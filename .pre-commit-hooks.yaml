- id: mpi-tidy
  name: mpi-tidy
  description: Finds defects in MPI programs.
  entry: tools/pre-commit/mpi-tidy-hook
  language: script
  files: '(?i)\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|cuh|f|for|ftn|f77|fpp|f90|f95|f03|f08|f18|inc|fh|fi|jl)$'
  # mpi-tidy uses all cores itself, and shows a finding in a header once.
  require_serial: true
