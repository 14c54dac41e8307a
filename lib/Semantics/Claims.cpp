//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The claims that pending operations have on memory.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Support/Caps.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

static bool isSame(const Claim &A, const Claim &B) {
  return A.Lasts == B.Lasts && A.Op == B.Op && A.Window.isSameAs(B.Window) &&
         (A.On == B.On ||
          (A.On->Call == B.On->Call && A.On->Role == B.On->Role &&
           A.On->Region == B.On->Region && A.On->Bytes == B.On->Bytes &&
           A.On->Peer == B.On->Peer));
}

bool State::hasClaim(const Claim &C) const {
  return any_of(Claims, [&](const Claim &Own) { return isSame(Own, C); });
}

bool State::isInForce(const Claim &C) const {
  if (!C.Op)
    return true;
  const Operation *Op = operation(C.Op);
  return Op &&
         (C.Lasts == Claim::UntilRequestFree ? Op->isLive()
                                             : Op->Is == Operation::Active);
}

void mpitidy::addClaim(const Claim &C, State &S) {
  assert(C.On && "a claim is on a loan");
  if (S.hasClaim(C))
    return;
  if (S.Claims.size() == caps::MaxClaims)
    S.Claims.erase(S.Claims.begin());
  S.Claims.push_back(C);
}

static bool isClaimed(RegionId Region, const State &S) {
  return S.context().Job.WatchesAllMemory ||
         any_of(S.Claims,
                [&](const Claim &C) { return C.On->Region == Region; });
}

bool mpitidy::accessMemory(const ir::Instruction &At, const Value &Address,
                           std::optional<Integer> Bytes, bool IsWrite,
                           State &S) {
  const Value Pointer = S.Claims.empty() && !S.context().Job.WatchesAllMemory
                            ? Value()
                            : S.asPointer(Address);
  if (Pointer.Tag == Value::Pointer && isClaimed(Pointer.Id, S)) {
    const Span Touched{Pointer.Amount, Bytes.value_or(1)};
    notify(S, &Observer::memoryUsed,
           MemoryUse{IsWrite ? MemoryUse::Write : MemoryUse::Read,
                     S.context().siteOf(At), Pointer.Id, Touched, S.Known},
           S);
  }
  return accessWindows(At, Address, Bytes, IsWrite, S);
}

void mpitidy::reportRelease(const ir::Instruction &At, RegionId Region,
                            MemoryUse::Kind How, State &S) {
  if (S.Windows.empty() && !isClaimed(Region, S))
    return;
  notify(S, &Observer::memoryUsed,
         MemoryUse{How, S.context().siteOf(At), Region, {}, S.Known}, S);
  erase_if(S.Claims, [&](const Claim &C) { return C.On->Region == Region; });
}

/// Tells the observers that \p Call uses the memory of \p L.
static void use(const RoutineCall &Call, const Loan &L, const State &S) {
  if (L.Bytes.empty() || !isClaimed(L.Region, S))
    return;
  std::optional<Facts> Path = L.Writers.witness(S, S.Known);
  const MemoryUse::Kind Does = Path ? MemoryUse::Write : MemoryUse::Read;
  if (!Path)
    Path = L.Users.witness(S, S.Known);
  if (Path)
    notify(S, &Observer::memoryUsed,
           MemoryUse{Does, Call.Site, L.Region, L.Bytes, *Path, L.Borrower,
                     L.Role},
           S);
}

static std::optional<Loan> lend(const RoutineCall &Call, role::Kind Role,
                                const State &S) {
  const Value Pointer = S.asPointer(Call[Role]);
  if (Pointer.Tag != Value::Pointer)
    return std::nullopt;
  Loan L{Call.Site, &Call.Callee, Role, Pointer.Id};
  L.Count = 1;
  L.Writers.Who = Party::Nobody;
  for (const role::Kind Peer :
       {role::Target, Role == role::SendBuffer ? role::Dest : role::Source})
    if (Call.Callee.has(Peer))
      L.Peer = S.asNumber(Call[Peer]);
  return L;
}

SmallVector<Loan, 2> mpitidy::useBuffers(const RoutineCall &Call,
                                         const State &S) {
  Algebra &Math = S.context().Math;
  SmallVector<Loan, 2> Loans;
  for (const Buffer &B : Call.Buffers) {
    std::optional<Loan> L = lend(Call, B.Role, S);
    if (!L || B.Users.Who == Party::Nobody || S.Known.range(B.Count).Hi <= 0)
      continue;
    L->Count = B.Count;
    L->Users = B.Users;
    L->Writers = B.Writers;
    if (B.Data)
      for (const Layout::Block &Block :
           B.Data->shift(Math, S.asPointer(B.Address).Amount).Blocks)
        L->Bytes.push_back(Block.bytes(Math));
    if (Call.Callee.Mode != Form::Persistent)
      use(Call, *L, S);
    Loans.push_back(std::move(*L));
  }
  return Loans;
}

/// Adds the arrays of counts, displacements and datatypes.
static void lendArrays(const RoutineCall &Call, SmallVectorImpl<Loan> &Loans,
                       const State &S) {
  using namespace role;
  for (const Kind Role :
       {SendCounts, SendDispls, SendTypes, RecvCounts, RecvDispls, RecvTypes}) {
    const bool IsSend =
        Role == SendCounts || Role == SendDispls || Role == SendTypes;
    const mpitidy::Buffer *B = Call.buffer(IsSend ? SendBuffer : RecvBuffer);
    std::optional<Loan> L = B ? lend(Call, Role, S) : std::nullopt;
    if (!L)
      continue;
    L->Users = B->Users;
    const int64_t Entries = std::max<size_t>(B->Shares.size(), 1);
    L->Bytes = {
        {S.asPointer(Call[Role]).Amount, Entries * Call.elementSize(Role)}};
    Loans.push_back(std::move(*L));
  }
}

