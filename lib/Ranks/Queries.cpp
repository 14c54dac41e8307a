//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Queries.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

void mpitidy::createGroup(Job &J, Process &P, const RoutineCall &Call) {
  const Routine &R = Call.Callee;
  const Value New = Call.element(role::NewGroup, 0, P.S, P.S.Known);
  RankList Members;
  if (R.Does == Effect::CommGroup) {
    const Team *T = R.has(role::Win)
                        ? J.teams().findWindow(Call[role::Win].Amount)
                        : Call.communicator(P.S).Ranks;
    if (!T)
      return;
    Members.assign(T->local(P.Rank).begin(), T->local(P.Rank).end());
  } else {
    const RankList *Old = J.teams().findGroup(Call[role::Group]);
    const std::optional<int64_t> Count = Call.constant(role::Count, P.S);
    std::optional<Numbers> Listed;
    if (R.has(role::Members)) {
      Listed = readArray(Call, role::Members, Count, P.S);
    } else if (const auto Ranges =
                   R.has(role::Ranges) && Count
                       ? readArray(Call, role::Ranges, 3 * *Count, P.S)
                       : std::nullopt) {
      Listed.emplace();
      for (ArrayRef<int64_t> Rest = *Ranges; !Rest.empty();
           Rest = Rest.drop_front(3))
        for (int64_t At = Rest[0];
             Rest[2] && (Rest[2] > 0 ? At <= Rest[1] : At >= Rest[1]) &&
             Listed->size() < caps::MaxTeamEntries;
             At += Rest[2])
          Listed->push_back(At);
    }
    if (!Old || !Listed || any_of(*Listed, [&](int64_t Index) {
          return size_t(Index) >= Old->size();
        }))
      return;
    if (R.Does == Effect::GroupInclude)
      for (const int64_t Index : *Listed)
        Members.push_back((*Old)[Index]);
    else
      for (auto [Index, Rank] : enumerate(*Old))
        if (!is_contained(*Listed, int64_t(Index)))
          Members.push_back(Rank);
  }
  if (New.Tag == Value::Handle)
    J.teams().defineGroup(New.Amount, std::move(Members));
}

/// Fills the zeros in \p Extents so that the grid has \p Size places and is as
/// even as its prime factors allow.
static void balance(int64_t Size, Numbers &Extents) {
  Numbers Free, Factors;
  for (const int64_t Extent : Extents) {
    if (Extent > 0)
      Size /= Extent;
    else
      Free.push_back(1);
  }
  for (int64_t Factor = 2; Size > 1 && !Free.empty(); ++Factor)
    for (; Size % Factor == 0; Size /= Factor)
      Factors.push_back(Factor);
  for (const int64_t Factor : reverse(Factors))
    *min_element(Free) *= Factor;
  sort(Free);
  for (int64_t &Extent : Extents)
    if (Extent <= 0)
      Extent = Free.pop_back_val();
}

void mpitidy::answerQuery(Job &J, Process &P, const RoutineCall &Call,
                          const State &Before) {
  const Routine &R = Call.Callee;
  auto Give = [&](size_t Position, ArrayRef<int64_t> Results) {
    Value Address = P.S.asPointer(Call.Arguments[Position]);
    const int64_t Size = Call.At.Arguments[Position].ElementSize;
    for (const int64_t Result : Results) {
      P.S.store(Address, Size, Value::number(Result));
      Address.Amount = J.context().Math.add(Address.Amount, Size);
    }
  };
  auto Given = [&](size_t Position) {
    return Before.Known.constant(Before.asNumber(Call.Arguments[Position]));
  };
  const size_t Last = R.Roles.size() - 1;
  if (R.Does == Effect::BalanceDimensions) {
    auto Extents = readArray(Call, role::Dimensions, Given(1), Before);
    if (Extents && Given(0) && *Given(0) <= caps::MaxTeamEntries) {
      balance(*Given(0), *Extents);
      Give(Last, *Extents);
    }
  } else if (R.Does == Effect::GetCount) {
    const Layout *Type = J.context().Layouts.find(Call[role::OldType]);
    const auto Length = P.Lengths.find(
        {Call.Arguments[0].Id, Call.Arguments[0].Amount.Constant});
    if (Length != P.Lengths.end() && Type && Type->Size.isConstant() &&
        !Type->isEmpty())
      if (const auto Count = J.context().Math.divideExactly(
              Length->second, Type->Size.Constant))
        P.S.store(Call[role::Out], Call.elementSize(role::Out),
                  Value::number(*Count));
  }

  const Team *Comm =
      R.has(role::Comm) ? Call.communicator(Before).Ranks : nullptr;
  if (Comm && R.Does == Effect::CommRemoteSize)
    Give(Last, int64_t(Comm->remote(P.Rank).size()));
  if (Comm && R.Does == Effect::CommIsInter)
    Give(Last, int64_t(Comm->isInter()));
  if (!Comm || Comm->Extents.empty())
    return;
  if (R.Does == Effect::CartCoordinates && Given(1)) {
    Give(Last, Comm->coordinatesOf(*Given(1)));
  } else if (R.Does == Effect::CartRank) {
    if (const auto Place =
            readArray(Call, role::Coordinates, Comm->Extents.size(), Before))
      Give(Last, Comm->indexAt(*Place));
  } else if (R.Does == Effect::CartShift && Given(1) && Given(2) &&
             size_t(*Given(1)) < Comm->Extents.size()) {
    for (const int64_t Sign : {-1, 1}) {
      Numbers Place = Comm->coordinatesOf(Comm->indexOf(P.Rank));
      Place[*Given(1)] += Sign * *Given(2);
      Give(Sign < 0 ? Last - 1 : Last, Comm->indexAt(Place));
    }
  }
}
