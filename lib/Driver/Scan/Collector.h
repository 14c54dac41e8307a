//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Passes diagnostics through clang-tidy's filters: checks, headers and NOLINT.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_COLLECTOR_H
#define MPI_TIDY_LIB_DRIVER_SCAN_COLLECTOR_H

#include "Diagnostics.h"

namespace mpitidy {

class Collector {
public:
  explicit Collector(const clang::tidy::ClangTidyOptions &Options);

  clang::tidy::ClangTidyContext Context;
  clang::tidy::ClangTidyDiagnosticConsumer Consumer{Context};
  std::unique_ptr<clang::DiagnosticsEngine> Engine;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_COLLECTOR_H
