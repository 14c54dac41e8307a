//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Links units, analyses them, and keeps the findings that the user asked
/// about.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_PROGRAMS_H
#define MPI_TIDY_LIB_DRIVER_SCAN_PROGRAMS_H

#include "Scan/Scan.h"
#include "Scan/Units.h"
#include "Scan/Workers.h"
#include "mpi-tidy/Engine/Results.h"

namespace mpitidy {

/// Units of one build and target, which may call each other.
struct LinkSet {
  std::vector<const CompileJob *> Jobs;
  /// Parallel to Jobs. Each has its code, and gives it up.
  std::vector<Unit *> Units;
  /// Whether no unit of the build is missing.
  bool IsComplete = true;
  /// Whether some are known to be.
  bool LacksUnits = false;
};

/// What the analyses of one scan add to, beside their findings.
struct AnalysisRecord {
  Statistics Stats;
  Tally Seen;
  std::string Trace;
};

/// A unit whose analysis crashes is marked so, and gains an error.
Diagnostics checkPrograms(const LinkSet &Set, ResultCache &Results,
                          Workers &Pool, const ScanOptions &Settings,
                          AnalysisRecord &Record);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_PROGRAMS_H
