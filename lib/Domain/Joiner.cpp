//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Joiner.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>
#include <numeric>

using namespace llvm;
using namespace mpitidy;

/// Whether this widening made the symbol, to stand for one place alone.
bool Joiner::isOwn(SymbolId Id, Origin From) const {
  return isWidening() && Id >= Watermark && Math.symbol(Id).From == From &&
         Math.symbol(Id).Is.Newest == Id;
}

bool Joiner::isTop(const Value &V) const {
  if (V.Tag == Value::Unknown)
    return !V.Id || isOwn(V.Id, Origin::Merged) || isOwn(V.Id, Origin::Unseen);
  return V.Tag == Value::Number &&
         isOwn(Math.asSymbol(V.Amount), Origin::Merged);
}

Value Joiner::top() {
  Changed = true;
  return Value::unknown(Math.createSymbol(Origin::Merged));
}

/// A value Start + Step * Counter that \p A and \p B are both instances of.
std::optional<Integer> Joiner::progression(Integer A, Integer B) {
  assert(isWidening() && "only a loop has a counter");
  for (auto [Id, Step] : Math.terms(A)) {
    if (!isOwn(Id, Origin::Counter))
      continue;
    const Integer Start = Math.addScaled(A, Math.integer(Id), -Step);
    const std::optional<Integer> Steps =
        Math.divideExactly(Math.subtract(B, Start), Step);
    if (Steps && Theirs.range(*Steps).Lo >= 0)
      return A;
    return std::nullopt;
  }
  const Integer Advance = Math.subtract(B, A);
  const Range Direction = Theirs.range(Advance);
  if (Direction.Lo < 0 && Direction.Hi > 0)
    return std::nullopt;
  int64_t Step = Advance.Constant;
  for (const Term &T : Math.terms(Advance))
    Step = std::gcd(Step, T.second);
  Changed = true;
  return Math.addScaled(A, Math.fresh(Origin::Counter, Range::atLeast(0)),
                        std::abs(Step) * (Direction.Lo < 0 ? -1 : 1));
}

void Joiner::join(Integer &A, Integer B) {
  if (A == B || isTop(Value::number(A)))
    return;
  // Each side may have pinned a symbol that the other still spells out.
  if (Theirs.isEqual(A, B) == Answer::Yes)
    return;
  if (isWidening()) {
    if (const std::optional<Integer> General = progression(A, B)) {
      A = *General;
      return;
    }
    A = Math.fresh(Origin::Merged);
  } else if (Mine.isEqual(A, B) == Answer::Yes) {
    A = B;
  } else {
    A = Math.fresh(Origin::Merged, Mine.range(A).join(Theirs.range(B)));
  }
  Changed = true;
}

void Joiner::join(Value &A, const Value &B) {
  if (A.CopiedBy != B.CopiedBy)
    A.CopiedBy = 0;
  if (A.Pointee != B.Pointee)
    A.Pointee = 0;
  if (A.Tag == B.Tag && A.Id == B.Id) {
    if (!A.StartedElsewhere)
      A.StartedElsewhere = B.StartedElsewhere;
    if (A.ArrayBegin != B.ArrayBegin || A.ArraySize != B.ArraySize)
      A.ArrayBegin = A.ArraySize = 0;
    join(A.Amount, B.Amount);
    return;
  }
  for (const Value &V : {A, B})
    if (V.isReference())
      Lost.push_back(V);
  if (!isTop(A))
    A = top();
}

/// The bytes that a write to \p E may touch in any iteration.
Extent Joiner::hull(const Extent &E) {
  auto Varies = [&](Integer I) {
    return isWidening() && Math.traits(I).Newest >= Watermark;
  };
  if (!Varies(E.Bytes.Begin) && !Varies(E.Bytes.Size))
    return E;
  Integer First = E.Bytes.Begin;
  for (auto [Id, Factor] : Math.terms(E.Bytes.Begin))
    if (Factor > 0 && isOwn(Id, Origin::Counter))
      First = Math.addScaled(First, Math.integer(Id), -Factor);
  if (Varies(First))
    return {E.Limit, E.Limit};
  if (E.Limit == Span::everything())
    return {{First, Span::Endless}};
  const Integer End = Math.add(E.Limit.Begin, E.Limit.Size);
  return {{First, Math.subtract(End, First)}, E.Limit};
}

