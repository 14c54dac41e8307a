//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-collective-mismatch: all ranks must give a collective the same root and
/// operation, and the same amount of data.
/// (MPI 4.1, "Introduction and Overview" in "Collective Communication".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// What a message calls the argument in \p Role, if all ranks must agree on it.
static StringRef nounFor(role::Kind Role, const Routine &R) {
  if (Role == role::Root)
    return "root";
  if (Role == role::Op)
    return "operation";
  const bool IsRegular =
      (R.Does == Effect::Gather || R.Does == Effect::Allgather) &&
      !R.has(role::RecvCounts);
  return (Role == role::Count && R.has(role::Datatype)) ||
                 (Role == role::SendCount && IsRegular)
             ? "count"
             : "";
}

/// Whether the ranks that get to \p P may be ones that agree on a value. All
/// but one rank cannot each be the root.
static bool isForFew(Point P, bool IsRoot, Summaries &Facts) {
  if (!IsRoot || !Facts.isBehindRankTest(P))
    return Facts.isForSomeRanks(P);
  return any_of(Facts.guardsOf(P), [&](const auto &Guard) {
    bool Holds = Guard.second == 0;
    const NodeId Test =
        Facts.Tests.bare(Facts.Graph.condition(P.Function, Guard.first), Holds);
    const Node &N = Facts.Graph[Test];
    if (none_of(Facts.Spread.of(Test).Causes, [&](const Cause &C) {
          return Facts.Graph[C.Source].Tag == Node::Rank;
        }))
      return false;
    return N.Tag == Node::Operation ? N.Op != ir::Operator::Equal || Holds
                                    : !Facts.Spread.identity(Test) || !Holds;
  });
}

/// Whether \p Root is the own rank on some paths only. The root may take those.
static bool isOwnOnSomePaths(NodeId Root, Summaries &Facts) {
  const SmallVector<NodeId, 2> All = Facts.Graph.leaves(Root);
  return All.size() > 1 && any_of(All, [&](NodeId Each) {
           return Facts.Spread.of(Each).Causes.empty();
         });
}

static void checkArgument(Point Call, const Routine &R, role::Kind Role,
                          const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  const ir::Instruction &I = Facts.Paths.at(Call);
  const NodeId Given = Facts.Graph.argument(Call, R, Role);
  const bool IsOwn = !Facts.Spread.of(Given).Causes.empty();
  const NodeId Type = Facts.Graph.argument(
      Call, R, Role == role::SendCount ? role::SendType : role::Datatype);
  auto Ask = [&](ArrayRef<NodeId> Values, ArrayRef<Point> Callers) {
    Divergence D =
        Facts.divergenceAt(Values[0], Callers.empty() ? Call : Callers.back());
    // Each rank may find the one root in its own way, or be in an
    // intercommunicator.
    if (Role == role::Root)
      erase_if(D.Causes, [&](const Cause &C) {
        return C.Branch || C.IsContribution ||
               isOwnOnSomePaths(Values[0], Facts);
      });
    const Cause *Why = causeOver(Values[1], D, Facts);
    // No two ranks of any communicator have the same rank in the world.
    for (const Cause &C : D.Causes)
      if (!Why && Role == role::Root && C.IsExact &&
          Facts.Graph[C.Source].Tag == Node::Rank &&
          Facts.Handles.isWorld(C.Over.Handle) &&
          Facts.Handles.includes(Values[1], {}))
        Why = &C;
    if (!Why)
      return D.IsFromCaller ||
             (!D.Causes.empty() && Facts.Spread.of(Values[1]).IsFromCaller);
    // Counts may differ if the datatypes make up for it, and other ranks may
    // have a call of their own.
    if ((nounFor(Role, R) == "count" && !Facts.Graph.constant(Values[2]) &&
         !Facts.Spread.of(Values[2]).IsFromCaller) ||
        isForFew(Call, Role == role::Root, Facts) ||
        any_of(Callers,
               [&](Point P) { return isForFew(P, Role == role::Root, Facts); }))
      return false;
    Finding F =
        findingAt(Setup.Name, IsOwn ? Call : Callers.back(),
                  formatv("all ranks must give '{0}' the same {1}, but this "
                          "one differs between them",
                          R.Name, nounFor(Role, R)),
                  Facts);
    F.Involves.push_back(I.Loc);
    explainCause(*Why, Facts, F);
    explainCallers(Callers, Facts, F);
    if (!IsOwn)
      F.note(I.Loc, formatv("'{0}' is called here", R.Name));
    Findings.add(std::move(F));
    return false;
  };
  Facts.askCallers(Call.Function,
                   {Given, Facts.Graph.argument(Call, R, role::Comm), Type},
                   Ask);
}

void mpitidy::findDivergentArguments(const ProgramCheckSetup &Setup,
                                     Report &Findings) {
  for (const auto &[Call, R] : Setup.Facts.RoutineCalls)
    if (R->collectiveScope() == CollectiveScope::Communicator &&
        R->has(role::Comm) && !R->has(role::NewComm))
      for (const role::Kind Role : R->Roles)
        if (!nounFor(Role, *R).empty())
          checkArgument(Call, *R, Role, Setup, Findings);
}
