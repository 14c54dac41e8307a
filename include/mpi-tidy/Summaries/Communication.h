//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How often a stretch of code makes each collective, at least and at most,
/// over the paths through it. Files and windows count as communicators.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_COMMUNICATION_H
#define MPI_TIDY_SUMMARIES_COMMUNICATION_H

#include "mpi-tidy/Summaries/Conditions.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitidy::summary {

/// The calls that lead to a collective, outermost first.
struct CallChain {
  Point Call;
  const CallChain *Inner = nullptr;
};

/// The calls to one routine on one handle.
struct Tally {
  /// Counts stop here, and it stands for any larger one.
  static constexpr uint8_t Many = 4;

  const Routine *Callee = nullptr;
  NodeId Handle = 0;
  uint8_t Least = 0, Most = 0;
  /// False if the calls may never happen, whatever the input.
  bool IsEvidence = true;
  /// Whether they only tell the others of a status, such as an error. Those
  /// hear of it in the next such call that they make, wherever that is.
  bool IsSignal = false;
  const CallChain *Example = nullptr;
};

struct Collectives {
  bool operator==(const Collectives &Other) const;

  llvm::SmallVector<Tally, 2> Tallies;
  /// Whether there may be others, in code without a body.
  bool IsOpen = false;
};

/// Each is empty if no path ends in that way.
struct Outcomes {
  bool operator==(const Outcomes &O) const {
    return std::tie(Onward, Ended, Throws) ==
           std::tie(O.Onward, O.Ended, O.Throws);
  }

  /// On the paths that get to the end of the stretch, and on those that abort
  /// or throw.
  std::optional<Collectives> Onward, Ended;
  bool Throws = false;
};

/// The paths from one block to another, or to the end of the function.
struct Stretch {
  uint32_t Function = 0;
  ir::BlockId From = 0, Until = ir::NoBlock;
  /// If set, only the paths that take this way at the branch of this block.
  ir::BlockId Through = ir::NoBlock;
  unsigned Way = 0;
  /// If set, only the paths that stay between this block and Until.
  ir::BlockId After = ir::NoBlock;
};

class Communication {
public:
  Communication(const Program &Code, AccessPaths &Paths, const CallGraph &Calls,
                Effects &Writes, Values &Graph, Groups &Handles,
                Conditions &Tests);

  /// Whether a function may lead to a collective.
  bool isCollective(uint32_t Function) const {
    return Collective.test(Function);
  }
  /// The blocks with calls that may.
  const llvm::BitVector &collectiveBlocks(uint32_t Function);
  /// The blocks of \p S in their order, whatever its conditions are.
  std::vector<ir::BlockId> blocksOf(const Stretch &S) const;
  /// Whether the way taken at the end of \p Block may matter to a collective.
  bool guardsCollective(uint32_t Function, ir::BlockId Block);

  Outcomes summarize(const Stretch &S, const Assumptions &Given);

private:
  Outcomes ofCall(Point Call, const Assumptions &Given);
  Outcomes ofTarget(Point Call, uint32_t Callee, const Assumptions &Given);
  NodeId handleInCaller(NodeId Handle, Point Call);
  Outcomes ofRoutine(Point Call, const Routine &R);
  Outcomes ofBlock(uint32_t Function, ir::BlockId Block,
                   const Assumptions &Given);
  const Outcomes &ofFunction(uint32_t Function, unsigned TurnsThere,
                             const Assumptions &Given);
  std::optional<unsigned> turnsIn(uint32_t Callee, Point Call) const;
  llvm::ArrayRef<NodeId> openConditions(uint32_t Function, unsigned TurnsThere);
  bool isOpen(NodeId Condition, unsigned Level = 0);
  bool reducesConstant(const Tally &T, Point Call);
  bool runsOnce(uint32_t Function, ir::BlockId Block);

  const Program &Code;
  AccessPaths &Paths;
  const CallGraph &Calls;
  Effects &Writes;
  Values &Graph;
  Groups &Handles;
  Conditions &Tests;
  llvm::BitVector Collective;
  std::deque<CallChain> Chains;
  std::map<uint32_t, llvm::BitVector> Blocks;
  llvm::DenseMap<std::pair<uint32_t, ir::BlockId>, bool> Guards;
  /// By function and Turns.
  std::map<std::pair<uint32_t, unsigned>, llvm::SmallVector<NodeId, 0>> Open;
  std::map<std::tuple<uint32_t, unsigned,
                      llvm::SmallVector<std::pair<NodeId, bool>, 2>>,
           Outcomes>
      Known;
  unsigned Depth = 0;
  /// The calls within one recursion that have led to the present function. An
  /// answer is cut short by this count, and not by which functions are being
  /// worked out, so it holds whoever has asked first.
  unsigned Turns = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_COMMUNICATION_H
