//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Decisions.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StableHashing.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

const Decision *Decisions::find(SumId Key) const {
  const auto *It =
      find_if(All, [Key](const Decision &D) { return D.Key == Key; });
  return It == All.end() ? nullptr : It;
}

void Decisions::record(const Decision &Test, bool Settled) {
  assert(Test.Key && Test.isOpen() && "a new test is open, and of a symbol");
  Decision *Old = find(Test.Key);
  if (!Old) {
    if (Settled)
      return;
    if (All.size() == caps::MaxDecisions) {
      All.erase(All.begin());
      HasOverflowed = true;
    }
    All.push_back(Test);
    return;
  }
  Old->Tested = Test.Tested;
  Old->Guarded = std::max(Old->Guarded, Test.Guarded);
  Old->IsRepeated |= Old->Branch != Test.Branch;
  if (!Settled) {
    Old->Outcomes = stable_hash_combine(Old->Outcomes, Test.Outcomes);
    // Only the first test of a loop can show it to be empty.
    Old->IsUnusual |= Test.IsUnusual && !Test.IsLoop;
    Old->IsUnusual |= std::exchange(Old->IsMiss, Test.IsMiss) && Test.IsMiss;
  }
  if (!Old->isOpen()) {
    Old->Closed = Decision::Never;
    Old->HasReturned = false;
    Old->Depth = Test.Depth;
    Old->Until = Test.Until;
  }
}

void Decisions::arrive(unsigned Depth, ir::BlockId Block, uint32_t Time) {
  for (Decision &D : All)
    if (D.isOpen() && D.Depth == Depth && D.Until == Block)
      D.Closed = Time;
}

void Decisions::leave(unsigned Depth, uint32_t Time) {
  for (Decision &D : All) {
    if (D.Depth < Depth)
      continue;
    D.Closed = D.isOpen() ? Time : D.Closed;
    D.HasReturned = true;
  }
}

bool Decisions::differsFrom(const Decision &Own,
                            ArrayRef<const Decisions *> Siblings) const {
  return any_of(Siblings, [&](const Decisions *Other) {
    const Decision *Theirs = Other == this ? nullptr : Other->find(Own.Key);
    return Theirs && Theirs->Outcomes != Own.Outcomes;
  });
}

void Decisions::markParted(uint32_t Time,
                           ArrayRef<const Decisions *> Siblings) {
  for (Decision &D : All)
    if (D.Closed == Time && !D.IsLoop && !D.HasParted)
      D.MayHaveParted = differsFrom(D, Siblings);
}

void Decisions::prune(uint32_t Time, ArrayRef<const Decisions *> Siblings) {
  erase_if(All, [&](Decision &D) {
    if (D.Closed != Time || D.HasParted)
      return false;
    D.HasParted = D.MayHaveParted || differsFrom(D, Siblings);
    return !D.HasParted;
  });
}

void Decisions::join(const Decisions &Other, const Facts &Joined) {
  HasOverflowed |= Other.HasOverflowed;
  for (const Decision &Theirs : Other.All) {
    Decision *Mine = find(Theirs.Key);
    if (!Mine) {
      All.insert(partition_point(All,
                                 [&](const Decision &D) {
                                   return D.Opened <= Theirs.Opened;
                                 }),
                 Theirs);
      continue;
    }
    const bool Differ = Mine->Outcomes != Theirs.Outcomes;
    const Integer Key(0, Mine->Key);
    const bool IsBlurred =
        Joined.isImprecise(Key) && !Joined.algebra().traits(Key).IsImprecise;
    if (Differ && !Joined.constrains(Mine->Key) && !IsBlurred) {
      All.erase(Mine);
      continue;
    }
    if (Differ)
      Mine->Outcomes = stable_hash_combine(Mine->Outcomes, Theirs.Outcomes);
    if (Theirs.Closed > Mine->Closed) {
      Mine->Closed = Theirs.Closed;
      Mine->HasReturned = Theirs.HasReturned;
      Mine->Depth = Theirs.Depth;
      Mine->Until = Theirs.Until;
    }
    Mine->Tested = std::max(Mine->Tested, Theirs.Tested);
    Mine->Guarded = std::max(Mine->Guarded, Theirs.Guarded);
    Mine->IsRepeated |= Theirs.IsRepeated;
    Mine->HasParted |= Theirs.HasParted;
    Mine->MayHaveParted &= !Differ;
    Mine->IsUnusual &= Theirs.IsUnusual;
  }
  if (All.size() > caps::MaxDecisions) {
    All.erase(All.begin(), All.end() - caps::MaxDecisions);
    HasOverflowed = true;
  }
}

bool Decisions::hasSameOpen(const Decisions &Other) const {
  auto IsOpenIn = [](const Decisions &A, const Decisions &B) {
    return all_of(A.All, [&](const Decision &D) {
      const Decision *Theirs = D.isOpen() && !D.IsLoop ? B.find(D.Key) : &D;
      return Theirs && Theirs->isOpen() == D.isOpen();
    });
  };
  return IsOpenIn(*this, Other) && IsOpenIn(Other, *this);
}

bool Decisions::isGuardedInCallee() const {
  return any_of(All, [](const Decision &D) { return D.isOpen() && D.Depth; });
}

SumId Decisions::innermostLoop() const {
  for (const Decision &D : reverse(All))
    if (D.isOpen())
      return D.IsLoop ? D.Key : 0;
  return 0;
}

