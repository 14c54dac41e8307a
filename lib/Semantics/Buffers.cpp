//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Works out which memory a call uses, on which ranks.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

std::optional<Facts> Party::witness(const State &S, Facts Path) const {
  if (Who == Everyone || Who == Nobody)
    return Who == Everyone ? std::optional(std::move(Path)) : std::nullopt;
  const Relation IsMember{Path.algebra().subtract(Comm->Rank, RootRank),
                          /*IsLess=*/false, /*IsNegated=*/Who == AllButRoot};
  if (Path.holds(IsMember) == Answer::Yes)
    return Path;
  // Any other function may be one that only some ranks call.
  if (S.context().IsFromMain && S.dependsOnRankAlone(*Comm) &&
      !Path.isImprecise(RootRank) && Path.assume(IsMember))
    return Path;
  return std::nullopt;
}

const Buffer *RoutineCall::buffer(role::Kind R) const {
  const auto *It =
      find_if(Buffers, [R](const Buffer &B) { return B.Role == R; });
  return It == Buffers.end() ? nullptr : It;
}

bool RoutineCall::isSignificant(role::Kind R, const State &S) const {
  using namespace role;
  const bool IsSend = is_contained(
      {SendBuffer, SendCount, SendCounts, SendDispls, SendType, SendTypes}, R);
  const bool IsReceive = is_contained(
      {RecvBuffer, RecvCount, RecvCounts, RecvDispls, RecvType, RecvTypes}, R);
  if (!IsSend && !IsReceive)
    return !(*this)[Root].is(constant::ProcNull) || R == Comm;
  const mpitidy::Buffer *B = buffer(IsSend ? SendBuffer : RecvBuffer);
  return B && B->Users.witness(S, S.Known);
}

Value RoutineCall::element(role::Kind R, int64_t Index, const State &S,
                           const Facts &Path) const {
  Value Address = S.asPointer((*this)[R]);
  Address.Amount =
      Path.algebra().addScaled(Address.Amount, Index, elementSize(R));
  return S.peek(Address, elementSize(R), Path);
}

std::optional<Layout> RoutineCall::targetData(const State &S) const {
  const bool HasOwn = Callee.has(role::TargetType);
  const Layout *Element = S.context().Layouts.find(
      (*this)[HasOwn ? role::TargetType : role::Datatype]);
  if (!Element)
    return std::nullopt;
  return Element->repeat(S.Known,
                         HasOwn ? S.asNumber((*this)[role::TargetCount]) : 1);
}

/// Between like machines, packed data has the size that it has in memory. The
/// external format has sizes of its own, and its routines give no PackedSize.
std::optional<Integer> RoutineCall::packedEnd(const State &S) const {
  if (!Callee.has(role::PackedSize) || Buffers.empty() || !Buffers[0].Data)
    return std::nullopt;
  const Value From = element(role::Position, 0, S, S.Known);
  if (From.Tag != Value::Number || S.Known.isImprecise(Buffers[0].Data->Size))
    return std::nullopt;
  return S.context().Math.add(From.Amount, Buffers[0].Data->Size);
}

static role::Kind firstOf(const Routine &R, ArrayRef<role::Kind> Roles) {
  const auto *It = find_if(Roles, [&](role::Kind Role) { return R.has(Role); });
  return It == Roles.end() ? Roles.back() : *It;
}

/// Whether the buffer holds a block for each rank.
static bool isPerRank(const RoutineCall &Call, bool IsSend) {
  switch (Call.Callee.Does) {
  case Effect::Gather:
  case Effect::Allgather:
    return !IsSend;
  case Effect::Scatter:
    return IsSend;
  case Effect::ReduceScatter:
    return IsSend || Call[role::SendBuffer].is(constant::InPlace);
  default:
    return Call.Callee.Does == Effect::Alltoall;
  }
}

