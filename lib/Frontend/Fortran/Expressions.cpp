//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Designators, values and assignment.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

static bool isNumber(Operand O, int64_t N) {
  return O.Tag == Operand::Number && O.Value == N;
}

ProcedureLowering::Place
ProcedureLowering::subscript(const Place &Array,
                             llvm::ArrayRef<Subscript> Subscripts) {
  Place Section{Array.Address, Array.Of, {}, Array.Elements};
  if (Subscripts.size() != Array.Shape.size())
    return {offset(Array.Address, {}), Array.Of, {}, Place::Unclear};
  Operand Index = Operand::number(0), Stride = Operand::number(1);
  // Whether the dimensions so far leave a gap: surely, or perhaps.
  bool HasGap = false, MayHaveGap = false;
  for (auto [S, D] : llvm::zip(Subscripts, Array.Shape)) {
    const bool IsVector = !S.IsRange && S.Lower->Rank;
    const Operand First = S.Lower ? value(*S.Lower) : D.Lower;
    Index =
        compute(Operator::Add, Index,
                compute(Operator::Multiply,
                        compute(Operator::Subtract, First, D.Lower), Stride));
    if (&D != &Array.Shape.back())
      Stride = compute(Operator::Multiply, Stride, D.Extent);
    if (!S.IsRange && !IsVector) {
      HasGap |= !isNumber(D.Extent, 1);
      continue;
    }
    const Operand Step = S.Stride ? value(*S.Stride) : Operand::number(1);
    Operand Extent = D.Extent;
    if (IsVector || !isNumber(Step, 1))
      Extent = {};
    else if (S.Upper)
      Extent = extent(First, value(*S.Upper));
    else if (S.Lower)
      Extent = compute(Operator::Subtract, Extent,
                       compute(Operator::Subtract, First, D.Lower));
    Section.Shape.push_back({Operand::number(1), Extent});
    const bool IsSingle =
        isNumber(Extent, 1) ||
        (S.Lower && S.Upper && S.Lower->Spelling == S.Upper->Spelling);
    if (!IsSingle && (HasGap || IsVector ||
                      (Step.Tag == Operand::Number && Step.Value != 1)))
      Section.Elements = Place::Scattered;
    else if (!IsSingle && (MayHaveGap || Step.Tag != Operand::Number))
      Section.Elements = std::max(Section.Elements, Place::Unclear);
    const bool AreFixed =
        Extent.Tag == Operand::Number && D.Extent.Tag == Operand::Number;
    HasGap |= AreFixed && Extent.Value < D.Extent.Value;
    MayHaveGap |= !AreFixed && (S.Lower || S.Upper);
  }
  Section.Address = offset(Array.Address, Index, Array.Of->Size);
  return Section;
}

Operand ProcedureLowering::component(Operand Object, const Variable &V) {
  if (V.Lives != Variable::Component || Object.Tag == Operand::Unknown)
    return offset(Object, {});
  return member(Object, V.Offset, Unit.field(V.Symbol, V.Name));
}

ProcedureLowering::Place ProcedureLowering::select(const Place &Outer,
                                                   const Part &Next) {
  const Variable &V = *Next.Var;
  Operand Storage = component(Outer.Address, V);
  if (Outer.Shape.empty() && !V.Shape.empty() && !hasDescriptor(V) &&
      storageSize(V) && Storage.Tag != Operand::Unknown)
    Storage = result(emit(Opcode::Narrow, Storage, storageSize(V)));
  Place Inner;
  // Such a component has bounds from a module that is missing.
  if (hasDescriptor(V) && !V.isIndirect())
    Inner = {offset(Storage, {}), V.Of,
             llvm::SmallVector<Dimension, 2>(V.Shape.size())};
  else
    Inner = contentsOf(V, Storage);
  if (!Next.Subscripts.empty())
    Inner = subscript(Inner, Next.Subscripts);
  if (!Outer.Shape.empty()) {
    Inner.Shape = Outer.Shape;
    Inner.Elements =
        Outer.Of->Size == V.Of->Size ? Outer.Elements : Place::Scattered;
  }
  return Inner;
}

ProcedureLowering::Place ProcedureLowering::place(const Expr &E) {
  const Part &First = E.Parts.front();
  const auto Alias = Aliases.find(First.Var);
  Place Found = Alias != Aliases.end()
                    ? Alias->second
                    : contentsOf(*First.Var, storage(*First.Var));
  if (!First.Subscripts.empty())
    Found = subscript(Found, First.Subscripts);
  for (const Part &Next : llvm::drop_begin(E.Parts))
    Found = select(Found, Next);
  if (E.IsSubstring)
    Found.Address = offset(Found.Address, {});
  return Found;
}

Operand ProcedureLowering::storageOf(const Expr &E) {
  if (E.Parts.size() < 2)
    return E.Parts.empty() ? Operand() : storage(*E.Parts[0].Var);
  Expr Owner = E;
  Owner.Parts.pop_back();
  return component(place(Owner).Address, *E.Parts.back().Var);
}

/// Of an array, this reads the first element and gives nothing.
Operand ProcedureLowering::read(const Expr &E) {
  if (const auto It = Copies.find(E.Parts[0].Var); It != Copies.end())
    return load(It->second, E.Of->Size, E.Of->Tag);
  const Place From = place(E);
  const llvm::SaveAndRestore At(Loc, E.Loc ? E.Loc : Loc);
  const Operand Value =
      load(From.Address, E.Of->Size, E.Rank ? Type::Unknown : E.Of->Tag);
  return E.Rank ? Operand() : Value;
}

