//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds our syntax tree from Flang's, once its names are resolved. It relies
/// on symbols and not on analysed expressions, which a semantic error leaves
/// out.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_READER_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_READER_H

#include "Parser.h"
#include "Syntax.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <set>

namespace Fortran::semantics {
class DeclTypeSpec;
class Scope;
class SemanticsContext;
class Symbol;
} // namespace Fortran::semantics

namespace mpitidy::fortran {

namespace parser = Fortran::parser;
namespace semantics = Fortran::semantics;

/// Reads declarations and expressions.
class Reader {
public:
  Reader(Parser &Source, const fortran::Source &Settings,
         const Environment &Outside, ir::Module &M)
      : Source(Source), Settings(Settings), Outside(Outside), M(M) {
    Syntax.IntegerSize = Settings.IntegerSize;
  }

  /// Resolves the names in \p Program. Errors only leave some unknown.
  void resolve(parser::Program &Program);
  /// Makes a procedure the current one: that with this name, or else the main
  /// program.
  Procedure *enter(const parser::Name *Name, Procedure *Host);
  /// The automatic variables of the block construct that spans \p Text.
  std::vector<const Variable *> declaredIn(parser::CharBlock Text);

  ir::LocationId location(parser::CharBlock Text);
  bool isDamaged(parser::CharBlock End) const { return Source.isDamaged(End); }

  /// Adds a gap for each MPI call that an undefined macro hides.
  void noteHiddenCalls();
  const Expr *read(const parser::Expr &E);
  const Expr *read(const parser::Variable &V);
  const Expr *read(const parser::Name &Name);
  const Expr *read(const parser::DataRef &Ref);
  const Expr *read(const parser::StructureComponent &Component);
  Expr *read(const parser::Call &Call, parser::CharBlock Text);
  /// Whether a procedure of the program carries it out.
  static bool isDefined(const parser::AssignmentStmt &Assignment);
  /// The variables in a namelist group.
  std::vector<const Expr *> members(const parser::Name &Group);
  const Variable *variable(const semantics::Symbol *Symbol);
  /// What \p Name means in a directive at \p At: a variable, those of a common
  /// block if it has slashes, or none.
  std::vector<const Variable *> variablesNamed(llvm::StringRef Name,
                                               const char *At);

  Expr &make(Expr::Kind Tag, const Type *Of = nullptr);
  Expr *number(int64_t Value);
  Expr *operation(ir::Operator Op, std::vector<const Expr *> Operands);
  void addImpliedCounter(const parser::Name &Name) {
    ImpliedCounters.insert(Name.symbol);
  }
  bool hasDirectives() const {
    return TakenDirectives != Source.Directives.size();
  }
  /// The directives that have not been taken, up to the first statement that
  /// begins at \p Text or later.
  llvm::ArrayRef<Parser::Directive> takeDirectives(const char *Text);
  /// Whether the source uses a module that was not found.
  bool lacksModule() const { return LacksModule; }

  Tree Syntax;
  Procedure *Current = nullptr;

private:
  friend struct BoundReader;
  friend struct KindFinder;

  // Kinds.cpp
  void findGuessedKinds(const parser::Program &Program);
  bool restsOnGuess(const parser::Expr &Given) const;

  // Symbols.cpp
  std::vector<const semantics::Symbol *> objectsNamed(llvm::StringRef Name,
                                                      const char *At) const;
  void findThreadPrivates();
  bool isKindGuessed(const semantics::Symbol &Given) const;
  static bool hasValue(const semantics::Symbol *Symbol);
  const Type *type(const semantics::DeclTypeSpec *Spec);
  const Type *derivedType(const semantics::Scope &Scope,
                          const semantics::Symbol &Name);
  void place(const semantics::Symbol &Symbol, Variable &V);
  Procedure *procedure(const semantics::Symbol &Symbol);
  std::vector<const Variable *> automatics(const semantics::Scope &Scope);
  Expr &designate(const semantics::Symbol *Symbol);
  void findCallee(const parser::Name &Name, Expr &Call);
  void findCallee(const parser::StructureComponent &Component, Expr &Call);
  /// The value of a scalar constant of a type that we follow.
  std::optional<int64_t> fold(const parser::Expr &Given) const;
  /// The elements of a short constant array of default integers, or null.
  Expr *foldList(const parser::Expr &Given);
  /// Gives \p E the type and rank that Flang has found, if it has.
  void refine(const parser::Expr &Given, Expr &E);

  // Reader.cpp
  ir::LocationId location(const Parser::Place &At);
  const Type *basicType(Type::Kind Tag, int64_t Size);
  Expr &designate(const parser::DataRef &Ref);
  Expr &designate(const parser::StructureComponent &Component);
  Expr *finish(Expr &E, parser::CharBlock Text);
  Expr *read(const parser::Designator &D);
  void readElements(const std::list<parser::AcValue> &Values, Expr &List);
  Expr *readOperation(const parser::Expr &E);

  Parser &Source;
  const fortran::Source &Settings;
  const Environment &Outside;
  ir::Module &M;
  struct Resolution;
  std::shared_ptr<Resolution> Resolved;
  const semantics::Scope *CurrentScope = nullptr;
  bool LacksModule = false;
  size_t TakenDirectives = 0;
  llvm::DenseSet<const semantics::Symbol *> GuessedKinds, GuessedIfImplicit;
  /// Where such names, and unknown kinds of literals, stand in the text.
  std::set<const char *> Guesses;
  /// The counters of implied loops, which stand for all their values at once.
  llvm::DenseSet<const semantics::Symbol *> ImpliedCounters;
  llvm::DenseSet<const semantics::Symbol *> ThreadPrivates;
  llvm::StringMap<ir::TextId> Files;
  llvm::DenseMap<const char *, ir::LocationId> Locations;
  llvm::DenseMap<std::pair<unsigned, int64_t>, const Type *> BasicTypes;
  llvm::DenseMap<const semantics::Scope *, const Type *> DerivedTypes;
  llvm::DenseMap<const semantics::Symbol *, Variable *> Variables;
  llvm::DenseMap<const semantics::Symbol *, Procedure *> Procedures;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_READER_H
