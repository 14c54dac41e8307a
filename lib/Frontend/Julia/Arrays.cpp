//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Arrays, tuples and references, which all have data and a length.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

static const Operand One = Operand::number(1);

Value FunctionLowering::wrap(Operand Memory, Operand Count, int64_t Element) {
  const Operand Object = newObject();
  store(slot(Object, Data), Memory);
  store(slot(Object, Length), Count);
  if (isWordSized(Element))
    store(slot(Object, DatatypeSlot), {Operand::Constant, Element});
  return {Object, Value::Array, Element};
}

Value FunctionLowering::newArray(ArrayRef<Operand> Shape, int64_t Element,
                                 Operand Filler) {
  Operand Count = Shape.empty() ? One : Shape.front();
  for (const Operand Extent : Shape.drop_front(!Shape.empty()))
    Count = compute(Operator::Multiply, Count, Extent);
  const Operand Memory =
      call(Primitive::Allocate,
           compute(Operator::Multiply, Count, Operand::number(Word)));
  emit(Opcode::Fill, {Memory, Count, Filler}, Word);
  const Value Array = wrap(Memory, Count, Element);
  for (auto [Index, Extent] : enumerate(Shape.take_front(2)))
    store(slot(Array.Op, Rows + Index), Extent);
  return Array;
}

Value FunctionLowering::list(ArrayRef<Value> Elements, int64_t Element) {
  const Operand Memory =
      call(Primitive::Allocate, Operand::number(Elements.size() * Word));
  for (auto [Index, Each] : enumerate(Elements))
    store(slot(Memory, Index), Each.Op);
  return wrap(Memory, Operand::number(Elements.size()), Element);
}

Value FunctionLowering::literal(ArrayRef<Node> Elements, int64_t Element) {
  const Arguments Parts = arguments(Elements);
  if (Parts.IsSpread) {
    callUnknown(Unit.library("tuple"), Parts);
    return {{}, Value::Array};
  }
  if (!Parts.Keywords.empty()) {
    const Operand Object = newObject();
    for (const Argument &Each : Parts.Keywords)
      store(member(Object, Unit.member(Each.Keyword).first, 0), Each.Given.Op);
    // It may also be taken apart by position.
    store(slot(Object, Data),
          dataOf(list(map_to_vector(
              Parts.Keywords, [](const Argument &A) { return A.Given; }))));
    return {Object};
  }
  for (const auto &[Kind, Type] :
       {std::pair("float", "Base.Float64"), std::pair("int", "Base.Int64")})
    if (!Element && !Elements.empty() &&
        all_of(Elements, [Kind = Kind](const Node &N) {
          return N.is(Kind) &&
                 N.spelling().find_first_of("xtf") == StringRef::npos;
        }))
      Element = datatypeOf(Type);
  return list(map_to_vector(Parts.Positional,
                            [](const Argument &A) { return A.Given; }),
              Element);
}

Operand FunctionLowering::resize(const Value &Array, Operand Count) {
  const Operand Memory =
      call(Primitive::Resize, {dataOf(Array), compute(Operator::Multiply, Count,
                                                      Operand::number(Word))});
  store(slot(Array.Op, Data), Memory);
  store(slot(Array.Op, Length), Count);
  store(slot(Array.Op, Rows), Count);
  return Memory;
}

void FunctionLowering::push(const Value &Array, Operand V) {
  const Operand Before = lengthOf(Array);
  store(
      result(emit(Opcode::Offset,
                  {resize(Array, compute(Operator::Add, Before, One)), Before},
                  Word)),
      V);
}

Value FunctionLowering::comprehension(const Node &Generator, int64_t Element) {
  const Operand Held = newCell();
  store(Held, list({}, Element).Op);
  generate(Generator.from(1), [&] {
    declareAssigned(Generator[0]);
    const Operand Each = value(Generator[0]).Op;
    push({load(Held)}, Each);
    return Value();
  });
  const Value Result{load(Held), Value::Array, Element};
  // Over several ranges, it has a shape that we do not keep.
  if (Generator[1].Kids.size() > 1)
    store(slot(Result.Op, Rows), {});
  emit(Opcode::End, Held);
  return Result;
}