/// Makes the bytes unknown, unless they are already.
void Joiner::forget(Contents &A, const Extent &Where) {
  // The newest cell that has a bearing on the bytes decides.
  bool IsUnknown = isTop(A.Background);
  for (const Cell &C : reverse(A.Cells)) {
    const bool IsTop = isTop(C.Content);
    if (IsTop ? covers(Mine, C.Where.Bytes, Where.Bytes)
              : C.Where.overlaps(Mine, Where) != Answer::No) {
      IsUnknown = IsTop;
      break;
    }
  }
  if (IsUnknown)
    return;
  for (Cell &C : A.Cells)
    if (C.Content.isReference() && covers(Mine, Where.Bytes, C.Where.Bytes))
      Lost.push_back(C.Content);
  // Only facts that both sides share may decide which cells this hides.
  A.write(Facts(Math), {Where, 0, top()}, Lost);
}

void Joiner::join(RegionId Region, Contents &A, const Contents &B) {
  // Cells in the same order at the same places join one by one.
  size_t Common = 0;
  for (auto [Left, Right] : zip(A.Cells, B.Cells)) {
    if (Left.Where.Bytes != Right.Where.Bytes || Left.Stride != Right.Stride)
      break;
    ++Common;
  }
  const bool AreAligned = Common == A.Cells.size() && Common == B.Cells.size();
  const Contents Old = AreAligned ? Contents(A.Background) : A;
  Changed |= B.HasEscaped && !A.HasEscaped;
  A.HasEscaped |= B.HasEscaped;
  if (A.Size && B.Size)
    join(*A.Size, *B.Size);
  else
    A.Size.reset();
  if (A.Capacity != B.Capacity)
    A.Capacity.reset();
  join(A.Background, B.Background);

  for (auto [Left, Right] :
       zip(A.Cells, ArrayRef(B.Cells).take_front(Common))) {
    if (Left.isScalar() || Left.Content.isSameAs(Right.Content))
      join(Left.Content, Right.Content);
    else if (!isTop(Left.Content))
      Left.Content = top();
  }
  if (AreAligned)
    return;

  // Of the others, a scalar is what both sides read there; the rest is lost.
  const ArrayRef<Cell> OldRest = ArrayRef(Old.Cells).drop_front(Common);
  const ArrayRef<Cell> NewRest = ArrayRef(B.Cells).drop_front(Common);
  SmallVector<Cell, 4> Scalars;
  SmallVector<Extent, 4> Unknowns;
  for (const Cell &C : concat<const Cell>(OldRest, NewRest)) {
    if (any_of(Scalars,
               [&](const Cell &S) { return S.Where.Bytes == C.Where.Bytes; }))
      continue;
    const Extent Hull = hull(C.Where);
    if (!C.isScalar() || Hull.Bytes != C.Where.Bytes) {
      if (C.Content.isReference())
        Lost.push_back(C.Content);
      Unknowns.push_back(Hull);
      continue;
    }
    auto Read = [&](const Contents &From, const Facts &Known) {
      const Value V = From.read(Known, C.Where, Lost);
      if (V.Tag != Value::Unknown || isTop(V))
        return V;
      return Value::number(Math.content(V.Id, Region, C.Where.Bytes.Begin, {}));
    };
    Value Joined = Read(Old, Mine);
    join(Joined, Read(B, Theirs));
    Scalars.push_back({C.Where, C.Stride, Joined});
  }

  // Rewriting what the left side had already is no change.
  const bool WasChanged = Changed;
  A.Cells.truncate(Common);
  for (const Cell &C : OldRest)
    if (!C.isScalar() && isTop(C.Content))
      A.Cells.push_back(C);
  for (const Extent &E : Unknowns)
    forget(A, E);
  const bool Forgot = Changed != WasChanged;
  for (const Cell &C : Scalars) {
    if (isTop(C.Content) && isWidening())
      forget(A, C.Where);
    else
      A.Cells.push_back(C);
  }
  Changed = WasChanged || Forgot;
}
