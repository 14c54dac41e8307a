//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-rma-epoch: a function returns with a lock on a window that was made
/// elsewhere, and no other releases it. (MPI 4.1, "Lock".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// Whether the function uses the window after \p O, and so does more than take
/// the lock for its caller.
static bool isUsedAfter(Opening O, Summaries &Facts) {
  return any_of(O.In->Uses, [&](const Use &U) {
    return U.Tag == Use::MPI && U.Callee->isOneSided() &&
           Facts.leadsTo(O.At->Where, U.Where);
  });
}

/// Finds a branch on which the function returns past all of \p Unlocks.
static std::optional<Point> findBypass(Point Lock,
                                       ArrayRef<const Step *> Unlocks,
                                       const ProgramCheckSetup &Setup) {
  Summaries &Facts = Setup.Facts;
  const ir::ControlFlow &Flow = Facts.Code.flow(Lock.Function);
  const std::optional<Point> Exit = Facts.Graph.exitOf(Lock.Function);
  auto Releases = [&](const ir::Instruction &I) {
    return any_of(Unlocks, [&](const Step *S) {
      return &Facts.Paths.at(S->Where) == &I;
    });
  };
  auto MayRelease = [&](ir::BlockId From) {
    return any_of(Unlocks, [&](const Step *S) {
      return S->Where.Block == From ||
             Facts.leadsTo({Lock.Function, From, 0}, S->Where);
    });
  };
  if (!Exit || Facts.isInLoop(Lock))
    return std::nullopt;
  for (const ir::BlockId Block : Flow.order()) {
    const ArrayRef<ir::BlockId> Next = Flow.successors(Block);
    const Point Branch = Facts.Paths.endOf(Lock.Function, Block);
    if (Next.size() != 2 || Flow.isLoopTest(Block) ||
        MayRelease(Next[0]) == MayRelease(Next[1]))
      continue;
    const ir::BlockId Leaves = Next[MayRelease(Next[0])];
    // What only skips the unlock may say that no lock was taken, or that the
    // caller wants to keep it.
    if (Flow.canFinish(Leaves) && Leaves != Flow.meetingPoint(Block) &&
        Setup.States.implies(Branch, Lock) &&
        Facts.leadsTo(Lock, Branch, Releases) &&
        !Facts.Tests.decide(Facts.Graph.condition(Lock.Function, Block), {}))
      return Branch;
  }
  return std::nullopt;
}

/// Whether any function releases a lock that it has not taken.
static bool hasLoneUnlock(const ProgramCheckSetup &Setup, Opening O) {
  if (!O.In->Keys.empty() && Setup.States.isInView(*O.In))
    return Setup.States.isClosedElsewhere(O);
  return any_of(Setup.Facts.RoutineCalls, [&](const auto &Call) {
    if (Call.second->Does != Effect::Unlock ||
        Call.second->has(role::Target) != O.At->Callee->has(role::Target))
      return false;
    const Holder &H =
        Setup.States.Handles.at(Call.first, *Call.second->find(role::Win) + 1);
    // A wrapper's unlock is judged where the wrapper is called.
    return any_of(
        Setup.States.Handles.family(H).Members, [&](const Holder *Each) {
          const bool IsWrapper =
              Each->Keys.empty() &&
              !Setup.Facts.Calls.callsTo(Each->Function).empty();
          return !IsWrapper &&
                 any_of(Setup.States.steps(*Each),
                        [](const Step &S) { return !S.Opens && !S.IsPaired; });
        });
  });
}

void mpitidy::findHeldLocks(const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const Opening O : Setup.States.openings()) {
    if (!O.At->isOfLock())
      continue;
    const SmallVector<const Step *> Unlocks = Setup.States.closersAfter(O);
    const std::optional<Point> Bypass =
        Unlocks.empty() ? std::nullopt
                        : findBypass(O.At->Where, Unlocks, Setup);
    const bool IsLeftToCallers = O.In->Keys.empty() && !O.In->Ports.empty() &&
                                 !Facts.Calls.callsTo(O.In->Function).empty();
    // One lock for all ranks is often kept for as long as the window lives.
    const bool IsMeantToEnd =
        Bypass || (Unlocks.empty() && !IsLeftToCallers &&
                   (Setup.States.isInView(*O.In) ||
                    (!O.In->Escapes && isUsedAfter(O, Facts) &&
                     O.At->Callee->has(role::Target))));
    const bool IsLocal = O.In->Keys.empty() && O.In->Ports.empty();
    if (!IsMeantToEnd || (!IsLocal && hasLoneUnlock(Setup, O)))
      continue;

    const Step &Named = *Setup.States.spelled(O.At);
    const ir::LocationId Loc = Facts.Paths.at(Named.Where).Loc;
    // A run that meets the lock again can tell where.
    Finding F{
        Setup.Name,
        {Loc,
         formatv("the lock that '{0}' takes on {1} is {2}", O.At->Callee->Name,
                 nameAt(Named.Where, Named.Operand, "the window", Facts),
                 Bypass ? "not released on every path" : "never released")},
        {Mistake::Storage, Facts.Paths.at(O.At->innermost().Where).Loc},
        /*Specificity=*/-1};
    if (Bypass)
      F.note(Facts.Paths.at(*Bypass).Loc,
             "one way from here returns with the lock held");
    Findings.add(std::move(F));
  }
}
