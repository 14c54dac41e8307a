//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-collective-mismatch: a test that can come out differently on the ranks
/// of a communicator must not decide which collectives they make on it, or how
/// many. (MPI 4.1, "Correctness" in "Collective Communication".)
///
//===----------------------------------------------------------------------===//

#include "EarlyExits.h"
#include "Explanations.h"
#include "Imbalances.h"
#include "mpi-tidy/Checks/Registry.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::BlockId;

namespace {

/// An imbalance at which the ranks are known to part.
struct Fault {
  Imbalance What;
  Tally Surplus;
  Cause Why;
  /// The calls through which the difference or the communicator is passed in,
  /// outermost last.
  SmallVector<Point, 0> Callers;
  bool IsPassedIn = false;
  /// Whether rank 0 takes the way with the surplus, if the test shows that.
  std::optional<bool> IsRoots;
  std::optional<Point> Handler;
};

class DivergentBranches {
public:
  DivergentBranches(const ProgramCheckSetup &Setup)
      : Setup(Setup), Facts(Setup.Facts) {}

  void run(Report &Findings);

private:
  void checkBranch(uint32_t Function, BlockId Block);
  void checkImbalance(const Imbalance &What, NodeId Condition);
  bool isHarmless(Fault &F);
  bool takesTurns(const Fault &F);
  bool makesUpFor(const Fault &A, const Fault &B);
  std::string describe(const Fault &F) const;
  Finding explain(const Fault &F);

  const ProgramCheckSetup &Setup;
  Summaries &Facts;
  std::vector<Fault> Faults;
};

} // namespace

/// Whether each rank may get to the collective in another turn of a loop.
bool DivergentBranches::takesTurns(const Fault &F) {
  const Point Branch{F.What.Function, F.What.Branch, 0};
  if (Setup.Code.flow(Branch.Function).isLoopTest(Branch.Block) ||
      !Facts.isInLoop(Branch))
    return false;
  const Node &Test = Facts.Graph[Facts.Tests.bare(
      Facts.Graph.condition(Branch.Function, Branch.Block))];
  return F.Surplus.Callee->Mode != Form::Blocking ||
         (Test.Tag == Node::Operation && Test.Op == ir::Operator::Equal &&
          any_of(Test.Inputs, [&](NodeId Side) {
            return Facts.Graph[Facts.Graph.strip(Side)].Tag == Node::Choice &&
                   Facts.Spread.of(Side).Causes.empty();
          }));
}

static bool isDead(Point P, Summaries &Facts) {
  return any_of(Facts.guardsOf(P), [&](const auto &Guard) {
    return Facts.Tests.decide(Facts.Graph.condition(P.Function, Guard.first),
                              {}) == (Guard.second != 0);
  });
}

bool DivergentBranches::isHarmless(Fault &F) {
  const Imbalance &What = F.What;
  // Then the callers hold the other half, and are compared themselves.
  const ArrayRef<Point> Callers = F.Callers.empty()
                                      ? Facts.Calls.callsTo(What.Function)
                                      : ArrayRef<Point>(F.Callers);
  auto IsForSome = [&](Point Call) { return Facts.isForSomeRanks(Call); };
  // The paths that fail before the collective may make it to tell of that.
  const bool IsAlwaysMade = any_of(What.More.Tallies, [&](const Tally &T) {
    return T.Least && T.Handle == F.Surplus.Handle &&
           T.Callee->Family == F.Surplus.Callee->Family;
  });
  // A store and a collective that each depend on a setting may never meet.
  if ((F.Why.NumBranches && (!IsAlwaysMade || What.Inner != ir::NoBlock)) ||
      isDead({What.Function, What.Branch, 0}, Facts) || takesTurns(F) ||
      Facts.isBehindRankTest({What.Function, What.Branch, 0},
                             F.Surplus.Handle) ||
      (F.Callers.empty() ? !Callers.empty() && all_of(Callers, IsForSome)
                         : any_of(Callers, IsForSome)))
    return true;
  if (What.Tag == Imbalance::Throws)
    return !(F.Handler = findHandler(What.Function, Facts));
  return What.Tag == Imbalance::Uneven && What.Less.Tallies.empty() &&
         returnEndsJob(What.Function, What.Shortcut, What.Known, Facts);
}

