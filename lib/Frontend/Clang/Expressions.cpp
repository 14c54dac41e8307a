//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scalar expressions and addresses.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "Spelling.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

const Expr *mpitidy::strip(const Expr *E) {
  for (E = E->IgnoreParens(); isa<FullExpr>(E); E = E->IgnoreParens())
    E = cast<FullExpr>(E)->getSubExpr();
  return E;
}

static bool isFloating(QualType Type) {
  return !Type->isIntegralOrEnumerationType() && !Type->isPointerType() &&
         !Type->isNullPtrType();
}

/// What the CFG does not list, such as a default argument, is lowered here.
Operand FunctionBuilder::operand(const Expr *E) {
  if (!E)
    return {};
  E = strip(E);
  if (auto It = Values.find(E); It != Values.end())
    return It->second;
  return lowerExpression(*E);
}

ir::TextId FunctionBuilder::requestName(const Expr &E) {
  const Expr *Range = Ranges.lookup(E.IgnoreParenImpCasts());
  if (isa<MaterializeTemporaryExpr>(E) || !mentionsRequest(Range ? *Range : E))
    return 0;
  return Module.text(Range ? spell(*Range, AST) + "[i]" : spell(E, AST));
}

Operand FunctionBuilder::lowerExpression(const Expr &E) {
  if (const std::optional<int64_t> Constant = spelledConstant(E, AST))
    return {Operand::Constant, *Constant};
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return lowerCast(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return lowerBinary(*Binary);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return lowerCall(*Call);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E))
    return lowerConstruction(*Construct);

  switch (E.getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return lowerReference(cast<DeclRefExpr>(E));
  case Stmt::MemberExprClass:
    return lowerMember(cast<MemberExpr>(E));
  case Stmt::UnaryOperatorClass:
    return lowerUnary(cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto &Subscript = cast<ArraySubscriptExpr>(E);
    const Operand Base = operand(Subscript.getBase());
    return element(Base, operand(Subscript.getIdx()), E.getType());
  }
  case Stmt::CXXThisExprClass:
    return thisPointer();
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::ImplicitValueInitExprClass:
    return Operand::number(0);
  case Stmt::FloatingLiteralClass:
  case Stmt::ImaginaryLiteralClass:
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass:
  case Stmt::CXXPseudoDestructorExprClass:
    return {};
  case Stmt::ParenExprClass:
  case Stmt::ConstantExprClass:
  case Stmt::ExprWithCleanupsClass:
  case Stmt::GenericSelectionExprClass:
  case Stmt::ChooseExprClass:
    return strip(&E) == &E ? Operand() : operand(&E);
  case Stmt::OpaqueValueExprClass:
    return operand(cast<OpaqueValueExpr>(E).getSourceExpr());
  case Stmt::CXXDefaultArgExprClass:
    return operand(cast<CXXDefaultArgExpr>(E).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return operand(cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return operand(cast<SubstNonTypeTemplateParmExpr>(E).getReplacement());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return operand(cast<CXXRewrittenBinaryOperator>(E).getSemanticForm());
  case Stmt::StmtExprClass: {
    const CompoundStmt &Body = *cast<StmtExpr>(E).getSubStmt();
    return operand(dyn_cast_or_null<Expr>(Body.body_back()));
  }
  case Stmt::CXXBindTemporaryExprClass:
    return bindTemporary(cast<CXXBindTemporaryExpr>(E));
  case Stmt::MaterializeTemporaryExprClass:
    return lowerTemporary(E, *cast<MaterializeTemporaryExpr>(E).getSubExpr());
  case Stmt::CompoundLiteralExprClass: {
    const Expr &Init = *cast<CompoundLiteralExpr>(E).getInitializer();
    return E.isGLValue() ? lowerTemporary(E, Init) : operand(&Init);
  }
  case Stmt::InitListExprClass:
  case Stmt::CXXParenListInitExprClass:
  case Stmt::CXXStdInitializerListExprClass:
    return lowerList(E);
  case Stmt::LambdaExprClass:
    return lowerLambda(cast<LambdaExpr>(E));
  case Stmt::CXXNewExprClass:
    return lowerNew(cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass:
    return call(Primitive::Release,
                operand(cast<CXXDeleteExpr>(E).getArgument()));
  case Stmt::CoawaitExprClass:
  case Stmt::CoyieldExprClass:
    // Any code may run while it is suspended.
    call(Operand(), {});
    return operand(cast<CoroutineSuspendExpr>(E).getResumeExpr());
  case Stmt::CXXThrowExprClass:
    lowerThrow(cast<CXXThrowExpr>(E));
    return {};
  default:
    return lowerUnknown(E);
  }
}

/// Literals, sizeof and the like are constants. Anything else is given up on.
Operand FunctionBuilder::lowerUnknown(const Expr &E) {
  Expr::EvalResult Result;
  if (E.isPRValue() && E.EvaluateAsInt(Result, AST))
    return toOperand(Result.Val.getInt());
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E))
    return dynamicSize(Size->getTypeOfArgument());

  SmallVector<Operand> Operands;
  for (const Stmt *Child : E.children())
    if (const auto *Part = dyn_cast_or_null<Expr>(Child))
      Operands.push_back(Values.lookup(strip(Part)));
  if (isa<AtomicExpr>(E))
    return call(Primitive::MemoryFence, Operands);
  if (!E.isPRValue() || !isAggregate(E.getType()))
    return opaque(E.getStmtClassName(), Operands);
  opaque(E.getStmtClassName(), Operands);
  const Operand Object = placeOf(E);
  emit(Opcode::Fill, {Object, dynamicSize(E.getType()), Operand()}, 1);
  return Object;
}

