//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Facts.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;
using ir::Operator;

static Answer answer(bool Yes, bool No) {
  if (Yes)
    return Answer::Yes;
  return No ? Answer::No : Answer::Unknown;
}

static int64_t factorOf(ArrayRef<Term> Terms, SymbolId Id) {
  for (const Term &T : Terms)
    if (T.first == Id)
      return T.second;
  return 0;
}

bool Facts::Fact::admits(int64_t N) const {
  return Bounds.contains(N) && !is_contained(Holes, N);
}

void Facts::Fact::tighten() {
  sort(Holes);
  for (const int64_t Hole : Holes)
    if (Hole == Bounds.Lo && Hole != Range::Max)
      ++Bounds.Lo;
  for (const int64_t Hole : reverse(Holes))
    if (Hole == Bounds.Hi && Hole != Range::Min)
      --Bounds.Hi;
  erase_if(Holes, [&](int64_t Hole) { return !Bounds.contains(Hole); });
  Holes.erase(unique(Holes), Holes.end());
}

const Facts::Fact *Facts::find(SumId Key) const {
  const auto *It =
      partition_point(Known, [Key](const Fact &F) { return F.Key < Key; });
  return It != Known.end() && It->Key == Key ? It : nullptr;
}

/// What is known about a key, including what holds on every path.
Facts::Fact Facts::lookup(SumId Key) const {
  if (const Fact *F = find(Key))
    return *F;
  return {Key, Facts(*Math).range({0, Key}), {}};
}

Range Facts::derivedRange(const Symbol &S) const {
  const Range A = termwiseRange(S.Left);
  const Range B = termwiseRange(S.Right);
  if (A.isSingle() && B.isSingle())
    if (const std::optional<int64_t> Folded = Algebra::fold(S.Op, A.Lo, B.Lo))
      return Range::only(*Folded);
  const bool AreNatural = A.Lo >= 0 && B.Lo >= 0;
  switch (S.Op) {
  case Operator::Less:
    return {A.Hi < 0, A.Lo < 0};
  case Operator::Equal:
    return {0, A.contains(0)};
  case Operator::Multiply:
    if (A.isSingle() || B.isSingle())
      return A.isSingle() ? B * A.Lo : A * B.Lo;
    return AreNatural ? Range::atLeast(std::max<int64_t>((A * B.Lo).Lo, 0))
                      : Range();
  case Operator::Divide:
    if (A.Lo >= 0 && B.isSingle() && B.Lo > 0)
      return {A.Lo / B.Lo, A.Hi == Range::Max ? A.Hi : A.Hi / B.Lo};
    [[fallthrough]];
  case Operator::ShiftRight:
    return AreNatural ? Range{0, A.Hi} : Range();
  case Operator::Remainder: {
    if (B.Lo <= 0)
      return {};
    const int64_t Limit = (B + Range::only(-1)).Hi;
    return {A.Lo >= 0 ? 0 : (Range::only(Limit) * -1).Lo, Limit};
  }
  case Operator::And:
    if (A.Lo >= 0 || B.Lo >= 0)
      return {0, std::min(A.Lo >= 0 ? A.Hi : Range::Max,
                          B.Lo >= 0 ? B.Hi : Range::Max)};
    return {};
  case Operator::Or:
    return AreNatural ? Range::atLeast(std::max(A.Lo, B.Lo)) : Range();
  default:
    return AreNatural ? Range::atLeast(0) : Range();
  }
}

Range Facts::symbolRange(SymbolId Id) const {
  const Symbol &S = Math->symbol(Id);
  Range R = S.Bounds;
  if (const Fact *F = find(S.Self))
    R = R.meet(F->Bounds);
  if (S.From == Origin::Rank)
    return R.meet(Range::atMost((termwiseRange(S.Right) + Range::only(-1)).Hi));
  return S.From == Origin::Derived ? R.meet(derivedRange(S)) : R;
}

Range Facts::termwiseRange(Integer I) const {
  Range R = Range::only(I.Constant);
  for (auto [Id, Factor] : Math->terms(I))
    R = R + symbolRange(Id) * Factor;
  return R;
}

