//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Comparing and joining states.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Joiner.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Semantics/Observer.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

uint64_t State::digest(bool IsFine) const {
  // A sum does not depend on the order of the cells.
  uint64_t Sum = 0;
  for (const Operation &Op : Operations)
    if (Op.Is != Operation::Untracked)
      Sum += hash_combine(Op.Id, Op.Is, Op.IsCancelled);
  if (IsFine) {
    Sum += Life.Is;
    for (const Handle &H : Handles)
      if (H.isLive())
        Sum += hash_combine(H.Id, H.Is, H.Split);
  }
  auto Add = [&](uint64_t Holder, Integer Offset, const Value &V) {
    const bool IsHandle =
        V.Tag == Value::Handle && (IsFine ? bool(handle(V)) : bool(window(V)));
    if (operation(V) || IsHandle || (IsFine && V.is(constant::RequestNull)))
      Sum += hash_combine(Holder, Offset.Sum, Offset.Constant, V.Id);
  };
  for (const auto &[Id, C] : Memory) {
    for (const Cell &Held : C->Cells)
      if (Held.Content.Tag == Value::Request ||
          Held.Content.Tag == Value::Handle ||
          Held.Content.is(constant::RequestNull))
        Add(Id, Held.Where.Bytes.Begin, Held.Content);
    const ir::Local *Variable =
        IsFine && C->Cells.size() == 1 ? Ctx->Regions[Id].Variable : nullptr;
    if (!Variable || !Variable->IsArgument)
      continue;
    const Value &V = C->Cells[0].Content;
    if (V.Tag == Value::Number && V.Amount.isConstant())
      Sum += hash_combine(Id, V.Amount.Constant);
    else if (V.Tag == Value::Pointer && !Ctx->Regions[V.Id].Address)
      Sum += hash_combine(Id, V.Id, V.Tag);
  }
  for (const auto &[Key, V] : Temps)
    Add(Key, -1, V);
  for (const Window &W : Windows) {
    Sum += hash_combine(W.Id, W.Open.digest(IsFine));
    for (const Window::Piece &P : W.Memory)
      Sum += hash_combine(W.Id, P.Region);
  }
  return Sum;
}

template <typename RangeType, typename Predicate>
static bool allMatch(const RangeType &A, const RangeType &B,
                     Predicate Matches) {
  return A.size() == B.size() && all_of_zip(A, B, Matches);
}

static bool haveSameValues(const Contents &A, const Contents &B) {
  return A.Background.isSameAs(B.Background) && A.Size == B.Size &&
         allMatch(A.Cells, B.Cells, [](const Cell &X, const Cell &Y) {
           return X.Where.Bytes == Y.Where.Bytes &&
                  X.Content.isSameAs(Y.Content);
         });
}

bool State::hasSameValues(const State &Other) const {
  return Phase == Other.Phase && Claims.size() == Other.Claims.size() &&
         allMatch(Memory, Other.Memory,
                  [](const auto &A, const auto &B) {
                    return A.first == B.first &&
                           (A.second == B.second ||
                            haveSameValues(*A.second, *B.second));
                  }) &&
         allMatch(Temps, Other.Temps, [](const auto &A, const auto &B) {
           return A.first == B.first && A.second.isSameAs(B.second);
         });
}

