//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// All that is known of the linked program without running it. It is worked out
/// on demand, so only one thread may use it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_SUMMARIES_H
#define MPI_TIDY_SUMMARIES_SUMMARIES_H

#include "mpi-tidy/Summaries/Communication.h"

namespace mpitidy::summary {

struct Summaries {
  Summaries(const Program &Code, size_t MaxNodes);

  /// Asks about some values of \p Function, and then about what they are in
  /// each of its callers, for as long as \p Ask returns true. It is given the
  /// calls that lead down from there, outermost last.
  void askCallers(
      uint32_t Function, llvm::ArrayRef<NodeId> Subjects,
      llvm::function_ref<bool(llvm::ArrayRef<NodeId>, llvm::ArrayRef<Point>)>
          Ask);

  /// Why \p Id differs between the ranks that get to \p P.
  Divergence divergenceAt(NodeId Id, Point P);

  /// The branches that decide whether \p P is reached, each with its way there.
  llvm::SmallVector<std::pair<ir::BlockId, unsigned>> guardsOf(Point P);
  /// Whether one of those may keep some ranks of \p Handle, or of any
  /// communicator, from getting there.
  bool isBehindRankTest(Point P, NodeId Handle = 0);
  /// Whether there is such a test in its function, or in all callers.
  bool isForSomeRanks(Point P, unsigned Level = 0);
  bool isInLoop(Point P) const { return innermostLoop(P).has_value(); }
  /// The head of the innermost loop around \p P.
  std::optional<ir::BlockId> innermostLoop(Point P) const;
  /// The instruction that gives \p O, past those that leave an address as it
  /// is. \p O moves along, so that it is the source if no instruction is.
  std::optional<Point> sourceOf(ir::Operand &O, uint32_t Function);
  /// Whether \p To can run after \p From in their function, with no instruction
  /// in between that \p Stops.
  bool
  leadsTo(Point From, Point To,
          llvm::function_ref<bool(const ir::Instruction &)> Stops = nullptr);

  const Program &Code;
  AccessPaths Paths{Code.module()};
  CallGraph Calls{Code.module(), Paths};
  Effects Writes{Code, Paths, Calls};
  Values Graph;
  Groups Handles{Code, Paths, Calls, Writes, Graph};
  Uniformity Spread{Code, Paths, Calls, Writes, Graph};
  Conditions Tests{Graph, Spread};
  Communication Traffic{Code, Paths, Calls, Writes, Graph, Handles, Tests};
  /// The calls to MPI routines that have all their arguments.
  std::vector<std::pair<Point, const Routine *>> RoutineCalls;

private:
  /// The blocks that can run after a block of a function.
  const llvm::BitVector &blocksAfter(uint32_t Function, ir::BlockId Block);

  llvm::DenseMap<std::pair<uint32_t, ir::BlockId>, llvm::BitVector> Later;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_SUMMARIES_H
