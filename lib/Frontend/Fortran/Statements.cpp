//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::BlockId;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

BlockId ProcedureLowering::labelled(uint64_t Label) {
  auto [It, IsNew] = Labels.try_emplace(Label);
  return IsNew ? It->second = newBlock() : It->second;
}

void ProcedureLowering::enter(BlockId B) {
  jump(B);
  Current = B;
}

/// Each operand of a logical operator gets a branch, so that paths learn about
/// it.
void ProcedureLowering::decide(const Expr &Condition, BlockId Then,
                               BlockId Else) {
  const bool IsOperation =
      Condition.Tag == Expr::Operation && Condition.Of->Tag != Type::Derived;
  if (IsOperation && Condition.Op == Operator::Not) {
    decide(*Condition.Operands[0], Else, Then);
  } else if (IsOperation &&
             (Condition.Op == Operator::And || Condition.Op == Operator::Or)) {
    const BlockId Second = newBlock();
    const bool IsAnd = Condition.Op == Operator::And;
    decide(*Condition.Operands[0], IsAnd ? Second : Then,
           IsAnd ? Else : Second);
    Current = Second;
    decide(*Condition.Operands[1], Then, Else);
  } else {
    branch(value(Condition), Then, Else);
  }
}

void ProcedureLowering::run() {
  newBlock();
  ExitBlock = newBlock();
  Loc = P.Loc;
  addParameters();
  declare(P.Locals);
  lower(P.Body);
  Loc = P.End;
  enter(ExitBlock);
  Operand Result;
  if (P.Result && P.Result->Of->isTracked() && P.Result->Shape.empty() &&
      !hasDescriptor(*P.Result))
    Result = load(storage(*P.Result), P.Result->Of->Size, P.Result->Of->Tag);
  else if (P.Result && P.Result->Of->Tag == Type::Real &&
           P.Result->Shape.empty() && !hasDescriptor(*P.Result))
    Result = derive(load(storage(*P.Result), P.Result->Of->Size, Type::Real));
  else if (P.Result)
    forget(storage(*P.Result));
  if (P.Tag != Procedure::Main)
    release(P.Locals);
  emit(Opcode::Return, Result);
  // A label that is missing is an error that we have passed over.
  for (ir::Block &B : F.Blocks)
    if (B.empty() || !B.back().isTerminator())
      B.emplace_back().Code = Opcode::Abort;
}

void ProcedureLowering::lower(const Block &Statements) {
  for (const Statement *S : Statements) {
    if (S->Label)
      enter(labelled(S->Label));
    Loc = S->Loc ? S->Loc : Loc;
    lower(*S);
    if (S->Tag == Statement::GoTo)
      continue;
    for (const uint64_t Label : S->Labels) {
      const BlockId Next = newBlock();
      branch(Operand(), labelled(Label), Next);
      Current = Next;
    }
  }
}

void ProcedureLowering::lowerOther(const Statement &S) {
  if (!S.Name.empty())
    emit(Opcode::Opaque, {}).Name = Unit.text(S.Name);
  for (const Expr *Each : S.Inputs) {
    if (S.IsMasked && !Each->Of->mayHoldHandles())
      continue;
    if (S.Outputs.empty())
      value(*Each);
    else
      expose(*Each);
  }
  for (const Expr *Each : S.Outputs) {
    if (Each->Tag != Expr::Designator)
      continue;
    const Part &Last = Each->Parts.back();
    const Place Target = place(*Each);
    if (!S.IsMasked)
      overwrite(Target);
    // An implied loop may reach any element.
    if ((S.IsMasked || !Last.Subscripts.empty()) && Target.Of->mayHoldHandles())
      forget(Target.Address);
    if (S.IsInput && Target.Of->Tag == Type::Integer && Last.Subscripts.empty())
      call(Primitive::ReadInput,
           {Target.Address, count(Target), Operand::number(Target.Of->Size)});
    if (Last.Var->IsPointer && !S.Name.empty())
      forget(storageOf(*Each), storageSize(*Last.Var));
  }
}

void ProcedureLowering::lowerIf(const Statement &S) {
  const BlockId Then = newBlock(), Else = newBlock(), After = newBlock();
  decide(*S.Inputs[0], Then, Else);
  Current = Then;
  lower(S.Bodies[0]);
  jump(After);
  Current = Else;
  lower(S.Bodies[1]);
  enter(After);
}