void State::joinMemory(const State &Other, Joiner &J, SymbolId Watermark) {
  // Most regions are shared, which one pass over both lists shows.
  SmallVector<RegionId, 32> Ids;
  for (const auto *A = Memory.begin(), *B = Other.Memory.begin();
       A != Memory.end() || B != Other.Memory.end();) {
    if (B == Other.Memory.end() || (A != Memory.end() && A->first < B->first))
      Ids.push_back(A++->first);
    else if (A == Memory.end() || B->first < A->first)
      Ids.push_back(B++->first);
    else if (const RegionId Id = A->first; A++->second != B++->second)
      Ids.push_back(Id);
  }
  for (const RegionId Id : Ids) {
    const Contents *Mine = contents(Id);
    const Contents *Theirs = Other.contents(Id);
    if (Mine == Theirs ||
        (Mine && Theirs && Mine->HasEscaped == Theirs->HasEscaped &&
         haveSameValues(*Mine, *Theirs)))
      continue;
    const Region &R = Ctx->Regions[Id];
    // What a loop reaches through a pointer of its own is gone the next time.
    const bool Outlasts =
        R.isExternal() && !(J.isWidening() && R.Address &&
                            Ctx->Math.symbol(R.Address).Is.Newest >= Watermark);
    if ((Mine && Theirs) || Outlasts) {
      J.join(Id, mutableContents(Id),
             Theirs ? *Theirs : Other.defaultContents(Id));
      continue;
    }
    // Nothing reads a local again that only one of the paths has.
    if (R.Tag != Region::Local)
      Contents(Mine ? *Mine : *Theirs).reset(Value::unknown(), J.Lost);
    if (Mine) {
      destroyRegion(Id);
      J.Changed = true;
    }
  }
  for (auto Version : {&State::ExternalVersion, &State::HolderVersion}) {
    if (this->*Version != Other.*Version &&
        !(J.isWidening() && this->*Version >= Watermark)) {
      this->*Version = Ctx->Math.createSymbol(Origin::Unseen);
      J.Changed = true;
    }
  }
  erase_if(Temps, [&](auto &Entry) {
    const auto *Theirs = find_if(
        Other.Temps, [&](const auto &T) { return T.first == Entry.first; });
    if (Theirs != Other.Temps.end())
      J.join(Entry.second, Theirs->second);
    return Theirs == Other.Temps.end();
  });
}

void State::joinOperations(const State &Other, Joiner &J, JoinKind Kind) {
  auto GiveUp = [&](Operation &Op) {
    if (Op.isLive())
      notify(*this, &Observer::handleSettled, Op.Created);
    if (Op.isLive() && Kind != JoinKind::Widening)
      notify(*this, &Observer::requestMergedAway, Op);
    Op.Is = Operation::Untracked;
    MayHaveGarbage = true;
  };
  for (Operation &Op : Operations) {
    const Operation *Theirs = Other.operation(Op.Id);
    const bool LostAHandle = any_of(J.Lost, [&](const Value &V) {
      return V.Tag == Value::Request && V.Id == Op.Id;
    });
    if (!Theirs || Theirs->Is != Op.Is || LostAHandle) {
      J.Changed |= Op.Is != Operation::Untracked;
      GiveUp(Op);
      continue;
    }
    Op.IsCancelled |= Theirs->IsCancelled;
    Op.IsInstant |= Theirs->IsInstant;

    Op.StartTime = std::min(Op.StartTime, Theirs->StartTime);
  }
  for (const Operation &Theirs : Other.Operations) {
    if (operation(Theirs.Id))
      continue;
    auto *Place = partition_point(
        Operations, [&](const Operation &Op) { return Op.Id < Theirs.Id; });
    GiveUp(*Operations.insert(Place, Theirs));
  }
}

void State::joinHandles(const State &Other, Joiner &J) {
  for (Handle &H : Handles) {
    const Handle *Theirs = Other.findHandle(H.Id);
    if (Theirs && Theirs->Detail != H.Detail)
      J.Changed |= std::exchange(H.Detail, std::nullopt).has_value();
    if (H.Is == Handle::Untracked ||
        (Theirs && Theirs->Is == H.Is && Theirs->Split == H.Split &&
         (!H.MayBeNull || Theirs->Number == H.Number)))
      continue;
    untrack(H);
    J.Changed = MayHaveGarbage = true;
  }
  for (const Handle &Theirs : Other.Handles) {
    if (findHandle(Theirs.Id))
      continue;
    untrack(Handles.emplace_back(Theirs));
    MayHaveGarbage = true;
  }
  erase_if(Claims, [&](const Claim &C) {
    const bool IsGone = !Other.hasClaim(C);
    J.Changed |= IsGone;
    return IsGone;
  });

  if (Life.Is != Other.Life.Is || (Life.Since && !Other.Life.Since)) {
    J.Changed |= Life.Is != Lifecycle::Unknown;
    Life = {};
  }
  Life.MayHaveEnded |= Other.Life.MayHaveEnded;
}

