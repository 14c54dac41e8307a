//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CollectiveMatcher.h"
#include "mpi-tidy/Support/Caps.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

static bool isReduction(const Routine &R) { return R.has(role::Op); }

/// The block of a buffer that belongs to rank \p Index.
static Portion share(const RoutineCall &Call, const Buffer &B, int Index,
                     const State &S) {
  if (!B.IsPerRank)
    return Portion::of(B, 0, B.Count, S);
  if (B.CountRole == role::SendCount || B.CountRole == role::RecvCount) {
    const Integer Count = S.asNumber(Call[B.CountRole]);
    return Portion::of(B, S.context().Math.multiply(Count, Index), Count, S);
  }
  if (B.Shares.empty())
    return {};
  return Portion::of(B, S.asNumber(B.Shares[Index].Displacement),
                     S.asNumber(B.Shares[Index].Count), S);
}

/// Works out what the rank at \p Own sends to each other and expects from it.
static void describeData(Arrival &A, int Own, int Size, const State &S) {
  const RoutineCall &Call = *A.Call;
  const Routine &R = Call.Callee;
  const Buffer *Sent =
      Call.buffer(R.has(role::Buffer) ? role::Buffer : role::SendBuffer);
  const Buffer *Room =
      Call.buffer(R.has(role::Buffer) ? role::Buffer : role::RecvBuffer);
  const Origin From = R.replicates() ? Origin::Replicated : Origin::Received;
  const std::optional<int64_t> Root = Call.constant(role::Root, S);
  if (R.Does == Effect::ReduceScatter) {
    for (int Index = 0; Index != Size; ++Index)
      A.Counts.push_back(
          S.asNumber(R.has(role::RecvCount)
                         ? Call[role::RecvCount]
                         : Call.element(role::RecvCounts, Index, S, S.Known)));
    return;
  }
  if (isReduction(R) && (Sent || Room)) {
    A.Sends[0] = share(Call, Sent ? *Sent : *Room, 0, S).capture(S, From);
    if (Room && (!R.has(role::Root) || Root == Own))
      A.Receives[0] = share(Call, *Room, 0, S);
    return;
  }
  if (!R.has(property::Distributes) || (R.has(role::Root) && !Root))
    return;

  const bool FansOut = R.Does == Effect::Broadcast || R.Does == Effect::Scatter;
  const bool IsPersonal =
      R.Does == Effect::Scatter || R.Does == Effect::Alltoall;
  std::optional<Portion> Common;
  for (int Peer = 0; Peer != Size; ++Peer) {
    if (Room && (!Root || *Root == (FansOut ? Peer : Own)))
      A.Receives[Peer] = share(Call, *Room, Peer, S);
    if (!(Sent || Room) || (Root && *Root != (FansOut ? Own : Peer)))
      continue;
    if (IsPersonal || !Common)
      Common = share(Call, Sent ? *Sent : *Room, IsPersonal ? Peer : Own, S)
                   .capture(S, From);
    A.Sends[Peer] = *Common;
  }
}

static std::optional<Disagreement>
compareArguments(const Arrival &First, const Arrival &Second, const State &S) {
  const RoutineCall &A = *First.Call, &B = *Second.Call;
  const std::optional<int64_t> Roots[] = {A.constant(role::Root, S),
                                          B.constant(role::Root, S)};
  if (Roots[0] && Roots[1] && Roots[0] != Roots[1])
    return Disagreement{Disagreement::Root, First.By, Second.By,
                        spellNumber(*Roots[0]), spellNumber(*Roots[1])};
  const std::optional<int64_t> Ops[] = {A.constant(role::Op, S),
                                        B.constant(role::Op, S)};
  if (Ops[0] && Ops[1] && Ops[0] != Ops[1])
    return Disagreement{Disagreement::Operation, First.By, Second.By,
                        spellNumber(*Ops[0]), spellNumber(*Ops[1])};
  if (A.Callee.Does != Effect::ReduceScatter)
    return std::nullopt;
  for (auto [X, Y] : zip(First.Counts, Second.Counts))
    if (X.isConstant() && Y.isConstant() && X != Y)
      return Disagreement{Disagreement::Shares, First.By, Second.By,
                          spellNumber(X.Constant), spellNumber(Y.Constant)};
  return std::nullopt;
}

