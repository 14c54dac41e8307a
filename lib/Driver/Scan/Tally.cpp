//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Tally.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace mpitidy;

void Tally::add(const ir::Module &M, ArrayRef<const CompileJob *> Jobs,
                const Coverage &Seen) {
  DenseMap<ir::TextId, std::string> Files;
  auto PlaceOf = [&](ir::LocationId Id) -> Place {
    const ir::Location &L = M.Locations[Id];
    auto [It, IsNew] = Files.try_emplace(L.File);
    if (IsNew)
      It->second = realPath(
          absolutePath(M.text(L.File), Jobs[M.unitOf(Id)]->Command.Directory));
    return {It->second, L.Offset};
  };
  auto IsWanted = [&](ir::LocationId Id) {
    return Id && Jobs[M.unitOf(Id)]->IsSelected;
  };

  const DenseSet<ir::LocationId> Unreached(Seen.Unreached.begin(),
                                           Seen.Unreached.end());
  const DenseSet<ir::LocationId> AreCompared(Seen.Compared.begin(),
                                             Seen.Compared.end());
  for (const ir::MPICall &Call : M.Calls) {
    if (!IsWanted(Call.Loc))
      continue;
    Stage Own = Checked;
    if (Call.Tag == ir::MPICall::Trivial)
      Own = Trivial;
    else if (AreCompared.contains(Call.Loc))
      Own = Compared;
    else if (Call.Tag == ir::MPICall::Omitted || Unreached.contains(Call.Loc))
      Own = Unchecked;
    Stage &Best = Calls[PlaceOf(Call.Loc)];
    Best = std::max(Best, Own);
  }
  for (const ir::Gap &G : concat<const ir::Gap>(M.Gaps, Seen.Gaps)) {
    if (!IsWanted(G.Loc))
      continue;
    auto [File, Offset] = PlaceOf(G.Loc);
    Found.insert({G.Kind, G.Subject, std::move(File), Offset});
  }
}

CallCounts Tally::counts() const {
  CallCounts Counts;
  for (const Stage Reached : make_second_range(Calls)) {
    Counts.All += Reached != Trivial;
    Counts.Checked += Reached == Checked || Reached == Compared;
    Counts.Compared += Reached == Compared;
  }
  return Counts;
}

Gaps Tally::gaps() const {
  Gaps All;
  // Another configuration of the build may define the macro.
  for (const Gap &G : Found)
    if (G.Kind != GapKind::Macro || !Calls.count({G.File, G.Offset}))
      All.insert(G);
  return All;
}
