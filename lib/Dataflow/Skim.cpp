//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A cheap pass over a loop that only computes.
///
/// One state goes through all blocks in turn, whatever the branches say. That
/// is sound because no write leaves a value that we know: it only tells what
/// the loop may change. The cost is that of the loop's length, however it
/// nests.
///
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "Trace.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

bool Driver::entersMPI(const Value &Callee, const State &S) const {
  if (Callee.Tag != Value::Function)
    return false;
  const ir::Function &F = Ctx.Code.function(Callee.Id);
  return F.ReachesMPI &&
         (F.Tag == ir::Function::Modelled ||
          (F.Tag == ir::Function::Defined && shouldFollow(Callee.Id, S)));
}

bool Driver::canSkim(const ir::Loop &L, const State &S) const {
  auto NeedsPaths = [&](const ir::Instruction &I) {
    return (I.Code == Opcode::Call &&
            entersMPI(Value::literal(I.Operands[0]), S)) ||
           (I.Code == Opcode::Store &&
            Value::literal(I.Operands[1]).is(constant::RequestNull));
  };
  return L.Branches >= caps::MinBranchesToSkim && S.Windows.empty() &&
         none_of(L.Blocks.set_bits(), [&](ir::BlockId B) {
           return any_of(Ctx.PC.Function->Blocks[B], NeedsPaths);
         });
}

/// Whether \p I may handle something that the checks follow.
static bool touchesClaims(const ir::Instruction &I, const State &S) {
  if (I.Code == Opcode::Call)
    return !S.Claims.empty();
  if (!is_contained({Opcode::Load, Opcode::Store, Opcode::Copy, Opcode::Fill},
                    I.Code))
    return false;
  const size_t NumAddresses = I.Code == Opcode::Copy ? 2 : 1;
  return any_of(ArrayRef(I.Operands).take_front(NumAddresses), [&](Operand O) {
    const Value Address =
        S.Claims.empty() ? Value() : S.asPointer(evaluate(O, S));
    return Address.Tag == Value::Pointer &&
           any_of(S.Claims,
                  [&](const Claim &C) { return C.On->Region == Address.Id; });
  });
}

/// What a variable holds that had \p Old, and may have been given \p New. Later
/// writes through it still find the region.
static Value blur(const Value &Old, const Value &New, State &S) {
  Algebra &Math = S.context().Math;
  const Value Before = S.asPointer(Old);
  Value Pointer = S.asPointer(New);
  if (Pointer.Tag != Value::Pointer || Pointer.Id != Before.Id)
    S.escape(Before);
  if (Pointer.Tag != Value::Pointer)
    return Value::number(Math.fresh(Origin::Merged));
  Pointer.Amount = Math.fresh(Origin::Merged);
  return Pointer;
}

static void skimStore(const ir::Instruction &I, const ir::Loop &L, State &S) {
  Context &Ctx = S.context();
  const bool IsLocal = I.Operands[0].Tag == Operand::Local;
  // The invariant has each counter at an arbitrary step already.
  if (I.Type == ir::Scalar::Untracked ||
      (IsLocal && any_of(L.Variables, [&](const ir::Loop::Variable &V) {
         return V.Step && V.Local == I.Operands[0].Value;
       })))
    return;
  const Value Address = evaluate(I.Operands[0], S);
  const Value New = evaluate(I.Operands[1], S);
  if (I.Size == Ctx.Code.module().PointerSize) {
    S.store(Address, I.Size, blur(S.peek(Address, I.Size, S.Known), New, S));
    return;
  }
  S.store(Address, I.Size, Value::number(Ctx.Math.fresh(Origin::Merged)));
}

/// Runs \p I, and keeps the possibility that it is not reached.
void Driver::skimOptional(const ir::Instruction &I, State &S) {
  States All{S};
  runInstruction(I, All);
  if (All.empty())
    return;
  for (const State &Other : drop_begin(All))
    All.front().join(Other, JoinKind::Forced);
  const Value Result = All.front().temp(I.Result);
  S.join(All.front(), JoinKind::Forced);
  if (I.Result)
    S.setTemp(I.Result, Result);
}

bool Driver::skim(const ir::Instruction &I, const ir::Loop &L, State &S) {
  if (touchesClaims(I, S) ||
      (I.Code == Opcode::Call && entersMPI(evaluate(I.Operands[0], S), S)))
    return false;
  States None;
  switch (I.Code) {
  case Opcode::Call:
  case Opcode::Copy:
  case Opcode::Fill:
    skimOptional(I, S);
    break;
  case Opcode::Store:
    skimStore(I, L, S);
    break;
  case Opcode::Move:
    S.setTemp(I.Result, blur(S.temp(I.Result), evaluate(I.Operands[0], S), S));
    break;
  case Opcode::End:
    // It may be on the way out, with blocks that use the variable still to
    // come.
    break;
  default:
    step(I, S, None);
  }
  ++Steps;
  const Value Result = S.temp(I.Result);
  return !I.Result || Result.Tag == Value::Pointer || !Result.isReference();
}

std::optional<Pass> Driver::skimIteration(const Pass &Outer, ir::BlockId Head,
                                          State S) {
  Pass P{Outer.Flow, Outer.Live, Outer.Flow.loopAt(Head), Head};
  const Decisions Taken = S.Taken;
  for (const ir::BlockId Block :
       P.Flow.order().drop_front(P.Flow.position(Head))) {
    if (!P.Loop->Blocks.test(Block))
      continue;
    traceBlock(Ctx, Block, S, /*IsSkimmed=*/true);
    const ir::Block &Code = Ctx.PC.Function->Blocks[Block];
    for (auto [Index, I] : enumerate(drop_end(Code))) {
      if (!hasSteps() || !skim(I, *P.Loop, S))
        return std::nullopt;
      finishStep(I, P.Live.dyingTemps(Block, Index), S);
    }
    S.Taken = Taken;
    auto Leaves = [&](ir::BlockId Target) {
      return !P.Loop->Blocks.test(Target);
    };
    if (any_of(ArrayRef(Code.back().Targets, Code.back().numTargets()), Leaves))
      branch(P.Flow, Block, S, [&](ir::BlockId Target, State Next) {
        if (Leaves(Target))
          P.send(Target, std::move(Next));
      });
  }
  S.dropTemps(
      [&](ir::TempId T) { return !is_contained(P.Live.liveTemps(Head), T); });
  P.Finished.push_back(std::move(S));
  return P;
}
