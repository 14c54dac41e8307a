//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The standard containers, each as the address of an array and a count. That
/// of a vector or a string ends at its size, and that of the others nowhere. A
/// map is indexed by its keys. What is not lowered here is a library call,
/// which makes both unknown.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "Spelling.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

static constexpr Operand Zero{Operand::Number, 0}, One{Operand::Number, 1};

QualType mpitidy::elementType(QualType Type) {
  const std::optional<Owner> Kind = asOwner(Type);
  if (!Kind || *Kind > Owner::Map ||
      (Kind == Owner::Map &&
       !templateArgument(Type, 0)->isIntegralOrEnumerationType()))
    return {};
  const QualType Element = templateArgument(Type, Kind == Owner::Map);
  return Element->isBooleanType() || Element->isIncompleteType() ? QualType()
                                                                 : Element;
}

bool mpitidy::hasFollowedElements(QualType Type) {
  const QualType Element = elementType(Type);
  return !Element.isNull() && asOwner(Type) != Owner::Map &&
         (asOwner(Element) == Owner::Vector || mentionsRequest(Element) ||
          mentionsRequest(Type));
}

static bool isInitializerList(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         Class->getName() == "initializer_list";
}

class FunctionBuilder::Container {
public:
  /// Gives nothing unless \p Type is modelled.
  static std::optional<Container> at(FunctionBuilder &B, Operand Object,
                                     QualType Type) {
    if (elementType(Type).isNull())
      return std::nullopt;
    return Container(B, Object, Type);
  }

  /// Whether elements come and go without running the program's code.
  bool isPlain() const { return Element.isTriviallyCopyableType(B.AST); }
  bool canChange() const { return isPlain() || hasFollowedElements(Type); }

  /// Gives it, while it has no memory, the elements that a constructor or
  /// assignment with these arguments would.
  bool canFill(ArrayRef<const Expr *> Arguments) const;
  void fill(ArrayRef<const Expr *> Arguments);
  void destroy();
  std::optional<Operand> inspect(const CallExpr &E, ContainerMethod Which,
                                 ArrayRef<const Expr *> Arguments);
  std::optional<Operand> change(ContainerMethod Which,
                                ArrayRef<const Expr *> Arguments);

private:
  Container(FunctionBuilder &B, Operand Object, QualType Type)
      : B(B), Object(Object), Type(Type), Element(elementType(Type)),
        Kind(*asOwner(Type)), Stride(B.Module.sizeOf(Element)) {}

  bool isContiguous() const { return Kind <= Owner::String; }
  Operand start() { return B.load(Object, B.AST.VoidPtrTy); }
  Operand data() { return B.offset(start(), Zero); }
  Operand sizeField() { return B.offset(Object, B.Module.pointerSize()); }
  Operand size() { return B.load(sizeField(), B.AST.getSizeType()); }
  Operand element(Operand Index) { return B.offset(start(), Index, Stride); }
  Operand plus(Operand A, int64_t N) {
    return B.compute(Operator::Add, {A, Operand::number(N)});
  }
  /// A string has room for its terminator.
  Operand bytes(Operand Count) {
    return B.compute(Operator::Multiply,
                     {Kind == Owner::String ? plus(Count, 1) : Count,
                      Operand::number(Stride)});
  }
  void set(Operand Data, Operand Count) {
    B.store(Object, B.AST.VoidPtrTy, Data);
    B.store(sizeField(), B.AST.getSizeType(), Count);
  }
  void create(Operand Count) {
    set(isContiguous() ? B.call(Primitive::Allocate, bytes(Count))
                       : B.call(Primitive::AllocateUnknown, {}),
        Count);
  }
  bool isElement(const Expr &E) const {
    return B.AST.hasSameUnqualifiedType(E.getType(), Element);
  }
  void resize(Operand Count);
  void swap(Container Other);
  /// Sets the elements from \p First up to \p End to \p Value, or to their
  /// default.
  void construct(Operand First, Operand End, const Expr *Value);
  void destroy(Operand First, Operand End);
  Operand place(Operand Index, ArrayRef<const Expr *> Arguments);
  std::optional<Operand> changeString(ContainerMethod Which,
                                      ArrayRef<const Expr *> Arguments);

  FunctionBuilder &B;
  Operand Object;
  QualType Type, Element;
  Owner Kind;
  int64_t Stride;
};

void FunctionBuilder::Container::resize(Operand Count) {
  const Operand Old = start();
  // How much room a string has is its own affair.
  const Primitive How =
      Kind == Owner::String ? Primitive::Reallocate : Primitive::Resize;
  set(isContiguous() ? B.call(How, {Old, bytes(Count)}) : Old, Count);
}

void FunctionBuilder::Container::swap(Container Other) {
  const Operand Data = start(), Count = size(), OtherData = Other.start();
  set(OtherData, Other.size());
  Other.set(Data, Count);
}

/// The constructor that \p Class has instantiated for no arguments, if any.
static const CXXConstructorDecl *
defaultConstructor(const CXXRecordDecl &Class) {
  const auto It = llvm::find_if(Class.ctors(), [](const CXXConstructorDecl *C) {
    return C->isDefaultConstructor() && C->param_empty() && C->hasBody();
  });
  return It == Class.ctor_end() ? nullptr : *It;
}