/// Writes \p I as a multiple of \p Key, which lies in \p Bounds, plus a rest.
Range Facts::rangeThrough(Integer I, ArrayRef<Term> Key, Range Bounds) const {
  const ArrayRef<Term> Terms = Math->terms(I);
  Range Best;
  int64_t Tried = 0;
  for (auto [Shared, InKey] : Key) {
    const int64_t Own = factorOf(Terms, Shared);
    if (Own == 0 || Own % InKey || Own / InKey == Tried)
      continue;
    Tried = Own / InKey;
    Range R = Range::only(I.Constant) + Bounds * Tried;
    for (auto [Id, Factor] : Terms)
      if (!factorOf(Key, Id))
        R = R + symbolRange(Id) * Factor;
    for (auto [Id, Factor] : Key) {
      const Range Rest =
          Range::only(factorOf(Terms, Id)) + Range::only(Factor) * -Tried;
      R = Rest.isSingle() ? R + symbolRange(Id) * Rest.Lo : Range();
    }
    Best = Best.meet(R);
  }
  return Best;
}

Range Facts::range(Integer I) const {
  if (I.isConstant())
    return Range::only(I.Constant);
  return Math->Ranges.get({Name, I.Sum}, [&] { return sumRange(I.Sum); }) +
         Range::only(I.Constant);
}

Range Facts::sumRange(SumId Sum) const {
  const Integer I(0, Sum);
  Range R = termwiseRange(I);
  if (R.isSingle())
    return R;
  for (const Fact &F : Known) {
    const ArrayRef<Term> Key = Math->terms({0, F.Key});
    if (Key.size() > 1)
      R = R.meet(rangeThrough(I, Key, F.Bounds));
  }
  for (const Term &T : Math->terms(I)) {
    const Symbol &S = Math->symbol(T.first);
    if (S.From == Origin::Rank)
      R = R.meet(rangeThrough(I, {{Math->asSymbol(S.Right), 1}, {T.first, -1}},
                              Range::atLeast(1)));
  }
  return R;
}

std::optional<int64_t> Facts::constant(Integer I) const {
  const Range R = range(I);
  return R.isSingle() ? std::optional(R.Lo) : std::nullopt;
}

Integer Facts::resolve(Integer I) const {
  if (I.isConstant())
    return I;
  return Math->substitute(I, [this](SymbolId Id) -> std::optional<Integer> {
    const Range R = symbolRange(Id);
    return R.isSingle() ? std::optional(R.Lo) : std::nullopt;
  });
}

Answer Facts::holds(Relation R) const {
  const Range Values = range(R.Difference);
  bool Yes = R.IsLess ? Values.Hi < 0 : Values == Range::only(0);
  bool No = R.IsLess ? Values.Lo >= 0 : !Values.contains(0);
  if (!R.IsLess && !Yes && !No) {
    const NormalForm N = Math->normalize(resolve(R.Difference));
    const Fact *F = find(N.Key);
    No = N.Constant % N.Factor || (F && !F->admits(-N.Constant / N.Factor));
  }
  return R.IsNegated ? answer(No, Yes) : answer(Yes, No);
}

Answer Facts::isLess(Integer A, Integer B) const {
  if (A.Sum == B.Sum)
    return A.Constant < B.Constant ? Answer::Yes : Answer::No;
  return holds({Math->subtract(A, B), /*IsLess=*/true, /*IsNegated=*/false});
}

Answer Facts::isEqual(Integer A, Integer B) const {
  if (A.Sum == B.Sum)
    return A.Constant == B.Constant ? Answer::Yes : Answer::No;
  return holds({Math->subtract(A, B), /*IsLess=*/false, /*IsNegated=*/false});
}

bool Facts::isLessAsLength(Integer A, Integer B) const {
  if (const Answer Plain = isLess(A, B); Plain != Answer::Unknown)
    return Plain == Answer::Yes;
  Integer Excess = resolve(Math->subtract(B, A));
  if (isImprecise(Excess))
    return false;
  // What only grows with the job is least for two ranks.
  if (all_of(Math->terms(Excess), [&](const Term &T) {
        const Symbol &S = Math->symbol(T.first);
        return !S.Is.DependsOnSize ||
               (T.second > 0 && S.From == Origin::Derived &&
                S.Op == Operator::Multiply &&
                S.Is.Varies != Variance::Differs && S.Is.Depth == 1);
      }))
    Excess =
        Math->substitute(Excess, [&](SymbolId Id) -> std::optional<Integer> {
          return Math->symbol(Id).From == Origin::Size &&
                         symbolRange(Id).contains(2)
                     ? std::optional(2)
                     : std::nullopt;
        });
  Range R = Range::only(Excess.Constant);
  for (auto [Id, Factor] : Math->terms(Excess)) {
    const Symbol &S = Math->symbol(Id);
    Range Own = symbolRange(Id);
    // A rank, a remainder or a truth value is not a length.
    const bool IsLength =
        S.From != Origin::Rank &&
        (S.From != Origin::Derived || S.Op == Operator::Multiply);
    const Range Usual =
        Own.meet(Range::atLeast(S.From == Origin::Size ? 2 : 1));
    if (IsLength && !Usual.isEmpty())
      Own = Usual;
    R = R + Own * Factor;
  }
  return R.Lo > 0;
}

