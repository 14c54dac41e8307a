//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The life of a request.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

unsigned mpitidy::requestParameter(const Routine &R) {
  return find_if(R.Roles,
                 [](role::Kind Role) {
                   return is_contained({role::NewRequest, role::RequestRef,
                                        role::Request, role::Requests,
                                        role::ConstRequests},
                                       Role);
                 }) -
         R.Roles.begin();
}

bool mpitidy::accessArray(ArrayAccess Access, State &S) {
  Algebra &Math = S.context().Math;
  Access.Address = S.asPointer(Access.Address);
  if (S.Known.range(Access.Count).Hi <= 0)
    return true;
  if (const std::optional<Span> Array = S.bounds(Access.Address)) {
    const Integer Begin = Access.Address.Amount;
    const Integer End = Math.addScaled(Begin, Access.Count, Access.ElementSize);
    if (S.Known.isLess(Begin, Array->Begin) == Answer::Yes ||
        S.Known.isLessAsLength(Math.add(Array->Begin, Array->Size), End))
      Access.Overrun = Array;
  }
  notify(S, &Observer::arrayAccessed, Access, S);
  // One mistake should not give further findings about the same array.
  if (Access.Overrun)
    S.escape(Access.Address);
  return !Access.Overrun;
}

static bool accessArgument(const RoutineCall &Call, role::Kind Role,
                           Integer Count, State &S) {
  return accessArray(
      {Call.Site, &Call, Role, Call[Role], Count, Call.elementSize(Role), {}},
      S);
}

/// Where the value at \p Address was copied from.
static Value sourceOf(const Value &Address, uint32_t CopiedBy, const State &S) {
  const HandleCopy &Copy = S.context().Records.copy(CopiedBy);
  const bool IsBlock = Copy.At->Code == ir::Opcode::Copy;
  return Value::pointer(
      Copy.From, IsBlock ? S.context().Math.add(Address.Amount, Copy.Offset)
                         : Copy.Offset);
}

/// Marks the variables that the one at \p Address was copied from or to, since
/// they will not hold \p Id unless the program copies the handle again.
static void markCopies(const Value &Address, int64_t Size, OperationId Id,
                       State &S) {
  Context &Ctx = S.context();
  auto Mark = [&](const Value &Other, uint32_t Copy, bool StartedInCopy) {
    Value Held = S.peek(Other, Size, S.Known);
    const Operation *Previous = std::as_const(S).operation(Held);
    const bool IsAlive =
        S.contents(Other.Id) || Ctx.Regions[Other.Id].isExternal();
    if (!IsAlive || Other.isSameAs(Address) || (Previous && Previous->isLive()))
      return;
    Held.StartedElsewhere = Id;
    S.store(Other, Size, Held);
    Operation &Op = *S.operation(Id);
    if (StartedInCopy || !Op.Copy) {
      Op.Copy = Copy;
      Op.StartedInCopy = StartedInCopy;
    }
  };

  Value Current = Address;
  for (unsigned Length = 0; Length != caps::MaxCopyChain; ++Length) {
    const uint32_t Copy = S.peek(Current, Size, S.Known).CopiedBy;
    if (!Copy)
      break;
    Current = sourceOf(Current, Copy, S);
    Mark(Current, Copy, /*StartedInCopy=*/true);
  }

  SmallVector<std::pair<Value, uint32_t>> Copies;
  for (const RegionId Region : S.regions()) {
    for (const Cell &C : S.contents(Region)->Cells) {
      const Value Place = Value::pointer(Region, C.Where.Bytes.Begin);
      if (C.Content.CopiedBy && C.isScalar() && !C.Content.StartedElsewhere &&
          sourceOf(Place, C.Content.CopiedBy, S).isSameAs(Address))
        Copies.emplace_back(Place, C.Content.CopiedBy);
    }
  }
  for (const auto &[Place, Copy] : Copies)
    Mark(Place, Copy, /*StartedInCopy=*/false);
}

