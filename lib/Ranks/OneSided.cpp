//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Windows: the order that their synchronization gives, and the accesses to
/// their memory.
///
//===----------------------------------------------------------------------===//

#include "Job.h"

using namespace llvm;
using namespace mpitidy;

void Job::createWindow(const Team &Comm, ArrayRef<Arrival> Met) {
  const Team &Own = createTeam({Comm.Members});
  SharedWindow &W = Windows[&Own];
  for (const Arrival &A : Met) {
    const RoutineCall &Call = *A.Call;
    const State &S = Ranks[A.By.Rank].S;
    All->Windows[Call.element(role::NewWin, 0, S, S.Known).Amount.Sum] = &Own;
    W.IsShared = Call.Callee.Does == Effect::WinAllocateShared;
    W.Parts[A.By.Rank] = {};
    if (Call.Callee.has(role::DispUnit))
      W.Parts[A.By.Rank] = {S.asNumber(Call[role::Size]),
                            S.asNumber(Call[role::DispUnit])};
  }
  All->Windows.erase(0);
}

static LockMode heldLock(const SharedWindow &W, int Origin, int Target) {
  for (const SharedWindow::LockEpoch &L : W.Locks)
    if (L.Origin == Origin && L.Target == Target && !L.Released)
      return L.Mode;
  return LockMode::None;
}

/// Places \p A in the window. The parts of a shared one follow each other.
static void place(Access &A, const SharedWindow &W, const Team &Ranks,
                  int Owner, Algebra &Math) {
  A.Window = &Ranks;
  A.Owner = W.IsShared ? Ranks.Members.front() : Owner;
  A.Lock = heldLock(W, A.By.Rank, Owner);
  if (!W.IsShared)
    return;
  // Any lock on shared memory may be what a program takes turns by.
  for (const int Rank : Ranks.Members) {
    const LockMode Held = heldLock(W, A.By.Rank, Rank);
    if (A.Lock == LockMode::None || Held == LockMode::Exclusive)
      A.Lock = Held;
  }
  for (const int Rank :
       ArrayRef(Ranks.Members).take_front(Ranks.indexOf(Owner)))
    for (Span &Bytes : A.Bytes)
      Bytes.Begin = Math.add(Bytes.Begin, *W.Parts.at(Rank).Size);
}

void Job::log(Process &P, Access New) {
  const uint32_t Now = P.Thread.tick(++Time);
  New.Actor = P.Thread.Actor;
  if (!New.By.Callee)
    New.Done = Now;
  if (HasHiddenOrder || P.Private.contains(New.Region))
    return;
  if (const std::optional<Race> Found =
          Accesses.add(std::move(New), P.Thread.Now, P.S.Known))
    emit(&Observer::accessesRace, *Found);
}

void Job::completeAccesses(Process &P,
                           function_ref<bool(const Access &)> Which) {
  for (Access &A : Accesses.pending()) {
    if (!Which(A))
      continue;
    A.Actor = P.Thread.Actor;
    A.Done = P.Thread.tick(++Time);
  }
}

void Job::windowAccessed(const WindowAccess &Local, const Window &W) {
  Process &P = Ranks[*context().Job.Rank];
  const Handle *H = P.S.findHandle(W.Id);
  const Team *Own = H ? All->Windows.lookup(H->Number.Sum) : nullptr;
  const std::optional<int64_t> Index = Local.Known.constant(Local.Owner);
  // Polling is valid in an epoch. An access that we are not sure of is no
  // basis.
  if (!Own || !Windows.count(Own) || !Index ||
      size_t(*Index) >= Own->Members.size() || !Local.Bytes || !Local.IsDense ||
      (Local.IsVolatile && (Local.Open.isPassive() || W.IsShared)) ||
      Local.IsConditional || IsSkippingCalls)
    return;
  Access A{{P.Rank, Local.At}};
  A.Bytes = {*Local.Bytes};
  A.Writes = Local.IsWrite;
  place(A, Windows.at(Own), *Own, Own->Members[*Index], context().Math);
  log(P, std::move(A));
}

void Job::memoryUsed(const MemoryUse &Use, const State &S) {
  Process &P = Ranks[*context().Job.Rank];
  if (Use.isRelease())
    Accesses.forget([&](const Access &A) {
      return A.Owner == P.Rank && A.Region == Use.Region;
    });
  if (Use.isRelease() || Use.Through || !P.Thread.isParallel() ||
      IsSkippingCalls || !S.Taken.guardsSince(0).empty())
    return;
  Access A{{P.Rank, Use.At},
           nullptr,
           P.Rank,
           Use.Region,
           {Use.Bytes.begin(), Use.Bytes.end()}};
  A.Writes = Use.Does == MemoryUse::Write;
  log(P, std::move(A));
}

