"""Scores mpi-tidy on labelled programs and on real applications. See docs/benchmarks.md."""
