//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Groups, the communicators that are made from others, and their topologies.
///
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

using Numbers = SmallVector<int64_t, 3>;

/// The first \p Count elements of an array argument, if all are known.
static std::optional<Numbers> readArray(const RoutineCall &Call,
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

static Numbers coordinatesOf(const Team &Grid, int64_t Index) {
  Numbers Place(Grid.Extents.size());
  for (size_t Axis = Place.size(); Axis--; Index /= Grid.Extents[Axis])
    Place[Axis] = Index % Grid.Extents[Axis];
  return Place;
}

static int64_t indexAt(const Team &Grid, ArrayRef<int64_t> Place) {
  int64_t Index = 0;
  for (auto [At, Extent, Wraps] : zip(Place, Grid.Extents, Grid.Periods)) {
    if (!Wraps && (At < 0 || At >= Extent))
      return constant::ProcNull;
    Index = Index * Extent + mod(At, Extent);
  }
  return Index;
}

const RankList *Job::findGroup(const Value &Handle) const {
  static const RankList Empty;
  if (Handle.is(constant::GroupEmpty))
    return &Empty;
  auto It = All->Groups.find(Handle.Amount.Sum);
  return It == All->Groups.end() ? nullptr : &It->second;
}

void Job::bind(Process &P, Integer Handle, const Team &T) {
  context().Communicators.define(P.Rank, Handle,
                                 {int64_t(T.local(P.Rank).size()),
                                  T.indexOf(P.Rank), !T.isInter(), nullptr, &T,
                                  T.isInter()});
}

/// Replaces the handle that the interpreter has made up.
void Job::giveCommunicator(const Arrival &To, const Team *T) {
  Process &P = Ranks[To.By.Rank];
  const RoutineCall &Call = *To.Call;
  Value Result = Call.element(role::NewComm, 0, P.S, P.S.Known);
  Handle *H = P.S.handle(Result);
  if (!H)
    return;
  if (T) {
    H->MayBeNull = false;
    Result.Amount = H->Number = context().Math.fresh(
        Origin::Received, Range::atLeast(constant::FirstCreatedHandle));
    bind(P, H->Number, *T);
  } else {
    P.S.untrack(*H);
    Result = Value::number(constant::CommNull);
  }
  P.S.store(Call[role::NewComm], Call.elementSize(role::NewComm), Result);
}

void Job::split(const Team &Comm, ArrayRef<Arrival> Met) {
  struct Choice {
    int64_t Color = 0, Key = 0;
  };
  const Routine &R = Met.front().Call->Callee;
  Team Shape;
  SmallVector<Choice, 4> Choices;
  for (auto [Index, A] : enumerate(Met)) {
    const RoutineCall &Call = *A.Call;
    const State &S = Ranks[A.By.Rank].S;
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
      const RankList *Group = findGroup(Call[role::Group]);
      if (!Group)
        return stop("an unknown group");
      Color = is_contained(*Group, A.By.Rank) ? Group->front()
                                              : constant::Undefined;
      Key = find(*Group, A.By.Rank) - Group->begin();
    } else if (R.has(role::Periods)) {
      const auto Extents =
          readArray(Call, role::Dimensions, Call.constant(role::Count, S), S);
      const auto Periods =
          readArray(Call, role::Periods, Call.constant(role::Count, S), S);
      if (!Extents || !Periods || any_of(*Extents, [](int64_t N) {
            return N < 1 || N > caps::MaxTeamEntries;
          }))
        return stop("an unknown topology");
      Shape = {{}, 0, *Extents, *Periods};
      if (indexAt(Shape, coordinatesOf(Shape, Index)) != int64_t(Index))
        Color = constant::Undefined;
    } else if (R.has(role::KeptAxes)) {
      const auto Kept = readArray(Call, role::KeptAxes, Comm.Extents.size(), S);
      if (!Kept || Kept->empty())
        return stop("an unknown topology");
      Numbers Place = coordinatesOf(Comm, Index);
      Shape = {};
      for (auto [IsKept, At, Extent, Wraps] :
           zip(*Kept, Place, Comm.Extents, Comm.Periods)) {
        if (!IsKept)
          continue;
        At = 0;
        Shape.Extents.push_back(Extent);
        Shape.Periods.push_back(Wraps);
      }
      Color = indexAt(Comm, Place);
    } else if (R.Does == Effect::CommConnect) {
      return stop("a connection to another job");
    }
    if (!Color || !Key)
      return stop("an unknown colour or key");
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
    const Team *New = Exists ? &createTeam(Shape) : nullptr;
    for (const size_t Index : Indices)
      giveCommunicator(Met[Index], New);
  }
}

