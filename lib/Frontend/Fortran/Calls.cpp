//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls to procedures, and the copies that arguments may need.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

ProcedureLowering::Passed ProcedureLowering::describeArgument(const Expr &E) {
  Passed Given;
  if (E.Tag == Expr::Constant)
    Given.Info.Name = Unit.text(constantName(E.Value));
  else if (E.Spelling.size() <= caps::MaxSpelling)
    Given.Info.Name = Unit.text(E.Spelling);
  Given.Info.IsText = E.Tag == Expr::Text;
  if (const auto It = llvm::find(P.Dummies, E.wholeVariable());
      It != P.Dummies.end())
    Given.Info.Forwarded = It - P.Dummies.begin();
  return Given;
}

ProcedureLowering::Place ProcedureLowering::passByAddress(const Expr &E,
                                                          bool MakesCopy,
                                                          Invocation &Call) {
  Passed Given = describeArgument(E);
  Given.Info.ElementSize = std::clamp<int64_t>(E.Of->Size, 1, INT32_MAX);
  Given.Info.IsReference = E.wholeVariable() && !E.Rank && E.Of->Size;
  Given.Info.IsReadOnly =
      E.Tag != Expr::Designator || E.Parts[0].Var->IsReadOnly;
  Place Data{{}, E.Of};
  Data.Shape.resize(E.Rank, {Operand::number(1), {}});
  if (E.Tag == Expr::List)
    Data.Shape = {{Operand::number(1), Operand::number(E.Operands.size())}};
  if (E.Tag == Expr::List && !E.Operands.empty() && E.Of->Tag == Type::Unknown)
    Data.Of = E.Operands[0]->Of;
  const bool IsAddress = E.Tag == Expr::Constant && isAddress(E.Value);
  if (E.Tag == Expr::Designator)
    Data = place(E);
  if (IsAddress) {
    Data.Address = value(E);
  } else if (E.MayBeVariable) {
    expose(E);
  } else if (E.Tag == Expr::Designator && Data.Elements != Place::Contiguous &&
             !(MakesCopy && Data.Elements == Place::Scattered)) {
    // The callee sees the original, in a layout that we do not follow.
    Call.Originals.push_back(Data);
    expose(E);
    Data.Address = {};
  } else if (E.Tag != Expr::Text &&
             (E.Tag != Expr::Designator || Data.Elements == Place::Scattered)) {
    const Operand Count = count(Data);
    const int64_t Size = Data.Of->Size;
    const Operand Bytes =
        Size ? compute(Operator::Multiply, Count, Operand::number(Size))
             : Operand();
    if (E.Tag == Expr::Designator)
      Call.Originals.push_back(Data);
    Data.Address =
        newLocal("", Loc, Bytes.Tag == Operand::Number ? Bytes.Value : 0);
    Data.Elements = Place::Contiguous;
    emit(Opcode::Begin, {Data.Address, Bytes});
    if (!E.Rank && E.Of->isTracked())
      store(Data.Address, value(E), Size, E.Of->Tag);
    else
      assignArray(Data, E);
    // Compilers keep a constant for as long as the program runs.
    if (E.IsConstant || E.Tag == Expr::Number || E.Tag == Expr::Constant)
      Data.Address = preserve(Data.Address, Bytes);
    else
      Call.Copies.push_back(Data.Address);
  }
  Given.Value = Data.Address;
  Call.Arguments.push_back(Given);
  return Data;
}

void ProcedureLowering::keepType(const Type &Of, Passed &Given) {
  if (Given.Value.Tag == Operand::Unknown)
    return;
  Given.Info.Pointee = Unit.type(Of);
  ir::Instruction &Typed = emit(Opcode::Erase, Given.Value);
  Typed.Pointee = Given.Info.Pointee;
  Given.Value = result(Typed);
}

Operand ProcedureLowering::preserve(Operand Local, Operand Bytes) {
  const Operand Lasting = call(Primitive::Allocate, Bytes);
  emit(Opcode::Copy, {Lasting, Local, Bytes});
  emit(Opcode::End, Local);
  return Lasting;
}

Operand ProcedureLowering::finish(Operand Callee, const Invocation &Call) {
  const Operand Result = call(Callee, Call.Arguments);
  ir::Instruction &I = F.Blocks[Current].back();
  I.Name = Call.Fault;
  I.Member = Call.Method;
  if (Call.Cure)
    Unit.addCorrection(I.Loc, Call.Cure->Old, Call.Cure->New);
  for (const Operand Copy : Call.Copies)
    emit(Opcode::End, Copy);
  for (const Place &Original : Call.Originals)
    if (Original.Of->mayHoldHandles())
      forget(Original.Address);
  return Result;
}

