//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions, and where variables live.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

static constexpr int64_t lowerAt(size_t Dimension) {
  return WordSize * (1 + 2 * Dimension);
}
static constexpr int64_t extentAt(size_t Dimension) {
  return lowerAt(Dimension) + WordSize;
}

static bool isNumber(const Expr *E) { return E && E->Tag == Expr::Number; }

bool fortran::hasDescriptor(const Variable &V) {
  // The last upper bound of an assumed size is not needed to find an element.
  return V.isIndirect() || V.IsAssumedShape ||
         llvm::any_of(V.Shape, [](const Bounds &B) {
           return !isNumber(B.Lower) || (B.Upper && !isNumber(B.Upper));
         });
}

int64_t fortran::storageSize(const Variable &V) {
  if (hasDescriptor(V))
    return lowerAt(V.Shape.size());
  int64_t Size = V.Of->Size;
  for (const Bounds &B : V.Shape)
    if (!B.Upper ||
        llvm::MulOverflow(
            Size, std::max<int64_t>(B.Upper->Value - B.Lower->Value + 1, 0),
            Size))
      return 0;
  return Size;
}

Operand ProcedureLowering::compute(Operator Op, Operand A, Operand B) {
  auto Is = [](Operand O, int64_t N) {
    return O.Tag == Operand::Number && O.Value == N;
  };
  if (Is(B, Op == Operator::Multiply) &&
      llvm::is_contained(
          {Operator::Add, Operator::Subtract, Operator::Multiply}, Op))
    return A;
  if (Is(A, 1) && Op == Operator::Multiply)
    return B;
  const bool AreSmall = A.Tag == Operand::Number && B.Tag == Operand::Number &&
                        llvm::isInt<32>(A.Value) && llvm::isInt<32>(B.Value);
  if (AreSmall && Op == Operator::Multiply)
    return Operand::number(A.Value * B.Value);
  if (AreSmall && (Op == Operator::Add || Op == Operator::Subtract))
    return Operand::number(Op == Operator::Add ? A.Value + B.Value
                                               : A.Value - B.Value);
  ir::Instruction &I = emit(Opcode::Compute, {A, B});
  if (Op == Operator::Test || Op == Operator::Not)
    I.Operands.pop_back();
  I.Op = Op;
  return result(I);
}

Operand ProcedureLowering::offset(Operand Address, Operand Index,
                                  int64_t Scale) {
  if (Address.Tag == Operand::Unknown ||
      (Index.Tag == Operand::Number && Index.Value == 0))
    return Address;
  return result(emit(Opcode::Offset, {Address, Scale ? Index : Operand()},
                     std::max<int64_t>(Scale, 1)));
}

static ir::Scalar classify(Type::Kind Kind) {
  if (Kind == Type::Logical)
    return ir::Scalar::Boolean;
  return Kind == Type::Integer || Kind == Type::Handle ? ir::Scalar::Signed
                                                       : ir::Scalar::Untracked;
}

Operand ProcedureLowering::load(Operand Address, int64_t Size, Type::Kind As,
                                ir::TextId Name) {
  if (Address.Tag == Operand::Unknown)
    return {};
  ir::Instruction &I = emit(Opcode::Load, Address, std::max<int64_t>(Size, 1));
  I.Type = classify(As);
  I.Name = Name;
  return result(I);
}

void ProcedureLowering::store(Operand Address, Operand Value, int64_t Size,
                              Type::Kind As) {
  emit(Opcode::Store, {Address, Value}, std::max<int64_t>(Size, 1)).Type =
      classify(As);
}

void ProcedureLowering::forget(Operand Address, int64_t Size,
                               llvm::StringRef By) {
  Passed Object{Address, {}};
  Object.Info.ElementSize = std::clamp<int64_t>(Size, 1, INT32_MAX);
  Object.Info.IsReference = Size;
  if (Address.Tag != Operand::Unknown)
    call(Unit.runtime(By), Object);
}

Operand ProcedureLowering::storage(const Variable &V) {
  if (const std::optional<Operand> Copy = privateCopy(V))
    return *Copy;
  if (V.Lives == Variable::Static)
    return offset(Unit.global(V), Operand::number(V.IsInCommon ? V.Offset : 0));
  const Operand Local = Locals.lookup(&V);
  return ByAddress.contains(&V) ? load(Local) : Local;
}

llvm::SmallVector<ProcedureLowering::Dimension, 2>
ProcedureLowering::declaredShape(const Variable &V,
                                 llvm::ArrayRef<Operand> Extents) {
  llvm::SmallVector<Dimension, 2> Shape;
  for (auto [Index, B] : llvm::enumerate(V.Shape)) {
    Dimension D{B.Lower ? value(*B.Lower) : Operand::number(1),
                Index < Extents.size() ? Extents[Index] : Operand()};
    if (B.Upper)
      D.Extent = extent(D.Lower, value(*B.Upper));
    Shape.push_back(D);
  }
  return Shape;
}

