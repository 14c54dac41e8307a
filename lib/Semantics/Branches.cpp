//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows branches, and notes the decisions that they take.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Interpreter.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StableHashing.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

/// Whether \p Block leads straight to returning something other than 0.
static bool returnsFailure(const ir::Function &F, ir::BlockId Block) {
  std::optional<Operand> Returned;
  for (const ir::Block &B : F.Blocks)
    if (B.back().Code == Opcode::Return)
      Returned = B.back().Operands[0];
  if (!Returned || Returned->Tag != Operand::Temp)
    return false;
  for (unsigned Jumps = 0; Jumps != caps::MaxJumpsToReturn; ++Jumps) {
    for (const ir::Instruction &I : F.Blocks[Block])
      if (I.Code == Opcode::Move && I.Result == Returned->Value)
        return I.Operands[0].Tag != Operand::Number || I.Operands[0].Value != 0;
    if (F.Blocks[Block].back().Code != Opcode::Jump)
      break;
    Block = F.Blocks[Block].back().Targets[0];
  }
  return false;
}

/// Whether \p Block passes a text to code without a body, and does nothing with
/// MPI. That is how programs call their own routine for fatal errors.
static bool reportsFatalError(const Context &Ctx, ir::BlockId Block) {
  bool PassesText = false;
  for (const ir::Instruction &I : Ctx.PC.Function->Blocks[Block]) {
    if (I.Code != Opcode::Call || I.Operands[0].Tag != Operand::Function)
      continue;
    const ir::Function &Callee = Ctx.Code.function(I.Operands[0].Value);
    if (Callee.IsTracked)
      return false;
    PassesText |=
        Callee.Tag == ir::Function::Unseen && Callee.Blocks.empty() &&
        any_of(I.Arguments, [](const ir::Argument &A) { return A.IsText; });
  }
  return PassesText;
}

/// Whether the test that ends \p Block takes \p Way because something failed.
static bool isFailure(const Context &Ctx, const ir::ControlFlow &Flow,
                      ir::BlockId Block, unsigned Way, SumId Key) {
  const ir::BlockId Target = Ctx.PC.Function->Blocks[Block].back().Targets[Way];
  if (Target == Flow.meetingPoint(Block))
    return false;
  const SymbolId Tested = Ctx.Math.asSymbol({0, Key});
  const bool MayBeErrorCode =
      Ctx.PC.Function->IsMain ||
      (Tested && Ctx.Math.symbol(Tested).From == Origin::Unseen);
  const ir::Block &First = Ctx.PC.Function->Blocks[Target];
  const bool OnlyJumps = First.size() == 1 && First[0].Code == Opcode::Jump;
  const ir::BlockId Body = OnlyJumps ? First[0].Targets[0] : Target;
  // A program that goes on to return does not expect the call to end the job.
  const ir::BlockId After = Flow.meetingPoint(Block);
  const bool Returns =
      After == ir::NoBlock ||
      (Flow.successors(After).empty() &&
       none_of(Ctx.PC.Function->Blocks[After], [](const ir::Instruction &I) {
         return I.Code == Opcode::Call;
       }));
  return (MayBeErrorCode && returnsFailure(*Ctx.PC.Function, Target)) ||
         (!Returns && reportsFatalError(Ctx, Body));
}

/// Notes which way a path went, if that may matter to a finding.
static void recordDecision(const ir::ControlFlow &Flow, ir::BlockId Block,
                           Relation R, unsigned Way, bool IsSettled, State &S) {
  Context &Ctx = S.context();
  const ir::Instruction &I = Ctx.PC.Function->Blocks[Block].back();
  const NormalForm N = Ctx.Math.normalize(R.Difference);
  const Traits Is = Ctx.Math.traits(R.Difference);
  // Another rank may be steering this one.
  if (Is.IsRemote) {
    S.Phase = 0;
    S.HasPolled |= Flow.isLoopTest(Block);
  }

  const bool IsLoop = Flow.isLoopTest(Block);
  const bool OtherWayAborts =
      Flow.canFinish(I.Targets[Way]) && !Flow.canFinish(I.Targets[1 - Way]);
  if (!N.Key || OtherWayAborts ||
      !(Is.IsOpaque || IsLoop || S.Known.isImprecise(R.Difference)))
    return;

  Decision D;
  D.Key = N.Key;
  D.Branch = &I;
  D.Outcomes = stable_hash_combine(N.Constant, Way);
  D.Opened = D.Tested = Ctx.tick();
  D.Depth = Ctx.PC.Depth;
  D.Until = Flow.meetingPoint(Block);
  // A loop that is left at its head may not have run at all.
  D.IsLoop = IsLoop;
  D.Guarded = IsLoop ? 0 : D.Tested;
  if (const ir::Loop *L = IsLoop ? Flow.loopAt(Block) : nullptr)
    D.IsUnusual = !L->Blocks.test(I.Targets[Way]);
  else if (!IsSettled)
    D.IsUnusual = isFailure(Ctx, Flow, Block, Way, N.Key);
  D.IsMiss = !IsLoop && !R.IsLess && R.IsNegated == (Way == 0);
  S.Taken.record(D, IsSettled);
}

bool mpitidy::branch(const ir::ControlFlow &Flow, ir::BlockId Block, State S,
                     function_ref<void(ir::BlockId, State)> Continue) {
  Context &Ctx = S.context();
  const ir::Instruction &I = Ctx.PC.Function->Blocks[Block].back();
  assert(I.Code == Opcode::Branch && "the block does not end in a branch");
  const Relation R = Ctx.Math.relation(S.asNumber(evaluate(I.Operands[0], S)));
  const Answer Holds = S.Known.holds(R);
  if (Holds != Answer::Unknown) {
    const unsigned Way = Holds == Answer::Yes ? 0 : 1;
    recordDecision(Flow, Block, R, Way, /*IsSettled=*/true, S);
    Continue(I.Targets[Way], std::move(S));
    return false;
  }

  const Traits Is = Ctx.Math.traits(R.Difference);
  Ctx.Demand.ComparesRank |= Is.DependsOnSize && Is.Varies == Variance::Differs;
  if (Flow.isLoopTest(Block)) {
    if (const Communicator *Comm = Ctx.Communicators.sizing(R.Difference)) {
      Ctx.demandSize(*Comm, S.Known);
      Ctx.Demand.IsComputedWith |= Ctx.Demand.Comm == Comm;
    }
  }
  auto Follow = [&](State Next, unsigned Way) {
    if (!Next.Known.assume({R.Difference, R.IsLess, R.IsNegated != (Way == 1)}))
      return;
    recordDecision(Flow, Block, R, Way, /*IsSettled=*/false, Next);
    Continue(I.Targets[Way], std::move(Next));
  };
  Follow(S, 0);
  Follow(std::move(S), 1);
  return true;
}
