//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stalls.h"

using namespace llvm;
using namespace mpitidy;

static std::optional<Stall::Wait> findWait(const Path &Now, const Process &P) {
  const Job &J = Now.J;
  const auto *Open =
      find_if(P.Awaited, [&](TicketId Id) { return !J.Tickets.at(Id).IsDone; });
  if (P.Is == Process::Finished || Open == P.Awaited.end())
    return std::nullopt;
  const Ticket &T = J.Tickets.at(*Open);
  Stall::Wait W{{P.Rank, P.Call->Site, &P.Call->Callee}, T.By, T.For, T.Peer};
  W.Peer = Now.Collectives.findAbsent(*Open).value_or(W.Peer);
  return W;
}

std::optional<Stall> mpitidy::explainStall(const Path &Now) {
  const Job &J = Now.J;
  Stall Found;
  for (const Process &P : J.Ranks)
    if (const std::optional<Stall::Wait> W = findWait(Now, P))
      Found.Others.push_back(*W);
  const bool AreCollective = all_of(Found.Others, [](const Stall::Wait &W) {
    return W.For == Stall::Wait::Collective;
  });
  if (!J.context().IsFromMain || Found.Others.empty() || !J.isSymmetric() ||
      ((J.HasHiddenMessages || !J.HasAskedRank) && !AreCollective) ||
      any_of(J.Ranks, [](const Process &P) { return P.IsPolling; }))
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
      if (Rank != AnyRank && J.Ranks[Rank].Call)
        Found.Finished = {Rank, J.Ranks[Rank].Call->Site,
                          &J.Ranks[Rank].Call->Callee};
      break;
    }
    Rank = Found.Chain.emplace_back(*Next).Peer;
    Found.Others.erase(Next);
  }
  const Stall::Wait &Last = Found.Chain.back();
  for (const Envelope &E : Now.Messages.unmatchedSends())
    if (!Found.IsCycle && Last.For == Stall::Wait::Receive &&
        E.Peer == Last.Blocked.Rank)
      Found.NearMiss = E.By;
  return Found;
}
