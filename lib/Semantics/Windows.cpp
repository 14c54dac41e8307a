//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// RMA windows: their memory, and what orders accesses to them.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitidy;

bool WindowAccess::isForeign(const Facts &Path) const {
  if (Path.isEqual(Owner, Comm->Rank) != Answer::Yes)
    return true;
  return Bytes &&
         (Path.isLess(Bytes->Begin, 0) == Answer::Yes ||
          Path.isLess(OwnSize, Path.algebra().add(Bytes->Begin, Bytes->Size)) ==
              Answer::Yes);
}

/// Extends \p Bytes over the iterations of the loops that move it.
static void sweep(Span Bytes, WindowAccess &Access) {
  Algebra &Math = Access.Known.algebra();
  Access.IsDense = true;
  for (auto [Id, Step] : reverse(Math.terms(Bytes.Begin))) {
    if (Math.symbol(Id).From != Origin::Counter)
      continue;
    const std::optional<Integer> Last = Access.Known.upperBound(Id);
    if (!Last || Step < 0)
      return;
    Access.IsDense &= Bytes.Size == Step;
    Bytes.Begin = Math.addScaled(Bytes.Begin, Math.integer(Id), -Step);
    Bytes.Size = Math.addScaled(Bytes.Size, *Last, Step);
  }
  if (!Math.traits(Bytes.Begin).IsImprecise &&
      !Math.traits(Bytes.Size).IsImprecise)
    Access.Bytes = Bytes;
}

static WindowAccess describe(const ir::Instruction &At, const Window &W,
                             const State &S) {
  WindowAccess Access(S.Known);
  Access.At = S.context().siteOf(At);
  Access.Window = W.Id;
  Access.Comm = W.Comm;
  Access.IsVolatile = At.IsVolatile;
  Access.IsShared = W.IsShared;
  Access.Open = W.Open;
  Access.Phase = S.Phase;
  Access.Guards = S.Taken.guardsSince(S.LastCollectiveTime);
  Access.IsConditional = !S.Taken.guardsSince(0).empty();
  if (!W.Memory.empty())
    Access.OwnSize = W.Memory.front().Bytes.Size;
  return Access;
}

static bool isInside(const Window &W, const Window::Piece &P,
                     const Value &Pointer, const State &S) {
  if (P.Region != Pointer.Id)
    return false;
  if (W.OwnsMemory)
    return true;
  const std::optional<Span> Object = S.bounds(Pointer);
  return covers(S.Known, P.Bytes, {Pointer.Amount, 1}) ||
         (Object && covers(S.Known, P.Bytes, *Object));
}

static void recordStore(WindowAccess Access, Window &W, State &S) {
  Algebra &Math = S.context().Math;
  auto *Old = find_if(W.Stores, [&](const Window::Store &Store) {
    return Store.Access->At == Access.At;
  });
  if (Old != W.Stores.end()) {
    // Iterations that were run one by one add up to one store.
    const std::optional<Span> &Before = Old->Access->Bytes;
    if (!Old->IsSynchronized && Before && Access.Bytes &&
        Math.add(Before->Begin, Before->Size) == Access.Bytes->Begin)
      Access.Bytes = {Before->Begin,
                      Math.add(Before->Size, Access.Bytes->Size)};
    W.Stores.erase(Old);
  } else if (W.Stores.size() >= caps::MaxWindowStores) {
    W.Stores.erase(W.Stores.begin());
  }
  W.Stores.push_back({&S.context().Records.addAccess(std::move(Access))});
}

bool mpitidy::accessWindows(const ir::Instruction &At, const Value &Address,
                            std::optional<Integer> Bytes, bool IsWrite,
                            State &S) {
  if (S.Windows.empty() || (Bytes && S.Known.range(*Bytes).Hi <= 0))
    return false;
  const Value Pointer = S.asPointer(Address);
  bool Found = false;
  for (Window &W : S.Windows) {
    const auto *P = find_if(W.Memory, [&](const Window::Piece &Piece) {
      return Pointer.Tag == Value::Pointer && isInside(W, Piece, Pointer, S);
    });
    if (P == W.Memory.end())
      continue;
    Found = true;
    WindowAccess Access = describe(At, W, S);
    Access.IsWrite = IsWrite;
    Access.Owner = P->Owner;
    if (Bytes && W.Unit)
      sweep({S.context().Math.subtract(Pointer.Amount, P->Bytes.Begin), *Bytes},
            Access);
    notify(S, &Observer::windowAccessed, Access, W);
    if (IsWrite)
      recordStore(std::move(Access), W, S);
  }
  return Found;
}

static void handOver(const RoutineCall &Call, uint32_t Id, bool Tells,
                     bool Learns, State &S) {
  for (Window &W : S.Windows) {
    if (Tells)
      notify(S, &Observer::windowHandedOver, W, Id, Call);
    if (!Learns || any_of(W.Orderings, [Id](const Window::Ordering &O) {
          return O.Id == Id;
        }))
      continue;
    if (W.Orderings.size() == caps::MaxWindowOrderings)
      W.Orderings.erase(W.Orderings.begin());
    W.Orderings.push_back({Id});
  }
}

