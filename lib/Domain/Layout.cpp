//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Layout.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

/// The datatype of the value in a pair.
static const Datatype &valueType(const Datatype &Pair) {
  assert(Pair.isPair() && "only a pair has a value");
  return *find_if(predefinedDatatypes(), [&](const Datatype &D) {
    return D.Parts == Datatype::Single && D.Holds == Pair.Holds &&
           D.Size == Pair.Size;
  });
}

Layout Layout::predefined(const Datatype &Type, const ir::Module &Target) {
  const int64_t Part = Type.partSize(Target);
  Layout L;
  L.Alignment = Part;
  L.Size = L.End = L.Extent = Type.Parts == Datatype::Single ? Part : 2 * Part;
  switch (Type.Parts) {
  case Datatype::Single:
  case Datatype::Complex:
    L.Blocks = {{0, 1, &Type, L.Size.Constant}};
    break;
  case Datatype::Pair:
    L.Blocks = {{0, 2, &valueType(Type), Part}};
    break;
  case Datatype::PairWithInt: {
    const Datatype &Int = *datatypeFor("int");
    L.Alignment = std::max<int64_t>(Part, Int.Size);
    L.Blocks = {{0, 1, &valueType(Type), Part},
                {L.Alignment, 1, &Int, Int.Size}};
    L.Size = Part + Int.Size;
    L.End = L.Alignment + Int.Size;
    L.Extent = 2 * L.Alignment;
    return L;
  }
  }
  L.Uniform = L.Blocks.front().Type;
  return L;
}

/// Continues the type map of \p L with \p Blocks, moved by \p Shift.
static void extend(Algebra &Math, Layout &L, ArrayRef<Layout::Block> Blocks,
                   Integer Shift) {
  for (Layout::Block B : Blocks) {
    if (!L.IsComplete)
      return;
    B.Offset = Math.add(B.Offset, Shift);
    Layout::Block *Last = L.Blocks.empty() ? nullptr : &L.Blocks.back();
    if (Last && Last->Type == B.Type &&
        Math.add(Last->Offset, Last->bytes(Math).Size) == B.Offset)
      Last->Count = Math.add(Last->Count, B.Count);
    else if (L.Blocks.size() == caps::MaxLayoutBlocks)
      L.IsComplete = false;
    else
      L.Blocks.push_back(B);
  }
}

Layout Layout::repeat(const Facts &Known, Integer Count, Integer Stride) const {
  Algebra &Math = Known.algebra();
  if (Known.range(Count).Hi <= 0)
    return {};
  Layout L = *this;
  L.Size = Math.multiply(Size, Count);
  const Integer Travel = Math.multiply(Math.subtract(Count, 1), Stride);
  if (Known.range(Stride).Hi < 0) {
    L.Begin = Math.add(Begin, Travel);
    L.LowerBound = Math.add(LowerBound, Travel);
    L.Extent = Math.subtract(Extent, Travel);
  } else {
    L.End = Math.add(End, Travel);
    L.Extent = Math.add(Extent, Travel);
  }

  if (isDense() && Size == Stride) {
    L.Blocks[0].Count = Math.multiply(Blocks[0].Count, Count);
    return L;
  }
  const int64_t Certain =
      std::clamp<int64_t>(Known.range(Count).Lo, 1, caps::MaxLayoutBlocks);
  for (int64_t Copy = 1; Copy < Certain; ++Copy)
    extend(Math, L, Blocks, Math.addScaled(0, Stride, Copy));
  L.IsComplete &= Known.constant(Count) == Certain;
  return L;
}

Layout Layout::shift(Algebra &Math, Integer Bytes) const {
  Layout L = *this;
  for (Block &B : L.Blocks)
    B.Offset = Math.add(B.Offset, Bytes);
  for (Integer *Bound : {&L.Begin, &L.End, &L.LowerBound})
    *Bound = Math.add(*Bound, Bytes);
  return L;
}

Layout Layout::scatter(Algebra &Math) const {
  Layout L;
  L.IsComplete = false;
  L.Uniform = Uniform;
  for (Integer *Quantity :
       {&L.Size, &L.Begin, &L.End, &L.LowerBound, &L.Extent})
    *Quantity = Math.fresh(Origin::Merged);
  return L;
}

static Integer extreme(const Facts &Known, Integer A, Integer B, bool IsMax) {
  if (Known.isLess(A, B) == Answer::No)
    return IsMax ? A : B;
  if (Known.isLess(B, A) == Answer::No || Known.isLessAsLength(A, B))
    return IsMax ? B : A;
  return Known.algebra().fresh(Origin::Merged);
}

void Layout::append(const Facts &Known, const Layout &Next) {
  if (Next.isEmpty())
    return;
  if (isEmpty()) {
    *this = Next;
    return;
  }
  Algebra &Math = Known.algebra();
  extend(Math, *this, Next.Blocks, 0);
  IsComplete &= Next.IsComplete;
  HasAddresses |= Next.HasAddresses;
  if (Uniform != Next.Uniform)
    Uniform = nullptr;
  Size = Math.add(Size, Next.Size);
  Begin = extreme(Known, Begin, Next.Begin, /*IsMax=*/false);
  End = extreme(Known, End, Next.End, /*IsMax=*/true);
  Alignment = std::max(Alignment, Next.Alignment);

  // Bounds that the program has set take precedence over those of the data.
  if (IsResized != Next.IsResized) {
    if (Next.IsResized)
      resize(Next.LowerBound, Next.Extent);
    return;
  }
  const Integer UpperBound =
      extreme(Known, Math.add(LowerBound, Extent),
              Math.add(Next.LowerBound, Next.Extent), /*IsMax=*/true);
  LowerBound = extreme(Known, LowerBound, Next.LowerBound, /*IsMax=*/false);
  Extent = Math.subtract(UpperBound, LowerBound);
}

void Layout::resize(Integer NewLowerBound, Integer NewExtent) {
  LowerBound = NewLowerBound;
  Extent = NewExtent;
  IsResized = true;
}

void Layout::pad(Algebra &Math) {
  assert(Alignment > 0 && "every datatype has an alignment");
  if (IsResized || Math.divideExactly(Extent, Alignment))
    return;
  Extent = Extent.isConstant() && Extent.Constant > 0
               ? Integer(alignTo(Extent.Constant, Alignment))
               : Math.fresh(Origin::Merged);
}