std::optional<Operand> FunctionBuilder::lowerConstant(const ValueDecl &D) {
  const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D);
  const auto *Var = dyn_cast<VarDecl>(&D);
  const Expr *Init = Enumerator ? Enumerator->getInitExpr() : nullptr;
  if (Var && Var->getType().isConstQualified() &&
      !Var->getType().isVolatileQualified() && !isa<ParmVarDecl>(Var))
    Init = Var->getAnyInitializer();
  if (Init && Init->isValueDependent())
    return std::nullopt;
  // The compiler's value for an MPI constant is not the model's.
  if (Init && mentionsConstant(*Init, AST))
    return Init->isEvaluatable(AST) ? std::optional(operand(Init))
                                    : std::nullopt;
  if (Enumerator)
    return toOperand(Enumerator->getInitVal());
  Expr::EvalResult Result;
  if (Init && Init->EvaluateAsInt(Result, AST))
    return toOperand(Result.Val.getInt());
  return std::nullopt;
}

Operand FunctionBuilder::lowerReference(const DeclRefExpr &E) {
  if (auto It = Privates.find(&E); It != Privates.end())
    return It->second;
  const ValueDecl &D = *E.getDecl();
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Module.function(*Function);
  if (isa<EnumConstantDecl>(D))
    return lowerConstant(D).value_or(Operand());
  return variable(D);
}

Operand FunctionBuilder::lowerMember(const MemberExpr &E) {
  const ValueDecl &D = *E.getMemberDecl();
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D))
    return Method->isStatic() ? Module.function(*Method) : Operand();
  if (isa<EnumConstantDecl>(D))
    return lowerConstant(D).value_or(Operand());
  const auto *Field = dyn_cast<FieldDecl>(&D);
  if (!Field)
    return variable(D);
  if (Field->isBitField())
    return {};
  const Operand Address =
      member(operand(E.getBase()), offsetOf(*Field), Module.field(*Field));
  return Field->getType()->isReferenceType() ? load(Address, AST.VoidPtrTy)
                                             : Address;
}

Operand FunctionBuilder::element(Operand Address, Operand Index,
                                 QualType Type) {
  if (Type->isVariableArrayType())
    return offset(Address,
                  compute(Operator::Multiply, {Index, dynamicSize(Type)}));
  return offset(Address, Index, std::max<int64_t>(Module.sizeOf(Type), 1));
}

