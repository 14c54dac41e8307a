//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scheduler.h"
#include "Monitor.h"
#include "Stalls.h"
#include "Trace.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

static bool isFinished(const Process &P) { return P.Is == Process::Finished; }

/// Runs \p P as far as it can go, and returns whether it got anywhere.
bool Scheduler::advance(Process &P) {
  const uint64_t Before = P.Steps;
  auto IsDone = [&](TicketId Id) { return J.Tickets.at(Id).IsDone; };
  J.activate(P);
  while (!J.isStopped() && P.Is != Process::Finished &&
         P.Is != Process::Looping) {
    bool HasReturned = false;
    if (J.steps() > J.context().Budget.JobSteps)
      J.stop(reason::StepLimit);
    else if (P.Is == Process::Running)
      Control.execute(P);
    else if (P.Is == Process::Blocked &&
             (P.GivesUp || all_of(P.Awaited, IsDone)))
      HasReturned = Calls.unblock(P);
    else if (P.Is == Process::Waiting)
      HasReturned = Calls.awaitRequests(P, CallRef(P.Call));
    else
      break;
    if (HasReturned)
      Control.finishInstruction(P);
    if (P.Is == Process::Waiting)
      break;
  }
  return P.Steps != Before;
}

void Scheduler::run() {
  Context &Ctx = J.context();
  Monitor Events(Now);
  Ctx.Observers.push_back(&Events);
  while (!J.isStopped()) {
    bool HasMoved = false;
    for (Process &P : J.Ranks)
      HasMoved |= advance(P);
    if (!HasMoved && !J.isStopped())
      resolveStall();
  }
  Ctx.Observers.pop_back();
  // A stall that buffering ended stands once its messages have been received.
  if (Now.BufferedStall &&
      none_of(Now.Messages.unmatchedSends(), [&](const Envelope &E) {
        return is_contained(Now.Buffered, E.Answer);
      }))
    J.emit(&Observer::ranksStalled, *Now.BufferedStall);
}

/// Skips the rest of the loops that ranks have paused in, if that loses
/// nothing or cannot be helped, and otherwise lets them go on.
bool Scheduler::resumeLoops() {
  const auto Looping = to_vector(make_pointer_range(make_filter_range(
      J.Ranks, [](const Process &P) { return P.Is == Process::Looping; })));
  if (Looping.empty())
    return false;
  const Process::Frame First = Looping.front()->Stack.back();
  const bool IsQuiet =
      Now.Messages.isEmpty() && Now.Collectives.isEmpty() &&
      all_of(J.Ranks, [](const Process &P) {
        return P.Is == Process::Looping || P.Is == Process::Finished;
      });
  const bool AreInStep =
      IsQuiet && Looping.size() == J.Ranks.size() &&
      all_of(Looping, [&](const Process *P) {
        const Process::Frame &F = P->Stack.back();
        return F.Site == First.Site && F.Block == First.Block &&
               F.Loops.back().Iteration == First.Loops.back().Iteration;
      });
  const bool CanGoOn = !IsQuiet && any_of(Looping, [](const Process *P) {
    return !P->Stack.back().Loops.back().IsOpenEnded;
  });
  for (Process *P : Looping) {
    if (CanGoOn && P->Stack.back().Loops.back().IsOpenEnded)
      continue;
    P->Is = Process::Running;
    if (CanGoOn || J.isStopped())
      continue;
    J.activate(*P);
    J.hideOrder();
    J.HasHiddenMessages |= !AreInStep;
    if (!AreInStep)
      P->noteUnmatched(~SiteId(P->Rank));
    Now.Races.clear();
    Control.skipLoop(*P, P->Stack.back().Loops.pop_back_val().Head);
    ++J.context().Stats["rank runs: loops cut short"];
  }
  return true;
}

bool Scheduler::matchWildcard() {
  const std::optional<MessageMatcher::Choice> Found =
      Now.Messages.findChoice(J);
  if (!Found)
    return J.isStopped();
  if (Found->Sends.size() > 1 && Now.NumChoices < caps::MaxJobChoices) {
    ++Now.NumChoices;
    for (const size_t Send : drop_begin(Found->Sends)) {
      if (!Forks.canFork())
        break;
      traceFork(J, Found->By.Rank, J.context().Sites.location(Found->By.At),
                "which message arrives");
      Path &Other = Forks.fork(Now);
      Other.Messages.choose(Other.J, Found->Receive, Send);
    }
  }
  Now.Messages.choose(J, Found->Receive, Found->Sends.front());
  return true;
}

bool Scheduler::resumePolls() {
  const auto IsPolling = [](const Process &P) { return P.IsPolling; };
  if (none_of(J.Ranks, IsPolling) ||
      ++J.FruitlessPolls > caps::MaxFruitlessPolls)
    return false;
  for (Process &P : J.Ranks)
    P.GivesUp = P.IsPolling;
  return true;
}

bool Scheduler::bufferSends() {
  std::optional<Stall> Before = explainStall(Now);
  SmallVector<TicketId, 2> Released;
  bool IsCertain = false;
  for (const Process &P : J.Ranks) {
    for (const TicketId Id : P.Awaited) {
      Ticket &T = J.Tickets.at(Id);
      if (T.IsDone || !T.MayBeBuffered)
        continue;
      T.IsDone = true;
      Released.push_back(Id);
      IsCertain |= T.For == Stall::Wait::Send;
    }
  }
  if (!Now.BufferedStall && Before && Before->IsCycle && IsCertain &&
      any_of(Before->Chain,
             [](const Stall::Wait &W) { return W.For == Stall::Wait::Send; })) {
    Now.BufferedStall = std::move(Before);
    Now.BufferedStall->NeedsBuffering = true;
    Now.Buffered = Released;
  }
  return !Released.empty();
}

/// All ranks have finished.
void Scheduler::conclude() {
  J.outcome().HasFinished = true;
  const ArrayRef<Envelope> Sends = Now.Messages.unmatchedSends();
  if (J.context().IsFromMain && J.HasAskedRank && !J.HasHiddenMessages &&
      J.isSymmetric() && !Sends.empty())
    J.emit(&Observer::messageLeft, Sends.front().By, Sends.front().Peer);
  J.stop();
}

void Scheduler::resolveStall() {
  if (all_of(J.Ranks, isFinished))
    return conclude();
  if (matchWildcard() || resumePolls())
    return;
  // A send that waits for a rank which we have paused is no stall.
  if (resumeLoops() || bufferSends())
    return;
  const std::optional<Stall> Found = explainStall(Now);
  if (!Found) {
    const Process &Waiter = *find_if_not(J.Ranks, isFinished);
    return J.stop(reason::DoubtfulWait, Waiter.location(J.context()));
  }
  Now.BufferedStall.reset();
  J.emit(&Observer::ranksStalled, *Found);
  J.stop();
}

JobOutcome mpitidy::runRanks(Context &Ctx, uint32_t Root) {
  Exploration All(Ctx);
  PathQueue Paths{Path(Job(All, Root))};
  for (unsigned Number = 1; !Paths.isEmpty(); ++Number) {
    Path Next = Paths.take();
    tracePath(Next.J, Number);
    Scheduler(Next, Paths).run();
  }
  std::vector<ir::LocationId> &Calls = All.Outcome.MatchedCalls;
  for (const SiteId Site : All.Matched)
    if (const ir::LocationId Loc = Ctx.Sites.location(Site))
      Calls.push_back(Loc);
  sort(Calls);
  Calls.erase(unique(Calls), Calls.end());
  return std::move(All.Outcome);
}
