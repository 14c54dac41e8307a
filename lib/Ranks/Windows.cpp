//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Windows.h"

using namespace llvm;
using namespace mpitidy;

void WindowSet::create(Job &J, const Team &Comm, ArrayRef<Arrival> Met) {
  const Team &Own = J.teams().create({Comm.Members});
  SharedWindow &W = Windows[&Own];
  for (const Arrival &A : Met) {
    const RoutineCall &Call = *A.Call;
    const State &S = J.Ranks[A.By.Rank].S;
    J.teams().defineWindow(Call.element(role::NewWin, 0, S, S.Known).Amount,
                           Own);
    W.IsShared = Call.Callee.Does == Effect::WinAllocateShared;
    W.Parts[A.By.Rank] = {};
    if (Call.Callee.has(role::DispUnit))
      W.Parts[A.By.Rank] = {S.asNumber(Call[role::Size]),
                            S.asNumber(Call[role::DispUnit])};
  }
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

void WindowSet::accessLocally(Job &J, RaceDetector &Races,
                              const WindowAccess &Local, const Window &W) {
  Process &P = J.active();
  const Handle *H = P.S.findHandle(W.Id);
  const Team *Own = H ? J.teams().findWindow(H->Number) : nullptr;
  const std::optional<int64_t> Index = Local.Known.constant(Local.Owner);
  // Polling is valid in an epoch. An access that we are not sure of is no
  // basis.
  if (!Own || !Windows.count(Own) || !Index ||
      size_t(*Index) >= Own->Members.size() || !Local.Bytes || !Local.IsDense ||
      (Local.IsVolatile && (Local.Open.isPassive() || W.IsShared)) ||
      Local.IsConditional || J.IsSkippingCalls)
    return;
  Access A{{P.Rank, Local.At}};
  A.Bytes = {*Local.Bytes};
  A.Writes = Local.IsWrite;
  place(A, Windows.at(Own), *Own, Own->Members[*Index], J.context().Math);
  Races.log(J, P, std::move(A));
}

void WindowSet::target(Job &J, RaceDetector &Races, Process &P,
                       const RoutineCall &Call, const Team &Own, int Target) {
  Context &Ctx = J.context();
  const Routine &R = Call.Callee;
  const SharedWindow &W = Windows.at(&Own);
  Access A{{P.Rank, Call.Site, &R}};
  A.Through = &Own;
  A.Target = Target;
  if (R.has(role::NewRequest))
    A.Request = Call.element(role::NewRequest, 0, P.S, P.S.Known).Id;
  Races.logBuffers(J, P, Call, A);

  const SharedWindow::Part &Part = W.Parts.at(Target);
  const std::optional<Layout> Data = Call.targetData(P.S);
  if (!Data || Data->isEmpty() || !Part.Unit)
    return;
  const Layout Placed = Data->shift(
      Ctx.Math,
      Ctx.Math.multiply(P.S.asNumber(Call[role::TargetDisp]), *Part.Unit));
  if (P.S.Known.isLess(*Part.Size, Placed.End) == Answer::Yes && !W.IsShared) {
    J.emit(&Observer::windowOverrun, Call, Target, *Part.Size, Placed.End, P.S);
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
  Races.log(J, P, std::move(A));
}

/// A lock orders ranks only where it is known which of them has it first.
void WindowSet::lock(Job &J, Process &P, const RoutineCall &Call,
                     const Team &Own, int Target) {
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
    L.Queue.push_back(J.issue(P, Call, Stall::Wait::Epoch, L.Origin));
    J.Tickets.at(L.Queue.back()).MayBeBuffered = true;
  }
  erase_if(W.Locks, [&](const SharedWindow::LockEpoch &L) {
    return L.Origin == P.Rank && L.Target == Target;
  });
  W.Locks.push_back({P.Rank, Target, Mode, P.Thread.Actor, J.tick(P)});
}

void WindowSet::unlock(Job &J, Process &P, const Team &Own, int Target) {
  J.tick(P);
  for (SharedWindow::LockEpoch &L : Windows.at(&Own).Locks) {
    if (L.Origin != P.Rank || L.Target != Target)
      continue;
    L.Released = P.Thread.Now;
    for (const TicketId Id : std::exchange(L.Queue, {})) {
      if (auto It = J.Tickets.find(Id); It != J.Tickets.end()) {
        It->second.IsDone = true;
        It->second.Learned = P.Thread.Now;
      }
    }
  }
}

/// A start waits for the posts of its group, and a wait for its completes.
void WindowSet::signal(Job &J, Process &P, const RoutineCall &Call,
                       const Team &Own) {
  SharedWindow &W = Windows.at(&Own);
  const Effect Does = Call.Callee.Does;
  const bool IsPost = Does == Effect::Post || Does == Effect::StartAccess;
  RankList &Group = (Does == Effect::Post || Does == Effect::WaitExposure
                         ? W.Origins
                         : W.Targets)[P.Rank];
  if (IsPost) {
    const RankList *Given = J.teams().findGroup(Call[role::Group]);
    if (!Given)
      return J.stop(reason::UnknownGroup);
    Group = *Given;
  }
  J.tick(P);
  for (const int Peer : Group) {
    if (Does == Effect::Post || Does == Effect::CompleteAccess)
      W.Signals.push_back({P.Rank, Peer, IsPost, P.Thread.Now});
    else
      W.Expected.push_back({Peer,
                            P.Rank,
                            IsPost,
                            {},
                            J.issue(P, Call, Stall::Wait::Epoch, Peer)});
  }
  erase_if(W.Expected, [&](const SharedWindow::Signal &Wanted) {
    const auto Sent = find_if(W.Signals, [&](const SharedWindow::Signal &S) {
      return S.From == Wanted.From && S.To == Wanted.To &&
             S.IsPost == Wanted.IsPost;
    });
    if (Sent == W.Signals.end())
      return false;
    J.Tickets.at(Wanted.Answer).IsDone = true;
    J.Tickets.at(Wanted.Answer).Learned = Sent->Sent;
    W.Signals.erase(Sent);
    return true;
  });
}

const Team *WindowSet::use(Job &J, RaceDetector &Races, Process &P,
                           const RoutineCall &Call, const State &Before) {
  const Routine &R = Call.Callee;
  const Effect Does = R.Does;
  if (!R.isOneSided() && !R.synchronizesWindow() && !R.isCollective())
    return nullptr;
  const Value Handle =
      R.has(role::Win) ? Call[role::Win]
                       : Call.element(role::WinRef, 0, Before, Before.Known);
  const Team *Own = J.teams().findWindow(Handle.Amount);
  if (!Own || !Windows.count(Own)) {
    J.stop(reason::UnknownWindow);
    return nullptr;
  }
  if (Call[role::Target].is(constant::ProcNull))
    return nullptr;
  RankList Targets = Own->Members;
  if (R.has(role::Target)) {
    const std::optional<int> Peer = J.findPeer(P, *Own, Call[role::Target]);
    if (!Peer)
      return nullptr;
    Targets = {*Peer};
  }
  if (R.isOneSided()) {
    target(J, Races, P, Call, *Own, Targets.front());
    return nullptr;
  }

  auto IsOwn = [&](const Access &A) {
    return A.By.Rank == P.Rank && A.Through == Own && !A.AwaitsTarget &&
           is_contained(Targets, A.Target);
  };
  if (is_contained(
          {Effect::Fence, Effect::WinFree, Effect::Unlock, Effect::Flush},
          Does))
    Races.complete(J, P, IsOwn);
  if (Does == Effect::FlushLocal || Does == Effect::CompleteAccess)
    Races.complete(J, P, [&](const Access &A) {
      return IsOwn(A) && (A.Fetches || !A.Window);
    });
  for (Access &A : Races.pending())
    A.AwaitsTarget |= Does == Effect::CompleteAccess && IsOwn(A);

  if (R.isCollective())
    return Own;
  if (R.has(property::SyncsGroup))
    signal(J, P, Call, *Own);
  for (const int Target : Targets) {
    if (Does == Effect::Lock)
      lock(J, P, Call, *Own, Target);
    else if (Does == Effect::Unlock)
      unlock(J, P, *Own, Target);
  }
  return nullptr;
}
