//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Blocks, variables and the ends of their lives.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "Spelling.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

/// What the user has written, which for a coroutine is not all.
static Stmt *bodyOf(const FunctionDecl &FD) {
  const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(FD.getBody());
  return Coroutine ? Coroutine->getBody() : FD.getBody();
}

static std::unique_ptr<CFG> buildCFG(const FunctionDecl &FD) {
  CFG::BuildOptions Options;
  Options.AddInitializers = true;
  Options.AddImplicitDtors = true;
  Options.AddTemporaryDtors = true;
  Options.AddLifetime = true;
  Options.AddCXXNewAllocator = true;
  Options.AddCXXDefaultInitExprInCtors = true;
  Options.setAllAlwaysAdd();
  return CFG::buildCFG(&FD, bodyOf(FD), &FD.getASTContext(), Options);
}

/// In reverse post-order, and then those that only exceptions reach.
static std::vector<const CFGBlock *> orderBlocks(const CFG &Graph) {
  const PostOrderCFGView Usual(&Graph);
  llvm::SetVector<const CFGBlock *, std::vector<const CFGBlock *>> Order(
      Usual.begin(), Usual.end());
  size_t Next = Order.size();
  Order.insert(Graph.try_blocks_begin(), Graph.try_blocks_end());
  for (; Next != Order.size(); ++Next)
    for (const CFGBlock *Target : Order[Next]->succs())
      if (Target)
        Order.insert(Target);
  return Order.takeVector();
}

bool FunctionBuilder::build() {
  const std::unique_ptr<CFG> Graph = buildCFG(FD);
  if (!Graph)
    return false;
  const std::vector<const CFGBlock *> Order = orderBlocks(*Graph);
  unsigned NumElements = 0;
  for (const CFGBlock *B : Order) {
    Blocks.try_emplace(B, Blocks.size());
    NumElements += B->size();
  }
  F.Blocks.resize(Blocks.size());
  Values.reserve(NumElements);

  Loc = FD.getLocation();
  addParameters();
  addFlags(Order);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&FD)) {
    for (const CXXCtorInitializer *Init : Constructor->inits()) {
      const std::optional<int64_t> Offset = offsetOf(*Init);
      if (Offset && Init->getInit()->isPRValue())
        placeResult(Init->getInit(), {Place::Pointee, ThisParameter, *Offset,
                                      Init->isMemberInitializer()
                                          ? Module.field(*Init->getMember())
                                          : 0});
      prepare(Init->getInit());
    }
  }
  prepare(bodyOf(FD));
  findHandlers(*Graph);
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(FD))
    setVirtualTable();
  for (const CFGBlock *B : Order)
    lowerBlock(*B);
  return true;
}

void FunctionBuilder::addParameters() {
  const int64_t PointerSize = Module.pointerSize();
  const auto *Method = dyn_cast<CXXMethodDecl>(&FD);
  if (isAggregate(FD.getReturnType()))
    ResultParameter = newLocal("result", Loc, PointerSize);
  else if (!FD.getReturnType()->isVoidType())
    Returned = newTemp();
  if (Method && Method->isImplicitObjectMemberFunction())
    ThisParameter = newLocal("this", Loc, PointerSize);
  if (Method && Method->getParent()->isLambda())
    Method->getParent()->getCaptureFields(Captures, ThisCapture);

  for (const ParmVarDecl *Parameter : FD.parameters()) {
    const bool IsAggregate = isAggregate(Parameter->getType());
    ParameterIndices[Parameter] = F.Locals.size();
    if (!F.Communicator && isCommunicator(Parameter->getType()))
      F.Communicator = F.Locals.size();
    Locals[Parameter] = newLocal(
        Parameter->getName(), Parameter->getLocation(),
        IsAggregate ? PointerSize : Module.sizeOf(Parameter->getType()));
    if (IsAggregate)
      Indirect.insert(Parameter);
  }
  F.NumParameters = F.Locals.size();

  // A plain struct is the callee's own copy, which dies with it.
  for (const ParmVarDecl *Parameter : FD.parameters()) {
    const QualType Type = Parameter->getType();
    if (!isAggregate(Type) || !Type.isTriviallyCopyableType(AST))
      continue;
    const Operand Original = variable(*Parameter);
    Locals.erase(Parameter);
    Indirect.erase(Parameter);
    begin(local(*Parameter));
    copy(local(*Parameter), Original, dynamicSize(Type));
  }
}