/// Adds a fault if the ranks are known to part, here or in some caller.
void DivergentBranches::checkImbalance(const Imbalance &What,
                                       NodeId Condition) {
  SmallVector<NodeId> Subjects{Condition};
  for (const Tally &T : What.More.Tallies)
    Subjects.push_back(T.Handle);
  const bool IsOwn = !Facts.Spread.of(Condition).Causes.empty();
  bool IsFound = false;
  Facts.askCallers(
      What.Function, Subjects,
      [&](ArrayRef<NodeId> Values, ArrayRef<Point> Callers) {
        const Divergence D = Facts.divergenceAt(
            Values[0], Callers.empty()
                           ? Facts.Paths.endOf(What.Function, What.Branch)
                           : Callers.back());
        const Tally *Surplus =
            D.Causes.empty() ? nullptr : What.findSurplus([&](size_t Index) {
              return causeOver(Values[Index + 1], D, Facts);
            });
        if (!Surplus)
          return !(IsOwn && IsFound) &&
                 (D.IsFromCaller ||
                  (!D.Causes.empty() && any_of(Values, [&](NodeId Id) {
                    return Facts.Spread.of(Id).IsFromCaller;
                  })));
        Fault F{What, *Surplus,
                *causeOver(Values[Surplus - What.More.Tallies.begin() + 1], D,
                           Facts),
                SmallVector<Point, 0>(Callers), !IsOwn};
        if (const std::optional<bool> Holds =
                Facts.Tests.decide(Values[0], {{}, {}, /*Rank=*/0}))
          F.IsRoots = *Holds == (What.Way == 0);
        if (!(IsOwn && IsFound) && !isHarmless(F))
          Faults.push_back(std::move(F));
        IsFound = true;
        return false;
      });
}

static bool differsInCaller(NodeId Condition, Point Branch, Summaries &Facts) {
  bool Differs = false;
  Facts.askCallers(Branch.Function, Condition,
                   [&](ArrayRef<NodeId> Values, ArrayRef<Point> Callers) {
                     const Divergence There = Facts.divergenceAt(
                         Values[0], Callers.empty() ? Branch : Callers.back());
                     Differs |= !There.Causes.empty();
                     return !Differs && There.IsFromCaller;
                   });
  return Differs;
}

void DivergentBranches::checkBranch(uint32_t Function, BlockId Block) {
  const NodeId Condition = Facts.Graph.condition(Function, Block);
  const Divergence D = Facts.Spread.of(Condition);
  if ((D.Causes.empty() && !D.IsFromCaller) ||
      Facts.Tests.decide(Condition, {}))
    return;
  // Comparing the ways costs more than asking the callers.
  if (D.Causes.empty() &&
      !differsInCaller(Condition, Facts.Paths.endOf(Function, Block), Facts))
    return;
  for (const Imbalance &What :
       findImbalances(Function, Block, !D.Causes.empty(), Facts)) {
    const size_t Before = Faults.size();
    checkImbalance(What, Condition);
    // The inner branches of a way that is wrong as a whole add nothing.
    if (Faults.size() != Before && What.Inner == ir::NoBlock)
      return;
  }
}

/// Whether the ranks other than the root go into a loop of broadcasts, in which
/// they serve it wherever it is.
static bool servesRoot(const Fault &F) {
  return F.IsRoots == false && any_of(F.What.More.Tallies, [](const Tally &T) {
           return T.Callee->Does == Effect::Broadcast && T.Most == Tally::Many;
         });
}

/// Whether the ranks that skip the collective of \p A may make it at \p B.
bool DivergentBranches::makesUpFor(const Fault &A, const Fault &B) {
  const bool AreOpposite = A.IsRoots && B.IsRoots && *A.IsRoots != *B.IsRoots;
  // Such ranks may end the process when they are told to stop.
  auto CanBeMet = [](const Fault &F) {
    return F.What.Tag == Imbalance::Uneven ||
           (F.What.Tag == Imbalance::Fatal && servesRoot(F));
  };
  if (!CanBeMet(A) || !CanBeMet(B) ||
      none_of(B.What.More.Tallies, [&](const Tally &T) {
        return T.Callee->Family == A.Surplus.Callee->Family;
      }))
    return false;
  if (A.What.Function == B.What.Function) {
    auto Has = [](const Fault &F, const Fault &Other) {
      return any_of(F.What.More.Tallies, [&](const Tally &T) {
        return T.Example->Call.Block == Other.Surplus.Example->Call.Block;
      });
    };
    return !Has(A, B) && !Has(B, A) && A.Why.NumBranches < 2 &&
           B.Why.NumBranches < 2 &&
           !(A.IsRoots.value_or(false) && B.IsRoots.value_or(false));
  }
  if (!AreOpposite)
    return false;
  if (servesRoot(A) || servesRoot(B))
    return true;
  auto Within = [&](const Fault &F) {
    SmallVector<uint32_t> All{F.What.Function};
    for (const Point Call : Facts.Calls.callsTo(F.What.Function))
      All.push_back(Call.Function);
    return All;
  };
  const SmallVector<uint32_t> Around = Within(B);
  return any_of(Within(A),
                [&](uint32_t Id) { return is_contained(Around, Id); });
}

