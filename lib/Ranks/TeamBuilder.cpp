//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TeamBuilder.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

/// Replaces the handle that the interpreter has made up.
static void giveCommunicator(Job &J, const Arrival &To, const Team *T) {
  Process &P = J.Ranks[To.By.Rank];
  const RoutineCall &Call = *To.Call;
  Value Result = Call.element(role::NewComm, 0, P.S, P.S.Known);
  Handle *H = P.S.handle(Result);
  if (!H)
    return;
  if (T) {
    const Communicator *Made =
        J.context().Communicators.find(P.Rank, H->Number);
    H->MayBeNull = false;
    Result.Amount = H->Number = J.context().Math.fresh(
        Origin::Received, Range::atLeast(constant::FirstCreatedHandle));
    bindCommunicator(J.context(), P.Rank, H->Number, *T,
                     Made ? Made->Neighbors : nullptr);
  } else {
    P.S.untrack(*H);
    Result = Value::number(constant::CommNull);
  }
  P.S.store(Call[role::NewComm], Call.elementSize(role::NewComm), Result);
}

static void split(Job &J, const Team &Comm, ArrayRef<Arrival> Met) {
  struct Choice {
    int64_t Color = 0, Key = 0;
  };
  const Routine &R = Met.front().Call->Callee;
  Team Shape;
  SmallVector<Choice, 4> Choices;
  for (auto [Index, A] : enumerate(Met)) {
    const RoutineCall &Call = *A.Call;
    const State &S = J.Ranks[A.By.Rank].S;
    std::optional<int64_t> Color =
        R.has(role::Color) ? Call.constant(role::Color, S) : 0;
    std::optional<int64_t> Key =
        R.has(role::Key) ? Call.constant(role::Key, S) : 0;
    if (R.Does == Effect::CommDup) {
      Shape = Comm;
    } else if (R.has(role::SplitType)) {
      Color = Call[role::SplitType].is(constant::Undefined)
                  ? constant::Undefined
                  : 0;
    } else if (R.has(role::Group)) {
      const RankList *Group = J.teams().findGroup(Call[role::Group]);
      if (!Group)
        return J.stop(reason::UnknownGroup);
      Color = is_contained(*Group, A.By.Rank) ? Group->front()
                                              : constant::Undefined;
      Key = find(*Group, A.By.Rank) - Group->begin();
    } else if (R.has(role::Periods)) {
      const auto Extents =
          readArray(Call, role::Dimensions, Call.constant(role::Count, S), S);
      auto Periods =
          readArray(Call, role::Periods, Call.constant(role::Count, S), S);
      // A program that is told whether its grid wraps must cope with a no.
      if (Extents && !Periods) {
        Periods.emplace();
        for (size_t Axis = 0; Axis != Extents->size(); ++Axis)
          Periods->push_back(S.Known
                                 .constant(S.asNumber(Call.element(
                                     role::Periods, Axis, S, S.Known)))
                                 .value_or(0));
      }
      if (!Extents || any_of(*Extents, [](int64_t N) {
            return N < 1 || N > caps::MaxTeamEntries;
          }))
        return J.stop(reason::UnknownGrid);
      Shape = {{}, 0, *Extents, *Periods};
      if (Shape.indexAt(Shape.coordinatesOf(Index)) != int64_t(Index))
        Color = constant::Undefined;
    } else if (R.has(role::EdgeEnds)) {
      const std::optional<int64_t> Nodes = Call.constant(role::Count, S);
      // The graph is meant for a larger job.
      if (Nodes > int64_t(Met.size()))
        return J.stop(reason::LargeGraph);
      if (Nodes && int64_t(Index) >= *Nodes)
        Color = constant::Undefined;
    } else if (R.has(role::KeptAxes)) {
      const auto Kept = readArray(Call, role::KeptAxes, Comm.Extents.size(), S);
      if (!Kept || Kept->empty())
        return J.stop(reason::UnknownGrid);
      Numbers Place = Comm.coordinatesOf(Index);
      Shape = {};
      for (auto [IsKept, At, Extent, Wraps] :
           zip(*Kept, Place, Comm.Extents, Comm.Periods)) {
        if (!IsKept)
          continue;
        At = 0;
        Shape.Extents.push_back(Extent);
        Shape.Periods.push_back(Wraps);
      }
      Color = Comm.indexAt(Place);
    } else if (R.Does == Effect::CommConnect) {
      return J.stop(reason::OtherJob);
    }
    if (!Color || !Key)
      return J.stop(reason::UnknownColor);
    Choices.push_back({*Color, *Key});
  }

  const bool StaysInter = Comm.isInter() && R.Does != Effect::IntercommMerge;
  auto IsSecond = [&](size_t Index) {
    return StaysInter && Index >= Comm.FirstGroup;
  };
  std::map<int64_t, SmallVector<size_t, 4>> ByColor;
  for (auto [Index, C] : enumerate(Choices))
    ByColor[StaysInter && R.has(role::Group) && C.Color >= 0 ? 0 : C.Color]
        .push_back(Index);
  for (auto &[Color, Indices] : ByColor) {
    sort(Indices, [&](size_t A, size_t B) {
      return std::tuple(IsSecond(A), Choices[A].Key, A) <
             std::tuple(IsSecond(B), Choices[B].Key, B);
    });
    Shape.Members.clear();
    for (const size_t Index : Indices)
      Shape.Members.push_back(Met[Index].By.Rank);
    const size_t NumSecond = count_if(Indices, IsSecond);
    Shape.FirstGroup = StaysInter ? Indices.size() - NumSecond : 0;
    const bool Exists = Color != constant::Undefined &&
                        (!StaysInter || (NumSecond && Shape.FirstGroup));
    const Team *New = Exists ? &J.teams().create(Shape) : nullptr;
    for (const size_t Index : Indices)
      giveCommunicator(J, Met[Index], New);
  }
}

