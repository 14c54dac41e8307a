//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Dataflow/Dataflow.h"
#include "Disjunction.h"
#include "Driver.h"
#include "Trace.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

void Pass::send(ir::BlockId Target, State S) {
  if (Target == Head)
    Finished.push_back(std::move(S));
  else if ((Loop && !Loop->Blocks.test(Target)) ||
           (Within && !Within->test(Target)))
    Exits[Flow.position(Target)].push_back(std::move(S));
  else
    Pending[Flow.position(Target)].push_back(std::move(S));
}

bool Driver::hasSteps() const { return Steps < Ctx.Budget.Steps; }

/// Merges states that have met at \p Time.
void Driver::mergeAtMeeting(States &All, uint32_t Time, bool MayMerge) {
  // Paths are compared in pairs, so a crowd is thinned out in groups first.
  while (MayMerge && All.size() > caps::MaxMeetingStates) {
    States Rest;
    for (State *First = All.begin(); First != All.end();) {
      State *Last = First + std::min<ptrdiff_t>(All.end() - First,
                                                caps::MaxMeetingStates);
      States Group(std::make_move_iterator(First),
                   std::make_move_iterator(Last));
      mergeAtMeeting(Group, Time, MayMerge);
      llvm::move(Group, std::back_inserter(Rest));
      First = Last;
    }
    All = std::move(Rest);
  }
  auto Siblings = [&] {
    return map_to_vector(All, [](const State &S) { return &S.Taken; });
  };
  const auto Before = Siblings();
  for (State &S : All)
    S.Taken.markParted(Time, Before);
  if (MayMerge)
    mergeStates(All);
  const auto After = Siblings();
  for (State &S : All)
    S.Taken.prune(Time, After);
}

void Driver::arrive(const ir::Liveness &Live, ir::BlockId Block, States &All) {
  const uint32_t Time = Ctx.tick();
  for (State &S : All) {
    S.dropTemps(
        [&](ir::TempId T) { return !is_contained(Live.liveTemps(Block), T); });
    for (const uint32_t Local : Live.deadLocals(Block))
      S.dropVariable(Ctx.localRegion(Local));
    S.Taken.arrive(Ctx.PC.Depth, Block, Time);
  }
  // An allocator's failures stay apart until they can be dropped.
  mergeAtMeeting(All, Time,
                 !Ctx.Code.allocates(*Ctx.PC.Function) ||
                     All.size() > caps::MaxAllocatorPaths);
}

void Driver::runPass(Pass &P) {
  while (!P.Pending.empty() && !P.IsGivenUp && hasSteps()) {
    auto Next = P.Pending.extract(P.Pending.begin());
    const ir::BlockId Block = P.Flow.order()[Next.key()];
    States &All = Next.mapped();
    if (Block != P.Head)
      arrive(P.Live, Block, All);
    if (Block == P.Head || !P.Flow.loopAt(Block)) {
      runBlock(P, Block, std::move(All));
      continue;
    }
    for (State &S : All)
      runLoop(P, Block, std::move(S));
  }
}

/// Whether \p I calls a long function that is declared not to return. Some
/// programs call their error handler on every other line, and its own run has
/// seen all that it does.
static bool callsErrorHandler(const ir::Instruction &I, const Program &Code) {
  if (I.Code != ir::Opcode::Call || I.Operands[0].Tag != ir::Operand::Function)
    return false;
  const ir::Function &Callee = Code.function(I.Operands[0].Value);
  const ir::Instruction &Next = *std::next(&I);
  return Callee.Tag == ir::Function::Defined && !Callee.IsHelper &&
         Next.Code == ir::Opcode::Abort && !Next.Throws && I.Loc &&
         Next.Loc == I.Loc;
}

void Driver::runBlock(Pass &P, ir::BlockId Block, States All) {
  traceBlock(Ctx, Block, All);
  for (auto [Index, I] : enumerate(drop_end(Ctx.PC.Function->Blocks[Block]))) {
    if (All.empty() || !hasSteps() || callsErrorHandler(I, Ctx.Code))
      return;
    const size_t Before = All.size();
    runInstruction(I, All);
    for (State &S : All)
      finishStep(I, P.Live.dyingTemps(Block, Index), S);
    if (All.size() > Before)
      mergeStates(All);
  }
  for (State &S : All)
    runTerminator(P, Block, std::move(S));
}

