//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// std::vector and std::string, as a pointer and a count. Its memory ends at
/// its size. What is not lowered here is a library call, which makes both
/// unknown.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

/// The element type if \p Type is a vector that we model, else null.
static QualType elementType(QualType Type) {
  const std::optional<Owner> Kind = asOwner(Type);
  if (Kind != Owner::Vector && Kind != Owner::String)
    return {};
  const QualType Element = templateArgument(Type, 0);
  return Element->isBooleanType() || Element->isIncompleteType() ? QualType()
                                                                 : Element;
}

static bool isInitializerList(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         Class->getName() == "initializer_list";
}

class FunctionBuilder::Vector {
public:
  Vector(FunctionBuilder &B, Operand Object, QualType Element)
      : B(B), Object(Object), Element(Element),
        Stride(B.Module.sizeOf(Element)) {}

  /// Whether elements come and go without running the program's code.
  bool isPlain() const { return Element.isTriviallyCopyableType(B.AST); }

  Operand data() { return B.offset(B.load(Object, B.AST.VoidPtrTy), Zero); }
  Operand size() { return B.load(sizeField(), B.AST.getSizeType()); }
  Operand at(Operand Index) { return B.offset(data(), Index, Stride); }
  Operand sizePlus(int64_t N) {
    return B.compute(Operator::Add, {size(), Operand::number(N)});
  }

  void create(Operand Count) {
    set(B.call(Primitive::Allocate, bytes(Count)), Count);
  }
  void release() { B.call(Primitive::Release, data()); }
  void resize(Operand Count) {
    const Operand Old = data();
    set(B.call(Primitive::Resize, {Old, bytes(Count)}), Count);
  }
  void reserve(Operand Count) {
    const Operand Old = data();
    B.call(Primitive::Reserve, {Old, bytes(Count)});
  }

  /// Gives the vector, which has no memory, the elements that a constructor or
  /// assignment with these arguments would.
  bool canFill(ArrayRef<const Expr *> Arguments) const;
  void fill(ArrayRef<const Expr *> Arguments);
  /// Sets the elements from \p First on to \p Value, or to their default.
  void fillFrom(Operand First, const Expr *Value);
  Operand append(ArrayRef<const Expr *> Arguments);
  void swap(Vector Other);

private:
  static constexpr Operand Zero{Operand::Number, 0};

  Operand sizeField() { return B.offset(Object, B.Module.pointerSize()); }
  Operand bytes(Operand Count) {
    return B.compute(Operator::Multiply, {Count, Operand::number(Stride)});
  }
  void set(Operand Data, Operand Count) {
    B.store(Object, B.AST.VoidPtrTy, Data);
    B.store(sizeField(), B.AST.getSizeType(), Count);
  }
  bool isElement(const Expr &E) const {
    return B.AST.hasSameUnqualifiedType(E.getType(), Element);
  }

  FunctionBuilder &B;
  Operand Object;
  QualType Element;
  int64_t Stride;
};

void FunctionBuilder::Vector::fillFrom(Operand First, const Expr *Value) {
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  Operand Content;
  if (!Value && (!Class || Class->hasTrivialDefaultConstructor()))
    Content = Zero;
  else if (Value && !isAggregate(Element))
    Content = B.read(*Value);
  else if (Value)
    B.opaque("repeated object", B.operand(Value));
  const Operand Start = at(First);
  const Operand Count = B.compute(Operator::Subtract, {size(), First});
  B.emit(Opcode::Fill, {Start, Count, Content}, Stride);
}

bool FunctionBuilder::Vector::canFill(ArrayRef<const Expr *> Arguments) const {
  if (Arguments.empty())
    return true;
  const QualType First = Arguments.front()->getType();
  if (First->isIntegerType() && Arguments.front()->isPRValue())
    return Arguments.size() == 1 ||
           (Arguments.size() == 2 && Arguments[1]->isGLValue() &&
            isElement(*Arguments[1]));
  return Arguments.size() == 1 &&
         (isInitializerList(First) || !elementType(First).isNull());
}

void FunctionBuilder::Vector::fill(ArrayRef<const Expr *> Arguments) {
  if (Arguments.empty()) {
    create(Zero);
    return;
  }
  const Expr &First = *Arguments.front();
  if (First.getType()->isIntegerType()) {
    create(B.operand(&First));
    fillFrom(Zero, Arguments.size() == 2 ? Arguments[1] : nullptr);
    return;
  }
  // An initializer list is laid out like our vectors.
  Vector Source(B, B.operand(&First), Element);
  if (First.isXValue() && !First.getType().isConstQualified() &&
      !isInitializerList(First.getType())) {
    create(Zero);
    swap(Source);
    return;
  }
  const Operand Count = Source.size();
  create(Count);
  const Operand To = data();
  const Operand From = Source.data();
  B.copy(To, From, bytes(Count),
         isInitializerList(First.getType()) ? 0 : B.requestName(First));
}

