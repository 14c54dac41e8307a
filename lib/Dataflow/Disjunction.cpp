//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Disjunction.h"
#include "Trace.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

static SmallVector<uint64_t> digests(const States &All, bool IsFine) {
  return map_to_vector(All,
                       [IsFine](const State &S) { return S.digest(IsFine); });
}

/// Keeps \p Digests in step with \p All.
static void mergeIf(States &All, bool IsFine,
                    SmallVectorImpl<uint64_t> &Digests,
                    function_ref<bool(const State &, const State &)> May) {
  const size_t Before = All.size();
  for (bool Merged = true; Merged;) {
    Merged = false;
    // Later states parted later, so they are the more alike.
    for (size_t Late = All.size(); Late-- > 1;) {
      for (size_t Early = Late; Early-- > 0;) {
        if (Digests[Early] != Digests[Late] || !May(All[Early], All[Late]))
          continue;
        All[Early].join(All[Late], JoinKind::Alike);
        All.erase(All.begin() + Late);
        Digests.erase(Digests.begin() + Late);
        Merged = true;
        break;
      }
    }
  }
  if (All.size() != Before && All.size() > 1)
    Digests = digests(All, IsFine);
  if (!All.empty())
    traceJoin(All.front().context(), Before, All.size(), JoinKind::Alike);
}

/// Whether joining costs little. What depends on the rank is kept apart, since
/// we reason about it exactly; so are paths that have yet to meet.
static bool isCheapToJoin(const State &A, const State &B, bool OnlyIfExact) {
  if (!A.Taken.hasSameOpen(B.Taken))
    return false;
  const Algebra &Math = A.context().Math;
  SmallVector<SumId, 4> Keys = A.Known.differences(B.Known);
  erase_if(Keys, [&](SumId Key) { return Math.traits({0, Key}).IsImprecise; });
  if (OnlyIfExact && Keys.size() > 1)
    return false;
  const bool DependsOnRank = any_of(Keys, [&](SumId Key) {
    const Traits Is = Math.traits({0, Key});
    return !Is.IsOpaque && Is.Varies == Variance::Differs;
  });
  return !DependsOnRank || (Keys.size() == 1 && A.hasSameValues(B));
}

void mpitidy::mergeAlikeStates(States &All) {
  if (All.size() < 2)
    return;
  SmallVector<uint64_t> Digests = digests(All, /*IsFine=*/false);
  mergeIf(All, /*IsFine=*/false, Digests, [](const State &A, const State &B) {
    return A.Known.differences(B.Known).size() <= 1;
  });
  mergeIf(All, /*IsFine=*/false, Digests,
          [](const State &, const State &) { return true; });
}

void mpitidy::mergeStates(States &All) {
  if (All.size() < 2)
    return;
  SmallVector<uint64_t> Digests = digests(All, /*IsFine=*/true);
  for (const bool OnlyIfExact : {true, false})
    mergeIf(All, /*IsFine=*/true, Digests, [=](const State &A, const State &B) {
      return isCheapToJoin(A, B, OnlyIfExact);
    });
  if (All.size() > caps::MaxDetailedStates)
    mergeAlikeStates(All);
  if (All.size() <= caps::MaxStates)
    return;

  // The path on which most operations start has the most to go wrong.
  std::vector<std::tuple<ptrdiff_t, size_t, size_t>> Order;
  for (auto [Index, S] : enumerate(All))
    Order.emplace_back(-count_if(S.Operations,
                                 [](const Operation &Op) {
                                   return Op.Is == Operation::Active;
                                 }),
                       S.Taken.size(), Index);
  sort(Order);
  ++All.front().context().Stats["joins forced by too many paths"];
  States Kept;
  for (const auto &Entry : Order) {
    State &S = All[std::get<2>(Entry)];
    if (Kept.size() <= caps::KeptStates)
      Kept.push_back(std::move(S));
    else
      Kept.back().join(S, JoinKind::Forced);
  }
  assert(Kept.size() <= caps::MaxStates && "the join has made no room");
  traceJoin(Kept.front().context(), All.size(), Kept.size(), JoinKind::Forced);
  All = std::move(Kept);
}