void Job::threadsMet(ThreadEvent Event, int64_t Id) {
  Process &P = Ranks[*context().Job.Rank];
  P.Thread.follow(Event, Id, ++Time);
  HasHiddenOrder |= Event == ThreadEvent::Unknown;
  context().Job.WatchesAllMemory = P.Thread.isParallel();
}

/// In a parallel region, other threads may touch the buffers of \p Call.
void Job::logBuffers(Process &P, const RoutineCall &Call,
                     const Access &Pattern) {
  Algebra &Math = context().Math;
  for (const Buffer &B : Call.Buffers) {
    const Value Pointer = P.S.asPointer(B.Address);
    if (!P.Thread.isParallel() || Pointer.Tag != Value::Pointer || !B.Data ||
        !B.Users.witness(P.S, P.S.Known))
      continue;
    Access A = Pattern;
    A.By = {P.Rank, Call.Site, &Call.Callee};
    A.Owner = P.Rank;
    A.Region = Pointer.Id;
    A.Writes = B.Writers.witness(P.S, P.S.Known).has_value();
    for (const Layout::Block &Block :
         B.Data->shift(Math, Pointer.Amount).Blocks)
      A.Bytes.push_back(Block.bytes(Math));
    log(P, std::move(A));
  }
}

void Job::target(Process &P, const RoutineCall &Call, const Team &Own,
                 int Target) {
  Context &Ctx = context();
  const Routine &R = Call.Callee;
  const SharedWindow &W = Windows.at(&Own);
  Access A{{P.Rank, Call.Site, &R}};
  A.Through = &Own;
  A.Target = Target;
  if (R.has(role::NewRequest))
    A.Request = Call.element(role::NewRequest, 0, P.S, P.S.Known).Id;
  logBuffers(P, Call, A);

  const SharedWindow::Part &Part = W.Parts.at(Target);
  const std::optional<Layout> Data = Call.targetData(P.S);
  if (!Data || Data->isEmpty() || !Part.Unit)
    return;
  const Layout Placed = Data->shift(
      Ctx.Math,
      Ctx.Math.multiply(P.S.asNumber(Call[role::TargetDisp]), *Part.Unit));
  if (P.S.Known.isLess(*Part.Size, Placed.End) == Answer::Yes && !W.IsShared) {
    emit(&Observer::windowOverrun, Call, Target, *Part.Size, Placed.End, P.S);
    return;
  }
  for (const Layout::Block &Block : Placed.Blocks)
    A.Bytes.push_back(Block.bytes(Ctx.Math));
  A.Writes = R.Does != Effect::Get && !Call[role::Op].is(constant::NoOp);
  A.Fetches = R.has(role::RecvBuffer);
  if (R.Does == Effect::Accumulate) {
    A.Op = A.Writes ? Call.constant(role::Op, P.S).value_or(0) : 0;
    const Layout &Type = *Ctx.Layouts.find(
        Call[R.has(role::TargetType) ? role::TargetType : role::Datatype]);
    if (Type.Uniform && !Type.Blocks.empty())
      A.Element = &Type.Blocks.front();
  }
  place(A, W, Own, Target, Ctx.Math);
  log(P, std::move(A));
}

/// A lock orders ranks only where it is known which of them has it first.
void Job::lock(Process &P, const RoutineCall &Call, const Team &Own,
               int Target) {
  SharedWindow &W = Windows.at(&Own);
  const LockMode Mode = Call.Callee.has(role::LockType) &&
                                !Call[role::LockType].is(constant::LockShared)
                            ? LockMode::Exclusive
                            : LockMode::Shared;
  for (SharedWindow::LockEpoch &L : W.Locks) {
    if (L.Target != Target || L.Origin == P.Rank ||
        P.Thread.Now[L.Actor] < L.Taken || !excludeEachOther(L.Mode, Mode))
      continue;
    if (L.Released) {
      P.Thread.Now.learn(*L.Released);
      continue;
    }
    // MPI may put off taking a lock, so waiting for one is no sure deadlock.
    L.Queue.push_back(issue(P, Call, Stall::Wait::Epoch, L.Origin));
    Tickets.at(L.Queue.back()).MayBeBuffered = true;
  }
  erase_if(W.Locks, [&](const SharedWindow::LockEpoch &L) {
    return L.Origin == P.Rank && L.Target == Target;
  });
  W.Locks.push_back(
      {P.Rank, Target, Mode, P.Thread.Actor, P.Thread.tick(++Time)});
}