void Driver::runTerminator(Pass &P, ir::BlockId Block, State S) {
  const ir::Instruction &I = Ctx.PC.Function->Blocks[Block].back();
  ++Steps;
  if (I.Code == ir::Opcode::Jump) {
    P.send(I.Targets[0], std::move(S));
  } else if (I.Code == ir::Opcode::Return) {
    leaveFunction(I, S);
    P.Finished.push_back(std::move(S));
  } else if (I.Code == ir::Opcode::Branch) {
    // A new fact is held against all others.
    Steps += S.Known.size() * S.Known.size() / caps::FactPairsPerStep;
    const std::optional<int64_t> Distance =
        std::exchange(S.ComparedDistance, std::nullopt);
    if (P.Loop && P.Loop->Test == Block) {
      const bool IsNear = Distance && -caps::MaxDistanceToExit <= *Distance &&
                          *Distance <= caps::MaxDistanceToExit;
      if (IsNear)
        P.DistanceToExit = std::abs(*Distance);
      P.IsGivenUp |= P.NeedsExactTest && !IsNear;
    }
    branch(P.Flow, Block, std::move(S), [&](ir::BlockId Target, State Next) {
      P.send(Target, std::move(Next));
    });
  }
}

/// Whether a callee could go wrong in \p S in a way that its own run cannot
/// show.
static bool hasStateForCallee(const State &S) {
  const Communicator *Comm = S.context().Communicators.subject();
  return !S.isIdle() || S.Life.Is == Lifecycle::NotStarted ||
         S.Life.Is == Lifecycle::Finalized ||
         (Comm && S.Known.constrains(Comm->Rank.Sum));
}

bool Driver::shouldFollow(uint32_t Callee, const State &S) const {
  const FollowPolicy Policy = Ctx.PolicyOf(Callee);
  return Policy == FollowPolicy::Always ||
         (Policy == FollowPolicy::IfCallerHasState && hasStateForCallee(S));
}

bool Driver::canFollow(const Value &Callee, const State &S) {
  if (Callee.Tag != Value::Function ||
      Ctx.Code.function(Callee.Id).Tag != ir::Function::Defined)
    return false;
  if (!shouldFollow(Callee.Id, S)) {
    ++Ctx.Stats["calls not followed: too costly"];
    return false;
  }
  if (CallStack.size() < Ctx.Budget.CallDepth &&
      !is_contained(CallStack, Callee.Id))
    return true;
  ++Ctx.Stats["calls not followed: recursive or too deep"];
  return false;
}

void Driver::runInstruction(const ir::Instruction &I, States &All) {
  // Only the summaries follow what it gives.
  if (I.Code == ir::Opcode::Derive)
    return;
  // A state with many operations costs more at each step.
  for (const State &S : All)
    Steps += 1 + S.Operations.size() * S.Operations.size() /
                     caps::OperationPairsPerStep;
  States Added;
  if (I.Code != ir::Opcode::Call) {
    for (State &S : All)
      step(I, S, Added);
    return;
  }
  std::map<uint32_t, States> ByCallee;
  States Results;
  for (State &S : All) {
    const Value Callee = evaluate(I.Operands[0], S);
    TrackedCalls +=
        Callee.Tag == Value::Function && Ctx.Code.function(Callee.Id).IsTracked;
    if (!canFollow(Callee, S)) {
      step(I, S, Added);
      Results.push_back(std::move(S));
    } else if (Ctx.Code.allocates(Ctx.Code.function(Callee.Id))) {
      States Ends = runCall(I, Callee.Id, {S});
      // What it decided no longer sets the path apart from any other.
      if (Ends.size() == 1)
        Ends.front().Taken = S.Taken;
      move(Ends, std::back_inserter(Results));
    } else {
      ByCallee[Callee.Id].push_back(std::move(S));
    }
  }
  for (auto &[Callee, Callers] : ByCallee)
    move(runCall(I, Callee, std::move(Callers)), std::back_inserter(Results));
  move(Added, std::back_inserter(Results));
  All = std::move(Results);
}

