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

struct FunctionResult {
  /// In a cache, their locations are positions in the code that was analysed.
  std::vector<Finding> Findings;
  Statistics Stats;
  FollowPolicy ToCallers = FollowPolicy::Always;
};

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