OperationId mpitidy::createRequest(const RoutineCall &Call, const Value &Buffer,
                                   std::optional<Integer> Bytes, State &S) {
  Context &Ctx = S.context();
  const Value Address = S.asPointer(Call[role::NewRequest]);
  const int64_t Size = Call.elementSize(role::NewRequest);
  if (Address.Tag != Value::Pointer ||
      !accessArgument(Call, role::NewRequest, 1, S))
    return 0;

  Operation Op;
  for (uint64_t Instance = 0; !Op.Id || S.operation(Op.Id); ++Instance)
    Op.Id = Ctx.Records.identity(Call.Site, Instance);
  Op.Is = Call.Callee.Mode == Form::Persistent ? Operation::Inactive
                                               : Operation::Active;
  Op.Kind = &Call.Callee;
  Op.Created = Op.Changed = Call.Site;
  Op.StartTime = Ctx.tick();

  Op.Buffer = Buffer;
  Op.Bytes = Bytes;
  Op.HandleRegion = Address.Id;
  Op.IsInstant = Call.HasNoPeer;
  if (const Handle *File = S.handle(Call[role::File]))
    Op.File = File->Id;
  if (const Spelling Given =
          Ctx.Sites.spelling(Call.Site, requestParameter(Call.Callee));
      !Given.Caller && Given.Argument->Forwarded != ir::Argument::NotForwarded)
    Ctx.Results.insert(Address.Id);
  if (Call.Callee.has(role::Partitions))
    Op.Partitions = Call.constant(role::Partitions, S).value_or(0);
  if (Call.Callee.has(role::NewComm))
    Op.NewComm =
        S.peek(Call[role::NewComm], Call.elementSize(role::NewComm), S.Known)
            .Amount.Sum;
  S.Operations.insert(
      partition_point(S.Operations,
                      [&](const Operation &Other) { return Other.Id < Op.Id; }),
      Op);
  markCopies(Address, Size, Op.Id, S);
  S.store(Address, Size, {Value::Request, Op.Id});
  return Op.Id;
}

namespace {

/// Executes one call that is given existing requests.
class RequestUse {
public:
  RequestUse(const RoutineCall &Call, const State &S)
      : Call(Call), R(Call.Callee), Role(R.Roles[requestParameter(R)]),
        Size(Call.elementSize(Role)),
        Count(R.has(role::RequestCount) ? S.asNumber(Call[role::RequestCount])
                                        : 1) {}

  void run(State &S, States &Forks);

private:
  void collect(State &S);
  void collectRest(const Value &Base, int64_t First, State &S);
  void noteStaleUses(State &S) const;
  void start(State &S) const;
  void end(const RequestSlot &Slot, Operation::Stage How, State &S) const;
  void complete(State &S, States &Forks);
  void completeNone(State &S) const;
  void completeEach(ArrayRef<RequestSlot> Chosen, State &S) const;
  void completeSome(ArrayRef<RequestSlot> Active, State &S,
                    States &Forks) const;
  void setResult(role::Kind Result, Integer I, State &S) const;
  void clobberResults(State &S) const;

  const RoutineCall &Call;
  const Routine &R;
  const role::Kind Role;
  const int64_t Size;
  const Integer Count;
  SmallVector<RequestSlot, 8> Slots;
  /// Whether Slots holds every handle, and each is null or tracked.
  bool IsAllKnown = true;
};

} // namespace

/// Adds the handles from \p First on, when the count is not a small constant.
void RequestUse::collectRest(const Value &Base, int64_t First, State &S) {
  Algebra &Math = S.context().Math;
  IsAllKnown = false;
  if (First == 0) {
    // A count that may be positive meets a bad first handle as well.
    const Value Handle = S.peek(Base, Size, S.Known);
    if (!S.Known.isImprecise(Count) &&
        (Handle.Tag == Value::Unset || Handle.is(0) || Handle.StartedElsewhere))
      Slots.push_back({Value(), Handle, 0});
  }
  const Contents *Array = S.contents(Base.Id);
  if (!Array)
    return;
  Value Start = Base;
  Start.Amount = Math.addScaled(Base.Amount, First, Size);
  const Extent Rest =
      S.extent(Start, Math.addScaled(0, Math.subtract(Count, First), Size));
  for (const Cell &C : to_vector(Array->Cells)) {
    if (!C.Content.isReference() ||
        C.Where.overlaps(S.Known, Rest) == Answer::No)
      continue;
    const Value Address = Value::pointer(Base.Id, C.Where.Bytes.Begin);
    if (C.isScalar() && covers(S.Known, Rest.Bytes, C.Where.Bytes))
      Slots.push_back({Address, S.load(Address, Size), std::nullopt});
    else if (C.Content.Tag == Value::Request)
      S.escape(C.Content);
  }
}