static void findParties(const RoutineCall &Call, Buffer &B, const State &S) {
  const Routine &R = Call.Callee;
  const bool IsSend =
      B.Role == role::SendBuffer || B.Role == role::CompareBuffer;
  auto IsNull = [&](role::Kind Peer) {
    return R.has(Peer) && S.Known.isEqual(S.asNumber(Call[Peer]),
                                          constant::ProcNull) == Answer::Yes;
  };
  Party Rooted{Party::Root};
  if (R.has(role::Root) || R.Does == Effect::Exscan) {
    Rooted.Comm = &Call.communicator(S);
    Rooted.RootRank = R.has(role::Root) ? S.asNumber(Call[role::Root]) : 0;
  }
  const Party Others{Party::AllButRoot, Rooted.Comm, Rooted.RootRank};
  const bool IsRootSide =
      R.has(role::Root) && IsSend == (R.Does == Effect::Scatter);

  if (Call.HasNoPeer || IsNull(role::Target) || IsNull(role::Root) ||
      IsNull(IsSend ? role::Dest : role::Source))
    B.Users.Who = Party::Nobody;
  else if (Call[role::Root].is(constant::Root))
    B.Users.Who = IsRootSide ? Party::Everyone : Party::Nobody;
  else if (IsRootSide && R.Does != Effect::Broadcast && Rooted.Comm->IsInter)
    B.Users.Who = Party::Nobody;
  else if (R.Does == Effect::Exscan && !IsSend)
    B.Users = Others;
  else if (IsRootSide && R.Does != Effect::Broadcast)
    B.Users = Rooted;

  B.Writers = IsSend ? Party{Party::Nobody} : B.Users;
  if (R.Does == Effect::Broadcast && B.Users.Who != Party::Nobody)
    B.Writers =
        Call[role::Root].is(constant::Root) ? Party{Party::Nobody} : Others;
}

/// The number of blocks in a buffer that has one for each rank.
static Integer numBlocks(const RoutineCall &Call, const State &S) {
  const Communicator &Comm = Call.communicator(S);
  // Any other may hold one rank, or be an intercommunicator.
  if (Comm.IsLikeJob || Call[role::Comm].is(constant::CommSelf))
    return Comm.Size;
  return S.context().Math.fresh(Origin::Merged, Range::atLeast(1));
}

static void readShares(const RoutineCall &Call, Buffer &B, const State &S) {
  Algebra &Math = S.context().Math;
  const role::Kind Displacements =
      B.CountRole == role::SendCounts ? role::SendDispls : role::RecvDispls;
  if (!(B.IsPerRank || B.Neighbors) || !Call.Callee.has(Displacements))
    return;
  const std::optional<Facts> Path = B.Users.witness(S, S.Known);
  if (B.IsPerRank && Path && S.bounds(S.asPointer(Call[B.CountRole])))
    S.context().demandSize(Call.communicator(S), S.Known);
  const std::optional<int64_t> Size =
      S.Known.constant(B.Neighbors ? *B.Neighbors->Degree : numBlocks(Call, S));
  if (!Path || !Size || *Size > caps::MaxShares)
    return;

  Layout All;
  B.Count = 0;
  for (int64_t Rank = 0; Rank != *Size; ++Rank) {
    const Buffer::Share &Share = B.Shares.emplace_back(
        Buffer::Share{Call.element(B.CountRole, Rank, S, *Path),
                      Call.element(Displacements, Rank, S, *Path)});
    const Integer Count = S.asNumber(Share.Count);
    B.Count = Math.add(B.Count, Count);
    // Counts of zero are common here.
    if (B.Element && Path->range(Count).Hi > 0 && Path->range(Count).Lo <= 0)
      All.append(*Path, B.Element->scatter(Math));
    else if (B.Element)
      All.append(*Path,
                 B.Element->repeat(*Path, Count)
                     .shift(Math, Math.multiply(S.asNumber(Share.Displacement),
                                                B.Element->Extent)));
  }
  if (B.Element)
    B.Data = std::move(All);
}

