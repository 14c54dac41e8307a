//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The standard algorithms that fill and copy contiguous memory.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

/// What \p Iterator points to, if it is a pointer or holds just one.
static QualType targetOf(QualType Iterator) {
  const CXXRecordDecl *Class = Iterator->getAsCXXRecordDecl();
  if (Class && Class->getIdentifier() && isStandard(*Class) &&
      isContiguousIterator(Class->getName()))
    Iterator = templateArgument(Iterator, 0);
  return Iterator->isPointerType() ? Iterator->getPointeeType() : QualType();
}

std::optional<Operand> FunctionBuilder::callAlgorithm(const CallExpr &E) {
  const FunctionDecl &Callee = *E.getDirectCallee();
  const std::optional<Algorithm> Which =
      Callee.getIdentifier() && Callee.isInStdNamespace() && E.getNumArgs() == 3
          ? findAlgorithm(Callee.getName())
          : std::nullopt;
  const QualType Element =
      Which ? targetOf(E.getArg(0)->getType()) : QualType();
  if (Element.isNull() || !Element.isTriviallyCopyableType(AST) ||
      !Module.sizeOf(Element))
    return std::nullopt;
  const Expr &Third = *E.getArg(2);
  const bool Copies = Which == Algorithm::Copy || Which == Algorithm::CopyCount;
  const QualType Other = Copies ? targetOf(Third.getType()) : Third.getType();
  if (Other.isNull() || (Copies ? !AST.hasSameUnqualifiedType(Element, Other)
                                : isAggregate(Element) || isAggregate(Other)))
    return std::nullopt;

  auto Position = [&](const Expr *Iterator) {
    return isAggregate(Iterator->getType())
               ? load(operand(Iterator), AST.VoidPtrTy)
               : operand(Iterator);
  };
  const Operand Stride = dynamicSize(Element);
  Operand First = Position(E.getArg(0));
  const Operand Count =
      Which == Algorithm::FillCount || Which == Algorithm::CopyCount
          ? operand(E.getArg(1))
          : compute(Operator::Divide, {compute(Operator::Subtract,
                                               {Position(E.getArg(1)), First}),
                                       Stride});
  if (Copies) {
    const Operand Source = std::exchange(First, Position(&Third));
    copy(First, Source, compute(Operator::Multiply, {Count, Stride}));
  } else {
    const Operand Value = read(Third);
    emit(Opcode::Fill,
         {First, Count, Element->isFloatingType() ? Operand() : Value},
         Stride.Value);
  }
  const Operand End = element(First, Count, Element);
  if (!isAggregate(E.getType()))
    return End;
  const Operand Result = placeOf(E);
  store(Result, AST.VoidPtrTy, End);
  return Result;
}
