//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Aggregates: where they are built, and how they are initialized.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "clang/AST/RecordLayout.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

static bool isObjectValue(const Expr &E) {
  return E.isPRValue() && isAggregate(E.getType());
}

/// The expression that builds the object that \p E only passes on.
static const Expr *builderOf(const Expr &E) {
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    return Literal->getInitializer();
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return llvm::is_contained(
               {CK_NoOp, CK_ConstructorConversion, CK_UserDefinedConversion},
               Cast->getCastKind())
               ? Cast->getSubExpr()
               : nullptr;
  if (const auto *Comma = dyn_cast<BinaryOperator>(&E))
    return Comma->isCommaOp() ? Comma->getRHS() : nullptr;
  const auto *List = dyn_cast<InitListExpr>(&E);
  return List && List->isTransparent() ? List->getInit(0) : nullptr;
}

/// Whether \p E writes its value to the place that it is given.
static bool canBuildInPlace(const Expr &Wrapped) {
  const Expr &E = *strip(&Wrapped);
  if (!isObjectValue(E))
    return false;
  if (const Expr *Builder = builderOf(E))
    return canBuildInPlace(*Builder);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return canBuildInPlace(*Choice->getTrueExpr()) &&
           canBuildInPlace(*Choice->getFalseExpr());
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return Cast->getCastKind() == CK_LValueToRValue;
  return isa<CallExpr, CXXConstructExpr, InitListExpr, CXXParenListInitExpr,
             CXXStdInitializerListExpr, LambdaExpr>(E);
}

void FunctionBuilder::place(const Expr *E, Place Where) {
  E = strip(E);
  Places[E] = Where;
  auto PassOn = [&](const Expr *Builder) {
    if (InPlace.contains(E))
      InPlace.insert(strip(Builder));
    place(Builder, Where);
  };
  if (const Expr *Builder = builderOf(*E)) {
    PassOn(Builder);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    PassOn(Choice->getTrueExpr());
    PassOn(Choice->getFalseExpr());
  } else if (isa<InitListExpr, CXXParenListInitExpr>(E)) {
    forEachElement(*E, [&](const Expr &Init, QualType, int64_t Offset) {
      // A default member initializer is shared by all lists that use it.
      if (!isa<CXXDefaultInitExpr>(Init))
        placeResult(&Init, {Where.Tag, Where.Base, Where.Offset + Offset});
    });
  }
}

/// Has the initializer \p E build its object at \p Where, if it can.
void FunctionBuilder::placeResult(const Expr *E, Place Where) {
  if (!E || !canBuildInPlace(*E))
    return;
  InPlace.insert(strip(E));
  place(E, Where);
}

void FunctionBuilder::prepareCondition(const Expr &E, Operand Into) {
  const Expr *Bare = E.IgnoreParens();
  const auto *Logical = dyn_cast<BinaryOperator>(Bare);
  if (!Logical || !Logical->isLogicalOp()) {
    Feeds[strip(Bare)] = {ir::TempId(Into.Value), /*IsTruth=*/true};
    return;
  }
  // Whichever operand is evaluated last has the truth of the whole.
  Values[Bare] = Into;
  prepareCondition(*Logical->getLHS(), Into);
  prepareCondition(*Logical->getRHS(), Into);
}

void FunctionBuilder::noteAssignment(const Expr &E) {
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  const Expr *Target = nullptr;
  if (Binary && Binary->isAssignmentOp())
    Target = Binary->getLHS();
  else if (Unary && Unary->isIncrementDecrementOp())
    Target = Unary->getSubExpr();
  const auto *Ref =
      Target ? dyn_cast<DeclRefExpr>(Target->IgnoreParens()) : nullptr;
  if (!Ref)
    return;
  Assigned.insert(Ref->getDecl());
  if (Unary || Binary->isCompoundAssignmentOp())
    Stepped.insert(Ref->getDecl());
}

/// Returns false if \p S has a temporary whose destructor may use the others.
static bool findTemporaries(const Stmt *S,
                            SmallVectorImpl<const Expr *> &Found) {
  if (!S || isa<LambdaExpr, StmtExpr>(S))
    return true;
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(S);
      Bound && !isSystemCode(*Bound->getTemporary()->getDestructor()))
    return false;
  const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(S);
  if (Temporary && !Temporary->getExtendingDecl() &&
      !isAggregate(Temporary->getType()))
    Found.push_back(Temporary);
  return llvm::all_of(S->children(), [&](const Stmt *Child) {
    return findTemporaries(Child, Found);
  });
}

