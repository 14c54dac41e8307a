//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The threads of one rank.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_THREADS_H
#define MPI_TIDY_LIB_RANKS_THREADS_H

#include "Transfers.h"

namespace mpitidy {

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

#endif // MPI_TIDY_LIB_RANKS_THREADS_H
