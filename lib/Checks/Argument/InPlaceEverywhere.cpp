//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-invalid-argument: in a collective with a root, only the root may pass
/// MPI_IN_PLACE. (MPI 4.1, "Reduce", "Gather" and "Scatter".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// Whether all ranks get to \p P whenever one calls its function.
static bool isUnconditional(Point P, Summaries &Facts) {
  return Facts.guardsOf(P).empty();
}

static bool isInPlace(Point Call, const Routine &R, Summaries &Facts) {
  const role::Kind Role =
      R.Does == Effect::Scatter ? role::RecvBuffer : role::SendBuffer;
  return Facts.Graph.constant(Facts.Graph.argument(Call, R, Role)) ==
         constant::InPlace;
}

/// Whether there is another call that the ranks away from the root could make.
static bool hasCounterpart(Point Call, const Routine &R, Summaries &Facts) {
  return any_of(Facts.RoutineCalls, [&](const auto &Other) {
    auto Differs = [&](role::Kind Role) {
      const std::optional<int64_t> Own =
          Facts.Graph.constant(Facts.Graph.argument(Call, R, Role));
      const std::optional<int64_t> Theirs = Facts.Graph.constant(
          Facts.Graph.argument(Other.first, *Other.second, Role));
      return Own && Theirs && *Own != *Theirs;
    };
    return Other.second->Family == R.Family &&
           !isInPlace(Other.first, *Other.second, Facts) &&
           !Differs(role::Op) && !Differs(role::Datatype);
  });
}

void mpitidy::findInPlaceEverywhere(const ProgramCheckSetup &Setup,
                                    Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    auto Get = [&, &Call = Call, &R = R](role::Kind Role) {
      return Facts.Graph.argument(Call, *R, Role);
    };
    if (!R->has(role::Root) || !isInPlace(Call, *R, Facts) ||
        !Facts.Graph.constant(Get(role::Root)) ||
        !Facts.Handles.isWorld(Get(role::Comm)) || Facts.isForSomeRanks(Call))
      continue;
    const bool IsAlwaysCalled =
        all_of(Facts.Calls.callsTo(Call.Function),
               [&](Point P) { return isUnconditional(P, Facts); });
    if ((!IsAlwaysCalled && !Setup.IsComplete) ||
        (!(IsAlwaysCalled && isUnconditional(Call, Facts)) &&
         hasCounterpart(Call, *R, Facts)))
      continue;
    Findings.add(findingAt(Setup.Name, Call,
                           formatv("every rank passes MPI_IN_PLACE to '{0}', "
                                   "but only the root may",
                                   R->Name),
                           Facts));
  }
}