/// Compares what \p From sends with what \p To expects of it.
static std::optional<Disagreement> compareData(const Team &Comm,
                                               const Arrival &From,
                                               const Arrival &To,
                                               const Facts &Known) {
  const bool Reduces = isReduction(From.Call->Callee);
  const auto Sent = From.Sends.find(Reduces ? 0 : Comm.indexOf(To.By.Rank));
  const std::map<int, Portion> &Other = Reduces ? To.Sends : To.Receives;
  const auto Room = Other.find(Reduces ? 0 : Comm.indexOf(From.By.Rank));
  if (Sent == From.Sends.end() || Room == Other.end())
    return std::nullopt;
  std::optional<Disagreement> Fault =
      compareSignatures(Sent->second, Room->second, /*MustFill=*/true, Known);
  if (Fault) {
    Fault->First = From.By;
    Fault->Second = To.By;
  }
  return Fault;
}

static bool agree(Job &J, const Team &Comm, const Arrival &First,
                  const Arrival &Second) {
  const State &S = J.Ranks[Second.By.Rank].S;
  std::optional<Disagreement> Fault;
  if (First.Call->Callee.Family != Second.Call->Callee.Family)
    Fault = {Disagreement::Call, First.By, Second.By};
  if (!Fault && !Comm.isInter())
    Fault = compareArguments(First, Second, S);
  if (!Fault)
    Fault = compareData(Comm, First, Second, S.Known);
  if (!Fault)
    Fault = compareData(Comm, Second, First, S.Known);
  if (!Fault)
    return true;
  J.noteMatched(First.By.At);
  J.noteMatched(Second.By.At);
  if (First.Unmatched == Second.Unmatched) {
    J.emit(&Observer::collectivesDisagree, *Fault);
    J.stop();
  } else {
    J.stop(reason::DoubtfulMismatch);
  }
  return false;
}

static std::optional<Integer> combine(int64_t Op, Integer A, Integer B,
                                      Algebra &Math) {
  if (!A.isConstant() || !B.isConstant())
    return std::nullopt;
  const int64_t X = A.Constant, Y = B.Constant;
  switch (Op) {
  case constant::Sum:
    return Math.add(A, B);
  case constant::Product:
    return Math.multiply(A, B);
  case constant::Max:
    return std::max(X, Y);
  case constant::Min:
    return std::min(X, Y);
  case constant::LogicalAnd:
    return X && Y;
  case constant::LogicalOr:
    return X || Y;
  case constant::BitAnd:
    return X & Y;
  case constant::BitOr:
    return X | Y;
  default:
    return std::nullopt;
  }
}

static void reduce(Job &J, ArrayRef<Arrival> Met) {
  Algebra &Math = J.context().Math;
  if (any_of(Met, [](const Arrival &A) {
        return A.Sends.empty() || !A.Sends.at(0).isPlain();
      }))
    return;
  const RoutineCall &Call = *Met.front().Call;
  const Effect Does = Call.Callee.Does;
  const Layout::Block Whole = Met.front().Sends.at(0).Data->Blocks.front();
  if (!Whole.Count.isConstant() ||
      Whole.Count.Constant > caps::MaxReducedElements ||
      Whole.Type->Holds == ir::Type::Floating)
    return;
  const Facts None(Math);
  std::vector<Portion> Results(Met.size(), {{}, Met.front().Sends.at(0).Data});
  for (int64_t Index = 0; Index != Whole.Count.Constant; ++Index) {
    const Extent Where{{Index * Whole.ElementSize, Whole.ElementSize}};
    SmallVector<std::optional<Integer>, 4> Prefixes;
    for (const Arrival &A : Met) {
      Contents Sent(Value::unknown());
      Sent.Cells.assign(A.Sends.at(0).Values);
      LostValues Ignored;
      const Value V = Sent.read(None, Where, Ignored);
      std::optional<Integer> Sum =
          V.Tag == Value::Number ? std::optional(V.Amount) : std::nullopt;
      if (Sum && !Prefixes.empty())
        Sum = Prefixes.back() ? combine(Call[role::Op].Amount.Constant,
                                        *Prefixes.back(), *Sum, Math)
                              : std::nullopt;
      Prefixes.push_back(Sum);
    }
    if (Does == Effect::Allreduce && !Prefixes.back())
      Prefixes.back() = Math.fresh(Origin::Replicated);
    for (auto [Position, Result] : enumerate(Results)) {
      const int64_t Last = Does == Effect::Scan || Does == Effect::Exscan
                               ? int64_t(Position) - (Does == Effect::Exscan)
                               : Met.size() - 1;
      if (Last >= 0 && Prefixes[Last])
        Result.Values.push_back(
            {Where, Whole.ElementSize, Value::number(*Prefixes[Last])});
    }
  }
  for (auto [A, Result] : zip(Met, Results))
    if (!A.Receives.empty())
      J.Tickets.at(A.Answer).deliver(Result, A.Receives.at(0));
}

