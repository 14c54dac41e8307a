//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-discarded: no code that can reach a request completes it after
/// its start, or it is started again first. (MPI 4.1, "Communication
/// Completion" and "Finalizing MPI".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

static Finding neverCompleted(Opening O, const ProgramCheckSetup &Setup) {
  const Step &Named = *Setup.States.spelled(O.At);
  const Routine &R = *O.At->Callee;
  const ir::LocationId Loc = Setup.Facts.Paths.at(Named.Where).Loc;
  // A run that loses the request can tell where. It goes by the call that sets
  // up a persistent one.
  const auto *Init = find_if(O.In->Uses, [](const Use &U) {
    return U.Tag == Use::MPI && U.Callee->Mode == Form::Persistent;
  });
  const ir::LocationId Cause =
      R.Does == Effect::Start && Init != O.In->Uses.end()
          ? Setup.Facts.Paths.at(Init->Where).Loc
          : Loc;
  Finding F{Setup.Name,
            {Loc, formatv("the {0} that '{1}' starts in {2} is never completed",
                          R.noun(), R.Name,
                          nameAt(Named.Where, Named.Operand, "this request",
                                 Setup.Facts))},
            {Mistake::Request, Cause},
            /*Specificity=*/-2};
  if (&Named != O.At)
    F.note(Setup.Facts.Paths.at(O.At->Where).Loc, "this call leaves it active");
  return F;
}

/// Says where a field or global is declared, and what is done with it instead.
static void explainHolder(Opening O, const ProgramCheckSetup &Setup,
                          Finding &F) {
  const ir::Module &M = Setup.Code.module();
  if (O.In->Keys.empty())
    return;
  const Key Named = O.In->Keys.front().first;
  const uint32_t Id = indexOf(Named);
  F.Declaration = isField(Named) ? M.Fields[Id].Loc : M.Globals[Id].Loc;
  const StringRef Name =
      M.text(isField(Named) ? M.Fields[Id].Name : M.Globals[Id].Name);
  for (const Holder *H : Setup.States.Handles.family(*O.In).Members) {
    for (const Step &S : Setup.States.steps(*H)) {
      if (S.Opens)
        continue;
      F.note(Setup.Facts.Paths.at(S.Where).Loc,
             S.IsPaired
                 ? "this completes only what its own function has started"
                 : "this is always followed by another start, so it misses the "
                   "last");
      return;
    }
  }
  F.note(F.Declaration,
         formatv("nothing in the program completes '{0}'", Name));
}

/// Whether the start at \p P depends on nothing that may tell of an earlier
/// one.
static bool isUnconditional(Point P, const ProgramCheckSetup &Setup) {
  return Setup.States.guards(P).empty();
}

/// Finds a call that starts the request at \p Slot again while it is active
/// after \p Start, in its function or in the callers that it is left to.
static std::optional<Point> findRestart(Point Start, PathId Slot,
                                        const Closers &Those,
                                        const ProgramCheckSetup &Setup,
                                        unsigned Level = 0) {
  Summaries &Facts = Setup.Facts;
  const std::optional<Point> Exit = Facts.Graph.exitOf(Start.Function);
  if (!Slot || Facts.Paths[Slot].IsInArray || Level == caps::MaxCallerLevels ||
      !Exit || !isUnconditional(Start, Setup) ||
      Facts.Paths[Facts.Paths[Slot].Root].Tag == Path::Temp ||
      any_of(Facts.Writes.writes(Start.Function, Slot),
             [](const Write &W) { return W.Tag == Write::Redirected; }) ||
      any_of(Facts.Calls.callsIn(Start.Function), [&](Point Call) {
        return Setup.States.mayClose(Those, Facts.Paths.at(Call));
      }))
    return std::nullopt;

  for (const Point Call : Facts.Calls.callsTo(Start.Function)) {
    const PathId Outer = Facts.Paths.toCaller(Slot, Call, Start.Function);
    auto MayClose = [&](Point Between, Point Again) {
      return Setup.States.mayClose(Those, Facts.Paths.at(Between)) &&
             Facts.leadsTo(Call, Between) && Facts.leadsTo(Between, Again);
    };
    for (const Point Again : Facts.Calls.callsTo(Start.Function))
      if (Outer && Again.Function == Call.Function &&
          !Facts.Paths[Outer].IsInArray &&
          Facts.Paths[Facts.Paths[Outer].Root].Tag != Path::Temp &&
          Facts.Paths.toCaller(Slot, Again, Start.Function) == Outer &&
          isUnconditional(Again, Setup) && isUnconditional(Call, Setup) &&
          Facts.leadsTo(Call, Again) &&
          none_of(Facts.Writes.writes(Call.Function, Outer),
                  [&](const Write &W) {
                    return W.Tag == Write::Redirected &&
                           Facts.leadsTo(Call, W.Where);
                  }) &&
          none_of(Facts.Calls.callsIn(Call.Function),
                  [&](Point Between) { return MayClose(Between, Again); }))
        return Again;
    if (const std::optional<Point> Found =
            findRestart(Call, Outer, Those, Setup, Level + 1))
      return Found;
  }
  return std::nullopt;
}

void mpitidy::findOpenRequests(const ProgramCheckSetup &Setup,
                               Report &Findings) {
  Typestate &States = Setup.States;
  // The starts that one wait would complete are one mistake.
  DenseSet<const Holder *> Reported;
  for (const Opening O : States.openings()) {
    if (O.At->isOfLock() || (O.In->Keys.empty() && !O.In->Ports.empty()) ||
        Reported.contains(O.In) || !States.closersAfter(O).empty() ||
        !States.isInView(*O.In))
      continue;
    if (isLeftToCollector(*O.At->Callee,
                          Setup.Code.function(O.At->Where.Function).Dialect))
      continue;
    Finding F = neverCompleted(O, Setup);
    if (!States.isClosedElsewhere(O)) {
      explainHolder(O, Setup, F);
    } else if (const std::optional<Point> Again =
                   States.Handles.family(*O.In).Keys.size() == 1 &&
                           O.At->Callee->has(role::NewRequest) && !O.At->Inner
                       ? findRestart(O.At->Where, O.At->Path,
                                     States.closers(*O.In), Setup)
                       : std::nullopt) {
      F.note(Setup.Facts.Paths.at(*Again).Loc,
             "its handle is overwritten when this call starts another");
    } else {
      continue;
    }
    Reported.insert(O.In);
    Findings.add(std::move(F));
  }
}
