//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What happens when no rank can go on by itself.
///
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

/// Skips the rest of the loops that ranks have paused in, if that loses
/// nothing or cannot be helped, and otherwise lets them go on.
bool Job::resumeLoops() {
  const auto Looping = to_vector(make_pointer_range(make_filter_range(
      Ranks, [](const Process &P) { return P.Is == Process::Looping; })));
  if (Looping.empty())
    return false;
  const Process::Frame First = Looping.front()->Stack.back();
  const bool IsQuiet =
      Sends.empty() && Receives.empty() && Collectives.empty() &&
      all_of(Ranks, [](const Process &P) {
        return P.Is == Process::Looping || P.Is == Process::Finished;
      });
  const bool AreInStep =
      IsQuiet && Looping.size() == Ranks.size() &&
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
    if (CanGoOn || IsStopped)
      continue;
    activate(*P);
    HasHiddenOrder = true;
    HasHiddenMessages |= !AreInStep;
    if (!AreInStep)
      hide(*P, ~SiteId(P->Rank));
    Accesses = {};
    skipLoop(*P, P->Stack.back().Loops.pop_back_val().Head);
    ++context().Stats["rank runs: loops cut short"];
  }
  return true;
}

bool Job::resumePolls() {
  const auto IsPolling = [](const Process &P) { return P.IsPolling; };
  if (none_of(Ranks, IsPolling) || ++FruitlessPolls > caps::MaxFruitlessPolls)
    return false;
  for (Process &P : Ranks)
    P.GivesUp = P.IsPolling;
  return true;
}

std::optional<Stall::Wait> Job::findWait(const Process &P) const {
  const auto *Open =
      find_if(P.Awaited, [&](TicketId Id) { return !Tickets.at(Id).IsDone; });
  if (P.Is == Process::Finished || Open == P.Awaited.end())
    return std::nullopt;
  const Ticket &T = Tickets.at(*Open);
  Stall::Wait W{{P.Rank, P.Call->Site, &P.Call->Callee}, T.By, T.For, T.Peer};
  for (const auto &[Key, Met] : Collectives) {
    auto HasArrived = [&Met = Met](int Rank) {
      return any_of(Met,
                    [Rank](const Arrival &A) { return A.By.Rank == Rank; });
    };
    if (any_of(Met, [&](const Arrival &A) { return A.Answer == *Open; }))
      W.Peer = *find_if_not(Key.first->Members, HasArrived);
  }
  return W;
}

/// Follows the waits from the first rank that has one. Gives nothing if they
/// may be answered by something that we have not seen.
std::optional<Stall> Job::explainStall() const {
  Stall Found;
  for (const Process &P : Ranks)
    if (const std::optional<Stall::Wait> W = findWait(P))
      Found.Others.push_back(*W);
  const bool AreCollective = all_of(Found.Others, [](const Stall::Wait &W) {
    return W.For == Stall::Wait::Collective;
  });
  if (!context().IsFromMain || Found.Others.empty() || !isSymmetric() ||
      (HasHiddenMessages && !AreCollective) ||
      any_of(Ranks, [](const Process &P) { return P.IsPolling; }))
    return std::nullopt;

  for (int Rank = Found.Others.front().Blocked.Rank;;) {
    auto IsNext = [&](const Stall::Wait &W) { return W.Blocked.Rank == Rank; };
    if (auto Again = find_if(Found.Chain, IsNext); Again != Found.Chain.end()) {
      Found.Others.insert(Found.Others.begin(), Found.Chain.begin(), Again);
      Found.Chain.erase(Found.Chain.begin(), Again);
      Found.IsCycle = true;
      break;
    }
    const auto Next = find_if(Found.Others, IsNext);
    if (Next == Found.Others.end()) {
      if (Rank != AnyRank && Ranks[Rank].Call)
        Found.Finished = {Rank, Ranks[Rank].Call->Site,
                          &Ranks[Rank].Call->Callee};
      break;
    }
    Rank = Found.Chain.emplace_back(*Next).Peer;
    Found.Others.erase(Next);
  }
  const Stall::Wait &Last = Found.Chain.back();
  for (const Envelope &E : Sends)
    if (!Found.IsCycle && Last.For == Stall::Wait::Receive &&
        E.Peer == Last.Blocked.Rank)
      Found.NearMiss = E.By;
  return Found;
}

bool Job::bufferSends() {
  std::optional<Stall> Before = explainStall();
  SmallVector<TicketId, 2> Released;
  bool IsCertain = false;
  for (const Process &P : Ranks) {
    for (const TicketId Id : P.Awaited) {
      Ticket &T = Tickets.at(Id);
      if (T.IsDone || !T.MayBeBuffered)
        continue;
      T.IsDone = true;
      Released.push_back(Id);
      IsCertain |= T.For == Stall::Wait::Send;
    }
  }
  if (!Unsafe && Before && Before->IsCycle && IsCertain &&
      any_of(Before->Chain,
             [](const Stall::Wait &W) { return W.For == Stall::Wait::Send; })) {
    Unsafe = std::move(Before);
    Unsafe->NeedsBuffering = true;
    Buffered = Released;
  }
  return !Released.empty();
}

/// All ranks have finished.
void Job::conclude() {
  All->Outcome.HasFinished = true;
  if (context().IsFromMain && !HasHiddenMessages && isSymmetric() &&
      !Sends.empty())
    emit(&Observer::messageLeft, Sends.front().By, Sends.front().Peer);
  stop();
}

void Job::resolveStall() {
  if (all_of(Ranks, [](const Process &P) { return P.Is == Process::Finished; }))
    return conclude();
  if (matchWildcard() || resumePolls())
    return;
  // A send that waits for a rank which we have paused is no stall.
  if (resumeLoops() || bufferSends())
    return;
  const std::optional<Stall> Found = explainStall();
  if (!Found)
    return stop("a wait for communication out of sight");
  Unsafe.reset();
  emit(&Observer::ranksStalled, *Found);
  stop();
}