/// Whether the rank at \p To cannot leave before the one at \p From has come.
static bool holdsBack(const RoutineCall &Call, int From, int To,
                      const State &S) {
  const Effect Does = Call.Callee.Does;
  if (Does == Effect::Scan || Does == Effect::Exscan)
    return From < To;
  const std::optional<int64_t> Root = Call.constant(role::Root, S);
  return !Root ||
         *Root ==
             (Does == Effect::Broadcast || Does == Effect::Scatter ? From : To);
}

/// Answers the tickets of \p Met, and returns whether it was a barrier.
static bool complete(Job &J, const Team &Comm, ArrayRef<Arrival> Met) {
  assert(Met.size() == Comm.Members.size() && "a rank has yet to come");
  const RoutineCall &Call = *Met.front().Call;
  const Routine &R = Call.Callee;
  bool IsBarrier = R.Mode == Form::Blocking && !Comm.isInter();
  J.FruitlessPolls = 0;
  for (auto [To, Receiver] : enumerate(Met)) {
    Ticket &T = J.Tickets.at(Receiver.Answer);
    T.IsDone = true;
    J.noteMatched(Receiver.By.At);
    for (auto [From, Sender] : enumerate(Met)) {
      if (Comm.isInter() || From == To ||
          holdsBack(Call, From, To, J.Ranks[Met.front().By.Rank].S))
        T.Learned.learn(Sender.Sent);
      else
        IsBarrier = false;
      if (!isReduction(R) && Sender.Sends.count(To) &&
          Receiver.Receives.count(From))
        T.deliver(Sender.Sends.at(To), Receiver.Receives.at(From));
    }
  }
  if (isReduction(R))
    reduce(J, Met);

  if (R.Mode == Form::Blocking && Met.size() == J.Ranks.size() &&
      all_of(Met, [&](const Arrival &A) { return A.By.At == Call.Site; }))
    for (Process &P : J.Ranks)
      P.Unmatched = 0;
  return IsBarrier;
}

std::optional<Meeting> CollectiveMatcher::arrive(Job &J, Process &P,
                                                 const CallRef &Call,
                                                 const Team &Comm,
                                                 const State &Before) {
  Arrival A{{P.Rank, Call->Site, &Call->Callee},
            J.issue(P, *Call, Stall::Wait::Collective),
            Call};
  J.tick(P);
  A.Sent = P.Thread.Now;
  A.Unmatched = P.Unmatched;
  if (!Comm.isInter())
    describeData(A, Comm.indexOf(P.Rank), Comm.Members.size(), Before);

  const std::pair Key(&Comm, count(P, Comm));
  std::vector<Arrival> &Met = Open[Key];
  Met.push_back(std::move(A));
  if (!all_of(Met,
              [&](const Arrival &Other) {
                return agree(J, Comm, Other, Met.back());
              }) ||
      Met.size() != Comm.Members.size())
    return std::nullopt;
  std::vector<Arrival> Everyone = std::move(Open.extract(Key).mapped());
  sort(Everyone, [&](const Arrival &X, const Arrival &Y) {
    return find(Comm.Members, X.By.Rank) < find(Comm.Members, Y.By.Rank);
  });
  const bool IsBarrier = complete(J, Comm, Everyone);
  return Meeting{std::move(Everyone), IsBarrier};
}

std::optional<int> CollectiveMatcher::findAbsent(TicketId Id) const {
  for (const auto &[Key, Met] : Open) {
    if (none_of(Met, [Id](const Arrival &A) { return A.Answer == Id; }))
      continue;
    for (const int Rank : Key.first->Members)
      if (none_of(Met, [Rank](const Arrival &A) { return A.By.Rank == Rank; }))
        return Rank;
  }
  return std::nullopt;
}