static void beginPhase(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  S.Phase = S.LastCollective =
      Ctx.Records.identity(Call.Site, Ctx.PC.Iteration);
  S.LastCollectiveTime = Ctx.tick();
}

void mpitidy::orderCollectively(const RoutineCall &Call, State &S) {
  beginPhase(Call, S);
  handOver(Call, S.Phase, /*Tells=*/true, /*Learns=*/true, S);
}

void mpitidy::orderByMessage(const RoutineCall &Call, bool Tells, bool Learns,
                             State &S) {
  S.Phase = 0;
  // Sender and receiver make different calls, so all messages between two
  // collectives count as one.
  if (!S.Windows.empty())
    handOver(Call, S.context().Records.identity(S.LastCollective, ~uint32_t(0)),
             Tells, Learns, S);
}

static void synchronize(Window &W, bool Publishes) {
  for (Window::Store &Store : W.Stores)
    Store.IsPublished |= Publishes;
  for (Window::Ordering &O : W.Orderings)
    O.IsImported = true;
}

void mpitidy::fenceMemory(State &S) {
  for (Window &W : S.Windows)
    synchronize(W, /*Publishes=*/true);
}

static void createWindow(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  const Routine &R = Call.Callee;
  Window W;
  W.Id = createHandle(Call, role::NewWin, S).Id;
  W.Created = Call.Site;
  W.Comm = &Call.communicator(S);
  W.IsShared = R.Does == Effect::WinAllocateShared;
  W.OwnsMemory = R.has(role::NewBase);
  Ctx.demandSize(*W.Comm, S.Known);

  Value Base = S.asPointer(Call[role::Base]);
  if (W.OwnsMemory) {
    Base = S.allocate(Call.Site, Value::unknown(), std::nullopt);
    S.mutableContents(Base.Id).HasEscaped = true;
    S.store(Call[role::NewBase], Ctx.Code.module().PointerSize, Base);
  }
  if (R.has(role::DispUnit))
    W.Unit = S.asNumber(Call[role::DispUnit]);
  if (Base.Tag == Value::Pointer) {
    const Integer Size = S.asNumber(Call[role::Size]);
    W.Memory.push_back({Base.Id, {Base.Amount, Size}, W.Comm->Rank});
    S.clobber(Base, Size, Origin::Remote);
  }
  auto IsSame = [&](Integer I) {
    return Ctx.Math.traits(I).Varies == Variance::Same;
  };
  W.IsUniform = W.Unit && IsSame(*W.Unit) &&
                IsSame(S.asNumber(Call[role::Size])) &&
                S.dependsOnRankAlone(*W.Comm) &&
                none_of(S.Known.differences(Facts(Ctx.Math)), [&](SumId Key) {
                  return Ctx.Math.traits({0, Key}).Varies == Variance::Differs;
                });
  W.MayHaveOtherCreators = !Ctx.IsFromMain;
  S.Windows.push_back(std::move(W));
  beginPhase(Call, S);
}

static void freeWindow(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  if (const Window *W = S.window(
          S.load(Call[role::WinRef], Call.elementSize(role::WinRef)))) {
    const Window Freed = *W;
    S.Windows.erase(W);
    for (const Window::Piece &P : Freed.Memory) {
      S.clobber(Value::pointer(P.Region, P.Bytes.Begin), P.Bytes.Size,
                Origin::Received);
      if (Freed.OwnsMemory)
        addClaim({&Ctx.Records.addLoan(
                      {Call.Site, &Call.Callee, role::WinRef, P.Region}),
                  Claim::Forever,
                  0,
                  {},
                  {Call.Site, Ctx.tick()}},
                 S);
    }
  }
  freeHandle(Call, role::WinRef, S);
  beginPhase(Call, S);
}

static void querySegment(const RoutineCall &Call, State &S) {
  const Value Segment = S.allocate(Call.Site, Value::unknown(), std::nullopt);
  S.mutableContents(Segment.Id).HasEscaped = true;
  S.store(Call[role::NewBase], S.context().Code.module().PointerSize, Segment);
  if (Window *W = S.window(Call[role::Win]); W && W->IsShared)
    W->Memory.push_back({Segment.Id,
                         {0, Span::Endless},
                         // That gives the first segment that is not empty,
                         // where the memory begins.
                         Call[role::Target].is(constant::ProcNull)
                             ? 0
                             : S.asNumber(Call[role::Target])});
}

static void target(const RoutineCall &Call, const Window &W, State &S) {
  const Routine &R = Call.Callee;
  if (Call[role::TargetCount].is(0))
    return;
  WindowAccess Access = describe(Call.At, W, S);
  Access.IsWrite = R.Does != Effect::Get && !Call[role::Op].is(constant::NoOp);
  Access.Owner = S.asNumber(Call[role::Target]);
  if (const std::optional<Layout> Data = Call.targetData(S); Data && W.Unit) {
    Algebra &Math = S.context().Math;
    const Layout Placed = Data->shift(
        Math, Math.multiply(S.asNumber(Call[role::TargetDisp]), *W.Unit));
    sweep({Placed.Begin, Math.subtract(Placed.End, Placed.Begin)}, Access);
    Access.IsDense &= Placed.isDense();
  }
  notify(S, &Observer::windowTargeted, Access, Call);
}

