//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls to MPI routines: their data, their results and their communicators.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"

using namespace llvm;
using namespace mpitidy;

static Origin originOfData(const Routine &R) {
  if (R.isOneSided())
    return Origin::Remote;
  return R.replicates() ? Origin::Replicated : Origin::Received;
}

/// The length of a buffer that is one run of bytes from its address on.
static std::optional<Integer> length(const Buffer &B) {
  if (B.Data &&
      (B.Data->isEmpty() || (B.Data->isDense() && B.Data->Begin == 0)))
    return B.Data->Size;
  return std::nullopt;
}

static void receiveInto(const RoutineCall &Call, const Buffer &B, State &S) {
  Context &Ctx = S.context();
  if (B.Users.Who == Party::Root &&
      S.Known.isEqual(B.Users.Comm->Rank, B.Users.RootRank) == Answer::No)
    return;
  S.clobber(B.Address, length(B), originOfData(Call.Callee));
  // A datatype may reach any variable whose address MPI has been told.
  if (!B.Element || !B.Element->Begin.isConstant() ||
      !B.Element->End.isConstant())
    for (const RegionId Id : Ctx.Addressed)
      if (S.contents(Id))
        S.clobber(Value::pointer(Id), std::nullopt, Origin::Received);
}

/// A handle that is sent as data may come back anywhere.
static void exposeHandles(const Buffer &B, State &S) {
  const Value Pointer = S.asPointer(B.Address);
  const Contents *C = Pointer.Tag == Value::Pointer && B.Data
                          ? S.contents(Pointer.Id)
                          : nullptr;
  if (!C)
    return;
  const Extent Sent = S.extent(Pointer, B.Data->End);
  for (const Cell &Held :
       to_vector(make_filter_range(C->Cells, [](const Cell &Each) {
         return Each.Content.Tag == Value::Handle;
       })))
    if (Held.Where.overlaps(S.Known, Sent) == Answer::Yes)
      S.escape(Held.Content);
}

static void moveData(const RoutineCall &Call, State &S) {
  const Routine &R = Call.Callee;
  SmallVector<Loan, 2> Loans = useBuffers(Call, S);
  const Buffer *Received =
      Call.buffer(R.has(role::Buffer) ? role::Buffer : role::RecvBuffer);
  if (R.Mode != Form::Persistent) {
    const Buffer *Sent = Call.buffer(role::SendBuffer);
    if (Sent && !S.Handles.empty())
      exposeHandles(*Sent, S);
    if (Sent && Sent->Users.Who == Party::Everyone && !R.isOneSided())
      accessWindows(Call.At, Sent->Address, length(*Sent), /*IsWrite=*/false,
                    S);
    if (Received && Received->Writers.Who == Party::Everyone)
      accessWindows(Call.At, Received->Address, length(*Received),
                    /*IsWrite=*/true, S);
    if (Received)
      receiveInto(Call, *Received, S);
  }
  OperationId Op = 0;
  if (R.has(role::NewRequest))
    Op = Received ? createRequest(Call, Received->Address, length(*Received), S)
                  : createRequest(Call, Value(), 0, S);
  claimBuffers(Call, std::move(Loans), Op, S);
}

static void writeResults(const RoutineCall &Call, State &S) {
  using namespace role;
  const Routine &R = Call.Callee;
  const int64_t PointerSize = S.context().Code.module().PointerSize;
  // Every rank has the same arguments, before and after MPI has read them.
  const bool IsInit = R.Does == Effect::Initialize;
  for (auto [Role, Type, V, Argument] :
       drop_begin(zip(R.Roles, R.Types, Call.Arguments, Call.At.Arguments),
                  IsInit ? 2 : 0)) {
    if (Role == Kept)
      S.escape(V);
    if ((Role == Dimensions || Role == Coordinates) && !Argument.IsReadOnly)
      S.clobber(V, std::nullopt, Origin::Received);
    if (!is_contained({Out, Status, Flag, NewMessage, MessageRef, Position},
                      Role))
      continue;
    if (Role == NewMessage && Call[Source].is(constant::ProcNull))
      S.store(V, Call.elementSize(Role), Call[Source]);
    else if (Type.IsArray && !Argument.IsReference)
      S.clobber(V, std::nullopt, Origin::Received);
    else if (Argument.ElementSize)
      S.clobber(V, Argument.ElementSize,
                IsInit ? Origin::Replicated : Origin::Received);
    else
      S.clobber(V, PointerSize, Origin::Received);
  }
}