Operand FunctionBuilder::read(const Expr &Location) {
  if (const auto *Ref = dyn_cast<DeclRefExpr>(strip(&Location))) {
    const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
    // A lambda need not capture a constant.
    if (Var && (!Var->hasLocalStorage() || Var->getDeclContext() != &FD))
      if (const std::optional<Operand> Constant = lowerConstant(*Var))
        return *Constant;
  }
  const Operand Address = operand(&Location);
  const QualType Type = Location.getType();
  // Most pointers are plain, and their targets' fields are costly to search.
  const bool IsHandle = !Type->isPointerType() ||
                        ((!isa<DeclRefExpr, MemberExpr>(strip(&Location)) ||
                          holdsRequests(Type)) &&
                         !mentionsRequest(Type->getPointeeType()));
  return load(Address, Type, IsHandle ? requestName(Location) : 0);
}

/// Stores, and gives the value of the assignment or increment \p E.
Operand FunctionBuilder::assign(const Expr &E, const Expr &Location,
                                Operand Value) {
  const Operand Address = operand(&Location);
  const llvm::SaveAndRestore At(Loc, Location.getBeginLoc());
  store(Address, Location.getType(), Value);
  return E.isGLValue() ? Address : Value;
}

Operand FunctionBuilder::lowerClassCast(const CastExpr &E) {
  const bool IsDown = E.getCastKind() == CK_BaseToDerived;
  QualType Derived = IsDown ? E.getType() : E.getSubExpr()->getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  const Operand Object = operand(E.getSubExpr());
  // These have a layout of our own.
  if (!elementType(Derived).isNull() || !iteratorTarget(Derived).isNull())
    return Object;
  int64_t Total = 0;
  for (const CXXBaseSpecifier *Base : E.path()) {
    const std::optional<int64_t> Offset =
        baseOffset(*Derived->getAsCXXRecordDecl(), Base->getType());
    if (!Offset)
      return isStandard(*Derived->getAsCXXRecordDecl())
                 ? Operand()
                 : opaque("virtual base", Object);
    Total += *Offset;
    Derived = Base->getType();
  }
  return offset(Object, IsDown ? -Total : Total);
}

Operand FunctionBuilder::lowerPointerCast(const CastExpr &E) {
  const Operand Address = operand(E.getSubExpr());
  const QualType From = E.getSubExpr()->getType()->getPointeeType();
  const QualType To = E.getType()->getPointeeType();
  if (From.isNull() || To.isNull() || From->isCharType() ||
      !(To->isVoidType() || To->isCharType()))
    return Address;
  const ir::TypeId Pointee = From->isVoidType() ? 0 : Module.type(From);
  ir::Instruction &I = emit(Opcode::Erase, Address);
  I.Pointee = Pointee;
  return result(I);
}

Operand FunctionBuilder::lowerCast(const CastExpr &E) {
  const Expr &Source = *E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue: {
    if (!isAggregate(E.getType()))
      return read(Source);
    if (!Places.contains(&E))
      return operand(&Source);
    const Operand Target = placeOf(E);
    copy(Target, operand(&Source), dynamicSize(E.getType()),
         requestName(Source));
    return Target;
  }
  case CK_ArrayToPointerDecay: {
    // A last member of one element may be the start of a longer array.
    const Operand Array = operand(&Source);
    const int64_t Size = Module.sizeOf(Source.getType());
    if (!isa<MemberExpr>(strip(&Source)) || !Size ||
        Source.isFlexibleArrayMemberLike(
            AST, LangOptions::StrictFlexArraysLevelKind::OneZeroOrIncomplete))
      return Array;
    return result(emit(Opcode::Narrow, Array, Size));
  }
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return compute(Operator::Test, operand(&Source));
  case CK_FloatingToBoolean:
    return compute(Operator::Test, operand(&Source), ir::Scalar::Untracked);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return lowerClassCast(E);
  case CK_BitCast:
    return lowerPointerCast(E);
  case CK_NullToPointer:
    return Operand::number(0);
  case CK_Dynamic:
  case CK_LValueToRValueBitCast:
  case CK_ToUnion:
    return lowerUnknown(E);
  case CK_FloatingToIntegral:
  case CK_IntegralToFloating:
    return derive(operand(&Source));
  case CK_ToVoid:
    return {};
  default:
    return operand(&Source);
  }
}

