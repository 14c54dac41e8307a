//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Unrolling and widening.
///
//===----------------------------------------------------------------------===//

#include "Disjunction.h"
#include "Driver.h"
#include "Trace.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

static void sendExits(Pass &Inner, Pass &Outer) {
  for (auto &[Position, All] : Inner.Exits)
    for (State &S : All)
      Outer.send(Outer.Flow.order()[Position], std::move(S));
}

Pass Driver::runIteration(const Pass &Outer, ir::BlockId Head, States Entry,
                          uint32_t Number, bool NeedsExactTest) {
  const SaveAndRestore Iteration(
      Ctx.PC.Iteration,
      Ctx.Records.identity(Ctx.Records.identity(Ctx.PC.Iteration, Head),
                           Number));
  Pass P{Outer.Flow, Outer.Live, Outer.Flow.loopAt(Head), Head, NeedsExactTest};
  P.IsGivenUp = NeedsExactTest && P.Loop->Test == ir::NoBlock;
  for (State &S : Entry)
    S.ComparedDistance.reset();
  P.Pending[P.Flow.position(Head)] = std::move(Entry);
  runPass(P);
  if (!P.IsGivenUp)
    arrive(P.Live, Head, P.Finished);
  return P;
}

/// Runs iterations exactly while that is useful, and returns the states that
/// are still in the loop.
States Driver::unroll(Pass &Outer, ir::BlockId Head, State Entry,
                      bool IsTracked) {
  uint32_t Peeled = IsTracked ? caps::PeeledIterations : 0;
  const bool WasIdle = Entry.isIdle();
  const uint64_t Budget =
      IsTracked ? caps::MaxUnrollSteps : caps::MaxUntrackedUnrollSteps;
  States Current;
  Current.push_back(std::move(Entry));
  std::optional<int64_t> Previous;
  for (uint32_t Number = 0; !Current.empty() && hasSteps(); ++Number) {
    const uint64_t StepsBefore = Steps, CallsBefore = TrackedCalls;
    Pass P = runIteration(Outer, Head, Current, Number, Number >= Peeled);
    if (P.IsGivenUp)
      break;
    sendExits(P, Outer);
    Current = std::move(P.Finished);
    // An iteration that cleans up after itself hands nothing to the next.
    if (WasIdle && TrackedCalls != CallsBefore &&
        all_of(Current, std::mem_fn(&State::isIdle)))
      Peeled = std::min(Peeled, Number + 1);

    // The distance shrinks by the same amount each time, if the loop counts.
    const std::optional<int64_t> Before =
        std::exchange(Previous, P.DistanceToExit);
    if (Number == 0 && (Peeled || Steps - StepsBefore < Budget))
      continue;
    if (!Before || !P.DistanceToExit || *P.DistanceToExit >= *Before)
      break;
    const uint64_t Remaining =
        *P.DistanceToExit / (*Before - *P.DistanceToExit);
    if (Number + Remaining > caps::MaxUnrolledIterations ||
        (Remaining > 1 && Remaining * (Steps - StepsBefore) > Budget))
      break;
  }
  return Current;
}

/// Saves passes by generalizing at once the locals that are sure to change.
static void generalizeVariables(const ir::Loop &L, bool IsTracked, State &S) {
  Context &Ctx = S.context();
  for (const ir::Loop::Variable &Variable : L.Variables) {
    const Value Address = Value::pointer(Ctx.localRegion(Variable.Local));
    if (!S.contents(Address.Id))
      continue;
    Value V = S.peek(Address, Variable.Size, S.Known);
    if (Variable.Step && Variable.IsPointer)
      V = S.asPointer(V);
    if (Variable.Step && (V.Tag == Value::Number || V.Tag == Value::Pointer))
      V.Amount = Ctx.Math.addScaled(V.Amount,
                                    Ctx.PC.Counters.emplace_back(Ctx.Math.fresh(
                                        Origin::Counter, Range::atLeast(0))),
                                    Variable.Step);
    else if (!IsTracked && !V.isReference())
      V = Value::number(Ctx.Math.fresh(Origin::Merged));
    else
      continue;
    S.store(Address, Variable.Size, V);
  }
}

/// Only the pass that confirms the invariant says how the loop can end.
void Driver::widen(Pass &Outer, ir::BlockId Head, State Invariant,
                   bool IsTracked) {
  const SymbolId Watermark = Ctx.Math.nextSymbol();
  const SaveAndRestore Counters(Ctx.PC.Counters);
  generalizeVariables(*Outer.Flow.loopAt(Head), IsTracked, Invariant);

  bool Skims = canSkim(*Outer.Flow.loopAt(Head), Invariant);
  for (unsigned Passes = 0; Passes != caps::MaxWideningPasses; ++Passes) {
    std::optional<Pass> Skimmed =
        Skims ? skimIteration(Outer, Head, Invariant) : std::nullopt;
    Skims = Skimmed.has_value();
    Pass P =
        Skims ? std::move(*Skimmed)
              : runIteration(Outer, Head, {Invariant}, /*Number=*/~uint32_t(0),
                             /*NeedsExactTest=*/false);
    bool Changed = false;
    for (const State &S : P.Finished)
      Changed |= Invariant.join(S, JoinKind::Widening, Watermark);
    if (!hasSteps())
      return;
    traceWidening(Ctx, Head, Changed);
    if (Changed)
      continue;
    if (!IsTracked)
      for (States &All : make_second_range(P.Exits))
        for (State &S : All)
          S.Known.forgetImpreciseSince(Watermark);
    sendExits(P, Outer);
    return;
  }
  ++Ctx.Stats["loops without an invariant"];
  IsComplete = false;
}

void Driver::runLoop(Pass &Outer, ir::BlockId Head, State Entry) {
  assert(Outer.Flow.loopAt(Head) && "the block heads no loop");
  const bool IsTracked =
      Ctx.Code.isTracked(*Ctx.PC.Function, *Outer.Flow.loopAt(Head));
  // The exact iterations of an enclosing loop have been through this one.
  const SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (IsRevisiting || Nesting > caps::MaxUnrolledNesting) {
    widen(Outer, Head, std::move(Entry), IsTracked);
    return;
  }
  States Remaining = unroll(Outer, Head, std::move(Entry), IsTracked);
  const SaveAndRestore Revisiting(IsRevisiting, IsTracked);
  mergeAlikeStates(Remaining);
  for (State &S : Remaining)
    widen(Outer, Head, std::move(S), IsTracked);
}