/// Describes a buffer that has a block for each neighbour.
static void describeBlocks(const RoutineCall &Call, Buffer &B, const State &S) {
  const Topology *Known = Call.topology(S);
  const Topology::Side *Side =
      Known ? &Known->side(B.Role == role::SendBuffer) : nullptr;
  if (!Side || !Side->Degree)
    return;
  B.Neighbors = Side;
  // The block of MPI_PROC_NULL has its place, but nothing touches it.
  const bool AreReal = Known->Is != Topology::Grid &&
                       !is_contained(Side->Ranks, Integer(constant::ProcNull));
  if (B.CountRole == role::SendCounts || B.CountRole == role::RecvCounts) {
    if (AreReal)
      readShares(Call, B, S);
    // They would be taken for those of all ranks.
    B.Shares.clear();
    return;
  }
  const Integer Count =
      S.context().Math.multiply(S.asNumber(Call[B.CountRole]), *Side->Degree);
  if (AreReal)
    B.Count = Count;
  if (!B.Element)
    return;
  B.Data = B.Element->repeat(S.Known, Count);
  if (!AreReal) {
    B.Data->Blocks.clear();
    B.Data->IsComplete = false;
  }
}

static Buffer describe(const RoutineCall &Call, role::Kind Role,
                       const State &S) {
  using namespace role;
  Algebra &Math = S.context().Math;
  const Routine &R = Call.Callee;
  const bool IsSend = Role == SendBuffer;
  const bool IsOwnSide = IsSend && R.Does != Effect::ReduceScatter;
  mpitidy::Buffer B{Role,
                    IsOwnSide ? firstOf(R, {SendCount, SendCounts, Count})
                              : firstOf(R, {RecvCount, RecvCounts, Count}),
                    IsSend ? firstOf(R, {SendType, SendTypes, role::Datatype})
                           : firstOf(R, {RecvType, RecvTypes, role::Datatype}),
                    Call[Role]};
  findParties(Call, B, S);
  B.IsPerRank = isPerRank(Call, IsSend);
  B.Element = S.context().Layouts.find(Call[B.TypeRole]);

  const bool HasNeighbors = R.Does == Effect::NeighborAlltoall ||
                            (R.Does == Effect::NeighborGather && !IsSend);
  if (HasNeighbors || B.CountRole == SendCounts || B.CountRole == RecvCounts) {
    B.Count = Math.fresh(Origin::Merged);
    if (HasNeighbors)
      describeBlocks(Call, B, S);
    else
      readShares(Call, B, S);
    if (B.Element && !B.Data)
      B.Data = B.Element->scatter(Math);
    return B;
  }
  B.Count = R.has(B.CountRole) ? S.asNumber(Call[B.CountRole]) : 1;
  if (R.has(Partitions))
    B.Count = Math.multiply(B.Count, S.asNumber(Call[Partitions]));
  if (B.IsPerRank)
    B.Count = Math.multiply(B.Count, numBlocks(Call, S));
  if (B.Element)
    B.Data = B.Element->repeat(S.Known, B.Count);
  return B;
}

void mpitidy::describeBuffers(RoutineCall &Call, const State &S) {
  const Effect Does = Call.Callee.Does;
  if (Call.Callee.has(role::MessageRef))
    Call.HasNoPeer =
        Call.element(role::MessageRef, 0, S, S.Known).is(constant::ProcNull);
  else if (Does == Effect::Send || Does == Effect::Receive)
    Call.HasNoPeer = Call[Does == Effect::Send ? role::Dest : role::Source].is(
        constant::ProcNull);
  for (const role::Kind Role : {role::SendBuffer, role::CompareBuffer,
                                role::RecvBuffer, role::Buffer}) {
    const bool IsIgnored =
        Call[Role].is(constant::InPlace) ||
        (Role == role::SendBuffer && Call[role::Op].is(constant::NoOp));
    if (Call.Callee.has(Role) && !IsIgnored)
      Call.Buffers.push_back(describe(Call, Role, S));
  }
}
