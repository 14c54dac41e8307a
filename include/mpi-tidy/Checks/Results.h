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

#ifndef MPI_TIDY_CHECKS_RESULTS_H
#define MPI_TIDY_CHECKS_RESULTS_H

#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Semantics/Statistics.h"
#include "llvm/Support/Error.h"
#include <mutex>

namespace mpitidy {

using Digest = uint64_t;
/// A location, as the digest of a function and a position among its locations.
using Anchor = std::pair<Digest, uint32_t>;

struct FunctionResult {
  /// Their locations are indices into Anchors, whose first entry means "none".
  std::vector<Finding> Findings;
  std::vector<Anchor> Anchors{1};
  Statistics Stats;
  /// Whether it took so many steps that its callers leave it out.
  bool IsCostly = false;
};

/// Threads may share it.
class ResultCache {
public:
  /// Null if there is no entry.
  std::shared_ptr<const FunctionResult> find(Digest Key);
  std::shared_ptr<const FunctionResult> insert(Digest Key,
                                               FunctionResult Result);
  /// Drops what has gone unused for longest, down to \p Size entries.
  void trim(size_t Size);
  /// Whether anything was inserted since it was decoded.
  bool hasChanged() const { return HasChanged; }

  std::string encode() const;
  /// Adds nothing unless \p Bytes are well-formed.
  llvm::Error decode(llvm::StringRef Bytes);

private:
  struct Entry {
    std::shared_ptr<const FunctionResult> Result;
    uint64_t LastUse = 0;
  };

  std::mutex Mutex;
  std::map<Digest, Entry> Entries;
  uint64_t Time = 0;
  bool HasChanged = false;
};

} // namespace mpitidy

#endif // MPI_TIDY_CHECKS_RESULTS_H
