//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Teams.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

ArrayRef<int> Team::side(int Rank, bool IsOwn) const {
  const ArrayRef<int> All = Members;
  if (!isInter())
    return All;
  const bool IsFirst = is_contained(All.take_front(FirstGroup), Rank);
  return IsFirst == IsOwn ? All.take_front(FirstGroup)
                          : All.drop_front(FirstGroup);
}

int Team::indexOf(int Rank) const {
  const ArrayRef<int> Own = local(Rank);
  return find(Own, Rank) - Own.begin();
}

Numbers Team::coordinatesOf(int64_t Index) const {
  Numbers Place(Extents.size());
  for (size_t Axis = Place.size(); Axis--; Index /= Extents[Axis])
    Place[Axis] = Index % Extents[Axis];
  return Place;
}

int64_t Team::indexAt(ArrayRef<int64_t> Place) const {
  int64_t Index = 0;
  for (auto [At, Extent, Wraps] : zip(Place, Extents, Periods)) {
    if (!Wraps && (At < 0 || At >= Extent))
      return constant::ProcNull;
    Index = Index * Extent + mod(At, Extent);
  }
  return Index;
}

const RankList *TeamTable::findGroup(const Value &Handle) const {
  static const RankList Empty;
  if (Handle.is(constant::GroupEmpty))
    return &Empty;
  auto It = Groups.find(Handle.Amount.Sum);
  return It == Groups.end() ? nullptr : &It->second;
}

void mpitidy::bindCommunicator(Context &Ctx, int Rank, Integer Handle,
                               const Team &T, const Topology *Neighbors) {
  Ctx.Communicators.define(Rank, Handle,
                           {int64_t(T.local(Rank).size()), T.indexOf(Rank),
                            !T.isInter(), nullptr, &T, T.isInter(), Neighbors});
}

std::optional<Numbers> mpitidy::readArray(const RoutineCall &Call,
                                          role::Kind Role,
                                          std::optional<int64_t> Count,
                                          const State &S) {
  if (!Count || *Count > caps::MaxTeamEntries)
    return std::nullopt;
  Numbers All;
  for (int64_t Index = 0; Index < *Count; ++Index) {
    const auto Entry =
        S.Known.constant(S.asNumber(Call.element(Role, Index, S, S.Known)));
    if (!Entry)
      return std::nullopt;
    All.push_back(*Entry);
  }
  return All;
}