void mpitidy::claimBuffers(const RoutineCall &Call, SmallVector<Loan, 2> Loans,
                           OperationId Op, State &S) {
  Context &Ctx = S.context();
  const Routine &R = Call.Callee;
  if (R.has(role::NewRequest) ? !Op
                              : !R.isOneSided() && R.Does != Effect::FileBegin)
    return;
  const size_t NumBuffers = Loans.size();
  lendArrays(Call, Loans, S);
  for (auto [Index, L] : enumerate(Loans)) {
    L.Guards = S.Taken.guardsSince(0);
    Claim C{&Ctx.Records.addLoan(std::move(L)),
            Claim::WhileActive,
            Op,
            Call[role::Win],
            {Call.Site, Ctx.tick()}};
    if (R.isOneSided())
      C.Lasts = Claim::UntilSynchronization;
    else if (R.Does == Effect::FileBegin)
      C.Lasts = Claim::UntilFileEnd;
    else if (R.has(role::Partitions) && R.Does == Effect::Send)
      C.Lasts = Claim::WhilePartitioned;
    else if (R.Mode == Form::Persistent && Index >= NumBuffers)
      C.Lasts = Claim::UntilRequestFree;
    addClaim(C, S);
  }
}

void mpitidy::claimAttachment(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  std::optional<Loan> L = lend(Call, role::Kept, S);
  // Only memory of the run's own is seen to go away.
  if (!L || Ctx.Regions[L->Region].isExternal())
    return;
  L->Count = S.asNumber(Call.Arguments.back());
  addClaim({&Ctx.Records.addLoan(std::move(*L)),
            Claim::UntilDetach,
            0,
            {},
            {Call.Site, Ctx.tick()}},
           S);
}

void mpitidy::resumeClaims(const RoutineCall &Call, OperationId Op, State &S) {
  for (Claim &C : S.Claims) {
    if (C.Op != Op || C.Lasts != Claim::WhileActive)
      continue;
    use(Call, *C.On, S);
    C.Since = {Call.Site, S.context().tick()};
  }
}

void mpitidy::claimPartitions(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  const Operation *Op = std::as_const(S).operation(Call[role::Request]);
  const auto *Whole = find_if(S.Claims, [&](const Claim &C) {
    return Op && C.Op == Op->Id && C.Lasts == Claim::WhilePartitioned;
  });
  if (Whole == S.Claims.end() || !Call.Callee.has(role::Partition) ||
      Whole->On->Bytes.size() != 1 || !Op->Partitions)
    return;
  Loan L = *Whole->On;
  const std::optional<Integer> Size =
      Ctx.Math.divideExactly(L.Bytes[0].Size, Op->Partitions);
  if (!Size)
    return;
  const Integer First = S.asNumber(Call[role::Partition]);
  const Integer Last = Call.Callee.has(role::LastPartition)
                           ? S.asNumber(Call[role::LastPartition])
                           : First;
  L.Bytes[0] = {Ctx.Math.add(L.Bytes[0].Begin, Ctx.Math.multiply(First, *Size)),
                Ctx.Math.multiply(
                    Ctx.Math.add(Ctx.Math.subtract(Last, First), 1), *Size)};
  addClaim({&Ctx.Records.addLoan(std::move(L)),
            Claim::UntilCompletion,
            Op->Id,
            {},
            {Call.Site, Ctx.tick()}},
           S);
}

void mpitidy::endClaims(const RoutineCall &Call, const Operation &Op,
                        State &S) {
  const bool GoesOn = Call.Callee.Does == Effect::Free && !Op.IsCancelled &&
                      Op.Is == Operation::Active &&
                      Op.Kind->Does == Effect::Send;
  const bool Stays =
      Op.Kind->Mode == Form::Persistent &&
      is_contained({Effect::Wait, Effect::Test}, Call.Callee.Does);
  erase_if(S.Claims, [&](Claim &C) {
    if (C.Op != Op.Id)
      return false;
    if (GoesOn)
      C = {C.On, Claim::UntilDelivery, 0, {}, {Call.Site, C.Since.Time}};
    return !GoesOn && (!Stays || C.Lasts == Claim::UntilCompletion);
  });
}

/// Whether the synchronization \p Call surely leaves the claim alone.
static bool isUnaffected(const Claim &C, const RoutineCall &Call,
                         const State &S) {
  const Value Window = Call[role::Win];
  if (Window.Tag == Value::Handle && C.Window.Tag == Value::Handle &&
      Window.Id != C.Window.Id)
    return true;
  return Call.Callee.has(role::Target) &&
         S.Known.isEqual(S.asNumber(Call[role::Target]), C.On->Peer) ==
             Answer::No;
}

void mpitidy::releaseClaims(const RoutineCall &Call, State &S) {
  const Routine &R = Call.Callee;
  const bool CompletesRMA =
      is_contained({Effect::Fence, Effect::CompleteAccess, Effect::Unlock,
                    Effect::Flush, Effect::FlushLocal, Effect::WinFree},
                   R.Does);
  erase_if(S.Claims, [&](const Claim &C) {
    switch (C.Lasts) {
    case Claim::UntilSynchronization:
      return CompletesRMA && !isUnaffected(C, Call, S);
    case Claim::UntilDelivery:
      return R.mayWaitForOthers();
    case Claim::UntilFileEnd:
      return R.Does == Effect::FileEnd;
    case Claim::UntilDetach:
      return R.has(property::DetachesBuffer) ||
             (R.has(role::CommRef) && C.On->Borrower->has(role::Comm));
    default:
      return false;
    }
  });
}