/// Whether \p Statements assign to \p V, or pass it to a procedure.
static bool mayChange(const Block &Statements, const Variable *V) {
  auto Names = [V](const Expr *E) {
    return !E->Parts.empty() && E->Parts[0].Var == V;
  };
  auto Passes = [&](const Expr *E) {
    return llvm::any_of(E->Arguments,
                        [&](const Argument &A) { return Names(A.Value); });
  };
  return llvm::any_of(Statements, [&](const Statement *S) {
    return llvm::any_of(S->Outputs, Names) || llvm::any_of(S->Inputs, Passes) ||
           llvm::any_of(S->Bodies, [V](const Block &Inner) {
             return mayChange(Inner, V);
           });
  });
}

/// A loop that compares its counter with its bound means the value that the
/// bound had at the start, whatever the procedures that it calls might do.
const Variable *ProcedureLowering::holdBound(const Statement &Loop) {
  const Expr &Bound = *Loop.Inputs[1];
  const Variable *V = Bound.Rank ? nullptr : Bound.wholeVariable();
  if (!V || V->Lives == Variable::Automatic || !V->Of->isTracked() ||
      Copies.contains(V) || mayChange(Loop.Bodies[0], V))
    return nullptr;
  const Operand Value = value(Bound);
  const Operand Copy = Copies[V] = newLocal(V->Name, V->Loc, V->Of->Size);
  store(Copy, Value, V->Of->Size, V->Of->Tag);
  return V;
}

void ProcedureLowering::lowerLoop(const Statement &S) {
  const BlockId Head = newBlock(), Body = newBlock(), Next = newBlock(),
                After = newBlock();
  const Expr *Counter =
      !S.Outputs.empty() && S.Outputs[0]->Tag == Expr::Designator ? S.Outputs[0]
                                                                  : nullptr;
  const Statement *Dealer = enterLoop(S);
  const Variable *Held = Counter ? holdBound(S) : nullptr;
  Operand Last, Step;
  if (Counter) {
    Last = value(*S.Inputs[1]);
    Step = value(*S.Inputs[2]);
    assign(*Counter, *S.Inputs[0]);
    // Every test must see the same bound, even an unknown one.
    if (Last.Tag != Operand::Number)
      Last = compute(Operator::Subtract,
                     compute(Operator::Add, Last, Operand::number(1)),
                     Operand::number(1));
  }
  enter(Head);
  if (Counter && Step.Tag == Operand::Number) {
    const Operand Now = value(*Counter);
    branch(Step.Value > 0 ? compute(Operator::Less, Last, Now)
                          : compute(Operator::Less, Now, Last),
           After, Body);
  } else if (!S.Outputs.empty()) {
    branch(Operand(), Body, After);
  } else if (!S.Inputs.empty()) {
    decide(*S.Inputs[0], Body, After);
  } else {
    jump(Body);
  }
  Current = Body;
  Constructs.push_back({S.Name, After, Next});
  lower(S.Bodies[0]);
  Constructs.pop_back();
  enter(Next);
  Loc = S.Loc;
  if (Dealer)
    meetThreads(ThreadEvent::NextIteration, *Dealer);
  if (Counter) {
    const Operand Advanced = compute(Operator::Add, value(*Counter), Step);
    store(place(*Counter).Address, Advanced, Counter->Of->Size,
          Counter->Of->Tag);
  }
  jump(Head);
  Current = After;
  Copies.erase(Held);
}

void ProcedureLowering::lowerScope(const Statement &S) {
  if (S.Inputs.empty())
    declare(S.Declared);
  for (auto [V, Given] : llvm::zip(S.Declared, S.Inputs)) {
    Place Target{{}, V->Of};
    Target.Shape.resize(V->Shape.size());
    if (Given->Tag == Expr::Designator) {
      Target = place(*Given);
    } else if (const Operand Value = value(*Given);
               !Given->Rank && V->Of->isTracked()) {
      Target.Address = newLocal(V->Name, V->Loc, V->Of->Size);
      emit(Opcode::Begin, {Target.Address, Operand::number(V->Of->Size)});
      store(Target.Address, Value, V->Of->Size, V->Of->Tag);
    }
    Aliases[V] = Target;
  }
  const std::optional<BlockId> After =
      S.Name.empty() ? std::nullopt : std::optional(newBlock());
  Constructs.push_back({S.Name, After.value_or(0), std::nullopt});
  lower(S.Bodies[0]);
  Constructs.pop_back();
  if (After)
    enter(*After);
  if (!S.Inputs.empty())
    return;
  Loc = S.End ? S.End : Loc;
  release(S.Declared);
  for (const Variable *V : S.Declared)
    emit(Opcode::End, Locals.lookup(V));
}

