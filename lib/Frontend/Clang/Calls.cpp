//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls, constructors and destructors.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "Spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

std::optional<Operand> FunctionBuilder::lowerMemoryCall(const CallExpr &E,
                                                        Primitive B) {
  if (B == Primitive::Identity && E.getNumArgs() >= 1)
    return operand(E.getArg(0));
  if ((B != Primitive::CopyBytes && B != Primitive::SetBytes) ||
      E.getNumArgs() < 3)
    return std::nullopt;
  const Operand Target = operand(E.getArg(0));
  const Operand Source = operand(E.getArg(1));
  const Operand Bytes = operand(E.getArg(2));
  if (B == Primitive::CopyBytes)
    copy(Target, Source, Bytes, requestName(*E.getArg(1)));
  else if (Source.Tag == Operand::Number && Source.Value == 0)
    zero(Target, Bytes);
  else
    emit(Opcode::Fill, {Target, Bytes, Operand()}, 1);
  return Target;
}

/// The result of \p E if it compares two types that are known.
static std::optional<bool> compareTypes(const CallExpr &E, ASTContext &AST) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
  if (!Operator || (Operator->getOperator() != OO_EqualEqual &&
                    Operator->getOperator() != OO_ExclaimEqual))
    return std::nullopt;
  SmallVector<QualType, 2> Types;
  for (const Expr *Argument : E.arguments()) {
    const auto *Query =
        dyn_cast<CXXTypeidExpr>(Argument->IgnoreParenImpCasts());
    if (!Query || Query->isPotentiallyEvaluated())
      return std::nullopt;
    Types.push_back(Query->isTypeOperand()
                        ? Query->getTypeOperand(AST)
                        : Query->getExprOperand()->getType());
  }
  return AST.hasSameUnqualifiedType(Types[0], Types[1]) ==
         (Operator->getOperator() == OO_EqualEqual);
}

std::optional<Operand>
FunctionBuilder::lowerKnownFunction(const CallExpr &E,
                                    const FunctionDecl &Callee) {
  if (const std::optional<Primitive> B = asPrimitive(Callee))
    if (const std::optional<Operand> Result = lowerMemoryCall(E, *B))
      return Result;
  if (Callee.getBuiltinID() && E.getType()->isIntegerType())
    if (Expr::EvalResult Result; E.EvaluateAsInt(Result, AST))
      return toOperand(Result.Val.getInt());
  if (const std::optional<bool> AreSame = compareTypes(E, AST))
    return Operand::number(*AreSame);
  if (const std::optional<Operand> Result = callIterator(E))
    return Result;
  if (const std::optional<Operand> Result = callAlgorithm(E))
    return Result;
  if (Module.names().empty())
    return makeShared(E);

  const std::string Name = Callee.getQualifiedNameAsString();
  if (Module.names().neverReturns(Name)) {
    emit(Opcode::Abort, {});
    return Operand();
  }
  if (const std::optional<Primitive> B = Module.names().findAllocator(Name))
    return call(*B,
                llvm::map_to_vector(E.arguments(), [&](const Expr *Argument) {
                  return operand(Argument);
                }));
  return makeShared(E);
}

Operand FunctionBuilder::lookUpVirtual(Operand Object,
                                       const CXXMethodDecl &Method) {
  if (isSystemCode(Method))
    return {};
  return load(offset(load(Object, AST.VoidPtrTy), Module.virtualSlot(Method)),
              AST.VoidPtrTy);
}

/// Makes virtual calls on this object go to the methods of the current class.
void FunctionBuilder::setVirtualTable() {
  const CXXRecordDecl &Class = *cast<CXXMethodDecl>(FD).getParent();
  if (!Class.isDynamicClass())
    return;
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (const auto Offset = baseOffset(Class, Base.getType());
        Offset.value_or(0) &&
        Base.getType()->getAsCXXRecordDecl()->isDynamicClass())
      store(offset(thisPointer(), *Offset), AST.VoidPtrTy, Operand());
  store(thisPointer(), AST.VoidPtrTy, Module.virtualTable(Class));
}

/// Whether the call is known to reach \p Method and no override of it.
static bool isDirect(const CallExpr &E, const CXXMethodDecl &Method,
                     const Expr &Object) {
  const auto *Member = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
  return !Method.isVirtual() || (Member && Member->hasQualifier()) ||
         Method.getDevirtualizedMethod(&Object, /*IsAppleKext=*/false) ==
             &Method;
}

