//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-deadlock: if every rank waits for a message before it sends its own,
/// none ever sends. (MPI 4.1, "Semantics of Point-to-Point Communication".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Summaries/Messages.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// Whether \p Id is computed from the rank in a way that wraps around, so that
/// no rank is left without a peer.
static bool isRingNeighbor(NodeId Id, Summaries &Facts) {
  const Node &N = Facts.Graph[Facts.Graph.strip(Id)];
  return N.Tag == Node::Operation &&
         (N.Op == ir::Operator::Remainder || N.Op == ir::Operator::Xor) &&
         !Facts.Spread.of(Id).Causes.empty();
}

/// The array that \p Id is an element of, or 0.
static PathId listOf(NodeId Id, Summaries &Facts) {
  const Node &N = Facts.Graph[Facts.Graph.strip(Id)];
  return N.Tag == Node::Entry && Facts.Paths[N.Path].IsInArray ? N.Path : 0;
}

static bool isForAllRanks(Point P, Summaries &Facts) {
  return !Facts.isForSomeRanks(P) &&
         all_of(make_first_range(Facts.guardsOf(P)), [&](ir::BlockId Guard) {
           return Facts.Code.flow(P.Function).isLoopTest(Guard);
         });
}

/// The send that would end \p Receive, if every rank makes it only afterwards.
static const Transfer *findLateSend(const Transfer &Receive, Messages &All,
                                    Summaries &Facts) {
  const Point Wait = Receive.home();
  const PathId List = listOf(Receive.Peer, Facts);
  if (Receive.Callee->Does != Effect::Receive ||
      Receive.Callee->Mode != Form::Blocking ||
      (!List && !isRingNeighbor(Receive.Peer, Facts)) ||
      !isForAllRanks(Receive.Call, Facts) ||
      any_of(Receive.Callers,
             [&](Point Call) { return !isForAllRanks(Call, Facts); }))
    return nullptr;
  const Transfer *Late = nullptr;
  for (const Transfer &Send : All.sends()) {
    const Messages::Answer Fits = All.match(Send, Receive);
    if (Fits == Messages::Never)
      continue;
    const Point Start = Send.home();
    // The list or the ring is the same in each turn of a loop around both.
    const ir::ControlFlow &Flow = Facts.Code.flow(Wait.Function);
    if (Start.Function != Wait.Function ||
        std::pair(Flow.position(Start.Block), Start.Index) <
            std::pair(Flow.position(Wait.Block), Wait.Index) ||
        !Facts.leadsTo(Wait, Start))
      return nullptr;
    if (!Late && Fits == Messages::Likely && isForAllRanks(Start, Facts) &&
        (List ? listOf(Send.Peer, Facts) == List
              : isRingNeighbor(Send.Peer, Facts)))
      Late = &Send;
  }
  // Code without a body may have sent it.
  for (const Point Call :
       Late ? Facts.Calls.callsIn(Wait.Function) : ArrayRef<Point>())
    if (Facts.Writes.isUnseen(Facts.Paths.at(Call)) &&
        Facts.leadsTo(Call, Wait))
      return nullptr;
  return Late;
}

void mpitidy::findEarlyReceives(const ProgramCheckSetup &Setup,
                                Report &Findings) {
  Summaries &Facts = Setup.Facts;
  Messages All(Facts, Setup.IsComplete);
  for (const Transfer &Receive : All.receives()) {
    const Transfer *Send = findLateSend(Receive, All, Facts);
    if (!Send)
      continue;
    Finding F = findingAt(Setup.Name, Receive.home(),
                          formatv("every rank waits in '{0}' before it sends, "
                                  "so none of them ever does",
                                  Receive.Callee->Name),
                          Facts);
    F.note(Facts.Paths.at(Send->home()).Loc,
           "the message that it waits for is sent only here");
    Findings.add(std::move(F));
  }
}