Operand ProcedureLowering::callProcedure(const Expr &E) {
  const Procedure *Callee = E.Callee;
  // What it does to one element says nothing of the others.
  const bool IsRepeated = Callee && Callee->IsElemental &&
                          llvm::any_of(E.Arguments, [](const Argument &A) {
                            return A.Value->Rank;
                          });
  const llvm::ArrayRef<const Variable *> Dummies =
      Callee ? llvm::ArrayRef(Callee->Dummies)
             : llvm::ArrayRef<const Variable *>();
  std::vector<const Expr *> Actuals(Dummies.size());
  for (auto [Index, Given] : llvm::enumerate(E.Arguments)) {
    const auto *Named =
        llvm::find_if(Dummies, [&, &Given = Given](const Variable *V) {
          return V->Name == Given.Keyword;
        });
    const size_t Position = Given.Keyword.empty() || Named == Dummies.end()
                                ? Index
                                : Named - Dummies.begin();
    Actuals.resize(std::max(Actuals.size(), Position + 1));
    Actuals[Position] = Given.Value;
  }

  Invocation Call;
  Call.IsOpaque = IsRepeated;
  Call.Method = E.Binding.empty() ? 0 : Unit.field(E.Binding, E.Binding);
  llvm::SmallVector<Passed> Extents;
  for (auto [Index, Given] : llvm::enumerate(Actuals)) {
    const Variable *Dummy = Index < Dummies.size() ? Dummies[Index] : nullptr;
    Place Data;
    if (!Given) {
      const bool IsValue = Dummy && Dummy->IsByValue && Dummy->Of->isTracked();
      Call.Arguments.push_back({IsValue ? Operand() : Operand::number(0), {}});
    } else if (Dummy && Dummy->IsByValue && Dummy->Of->isTracked() &&
               !Given->Rank) {
      Call.Arguments.push_back({value(*Given), describeArgument(*Given).Info});
    } else if (Dummy && Dummy->IsByValue) {
      // The callee works on a copy.
      expose(*Given);
      Call.Arguments.emplace_back();
    } else if (Given->Tag == Expr::Designator &&
               Given->Parts.back().Subscripts.empty() &&
               Given->Parts.back().Var->isIndirect() &&
               (Dummy ? Dummy->isIndirect() : !Callee || P.MayLackInterfaces)) {
      // Without the interface, it may be the descriptor that is passed.
      Call.Arguments.push_back(
          {storageOf(*Given), describeArgument(*Given).Info});
      Call.Arguments.back().Info.ElementSize =
          storageSize(*Given->Parts.back().Var);
      Call.IsOpaque |= !Dummy;
    } else {
      Data = passByAddress(
          *Given, /*MakesCopy=*/!Dummy || !Dummy->IsAssumedShape, Call);
      Call.Arguments.back().Info.IsReadOnly |=
          Dummy && Dummy->IsReadOnly && !Dummy->IsTarget;
      Call.IsOpaque |= Dummy && Dummy->isIndirect();
      // Nothing has checked that the callee takes it for what it is.
      if (Callee && !Callee->HasInterface && Given->Tag == Expr::Designator)
        keepType(*Data.Of, Call.Arguments.back());
    }
    for (size_t Dimension = 0;
         Dummy && Dummy->IsAssumedShape && Dimension != Dummy->Shape.size();
         ++Dimension)
      Extents.push_back({Dimension < Data.Shape.size()
                             ? Data.Shape[Dimension].Extent
                             : Operand(),
                         {}});
  }
  Call.Arguments.append(Extents);
  // An internal procedure that is passed on may be called by anyone.
  const Procedure *Host = Callee && Callee->Host ? Callee->Host : nullptr;
  if (!Host && llvm::any_of(E.Arguments, [](const Argument &A) {
        return A.Value->NamesInternal;
      }))
    for (const Variable *V : (P.Host ? *P.Host : P).Shared)
      forget(storage(*V));
  if (Host)
    for (const Variable *V : Host->Shared)
      Call.Arguments.push_back({storage(*V), {/*Name=*/0, /*ElementSize=*/1}});
  return finish(Callee && !Call.IsOpaque ? Unit.function(*Callee) : Operand(),
                Call);
}

Operand ProcedureLowering::lowerCall(const Expr &E, bool IsFunction) {
  const llvm::SaveAndRestore At(Loc, IsFunction && E.Loc ? E.Loc : Loc);
  if (!E.Callee)
    return callProcedure(E);
  if (E.Callee->Tag == Procedure::Intrinsic) {
    const std::optional<Operand> Result = callIntrinsic(E);
    return Result ? *Result : callLibrary(E, IsFunction);
  }
  if (E.Callee->HasInterface || !fortran::isReservedName(E.Callee->Name))
    return callProcedure(E);
  const Routine *R = asRoutine(E);
  const auto Arguments = R ? matchArguments(E, *R) : std::nullopt;
  // A missing module may have a procedure of that name.
  const Misfit Fault = R && (Arguments || !P.MayLackInterfaces)
                           ? signatures().checkCount(*R, E)
                           : Misfit();
  if (!isCompilerBarrier(E.Callee->Name))
    Unit.countCall(Loc, R ? R->Name : E.Callee->Name,
                   Arguments || Fault ? R : nullptr, !E.Arguments.empty(),
                   /*IsLowered=*/true);
  if (Arguments && (!Fault || Fault.LacksError))
    callRoutine(*R, E, *Arguments, Fault);
  else if (Fault)
    miscall(*R, E, Fault.Text);
  // The others may be the program's own, except for the clocks.
  else if (IsFunction && E.Arguments.empty() && !P.MayLackInterfaces)
    return callLibrary(E, IsFunction);
  else if (!isCompilerBarrier(E.Callee->Name))
    return callProcedure(E);
  return {};
}
