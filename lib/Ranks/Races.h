//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The accesses that may still race with later ones, and the threads of a rank.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_RACES_H
#define MPI_TIDY_LIB_RANKS_RACES_H

#include "Transfers.h"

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

class RaceLog {
public:
  /// Adds \p New, made with the knowledge in \p Now, and returns a race.
  std::optional<Race> add(Access New, const Clock &Now, const Facts &Known);
  void forget(llvm::function_ref<bool(const Access &)> IsGone) {
    llvm::erase_if(All, IsGone);
  }
  auto pending() {
    return llvm::make_filter_range(All,
                                   [](const Access &A) { return !A.Done; });
  }

private:
  std::vector<Access> All;
};

/// OpenMP runs in program order, but each piece of work that may fall to
/// another thread has a clock of its own.
class Threads {
public:
  Threads(int Rank, int Size) : Actor(Rank), Rank(Rank), Size(Size) {}

  void follow(ThreadEvent Event, int64_t Id, uint32_t Time);
  bool isParallel() const;
  /// Whether every thread of a team runs the current code.
  bool isReplicated() const;
  uint32_t tick(uint32_t Time) {
    Now.set(Actor, Time);
    return Time;
  }

  unsigned Actor;
  Clock Now;

private:
  struct Construct {
    ThreadEvent Kind;
    int64_t Id;
    unsigned Actor;
    Clock Before;
  };

  void begin(ThreadEvent Kind, int64_t Id);
  void end();

  int Rank, Size;
  unsigned NumForked = 0;
  llvm::SmallVector<Construct, 0> Open;
  /// What the next barrier, taskwait, master block and exclusive block learn.
  Clock AtBarrier, OfTasks, OfMaster, OfExclusive;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_RACES_H
