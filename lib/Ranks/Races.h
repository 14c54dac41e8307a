//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The accesses that may still race with later ones.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_RACES_H
#define MPI_TIDY_LIB_RANKS_RACES_H

#include "Job.h"

namespace mpitidy {

enum class LockMode : uint8_t { None, Shared, Exclusive };

inline bool excludeEachOther(LockMode A, LockMode B) {
  return A != LockMode::None && B != LockMode::None &&
         (A == LockMode::Exclusive || B == LockMode::Exclusive);
}

struct Access {
  Participant By;
  /// The window, and the rank whose part of it this is. Without a window, the
  /// bytes are in a region of the rank's own.
  const Team *Window = nullptr;
  int Owner = 0;
  RegionId Region = 0;
  llvm::SmallVector<Span, 1> Bytes;
  bool Writes = false, Fetches = false;
  LockMode Lock = LockMode::None;
  /// For an accumulate: its operation, or 0 if any goes with it, and its type.
  std::optional<int64_t> Op;
  const Layout::Block *Element = nullptr;
  /// For an RMA call, its window and target also if these bytes are its origin.
  const Team *Through = nullptr;
  int Target = 0;
  OperationId Request = 0;
  /// The thread that completed it, and when, or 0 while it is pending.
  unsigned Actor = 0;
  uint32_t Done = 0;
  /// Whether the target's MPI_Win_wait will complete it.
  bool AwaitsTarget = false;
};

class RaceDetector {
public:
  /// Adds an access that \p P makes now, and reports a race with an earlier
  /// one.
  void log(Job &J, Process &P, Access New);
  /// In a parallel region, other threads may touch the buffers of \p Call.
  void logBuffers(Job &J, Process &P, const RoutineCall &Call,
                  const Access &Pattern);
  /// Accounts for a use of memory by the program itself.
  void logUse(Job &J, const MemoryUse &Use, const State &S);
  /// Has \p P complete the pending accesses that \p Which selects.
  void complete(Job &J, Process &P,
                llvm::function_ref<bool(const Access &)> Which);

  void forget(llvm::function_ref<bool(const Access &)> IsGone) {
    llvm::erase_if(All, IsGone);
  }
  void clear() { All.clear(); }
  auto pending() {
    return llvm::make_filter_range(All,
                                   [](const Access &A) { return !A.Done; });
  }

private:
  std::optional<Race> add(Access New, const Clock &Now, const Facts &Known);

  std::vector<Access> All;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_RACES_H