bool Facts::assume(Relation R) {
  if (const Answer Already = holds(R); Already != Answer::Unknown)
    return Already == Answer::Yes;
  const NormalForm N = Math->normalize(resolve(R.Difference));
  if (!N.Key)
    return holds({N.Constant, R.IsLess, R.IsNegated}) == Answer::Yes;

  Fact F = lookup(N.Key);
  if (R.IsLess) {
    // Factor * Key is at most -Constant - 1, or at least -Constant.
    const int64_t Limit =
        std::max(-N.Constant - (R.IsNegated ? 0 : 1), -Range::Max);
    F.Bounds =
        F.Bounds.meet(R.IsNegated == (N.Factor < 0)
                          ? Range::atMost(divideFloorSigned(Limit, N.Factor))
                          : Range::atLeast(divideCeilSigned(Limit, N.Factor)));
  } else if (!R.IsNegated) {
    F.Bounds = F.Bounds.meet(Range::only(-N.Constant / N.Factor));
  } else if (F.Holes.size() < caps::MaxHoles) {
    F.Holes.push_back(-N.Constant / N.Factor);
  } else {
    blur({0, N.Key});
  }
  F.tighten();
  if (F.Bounds.isEmpty())
    return false;

  Name = Math->nameFacts();
  if (Known.size() >= caps::MaxFacts) {
    blur({0, Known.front().Key});
    Known.erase(Known.begin());
  }
  auto *It =
      partition_point(Known, [&](const Fact &K) { return K.Key < N.Key; });
  if (It != Known.end() && It->Key == N.Key)
    *It = F;
  else
    Known.insert(It, F);

  assert(Known.size() <= caps::MaxFacts && "the oldest fact was not dropped");
  return all_of(Known, [this](const Fact &K) {
    const Range Now = termwiseRange({0, K.Key}).meet(K.Bounds);
    return !Now.isEmpty() && (!Now.isSingle() || K.admits(Now.Lo));
  });
}

bool Facts::assumeEqual(Integer A, Integer B) {
  return assume({Math->subtract(A, B), /*IsLess=*/false, /*IsNegated=*/false});
}

void Facts::blur(Integer I) {
  for (const Term &T : Math->terms(I))
    if (!Math->symbol(T.first).Is.IsImprecise && !isBlurred(T.first))
      Blurred.insert(lower_bound(Blurred, T.first), T.first);
  if (Blurred.size() <= caps::MaxBlurred)
    return;
  BlurredBefore = std::max(BlurredBefore, Blurred[caps::MaxBlurred / 2]);
  erase_if(Blurred, [this](SymbolId Id) {
    return Id < BlurredBefore && Math->symbol(Id).Is.IsOpaque;
  });
}

bool Facts::isBlurred(SymbolId Id) const {
  return (Id < BlurredBefore && Math->symbol(Id).Is.IsOpaque) ||
         binary_search(Blurred, Id);
}

bool Facts::isImprecise(Integer I) const {
  if (Math->traits(I).IsImprecise)
    return true;
  return any_of(Math->terms(I), [this](const Term &T) {
    const Symbol &S = Math->symbol(T.first);
    return isBlurred(T.first) ||
           (S.From == Origin::Derived &&
            (isImprecise(S.Left) || isImprecise(S.Right)));
  });
}

SmallVector<SumId, 4> Facts::differences(const Facts &Other) const {
  SmallVector<SumId, 4> Keys, OnlyTheirs;
  ArrayRef<Fact> Theirs = Other.Known;
  for (const Fact &F : Known) {
    for (; !Theirs.empty() && Theirs.front().Key < F.Key;
         Theirs = Theirs.drop_front())
      OnlyTheirs.push_back(Theirs.front().Key);
    const bool IsShared = !Theirs.empty() && Theirs.front().Key == F.Key;
    if (!IsShared || !(Theirs.front() == F))
      Keys.push_back(F.Key);
    Theirs = Theirs.drop_front(IsShared);
  }
  append_range(Keys, OnlyTheirs);
  for (const Fact &F : Theirs)
    Keys.push_back(F.Key);
  return Keys;
}

