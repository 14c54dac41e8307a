//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// std::unique_ptr, as a pointer, and std::shared_ptr, as a pointer and the
/// address of its count. What is not lowered here is a library call.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"

using namespace clang;
using namespace mpitidy;
using ir::Operand;

class FunctionBuilder::SmartPointer {
public:
  /// Gives nothing unless \p Type is a smart pointer that we model.
  static std::optional<SmartPointer> at(FunctionBuilder &B, Operand Object,
                                        QualType Type) {
    const std::optional<Owner> Kind = asOwner(Type);
    const bool IsShared = Kind == Owner::SharedPointer;
    if (!IsShared && Kind != Owner::UniquePointer)
      return std::nullopt;
    const CXXRecordDecl *Deleter =
        IsShared ? nullptr : templateArgument(Type, 1)->getAsCXXRecordDecl();
    if (!IsShared && (!Deleter || !isStandard(*Deleter) || !Deleter->isEmpty()))
      return std::nullopt;
    return SmartPointer{B, Object, templateArgument(Type, 0), IsShared};
  }

  /// What a smart pointer holds.
  struct Held {
    Operand Pointer = Operand::number(0), Count = Operand::number(0);
  };

  Held get() const {
    return {B.load(Object, B.AST.VoidPtrTy),
            IsShared ? B.load(countField(), B.AST.VoidPtrTy) : Operand()};
  }
  void set(Held New) const {
    B.store(Object, B.AST.VoidPtrTy, New.Pointer);
    if (IsShared)
      B.store(countField(), B.AST.VoidPtrTy, New.Count);
  }
  Held adopt(Operand Pointer) const;
  /// What a constructor, reset or assignment with these arguments takes over.
  std::optional<Held> take(ArrayRef<const Expr *> Arguments) const;
  void drop(Held Old) const;

  Operand countField() const {
    return B.offset(Object, B.Module.pointerSize());
  }

  FunctionBuilder &B;
  Operand Object;
  QualType Target;
  bool IsShared;
};

FunctionBuilder::SmartPointer::Held
FunctionBuilder::SmartPointer::adopt(Operand Pointer) const {
  if (!IsShared)
    return {Pointer};
  const Operand Count =
      B.call(Primitive::Allocate, Operand::number(B.Module.pointerSize()));
  B.store(Count, B.AST.getSizeType(), Operand::number(1));
  return {Pointer, Count};
}

std::optional<FunctionBuilder::SmartPointer::Held>
FunctionBuilder::SmartPointer::take(ArrayRef<const Expr *> Arguments) const {
  if (Arguments.empty() || Arguments.front()->isDefaultArgument() ||
      Arguments.front()->getType()->isNullPtrType())
    return Held();
  const Expr &Source = *Arguments.front();
  if (Arguments.size() != 1)
    return std::nullopt;
  // A pointer to a base may need adjusting, and must not pick the destructor.
  auto IsTarget = [&](QualType Type) {
    return B.AST.hasSameUnqualifiedType(B.AST.getBaseElementType(Type),
                                        B.AST.getBaseElementType(Target));
  };
  if (Source.getType()->isPointerType() && Source.isPRValue())
    return IsTarget(Source.getType()->getPointeeType())
               ? std::optional(adopt(B.operand(&Source)))
               : std::nullopt;
  const std::optional<SmartPointer> Other =
      at(B, B.operand(&Source), Source.getType());
  if (!Other || Other->IsShared != IsShared ||
      !(IsTarget(Other->Target) || hasPrimaryBase(Other->Target, Target)))
    return std::nullopt;
  const Held Taken = Other->get();
  if (Source.isXValue() && !Source.getType().isConstQualified())
    Other->set({});
  else
    B.call(Primitive::AddOwner, Taken.Count);
  return Taken;
}

void FunctionBuilder::SmartPointer::drop(Held Old) const {
  auto Delete = [&] {
    if (Target.isDestructedType() && !Target->isArrayType())
      B.when(B.compute(ir::Operator::Test, Old.Pointer),
             [&] { B.destroyMostDerived(Old.Pointer, Target); });
    else if (Target.isDestructedType())
      B.opaque("array of objects", Old.Pointer);
    B.call(Primitive::Release, Old.Pointer);
  };
  if (IsShared)
    B.when(B.call(Primitive::DropOwner, {Old.Count, Old.Pointer}), Delete);
  else
    Delete();
}

bool FunctionBuilder::constructSmartPointer(Operand Object,
                                            const CXXConstructExpr &E) {
  const std::optional<SmartPointer> P =
      SmartPointer::at(*this, Object, E.getType());
  const auto Taken = P ? P->take({E.getArgs(), E.getNumArgs()}) : std::nullopt;
  if (Taken)
    P->set(*Taken);
  return Taken.has_value();
}

bool FunctionBuilder::destroySmartPointer(Operand Object, QualType Type) {
  const std::optional<SmartPointer> P = SmartPointer::at(*this, Object, Type);
  if (P)
    P->drop(P->get());
  return P.has_value();
}

std::optional<Operand> FunctionBuilder::makeShared(const CallExpr &E) {
  const FunctionDecl &Callee = *E.getDirectCallee();
  if (!Callee.getIdentifier() || !isStandard(Callee) ||
      findPointerMethod(Callee.getName()) != PointerMethod::MakeShared)
    return std::nullopt;
  const SmartPointer P = *SmartPointer::at(*this, placeOf(E), E.getType());
  const Operand Memory = call(Primitive::AllocateUnknown, {});
  // Which constructor runs is decided deep in the library.
  SmallVector<Passed, 4> Arguments;
  passArguments(&Callee, {E.getArgs(), E.getNumArgs()}, Arguments);
  const CXXRecordDecl *Class = P.Target->getAsCXXRecordDecl();
  const bool RunsUserCode = Class && !isStandard(*Class) && !Class->isTrivial();
  call(RunsUserCode ? Operand() : Module.function(Callee), Arguments);
  P.set(P.adopt(Memory));
  return P.Object;
}

std::optional<Operand>
FunctionBuilder::callSmartPointer(Operand Object, const CXXMethodDecl &Method,
                                  ArrayRef<const Expr *> Arguments) {
  const std::optional<SmartPointer> P =
      SmartPointer::at(*this, Object, Method.getFunctionObjectParameterType());
  const std::optional<PointerMethod> Which =
      P ? findPointerMethod(Method.getNameAsString()) : std::nullopt;
  if (!Which)
    return std::nullopt;
  switch (*Which) {
  case PointerMethod::Get:
    return P->get().Pointer;
  case PointerMethod::Element:
    return element(P->get().Pointer, operand(Arguments.front()),
                   Method.getReturnType().getNonReferenceType());
  case PointerMethod::Test:
    return compute(ir::Operator::Test, P->get().Pointer);
  case PointerMethod::Release: {
    const Operand Pointer = P->get().Pointer;
    P->set({});
    return Pointer;
  }
  case PointerMethod::Reset:
  case PointerMethod::Assign: {
    const std::optional<SmartPointer::Held> New = P->take(Arguments);
    if (!New)
      return std::nullopt;
    const SmartPointer::Held Old = P->get();
    P->set(*New);
    P->drop(Old);
    return Object;
  }
  case PointerMethod::MakeShared:
    break;
  }
  return std::nullopt;
}