void FunctionBuilder::Container::construct(Operand First, Operand End,
                                           const Expr *Value) {
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  Operand Content;
  // A vector without memory is an empty one.
  if (!Value && (!Class || Class->hasTrivialDefaultConstructor() ||
                 asOwner(Element) == Owner::Vector))
    Content = Zero;
  else if (Value && !isAggregate(Element))
    Content = Value->isGLValue() ? B.read(*Value) : B.operand(Value);
  else if (Value)
    B.opaque("repeated object", B.operand(Value));
  const Operand Start = element(First);
  B.emit(Opcode::Fill,
         {Start, B.compute(Operator::Subtract, {End, First}), Content}, Stride);

  if (const CXXConstructorDecl *Constructor =
          !Value && Content.Tag == Operand::Unknown && !isStandard(*Class) &&
                  hasFollowedElements(Type)
              ? defaultConstructor(*Class)
              : nullptr)
    B.repeat(First, End, [&](Operand Index) {
      const Passed Self =
          B.passObject(element(Index), Element, /*IsReadOnly=*/false);
      B.call(B.Module.function(*Constructor), Self);
    });
}

void FunctionBuilder::Container::destroy(Operand First, Operand End) {
  if (Element.isDestructedType())
    B.repeat(First, End,
             [&](Operand Index) { B.destroy(element(Index), Element); });
}

void FunctionBuilder::Container::destroy() {
  if (!isPlain())
    destroy(Zero, size());
  B.call(Primitive::Release, start());
}

bool FunctionBuilder::Container::canFill(
    ArrayRef<const Expr *> Arguments) const {
  if (Arguments.empty())
    return true;
  const Expr &First = *Arguments.front();
  if (Kind != Owner::Map && First.getType()->isIntegerType() &&
      First.isPRValue() && (Kind != Owner::String || Arguments.size() == 2))
    return Arguments.size() == 1 ||
           (Arguments.size() == 2 && isElement(*Arguments[1]));
  if (Arguments.size() != 1)
    return false;
  if (B.AST.hasSameUnqualifiedType(First.getType(), Type))
    return (isPlain() && Kind != Owner::Map) ||
           (First.isXValue() && !First.getType().isConstQualified());
  return Kind == Owner::String ? isa<StringLiteral>(First.IgnoreParenImpCasts())
                               : Kind != Owner::Map && isPlain() &&
                                     isInitializerList(First.getType());
}

void FunctionBuilder::Container::fill(ArrayRef<const Expr *> Arguments) {
  if (Arguments.empty())
    return create(Zero);
  const Expr &First = *Arguments.front();
  if (const auto *Text = dyn_cast<StringLiteral>(First.IgnoreParenImpCasts())) {
    const Operand Count =
        Text->getCharByteWidth() == 1
            ? Operand::number(Text->getString().split('\0').first.size())
            : Operand();
    create(Count);
    const Operand To = start();
    return B.copy(To, {}, bytes(Count));
  }
  if (First.getType()->isIntegerType()) {
    create(B.operand(&First));
    return construct(Zero, size(),
                     Arguments.size() == 2 ? Arguments[1] : nullptr);
  }

  // An initializer list is laid out like our containers.
  const bool IsList = isInitializerList(First.getType());
  Container Source(B, B.operand(&First), Type);
  if (First.isXValue() && !First.getType().isConstQualified() && !IsList) {
    create(Zero);
    return swap(Source);
  }
  const Operand Count = Source.size();
  create(Count);
  const Operand To = data(), From = Source.data();
  B.copy(To, From, bytes(Count), IsList ? 0 : B.requestName(First));
}

/// Builds the element at \p Index from \p Arguments.
Operand FunctionBuilder::Container::place(Operand Index,
                                          ArrayRef<const Expr *> Arguments) {
  const Operand Address = element(Index);
  std::optional<Container> Inner = at(B, Address, Element);
  if (Inner && Inner->Kind != Owner::String && Inner->canChange() &&
      Inner->canFill(Arguments)) {
    Inner->fill(Arguments);
  } else if (Arguments.empty()) {
    construct(Index, plus(Index, 1), nullptr);
  } else if (const Expr &Value = *Arguments.front();
             Arguments.size() != 1 || !isElement(Value) || !isPlain()) {
    B.opaque("element built from arguments",
             llvm::map_to_vector(Arguments,
                                 [&](const Expr *E) { return B.operand(E); }));
    B.emit(Opcode::Fill, {Address, One, Operand()}, Stride);
  } else if (isAggregate(Element)) {
    B.copy(Address, B.operand(&Value), Operand::number(Stride),
           B.requestName(Value));
  } else {
    B.store(Address, Element, B.read(Value));
  }
  return Address;
}

