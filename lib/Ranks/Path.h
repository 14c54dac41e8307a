//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Everything that a fork of a job copies, and the forks that have yet to run.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_PATH_H
#define MPI_TIDY_LIB_RANKS_PATH_H

#include "CollectiveMatcher.h"
#include "MessageMatcher.h"
#include "TeamBuilder.h"
#include "Windows.h"
#include "mpi-tidy/Support/Caps.h"

namespace mpitidy {

/// The parts hold no references to each other, so a copy is a fork.
struct Path {
  explicit Path(Job Start) : J(std::move(Start)) {}

  Job J;
  MessageMatcher Messages;
  CollectiveMatcher Collectives;
  TeamBuilder Teams;
  WindowSet Windows;
  RaceDetector Races;

  /// The choices of MPI that it forked on: of a wildcard's sender, or of the
  /// request that completes.
  unsigned NumChoices = 0;
  /// The first stall that buffering ended, and the sends that it took.
  std::optional<Stall> BufferedStall;
  llvm::SmallVector<TicketId, 2> Buffered;
};

class PathQueue {
public:
  explicit PathQueue(Path First) { Pending.push_back(std::move(First)); }

  bool isEmpty() const { return Pending.empty(); }
  /// Takes the latest fork.
  Path take() {
    Path Next = std::move(Pending.back());
    Pending.pop_back();
    return Next;
  }

  bool canFork() const { return NumPaths < caps::MaxJobPaths; }
  /// The copy stays in its place until the next fork.
  Path &fork(const Path &From) {
    assert(canFork() && "too many paths");
    ++NumPaths;
    return Pending.emplace_back(From);
  }
  /// Drops the latest fork, which has turned out to be infeasible.
  void dropLast() { Pending.pop_back(); }

private:
  std::vector<Path> Pending;
  unsigned NumPaths = 1;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_PATH_H
