//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls to the language's own procedures.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

/// It keeps to its arguments, and as a function changes none of them.
Operand ProcedureLowering::callLibrary(const Expr &E, bool IsFunction) {
  // Such as huge(x), which does not read x.
  if (E.IsConstant)
    return call(Unit.runtime(), {});
  // The summaries know some by name, such as the clocks.
  const llvm::StringRef Name = E.Callee->Name;
  llvm::SmallVector<Passed> Scalars;
  for (const Argument &Each : E.Arguments) {
    const Expr &Given = *Each.Value;
    if (Given.Tag != Expr::Designator || Given.Parts[0].Var->IsReadOnly ||
        IsFunction) {
      if (Given.Of->isTracked() && Given.Tag == Expr::Designator &&
          !Unit.Requests.contains(Given.Parts.back().Var))
        Scalars.push_back({derive(value(Given)), {}});
      else if (Given.Of->Tag == Type::Real && !Given.Rank)
        Scalars.push_back({derive(value(Given)), {}});
      else
        expose(Given);
    } else if (Given.Parts.back().Var->isIndirect() &&
               Given.Parts.back().Subscripts.empty()) {
      forget(storageOf(Given), storageSize(*Given.Parts.back().Var));
    } else {
      forget(place(Given).Address,
             Given.wholeVariable() && !Given.Rank ? Given.Of->Size : 0, Name);
    }
  }
  // Such a result is as good as one from outside, and no loss of precision.
  return call(Unit.runtime(Name), Scalars);
}

std::optional<Operand>
ProcedureLowering::inquire(llvm::StringRef Name,
                           llvm::ArrayRef<const Expr *> Arguments) {
  const Expr &Object = *Arguments[0];
  if (Object.Tag != Expr::Designator)
    return std::nullopt;
  // Only an address tells whether an argument was given.
  if (Name == "present" && Object.Parts[0].Var->IsByValue)
    return Operand();
  if (Name == "present" || Name == "allocated" ||
      (Name == "associated" && Arguments.size() == 1))
    return compute(Operator::Test,
                   Name == "present" ? (Object.Parts[0].Var->isIndirect()
                                            ? storageOf(Object)
                                            : place(Object).Address)
                                     : load(storageOf(Object)),
                   {});
  if (Name == "c_loc" || Name == "loc")
    return place(Object).Address;
  if (!llvm::is_contained({"size", "lbound", "ubound", "len", "shape",
                           "associated", "sizeof", "c_sizeof", "kind",
                           "storage_size", "is_contiguous"},
                          Name))
    return std::nullopt;
  Place Array = place(Object);
  // A section whose bounds cross is empty.
  if (llvm::any_of(Object.Parts.back().Subscripts,
                   [](const Subscript &S) { return S.Upper; }))
    for (Dimension &D : Array.Shape)
      D.Extent = compute(Operator::Multiply, D.Extent,
                         compute(Operator::Less, Operand::number(0), D.Extent));
  if (Name == "size" && Arguments.size() == 1)
    return count(Array);
  if (Name.ends_with("sizeof") && Array.Of->Size)
    return compute(Operator::Multiply, count(Array),
                   Operand::number(Array.Of->Size));
  const bool HasDimension =
      Arguments.size() == 2 && Arguments[1]->Tag == Expr::Number &&
      uint64_t(Arguments[1]->Value - 1) < Array.Shape.size();
  if (!HasDimension || !llvm::is_contained({"size", "lbound", "ubound"}, Name))
    return Operand();
  const Dimension &D = Array.Shape[Arguments[1]->Value - 1];
  if (Name == "ubound")
    return compute(Operator::Add, D.Extent,
                   compute(Operator::Subtract, D.Lower, Operand::number(1)));
  return Name == "size" ? D.Extent : D.Lower;
}

void ProcedureLowering::moveAllocation(const Expr &From, const Expr &To) {
  const Place Data = place(From);
  const Operand Descriptor = storageOf(To);
  deallocate(Descriptor, *To.Of);
  describe(Descriptor, Data);
  store(storageOf(From), Operand::number(0));
}

std::optional<Operand> ProcedureLowering::callIntrinsic(const Expr &E) {
  llvm::StringRef Name = E.Callee->Name;
  Name.consume_front("__builtin_");
  if (Name == "null")
    return Operand::number(0);
  if (Name == "abort" || Name == "exit") {
    emit(Opcode::Abort, {});
    return Operand();
  }
  llvm::SmallVector<const Expr *> Arguments;
  for (const Argument &Each : E.Arguments)
    if (Each.Keyword != "kind")
      Arguments.push_back(Each.Value);
  if (Name == "move_alloc" && Arguments.size() == 2 &&
      llvm::all_of(Arguments, [](const Expr *Each) {
        return Each->Tag == Expr::Designator &&
               Each->Parts.back().Var->IsAllocatable;
      })) {
    const bool IsSwapped = E.Arguments[0].Keyword == "to";
    moveAllocation(*Arguments[IsSwapped], *Arguments[!IsSwapped]);
    return Operand();
  }
  if (Arguments.empty() || !llvm::is_contained({"", "array", "cptr", "source"},
                                               E.Arguments[0].Keyword))
    return std::nullopt;
  if (Name == "c_f_pointer" && Arguments.size() >= 2 &&
      Arguments[1]->Tag == Expr::Designator) {
    Place Data{value(*Arguments[0])};
    Data.Shape.resize(Arguments[1]->Rank, {Operand::number(1), {}});
    if (Arguments.size() == 3 && Arguments[2]->Tag == Expr::List)
      for (auto [D, Extent] : llvm::zip(Data.Shape, Arguments[2]->Operands))
        D.Extent = value(*Extent);
    describe(storageOf(*Arguments[1]), Data);
    return Operand();
  }
  if (const std::optional<Operand> Answer = inquire(Name, Arguments))
    return Answer;
  if (E.Rank || !llvm::all_of(Arguments, [](const Expr *Each) {
        return Each->Of->isTracked() && !Each->Rank;
      })) {
    if (Name != "transfer")
      return std::nullopt;
    // The mould is not read.
    expose(*Arguments[0]);
    return call(Unit.runtime(), {});
  }
  if (Name == "int" || Name == "transfer")
    return value(*Arguments[0]);
  if (Name == "merge" && Arguments.size() == 3) {
    const Operand Otherwise = value(*Arguments[1]);
    const Operand Difference =
        compute(Operator::Subtract, value(*Arguments[0]), Otherwise);
    return compute(
        Operator::Add, Otherwise,
        compute(Operator::Multiply, Difference, value(*Arguments[2])));
  }
  if (Arguments.size() != 2)
    return std::nullopt;
  const auto Op = llvm::StringSwitch<std::optional<Operator>>(Name)
                      .Case("mod", Operator::Remainder)
                      .Case("modulo", Operator::Remainder)
                      .Case("iand", Operator::And)
                      .Case("ior", Operator::Or)
                      .Case("ieor", Operator::Xor)
                      .Default(std::nullopt);
  if (!Op)
    return std::nullopt;
  const Operand Left = value(*Arguments[0]), Right = value(*Arguments[1]);
  const Operand Result = compute(*Op, Left, Right);
  return Name == "modulo"
             ? compute(*Op, compute(Operator::Add, Result, Right), Right)
             : Result;
}