Operand ProcedureLowering::operation(const Expr &E) {
  auto IsDefined = [](const Expr *Each) {
    return Each->Of->Tag == Type::Derived;
  };
  if (llvm::any_of(E.Operands, IsDefined)) {
    for (const Expr *Each : E.Operands)
      expose(*Each);
    return {};
  }
  const Operand Left = value(*E.Operands.front());
  const Operand Right =
      E.Operands.size() == 2 ? value(*E.Operands.back()) : Left;
  const bool IsTracked =
      !E.Rank && llvm::none_of(E.Operands, [](const Expr *Each) {
        return llvm::is_contained({Type::Real, Type::Complex, Type::Character},
                                  Each->Of->Tag);
      });
  if (IsTracked)
    return compute(E.Op, Left, Right);
  if (E.Of->Tag != Type::Logical || E.Op == Operator::And ||
      E.Op == Operator::Or)
    return E.Rank ? Operand() : derive({Left, Right});
  ir::Instruction &I = emit(Opcode::Compute, {Left, Right});
  I.Op = Operator::Less;
  I.Type = ir::Scalar::Untracked;
  return result(I);
}

Operand ProcedureLowering::value(const Expr &E) {
  switch (E.Tag) {
  case Expr::Number:
    return Operand::number(E.Value);
  case Expr::Constant:
    return {Operand::Constant, E.Value};
  case Expr::Designator:
    return read(E);
  case Expr::Call:
    return lowerCall(E);
  case Expr::Operation:
    return operation(E);
  default:
    for (const Expr *Each : E.Operands)
      expose(*Each);
    return {};
  }
}

void ProcedureLowering::expose(const Expr &E) {
  Passed Given{value(E), {}};
  if (!E.Of->mayHoldHandles() || E.Tag == Expr::Number ||
      E.Tag == Expr::Constant)
    return;
  if (E.Tag == Expr::Designator && (E.Rank || !E.Of->isTracked())) {
    Given.Value = place(E).Address;
    Given.Info.ElementSize = 1;
    Given.Info.IsReadOnly = true;
  }
  call(Unit.runtime(), Given);
}

void ProcedureLowering::overwrite(const Place &Target, Operand Source) {
  const bool IsExact = Target.Elements == Place::Contiguous && Target.Of->Size;
  // The first element, at least, is sure to be written.
  store(Target.Address, derive(Source), Target.Of->Size, Type::Unknown);
  if (!Target.Of->mayHoldHandles())
    return;
  if (IsExact && Target.Shape.empty())
    forget(Target.Address, Target.Of->Size);
  else
    forget(Target.Address);
}

void ProcedureLowering::assignArray(const Place &To, const Expr &Source) {
  const int64_t Size = To.Of->Size;
  const bool IsDense = To.Elements == Place::Contiguous && Size;
  if (IsDense && To.Of->isTracked() && Source.Tag == Expr::List) {
    llvm::SmallVector<Operand> Values;
    for (const Expr *Each : Source.Operands)
      Values.push_back(value(*Each));
    for (auto [Index, Each] : llvm::enumerate(Values))
      store(offset(To.Address, Operand::number(Index), Size), Each, Size,
            To.Of->Tag);
    return;
  }
  if (IsDense && Source.Tag == Expr::Designator && Source.Of == To.Of &&
      !To.Of->OwnsMemory && Source.Rank == int(To.Shape.size())) {
    if (const Place From = place(Source); From.Elements == Place::Contiguous) {
      const bool AreRequests = Unit.Requests.contains(Source.Parts.back().Var);
      const Operand Bytes =
          compute(Operator::Multiply, count(To), Operand::number(Size));
      emit(Opcode::Copy, {To.Address, From.Address, Bytes}).Name =
          AreRequests ? Unit.text(Source.Spelling) : 0;
      return;
    }
  }
  if (IsDense && !Source.Rank && Source.Of->isTracked() && To.Of->isTracked()) {
    const Operand Value = value(Source);
    emit(Opcode::Fill, {To.Address, count(To), Value}, Size);
    return;
  }
  Operand Value;
  if (To.Of->mayHoldHandles() || To.Of->Tag == Type::Unknown) {
    expose(Source);
  } else {
    Value = value(Source);
    if (IsDense && !To.Shape.empty()) {
      emit(Opcode::Fill, {To.Address, count(To), Operand()}, Size);
      return;
    }
  }
  overwrite(To, Value);
}

void ProcedureLowering::assign(const Expr &Target, const Expr &Source) {
  if (Target.Tag != Expr::Designator) {
    expose(Source);
    value(Target);
    return;
  }
  const Part &Last = Target.Parts.back();
  // The target may take the shape of the source, in new memory.
  if (Last.Var->IsAllocatable && Last.Subscripts.empty() &&
      (Source.Rank || !Target.Rank)) {
    expose(Source);
    forget(storageOf(Target), storageSize(*Last.Var));
    return;
  }
  if (Target.Rank || !Target.Of->isTracked()) {
    assignArray(place(Target), Source);
    return;
  }
  Operand Value;
  const bool CopiesRequest = Source.Tag == Expr::Designator &&
                             Source.Of->isTracked() &&
                             (Unit.Requests.contains(Last.Var) ||
                              Unit.Requests.contains(Source.Parts.back().Var));
  if (CopiesRequest)
    Value = load(place(Source).Address, Source.Of->Size, Source.Of->Tag,
                 Unit.text(Source.Spelling));
  else
    Value = value(Source);
  store(place(Target).Address, Value, Target.Of->Size, Target.Of->Tag);
}
