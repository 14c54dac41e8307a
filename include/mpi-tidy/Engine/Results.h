//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Remembers what the analysis of each function found, so that only what an
/// edit can affect is analysed again.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_ENGINE_RESULTS_H
#define MPI_TIDY_ENGINE_RESULTS_H

#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Semantics/Limits.h"
#include "mpi-tidy/Semantics/Statistics.h"
#include "llvm/Support/Error.h"
#include <mutex>

namespace mpitidy {

using Digest = uint64_t;

/// How much of the program an analysis has seen.
struct Coverage {

  std::vector<ir::Gap> Gaps;
  /// The MPI calls that a limit kept from being checked, and those that were
  /// compared across ranks.
  std::vector<ir::LocationId> Unreached, Compared;
};

/// In a cache, its locations are positions in the code that was analysed.
struct FunctionResult {
  std::vector<Finding> Findings;
  Coverage Seen;
  Statistics Stats;
  FollowPolicy ToCallers = FollowPolicy::Always;
};

template <typename Result, typename Function>
void forEachLocationIn(Result &R, Function Visit) {
  for (auto &F : R.Findings)
    forEachLocation(F, Visit);
  for (auto &G : R.Seen.Gaps)
    Visit(G.Loc);
  llvm::for_each(R.Seen.Unreached, Visit);
  llvm::for_each(R.Seen.Compared, Visit);
}

/// Threads may share it.
class ResultCache {
public:
  std::optional<FunctionResult> find(Digest Key);
  void insert(Digest Key, FunctionResult Result);
  /// Drops what has gone unused for longest, down to \p Size entries.
  void trim(size_t Size);
  /// Whether anything was inserted since it was decoded.
  bool hasChanged() const { return HasChanged; }

  std::string encode() const;
  /// Adds nothing unless \p Bytes are well-formed.
  llvm::Error decode(llvm::StringRef Bytes);

private:
  struct Entry {
    FunctionResult Result;
    uint64_t LastUse = 0;
  };

  std::mutex Mutex;
  std::map<Digest, Entry> Entries;
  uint64_t Time = 0;
  bool HasChanged = false;
};

} // namespace mpitidy

#endif // MPI_TIDY_ENGINE_RESULTS_H
