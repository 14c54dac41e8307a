//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operators on numbers, pointers and handles.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"

using namespace llvm;
using namespace mpitidy;
using ir::Operator;

static bool isHandle(const Value &V, const State &S) {
  const Handle *H = S.handle(V);
  return S.operation(V) || (H && !H->MayBeNull) || V.Tag == Value::Function;
}

/// Whether \p V is provably an object of the program, and so equal to no
/// number.
static bool isObject(const Value &V, const State &S) {
  return isHandle(V, S) ||
         (V.Tag == Value::Pointer && !S.context().Regions[V.Id].Address);
}

static Integer compare(const ir::Instruction &I, Integer A, Integer B,
                       State &S) {
  Algebra &Math = S.context().Math;
  S.ComparedDistance = S.Known.constant(Math.subtract(B, A));
  // A negative number that is read as unsigned is a very large one.
  if (I.Op == Operator::Less && I.Type == ir::Scalar::Unsigned) {
    const bool LeftWraps = S.Known.range(A).Hi < 0;
    if (LeftWraps != (S.Known.range(B).Hi < 0))
      return !LeftWraps;
  }
  return Math.apply(I.Op, A, B);
}

Value mpitidy::compute(const ir::Instruction &I, const Value &Left,
                       const Value &Right, State &S) {
  Algebra &Math = S.context().Math;
  if (I.Type == ir::Scalar::Untracked) {
    const bool IsRemote =
        Math.traits(Left.Amount).IsRemote || Math.traits(Right.Amount).IsRemote;
    return Value::number(
        Math.fresh(IsRemote ? Origin::Remote : Origin::Received, {0, 1}));
  }
  if (I.Op == Operator::Test || I.Op == Operator::Not) {
    if (isObject(Left, S))
      return Value::number(I.Op == Operator::Test);
    const Value Base =
        Left.Tag == Value::Pointer ? Value::pointer(Left.Id) : Left;
    return Value::number(Math.apply(I.Op, S.asNumber(Base)));
  }

  const bool IsComparison = I.Op == Operator::Less || I.Op == Operator::Equal;
  if (Left.Tag == Value::Pointer && Right.Tag == Value::Pointer &&
      Left.Id == Right.Id) {
    if (IsComparison)
      return Value::number(compare(I, Left.Amount, Right.Amount, S));
    if (I.Op == Operator::Subtract)
      return Value::number(Math.subtract(Left.Amount, Right.Amount));
  }
  if (I.Op == Operator::Equal && (isObject(Left, S) || isObject(Right, S))) {
    auto IsDefinite = [&](const Value &V) {
      return isObject(V, S) ||
             (V.Tag == Value::Number && V.Amount.isConstant());
    };
    if (IsDefinite(Left) && IsDefinite(Right))
      return Value::number(Left.isSameAs(Right));
    // What was there before an object was created is not its handle.
    const auto [New, Old] = Left.Tag == Value::Handle ? std::pair(Left, Right)
                                                      : std::pair(Right, Left);
    const Traits Is = Math.traits(Old.Amount);
    if (S.handle(New) && Old.Tag == Value::Number && !Is.IsImprecise &&
        Is.Newest < Math.traits(New.Amount).Newest)
      return Value::number(0);
  }
  if (IsComparison)
    return Value::number(compare(I, S.asNumber(Left), S.asNumber(Right), S));

  // A handle or pointer may be rebuilt from the number that it turns into.
  for (const Value &V : {Left, Right})
    if (isObject(V, S) || V.Tag == Value::Handle)
      S.escape(V);
  return Value::number(Math.apply(I.Op, S.asNumber(Left), S.asNumber(Right)));
}
