//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Contents.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitidy;

static void lose(const Value &V, LostValues &Lost) {
  if (V.isReference())
    Lost.push_back(V);
}

Answer Extent::overlaps(const Facts &Known, const Extent &Other) const {
  const Answer Plain = mpitidy::overlaps(Known, Bytes, Other.Bytes);
  if (Plain != Answer::Unknown)
    return Plain;
  auto AreApart = [&](const Span &A, const Span &B) {
    return A != Span::everything() &&
           mpitidy::overlaps(Known, A, B) == Answer::No;
  };
  return AreApart(Limit, Other.Bytes) || AreApart(Other.Limit, Bytes) ||
                 AreApart(Limit, Other.Limit)
             ? Answer::No
             : Answer::Unknown;
}

Value Contents::read(const Facts &Known, const Extent &Where,
                     LostValues &Lost) const {
  bool IsAmbiguous = false;
  for (const Cell &C : reverse(Cells)) {
    const bool IsExact = C.Where.Bytes == Where.Bytes;
    if (!IsExact && C.Where.overlaps(Known, Where) == Answer::No)
      continue;
    const bool IsCovered = IsExact || covers(Known, C.Where.Bytes, Where.Bytes);
    if (IsCovered && !IsAmbiguous &&
        (!C.Stride || Where.Bytes.Size == C.Stride))
      return C.Content;
    lose(C.Content, Lost);
    IsAmbiguous = true;
    if (IsCovered)
      break;
  }
  return IsAmbiguous ? Value::unknown() : Background;
}

bool Contents::write(const Facts &Known, const Cell &New, LostValues &Lost) {
  bool Dropped = false;
  // Taking the place of the old cell keeps the order the same on all paths.
  for (Cell &C : reverse(Cells)) {
    if (C.Where.Bytes == New.Where.Bytes) {
      Dropped = C.Content.isReference();
      C = New;
      return Dropped;
    }
    if (C.Where.overlaps(Known, New.Where) != Answer::No)
      break;
  }
  erase_if(Cells, [&](const Cell &C) {
    if (!covers(Known, New.Where.Bytes, C.Where.Bytes))
      return false;
    Dropped |= C.Content.isReference();
    return true;
  });
  if (Cells.size() >= caps::MaxCells)
    reset(Value::unknown(), Lost);
  Cells.push_back(New);
  return Dropped;
}

SmallVector<Cell, 4> Contents::slice(const Facts &Known, const Extent &From,
                                     LostValues &Lost) const {
  const Extent Whole{{0, From.Bytes.Size}};
  SmallVector<Cell, 4> Result{{Whole, 0, Background}};
  for (const Cell &C : Cells) {
    if (C.Where.overlaps(Known, From) == Answer::No)
      continue;
    const Integer Begin =
        Known.algebra().subtract(C.Where.Bytes.Begin, From.Bytes.Begin);
    if (covers(Known, From.Bytes, C.Where.Bytes)) {
      Result.push_back({{{Begin, C.Where.Bytes.Size}}, C.Stride, C.Content});
    } else if (!C.isScalar() && covers(Known, C.Where.Bytes, From.Bytes)) {
      Result.assign({{Whole, C.Stride, C.Content}});
    } else {
      for (const Cell &Earlier : Result)
        lose(Earlier.Content, Lost);
      lose(C.Content, Lost);
      Result.assign({{Whole, 0, Value::unknown()}});
    }
  }
  return Result;
}

void Contents::reset(Value NewBackground, LostValues &Lost) {
  for (const Cell &C : Cells)
    lose(C.Content, Lost);
  Cells.clear();
  Background = NewBackground;
}
