//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stepper.h"
#include "Trace.h"
#include "mpi-tidy/Dataflow/Dataflow.h"
#include "mpi-tidy/Support/Caps.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;
using ir::BlockId;
using ir::Opcode;

/// The blocks that can run from \p Starts on before the next communication.
/// \p IsGuard is set if that may come before \p Until.
static BitVector findQuietBlocks(Context &Ctx, const Process::Frame &F,
                                 ArrayRef<BlockId> Starts, BlockId Until,
                                 const ir::Loop *Including, bool &IsGuard) {
  const ir::ControlFlow &Flow = Ctx.Code.flow(F.Function);
  const BitVector &Loud = Ctx.Code.communicatingBlocks(F.Function);
  BitVector Quiet(Ctx.PC.Function->Blocks.size());
  for (SmallVector<BlockId> Work(Starts); !Work.empty();) {
    const BlockId Block = Work.pop_back_val();
    const ir::Instruction &End = Ctx.PC.Function->Blocks[Block].back();
    if (Quiet.test(Block) || Block == Until || End.Code == Opcode::Return)
      continue;
    const ir::Loop *L = Flow.loopAt(Block);
    const bool IsIncluded =
        (Including && Including->Blocks.test(Block)) || !Flow.canFinish(Block);
    if (!IsIncluded && (L ? L->Blocks.anyCommon(Loud) : Loud.test(Block))) {
      IsGuard = true;
      continue;
    }
    Quiet.set(Block);
    append_range(Work, ArrayRef(End.Targets, End.numTargets()));
  }
  return Quiet;
}

/// Makes the join of \p Results the state of \p P.
void Stepper::continueWith(Process &P, States Results) {
  if (Results.empty())
    return J.stop();
  P.S = std::move(Results.front());
  for (const State &S : drop_begin(Results))
    P.S.join(S, JoinKind::Forced);
  P.S.Taken = J.NumConditions > 1 ? Decisions::tooMany() : Decisions();
  // Polling window memory may be how the ranks take turns.
  if (std::exchange(P.S.HasPolled, false))
    J.hideOrder();
}

void Stepper::skip(Process &P, std::vector<std::pair<BlockId, State>> Entries,
                   BlockId Until, const ir::Loop *Including) {
  Context &Ctx = J.context();
  const Process::Frame &F = P.Stack.back();
  bool IsGuard = false;
  const BitVector Quiet = findQuietBlocks(
      Ctx, F, to_vector(make_first_range(Entries)), Until, Including, IsGuard);
  J.IsSkippingCalls =
      Including &&
      Including->Blocks.anyCommon(Ctx.Code.communicatingBlocks(F.Function));
  std::optional<Exits> Ends =
      runBlocks(Ctx, F.Function, Quiet, std::move(Entries), J.steps());
  J.IsSkippingCalls = false;
  ++P.Steps;
  if (!Ends)
    return J.stop(reason::StepLimit);
  // Follow the ranks that stay. The summaries judge those that leave early.
  if (Ends->size() > 1 && P.Stack.size() == 1)
    for (auto It = Ends->begin(); It != Ends->end(); ++It)
      if (Ctx.PC.Function->Blocks[It->first].back().Code == Opcode::Return) {
        Ends->erase(It);
        break;
      }
  if (Ends->size() != 1)
    return Ends->empty() ? J.stop() : J.stop(reason::UnknownCondition);
  continueWith(P, std::move(Ends->begin()->second));
  jump(P, Ends->begin()->first);
}

void Stepper::skipLoop(Process &P, BlockId Head) {
  const ir::ControlFlow &Flow = J.context().Code.flow(P.Stack.back().Function);
  const ir::Loop &L = *Flow.loopAt(Head);
  BlockId Until = Head;
  while (Until != ir::NoBlock && L.Blocks.test(Until))
    Until = Flow.meetingPoint(Until);
  skip(P, {{Head, P.S}}, Until, &L);
  // What began in there has peers that we know nothing of.
  J.HasHiddenMessages |= any_of(P.S.Operations, [&](const Operation &Op) {
    return Op.Is == Operation::Active && !P.Requests.count(Op.Id);
  });
}

