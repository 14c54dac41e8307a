//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-rma-epoch: RMA calls belong in access epochs, and the calls that open
/// and close epochs come in pairs that do not overlap.
/// (MPI 4.1, "Synchronization Calls" and "Assertions".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// What is wrong with a call, and the earlier one that makes it so.
struct Fault {
  /// The message, with {0} for the routine and {1} for the window.
  const char *Text;
  Mark Cause = {};
  StringRef Note = {};
};

class RmaEpoch : public Check {
public:
  using Check::Check;

  void routineCalled(const RoutineCall &Call, const State &S) override;

private:
  void judge(const RoutineCall &Call, const Window &W, const State &S);
};

} // namespace

static constexpr const char *Mixed =
    "'{0}' is called on {1} before a fence has closed the current epoch";
static constexpr StringLiteral Opened = "that epoch is opened here";

/// The access epoch that is open, other than by a lock on one rank.
static std::optional<Fault> findWholeEpoch(const Epochs &E) {
  if (E.LockAll)
    return Fault{
        "'{0}' is called while {1} is still locked by MPI_Win_lock_all",
        E.LockAll, Opened};
  if (E.Start)
    return Fault{"'{0}' is called while an access epoch is still open on {1}",
                 E.Start, Opened};
  return std::nullopt;
}

static std::optional<Fault> findAccessEpoch(const Epochs &E) {
  if (!E.Locks.empty())
    return Fault{"'{0}' is called while {1} is still locked",
                 E.Locks.front().Taken, "the lock is taken here"};
  return findWholeEpoch(E);
}

static std::optional<Fault> findExposure(const Epochs &E) {
  if (E.Post)
    return Fault{"'{0}' is called while an exposure epoch is still open on {1}",
                 E.Post, Opened};
  return std::nullopt;
}

static std::optional<Fault> findPending(const Epochs &E, const char *Text) {
  if (E.Pending)
    return Fault{Text, E.Pending, "this call is still pending"};
  return std::nullopt;
}

static std::optional<Fault> firstOf(ArrayRef<std::optional<Fault>> Faults) {
  const auto *It = find_if(Faults, [](const auto &F) { return F.has_value(); });
  return It == Faults.end() ? std::nullopt : *It;
}

/// Finds a call that needs a passive epoch which does not exist.
static std::optional<Fault> findUnlocked(const RoutineCall &Call,
                                         const Window &W, const State &S) {
  const Epochs &E = W.Open;
  if (W.Foreign || E.LockAll)
    return std::nullopt;
  if (E.Locks.empty())
    return Fault{"'{0}' is called while {1} is not locked"};
  const Value Target = Call[role::Target];
  if (!Call.Callee.has(role::Target) || Target.is(constant::ProcNull) ||
      any_of(E.Locks, [&](const Epochs::Lock &L) {
        return S.Known.isEqual(L.Target, S.asNumber(Target)) != Answer::No;
      }))
    return std::nullopt;
  return Fault{"'{0}' is called on {1} for a rank that is not locked",
               E.Locks.front().Taken, "a different rank is locked here"};
}

static std::optional<Fault> checkAccess(const RoutineCall &Call,
                                        const Window &W, const State &S) {
  const Epochs &E = W.Open;
  if (E.isPassive())
    return findUnlocked(Call, W, S);
  const bool IsFenced = E.Fence == Epochs::Open || E.Fence == Epochs::Unknown;
  if (!W.Foreign && Call.Callee.has(role::NewRequest) && (E.Start || IsFenced))
    return Fault{
        "'{0}' needs a lock on {1}, but is called in an active-target epoch",
        E.Start ? E.Start : E.LastFence, Opened};
  if (E.Start || IsFenced)
    return std::nullopt;
  return Fault{"'{0}' is called on {1} outside any access epoch", E.LastFence,
               "this fence asserts that no RMA call follows"};
}

static std::optional<Fault> checkLock(const RoutineCall &Call, const Epochs &E,
                                      const State &S) {

  if (!Call.Callee.has(role::Target))
    return firstOf({findAccessEpoch(E), findPending(E, Mixed)});
  const Value Target = Call[role::Target];
  for (const Epochs::Lock &L : E.Locks)
    if (!Target.is(constant::ProcNull) &&
        S.Known.isEqual(L.Target, S.asNumber(Target)) == Answer::Yes)
      return Fault{"'{0}' is called on {1} for a rank that is already locked",
                   L.Taken, "the lock is taken here"};
  return firstOf({findWholeEpoch(E), findPending(E, Mixed)});
}