std::optional<Operand>
FunctionBuilder::Container::inspect(const CallExpr &E, ContainerMethod Which,
                                    ArrayRef<const Expr *> Arguments) {
  if (Kind == Owner::Map && Which != ContainerMethod::Element)
    return std::nullopt;
  switch (Which) {
  case ContainerMethod::Begin:
  case ContainerMethod::End:
    if (iteratorTarget(E.getType()).isNull())
      return std::nullopt;
    return B.iteratorAt(E, Which == ContainerMethod::End ? element(size())
                                                         : data());
  case ContainerMethod::Size:
    return size();
  case ContainerMethod::Empty:
    return B.compute(Operator::Not, size());
  case ContainerMethod::Element: {
    const Expr &Index = *Arguments.front();
    return element(Index.isGLValue() ? B.read(Index) : B.operand(&Index));
  }
  case ContainerMethod::Back:
    return element(plus(size(), -1));
  default:
    return data();
  }
}

std::optional<Operand>
FunctionBuilder::Container::changeString(ContainerMethod Which,
                                         ArrayRef<const Expr *> Arguments) {
  if (Which == ContainerMethod::Reserve) {
    resize(size());
    return Operand();
  }
  if (Which == ContainerMethod::Resize) {
    const Operand Count = B.operand(Arguments.front());
    resize(Count);
    const Operand To = start();
    B.copy(To, {}, bytes(Count));
    return Operand();
  }
  if (Which != ContainerMethod::Swap)
    B.call(Primitive::Reallocate, {start(), Operand()});
  return std::nullopt;
}

std::optional<Operand>
FunctionBuilder::Container::change(ContainerMethod Which,
                                   ArrayRef<const Expr *> Arguments) {
  if (Kind == Owner::String)
    return changeString(Which, Arguments);
  if (Which == ContainerMethod::Reserve) {
    if (const Operand Old = start(); Kind == Owner::Vector)
      B.call(Primitive::Reserve, {Old, bytes(B.operand(Arguments.front()))});
    return Operand();
  }
  if (!canChange())
    return std::nullopt;

  const Operand Old = size();
  switch (Which) {
  case ContainerMethod::Append:
    resize(plus(Old, 1));
    return place(Old, Arguments);
  case ContainerMethod::Prepend:
    set(element(Operand::number(-1)), plus(Old, 1));
    return place(Zero, Arguments);
  case ContainerMethod::Pop:
  case ContainerMethod::PopFront: {
    const bool IsLast = Which == ContainerMethod::Pop;
    const Operand Gone = element(IsLast ? plus(Old, -1) : Zero);
    if (Element.isDestructedType())
      B.destroy(Gone, Element);
    if (isContiguous()) {
      resize(plus(Old, -1));
      return Operand();
    }
    B.emit(Opcode::Fill, {Gone, One, Operand()}, Stride);
    set(IsLast ? start() : element(One), plus(Old, -1));
    return Operand();
  }
  case ContainerMethod::Resize: {
    const Operand New = B.operand(Arguments.front());
    destroy(New, Old);
    resize(New);
    construct(Old, New, Arguments.size() == 2 ? Arguments[1] : nullptr);
    return Operand();
  }
  case ContainerMethod::Clear:
    if (isContiguous()) {
      destroy(Zero, Old);
      resize(Zero);
    } else {
      destroy();
      create(Zero);
    }
    return Operand();
  case ContainerMethod::Swap:
    swap({B, B.operand(Arguments.front()), Type});
    return Operand();
  default: {
    if (!isPlain() || !canFill(Arguments))
      return std::nullopt;
    // The arguments may refer to the old elements.
    const Operand Data = start();
    fill(Arguments);
    B.call(Primitive::Release, Data);
    return Object;
  }
  }
}

bool FunctionBuilder::constructContainer(Operand Object,
                                         const CXXConstructExpr &E) {
  std::optional<Container> C = Container::at(*this, Object, E.getType());
  // Most strings are temporaries, on their way into a message for the user.
  if (!C || (asOwner(E.getType()) == Owner::String &&
             (Object.Tag != Operand::Local || !F.Locals[Object.Value].Name)))
    return false;
  ArrayRef<const Expr *> Arguments(E.getArgs(), E.getNumArgs());
  while (!Arguments.empty() && Arguments.back()->isDefaultArgument())
    Arguments = Arguments.drop_back();
  if (!C->canChange() || !C->canFill(Arguments))
    return false;
  C->fill(Arguments);
  return true;
}

bool FunctionBuilder::destroyContainer(Operand Object, QualType Type) {
  std::optional<Container> C = Container::at(*this, Object, Type);
  if (!C || !C->canChange())
    return false;
  C->destroy();
  return true;
}

std::optional<Operand>
FunctionBuilder::callContainer(const CallExpr &E, Operand Object,
                               const CXXMethodDecl &Method,
                               ArrayRef<const Expr *> Arguments) {
  std::optional<Container> C =
      Container::at(*this, Object, Method.getFunctionObjectParameterType());
  const std::optional<ContainerMethod> Which =
      C ? findContainerMethod(Method.getNameAsString()) : std::nullopt;
  if (!Which)
    return std::nullopt;
  return *Which < ContainerMethod::Reserve ? C->inspect(E, *Which, Arguments)
                                           : C->change(*Which, Arguments);
}