void Stepper::jump(Process &P, BlockId Target) {
  Context &Ctx = J.context();
  Process::Frame &F = P.Stack.back();
  const ir::ControlFlow &Flow = Ctx.Code.flow(F.Function);
  while (!F.Loops.empty() &&
         !Flow.loopAt(F.Loops.back().Head)->Blocks.test(Target))
    F.Loops.pop_back();
  F.Block = Target;
  F.Next = 0;
  const ArrayRef<ir::TempId> Live =
      Ctx.Code.liveness(F.Function).liveTemps(Target);
  P.S.dropTemps([&](ir::TempId T) { return !is_contained(Live, T); });
  const ir::Loop *L = Flow.loopAt(Target);
  if (!L || !L->Blocks.anyCommon(Ctx.Code.communicatingBlocks(F.Function)))
    return;
  if (F.Loops.empty() || F.Loops.back().Head != Target) {
    F.Loops.push_back({Target, 0, P.Steps});
    return;
  }
  Process::LoopRun &Run = F.Loops.back();
  const uint64_t Cost = P.Steps - std::exchange(Run.StepsBefore, P.Steps);
  // A loop over the ranks is never long.
  const int64_t Left = Run.DistanceToExit.value_or(0);
  const bool IsLong = Left > caps::MaxTurnsPerRank * int64_t(J.Ranks.size()) &&
                      uint64_t(Left) > caps::MinStepsSavedBySkip / Cost;
  if (++Run.Iteration >= caps::MinJobIterations && (Run.IsOpenEnded || IsLong))
    P.Is = Process::Looping;
}

void Stepper::branchAt(Process &P, const ir::Instruction &I) {
  Context &Ctx = J.context();
  Process::Frame &F = P.Stack.back();
  const ir::ControlFlow &Flow = Ctx.Code.flow(F.Function);
  const Relation Holds =
      Ctx.Math.relation(P.S.asNumber(evaluate(I.Operands[0], P.S)));
  const Relation Ways[] = {Holds,
                           {Holds.Difference, Holds.IsLess, !Holds.IsNegated}};
  const Traits Is = Ctx.Math.traits(Holds.Difference);
  Process::LoopRun *Run = F.Loops.empty() ? nullptr : &F.Loops.back();
  auto Stays = [&](unsigned Way) {
    return Flow.loopAt(Run->Head)->Blocks.test(I.Targets[Way]);
  };
  const bool IsExit = Run && Stays(0) != Stays(1);
  const std::optional<int64_t> Distance =
      std::exchange(P.S.ComparedDistance, std::nullopt);
  if (IsExit && Distance && !Is.IsOpaque && Flow.isLoopTest(F.Block))
    Run->DistanceToExit = std::abs(*Distance);

  const Answer Known = P.S.Known.holds(Holds);
  std::optional<unsigned> Way;
  if (Known != Answer::Unknown) {
    Way = Known == Answer::No;
  } else if (Flow.canFinish(I.Targets[0]) != Flow.canFinish(I.Targets[1])) {
    Way = Flow.canFinish(I.Targets[1]);
  } else if (IsExit) {
    // Programs are meant to run their loops, and all ranks mostly do alike.
    Way = Stays(1);
    if (Is.IsRemote)
      J.hideOrder();
    if (!Run->DistanceToExit && !std::exchange(Run->IsOpenEnded, true))
      P.noteUnmatched(Ctx.siteOf(I));
  } else if (Is.Varies == Variance::Same && Forks.canFork()) {
    bool IsGuard = false;
    findQuietBlocks(Ctx, F, I.Targets, Flow.meetingPoint(F.Block), nullptr,
                    IsGuard);
    if (J.NumConditions < (IsGuard ? caps::MaxJobConditions : 1)) {
      if (++J.NumConditions > 1)
        for (Process &Each : J.Ranks)
          Each.S.Taken = Decisions::tooMany();
      if (Forks.fork(Now).J.assumeEverywhere(Ways[1]))
        traceFork(J, P.Rank, P.location(Ctx), "a condition");
      else
        Forks.dropLast();
      if (!J.assumeEverywhere(Ways[0]))
        return J.stop();
      Way = 0;
    }
  }
  if (Way)
    return P.S.Known.assume(Ways[*Way]) ? jump(P, I.Targets[*Way]) : J.stop();

  std::vector<std::pair<BlockId, State>> Entries;
  branch(Flow, F.Block, P.S, [&](BlockId Target, State S) {
    Entries.emplace_back(Target, std::move(S));
  });
  skip(P, std::move(Entries), Flow.meetingPoint(F.Block));
}