void FunctionBuilder::prepareExpression(const Expr &E) {
  noteAssignment(E);
  if (SmallVector<const Expr *, 1> Found;
      isa<ExprWithCleanups>(E) && findTemporaries(&E, Found))
    Temporaries[strip(&E)] = std::move(Found);

  const auto *Cast = dyn_cast<CastExpr>(&E);
  const bool IsRead = Cast && Cast->getCastKind() == CK_LValueToRValue;
  if (isObjectValue(E) && strip(&E) == &E && !IsRead && !Places.contains(&E) &&
      canBuildInPlace(E))
    place(&E, {Place::Local,
               newLocal("", E.getExprLoc(), Module.sizeOf(E.getType()))});

  if (const auto *Logical = dyn_cast<BinaryOperator>(&E)) {
    if (Logical->isLogicalOp() && !Values.contains(&E))
      prepareCondition(E, newTemp());
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&E)) {
    const Operand Into = Values[&E] = newTemp();
    const auto *Short = dyn_cast<BinaryConditionalOperator>(Choice);
    for (const Expr *Arm : {Short ? Short->getCommon() : Choice->getTrueExpr(),
                            Choice->getFalseExpr()})
      Feeds[strip(Arm)] = {ir::TempId(Into.Value), /*IsTruth=*/false};
  } else if (const auto *New = dyn_cast<CXXNewExpr>(&E)) {
    const Operand Memory = Allocations[New] = newTemp();
    placeResult(New->getInitializer(), {Place::Allocated, Memory});
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E)) {
    if (isa<CXXConstructorDecl>(FD))
      prepare(Default->getExpr());
  }
}

/// Makes the uses of \p Variable within \p S refer to \p Copy.
void FunctionBuilder::privatize(const Stmt *S, const ValueDecl &Variable,
                                Operand Copy) {
  if (!S)
    return;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(S);
      Ref && Ref->getDecl() == &Variable)
    Privates[Ref] = Copy;
  if (const auto *Region = dyn_cast<CapturedStmt>(S))
    privatize(Region->getCapturedStmt(), Variable, Copy);
  for (const Stmt *Child : S->children())
    privatize(Child, Variable, Copy);
}

/// Decides from the top down what the CFG, which goes bottom up, needs to know.
void FunctionBuilder::prepare(const Stmt *S) {
  if (!S)
    return;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    prepareExpression(*Lambda);
    for (const Expr *Init : Lambda->capture_inits())
      prepare(Init);
    return;
  }
  if (const auto *E = dyn_cast<Expr>(S)) {
    prepareExpression(*E);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->hasLocalStorage())
        placeResult(Var->getInit(), {Place::Local, local(*Var)});
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    if (ResultParameter.Tag == Operand::Local)
      placeResult(Return->getRetValue(), {Place::Pointee, ResultParameter});
  } else if (const auto *Loop = dyn_cast<CXXForRangeStmt>(S)) {
    if (const Expr *Element = Loop->getLoopVariable()->getInit())
      Ranges[Element->IgnoreParenImpCasts()] = Loop->getRangeInit();
  } else if (const auto *Region = dyn_cast<CapturedStmt>(S)) {
    prepare(Region->getCapturedStmt());
  } else if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S)) {
    prepareDirective(*Directive);
    for (const auto *Clause : Directive->getClausesOfKind<OMPPrivateClause>())
      for (const Stmt *Listed : Clause->children())
        if (const auto *Ref = dyn_cast<DeclRefExpr>(Listed)) {
          const Operand Copy =
              newLocal(Ref->getDecl()->getName(), Ref->getLocation(),
                       Module.sizeOf(Ref->getType()));
          // A constructor gives the copy of an object its value.
          F.Locals[Copy.Value].Threads = Ref->getType().isTrivialType(AST)
                                             ? ir::Local::Private
                                             : ir::Local::Copied;
          privatize(Directive, *Ref->getDecl(), Copy);
        }
  }
  for (const Stmt *Child : S->children())
    prepare(Child);
}

void FunctionBuilder::begin(Operand Local, Operand Bytes) {
  if (const int64_t Size = F.Locals[Local.Value].Size;
      Size && Bytes.Tag == Operand::Unknown)
    Bytes = Operand::number(Size);
  if (Begun.insert(Local.Value).second)
    emit(Opcode::Begin, {Local, Bytes});
}

Operand FunctionBuilder::address(const Place &Where) {
  if (Where.Tag == Place::Local)
    begin(Where.Base);
  const Operand Base = Where.Tag == Place::Pointee
                           ? load(Where.Base, AST.VoidPtrTy)
                           : Where.Base;
  return Where.Field ? member(Base, Where.Offset, Where.Field)
                     : offset(Base, Where.Offset);
}