static bool joinWindow(Window &W, const Window &Theirs, Joiner &J) {
  if (W.Comm != Theirs.Comm || W.Memory.size() != Theirs.Memory.size() ||
      !W.Open.join(Theirs.Open, J))
    return false;
  W.IsUniform &= Theirs.IsUniform;
  for (auto [Mine, Other] : zip(W.Memory, Theirs.Memory)) {
    if (Mine.Region != Other.Region)
      return false;
    J.join(Mine.Bytes.Begin, Other.Bytes.Begin);
    J.join(Mine.Bytes.Size, Other.Bytes.Size);
    J.join(Mine.Owner, Other.Owner);
  }
  if (W.Unit && Theirs.Unit)
    J.join(*W.Unit, *Theirs.Unit);

  // Writer and reader are different ranks, so stores accumulate over paths.
  for (const Window::Store &S : Theirs.Stores) {
    auto *Same = find_if(W.Stores, [&](const Window::Store &Own) {
      return Own.Access->At == S.Access->At;
    });
    if (Same == W.Stores.end()) {
      W.Stores.push_back(S);
      J.Changed = true;
    } else if (Same->Access == S.Access) {
      Same->IsPublished |= S.IsPublished;
      Same->IsSynchronized |= S.IsSynchronized;
    }
  }
  // The same goes for orderings: which ranks get a message is not followed.
  for (const Window::Ordering &O : Theirs.Orderings) {
    auto *Same = find_if(W.Orderings, [&](const Window::Ordering &Own) {
      return Own.Id == O.Id;
    });
    if (Same != W.Orderings.end()) {
      J.Changed |= O.IsImported && !Same->IsImported;
      Same->IsImported |= O.IsImported;
    } else if (W.Orderings.size() < caps::MaxWindowOrderings) {
      W.Orderings.push_back(O);
      J.Changed = true;
    }
  }
  return true;
}

void State::joinWindows(const State &Other, Joiner &J) {
  erase_if(Windows, [&](Window &W) {
    const auto *Theirs =
        find_if(Other.Windows, [&](const Window &O) { return O.Id == W.Id; });
    const bool IsKept =
        Theirs != Other.Windows.end() && joinWindow(W, *Theirs, J);
    J.Changed |= !IsKept;
    return !IsKept;
  });
  for (auto Member : {&State::Phase, &State::LastCollective})
    if (this->*Member != Other.*Member)
      J.Changed |= std::exchange(this->*Member, 0) && !Windows.empty();
}

bool State::join(const State &Other, JoinKind Kind, SymbolId Watermark) {
  assert(Ctx == Other.Ctx && "states of different runs");
  assert((Kind == JoinKind::Widening) == (Watermark != 0) &&
         "only widening has a watermark");
  Joiner J(Known, Other.Known, Watermark);
  joinMemory(Other, J, Watermark);
  joinOperations(Other, J, Kind);
  joinWindows(Other, J);
  joinHandles(Other, J);
  HasPolled |= Other.HasPolled;
  if (Kind == JoinKind::Widening) {
    J.Changed |= Known.widen(Other.Known);
  } else {
    J.Changed |= Known.join(Other.Known);
    Taken.join(Other.Taken, Known);
  }
  if (ComparedDistance != Other.ComparedDistance)
    ComparedDistance.reset();

  // Forgetting a region anew on each pass would never reach a fixed point.
  erase_if(J.Lost, [&](const Value &V) {
    const Contents *C = V.Tag == Value::Pointer ? contents(V.Id) : nullptr;
    return J.isWidening() && C && C->HasEscaped &&
           C->Background.Id >= Watermark;
  });
  J.Changed |= any_of(J.Lost, [&](const Value &V) {
    return V.Tag == Value::Pointer && contents(V.Id) &&
           !Ctx->Regions[V.Id].IsConstant;
  });
  escapeAll(std::move(J.Lost));
  collectGarbage(LossCause::Dropped, /*At=*/nullptr);
  return J.Changed;
}