Operand FunctionBuilder::lowerCall(const CallExpr &E) {
  Loc = E.getBeginLoc();
  const FunctionDecl *Callee = E.getDirectCallee();
  ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  if (const auto Result =
          Callee ? lowerKnownFunction(E, *Callee) : std::nullopt)
    return *Result;

  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const Expr *Object = nullptr;
  if (const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&E)) {
    Object = MemberCall->getImplicitObjectArgument();
  } else if (Method && isa<CXXOperatorCallExpr>(E) &&
             !Method->isExplicitObjectMemberFunction()) {
    Object = Method->isStatic() ? nullptr : Arguments.front();
    Arguments = Arguments.drop_front();
  }
  const Operand Self = operand(Object);
  if (Method && Object) {
    if (const auto Result = callContainer(E, Self, *Method, Arguments))
      return *Result;
    if (const auto Result = callSmartPointer(Self, *Method, Arguments))
      return *Result;
    if (Method->isTrivial() && Arguments.size() == 1) {
      copy(Self, operand(Arguments.front()),
           dynamicSize(Method->getFunctionObjectParameterType()),
           requestName(*Arguments.front()));
      return Self;
    }
  }

  SmallVector<Passed, 8> All;
  const bool ReturnsObject = E.isPRValue() && isAggregate(E.getType());
  if (ReturnsObject)
    All.push_back(passObject(placeOf(E), E.getType(), /*IsReadOnly=*/false));
  if (Object)
    All.push_back(passObject(
        Self, Method ? Method->getFunctionObjectParameterType() : AST.CharTy,
        Method && Method->isConst()));
  passArguments(Callee, Arguments, All);

  Operand Target;
  const bool IsVirtual = Method && Object && !isDirect(E, *Method, *Object);
  if (!Callee)
    Target = operand(E.getCallee());
  else
    Target =
        IsVirtual ? lookUpVirtual(Self, *Method) : Module.function(*Callee);
  const Operand Result = call(Target, All);
  F.Blocks[Current].back().Targets[0] = Handlers.lookup(&E);
  F.Blocks[Current].back().Member = IsVirtual ? Module.field(*Method) : 0;
  if (Callee)
    readInputs(E);
  if (ReturnsObject)
    return All.front().Value;
  const Routine *R = Callee ? asRoutine(*Callee, Module.names()) : nullptr;
  if (!R && (!Callee || !isMPI(*Callee)))
    return Result;
  if (R && R->Does == Effect::Abort)
    emit(Opcode::Abort, {});
  // MPI calls are assumed to succeed.
  return Callee->getReturnType() == AST.IntTy &&
                 !(R && (R->Does == Effect::Convert ||
                         R->Does == Effect::AddressDifference))
             ? Operand::number(0)
             : Result;
}

Operand FunctionBuilder::lowerConstruction(const CXXConstructExpr &E) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  const Operand Object = placeOf(E);
  const QualType Type = E.getType();
  if (E.requiresZeroInitialization())
    zero(Object, dynamicSize(Type));
  if (Constructor.isTrivial()) {
    if (E.getNumArgs() == 1 && !Constructor.getParent()->isEmpty())
      copy(Object, operand(E.getArg(0)), dynamicSize(Type),
           requestName(*E.getArg(0)));
    return Object;
  }
  if (Type->isArrayType()) {
    opaque("array of objects", Object);
    return Object;
  }
  if (constructContainer(Object, E) || constructIterator(Object, E) ||
      constructSmartPointer(Object, E))
    return Object;
  SmallVector<Passed, 8> All{passObject(Object, Type, /*IsReadOnly=*/false)};
  passArguments(&Constructor, {E.getArgs(), E.getNumArgs()}, All);
  // A closure does not say which code it runs.
  if (const CXXRecordDecl *Closure =
          E.getNumArgs() ? E.getArg(0)->getType()->getAsCXXRecordDecl()
                         : nullptr;
      Closure && Closure->isLambda() && !Closure->isGenericLambda() &&
      findThreadCall(Constructor.getQualifiedNameAsString()) ==
          ThreadCall::Start)
    All.push_back({Module.function(*Closure->getLambdaCallOperator()), {}});
  call(Module.function(Constructor), All);
  F.Blocks[Current].back().Targets[0] = Handlers.lookup(&E);
  return Object;
}

void FunctionBuilder::destroy(Operand Address, QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Class &&
      (Class->hasTrivialDestructor() || !iteratorTarget(Type).isNull() ||
       destroyContainer(Address, Type) || destroySmartPointer(Address, Type)))
    return;
  if (!Class || !Class->getDestructor())
    opaque("array of objects", Address);
  else
    call(Module.function(*Class->getDestructor()),
         passObject(Address, Type, /*IsReadOnly=*/false));
}

void FunctionBuilder::destroyMostDerived(Operand Address, QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class ? Class->getDestructor() : nullptr;
  if (Destructor && Destructor->isVirtual())
    call(lookUpVirtual(Address, *Destructor),
         passObject(Address, AST.CharTy, /*IsReadOnly=*/false));
  else
    destroy(Address, Type);
}
