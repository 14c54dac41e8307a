//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a call to MPI's Fortran binding into the one that the model describes.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/FortranBinding.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

const Routine *fortran::asRoutine(const Expr &Call) {
  return Call.Callee && !Call.Callee->HasInterface
             ? fortran::findRoutine(Call.Callee->Name)
             : nullptr;
}

std::optional<std::vector<const Expr *>>
fortran::matchArguments(const Expr &Call, const Routine &R) {
  std::vector<const Expr *> All(R.Roles.size() + 1);
  const Expr *Unplaced = nullptr;
  for (auto [Index, Given] : llvm::enumerate(Call.Arguments)) {
    const std::optional<unsigned> Position =
        Given.Keyword.empty() ? Index + omittedParameters(R)
                              : findParameter(R, Given.Keyword);
    if ((Position && *Position >= All.size()) ||
        std::exchange(Position ? All[*Position] : Unplaced, Given.Value))
      return std::nullopt;
  }
  // One keyword that the model does not know can only be for what is left.
  for (const Expr *&Needed : llvm::MutableArrayRef(All).drop_back().drop_front(
           omittedParameters(R))) {
    Needed = Needed ? Needed : std::exchange(Unplaced, nullptr);
    if (!Needed)
      return std::nullopt;
  }
  return Unplaced ? std::nullopt : std::optional(std::move(All));
}

void ProcedureLowering::countFromOne(const Routine &R,
                                     llvm::ArrayRef<Passed> Arguments) {
  static constexpr int64_t Size = 4;
  auto Advance = [&](Operand Address) {
    const Operand Index = load(Address, Size);
    const Operand IsUndefined = compute(
        Operator::Equal, Index, {Operand::Constant, constant::Undefined});
    store(
        Address,
        compute(Operator::Add, Index, compute(Operator::Not, IsUndefined, {})),
        Size);
  };
  if (const std::optional<unsigned> Index = R.find(role::Index))
    Advance(Arguments[*Index].Value);
  if (!R.has(role::Indices))
    return;
  const Operand Count = load(Arguments[*R.find(role::OutCount)].Value, Size);
  const Operand Done = newLocal("", Loc, WordSize);
  emit(Opcode::Begin, {Done, Operand::number(WordSize)});
  store(Done, Operand::number(0));
  const ir::BlockId Head = newBlock(), Body = newBlock(), After = newBlock();
  enter(Head);
  branch(compute(Operator::Less, load(Done), Count), Body, After);
  Current = Body;
  Advance(offset(Arguments[*R.find(role::Indices)].Value, load(Done), Size));
  store(Done, compute(Operator::Add, load(Done), Operand::number(1)));
  jump(Head);
  Current = After;
}

void ProcedureLowering::miscall(const Routine &R, const Expr &Call,
                                llvm::StringRef Fault) {
  // There is no telling which argument is which.
  Invocation Blank;
  Blank.Arguments.resize(R.Roles.size());
  Blank.Fault = Unit.text(Fault);
  finish(Unit.modelled(R.Name), Blank);
  if (R.Does == Effect::Abort)
    emit(Opcode::Abort, {});
  else
    callProcedure(Call);
}

void ProcedureLowering::callRoutine(const Routine &R, const Expr &Written,
                                    llvm::ArrayRef<const Expr *> Arguments,
                                    Misfit Fault) {
  const bool NamesDatatype = llvm::any_of(Arguments, [](const Expr *E) {
    return E && E->Tag == Expr::Constant && constant::isDatatype(E->Value);
  });
  Invocation Call;
  auto Misfits = [&](unsigned Position, const Expr &Given) {
    const Misfit Own = signatures().check(R, Position, Given);
    if (!Fault)
      Fault = Own;
    return bool(Own);
  };
  for (auto [Position, Role, Given] :
       llvm::enumerate(R.Roles, Arguments.drop_back())) {
    const Datum Due = R.Types[Position];
    if (!Given || Misfits(Position, *Given)) {
      // One mistake should give no further findings.
      if (Given && Given->Tag == Expr::Designator && !isValue(Role))
        Call.Originals.push_back(place(*Given));
      Call.Arguments.emplace_back().Info.Name =
          Given ? Unit.text(Given->Spelling) : 0;
    } else if (isValue(Role) && !Given->Rank &&
               ((Role != role::In && Role != role::Kept) ||
                (Given->Of->isTracked() && !Due.IsArray &&
                 Due.Is != Datum::Status && R.Roles.front() != role::Kept))) {
      Passed &Each = Call.Arguments.emplace_back(describeArgument(*Given));
      Each.Value = value(*Given);
      if (Given->Tag == Expr::Constant)
        Each.Info.Source =
            Unit.Text.find(Given->Loc, constantName(Given->Value));
      const Variable *V =
          Given->Parts.size() == 1 ? Given->Parts[0].Var : nullptr;
      if (V && V->Lives == Variable::Automatic && V->Owner == &P &&
          V->Shape.empty() && !Unit.Counters.contains(V) && Locals.contains(V))
        Each.Info.Variable = storage(*V).Value;
    } else {
      // mpi_f08 may take a section as it is.
      const Place Data =
          passByAddress(*Given, !P.UsesModule2008 && isBuffer(Role), Call);
      Passed &Each = Call.Arguments.back();
      Each.Info.IsReadOnly |=
          llvm::is_contained({role::In, role::EdgeEnds, role::EdgeTargets,
                              role::InNeighbors, role::OutNeighbors},
                             Role) ||
          (Role == role::Coordinates && R.Does == Effect::CartRank) ||
          (Role == role::Dimensions && R.Does != Effect::BalanceDimensions);
      if (Due.Is == Datum::Status)
        Each.Info.ElementSize = StatusLength * 4;
      // Without an interface, a dummy argument's type may be any.
      const bool IsGeneric = !NamesDatatype && !Given->Parts.empty() &&
                             Given->Parts[0].Var->Lives == Variable::Dummy;
      if (isBuffer(Role) && Given->Tag != Expr::Constant && !IsGeneric)
        keepType(*Data.Of, Each);
    }
  }
  if (Arguments.back())
    Misfits(R.Roles.size(), *Arguments.back());
  if (Fault) {
    Call.Fault = Unit.text(Fault.Text);
    Call.Cure = correct(Fault, Written);
  }
  finish(Unit.modelled(R.Name), Call);
  if (R.Does == Effect::Abort)
    emit(Opcode::Abort, {});
  countFromOne(R, Call.Arguments);
  // MPI calls are assumed to succeed.
  if (const Expr *Error = Arguments.back();
      Error && Error->Tag == Expr::Designator)
    store(place(*Error).Address, Operand::number(0), Error->Of->Size,
          Error->Of->Tag);
}