/// Touches the packed data from the position on.
static void usePacked(const RoutineCall &Call, State &S) {
  Algebra &Math = S.context().Math;
  const bool Writes = Call.Callee.has(role::PackTarget);
  Value Start = S.asPointer(Call[Writes ? role::PackTarget : role::Packed]);
  const Value From = Call.element(role::Position, 0, S, S.Known);
  if (Start.Tag != Value::Pointer || Call[role::Count].is(0))
    return;
  if (From.Tag == Value::Number && From.Amount.isConstant())
    Start.Amount = Math.add(Start.Amount, From.Amount);
  accessMemory(Call.At, Start, 1, Writes, S);
  if (Writes)
    S.clobber(Start, std::nullopt, Origin::Received);
}

static void createCommunicator(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  std::optional<Topology> Neighbors = createTopology(Call, S);
  const Value New = createHandle(Call, role::NewComm, S);
  if (New.Tag != Value::Handle)
    return;
  if (Call.Callee.Does == Effect::CommDup)
    Ctx.Communicators.alias(Ctx.Job.Rank, New.Amount, Call.communicator(S));
  else if (Call[role::SplitType].is(constant::CommTypeShared))
    Ctx.Communicators.create(Ctx.Job.Rank, New.Amount, /*IsLikeJob=*/true,
                             Call.At);
  else if (Neighbors)
    Ctx.Communicators.create(Ctx.Job.Rank, New.Amount, /*IsLikeJob=*/false,
                             Call.At, std::move(Neighbors));
}

static void changeHandles(const RoutineCall &Call, State &S) {
  for (const role::Kind Role : Call.Callee.Roles) {
    const HandleKind *Kind = handleKind(Role);
    if (!Kind || Role == role::NewWin || Role == role::WinRef)
      continue;
    if (Role == role::NewComm)
      createCommunicator(Call, S);
    else if (Role == Kind->New)
      createHandle(Call, Role, S);
    else if (Role == Kind->Reference)
      freeHandle(Call, Role, S);
  }
}

static void order(const RoutineCall &Call, State &S) {
  const Routine &R = Call.Callee;
  if (R.Mode == Form::Persistent)
    return;
  const bool Blocks = R.Mode == Form::Blocking;
  // The program marks where one mode of synchronization gives way to another.
  if (R.isRendezvous())
    for (Window &W : S.Windows)
      W.Open.Locked = {};
  if (R.isRendezvous() && Blocks)
    orderCollectively(Call, S);
  else if (R.isRendezvous() || R.Does == Effect::Send)
    orderByMessage(Call, /*Tells=*/true, /*Learns=*/false, S);
  else if (R.Does == Effect::SendReceive)
    orderByMessage(Call, /*Tells=*/true, Blocks, S);
  else if (R.Does == Effect::Receive || R.Does == Effect::Probe)
    orderByMessage(Call, /*Tells=*/false, Blocks && !R.has(role::Flag), S);
  else if (is_contained(
               {Effect::FileAccess, Effect::FileBegin, Effect::FileEnd},
               R.Does))
    S.Phase = 0;
}

static void finalize(const RoutineCall &Call, State &S) {
  for (Operation &Op : S.Operations) {
    if (Op.Is == Operation::Active)
      S.lose(Op, LossCause::Finalized, Call.Site);
    else if (Op.Is == Operation::Inactive)
      S.untrack(Op);
  }
  for (Handle &H : S.Handles)
    H.Is = Handle::Untracked;
  S.Windows.clear();
  S.Claims.clear();
}

static void advanceLifecycle(const RoutineCall &Call, State &S) {
  Lifecycle &Life = S.Life;
  const Mark Now{Call.Site, S.context().tick()};
  auto Tell = [&](bool Flag) {
    S.store(Call[role::Flag], Call.elementSize(role::Flag),
            Value::number(Flag));
  };
  if (Life.Is == Lifecycle::InSession)
    return;
  switch (Call.Callee.Does) {
  case Effect::OpenSession:
    Life = {Lifecycle::InSession};
    break;
  case Effect::Initialize:
    Life = {Lifecycle::Running, Now};
    break;
  case Effect::Finalize:
    Life = {Lifecycle::Finalized, Now};
    break;
  case Effect::IsInitialized:
    if (Life.Is != Lifecycle::Unknown || Life.Since)
      Tell(Life.Is != Lifecycle::NotStarted);
    break;
  case Effect::IsFinalized:
    if ((Life.Is != Lifecycle::Unknown || Life.Since) && !Life.MayHaveEnded)
      Tell(Life.Is == Lifecycle::Finalized);
    break;
  default:
    if (Life.Is == Lifecycle::Unknown && !Life.Since &&
        Call.Callee.needsRunningMPI())
      Life.Since = Now;
  }
}

