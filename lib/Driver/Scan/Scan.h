//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks files in parallel.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_SCAN_H
#define MPI_TIDY_LIB_DRIVER_SCAN_SCAN_H

#include "Diagnostics.h"
#include "Project/CompileJob.h"
#include "Scan/Cache.h"
#include "Scan/Tally.h"
#include "mpi-tidy/Semantics/Statistics.h"

namespace mpitidy {

struct ScanOptions {
  /// 0 for all cores.
  unsigned Threads = 0;
  bool DumpIR = false;
  /// The function whose runs are to be traced.
  std::string Traced;
  bool ShowProgress = false;
  /// Whether units are linked, as opposed to checked one by one.
  bool IsWholeProgram = true;
  /// Whether a source that the build lacks is skipped if it does not compile.
  bool ExcusesUnlisted = false;
  /// By default, beside each database. If empty, nothing is cached.
  std::optional<std::string> CacheFolder;
  /// If set, it keeps the cache's entries from one scan to the next.
  CacheMemory *Memory = nullptr;
  llvm::IntrusiveRefCntPtr<UnsavedFiles> Files =
      llvm::makeIntrusiveRefCnt<UnsavedFiles>();
};

struct ScanResult {
  /// Findings and compiler errors, sorted, each once.
  Diagnostics Found;
  /// Numbers of files, however many jobs each has.
  unsigned Checked = 0, Failed = 0, Skipped = 0, Unlisted = 0;
  /// Jobs that were not selected, and do not compile.
  unsigned OutOfView = 0;
  /// Whether a file has read our mpi.h, for want of another.
  bool LacksMPI = false;
  Gaps Omitted;
  CallCounts Calls;
  Statistics Stats;
  std::string IR, Trace;
};

ScanResult scan(llvm::ArrayRef<CompileJob> Jobs, const ScanOptions &Options);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_SCAN_H