bool Decisions::hasParted() const {
  return any_of(All, [](const Decision &D) { return D.HasParted; });
}

Decisions Decisions::withoutLoopsAround(uint32_t Time) const {
  Decisions Rest = *this;
  erase_if(Rest.All, [Time](const Decision &D) {
    return D.IsLoop && !D.IsUnusual && (D.isOpen() || D.Closed < Time);
  });
  return Rest;
}

Decisions Decisions::withoutRunningLoops(uint32_t Time) const {
  auto Runs = [Time](const Decision &D) {
    return D.IsLoop && !D.IsUnusual && (D.isOpen() || D.Opened < Time);
  };
  // A loop that was running at the start has gone on, or has ended.
  auto IsLaterTurn = [&](const Decision &D) {
    return D.IsLoop && any_of(All, [&](const Decision &Earlier) {
             return Earlier.Branch == D.Branch && Earlier.Opened < Time;
           });
  };
  Decisions Rest = *this;
  if (all_of(All, [&](const Decision &D) {
        return D.Tested < Time || Runs(D) || IsLaterTurn(D);
      }))
    erase_if(Rest.All,
             [&](const Decision &D) { return Runs(D) || IsLaterTurn(D); });
  return Rest;
}

Decisions
Decisions::withoutDifferences(ArrayRef<const Decisions *> Others) const {
  Decisions Rest = *this;
  for (const Decisions *Other : Others) {
    const auto Differing = to_vector(make_filter_range(
        All, [&](const Decision &D) { return differsFrom(D, Other); }));
    // A loop may lose the object whether it runs or not, and yet not with the
    // bound that the program gives it.
    if (Differing.size() == 1 && !Differing.front().IsLoop)
      erase_if(Rest.All, [&](const Decision &D) {
        return D.Key == Differing.front().Key;
      });
  }
  return Rest;
}

bool Decisions::areCommon(const Algebra &Math) const {
  return !HasOverflowed && all_of(All, [&](const Decision &D) {
    const Traits Is = Math.traits({0, D.Key});
    return !Is.IsOpaque || Is.Varies == Variance::Same;
  });
}

SmallVector<SumId, 2> Decisions::guardsSince(uint32_t Time) const {
  SmallVector<SumId, 2> Keys;
  for (const Decision &D : All)
    if (D.isOpen() && !D.IsLoop && D.Tested > Time)
      Keys.push_back(D.Key);
  return Keys;
}

bool Decisions::isGuardedOnlyBy(ArrayRef<SumId> Guards, const Facts &Known,
                                uint32_t Time) const {
  return !HasOverflowed && all_of(All, [&](const Decision &D) {
    if (!D.isOpen() || (D.IsLoop && !D.IsUnusual))
      return true;
    return is_contained(Guards, D.Key) &&
           (D.Tested < Time || !Known.isImprecise({0, D.Key}));
  });
}

/// Once a repeated test has decided what becomes of an operation, it does not
/// matter when the loop around both ends.
ArrayRef<Decision> Decisions::withoutLaterTurns(uint32_t Since) const {
  auto IsLaterTurn = [&](const Decision &D) {
    return D.IsLoop && D.Opened > Since &&
           any_of(All, [&](const Decision &Earlier) {
             return Earlier.Branch == D.Branch && Earlier.Opened < Since;
           });
  };
  ArrayRef<Decision> Rest = All;
  while (!Rest.empty() && IsLaterTurn(Rest.back()))
    Rest = Rest.drop_back();
  return !Rest.empty() && Rest.back().IsRepeated && Rest.back().Tested > Since
             ? Rest
             : ArrayRef(All);
}

bool Decisions::isPlausible(const Facts &Known, uint32_t Since, unsigned Depth,
                            ArrayRef<SumId> Related, bool IsAboutData) const {
  if (HasOverflowed)
    return false;

  // A decision that encloses the whole story only says that the story happens.
  // A condition that is first tested inside it is meant to go either way there.
  ArrayRef<Decision> Basis = withoutLaterTurns(Since);
  auto EnclosesRest = [&] {
    const Decision &Outer = Basis.front();
    return (!Since || Outer.Opened < Since) && !Outer.IsRepeated &&
           !is_contained(Related, Outer.Key) &&
           all_of(Basis.drop_front(),
                  [&](const Decision &D) { return D.Opened < Outer.Closed; });
  };
  while (Basis.size() > 1 && EnclosesRest())
    Basis = Basis.drop_front();

  const SumId Only = Basis.empty() ? 0 : Basis.front().Key;
  if (Basis.size() > 1 || any_of(Related, [&](SumId Key) {
        return (Only && Key != Only) || Known.isImprecise({0, Key});
      }))
    return false;
  if (Basis.empty())
    return true;

  const Decision &D = Basis.front();
  if (D.IsUnusual)
    return false;
  if (Known.isImprecise({0, D.Key}))
    return D.isOpen() && ((D.Opened < Since && D.Guarded < Since) ||
                          (IsAboutData && !D.IsLoop && D.Depth <= Depth));
  if (D.IsRepeated || !Related.empty())
    return true;
  // A helper may be checking what its callers are known to ensure.
  if (D.Depth > Depth || (D.HasReturned && !Since))
    return false;
  // An unrelated bound may well be right, and so may a guard around a call.
  if (Since)
    return !D.IsLoop || D.Opened < Since || D.isOpen();
  return !D.IsLoop && !D.isOpen();
}