void RequestUse::collect(State &S) {
  if (Role == role::Request) {
    Slots.push_back({Value(), Call[Role], 0});
    return;
  }
  const Value Base = S.asPointer(Call[Role]);
  const Range Counts = S.Known.range(Count);
  if (Counts.Hi <= 0)
    return;
  const bool Fits = accessArgument(Call, Role, Count, S);
  for (const role::Kind Results : {role::Statuses, role::Indices})
    if (R.has(Results) && Fits)
      accessArgument(Call, Results, Count, S);
  if (R.has(role::Status) && Fits)
    accessArgument(Call, role::Status, 1, S);
  if (Base.Tag != Value::Pointer || !Fits) {
    IsAllKnown = false;
    return;
  }

  const int64_t Certain =
      std::clamp<int64_t>(Counts.Lo, 0, caps::MaxRequestSlots);
  for (int64_t Index = 0; Index != Certain; ++Index) {
    Value Address = Base;
    Address.Amount = S.context().Math.addScaled(Base.Amount, Index, Size);
    Slots.push_back({Address, S.load(Address, Size), Index});
  }
  if (Certain != Counts.Hi)
    collectRest(Base, Certain, S);
  for (const RequestSlot &Slot : Slots) {
    const Operation *Op = std::as_const(S).operation(Slot.Handle);
    IsAllKnown &= Op ? Op->isLive() : Slot.Handle.is(constant::RequestNull);
  }
}

void RequestUse::noteStaleUses(State &S) const {
  for (const RequestSlot &Slot : Slots)
    if (Operation *Elsewhere = S.operation(Slot.Handle.StartedElsewhere))
      Elsewhere->StaleUse = Call.Site;
}

void RequestUse::start(State &S) const {
  for (const RequestSlot &Slot : Slots) {
    Operation *Op = Slot.Handle.Tag == Value::Request
                        ? S.operation(Slot.Handle.Id)
                        : nullptr;
    if (!Op || Op->Is != Operation::Inactive)
      continue;
    resumeClaims(Call, Op->Id, S);
    Op->Is = Operation::Active;
    Op->IsCancelled = false;
    Op->Changed = Call.Site;
    Op->StartTime = S.context().tick();
  }
  orderByMessage(Call, /*Tells=*/true, /*Learns=*/false, S);
}

/// Completes or frees one request.
void RequestUse::end(const RequestSlot &Slot, Operation::Stage How,
                     State &S) const {
  const Value Null = Value::number(constant::RequestNull);
  if (Slot.Handle.is(constant::RequestNull))
    return;
  Operation *Op =
      Slot.Handle.Tag == Value::Request ? S.operation(Slot.Handle.Id) : nullptr;
  if (!Op || !Op->isLive()) {
    // It may be persistent, in which case completion leaves it as it is.
    if (How == Operation::Freed)
      S.store(Slot.Address, Size, Null);
    else
      S.clobber(Slot.Address, Size, Origin::Merged);
    return;
  }
  if (Op->Is == Operation::Inactive && How == Operation::Completed)
    return;

  notify(S, &Observer::requestSettled, *Op);
  if (How == Operation::Freed)
    notify(S, &Observer::handleSettled, Op->Created);
  endClaims(Call, *Op, S);
  const bool Stays =
      Op->Kind->Mode == Form::Persistent && How == Operation::Completed;
  Op->Is = Stays ? Operation::Inactive : How;
  Op->Changed = Call.Site;
  const Operation Ended = *Op;
  if (!Stays)
    S.store(Slot.Address, Size, Null);
  if (How == Operation::Freed)
    return;
  if (!Ended.Kind->replicates() || Stays)
    S.clobber(Ended.Buffer, Ended.Bytes,
              Ended.Kind->isOneSided() ? Origin::Remote : Origin::Received);
  const bool Learns = Ended.Kind->isRendezvous() ||
                      Ended.Kind->Does == Effect::Receive ||
                      Ended.Kind->Does == Effect::SendReceive;
  orderByMessage(Call, /*Tells=*/false, Learns, S);
}

void RequestUse::setResult(role::Kind Result, Integer I, State &S) const {
  if (R.has(Result))
    S.store(Call[Result], Call.elementSize(Result), Value::number(I));
}

void RequestUse::clobberResults(State &S) const {
  Algebra &Math = S.context().Math;
  for (const role::Kind Array : {role::Statuses, role::Indices})
    if (R.has(Array))
      S.clobber(Call[Array], Math.addScaled(0, Count, Call.elementSize(Array)),
                Origin::Received);
  if (R.has(role::Status))
    S.clobber(Call[role::Status], Call.elementSize(role::Status),
              Origin::Received);
  // How these relate to the requests is more than we know.
  for (const role::Kind Result : {role::Flag, role::Index, role::OutCount})
    if (R.has(Result))
      setResult(Result, Math.fresh(Origin::Merged), S);
}