static std::optional<Fault> checkUnlock(const RoutineCall &Call,
                                        const Window &W, const State &S) {
  const Epochs &E = W.Open;
  if (Call.Callee.has(role::Target) && E.LockAll)
    return Fault{"'{0}' cannot unlock {1}, which was locked by "
                 "MPI_Win_lock_all; use MPI_Win_unlock_all",
                 E.LockAll, Opened};
  if (!Call.Callee.has(role::Target) && !E.Locks.empty())
    return Fault{"'{0}' cannot unlock {1}, which was locked by MPI_Win_lock; "
                 "use MPI_Win_unlock",
                 E.Locks.front().Taken, Opened};
  return findUnlocked(Call, W, S);
}

static std::optional<Fault> findFault(const RoutineCall &Call, const Window &W,
                                      const State &S) {
  const Epochs &E = W.Open;
  if (Call.Callee.isOneSided())
    return checkAccess(Call, W, S);
  switch (Call.Callee.Does) {
  case Effect::Lock:
    return checkLock(Call, E, S);
  case Effect::Unlock:
    return checkUnlock(Call, W, S);
  case Effect::Flush:
  case Effect::FlushLocal:
  case Effect::Sync:
    return findUnlocked(Call, W, S);
  case Effect::Fence:
    if (Call.constant(role::Assert, S).value_or(0) & constant::ModeNoPrecede &&
        E.Pending)
      return findPending(E, "'{0}' asserts MPI_MODE_NOPRECEDE, but an RMA call "
                            "on {1} is still pending");
    // An RMA call between two fences makes them an epoch, unless one denies it.
    if (const std::optional<int64_t> Assertion = Call.constant(role::Assert, S);
        E.Locked && !E.isPassive() && Assertion &&
        !(*Assertion & constant::ModeNoPrecede))
      return Fault{
          "'{0}' closes a fence epoch on {1} that has a lock inside it",
          E.Locked,
          "this call is made under the lock; assert MPI_MODE_NOSUCCEED in the "
          "fence before it"};
    return firstOf({findAccessEpoch(E), findExposure(E)});
  case Effect::StartAccess:
    return firstOf({findAccessEpoch(E), findPending(E, Mixed)});
  case Effect::Post:
    return findExposure(E);
  case Effect::CompleteAccess:
    return E.Start || W.Foreign
               ? std::nullopt
               : std::optional(Fault{"'{0}' is called on {1} without a "
                                     "preceding MPI_Win_start"});
  case Effect::WaitExposure:
    return E.Post || W.Foreign
               ? std::nullopt
               : std::optional(Fault{"'{0}' is called on {1} without a "
                                     "preceding MPI_Win_post"});
  case Effect::WinFree:
  case Effect::Finalize:
    return firstOf({findAccessEpoch(E), findExposure(E),
                    findPending(E, "'{0}' is called before a fence has "
                                   "completed the RMA calls on {1}")});
  default:
    return std::nullopt;
  }
}

void RmaEpoch::judge(const RoutineCall &Call, const Window &W, const State &S) {
  const std::optional<Fault> Found = findFault(Call, W, S);
  if (!Found) {
    pass(Call.Site);
    return;
  }
  const Routine &R = Call.Callee;
  const std::string Window =
      R.Does == Effect::Finalize
          ? "a window"
          : quote(spelling(Call, R.has(role::Win) ? role::Win : role::WinRef)
                      .Name,
                  "the window");
  // The calls that meet a missing or unclosed epoch share one mistake.
  const SiteId Origin = Found->Cause ? Found->Cause.At : W.Created;
  Finding F = finding(
      Call.At.Loc, ranksPrefix() + formatv(Found->Text, R.Name, Window).str(),
      {Mistake::Storage, Ctx.Sites.location(Origin)});
  F.note(Ctx.Sites.location(Found->Cause.At), Found->Note.str());
  if (const SiteId Caller = Ctx.Sites[Call.Site].Caller)
    F.note(Ctx.Sites.location(Caller), "in this call");
  proposeOrPass(Call.Site, S, std::move(F), Found->Cause.Time);
}

void RmaEpoch::routineCalled(const RoutineCall &Call, const State &S) {
  const Routine &R = Call.Callee;
  if (R.Does == Effect::Finalize && !S.Windows.empty()) {
    const auto *Open = find_if(
        S.Windows, [&](const Window &W) { return findFault(Call, W, S); });
    judge(Call, Open == S.Windows.end() ? S.Windows.front() : *Open, S);
    return;
  }
  const Value Handle =
      R.has(role::WinRef)
          ? S.peek(Call[role::WinRef], Call.elementSize(role::WinRef), S.Known)
          : Call[role::Win];
  if (const Window *W = S.window(Handle))
    judge(Call, *W, S);
  else
    pass(Call.Site);
}

std::unique_ptr<Check> mpitidy::createRmaEpoch(const CheckSetup &Setup) {
  return std::make_unique<RmaEpoch>(Setup);
}
