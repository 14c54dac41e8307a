//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RankPairs.h"
#include "mpi-tidy/Semantics/Context.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

bool mpitidy::anyRanks(const WindowAccess &A, const WindowAccess &B,
                       function_ref<bool(const RankPair &)> Holds) {
  const Communicator &Comm = *A.Comm;
  // A test of the rank itself is one that the facts know all about.
  auto IsGuarded = [&](const WindowAccess &Each) {
    return any_of(Each.Guards, [&](SumId Key) {
      return any_of(Each.Known.algebra().terms({0, Key}), [&](const Term &T) {
        return !is_contained({Comm.Rank, Comm.Size},
                             Each.Known.algebra().integer(T.first));
      });
    });
  };
  const bool IsExact = !A.Known.algebra().traits(Comm.Rank).IsOpaque &&
                       !A.Known.isImprecise(Comm.Rank) &&
                       !B.Known.isImprecise(Comm.Rank);
  // The ranks of a node that share a window are there to hand data over.
  if (!Comm.IsLikeJob || (!IsExact && !A.IsShared) ||
      !A.Known.isCompatible(B.Known, /*AcrossRanks=*/true) ||
      (IsGuarded(A) && IsGuarded(B)))
    return false;
  const int64_t Size =
      std::max(smallestSize(Comm, A.Known), smallestSize(Comm, B.Known));
  const int64_t Tried = std::min(Size, caps::MaxPairedRanks);
  for (int64_t First = 0; First != Tried; ++First) {
    const std::optional<Facts> OnFirst = forRank(Comm, A.Known, Size, First);
    for (int64_t Second = 0; OnFirst && Second != Tried; ++Second)
      if (const auto OnSecond = forRank(Comm, B.Known, Size, Second))
        if (First != Second && Holds({*OnFirst, *OnSecond}))
          return true;
  }
  return false;
}

static Span resolve(const Span &Bytes, const Facts &Known) {
  return {Known.resolve(Bytes.Begin), Known.resolve(Bytes.Size)};
}

Answer mpitidy::overlap(const WindowAccess &A, const WindowAccess &B,
                        const RankPair &Ranks) {
  if (!A.Bytes)
    return Answer::Unknown;
  const Span First = resolve(*A.Bytes, Ranks.First);
  const bool IsWhole =
      A.IsDense && !A.IsShared && covers(Ranks.First, First, {0, A.OwnSize});
  if (IsWhole || !B.Bytes)
    return IsWhole ? Answer::Yes : Answer::Unknown;
  const Answer Result =
      overlaps(Ranks.First, First, resolve(*B.Bytes, Ranks.Second));
  return Result == Answer::Yes && !(A.IsDense && B.IsDense) ? Answer::Unknown
                                                            : Result;
}

bool mpitidy::mayTarget(const WindowAccess &Local, const WindowAccess &Call,
                        const RankPair &Ranks) {
  const Integer Self = Ranks.First.resolve(Local.Comm->Rank);
  return Ranks.First.isEqual(Local.Owner, Self) == Answer::Yes &&
         Ranks.Second.isEqual(Call.Owner, Self) != Answer::No;
}