Operand FunctionBuilder::local(const VarDecl &Var) {
  auto [It, IsNew] = Locals.try_emplace(&Var);
  if (IsNew)
    It->second = newLocal(Var.getName(), Var.getLocation(),
                          Module.sizeOf(Var.getType()));
  return It->second;
}

/// The address of the object that a name refers to.
Operand FunctionBuilder::variable(const ValueDecl &D) {
  if (const FieldDecl *Field = Captures.lookup(&D)) {
    const Operand Address =
        offset(load(ThisParameter, AST.VoidPtrTy), offsetOf(*Field));
    return Field->getType()->isReferenceType() ? load(Address, AST.VoidPtrTy)
                                               : Address;
  }
  if (const auto *Binding = dyn_cast<BindingDecl>(&D))
    return operand(Binding->getBinding());
  const auto *Var = dyn_cast<VarDecl>(&D);
  if (!Var)
    return {};
  const Operand Address =
      Var->hasLocalStorage() ? local(*Var) : Module.global(*Var);
  return Var->getType()->isReferenceType() || Indirect.contains(Var)
             ? load(Address, AST.VoidPtrTy)
             : Address;
}

Operand FunctionBuilder::thisPointer() {
  const Operand Object = load(ThisParameter, AST.VoidPtrTy);
  if (!ThisCapture)
    return Object;
  const Operand Field = offset(Object, offsetOf(*ThisCapture));
  return ThisCapture->getType()->isPointerType() ? load(Field, AST.VoidPtrTy)
                                                 : Field;
}

void FunctionBuilder::lowerBlock(const CFGBlock &B) {
  Current = Blocks.lookup(&B);
  // Most elements give one instruction, or none.
  F.Blocks[Current].reserve(B.size() + 1);
  for (const CFGElement &E : B) {
    lowerElement(E);
    const ir::Block &Emitted = F.Blocks[Current];
    if (!Emitted.empty() && Emitted.back().isTerminator())
      return;
  }
  if (&B == &B.getParent()->getExit()) {
    Loc = FD.getBody()->getEndLoc();
    emit(Opcode::Return, Returned);
  } else if (B.hasNoReturnElement()) {
    emit(Opcode::Abort, {});
  } else {
    lowerTerminator(B);
  }
}

static SourceLocation endOfScope(const Stmt *Trigger) {
  if (!Trigger)
    return {};
  return isa<ReturnStmt>(Trigger) ? Trigger->getBeginLoc()
                                  : Trigger->getEndLoc();
}

void FunctionBuilder::lowerElement(const CFGElement &E) {
  if (const auto Statement = E.getAs<CFGStmt>()) {
    markThreads(*Statement->getStmt());
    lowerStatement(*Statement->getStmt());
  } else if (const auto Init = E.getAs<CFGInitializer>()) {
    lowerInitializer(*Init->getInitializer());
  } else if (const auto Allocator = E.getAs<CFGNewAllocator>()) {
    lowerAllocation(*Allocator->getAllocatorExpr());
  } else if (const auto Destructor = E.getAs<CFGImplicitDtor>()) {
    lowerDestructor(*Destructor);
  } else if (const auto Cleanup = E.getAs<CFGCleanupFunction>()) {
    const VarDecl &Var = *Cleanup->getVarDecl();
    call(Module.function(*Cleanup->getFunctionDecl()),
         passObject(variable(Var), Var.getType(), /*IsReadOnly=*/false));
  } else if (const auto End = E.getAs<CFGLifetimeEnds>()) {
    Loc = endOfScope(End->getTriggerStmt());
    emit(Opcode::End, local(*End->getVarDecl()));
  }
}

