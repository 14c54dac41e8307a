//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the standard algorithms and input functions do to memory.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "clang/AST/Attr.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

/// Adds the accesses that the library call \p E is sure to make.
void FunctionBuilder::touchRange(const CallExpr &E, Algorithm Which) {
  const Operand First = position(*E.getArg(0));
  const Operand Bytes =
      compute(Operator::Subtract, {position(*E.getArg(1)), First});
  if (Which == Algorithm::Write || Which == Algorithm::Fill) {
    emit(Opcode::Fill, {First, Bytes, Operand()}, 1);
    return;
  }
  copy({}, First, Bytes);

  const Expr *Output = nullptr;
  for (const Expr *Argument : llvm::drop_begin(E.arguments(), 2))
    if (AST.hasSameType(Argument->getType(), E.getType()))
      Output = Argument;
  // How much arrives there depends on the types, and on any predicate.
  if (Which != Algorithm::Read && Output &&
      !iteratorTarget(E.getType()).isNull())
    when(compute(Operator::Less, {Operand::number(0), Bytes}), [&] {
      emit(Opcode::Fill, {position(*Output), Operand::number(1), Operand()}, 1);
    });
}

std::optional<Operand> FunctionBuilder::callAlgorithm(const CallExpr &E) {
  const FunctionDecl &Callee = *E.getDirectCallee();
  const std::optional<Algorithm> Which =
      Callee.getIdentifier() && Callee.isInStdNamespace() && E.getNumArgs() >= 2
          ? findAlgorithm(Callee.getName())
          : std::nullopt;
  const QualType Element =
      Which ? iteratorTarget(E.getArg(0)->getType()) : QualType();
  if (Element.isNull() || !Element.isTriviallyCopyableType(AST) ||
      !Module.sizeOf(Element))
    return std::nullopt;

  const bool IsCounted =
      Which == Algorithm::FillCount || Which == Algorithm::CopyCount;
  const bool Copies = Which == Algorithm::Copy || Which == Algorithm::CopyCount;
  const Expr &Last = *E.getArg(E.getNumArgs() - 1);
  const QualType Other =
      Copies ? iteratorTarget(Last.getType()) : Last.getType();
  if (*Which >= Algorithm::Read || Other.isNull() ||
      (Copies ? !AST.hasSameUnqualifiedType(Element, Other)
              : isAggregate(Element) || isAggregate(Other))) {
    if (!IsCounted)
      touchRange(E, *Which);
    return std::nullopt;
  }

  const Operand Stride = dynamicSize(Element);
  Operand First = position(*E.getArg(0));
  const Operand Count =
      IsCounted
          ? operand(E.getArg(1))
          : compute(Operator::Divide, {compute(Operator::Subtract,
                                               {position(*E.getArg(1)), First}),
                                       Stride});
  if (Copies) {
    const Operand Source = std::exchange(First, position(Last));
    copy(First, Source, compute(Operator::Multiply, {Count, Stride}));
  } else {
    const Operand Value = read(Last);
    emit(Opcode::Fill,
         {First, Count, Element->isFloatingType() ? Operand() : Value},
         Stride.Value);
  }
  return iteratorAt(E, element(First, Count, Element));
}

/// Marks the integers that the call \p E has scanned or extracted from a
/// stream.
void FunctionBuilder::readInputs(const CallExpr &E) {
  const FunctionDecl &Callee = *E.getDirectCallee();
  const auto *Format = Callee.getAttr<FormatAttr>();
  const bool Scans = Format && Format->getType()->isStr("scanf");
  if (!Scans && (Callee.getOverloadedOperator() != OO_GreaterGreater ||
                 !isStandard(Callee)))
    return;
  for (const Expr *Argument : llvm::drop_begin(E.arguments())) {
    const QualType Type =
        Scans ? Argument->getType()->getPointeeType() : Argument->getType();
    if ((Scans || Argument->isLValue()) && !Type.isNull() &&
        !Type.isConstQualified() && Type->isIntegerType() &&
        Module.sizeOf(Type) > 1)
      call(Primitive::ReadInput,
           {operand(Argument), Operand::number(1), dynamicSize(Type)});
  }
}
