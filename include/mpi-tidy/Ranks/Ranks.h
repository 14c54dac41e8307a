//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drives the interpreter for all ranks of one job together.
///
/// Each rank runs until it has to wait for another, and data that MPI moves
/// arrives at its peers. Code that does not communicate is left to the dataflow
/// driver, and so is the rest of a long loop once its first iterations have
/// run. The job forks at a test of what all ranks know alike, and at a choice
/// that MPI makes. Work is capped by a count of steps.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_RANKS_RANKS_H
#define MPI_TIDY_RANKS_RANKS_H

#include "mpi-tidy/Semantics/Context.h"

namespace mpitidy {

/// A place at which a path of a job was abandoned.
struct JobStop {
  bool operator==(const JobStop &S) const {
    return Reason == S.Reason && Loc == S.Loc;
  }

  /// It reads after "stopped by".
  llvm::StringRef Reason;
  ir::LocationId Loc = 0;
};

struct JobOutcome {
  /// Whether the program went on to communicate at this size.
  bool IsAdmitted = false;
  /// Whether it named a rank that the job does not have.
  bool NeedsMoreRanks = false;
  /// Whether all ranks reached their end on some path.
  bool HasFinished = false;
  /// Why some of the run was abandoned, or nothing.
  llvm::StringRef Obstacle;
  /// All that were met, each once. The first has Obstacle as its reason. A path
  /// that ends by itself, by an abort or by a fault, is not among them.
  std::vector<JobStop> Stops;
  /// The calls involving other ranks that the driver paired with their
  /// counterparts, or saw return if they need none. Sorted, and each once.
  std::vector<ir::LocationId> MatchedCalls;
};

/// Runs function \p Root on the number of ranks that the context's options
/// give.
JobOutcome runRanks(Context &Ctx, uint32_t Root);

} // namespace mpitidy

#endif // MPI_TIDY_RANKS_RANKS_H