std::string DivergentBranches::describe(const Fault &F) const {
  const StringRef Name = F.Surplus.Callee->Name;
  if (F.IsPassedIn)
    return formatv("this call passes a value that differs between ranks, and "
                   "that decides whether they call '{0}'",
                   Name);
  if (F.What.Inner != ir::NoBlock)
    return formatv("only some ranks make this test, and it can keep them from "
                   "agreeing with the others on calling '{0}'",
                   Name);
  if (Setup.Code.flow(F.What.Function).isLoopTest(F.What.Branch))
    return formatv("ranks can leave this loop at different times, but all must "
                   "call '{0}' equally often",
                   Name);
  return formatv("ranks can take different branches here, and then only some "
                 "of them call '{0}'",
                 Name);
}

Finding DivergentBranches::explain(const Fault &F) {
  const ir::LocationId Branch =
      Facts.Paths.at(Facts.Paths.endOf(F.What.Function, F.What.Branch)).Loc;
  const Point Test = Facts.Paths.endOf(
      F.What.Function,
      F.What.Inner == ir::NoBlock ? F.What.Branch : F.What.Inner);
  Finding Result = findingAt(Setup.Name, F.IsPassedIn ? F.Callers.back() : Test,
                             describe(F), Facts);
  const ir::LocationId Loc = Result.Warning.Loc;
  explainCause(F.Why, Facts, Result);
  explainCallers(F.Callers, Facts, Result);
  if (Loc != Branch)
    Result.note(Branch, "the ranks take different branches here");

  for (const CallChain *Link = F.Surplus.Example; Link; Link = Link->Inner) {
    const ir::LocationId Call = Facts.Paths.at(Link->Call).Loc;
    Result.note(
        Call,
        Link->Inner
            ? "this call leads to the collective"
            : formatv("'{0}' is called here", F.Surplus.Callee->Name).str());
    if (Link == F.Surplus.Example || !Link->Inner)
      Result.Involves.push_back(Call);
  }
  Result.FormerPlaces = {Result.Involves.back()};

  if (F.Handler)
    Result.note(Facts.Paths.at(*F.Handler).Loc,
                "the exception from this call is caught, and the rank goes on");
  return Result;
}

void DivergentBranches::run(Report &Findings) {
  for (auto [Id, F] : enumerate(Setup.Code.module().Functions))
    if (Facts.Traffic.isCollective(Id) && !F.Blocks.empty())
      for (const BlockId Block : Setup.Code.flow(Id).order())
        if (Facts.Traffic.guardsCollective(Id, Block))
          checkBranch(Id, Block);

  // The parts of one condition, and the uses of one value, are one mistake.
  // The most direct cause is the one to tell.
  auto Order = to_vector(make_pointer_range(Faults));
  sort(Order, [](const Fault *A, const Fault *B) {
    return std::pair(A->Why.NumBranches, A) < std::pair(B->Why.NumBranches, B);
  });
  std::set<const void *> Told;
  for (const Fault &F : make_pointee_range(Order)) {
    if (any_of(Faults, [&](const Fault &Other) {
          return &Other != &F && makesUpFor(F, Other);
        }))
      continue;
    const bool IsNewCall =
        Told.insert(&Facts.Paths.at(F.IsPassedIn ? F.Callers.back()
                                                 : F.Surplus.Example->Call))
            .second;
    if (IsNewCall && (!F.Why.Branch || Told.insert(F.Why.Branch).second))
      if (Finding Result = explain(F); Result.Warning.Loc)
        Findings.add(std::move(Result));
  }
}

void mpitidy::findDivergentBranches(const ProgramCheckSetup &Setup,
                                    Report &Findings) {
  DivergentBranches(Setup).run(Findings);
}