/// Whether \p Peer is computed from the size, or from the rank and then
/// compared with the size.
static bool followsSize(Integer Peer, const State &S) {
  Algebra &Math = S.context().Math;
  const Traits Is = Math.traits(Peer);
  return Is.DependsOnSize ||
         (Is.Varies == Variance::Differs &&
          any_of(S.Known.differences(Facts(Math)), [&](SumId Key) {
            const Traits Tested = Math.traits({0, Key});
            return Tested.DependsOnSize && Tested.Varies == Variance::Differs;
          }));
}

Value mpitidy::executeRoutine(const RoutineCall &Call, State &S,
                              States &Forks) {
  Context &Ctx = S.context();
  const Routine &R = Call.Callee;
  const Value Success = Value::number(0);
  if (R.Does == Effect::ReduceScatter)
    Ctx.demandSize(Call.communicator(S), S.Known);
  for (const role::Kind Peer : {role::Dest, role::Source, role::Target})
    Ctx.Demand.PicksPeers =
        Ctx.Demand.PicksPeers || followsSize(Call[Peer].Amount, S);
  notify(S, &Observer::routineCalled, Call, S);
  releaseClaims(Call, S);

  if (R.has(property::AdvancesRequests)) {
    useRequests(Call, S, Forks);
    return Success;
  }
  const std::optional<Integer> PackedEnd = Call.packedEnd(S);
  if (R.Does == Effect::Pack)
    usePacked(Call, S);
  writeResults(Call, S);
  if (PackedEnd)
    S.store(Call[role::Position], Call.elementSize(role::Position),
            Value::number(*PackedEnd));
  if (R.has(property::AttachesBuffer))
    claimAttachment(Call, S);
  advanceLifecycle(Call, S);

  auto Give = [&](unsigned Position, Integer I) {
    S.store(Call.Arguments[Position], Call.elementSize(role::Out),
            Value::number(I));
  };
  switch (R.Does) {
  case Effect::TypeCreate:
  case Effect::TypeCommit:
  case Effect::TypeSize:
  case Effect::PackSize:
  case Effect::TypeExtent:
  case Effect::GetAddress:
  case Effect::AddressDifference:
    return executeDatatypeRoutine(Call, S);
  case Effect::Convert:
    return Call.Arguments[0];
  case Effect::Measure:
    return Value::number(Ctx.Math.fresh(Origin::Received));
  case Effect::FileMode:
    if (const Handle *File = S.handle(Call[role::File]); File && File->Detail)
      Give(1, *File->Detail);
    break;
  case Effect::FileBegin:
  case Effect::FileEnd:
    if (Handle *File = S.handle(Call[role::File]))
      File->Split = R.Does == Effect::FileBegin ? Call.Site : 0;
    break;
  case Effect::CommRank:
    Give(1, Call.communicator(S).Rank);
    break;
  case Effect::CommSize:
    Give(1, Call.communicator(S).Size);
    break;
  case Effect::CartShift:
    for (const unsigned Position : {3, 4})
      Give(Position, Ctx.Math.fresh(Origin::Received,
                                    Range::atLeast(constant::ProcNull)));
    break;
  case Effect::CountGraph:
  case Effect::ListGraph:
  case Effect::CountNeighbors:
  case Effect::ListNeighbors:
    answerGraphQuery(Call, S);
    break;
  case Effect::Finalize:
    finalize(Call, S);
    break;
  case Effect::Allocate:
    S.store(
        Call[role::NewBase], Ctx.Code.module().PointerSize,
        S.allocate(Call.Site, Value::unset(), S.asNumber(Call[role::Size])));
    break;
  case Effect::Release:
    release(Call.At, Call[role::Base], S);
    break;
  case Effect::MarkReady:
    claimPartitions(Call, S);
    break;
  case Effect::Touch:
    // Which partitions have arrived is more than we follow.
    if (const Operation *Op = std::as_const(S).operation(Call[role::Request]))
      endClaims(Call, *Op, S);
    break;
  default:
    break;
  }

  changeHandles(Call, S);
  moveData(Call, S);
  if (R.has(role::Win) || R.has(role::NewWin) || R.has(role::WinRef))
    executeWindowRoutine(Call, S, Forks);
  else
    order(Call, S);
  return Success;
}
