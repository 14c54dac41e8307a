//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Starts the ranks, and lets each run in turn.
///
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/StableHashing.h"
#include <numeric>

using namespace llvm;
using namespace mpitidy;

Job::Job(Exploration &All, uint32_t Root) : All(&All) {
  Context &Ctx = context();
  const ir::Function &F = Ctx.Code.function(Root);
  Team Everyone;
  Everyone.Members.resize(*Ctx.Options.Size);
  std::iota(Everyone.Members.begin(), Everyone.Members.end(), 0);
  const Team &World = createTeam(std::move(Everyone));

  Ctx.PC.Function = &F;
  const State Common = initialState(Ctx);
  for (const int Rank : World.Members) {
    // Only the arguments of main are known to be the same on all ranks.
    Process &P = Ranks.emplace_back(Rank, World.Members.size(),
                                    F.IsMain ? Common : initialState(Ctx));
    P.Stack.push_back({Root});
    activate(P);
    bind(P, constant::CommSelf, createTeam({{Rank}}));
    if (const std::optional<unsigned> Index = F.Communicator) {
      const Value Handle = P.S.load(Value::pointer(Ctx.localRegion(*Index)),
                                    F.Locals[*Index].Size);
      bind(P, Handle.Amount, World);
    } else {
      bind(P, constant::CommWorld, World);
    }
  }
}

void Job::activate(Process &P) {
  Context &Ctx = context();
  Ctx.Job.Rank = P.Rank;
  Ctx.PC.Function = &Ctx.Code.function(P.Stack.back().Function);
  Ctx.PC.Frame = P.Stack.back().Site;
  Ctx.PC.Depth = P.Stack.size() - 1;
  Ctx.Job.WatchesAllMemory = P.Thread.isParallel();
}

void Job::stop(StringRef Obstacle) {
  if (!std::exchange(IsStopped, true) && All->Outcome.Obstacle.empty())
    All->Outcome.Obstacle = Obstacle;
}

bool Job::canFork() const { return All->NumPaths < caps::MaxJobPaths; }

Job &Job::fork() {
  ++All->NumPaths;
  return All->Pending.emplace_back(*this);
}

bool Job::isSymmetric() const {
  return all_of(Ranks, [&](const Process &P) {
    return P.History == Ranks.front().History;
  });
}

void Job::hide(Process &P, SiteId At) {
  P.History = stable_hash_combine(P.History, At);
}

void Job::unseenCodeRan(SiteId At, bool MayCommunicate, const State &) {
  HasHiddenOrder = true;
  HasHiddenMessages |= MayCommunicate;
  if (MayCommunicate)
    hide(Ranks[*context().Job.Rank], At);
}

/// The rest of a loop is taken to be like its first iterations. A call that
/// those did not make may have its counterpart anywhere.
void Job::routineCalled(const RoutineCall &Call, const State &) {
  Process &P = Ranks[*context().Job.Rank];
  if (!Call.Callee.involvesOthers() || !P.Made.insert(Call.Site).second ||
      !IsSkippingCalls)
    return;
  HasHiddenMessages = true;
  hide(P, Call.Site);
}

/// Runs \p P as far as it can go, and returns whether it got anywhere.
bool Job::advance(Process &P) {
  const uint64_t Before = P.Steps;
  auto IsDone = [&](TicketId Id) { return Tickets.at(Id).IsDone; };
  activate(P);
  while (!IsStopped && P.Is != Process::Finished && P.Is != Process::Looping) {
    if (All->Steps > context().Budget.JobSteps)
      stop("out of steps");
    else if (P.Is == Process::Running)
      execute(P);
    else if (P.Is == Process::Blocked &&
             (P.GivesUp || all_of(P.Awaited, IsDone)))
      unblock(P);
    else if (P.Is == Process::Waiting)
      awaitRequests(P, CallRef(P.Call));
    else
      break;
    if (P.Is == Process::Waiting)
      break;
  }
  return P.Steps != Before;
}

void Job::run() {
  Context &Ctx = context();
  Ctx.Observers.push_back(this);
  while (!IsStopped) {
    bool HasMoved = false;
    for (Process &P : Ranks)
      HasMoved |= advance(P);
    if (!HasMoved && !IsStopped)
      resolveStall();
  }
  Ctx.Observers.pop_back();
  // A stall that buffering ended stands once its messages have been received.
  if (Unsafe && none_of(Sends, [&](const Envelope &E) {
        return is_contained(Buffered, E.Answer);
      }))
    emit(&Observer::ranksStalled, *Unsafe);
}

JobOutcome mpitidy::runRanks(Context &Ctx, uint32_t Root) {
  Exploration All(Ctx);
  All.Pending.push_back(Job(All, Root));
  while (!All.Pending.empty()) {
    Job Next = std::move(All.Pending.back());
    All.Pending.pop_back();
    Next.run();
  }
  return All.Outcome;
}