Operand FunctionLowering::extent(const Value &Array, size_t Dimension,
                                 size_t Rank) {
  if (Rank == 1)
    return lengthOf(Array);
  return Dimension < 2 ? load(slot(Array.Op, Rows + Dimension)) : Operand();
}

Value FunctionLowering::element(const Value &Array, Operand Before) {
  Value Result;
  Result.Address = result(emit(Opcode::Offset, {dataOf(Array), Before}, Word));
  Result.Op = load(Result.Address);
  return Result;
}

void FunctionLowering::touch(const Value &Array) {
  if (Array.Op.Tag == Operand::Temp &&
      (Array.Is == Value::Array || Array.Is == Value::Unknown))
    emit(Opcode::Load, dataOf(Array), Word).Type = ir::Scalar::Untracked;
}

void FunctionLowering::overwrite(const Value &Array, Operand Filler) {
  if (Array.Op.Tag != Operand::Temp)
    return;
  // The requests in it may have other names, through which they are completed.
  const Operand Memory = dataOf(Array);
  if (Filler.Tag != Operand::Constant)
    escape(Memory);
  emit(Opcode::Fill, {Memory, lengthOf(Array), Filler}, Word);
}

/// \p Parts are an array and its indices. For a target, an element is not read.
Value FunctionLowering::index(ArrayRef<Node> Parts, bool IsView,
                              bool IsTarget) {
  const Value Array = value(Parts.front());
  const ArrayRef<Node> Indices = Parts.drop_front();
  if (Array.Is == Value::Type)
    return literal(Indices, Array.Element);

  // A part is contiguous if only its first index is a range.
  Operand Before = Operand::number(0), Stride = One, Count;
  bool IsPart = false, IsContiguous = true;
  for (auto [Dimension, Index] : enumerate(Indices)) {
    auto Extent = [&, Dimension = Dimension] {
      return extent(Array, Dimension, Indices.size());
    };
    const SaveAndRestore<function_ref<Operand()>> Meant(LastIndex, Extent);
    Value First{One};
    const bool IsRange =
        Index.is("call") && Index[0].isName(":") && Index.Kids.size() == 3;
    if (IsRange) {
      First.Op = value(Index[1]).Op;
      Count = compute(Operator::Add,
                      compute(Operator::Subtract, value(Index[2]).Op, First.Op),
                      One);
    } else if (Index.isName(":")) {
      Count = Extent();
    } else {
      First = value(Index);
    }
    const bool IsScattered =
        First.Is == Value::Array || First.Is == Value::Range || Index.is("...");
    const bool IsSeveral = IsRange || IsScattered || Index.isName(":");
    IsPart |= IsSeveral;
    IsContiguous &= !IsScattered && (!IsSeveral || Dimension == 0);
    const Operand Skipped = compute(Operator::Subtract, First.Op, One);
    Before = Dimension ? compute(Operator::Add, Before,
                                 compute(Operator::Multiply, Skipped, Stride))
                       : Skipped;
    if (Dimension + 1 != Indices.size())
      Stride =
          Dimension ? compute(Operator::Multiply, Stride, Extent()) : Extent();
  }
  if (!IsPart && !IsTarget && !(IsView && !MakesViews))
    return element(Array, Before);
  const Operand Start =
      result(emit(Opcode::Offset, {dataOf(Array), Before}, Word));
  if (!IsPart && IsTarget)
    return {{}, Value::Unknown, 0, false, nullptr, Start};
  if (IsView && IsPart && IsContiguous)
    return wrap(Start, Count, Array.Element);

  if (!IsView && IsContiguous)
    emit(Opcode::Load, Start, Word).Type = ir::Scalar::Untracked;
  // What it holds now has other names too.
  escape(dataOf(Array));
  if (IsView)
    return {{}, Value::Array};
  Value Copy =
      wrap(newObject(), IsContiguous ? Count : Operand(), Array.Element);
  Copy.IsCopy = true;
  return Copy;
}