ProcedureLowering::Dimension
ProcedureLowering::dimension(const Subscript &Bounds, Operand Extent) {
  const Operand Lower = value(*Bounds.Lower);
  return {Lower, Bounds.Upper ? extent(Lower, value(*Bounds.Upper)) : Extent};
}

void ProcedureLowering::lowerAllocate(const Expr &Object, const Expr *Source) {
  if (Object.Tag != Expr::Designator ||
      !hasDescriptor(*Object.Parts.back().Var))
    return;
  const Variable &V = *Object.Parts.back().Var;
  Place Data{{}, V.Of};
  for (const Subscript &S : Object.Parts.back().Subscripts)
    Data.Shape.push_back(dimension(S, {}));
  // It takes the others from a source or a mould.
  const bool IsSized = Data.Shape.size() == V.Shape.size() && V.Of->Size &&
                       !V.Of->HasDefaults && !V.IsPolymorphic;
  Data.Shape.resize(V.Shape.size());
  Data.Address = IsSized ? call(Primitive::Allocate,
                                compute(Operator::Multiply, count(Data),
                                        Operand::number(V.Of->Size)))
                         : call(Primitive::AllocateUnknown, {});
  describe(storageOf(Object), Data);
  if (Source)
    assignArray(Data, *Source);
}

void ProcedureLowering::deallocate(Operand Descriptor, const Type &Of) {
  if (Of.HasFinal)
    forget(load(Descriptor));
  call(Primitive::Release, load(Descriptor));
}

void ProcedureLowering::lowerPoint(const Expr &Pointer, const Expr &Target) {
  if (Pointer.Tag != Expr::Designator ||
      !hasDescriptor(*Pointer.Parts.back().Var))
    return;
  Place Data;
  if (Target.Tag == Expr::Designator)
    Data = place(Target);
  else
    Data.Address = value(Target);
  // A descriptor of ours has no strides.
  if (Data.Elements != Place::Contiguous)
    forget(std::exchange(Data.Address, {}));
  Data.Shape.resize(Pointer.Parts.back().Var->Shape.size());
  for (auto [D, Given] : llvm::zip(Data.Shape, Pointer.Parts.back().Subscripts))
    D = dimension(Given, D.Extent);
  describe(storageOf(Pointer), Data);
}

void ProcedureLowering::leave(const Statement &S) {
  for (const Construct &C : llvm::reverse(Constructs)) {
    if (S.Name.empty() ? C.Next.has_value() : S.Name == C.Name) {
      jump(S.Tag == Statement::Cycle ? C.Next.value_or(C.Exit) : C.Exit);
      return;
    }
  }
}

void ProcedureLowering::lower(const Statement &S) {
  switch (S.Tag) {
  case Statement::Other:
    return lowerOther(S);
  case Statement::Assign:
    return assign(*S.Outputs[0], *S.Inputs[0]);
  case Statement::Point:
    return lowerPoint(*S.Outputs[0], *S.Inputs[0]);
  case Statement::Call:
    lowerCall(*S.Inputs[0], /*IsFunction=*/false);
    return;
  case Statement::Allocate:
  case Statement::Deallocate:
  case Statement::Nullify:
    for (const Expr *Each : S.Outputs) {
      if (S.Tag == Statement::Allocate) {
        lowerAllocate(*Each, S.Inputs.empty() ? nullptr : S.Inputs[0]);
      } else if (Each->Tag == Expr::Designator &&
                 hasDescriptor(*Each->Parts.back().Var)) {
        const Operand Descriptor = storageOf(*Each);
        if (S.Tag == Statement::Deallocate)
          deallocate(Descriptor, *Each->Of);
        store(Descriptor, Operand::number(0));
      }
    }
    for (const Block &Sequel : S.Bodies)
      lower(Sequel);
    return;
  case Statement::If:
    return lowerIf(S);
  case Statement::Loop:
    return lowerLoop(S);
  case Statement::Scope:
    return lowerScope(S);
  case Statement::GoTo:
    return jump(labelled(S.Labels[0]));
  case Statement::Exit:
  case Statement::Cycle:
    return leave(S);
  case Statement::Return:
    return jump(ExitBlock);
  case Statement::Threads:
    return lowerDirective(S);
  case Statement::Stop:
    emit(Opcode::Abort, {});
    return;
  }
}
