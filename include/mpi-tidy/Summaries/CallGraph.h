//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where each call of the program may go. A virtual or type-bound call goes to
/// the overriders in the program, and one through a pointer to the functions
/// that are ever stored in that field or variable.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_CALLGRAPH_H
#define MPI_TIDY_SUMMARIES_CALLGRAPH_H

#include "mpi-tidy/Summaries/AccessPaths.h"
#include "llvm/ADT/BitVector.h"

namespace mpitidy::summary {

class CallGraph {
public:
  CallGraph(const ir::Module &M, AccessPaths &Paths);

  /// Empty if there is no telling.
  llvm::ArrayRef<uint32_t> targets(const ir::Instruction &Call) const;
  llvm::ArrayRef<Point> callsIn(uint32_t Function) const {
    return Nodes[Function].Calls;
  }
  llvm::ArrayRef<Point> callsTo(uint32_t Function) const {
    return Nodes[Function].Callers;
  }

  /// \p Functions and all that may lead to one of them.
  llvm::BitVector withCallers(llvm::BitVector Functions) const;
  /// Whether each of the two may lead to the other, or they are one.
  bool areInCycle(uint32_t A, uint32_t B) const {
    return Nodes[A].Cycle == Nodes[B].Cycle;
  }

private:
  struct Node {
    llvm::SmallVector<Point, 0> Calls, Callers;
    llvm::SmallVector<uint32_t, 0> Callees;
    /// Its own number, for targets() to refer to.
    uint32_t Self = 0;
    uint32_t Cycle = 0;
  };

  std::vector<Node> Nodes;
  llvm::DenseMap<const ir::Instruction *, llvm::SmallVector<uint32_t, 1>>
      Indirect;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_CALLGRAPH_H