static void synchronize(const RoutineCall &Call, Window &W, State &S) {
  const Effect Does = Call.Callee.Does;
  synchronize(W, Does != Effect::Lock && Does != Effect::StartAccess);
  for (Window::Store &Store : W.Stores)
    Store.IsSynchronized = true;
  // These order the ranks themselves, which settles all that came before.
  const bool Settles = Does == Effect::Fence ||
                       Does == Effect::CompleteAccess ||
                       Does == Effect::WaitExposure;
  if (Settles || !W.IsShared)
    W.Orderings.clear();
  if (Settles || !W.IsShared)
    erase_if(W.Stores, [&](const Window::Store &Store) {
      return Settles || Store.IsPublished;
    });
}

/// Begins to follow a window that was created out of our sight.
static Window &adoptWindow(SiteId At, Integer Handle, const Communicator &Comm,
                           State &S) {
  Window &W = S.Windows.emplace_back();
  W.Id = S.context().Records.identity(~uint32_t(0), Handle.Sum);
  W.Created = At;
  W.Comm = &Comm;
  W.Foreign = Handle;
  W.Open.Fence = Epochs::Unknown;
  return W;
}

void mpitidy::assumeWindow(const ir::Instruction &At, ArrayRef<Value> Arguments,
                           State &S) {
  Context &Ctx = S.context();
  const Value &Comm = Arguments[0], &Unit = Arguments[2],
              &Handle = Arguments[3];
  const Value Base = S.asPointer(Arguments[1]);
  if (Handle.Tag != Value::Number || Handle.Amount.isConstant() ||
      Base.Tag != Value::Pointer || S.window(Handle) || Ctx.Job.Rank)
    return;
  const Communicator &Ranks = Ctx.communicator(
      Comm.Tag == Value::Number ? Comm.Amount : Handle.Amount, At);
  Window &W = adoptWindow(Ctx.siteOf(At), Handle.Amount, Ranks, S);
  W.OwnsMemory = true;
  W.Memory.push_back({Base.Id, {Base.Amount, Span::Endless}, Ranks.Rank});
  if (Unit.Tag == Value::Number)
    W.Unit = Unit.Amount;
}

void mpitidy::executeWindowRoutine(const RoutineCall &Call, State &S,
                                   States &Forks) {
  const Routine &R = Call.Callee;
  if (R.has(role::NewWin))
    return createWindow(Call, S);
  if (R.Does == Effect::WinFree)
    return freeWindow(Call, S);
  if (R.Does == Effect::WinSharedQuery)
    return querySegment(Call, S);
  if (R.Does == Effect::Fence)
    beginPhase(Call, S);
  else if (R.has(property::SyncsGroup))
    S.Phase = 0;

  Window *W = S.window(Call[role::Win]);
  if (const Value Handle = Call[role::Win];
      !W &&
      is_contained({Effect::Lock, Effect::StartAccess, Effect::Post}, R.Does) &&
      Handle.Tag != Value::Pointer && !Handle.Amount.isConstant())
    W = &adoptWindow(Call.Site, Handle.Amount,
                     S.context().communicator(constant::CommNull, Call.At), S);
  if (!W) {
    // The handle may be a copy of any that we no longer see all copies of.
    if (R.synchronizesWindow())
      S.Windows.clear();
    return;
  }
  if (R.Does == Effect::WaitExposure && R.has(role::Flag)) {
    const int64_t Size = Call.elementSize(role::Flag);
    Forks.emplace_back(S).store(Call[role::Flag], Size, Value::number(0));
    S.store(Call[role::Flag], Size, Value::number(1));
    W = S.window(Call[role::Win]);
    if (!W)
      return;
  }
  if (!changeEpochs(Call, W->Open, S) ||
      (W->Foreign && W->Memory.empty() && !W->Open.isPassive() &&
       !W->Open.Start && !W->Open.Post)) {
    S.Windows.erase(W);
    return;
  }
  const Value Base = S.asPointer(Call[role::Base]);
  if (R.isOneSided()) {
    target(Call, *W, S);
  } else if (R.synchronizesWindow()) {
    synchronize(Call, *W, S);
  } else if (R.Does == Effect::WinAttach && Base.Tag == Value::Pointer) {
    W->Memory.push_back(
        {Base.Id, {Base.Amount, S.asNumber(Call[role::Size])}, W->Comm->Rank});
  } else if (R.Does == Effect::WinDetach) {
    erase_if(W->Memory, [&](const Window::Piece &P) {
      return Base.Tag != Value::Pointer || P.Region == Base.Id;
    });
  }
}