/// Makes an intercommunicator once the groups of both leaders have met.
void Job::connect(const Team &Comm, ArrayRef<Arrival> Met) {
  // The leader of a group, and the one that it names.
  auto Leaders =
      [&](ArrayRef<Arrival> Group) -> std::optional<std::pair<int, int>> {
    const auto Index = Group.front().Call->constant(
        role::Leader, Ranks[Group.front().By.Rank].S);
    if (!Index || size_t(*Index) >= Group.size())
      return std::nullopt;
    const Arrival &Own = Group[*Index];
    const State &S = Ranks[Own.By.Rank].S;
    const Communicator *Bridge = context().Communicators.find(
        Own.By.Rank, S.asNumber((*Own.Call)[role::Bridge]));
    const auto Other = Own.Call->constant(role::RemoteLeader, S);
    if (!Bridge || !Bridge->Ranks || !Other ||
        size_t(*Other) >= Bridge->Ranks->remote(Own.By.Rank).size())
      return std::nullopt;
    return std::pair(Own.By.Rank, Bridge->Ranks->remote(Own.By.Rank)[*Other]);
  };
  const std::optional<std::pair<int, int>> Own = Leaders(Met);
  if (!Own)
    return stop("an unknown rank");
  const auto Other = find_if(Halves, [&](const std::vector<Arrival> &Half) {
    return Leaders(Half) == std::pair(Own->second, Own->first);
  });
  if (Other == Halves.end()) {
    for (const Arrival &A : Halves.emplace_back(Met)) {
      Tickets.at(A.Answer).IsDone = false;
      Tickets.at(A.Answer).Peer = Own->second;
    }
    return;
  }
  std::vector<Arrival> Both = std::move(*Other);
  Halves.erase(Other);
  Team Joined{{}, Both.size()};
  append_range(Both, Met);
  for (const Arrival &A : Both)
    Joined.Members.push_back(A.By.Rank);
  const Team &New = createTeam(Joined);
  for (const Arrival &A : Both) {
    Tickets.at(A.Answer).IsDone = true;
    giveCommunicator(A, &New);
  }
}

void Job::createGroup(Process &P, const RoutineCall &Call) {
  const Routine &R = Call.Callee;
  const Value New = Call.element(role::NewGroup, 0, P.S, P.S.Known);
  RankList Members;
  if (R.Does == Effect::CommGroup) {
    const Team *T = R.has(role::Win)
                        ? All->Windows.lookup(Call[role::Win].Amount.Sum)
                        : Call.communicator(P.S).Ranks;
    if (!T)
      return;
    Members.assign(T->local(P.Rank).begin(), T->local(P.Rank).end());
  } else {
    const RankList *Old = findGroup(Call[role::Group]);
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
    All->Groups[New.Amount.Sum] = std::move(Members);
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

void Job::answerQuery(Process &P, const RoutineCall &Call,
                      const State &Before) {
  const Routine &R = Call.Callee;
  auto Give = [&](size_t Position, ArrayRef<int64_t> Results) {
    Value Address = P.S.asPointer(Call.Arguments[Position]);
    const int64_t Size = Call.At.Arguments[Position].ElementSize;
    for (const int64_t Result : Results) {
      P.S.store(Address, Size, Value::number(Result));
      Address.Amount = context().Math.add(Address.Amount, Size);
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
    const Layout *Type = context().Layouts.find(Call[role::OldType]);
    const auto Length = P.Lengths.find(
        {Call.Arguments[0].Id, Call.Arguments[0].Amount.Constant});
    if (Length != P.Lengths.end() && Type && Type->Size.isConstant() &&
        !Type->isEmpty())
      if (const auto Count =
              context().Math.divideExactly(Length->second, Type->Size.Constant))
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
    Give(Last, coordinatesOf(*Comm, *Given(1)));
  } else if (R.Does == Effect::CartRank) {
    if (const auto Place =
            readArray(Call, role::Coordinates, Comm->Extents.size(), Before))
      Give(Last, indexAt(*Comm, *Place));
  } else if (R.Does == Effect::CartShift && Given(1) && Given(2) &&
             size_t(*Given(1)) < Comm->Extents.size()) {
    for (const int64_t Sign : {-1, 1}) {
      Numbers Place = coordinatesOf(*Comm, Comm->indexOf(P.Rank));
      Place[*Given(1)] += Sign * *Given(2);
      Give(Sign < 0 ? Last - 1 : Last, indexAt(*Comm, Place));
    }
  }
}