void FunctionBuilder::lowerStatement(const Stmt &S) {
  if (const auto *E = dyn_cast<Expr>(&S)) {
    Loc = E->getExprLoc();
    // The value of a conditional was fed to it by its parts.
    const auto *Logical = dyn_cast<BinaryOperator>(E);
    if (!isa<AbstractConditionalOperator>(E) &&
        !(Logical && Logical->isLogicalOp())) {
      const Operand Lowered = lowerExpression(*E);
      Values[E] = Lowered;
    }
    if (auto It = Feeds.find(E); It != Feeds.end()) {
      const Operand Value = operand(E);
      move({Operand::Temp, It->second.Into},
           It->second.IsTruth ? compute(ir::Operator::Test, Value) : Value);
    }
    const bool IsReachable =
        F.Blocks[Current].empty() || !F.Blocks[Current].back().isTerminator();
    for (const Expr *Temporary : Temporaries.lookup(E))
      if (const Operand Place = Values.lookup(Temporary);
          IsReachable && Place.Tag == Operand::Local)
        emit(Opcode::End, Place);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D))
        lowerDeclaration(*Var);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    Loc = Return->getBeginLoc();
    if (!Return->getRetValue())
      return;
    if (Returned.Tag == Operand::Temp)
      move(Returned, operand(Return->getRetValue()));
    else if (ResultParameter.Tag == Operand::Local)
      initialize(load(ResultParameter, AST.VoidPtrTy), FD.getReturnType(),
                 *Return->getRetValue());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&S)) {
    SmallVector<Operand> Outputs;
    for (const Expr *Output : Assembly->outputs())
      Outputs.push_back(operand(Output));
    call(Primitive::MemoryFence, Outputs);
  } else if (S.getStmtClass() == Stmt::OMPFlushDirectiveClass) {
    call(Primitive::MemoryFence, {});
  }
}

void FunctionBuilder::lowerDeclaration(const VarDecl &Var) {
  Loc = Var.getLocation();
  const Expr *Init = Var.getInit();
  if (!Var.hasLocalStorage()) {
    // Whether this is the first execution is not known.
    if (Init && !Init->isConstantInitializer(AST, /*ForRef=*/false))
      opaque("static initializer", {operand(Init), Module.global(Var)});
    return;
  }
  const Operand Address = local(Var);
  begin(Address, dynamicSize(Var.getType()));
  if (!Init)
    return;
  initialize(Address, Var.getType(), *Init);

  const Expr *Source = Init->IgnoreParenImpCasts();
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(Source);
      Copy && Copy->getNumArgs() == 1)
    Source = Copy->getArg(0)->IgnoreParenImpCasts();
  F.Locals[Address.Value].CanBeReference =
      AST.getLangOpts().CPlusPlus && Source->isLValue() &&
      Var.getLocation().isFileID() &&
      AST.hasSameType(Source->getType(), Var.getType()) &&
      !Assigned.contains(&Var);
}

void FunctionBuilder::lowerInitializer(const CXXCtorInitializer &Init) {
  Loc = Init.getSourceLocation();
  const std::optional<int64_t> Offset = offsetOf(Init);
  const FieldDecl *Field = Init.getAnyMember();
  if (!Offset)
    opaque("virtual base", operand(Init.getInit()));
  else if (!Field || !Field->isBitField())
    initialize(member(load(ThisParameter, AST.VoidPtrTy), *Offset,
                      Field ? Module.field(*Field) : 0),
               Field ? Field->getType() : Init.getInit()->getType(),
               *Init.getInit());
  if (Init.isBaseInitializer())
    setVirtualTable();
}