void Stepper::finishInstruction(Process &P) {
  Process::Frame &F = P.Stack.back();
  Context &Ctx = J.context();
  const ir::Instruction &I = Ctx.PC.Function->Blocks[F.Block][F.Next];
  if (P.Thread.isReplicated() &&
      (I.Code == Opcode::Begin || I.Code == Opcode::Call)) {
    const Value Created = I.Code == Opcode::Begin ? evaluate(I.Operands[0], P.S)
                                                  : P.S.temp(I.Result);
    if (Created.Tag == Value::Pointer)
      P.Private.insert(Created.Id);
  }
  finishStep(I, Ctx.Code.liveness(F.Function).dyingTemps(F.Block, F.Next), P.S);
  ++F.Next;
  ++P.Steps;
}

void Stepper::returnFrom(Process &P, const ir::Instruction &I) {
  leaveFunction(I, P.S);
  if (P.Stack.size() == 1) {
    P.Is = Process::Finished;
    P.Call = nullptr;
    return;
  }
  const Value Result = P.S.temp(0);
  P.S.dropTemps([](ir::TempId) { return true; });
  P.Stack.pop_back();
  J.activate(P);
  const Process::Frame &F = P.Stack.back();
  if (const ir::TempId Into =
          J.context().PC.Function->Blocks[F.Block][F.Next].Result)
    P.S.setTemp(Into, Result);
  finishInstruction(P);
}

void Stepper::call(Process &P, const ir::Instruction &I) {
  Context &Ctx = J.context();
  const Value Callee = evaluate(I.Operands[0], P.S);
  const bool IsKnown = Callee.Tag == Value::Function;
  const Routine *R = IsKnown ? Ctx.Code.routine(Callee.Id) : nullptr;
  if (R && R->Roles.size() == I.Arguments.size()) {
    if (Calls.call(P, I, *R))
      finishInstruction(P);
    return;
  }
  if (!IsKnown || Ctx.Code.function(Callee.Id).Tag != ir::Function::Defined) {
    States Others;
    step(I, P.S, Others);
    return finishInstruction(P);
  }
  // One that only finalizes is followed too, to see the rank finish.
  if (!Ctx.Code.function(Callee.Id).ReachesMPI &&
      !Ctx.Code.communicates(Callee.Id)) {
    std::optional<States> Results = runCall(Ctx, I, P.S, J.steps());

    if (!Results)
      return J.stop(reason::StepLimit);
    continueWith(P, std::move(*Results));
    return J.isStopped() ? void() : finishInstruction(P);
  }
  if (P.Stack.size() == caps::MaxJobCallDepth)
    return J.stop(reason::DeepCalls);
  SmallVector<Value, 8> Arguments;
  for (const ir::Operand O : drop_begin(I.Operands))
    Arguments.push_back(evaluate(O, P.S));
  P.Stack.push_back({Callee.Id, Ctx.siteOf(I)});
  J.activate(P);
  enterFunction(Arguments, P.S);
  jump(P, 0);
}

void Stepper::execute(Process &P) {
  assert(&P == &J.active() && P.Is == Process::Running &&
         "only the active rank runs");
  Context &Ctx = J.context();
  const Process::Frame &F = P.Stack.back();
  if (F.Next == 0 && Ctx.Code.flow(F.Function).loopAt(F.Block) &&
      (F.Loops.empty() || F.Loops.back().Head != F.Block))
    return skipLoop(P, F.Block);
  const ir::Instruction &I = Ctx.PC.Function->Blocks[F.Block][F.Next];
  ++J.steps();
  ++P.Steps;
  switch (I.Code) {
  case Opcode::Call:
    return call(P, I);
  case Opcode::Jump:
    return jump(P, I.Targets[0]);
  case Opcode::Branch:
    return branchAt(P, I);
  case Opcode::Return:
    return returnFrom(P, I);
  case Opcode::Abort:
    return J.stop();
  default: {
    States Others;
    step(I, P.S, Others);
    return finishInstruction(P);
  }
  }
}