void RequestUse::completeNone(State &S) const {
  setResult(role::Flag, 0, S);
  setResult(role::Index, constant::Undefined, S);
  setResult(role::OutCount, 0, S);
}

void RequestUse::completeEach(ArrayRef<RequestSlot> Chosen, State &S) const {
  for (auto [Position, Slot] : enumerate(Chosen)) {
    end(Slot, Operation::Completed, S);
    const Integer Index = Slot.Index.value_or(0);
    setResult(role::Index, Index, S);
    if (!R.has(role::Indices))
      continue;
    const int64_t Stride = Call.elementSize(role::Indices);
    Value Entry = S.asPointer(Call[role::Indices]);
    Entry.Amount = S.context().Math.addScaled(Entry.Amount, Position, Stride);
    S.store(Entry, Stride, Value::number(Index));
  }
  setResult(role::OutCount, Chosen.size(), S);
  setResult(role::Flag, 1, S);
}

/// Follows each way in which one or some of \p Active can complete.
void RequestUse::completeSome(ArrayRef<RequestSlot> Active, State &S,
                              States &Forks) const {
  if (R.has(role::OutCount) && Active.size() > 1)
    completeEach(Active, Forks.emplace_back(S));
  for (const RequestSlot &Slot : Active.drop_front())
    completeEach(Slot, Forks.emplace_back(S));
  completeEach(Active.front(), S);
}

void RequestUse::complete(State &S, States &Forks) {
  auto Active = to_vector(make_filter_range(Slots, [&](const auto &Slot) {
    const Operation *Op = std::as_const(S).operation(Slot.Handle);
    return Op && Op->Is == Operation::Active;
  }));
  const bool Chooses = R.has(role::Index) || R.has(role::OutCount);
  const std::optional<ArrayRef<OperationId>> Decided =
      S.context().Job.Completing;
  if (Decided && !Active.empty()) {
    erase_if(Active, [&](const RequestSlot &Slot) {
      return !is_contained(*Decided, Slot.Handle.Id);
    });
    if (Active.empty())
      return completeNone(S);
    return completeEach(Active, S);
  }
  if (!IsAllKnown)
    orderByMessage(Call, /*Tells=*/false, /*Learns=*/false, S);

  if ((Chooses &&
       (!IsAllKnown || Active.size() > caps::MaxCompletionChoices)) ||
      (!IsAllKnown && Active.empty())) {
    for (const RequestSlot &Slot : Slots) {
      S.escape(Slot.Handle);
      end(Slot, Operation::Completed, S);
    }
    return;
  }
  if (R.Does == Effect::Test && any_of(Active, [&](const RequestSlot &Slot) {
        return !std::as_const(S).operation(Slot.Handle)->IsInstant;
      }))
    completeNone(Forks.emplace_back(S));
  if (Chooses && !Active.empty()) {
    completeSome(Active, S, Forks);
    return;
  }
  for (const RequestSlot &Slot : Slots)
    end(Slot, Operation::Completed, S);
  setResult(role::Flag, 1, S);
  setResult(role::Index, constant::Undefined, S);
  setResult(role::OutCount, constant::Undefined, S);
}

void RequestUse::run(State &S, States &Forks) {
  collect(S);
  notify(S, &Observer::requestsUsed, Call, ArrayRef(Slots), S);
  noteStaleUses(S);
  clobberResults(S);
  const size_t FirstFork = Forks.size();
  switch (R.Does) {
  case Effect::Start:
    start(S);
    break;
  case Effect::Cancel:
    for (const RequestSlot &Slot : Slots)
      if (std::as_const(S).operation(Slot.Handle))
        S.operation(Slot.Handle.Id)->IsCancelled = true;
    return;
  case Effect::Free:
    for (const RequestSlot &Slot : Slots)
      end(Slot, Operation::Freed, S);
    break;
  case Effect::Wait:
  case Effect::Test:
    complete(S, Forks);
    break;
  default:
    for (const RequestSlot &Slot : Slots)
      if (const Operation *Op = std::as_const(S).operation(Slot.Handle))
        endClaims(Call, *Op, S);
    S.Phase = 0;
    return;
  }
  if (IsAllKnown)
    return;
  notify(S, &Observer::unknownRequestSettled);
  S.untrackExposed(Value::Request);
  for (State &Fork : drop_begin(Forks, FirstFork))
    Fork.untrackExposed(Value::Request);
}

void mpitidy::useRequests(const RoutineCall &Call, State &S, States &Forks) {
  assert(requestParameter(Call.Callee) < Call.Arguments.size() &&
         "the call is given no request");
  RequestUse(Call, S).run(S, Forks);
}
