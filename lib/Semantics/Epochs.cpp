//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The epochs that synchronization calls open and close.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"

using namespace llvm;
using namespace mpitidy;

/// Returns whether it is known which lock that was.
static bool unlock(const RoutineCall &Call, Epochs &E, const State &S) {
  if (!Call.Callee.has(role::Target))
    return bool(std::exchange(E.LockAll, {}));
  const Integer Target = S.asNumber(Call[role::Target]);
  const auto *Held = find_if(E.Locks, [&](const Epochs::Lock &L) {
    const Answer IsSame = S.Known.isEqual(L.Target, Target);
    return E.Locks.size() == 1 ? IsSame != Answer::No : IsSame == Answer::Yes;
  });
  if (Held == E.Locks.end())
    return false;
  E.Locks.erase(Held);
  return true;
}

bool mpitidy::changeEpochs(const RoutineCall &Call, Epochs &E, const State &S) {
  const Mark Now{Call.Site, S.context().tick()};
  if (Call.Callee.isOneSided()) {
    if (E.Fence == Epochs::Open && !E.isPassive() && !E.Start && !E.Pending)
      E.Pending = Now;
    if (E.Fence == Epochs::Open && E.isPassive() && !E.Locked)
      E.Locked = Now;
    return true;
  }
  switch (Call.Callee.Does) {
  case Effect::Fence: {
    const std::optional<int64_t> Assertion = Call.constant(role::Assert, S);
    E.Fence = Assertion && *Assertion & constant::ModeNoSucceed ? Epochs::Closed
                                                                : Epochs::Open;
    E.LastFence = Now;
    E.Pending = E.Locked = {};
    return true;
  }
  case Effect::Lock:
    if (Call.Callee.has(role::Target))
      E.Locks.push_back({S.asNumber(Call[role::Target]), Now,
                         !Call[role::LockType].is(constant::LockShared)});
    else
      E.LockAll = Now;
    return true;
  case Effect::Unlock:
    return unlock(Call, E, S);
  case Effect::StartAccess:
    E.Start = Now;
    return true;
  case Effect::CompleteAccess:
    return bool(std::exchange(E.Start, {}));
  case Effect::Post:
    E.Post = Now;
    return true;
  case Effect::WaitExposure:
    return bool(std::exchange(E.Post, {}));
  default:
    return true;
  }
}

uint64_t Epochs::digest(bool IsFine) const {
  return hash_combine(Locks.size(), bool(LockAll), bool(Start), bool(Post),
                      IsFine ? Fence : Unknown);
}

bool Epochs::join(const Epochs &Other, Joiner &J) {
  if (digest(/*IsFine=*/false) != Other.digest(/*IsFine=*/false))
    return false;
  for (auto [Mine, Theirs] : zip(Locks, Other.Locks)) {
    J.join(Mine.Target, Theirs.Target);
    Mine.IsExclusive |= Theirs.IsExclusive;
  }
  if (Fence != Other.Fence)
    J.Changed |= std::exchange(Fence, Unknown) != Unknown;
  if (!Other.Locked)
    J.Changed |= bool(std::exchange(Locked, {}));
  if (!Other.Pending)
    J.Changed |= bool(std::exchange(Pending, {}));
  return true;
}
