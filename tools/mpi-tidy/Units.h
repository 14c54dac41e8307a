//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gets the IR of one job, from the cache or from its source.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_UNITS_H
#define MPI_TIDY_TOOLS_MPI_TIDY_UNITS_H

#include "Cache.h"
#include "CompileJob.h"
#include "Runner.h"

namespace mpitidy {

struct Unit : Compilation {
  /// Whether it is in a language that cannot be parsed here.
  bool IsSkipped = false;
  /// Whether it failed for want of mpi.h. It then has no errors.
  bool LacksMPI = false;
  bool HasCrashed = false;
  /// Equal for units whose IR is.
  uint64_t Digest = 0;
  /// Kept for a job that was selected.
  std::vector<Input> Inputs;
};

Unit loadUnit(const CompileJob &J, const Cache &Store, Snapshot &Files);
/// What stands for a unit when loadUnit() has crashed.
Unit crashedUnit(const CompileJob &J);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_UNITS_H
