//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the names whose kind Flang could not evaluate, as when it comes from a
/// missing module. Flang goes on with the default kind, which is only a guess.
///
//===----------------------------------------------------------------------===//

#include "Reader.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/tools.h"

namespace mpitidy::fortran {

struct KindFinder {
  // NOLINTBEGIN(readability-identifier-naming)
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  void Post(const parser::ProgramUnit &) { DoubtsImplicit = false; }
  void Post(const parser::UseStmt &Use) { inherit(Use.moduleName); }
  void Post(const parser::ParentIdentifier &Parent) {
    inherit(std::get<0>(Parent.t));
  }
  void Post(const parser::Module &Module) {
    if (DoubtsImplicit)
      Incomplete.insert(std::get<0>(Module.t).statement.v.ToString());
  }
  void Post(const parser::Name &Name) {
    if (DoubtsImplicit)
      R.GuessedIfImplicit.insert(Name.symbol);
    if (Name.symbol && R.isKindGuessed(*Name.symbol))
      R.Guesses.insert(Name.source.begin());
  }
  void Post(const parser::KindParam &Kind) {
    if (const auto *Name = parser::Unwrap<parser::Name>(Kind);
        Name && !Reader::hasValue(Name->symbol))
      R.Guesses.insert(Name->source.begin());
  }
  bool Pre(const parser::DeclarationTypeSpec &) { return beginType(); }
  bool Pre(const parser::FunctionStmt &) { return beginType(); }
  void Post(const parser::KindSelector &Kind) {
    if (const auto *Given = std::get_if<parser::ScalarIntConstantExpr>(&Kind.u))
      IsGuess |= !R.fold(Given->thing.thing.thing.value());
  }
  void Post(const parser::EntityDecl &Node) {
    const auto &[Name, Shape, Coshape, Length, Initial] = Node.t;
    const auto *Value = parser::Unwrap<parser::Expr>(Initial);
    if (Name.symbol && (IsGuess || (Value && R.restsOnGuess(*Value))))
      R.GuessedKinds.insert(Name.symbol);
  }
  void Post(const parser::ComponentDecl &Node) { declare(std::get<0>(Node.t)); }
  void Post(const parser::FunctionStmt &Node) { declare(std::get<1>(Node.t)); }
  void Post(const parser::ImplicitSpec &) { DoubtsImplicit |= IsGuess; }
  // NOLINTEND(readability-identifier-naming)

  /// A name that is typed implicitly may be one of a missing module's.
  void inherit(const parser::Name &Module) {
    DoubtsImplicit |= !Module.symbol || Incomplete.contains(Module.ToString());
  }
  bool beginType() {
    IsGuess = false;
    return true;
  }
  void declare(const parser::Name &Name) {
    if (IsGuess && Name.symbol)
      R.GuessedKinds.insert(Name.symbol);
  }

  Reader &R;
  bool IsGuess = false, DoubtsImplicit = false;
  /// The modules that pass on names from a missing one.
  llvm::StringSet<> Incomplete{};
};

bool Reader::restsOnGuess(const parser::Expr &Given) const {
  const auto First = Guesses.lower_bound(Given.source.begin());
  return First != Guesses.end() && *First < Given.source.end();
}

void Reader::findGuessedKinds(const parser::Program &Program) {
  KindFinder Finder{*this};
  parser::Walk(Program, Finder);
}

} // namespace mpitidy::fortran
