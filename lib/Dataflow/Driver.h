//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The worklist, shared by the code for blocks and calls and that for loops.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DATAFLOW_DRIVER_H
#define MPI_TIDY_LIB_DATAFLOW_DRIVER_H

#include "mpi-tidy/Semantics/Interpreter.h"
#include <map>

namespace mpitidy {

/// The states that wait at each block, by its position in the function's order.
using Worklist = std::map<unsigned, States>;

/// One pass over a function or over the body of one of its loops.
struct Pass {
  const ir::ControlFlow &Flow;
  const ir::Liveness &Live;
  const ir::Loop *Loop = nullptr;
  ir::BlockId Head = ir::NoBlock;
  /// Whether to give the pass up unless the loop's test has a known distance.
  bool NeedsExactTest = false;
  /// The blocks that a pass over a part of a function keeps to.
  const llvm::BitVector *Within = nullptr;

  Worklist Pending;
  /// The states that return, or that go round the loop again.
  States Finished;
  Worklist Exits;
  bool IsGivenUp = false;
  /// How far the loop's test was from failing.
  std::optional<int64_t> DistanceToExit;

  void send(ir::BlockId Target, State S);
};

class Driver {
public:
  /// \p Steps counts those of the run so far.
  Driver(Context &Ctx, uint64_t &Steps) : Ctx(Ctx), Steps(Steps) {}

  /// Runs the context's function, and gives the states in which it returns.
  States runFunction(uint32_t Id, States Entry);

  void runPass(Pass &P);
  void runInstruction(const ir::Instruction &I, States &All);
  bool isComplete() const { return IsComplete && hasSteps(); }

private:
  bool hasSteps() const;
  void arrive(const ir::Liveness &Live, ir::BlockId Block, States &All);
  void mergeAtMeeting(States &All, uint32_t Time, bool MayMerge);

  void runBlock(Pass &P, ir::BlockId Block, States All);
  void runTerminator(Pass &P, ir::BlockId Block, State S);

  bool shouldFollow(uint32_t Callee, const State &S) const;
  bool canFollow(const Value &Callee, const State &S);
  States runCall(const ir::Instruction &Call, uint32_t Callee, States All);

  // Loops.cpp
  void runLoop(Pass &Outer, ir::BlockId Head, State Entry);
  Pass runIteration(const Pass &Outer, ir::BlockId Head, States Entry,
                    uint32_t Number, bool NeedsExactTest);
  States unroll(Pass &Outer, ir::BlockId Head, State Entry, bool IsTracked);
  void widen(Pass &Outer, ir::BlockId Head, State Invariant, bool IsTracked);

  // Skim.cpp. They give up if the loop meets a request, a handle or claimed
  // memory.
  bool canSkim(const ir::Loop &L, const State &S) const;
  bool entersMPI(const Value &Callee, const State &S) const;
  std::optional<Pass> skimIteration(const Pass &Outer, ir::BlockId Head,
                                    State S);
  bool skim(const ir::Instruction &I, const ir::Loop &L, State &S);
  void skimOptional(const ir::Instruction &I, State &S);

  Context &Ctx;
  llvm::SmallVector<uint32_t> CallStack;
  uint64_t &Steps;
  /// How many calls to tracked functions it has run.
  uint64_t TrackedCalls = 0;
  bool IsComplete = true;
  /// Whether a loop is being widened after its first iterations ran exactly.
  bool IsRevisiting = false;
  /// How many loops are being run, in all frames.
  unsigned Nesting = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DATAFLOW_DRIVER_H
