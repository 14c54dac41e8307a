//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// suspicious-mpi-message-race: messages from different senders may overtake
/// each other, so a receive from any source can take one of the next round.
/// (MPI 4.1, "Semantics of Point-to-Point Communication".)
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

/// Two calls, perhaps one in a loop, that run the round of \p Receive with one
/// tag and with no collective between them.
static std::optional<std::pair<Point, Point>>
findRounds(const Transfer &Receive, Summaries &Facts) {
  auto Separates = [&](const ir::Instruction &Call) {
    return Call.Code == ir::Opcode::Call &&
           (Facts.Writes.isUnseen(Call) ||
            any_of(Facts.Calls.targets(Call), [&](uint32_t Id) {
              return Facts.Traffic.isCollective(Id);
            }));
  };
  auto AreSame = [&](NodeId Id, Point A, Point B) {
    const NodeId First = Facts.Graph.strip(Facts.Graph.toCaller(Id, A));
    return First == Facts.Graph.strip(Facts.Graph.toCaller(Id, B)) &&
           is_contained({Node::Number, Node::Entry}, Facts.Graph[First].Tag) &&
           !Facts.Graph[First].At;
  };
  const ArrayRef<Point> Rounds = Facts.Calls.callsTo(Receive.home().Function);
  for (const Point A : Rounds)
    for (const Point B : Rounds)
      if (A.Function == B.Function && AreSame(Receive.Tag, A, B) &&
          AreSame(Receive.Comm, A, B) && Facts.leadsTo(A, B, Separates))
        return std::pair(A, B);
  return std::nullopt;
}

void mpitidy::findMessageRaces(const ProgramCheckSetup &Setup,
                               Report &Findings) {
  Summaries &Facts = Setup.Facts;
  Messages All(Facts, Setup.IsComplete);
  for (const Transfer &Receive : All.receives()) {
    const Point Home = Receive.home();
    // A synchronous send holds its rank back until it is received.
    auto IsOfRound = [&](const Transfer &Send) {
      return Send.home().Function == Home.Function &&
             Send.Callee->sendMode() != SendMode::Synchronous &&
             All.match(Send, Receive) == Messages::Likely;
    };
    if (Facts.Graph.constant(Receive.Peer) != constant::AnySource ||
        Facts.Traffic.isCollective(Home.Function) || !Facts.isInLoop(Home) ||
        none_of(All.sends(), IsOfRound))
      continue;
    const auto Rounds = findRounds(Receive, Facts);
    if (!Rounds)
      continue;
    Finding F = findingAt(Setup.Name, Home,
                          formatv("'{0}' takes a message from any source, and "
                                  "may get one of the next round",
                                  Receive.Callee->Name),
                          Facts);
    F.note(Facts.Paths.at(Rounds->first).Loc, "one round runs here");
    F.note(Facts.Paths.at(Rounds->second).Loc,
           "the next one has the same tag, and no collective comes before it");
    Findings.add(std::move(F));
  }
}
