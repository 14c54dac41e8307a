//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// suspicious-mpi-mixed-communicators: a rank or a size means something only in
/// its own communicator. (MPI 4.1, "Groups" in "Groups, Contexts,
/// Communicators, and Caching".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// The ranks and sizes that \p Id is computed from.
static void findSources(NodeId Id, Values &Graph, SmallVectorImpl<NodeId> &Into,
                        unsigned Level = 0) {
  const Node &N = Graph[Id = Graph.strip(Id)];
  if (N.Tag == Node::Rank || N.Tag == Node::Size)
    Into.push_back(Id);
  else if (N.Tag == Node::Operation && Level < caps::MaxOperatorDepth)
    for (const NodeId Input : N.Inputs)
      findSources(Input, Graph, Into, Level + 1);
}

/// Those of \p Peer, or of the bound of the loop that it counts.
static SmallVector<NodeId> sourcesOfPeer(NodeId Peer, Point Call,
                                         Summaries &Facts) {
  Values &Graph = Facts.Graph;
  SmallVector<NodeId> All;
  findSources(Peer, Graph, All);
  for (const auto &[Guard, Way] : Facts.guardsOf(Call)) {
    const Node &Test =
        Graph[Facts.Tests.bare(Graph.condition(Call.Function, Guard))];
    if (Facts.Code.flow(Call.Function).isLoopTest(Guard) &&
        Test.Tag == Node::Operation && Test.Inputs.size() == 2)
      for (const unsigned Side : {0, 1})
        if (Graph.strip(Test.Inputs[Side]) == Graph.strip(Peer))
          findSources(Test.Inputs[1 - Side], Graph, All);
  }
  return All;
}

static void checkPeer(Point Call, const Routine &R, role::Kind Role,
                      const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  const NodeId Comm = Facts.Graph.argument(Call, R, role::Comm);
  const SmallVector<NodeId> Sources =
      sourcesOfPeer(Facts.Graph.argument(Call, R, Role), Call, Facts);
  auto Fits = [&](NodeId Source) {
    const NodeId Other = Facts.Graph[Source].Inputs[0];
    auto IsNamed = [&](NodeId Handle) {
      const Node &N = Facts.Graph[Facts.Handles.original(Handle)];
      return N.Tag == Node::Entry || N.Tag == Node::Number ||
             N.Tag == Node::Subgroup;
    };
    return !IsNamed(Comm) || !IsNamed(Other) ||
           (Facts.Handles.includes(Comm, {Other}) &&
            Facts.Handles.includes(Other, {Comm}));
  };
  // With a rank or size of each, it may be a conversion.
  if (Sources.empty() || any_of(Sources, Fits))
    return;
  const Node &Source = Facts.Graph[Sources.front()];
  const StringRef Noun = Source.Tag == Node::Rank ? "rank" : "size";
  Finding F = findingAt(
      Setup.Name, Call,
      formatv("the peer of '{0}' comes from the {1} of another communicator",
              R.Name, Noun),
      Facts);
  F.About.Place = Source.At->Loc;
  F.note(Source.At->Loc, formatv("the {0} is asked for here", Noun));
  Findings.add(std::move(F));
}

void mpitidy::findMixedCommunicators(const ProgramCheckSetup &Setup,
                                     Report &Findings) {
  for (const auto &[Call, R] : Setup.Facts.RoutineCalls)
    for (const role::Kind Role : {role::Dest, role::Source, role::Root})
      if (R->has(Role) && R->has(role::Comm))
        checkPeer(Call, *R, Role, Setup, Findings);
}
