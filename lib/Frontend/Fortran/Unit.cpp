//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The tables of a module: functions, globals, types and texts.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Model/FortranBinding.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Operand;

static const Variable *lastVariable(const Expr *E) {
  return E && !E->Parts.empty() ? E->Parts.back().Var : nullptr;
}

static bool names(const Expr &E, const Variable *V) {
  return lastVariable(&E) == V ||
         llvm::any_of(E.Operands,
                      [V](const Expr *Each) { return names(*Each, V); });
}

UnitLowering::UnitLowering(const Tree &Syntax, const SourceText &Text,
                           ir::Module &M)
    : ModuleWriter(M), IntegerSize(Syntax.IntegerSize), Syntax(Syntax),
      Text(Text) {
  for (const Expr &E : Syntax.Expressions) {
    const Routine *R = E.Tag == Expr::Call ? asRoutine(E) : nullptr;
    for (auto [Index, Given] : llvm::enumerate(E.Arguments))
      if (!R || Index >= R->Roles.size() ||
          !(isValue(R->Roles[Index]) || R->Types[Index].Is == Datum::Status))
        Assigned.insert(lastVariable(Given.Value));
  }
  for (const Statement &S : Syntax.Statements) {
    const Routine *R =
        S.Tag == Statement::Call ? asRoutine(*S.Inputs[0]) : nullptr;
    if (const auto Arguments =
            R ? matchArguments(*S.Inputs[0], *R) : std::nullopt)
      for (auto [Role, Given] : llvm::zip(R->Roles, *Arguments))
        if (isRequest(Role) && lastVariable(Given))
          Requests.insert(lastVariable(Given));
    for (const Expr *Each : S.Outputs)
      Assigned.insert(lastVariable(Each));
    const Variable *Target =
        S.Outputs.empty() ? nullptr : lastVariable(S.Outputs[0]);
    if (Target && (S.Tag == Statement::Loop ||
                   (S.Tag == Statement::Assign && names(*S.Inputs[0], Target))))
      Counters.insert(Target);
  }
}

ir::TypeId UnitLowering::type(const Type &T) {
  if (const ir::TypeId Id = Types.lookup(&T))
    return Id;
  ir::Type Lowered{{}, ir::Type::Opaque, text(T.Name), text(T.Name), T.Size};
  if (T.Tag == Type::Integer) {
    Lowered.Tag = ir::Type::Signed;
  } else if (T.Tag == Type::Real) {
    Lowered.Tag = ir::Type::Floating;
  } else if (T.Tag == Type::Logical) {
    Lowered.Tag = ir::Type::Boolean;
  } else if (T.Tag == Type::Complex) {
    const ir::TextId Half = text("real(" + std::to_string(T.Size / 2) + ")");
    M.Types.push_back({{}, ir::Type::Floating, Half, Half, T.Size / 2});
    Lowered.Tag = ir::Type::Record;
    Lowered.Members.push_back({0, ir::TypeId(M.Types.size() - 1), 2});
  }
  M.Types.push_back(std::move(Lowered));
  return Types[&T] = M.Types.size() - 1;
}

Operand UnitLowering::function(const Procedure &P) {
  // Each caller of an external procedure has a declaration of its own.
  Operand &Address =
      P.Host || P.Symbol.empty() ? Known[&P] : Procedures[P.Symbol];
  if (Address.Tag != Operand::Function) {
    Address = {Operand::Function, int64_t(M.Functions.size())};
    M.Functions.push_back({P.Name, P.Host ? "" : P.Symbol});
  }
  return Address;
}

Operand UnitLowering::runtime(llvm::StringRef Name) {
  Operand &Runtime = Intrinsics[Name];
  if (Runtime.Tag != Operand::Function) {
    Runtime = {Operand::Function, int64_t(M.Functions.size())};
    ir::Function &F = M.Functions.emplace_back(ir::Function{Name.str()});
    F.Tag = ir::Function::Library;
    F.IsSilent = F.SparesRequests = true;
  }
  return Runtime;
}

Operand UnitLowering::global(const Variable &V) {
  Operand &Address = V.IsInCommon ? Commons[V.Symbol] : Known[&V];
  if (Address.Tag == Operand::Global)
    return Address;
  Address = {Operand::Global, int64_t(M.Globals.size())};
  ir::Global &G = M.Globals.emplace_back();
  G.Name = text(V.IsInCommon ? V.Symbol : V.Name);
  G.Symbol = V.Symbol;
  G.IsShared = V.IsShared;
  if (V.IsInCommon)
    return Address;
  G.Loc = V.Loc;
  G.Size = storageSize(V);
  G.IsDefined = V.IsDefinedHere;
  G.IsInternal = V.Symbol.empty();
  G.HasKnownStart = G.IsDefined && V.Initial && V.Shape.empty() &&
                    !hasDescriptor(V) && G.Size;
  if (G.HasKnownStart)
    G.Elements.push_back({0,
                          G.Size,
                          {V.Initial->Tag == Expr::Constant ? Operand::Constant
                                                            : Operand::Number,
                           V.Initial->Value}});
  return Address;
}

void fortran::lower(const Tree &Syntax, const SourceText &Text, ir::Module &M) {
  UnitLowering Unit(Syntax, Text, M);
  for (const Variable &V : Syntax.Variables)
    if (V.Lives == Variable::Static && V.IsDefinedHere && V.Initial)
      Unit.global(V);
  for (const Procedure &P : Syntax.Procedures) {
    if (P.Tag != Procedure::Defined && P.Tag != Procedure::Main)
      continue;
    const size_t Id = Unit.function(P).Value;
    ir::Function F = M.Functions[Id];
    F.Loc = P.Loc;
    F.HasBody = true;
    for (const std::string &Binding : P.Bindings)
      F.Implements.push_back(Unit.field(Binding, Binding));
    F.IsMain = P.Tag == Procedure::Main;
    F.Dialect = {/*CountsFromOne=*/true, /*PassesByReference=*/true,
                 /*NamesMain=*/false};
    if (P.IsUnreadable) {
      Unit.addGap(GapKind::Function, P.Loc, P.Name);
    } else {
      ProcedureLowering(Unit, P, F).run();
      F.Tag = ir::Function::Defined;
      ir::listUses(F);
    }
    M.Functions[Id] = std::move(F);
  }
}