Operand FunctionBuilder::placeOf(const Expr &E) {
  if (auto It = Places.find(&E); It != Places.end())
    return address(It->second);
  return address(
      {Place::Local, newLocal("", E.getExprLoc(), Module.sizeOf(E.getType()))});
}

void FunctionBuilder::initialize(Operand Address, QualType Type,
                                 const Expr &Init) {
  if (InPlace.contains(strip(&Init)))
    return;
  if (!isAggregate(Type))
    store(Address, Type, operand(&Init));
  else if (isa<ImplicitValueInitExpr>(strip(&Init)))
    zero(Address, dynamicSize(Type));
  else
    copy(Address, operand(&Init), dynamicSize(Type));
}

int64_t FunctionBuilder::offsetOf(const ValueDecl &Field) const {
  return AST.getFieldOffset(&Field) / AST.getCharWidth();
}

std::optional<int64_t> FunctionBuilder::baseOffset(const CXXRecordDecl &Derived,
                                                   QualType Base) const {
  for (const CXXBaseSpecifier &Direct : Derived.bases())
    if (!Direct.isVirtual() &&
        AST.hasSameUnqualifiedType(Direct.getType(), Base))
      return AST.getASTRecordLayout(&Derived)
          .getBaseClassOffset(Base->getAsCXXRecordDecl())
          .getQuantity();
  return std::nullopt;
}

std::optional<int64_t>
FunctionBuilder::offsetOf(const CXXCtorInitializer &Init) const {
  if (Init.isBaseInitializer())
    return baseOffset(*cast<CXXMethodDecl>(FD).getParent(),
                      QualType(Init.getBaseClass(), 0));
  if (Init.isIndirectMemberInitializer())
    return offsetOf(*Init.getIndirectMember());
  return Init.isMemberInitializer() ? offsetOf(*Init.getMember()) : 0;
}

/// Visits each explicit element of a list with its type and offset.
void FunctionBuilder::forEachElement(
    const Expr &List,
    llvm::function_ref<void(const Expr &, QualType, int64_t)> Visit) {
  const auto *Braces = dyn_cast<InitListExpr>(&List);
  ArrayRef<const Expr *> Inits;
  if (Braces)
    Inits = Braces->inits();
  else
    Inits = cast<CXXParenListInitExpr>(List).getInitExprs();
  auto Next = [&](QualType Type, std::optional<int64_t> Offset) {
    if (Inits.empty())
      return;
    if (Inits.front() && Offset)
      Visit(*Inits.front(), Type, *Offset);
    Inits = Inits.drop_front();
  };

  if (const ArrayType *Array = AST.getAsArrayType(List.getType())) {
    const QualType Type = Array->getElementType();
    for (int64_t Offset = 0; !Inits.empty(); Offset += Module.sizeOf(Type))
      Next(Type, Offset);
    return;
  }
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  if (Record->isUnion()) {
    if (!Inits.empty() && Inits.front())
      Next(Inits.front()->getType(), 0);
    return;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Next(Base.getType(), baseOffset(*Class, Base.getType()));
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField())
      Next(Field->getType(), Field->isBitField()
                                 ? std::nullopt
                                 : std::optional(offsetOf(*Field)));
}

Operand FunctionBuilder::lowerList(const Expr &List) {
  if (const auto *Standard = dyn_cast<CXXStdInitializerListExpr>(&List)) {
    const Expr &Array = *Standard->getSubExpr();
    const Operand Object = placeOf(List);
    store(Object, AST.VoidPtrTy, operand(&Array));
    store(offset(Object, Module.pointerSize()), AST.getSizeType(),
          Operand::number(
              AST.getAsConstantArrayType(Array.getType())->getSExtSize()));
    return Object;
  }
  const auto *Braces = dyn_cast<InitListExpr>(&List);
  if (Braces && (Braces->isTransparent() || !isObjectValue(List)))
    return Braces->getNumInits() ? operand(Braces->getInit(0))
                                 : Operand::number(0);

  const Operand Object = placeOf(List);
  if (Braces && Braces->isStringLiteralInit()) {
    copy(Object, {}, dynamicSize(List.getType()));
    return Object;
  }
  auto AddressAt = [&](int64_t Offset) {
    if (const RecordDecl *Record = List.getType()->getAsRecordDecl();
        Record && !Record->isUnion())
      for (const FieldDecl *Field : Record->fields())
        if (!Field->isBitField() && offsetOf(*Field) == Offset)
          return member(Object, Offset, Module.field(*Field));
    return offset(Object, Offset);
  };
  int64_t End = 0;
  forEachElement(List, [&](const Expr &Init, QualType Type, int64_t Offset) {
    if (!InPlace.contains(strip(&Init)))
      initialize(AddressAt(Offset), Type, Init);
    End = Offset + Module.sizeOf(Type);
  });
  const int64_t Rest = Module.sizeOf(List.getType()) - End;
  if (Rest > 0 &&
      (List.getType()->isArrayType() || List.getType()->isUnionType())) {
    const Expr *Filler = Braces ? Braces->getArrayFiller() : nullptr;
    const bool IsZero = !Filler || isa<ImplicitValueInitExpr>(Filler);
    const Operand Tail = offset(Object, End);
    emit(Opcode::Fill,
         {Tail, Operand::number(Rest), IsZero ? Operand::number(0) : Operand()},
         1);
  }
  return Object;
}

