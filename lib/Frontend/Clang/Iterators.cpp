//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The iterators of the modelled containers, as objects that start with the
/// address of their element. What is not lowered here is a library call.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"

using namespace clang;
using namespace mpitidy;
using ir::Operand;
using ir::Operator;

QualType mpitidy::iteratorTarget(QualType Type) {
  if (Type->isPointerType())
    return Type->getPointeeType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const std::optional<Iterator> Kind =
      Class && Class->getIdentifier() && isStandard(*Class)
          ? findIterator(Class->getName())
          : std::nullopt;
  const QualType First = Kind ? templateArgument(Type, 0) : QualType();
  return First.isNull() || Kind == Iterator::Linked ? First
                                                    : iteratorTarget(First);
}

static bool isIterator(const Expr &E) {
  return E.getType()->isRecordType() && !iteratorTarget(E.getType()).isNull();
}

Operand FunctionBuilder::position(const Expr &Iterator) {
  return Iterator.isGLValue() || isAggregate(Iterator.getType())
             ? load(operand(&Iterator), AST.VoidPtrTy)
             : operand(&Iterator);
}

Operand FunctionBuilder::iteratorAt(const Expr &E, Operand Address) {
  if (!isAggregate(E.getType()))
    return Address;
  const Operand Object = placeOf(E);
  store(Object, AST.VoidPtrTy, Address);
  return Object;
}

bool FunctionBuilder::constructIterator(Operand Object,
                                        const CXXConstructExpr &E) {
  if (!isIterator(E) || !E.getNumArgs() ||
      iteratorTarget(E.getArg(0)->getType()).isNull())
    return false;
  store(Object, AST.VoidPtrTy, position(*E.getArg(0)));
  return true;
}

std::optional<Operand> FunctionBuilder::callIterator(const CallExpr &E) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&E);
  if (!Call || !isIterator(*E.getArg(0)) || !isStandard(*E.getDirectCallee()))
    return std::nullopt;
  const Expr &Self = *E.getArg(0), &Last = *E.getArg(E.getNumArgs() - 1);
  const QualType Element = iteratorTarget(Self.getType());
  const OverloadedOperatorKind Op = Call->getOperator();
  auto Amount = [&] {
    if (Op == OO_PlusPlus || Op == OO_MinusMinus)
      return Operand::number(Op == OO_PlusPlus ? 1 : -1);
    const Operand Given = Last.isGLValue() ? read(Last) : operand(&Last);
    return Op == OO_Minus || Op == OO_MinusEqual
               ? compute(Operator::Subtract, {Operand::number(0), Given})
               : Given;
  };

  if (&Last != &Self && isIterator(Last)) {
    if (Op == OO_Equal) {
      store(operand(&Self), AST.VoidPtrTy, position(Last));
      return operand(&Self);
    }
    if (Op != OO_Minus && (!Call->isComparisonOp() || Op == OO_Spaceship))
      return std::nullopt;
    const QualType Pointer = AST.getPointerType(Element);
    const Operand Left = position(Self);
    return lowerArithmetic(BinaryOperator::getOverloadedOpcode(Op), Left,
                           Pointer, position(Last), Pointer);
  }

  switch (Op) {
  case OO_Star:
  case OO_Arrow:
    return position(Self);
  case OO_Subscript:
  case OO_Plus:
  case OO_Minus: {
    const Operand Old = position(Self);
    const Operand New = element(Old, Amount(), Element);
    return Op == OO_Subscript ? New : iteratorAt(E, New);
  }
  case OO_PlusPlus:
  case OO_MinusMinus:
  case OO_PlusEqual:
  case OO_MinusEqual: {
    const Operand Step = Amount();
    const Operand Old = position(Self);
    store(operand(&Self), AST.VoidPtrTy, element(Old, Step, Element));
    return E.isGLValue() ? operand(&Self) : iteratorAt(E, Old);
  }
  default:
    return std::nullopt;
  }
}
