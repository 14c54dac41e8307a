//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The shape of a function: block order, loops, and where branches meet again.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_CONTROLFLOW_H
#define MPI_TIDY_IR_CONTROLFLOW_H

#include "mpi-tidy/IR/IR.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>

namespace mpitidy::ir {

inline constexpr BlockId NoBlock = ~BlockId(0);

/// A block with its edges, which are needed during the construction only.
struct BlockNode;

struct Loop {
  /// A local that the loop assigns directly.
  struct Variable {
    uint32_t Local;
    int64_t Size;
    /// Every assignment adds a multiple of this, or 0 if not. For a pointer
    /// the unit is bytes.
    int64_t Step;
    bool IsPointer;
  };

  llvm::BitVector Blocks;
  /// The first block whose branch can leave the loop.
  BlockId Test = NoBlock;
  /// How many of its blocks end in a branch.
  unsigned Branches = 0;
  llvm::SmallVector<Variable, 4> Variables;
};

class ControlFlow {
public:
  /// \p Returns tells whether a call can return.
  ControlFlow(const Function &F,
              llvm::function_ref<bool(const Instruction &)> Returns);

  /// The reachable blocks in reverse post-order, and a block's place in it.
  llvm::ArrayRef<BlockId> order() const { return Order; }
  unsigned position(BlockId B) const { return Blocks[B].Position; }

  /// A block with a call that never returns has no successor.
  llvm::ArrayRef<BlockId> successors(BlockId B) const {
    return Blocks[B].Successors;
  }
  llvm::ArrayRef<BlockId> predecessors(BlockId B) const {
    return Blocks[B].Predecessors;
  }
  bool isReachable(BlockId B) const { return !B || !predecessors(B).empty(); }

  const Loop *loopAt(BlockId Head) const {
    auto It = Loops.find(Head);
    return It == Loops.end() ? nullptr : &It->second;
  }

  /// Whether the branch that ends \p B is the test of a loop.
  bool isLoopTest(BlockId B) const { return Blocks[B].IsLoopTest; }

  /// Whether some path from \p B ends normally instead of aborting.
  bool canFinish(BlockId B) const { return Blocks[B].CanFinish; }

  /// The first block that all finishing paths from \p B pass, or NoBlock.
  BlockId meetingPoint(BlockId B) const { return Blocks[B].MeetingPoint; }

private:
  struct BlockInfo {
    llvm::SmallVector<BlockId, 2> Successors, Predecessors;
    unsigned Position = 0;
    BlockId MeetingPoint = NoBlock;
    bool CanFinish = false;
    bool IsLoopTest = false;
  };

  BlockId findExit(const Function &F, llvm::ArrayRef<BlockNode> G) const;
  void findMeetingPoints(llvm::ArrayRef<BlockNode> G, BlockId Exit);
  void findLoops(const Function &F, llvm::ArrayRef<BlockNode> G);

  std::vector<BlockInfo> Blocks;
  std::vector<BlockId> Order;
  std::map<BlockId, Loop> Loops;
};

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_CONTROLFLOW_H