Operand FunctionBuilder::lowerTemporary(const Expr &E, const Expr &Init) {
  if (isAggregate(E.getType()))
    return operand(&Init);
  const Operand Address = placeOf(E);
  store(Address, E.getType(), operand(&Init));
  return Address;
}

void FunctionBuilder::addFlags(ArrayRef<const CFGBlock *> Order) {
  for (const CFGBlock *B : Order)
    if (B->getTerminator().isTemporaryDtorsBranch())
      Flags.try_emplace(B->getTerminatorStmt());
  if (Flags.empty())
    return;
  for (const CFGBlock *B : Order) {
    for (const CFGElement &Element : *B) {
      const auto End = Element.getAs<CFGTemporaryDtor>();
      if (End && Flags.contains(End->getBindTemporaryExpr()))
        move(Flags[End->getBindTemporaryExpr()].emplace_back(newTemp()),
             Operand::number(0));
    }
  }
}

Operand FunctionBuilder::bindTemporary(const CXXBindTemporaryExpr &E) {
  Temporary Bound{operand(E.getSubExpr()), {}};
  if (auto It = Flags.find(&E); It != Flags.end() && !It->second.empty()) {
    Bound.Exists = It->second.pop_back_val();
    move(Bound.Exists, Operand::number(1));
  }
  return Alive[&E].emplace_back(Bound).Object;
}

void FunctionBuilder::destroyTemporary(const CXXBindTemporaryExpr &E) {
  if (Alive[&E].empty())
    return;
  Loc = E.getEndLoc();
  const Temporary Bound = Alive[&E].pop_back_val();
  if (!InPlace.contains(&E))
    destroy(Bound.Object, E.getType());
  if (Bound.Exists.Tag == Operand::Temp)
    move(Bound.Exists, Operand::number(0));
}

Operand FunctionBuilder::lowerLambda(const LambdaExpr &E) {
  const Operand Closure = placeOf(E);
  for (auto [Field, Init] :
       llvm::zip(E.getLambdaClass()->fields(), E.capture_inits()))
    if (Init)
      initialize(offset(Closure, offsetOf(*Field)), Field->getType(), *Init);
  return Closure;
}

void FunctionBuilder::lowerAllocation(const CXXNewExpr &E) {
  Loc = E.getBeginLoc();
  auto [It, IsNew] = Allocations.try_emplace(&E, newTemp());
  const Operand Memory = It->second;
  const FunctionDecl *Allocator = E.getOperatorNew();
  if (Allocator && Allocator->isReservedGlobalPlacementOperator()) {
    move(Memory, operand(E.getPlacementArg(0)));
    return;
  }
  const Operand Count = E.isArray()
                            ? operand(E.getArraySize().value_or(nullptr))
                            : Operand::number(1);
  const Operand Size = dynamicSize(E.getAllocatedType());
  const Expr *Init = E.getInitializer();
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Init);
  const bool IsZeroed = Init && E.isArray() &&
                        (!Construct || Construct->requiresZeroInitialization());
  move(Memory, IsZeroed ? call(Primitive::AllocateZero, {Count, Size})
                        : call(Primitive::Allocate,
                               compute(ir::Operator::Multiply, {Count, Size})));
}

Operand FunctionBuilder::lowerNew(const CXXNewExpr &E) {
  // A default member initializer of an aggregate is not part of the CFG.
  if (!Allocations.contains(&E))
    lowerAllocation(E);
  const Operand Memory = Allocations.lookup(&E);
  if (E.hasInitializer() && !E.isArray())
    initialize(Memory, E.getAllocatedType(), *E.getInitializer());
  return Memory;
}