Operand FunctionBuilder::lowerUnary(const UnaryOperator &E) {
  const Expr &Source = *E.getSubExpr();
  const QualType Type = Source.getType();
  if (E.isIncrementDecrementOp()) {
    const Operand Old = read(Source);
    const Operand Step = Operand::number(E.isIncrementOp() ? 1 : -1);
    const Operand New =
        assign(E, Source, lowerArithmetic(BO_Add, Old, Type, Step, AST.IntTy));
    return E.isPostfix() ? Old : New;
  }
  const Operand Value = operand(&Source);
  switch (E.getOpcode()) {
  case UO_Minus:
    if (Value.Tag == Operand::Number && Value.Value == int32_t(Value.Value))
      return Operand::number(-Value.Value);
    return lowerArithmetic(BO_Sub, Operand::number(0), Type, Value, Type);
  case UO_Not:
    return lowerArithmetic(BO_Sub, Operand::number(-1), Type, Value, Type);
  case UO_LNot:
    return compute(Operator::Not, Value,
                   isFloating(Type) ? ir::Scalar::Untracked
                                    : ir::Scalar::Signed);
  case UO_Real:
  case UO_Imag:
    return {};
  default:
    return Value;
  }
}

static Operator operatorFor(BinaryOperatorKind Op) {
  switch (Op) {
  case BO_Add:
    return Operator::Add;
  case BO_Sub:
    return Operator::Subtract;
  case BO_Mul:
    return Operator::Multiply;
  case BO_Div:
    return Operator::Divide;
  case BO_Rem:
    return Operator::Remainder;
  case BO_And:
    return Operator::And;
  case BO_Or:
    return Operator::Or;
  case BO_Xor:
    return Operator::Xor;
  case BO_Shl:
    return Operator::ShiftLeft;
  case BO_Shr:
    return Operator::ShiftRight;
  case BO_EQ:
  case BO_NE:
    return Operator::Equal;
  default:
    return Operator::Less;
  }
}

Operand FunctionBuilder::lowerArithmetic(BinaryOperatorKind Op, Operand Left,
                                         QualType LeftType, Operand Right,
                                         QualType RightType) {
  const bool IsFloating = isFloating(LeftType) || isFloating(RightType);
  if (BinaryOperator::isComparisonOp(Op)) {
    if (Op == BO_GT || Op == BO_LE)
      std::swap(Left, Right);
    ir::Scalar Type = IsFloating ? ir::Scalar::Untracked : ir::Scalar::Signed;
    if (LeftType->isUnsignedIntegerType())
      Type = ir::Scalar::Unsigned;
    const Operand Holds = compute(operatorFor(Op), {Left, Right}, Type);
    return Op == BO_NE || Op == BO_LE || Op == BO_GE
               ? compute(Operator::Not, Holds)
               : Holds;
  }
  if (IsFloating)
    return derive({Left, Right});
  if (LeftType->isPointerType() && RightType->isPointerType()) {
    const Operand Bytes = compute(Operator::Subtract, {Left, Right});
    return compute(Operator::Divide,
                   {Bytes, dynamicSize(LeftType->getPointeeType())});
  }
  if (RightType->isPointerType())
    return element(Right, Left, RightType->getPointeeType());
  if (!LeftType->isPointerType())
    return compute(operatorFor(Op), {Left, Right});
  if (Op == BO_Sub)
    Right = compute(Operator::Subtract, {Operand::number(0), Right});
  return element(Left, Right, LeftType->getPointeeType());
}

Operand FunctionBuilder::lowerBinary(const BinaryOperator &E) {
  const Expr &Left = *E.getLHS();
  const Expr &Right = *E.getRHS();
  if (E.isCommaOp())
    return operand(&Right);
  if (E.isLogicalOp() || E.isPtrMemOp() || E.getOpcode() == BO_Cmp)
    return lowerUnknown(E);
  const Operand Value = operand(&Right);
  if (E.isCompoundAssignmentOp())
    return assign(E, Left,
                  lowerArithmetic(
                      BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
                      read(Left), Left.getType(), Value, Right.getType()));
  if (!E.isAssignmentOp())
    return lowerArithmetic(E.getOpcode(), operand(&Left), Left.getType(), Value,
                           Right.getType());
  if (!isAggregate(Left.getType()))
    return assign(E, Left, Value);
  const Operand Target = operand(&Left);
  copy(Target, Value, dynamicSize(Left.getType()), requestName(Right));
  return Target;
}