void Job::unlock(Process &P, const Team &Own, int Target) {
  P.Thread.tick(++Time);
  for (SharedWindow::LockEpoch &L : Windows.at(&Own).Locks) {
    if (L.Origin != P.Rank || L.Target != Target)
      continue;
    L.Released = P.Thread.Now;
    for (const TicketId Id : std::exchange(L.Queue, {})) {
      if (auto It = Tickets.find(Id); It != Tickets.end()) {
        It->second.IsDone = true;
        It->second.Learned = P.Thread.Now;
      }
    }
  }
}

/// A start waits for the posts of its group, and a wait for its completes.
void Job::signal(Process &P, const RoutineCall &Call, const Team &Own) {
  SharedWindow &W = Windows.at(&Own);
  const Effect Does = Call.Callee.Does;
  const bool IsPost = Does == Effect::Post || Does == Effect::StartAccess;
  RankList &Group = (Does == Effect::Post || Does == Effect::WaitExposure
                         ? W.Origins
                         : W.Targets)[P.Rank];
  if (IsPost) {
    const RankList *Given = findGroup(Call[role::Group]);
    if (!Given)
      return stop("an unknown group");
    Group = *Given;
  }
  P.Thread.tick(++Time);
  for (const int Peer : Group) {
    if (Does == Effect::Post || Does == Effect::CompleteAccess)
      W.Signals.push_back({P.Rank, Peer, IsPost, P.Thread.Now});
    else
      W.Expected.push_back(
          {Peer, P.Rank, IsPost, {}, issue(P, Call, Stall::Wait::Epoch, Peer)});
  }
  erase_if(W.Expected, [&](const SharedWindow::Signal &Wanted) {
    const auto Sent = find_if(W.Signals, [&](const SharedWindow::Signal &S) {
      return S.From == Wanted.From && S.To == Wanted.To &&
             S.IsPost == Wanted.IsPost;
    });
    if (Sent == W.Signals.end())
      return false;
    Tickets.at(Wanted.Answer).IsDone = true;
    Tickets.at(Wanted.Answer).Learned = Sent->Sent;
    W.Signals.erase(Sent);
    return true;
  });
}

void Job::useWindow(Process &P, const CallRef &Call, const State &Before) {
  const Routine &R = Call->Callee;
  const Effect Does = R.Does;
  if (!R.isOneSided() && !R.synchronizesWindow() && Does != Effect::WinFree)
    return;
  const Value Handle =
      R.has(role::Win) ? (*Call)[role::Win]
                       : Call->element(role::WinRef, 0, Before, Before.Known);
  const Team *Own = All->Windows.lookup(Handle.Amount.Sum);
  if (!Own || !Windows.count(Own))
    return stop("an unknown window");
  if ((*Call)[role::Target].is(constant::ProcNull))
    return;
  RankList Targets = Own->Members;
  if (R.has(role::Target)) {
    const std::optional<int> Peer = findPeer(P, *Own, (*Call)[role::Target]);
    if (!Peer)
      return;
    Targets = {*Peer};
  }
  if (R.isOneSided())
    return target(P, *Call, *Own, Targets.front());

  auto IsOwn = [&](const Access &A) {
    return A.By.Rank == P.Rank && A.Through == Own && !A.AwaitsTarget &&
           is_contained(Targets, A.Target);
  };
  if (is_contained(
          {Effect::Fence, Effect::WinFree, Effect::Unlock, Effect::Flush},
          Does))
    completeAccesses(P, IsOwn);
  if (Does == Effect::FlushLocal || Does == Effect::CompleteAccess)
    completeAccesses(P, [&](const Access &A) {
      return IsOwn(A) && (A.Fetches || !A.Window);
    });
  for (Access &A : Accesses.pending())
    A.AwaitsTarget |= Does == Effect::CompleteAccess && IsOwn(A);

  if (Does == Effect::Fence || Does == Effect::WinFree)
    arrive(P, Call, *Own, Before);
  else if (R.has(property::SyncsGroup))
    signal(P, *Call, *Own);
  for (const int Target : Targets) {
    if (Does == Effect::Lock)
      lock(P, *Call, *Own, Target);
    else if (Does == Effect::Unlock)
      unlock(P, *Own, Target);
  }
}
