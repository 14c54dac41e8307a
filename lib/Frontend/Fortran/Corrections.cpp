//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The edits that mend an argument list, where only one can be meant.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::fortran;

namespace {

/// What the source does with the variables that could take an error code.
struct ErrorVariables {
  explicit ErrorVariables(const Tree &Syntax);
  void addCall(const Expr &Call);

  /// How often MPI stores an error code in each, and how often it is named.
  DenseMap<const Variable *, unsigned> Codes, Named;
  /// Those that get a value in any other way.
  DenseSet<const Variable *> Others;
};

} // namespace

static const Variable *rootOf(const Expr *E) {
  return E && !E->Parts.empty() ? E->Parts.front().Var : nullptr;
}

void ErrorVariables::addCall(const Expr &Call) {
  const Routine *R = asRoutine(Call);
  const auto Arguments = R ? matchArguments(Call, *R) : std::nullopt;
  if (!Arguments) {
    for (const Argument &Given : Call.Arguments)
      Others.insert(rootOf(Given.Value));
    return;
  }
  ++Codes[rootOf(Arguments->back())];
  for (auto [Role, Given] : zip(R->Roles, *Arguments))
    if (!isValue(Role))
      Others.insert(rootOf(Given));
}

ErrorVariables::ErrorVariables(const Tree &Syntax) {
  for (const Expr &E : Syntax.Expressions) {
    ++Named[rootOf(&E)];
    if (E.Tag == Expr::Call)
      addCall(E);
  }
  for (const Statement &S : Syntax.Statements) {
    for (const Expr *Each : S.Outputs)
      Others.insert(rootOf(Each));
    // It may be changed under the name that a construct gives it.
    if (S.Tag == Statement::Scope)
      for (const Expr *Each : S.Inputs)
        Others.insert(rootOf(Each));
  }
}

/// Whether a construct among \p Statements gives \p Name another meaning.
static bool hides(const Block &Statements, StringRef Name) {
  return any_of(Statements, [Name](const Statement *S) {
    return (S->Tag == Statement::Scope &&
            any_of(S->Declared,
                   [Name](const Variable *V) { return V->Name == Name; })) ||
           any_of(S->Bodies,
                  [Name](const Block &Inner) { return hides(Inner, Name); });
  });
}

/// The one variable of \p P that holds nothing but MPI's error codes, or else
/// the one that is declared for them and never used.
static const Variable *findErrorVariable(const Procedure &P,
                                         const Tree &Syntax) {
  const ErrorVariables Uses(Syntax);
  SmallVector<const Variable *, 2> Used, Idle;
  for (const Variable *V : concat<const Variable *const>(P.Locals, P.Dummies)) {
    if (Uses.Codes.contains(V))
      Used.push_back(V);
    else if (!Uses.Named.contains(V) && isNamedForErrors(V->Name))
      Idle.push_back(V);
  }
  const ArrayRef<const Variable *> Choices = Used.empty() ? Idle : Used;
  const Variable *V = Choices.size() == 1 ? Choices.front() : nullptr;
  // A test may be meant for an earlier code. A caller may have passed a
  // constant, or a value that it still needs.
  const bool IsFree = V && V != P.Result &&
                      Uses.Named.lookup(V) == Uses.Codes.lookup(V) &&
                      !Uses.Others.contains(V) &&
                      (V->Lives == Variable::Automatic || V->IsOutput) &&
                      !V->IsOptional && !V->IsTarget && !V->isIndirect();
  return IsFree && V->Of->Tag == Type::Integer &&
                 V->Of->Size == Syntax.IntegerSize && V->Shape.empty() &&
                 !hides(P.Body, V->Name)
             ? V
             : nullptr;
}

/// \p Name in the case of \p Model, if that has just one.
static std::string inCaseOf(StringRef Model, StringRef Name) {
  if (none_of(Model, isUpper))
    return Name.lower();
  return none_of(Model, isLower) ? Name.upper() : Name.str();
}

std::optional<ProcedureLowering::Edit>
ProcedureLowering::addErrorArgument(const Expr &Call) const {
  const SourceText &Text = Unit.Text;
  const ir::Excerpt Callee = Text.find(Call.Loc, Call.Callee->Name);
  // Threads would have to be told whether they share the variable.
  if (!Callee.Length || Text.isIncluded(Call.Loc) || Text.hasConditionals() ||
      !ThreadScopes.empty())
    return std::nullopt;
  const Variable *V = findErrorVariable(P, Unit.Syntax);
  // If the call has it already, another argument is missing.
  if (!V || any_of(Call.Arguments,
                   [V](const Argument &A) { return rootOf(A.Value) == V; }))
    return std::nullopt;

  const ir::Excerpt Declared = Text.find(V->Loc, V->Name);
  const std::string Name =
      Declared.Length ? Text.read(Declared).str() : V->Name;
  if (!StringRef(Call.Spelling).rtrim().ends_with(")"))
    return Edit{Callee, (Text.read(Callee) + "(" + Name + ")").str()};
  return Edit{Text.find(Call.End, ")"),
              (Call.Arguments.empty() ? "" : ", ") + Name + ")"};
}

std::optional<ProcedureLowering::Edit>
ProcedureLowering::correct(const Misfit &Fault, const Expr &Call) const {
  std::optional<Edit> Cure;
  if (Fault.LacksError) {
    Cure = addErrorArgument(Call);
  } else if (Fault.Misspelt) {
    const ir::Excerpt Old =
        Unit.Text.find(Fault.Misspelt->Loc, Fault.Misspelt->Spelling);
    if (Old.Length)
      Cure = {Old, inCaseOf(Unit.Text.read(Old), Fault.Meant)};
  }
  return Cure && Cure->Old.Length && Cure->Old.admits(Cure->New) ? Cure
                                                                 : std::nullopt;
}