bool Facts::merge(const Facts &Other, bool Widen) {
  assert(Math == Other.Math && "facts of different runs");
  BlurredBefore = std::max(BlurredBefore, Other.BlurredBefore);
  if (Blurred != Other.Blurred)
    for (const SymbolId Id : Other.Blurred)
      blur(Math->integer(Id));

  bool Changed = false;
  SmallVector<SumId, 4> Relaxed;
  const SmallVector<SumId, 4> Keys = differences(Other);
  for (const SumId Key : Keys) {
    const Fact Mine = lookup(Key);
    const Fact Theirs = Other.lookup(Key);
    const Fact Always = Facts(*Math).lookup(Key);
    Fact Both{Key, Mine.Bounds.join(Theirs.Bounds), {}};
    // The values that neither admits: common holes, and a gap between the two.
    const Range Gap = {std::min(Mine.Bounds.Hi, Theirs.Bounds.Hi),
                       std::max(Mine.Bounds.Lo, Theirs.Bounds.Lo)};
    const uint64_t Distance = Gap.isEmpty() ? 0 : uint64_t(Gap.Hi) - Gap.Lo;
    bool IsExact = Distance <= caps::MaxHoles;
    for (uint64_t Step = 1; IsExact && Step < Distance; ++Step)
      Both.Holes.push_back(Gap.Lo + int64_t(Step));
    for (const int64_t Hole : concat<const int64_t>(Mine.Holes, Theirs.Holes))
      if (!Mine.admits(Hole) && !Theirs.admits(Hole))
        Both.Holes.push_back(Hole);
    Both.tighten();
    if (Widen && !(Both == Mine)) {
      Both = Always;
      IsExact = false;
    }
    Changed |= !(Both == Mine);

    const Integer Subject(0, Key);
    // What a loop body learns about a value takes nothing from its head.
    if (!Math->traits(Subject).IsImprecise && !(Widen && Both == Mine)) {
      if (find(Key) && Other.find(Key) && IsExact)
        Relaxed.push_back(Key);
      else if (!IsExact || Keys.size() > 1)
        blur(Subject);
    }
    if (const Fact *Old = find(Key); Old && !(Both == *Old)) {
      Name = Math->nameFacts();
      if (Both == Always)
        Known.erase(Old);
      else
        Known[Old - Known.begin()] = Both;
    }
  }
  // Ranges cannot say how two keys that both differ were paired.
  if (Relaxed.size() > 1)
    for (const SumId Key : Relaxed)
      blur({0, Key});
  return Changed;
}

void Facts::forgetImpreciseSince(SymbolId First) {
  Name = Math->nameFacts();
  erase_if(Known, [&](const Fact &F) {
    const Traits Is = Math->traits({0, F.Key});
    return Is.IsImprecise && Is.Newest >= First;
  });
}

bool Facts::join(const Facts &Other) { return merge(Other, /*Widen=*/false); }

bool Facts::widen(const Facts &Other) { return merge(Other, /*Widen=*/true); }

bool Facts::isCompatible(const Facts &Other, bool AcrossRanks) const {
  return all_of(Known, [&](const Fact &F) {
    const Traits Is = Math->traits({0, F.Key});
    if ((AcrossRanks && Is.Varies == Variance::Differs) || Is.IsImprecise)
      return true;
    const Fact Theirs = Other.lookup(F.Key);
    const Range Common = F.Bounds.meet(Theirs.Bounds);
    return !Common.isEmpty() &&
           (!Common.isSingle() ||
            (F.admits(Common.Lo) && Theirs.admits(Common.Lo)));
  });
}

std::optional<Integer> Facts::upperBound(SymbolId Id) const {
  std::optional<Integer> Bound;
  for (const Fact &F : Known) {
    const Integer Key(0, F.Key);
    const int64_t Factor = factorOf(Math->terms(Key), Id);
    if (Factor == 0)
      continue;
    const int64_t Limit = Factor > 0 ? F.Bounds.Hi : F.Bounds.Lo;
    if (Bound || std::abs(Factor) != 1 || !F.Holes.empty() ||
        Limit == Range::Min || Limit == Range::Max)
      return std::nullopt;
    Bound =
        Math->addScaled(Math->integer(Id), Math->subtract(Limit, Key), Factor);
  }
  return Bound;
}
