//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-handle-lifetime: a function frees its copy of a handle that a field or a
/// global keeps for later use. (MPI 4.1, "Opaque Objects".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Handles.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// The field or global that the local in an operand is a copy of, if any.
static PathId findOriginal(Point Call, unsigned Position, Summaries &Facts) {
  const PathId Copy = Facts.Paths.pathOf(
      Call.Function, Facts.Paths.at(Call).Operands[Position]);
  if (Facts.Paths[Copy].Tag != Path::Local)
    return 0;
  const Node &Held =
      Facts.Graph[Facts.Graph.strip(Facts.Graph.pointee(Call, Position))];
  return Held.Tag == Node::Entry && !Facts.Paths[Held.Path].IsInArray &&
                 Facts.Paths.ownerOf(Held.Path)
             ? Held.Path
             : 0;
}

void mpitidy::findFreedCopies(const ProgramCheckSetup &Setup,
                              Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    const PathId Original =
        R->Does == Effect::FreeHandle ? findOriginal(Call, 1, Facts) : 0;
    if (!Original ||
        any_of(Facts.Writes.writes(Call.Function, Original),
               [](const Write &W) { return W.Tag != Write::Doubtful; }))
      continue;

    // A function that only cleans up is the last to need the handle. One that
    // works with it, and that does not own the object, will be called again.
    const Holder &H = Setup.States.Handles.at(Call, 1);
    const auto *Work = find_if(H.Uses, [&](const Use &U) {
      return U.Tag == Use::MPI && U.Callee->has(role::Count) &&
             U.Callee->involvesOthers();
    });
    const bool IsRepeated =
        Facts.Paths[Original].Tag == Path::Global &&
        !Facts.Code.function(Call.Function).IsMain && Work != H.Uses.end() &&
        none_of(Facts.RoutineCalls, [&, &Call = Call](const auto &Other) {
          return Other.second->Does == Effect::Finalize &&
                 Other.first.Function == Call.Function;
        });
    if (!IsRepeated)
      continue;

    const ir::LocationId Loc = Facts.Paths.at(Call).Loc;
    const StringRef Name = Facts.Paths.nameOf(Original, Call.Function);
    Finding F{Setup.Name,
              {Loc, formatv("'{0}' is given {1}, a copy of '{2}', which keeps "
                            "the handle of the freed {3}",
                            R->Name, nameAt(Call, 1, "a handle", Facts), Name,
                            handleKind(R->Roles[0])->Noun)},
              {Mistake::Statement, Loc}};
    F.note(Facts.Paths.at(Work->Where).Loc,
           formatv("the next call of '{0}' uses it here",
                   Facts.Code.function(Call.Function).Name));
    Findings.add(std::move(F));
  }
}