States Driver::runCall(const ir::Instruction &Call, uint32_t Callee,
                       States All) {
  std::vector<SmallVector<Value, 8>> Arguments;
  for (const State &S : All)
    Arguments.push_back(
        map_to_vector<8>(drop_begin(Call.Operands),
                         [&](ir::Operand O) { return evaluate(O, S); }));

  SmallVector<Value> Results;
  {
    const SaveAndRestore Frame(Ctx.PC.Frame, Ctx.siteOf(Call));
    const SaveAndRestore Function(Ctx.PC.Function, &Ctx.Code.function(Callee));
    const SaveAndRestore Depth(Ctx.PC.Depth, Ctx.PC.Depth + 1);
    for (auto [S, Values] : zip(All, Arguments))
      enterFunction(Values, S);
    All = runFunction(Callee, std::move(All));
    for (State &S : All) {
      Results.push_back(S.temp(0));
      S.dropTemps([](ir::TempId) { return true; });
    }
  }
  if (Call.Result)
    for (auto [S, Result] : zip(All, Results))
      S.setTemp(Call.Result, Result);
  return All;
}

/// An allocator that can give new memory is assumed to, as malloc is.
static void dropFailedAllocations(States &All) {
  if (any_of(All, [](const State &S) {
        const Value Result = S.temp(0);
        return Result.Tag == Value::Pointer &&
               S.context().Regions[Result.Id].Tag == Region::Heap &&
               S.contents(Result.Id) && S.contents(Result.Id)->Cells.empty();
      }))
    erase_if(All, [](const State &S) { return S.temp(0).is(0); });
}

States Driver::runFunction(uint32_t Id, States Entry) {
  assert(Ctx.PC.Function == &Ctx.Code.function(Id) &&
         "the function has not been entered");
  CallStack.push_back(Id);
  Pass P{Ctx.Code.flow(Id), Ctx.Code.liveness(Id)};
  P.Pending[0] = std::move(Entry);
  runPass(P);
  CallStack.pop_back();
  if (Ctx.Code.allocates(*Ctx.PC.Function))
    dropFailedAllocations(P.Finished);

  const uint32_t Time = Ctx.tick();
  for (State &S : P.Finished)
    S.Taken.leave(Ctx.PC.Depth, Time);
  mergeAtMeeting(P.Finished, Time, /*MayMerge=*/true);
  return std::move(P.Finished);
}

bool mpitidy::runDataflow(Context &Ctx, uint32_t Root, uint64_t &Steps) {
  Ctx.PC.Function = &Ctx.Code.function(Root);
  Driver D(Ctx, Steps);
  for (State &S : D.runFunction(Root, {initialState(Ctx)}))
    finishRun(S);

  return D.isComplete();
}

std::optional<Exits>
mpitidy::runBlocks(Context &Ctx, uint32_t Id, const BitVector &Blocks,
                   std::vector<std::pair<ir::BlockId, State>> Entries,
                   uint64_t &Steps) {
  assert(Ctx.PC.Function == &Ctx.Code.function(Id) &&
         Blocks.size() == Ctx.PC.Function->Blocks.size() &&
         "the blocks of another function");
  Pass P{Ctx.Code.flow(Id), Ctx.Code.liveness(Id)};
  P.Within = &Blocks;
  for (auto &[Block, S] : Entries)
    P.send(Block, std::move(S));
  Driver D(Ctx, Steps);
  D.runPass(P);
  if (!D.isComplete())
    return std::nullopt;
  Exits Ends;
  for (auto &[Position, All] : P.Exits)
    Ends[P.Flow.order()[Position]] = std::move(All);
  return Ends;
}

std::optional<States> mpitidy::runCall(Context &Ctx,
                                       const ir::Instruction &Call, State S,
                                       uint64_t &Steps) {
  States All;
  All.push_back(std::move(S));
  Driver D(Ctx, Steps);
  D.runInstruction(Call, All);
  return D.isComplete() ? std::optional(std::move(All)) : std::nullopt;
}