void FunctionBuilder::Vector::swap(Vector Other) {
  const Operand Data = data();
  const Operand Count = size();
  const Operand OtherData = Other.data();
  set(OtherData, Other.size());
  Other.set(Data, Count);
}

Operand FunctionBuilder::Vector::append(ArrayRef<const Expr *> Arguments) {
  const Operand Last = size();
  resize(sizePlus(1));
  const Operand Address = at(Last);
  if (Arguments.size() == 1 && isElement(*Arguments.front())) {
    const Expr &Value = *Arguments.front();
    if (isAggregate(Element))
      B.copy(Address, B.operand(&Value), Operand::number(Stride),
             B.requestName(Value));
    else
      B.store(Address, Element, B.read(Value));
  } else if (Arguments.empty()) {
    fillFrom(Last, nullptr);
  } else {
    B.opaque("element built from arguments",
             llvm::map_to_vector(Arguments,
                                 [&](const Expr *E) { return B.operand(E); }));
    B.emit(Opcode::Fill, {Address, Operand::number(1), Operand()}, Stride);
  }
  return Address;
}

bool FunctionBuilder::constructVector(Operand Object,
                                      const CXXConstructExpr &E) {
  const QualType Element = elementType(E.getType());
  if (Element.isNull() || asOwner(E.getType()) == Owner::String)
    return false;
  ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  while (!Arguments.empty() && Arguments.back()->isDefaultArgument())
    Arguments = Arguments.drop_back();
  Vector V(*this, Object, Element);
  if (!V.isPlain() || !V.canFill(Arguments))
    return false;
  V.fill(Arguments);
  return true;
}

bool FunctionBuilder::destroyVector(Operand Object, QualType Type) {
  const QualType Element = elementType(Type);
  if (Element.isNull() || !Vector(*this, Object, Element).isPlain())
    return false;
  Vector(*this, Object, Element).release();
  return true;
}

std::optional<Operand>
FunctionBuilder::callVector(const CallExpr &E, Operand Object,
                            const CXXMethodDecl &Method,
                            ArrayRef<const Expr *> Arguments) {
  const QualType Element = elementType(Method.getFunctionObjectParameterType());
  const std::optional<VectorMethod> Which =
      Element.isNull() ? std::nullopt
                       : findVectorMethod(Method.getNameAsString());
  if (!Which)
    return std::nullopt;
  Vector V(*this, Object, Element);
  if (*Which > VectorMethod::Back &&
      asOwner(Method.getFunctionObjectParameterType()) == Owner::String) {
    // How much room a string has is its own affair.
    if (*Which != VectorMethod::Swap)
      call(Primitive::Reallocate, {V.data(), Operand()});
    return std::nullopt;
  }
  if (*Which >= VectorMethod::Append && !V.isPlain())
    return std::nullopt;

  switch (*Which) {
  case VectorMethod::Data:
  case VectorMethod::Front:
    return V.data();
  case VectorMethod::Begin:
  case VectorMethod::End: {
    // An iterator holds a pointer and nothing else.
    if (Module.sizeOf(E.getType()) != Module.pointerSize())
      return std::nullopt;
    const Operand Position =
        *Which == VectorMethod::End ? V.at(V.size()) : V.data();
    if (!isAggregate(E.getType()))
      return Position;
    const Operand Iterator = placeOf(E);
    store(Iterator, AST.VoidPtrTy, Position);
    return Iterator;
  }
  case VectorMethod::Size:
    return V.size();
  case VectorMethod::Empty:
    return compute(Operator::Not, V.size());
  case VectorMethod::Element:
    return V.at(operand(Arguments.front()));
  case VectorMethod::Back:
    return V.at(V.sizePlus(-1));
  case VectorMethod::Reserve:
    V.reserve(operand(Arguments.front()));
    return Operand();
  case VectorMethod::Clear:
    V.resize(Operand::number(0));
    return Operand();
  case VectorMethod::Append:
    return V.append(Arguments);
  case VectorMethod::Pop:
    V.resize(V.sizePlus(-1));
    return Operand();
  case VectorMethod::Resize: {
    const Operand Old = V.size();
    V.resize(operand(Arguments.front()));
    V.fillFrom(Old, Arguments.size() == 2 ? Arguments[1] : nullptr);
    return Operand();
  }
  case VectorMethod::Swap:
    V.swap({*this, operand(Arguments.front()), Element});
    return Operand();
  case VectorMethod::Assign:
  case VectorMethod::Copy: {
    if (!V.canFill(Arguments))
      return std::nullopt;
    // The arguments may refer to the old elements.
    const Operand Old = V.data();
    V.fill(Arguments);
    call(Primitive::Release, Old);
    return Object;
  }
  }
  llvm_unreachable("unknown method");
}
