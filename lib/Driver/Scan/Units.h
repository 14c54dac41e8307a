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

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_UNITS_H
#define MPI_TIDY_LIB_DRIVER_SCAN_UNITS_H

#include "Diagnostics.h"
#include "Project/CompileJob.h"
#include "Scan/Cache.h"

namespace mpitidy {

struct Unit {
  /// With errors too, if some functions could be read.
  std::optional<ir::Module> Code;
  Diagnostics Errors;
  /// Whether it, or some function in it, could not be read.
  bool HasErrors = false;
  /// If set, the file cannot be read here through no fault of its own.
  std::string SkipReason;
  /// Whether it has read our mpi.h, for want of another.
  bool LacksMPI = false;
  bool HasCrashed = false;
  /// Equal for units whose IR is.
  uint64_t Digest = 0;
  /// The files that it has read, if its job was selected.
  std::vector<Input> Inputs;
};

/// Nothing unless \p Store has the unit, and its inputs are unchanged.
std::optional<UnitRecord> findRecord(const CompileJob &J, const Cache &Store,
                                     Snapshot &Files);
/// Nothing if \p Record is damaged.
std::optional<Unit> recallUnit(const CompileJob &J, UnitRecord Record);
Unit compileUnit(const CompileJob &J, const Cache &Store, Snapshot &Files);
/// What stands for a unit when compileUnit() has crashed.
Unit crashedUnit(const CompileJob &J);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_UNITS_H