void FunctionBuilder::lowerDestructor(const CFGImplicitDtor &D) {
  if (const auto Automatic = D.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl &Var = *Automatic->getVarDecl();
    Loc = endOfScope(Automatic->getTriggerStmt());
    // The caller destroys its arguments.
    if (!isa<ParmVarDecl>(Var))
      destroy(variable(Var), Var.getType().getNonReferenceType());
  } else if (const auto Temporary = D.getAs<CFGTemporaryDtor>()) {
    destroyTemporary(*Temporary->getBindTemporaryExpr());
  } else if (const auto Deleted = D.getAs<CFGDeleteDtor>()) {
    const CXXDeleteExpr &Delete = *Deleted->getDeleteExpr();
    const CXXDestructorDecl *Destructor =
        Deleted->getCXXRecordDecl()->getDestructor();
    Loc = Delete.getBeginLoc();
    const Operand Object = operand(Delete.getArgument());
    if (Delete.isArrayForm() || !Destructor)
      call(Operand(), passObject(Object, AST.CharTy, /*IsReadOnly=*/false));
    else
      destroyMostDerived(Object, Delete.getDestroyedType());
  } else if (const auto Member = D.getAs<CFGMemberDtor>()) {
    const FieldDecl &Field = *Member->getFieldDecl();
    Loc = FD.getBody()->getEndLoc();
    destroy(member(thisPointer(), offsetOf(Field), Module.field(Field)),
            Field.getType());
  } else if (const auto Base = D.getAs<CFGBaseDtor>()) {
    const QualType Type = Base->getBaseSpecifier()->getType();
    Loc = FD.getBody()->getEndLoc();
    if (const auto Offset =
            baseOffset(*cast<CXXMethodDecl>(FD).getParent(), Type))
      destroy(offset(thisPointer(), *Offset), Type);
    else
      opaque("virtual base", thisPointer());
  }
}

void FunctionBuilder::goTo(const CFGBlock *Target) {
  if (Target)
    jump(Blocks.lookup(Target));
  else
    emit(Opcode::Abort, {});
}

void FunctionBuilder::branchOut(Operand Condition, const CFGBlock &Target) {
  const ir::BlockId Next = newBlock();
  branch(Condition, Blocks.lookup(&Target), Next);
  Current = Next;
}

void FunctionBuilder::lowerSwitch(const CFGBlock &B, const SwitchStmt &Switch) {
  const Operand Selector = operand(Switch.getCond());
  Loc = Switch.getCond()->getBeginLoc();
  auto Label = [&](const Expr *E) {
    return mentionsConstant(*E, AST) ? operand(E)
                                     : toOperand(E->EvaluateKnownConstInt(AST));
  };
  // The cases come last to first, and then the default.
  for (const CFGBlock *Target : llvm::reverse(llvm::drop_end(B.succs()))) {
    const auto *Case =
        Target ? dyn_cast_or_null<CaseStmt>(Target->getLabel()) : nullptr;
    if (!Case)
      continue;
    branchOut(
        Case->caseStmtIsGNURange()
            ? opaque("case range", {})
            : compute(ir::Operator::Equal, {Selector, Label(Case->getLHS())}),
        *Target);
  }
  goTo(*B.succ_rbegin());
}

void FunctionBuilder::lowerTerminator(const CFGBlock &B) {
  const Stmt *Terminator = B.getTerminatorStmt();
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator)) {
    lowerSwitch(B, *Switch);
    return;
  }
  // An exception that no handler takes does not return.
  const bool IsTry = isa_and_nonnull<CXXTryStmt>(Terminator);
  SmallVector<const CFGBlock *, 2> Targets;
  for (const CFGBlock *Target : B.succs())
    if (Target && !(IsTry && Target == &B.getParent()->getExit()))
      Targets.push_back(Target);
  if (Targets.size() < 2) {
    goTo(Targets.empty() ? nullptr : Targets.front());
    return;
  }

  Operand Condition;
  if (B.getTerminator().isTemporaryDtorsBranch())
    Condition = Alive[Terminator].empty() ? Operand::number(0)
                                          : Alive[Terminator].back().Exists;
  else if (!isa_and_nonnull<IndirectGotoStmt>(Terminator))
    Condition = operand(dyn_cast_or_null<Expr>(B.getTerminatorCondition()));
  if (const Expr *Last = B.getLastCondition())
    Loc = Last->getBeginLoc();
  for (const CFGBlock *Target : ArrayRef(Targets).drop_back(2))
    branchOut({}, *Target);
  branch(Condition, Blocks.lookup(Targets.end()[-2]),
         Blocks.lookup(Targets.back()));
}
