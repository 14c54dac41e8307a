# What builds and tests mpi-tidy without root. utils/setup creates it in build-env/.
name: mpi-tidy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=22
  - clangxx=22
  - flang=22
  - llvmdev=22
  - sysroot_linux-64=2.17
  - cmake
  - ninja
  - ccache
  # For the tests.
  - gtest
  - lit
  - python