ProcedureLowering::Place ProcedureLowering::contentsOf(const Variable &V,
                                                       Operand Storage) {
  if (!hasDescriptor(V))
    return {Storage, V.Of, declaredShape(V)};
  Place Data{load(Storage), V.Of};
  for (auto [Index, B] : llvm::enumerate(V.Shape))
    Data.Shape.push_back(
        {isNumber(B.Lower) && !V.isIndirect()
             ? Operand::number(B.Lower->Value)
             : load(offset(Storage, Operand::number(lowerAt(Index)))),
         load(offset(Storage, Operand::number(extentAt(Index))))});
  return Data;
}

Operand ProcedureLowering::extent(Operand Lower, Operand Upper) {
  const Operand Span =
      compute(Operator::Subtract, Upper,
              compute(Operator::Subtract, Lower, Operand::number(1)));
  return Span.Tag == Operand::Number && Span.Value < 0 ? Operand::number(0)
                                                       : Span;
}

Operand ProcedureLowering::count(const Place &Array) {
  Operand Count = Operand::number(1);
  for (const Dimension &D : Array.Shape)
    Count = compute(Operator::Multiply, Count, D.Extent);
  return Count;
}

void ProcedureLowering::describe(Operand Descriptor, const Place &Data) {
  store(Descriptor, Data.Address);
  for (auto [Index, D] : llvm::enumerate(Data.Shape)) {
    store(offset(Descriptor, Operand::number(lowerAt(Index))), D.Lower);
    store(offset(Descriptor, Operand::number(extentAt(Index))), D.Extent);
  }
}

void ProcedureLowering::addParameters() {
  auto AddAddress = [&](const Variable &V) {
    const Operand Local = newLocal(V.Name, V.Loc, WordSize);
    Locals[&V] = Local;
    ByAddress.insert(&V);
  };
  for (const Variable *V : P.Dummies) {
    if (V->IsByValue && V->Of->isTracked())
      Locals[V] = newLocal(V->Name, V->Loc, V->Of->Size);
    else
      AddAddress(*V);
  }
  llvm::DenseMap<const Variable *, llvm::SmallVector<Operand, 2>> Extents;
  for (const Variable *V : P.Dummies)
    while (V->IsAssumedShape && Extents[V].size() != V->Shape.size())
      Extents[V].push_back(newLocal("", 0, WordSize));
  if (P.Host)
    for (const Variable *V : P.Host->Shared)
      AddAddress(*V);
  F.NumParameters = F.Locals.size();

  for (const Variable *V : P.Dummies) {
    // Nothing may change such an argument while the procedure runs. A request
    // keeps its place, since a copy would be a second handle.
    if (!V->IsReadOnly || V->IsByValue || V->IsOptional || V->IsTarget ||
        Unit.Requests.contains(V) || !V->Of->isTracked() || !V->Shape.empty() ||
        hasDescriptor(*V))
      continue;
    Copies[V] = newLocal(V->Name, V->Loc, V->Of->Size);
    emit(Opcode::Begin, {Copies[V], Operand::number(V->Of->Size)});
    store(Copies[V], load(storage(*V), V->Of->Size, V->Of->Tag), V->Of->Size,
          V->Of->Tag);
  }
  for (const Variable *V : P.Dummies) {
    if (V->isIndirect() || !hasDescriptor(*V))
      continue;
    for (Operand &Extent : Extents[V])
      Extent = load(Extent);
    const Place Data{storage(*V), V->Of, declaredShape(*V, Extents[V])};
    const Operand Descriptor = Locals[V] =
        newLocal(V->Name, V->Loc, storageSize(*V));
    ByAddress.erase(V);
    emit(Opcode::Begin, {Descriptor, Operand::number(storageSize(*V))});
    describe(Descriptor, Data);
  }
  // These are deallocated on entry, or take their default values.
  for (const Variable *V : P.Dummies)
    if (V->IsOutput && (V->IsAllocatable || V->Of->HasDefaults))
      forget(V->isIndirect() ? storage(*V)
                             : contentsOf(*V, storage(*V)).Address);
}

void ProcedureLowering::declare(llvm::ArrayRef<const Variable *> Variables) {
  for (const Variable *V : Variables) {
    const int64_t Size = storageSize(*V);
    const Operand Local = Locals[V] = newLocal(V->Name, V->Loc, Size);
    emit(Opcode::Begin, {Local, Size ? Operand::number(Size) : Operand()});
    if (V->isIndirect()) {
      store(Local, Operand::number(0));
      continue;
    }
    Place Data{Local, V->Of, declaredShape(*V)};
    if (hasDescriptor(*V)) {
      Data.Address = newLocal(V->Name, V->Loc, 0);
      emit(Opcode::Begin,
           {Data.Address, V->Of->Size ? compute(Operator::Multiply, count(Data),
                                                Operand::number(V->Of->Size))
                                      : Operand()});
      describe(Local, Data);
    }
    if (V->Of->HasDefaults)
      emit(Opcode::Fill, {Data.Address, count(Data), Operand()},
           std::max<int64_t>(V->Of->Size, 1));
  }
}

void ProcedureLowering::release(llvm::ArrayRef<const Variable *> Variables) {
  for (const Variable *V : Variables) {
    if (V == P.Result)
      continue;
    // A final procedure may complete what it holds.
    if (V->Of->HasFinal)
      forget(storage(*V));
    if (V->IsAllocatable)
      call(Primitive::Release, load(storage(*V)));
  }
}