/// Makes an intercommunicator once the groups of both leaders have met.
void TeamBuilder::connect(Job &J, ArrayRef<Arrival> Met) {
  // The leader of a group, and the one that it names.
  auto Leaders =
      [&](ArrayRef<Arrival> Group) -> std::optional<std::pair<int, int>> {
    const auto Index = Group.front().Call->constant(
        role::Leader, J.Ranks[Group.front().By.Rank].S);
    if (!Index || size_t(*Index) >= Group.size())
      return std::nullopt;
    const Arrival &Own = Group[*Index];
    const State &S = J.Ranks[Own.By.Rank].S;
    const Communicator *Bridge = J.context().Communicators.find(
        Own.By.Rank, S.asNumber((*Own.Call)[role::Bridge]));
    const auto Other = Own.Call->constant(role::RemoteLeader, S);
    if (!Bridge || !Bridge->Ranks || !Other ||
        size_t(*Other) >= Bridge->Ranks->remote(Own.By.Rank).size())
      return std::nullopt;
    return std::pair(Own.By.Rank, Bridge->Ranks->remote(Own.By.Rank)[*Other]);
  };
  const std::optional<std::pair<int, int>> Own = Leaders(Met);
  if (!Own)
    return J.stop(reason::UnknownRank);
  const auto Other = find_if(Halves, [&](const std::vector<Arrival> &Half) {
    return Leaders(Half) == std::pair(Own->second, Own->first);
  });
  if (Other == Halves.end()) {
    for (const Arrival &A : Halves.emplace_back(Met)) {
      J.Tickets.at(A.Answer).IsDone = false;
      J.Tickets.at(A.Answer).Peer = Own->second;
    }
    return;
  }
  std::vector<Arrival> Both = std::move(*Other);
  Halves.erase(Other);
  Team Joined{{}, Both.size()};
  append_range(Both, Met);
  for (const Arrival &A : Both)
    Joined.Members.push_back(A.By.Rank);
  const Team &New = J.teams().create(Joined);
  for (const Arrival &A : Both) {
    J.Tickets.at(A.Answer).IsDone = true;
    giveCommunicator(J, A, &New);
  }
}

void TeamBuilder::createCommunicators(Job &J, const Team &Comm,
                                      ArrayRef<Arrival> Met) {
  if (Met.front().Call->Callee.Does == Effect::IntercommCreate)
    connect(J, Met);
  else
    split(J, Comm, Met);
}

const Team &TeamBuilder::teamOfGroup(Job &J, const RankList &Group) {
  const Team *&Known = Subgroups[Group];
  if (!Known)
    Known = &J.teams().create({Group});
  return *Known;
}

const Team &TeamBuilder::teamOfPersistent(Job &J, const Team &Comm,
                                          uint32_t Number) {
  const Team *&Known = Persistent[{&Comm, Number}];
  if (!Known)
    Known = &J.teams().create(Comm);
  return *Known;
}
