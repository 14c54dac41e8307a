//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses sources with Flang, and says where things stand in the files as
/// saved.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_PARSER_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_PARSER_H

#include "Fortran.h"
#include "flang/Parser/parsing.h"
#include "llvm/ADT/StringSet.h"
#include <list>
#include <map>
#include <set>

namespace mpitidy::fortran {

class Parser {
public:
  Parser(const Source &Main, llvm::StringRef ResourceFolder);

  /// A procedure with a syntax error loses its body. Null after any other.
  Fortran::parser::Program *parseMain();
  /// Whether the procedure that ends with this statement has lost its body.
  bool isDamaged(Fortran::parser::CharBlock Statement) const {
    return Damaged.count(Statement.begin());
  }
  /// Whether the main source and all that it includes were found.
  bool isComplete() const { return IsComplete; }
  /// The same for declarations that we wrote.
  Fortran::parser::Program *parseDeclarations(const std::string &Path);
  /// The modules that the main source needs from others, or defines if \p Own,
  /// and where it first names each.
  std::map<std::string, Fortran::parser::CharBlock> modules(bool Own);
  /// The main source and what it has included.
  const std::vector<std::string> &files() const { return Files; }
  std::vector<SyntaxError> errors(const Environment &Outside);
  /// Counts these among the errors of the main source, which then fails.
  void adopt(Fortran::parser::Messages Said) {
    HasFailed |= Said.AnyFatalError();
    Parsings.front().messages().Annex(std::move(Said));
  }
  bool hasFailed() const { return HasFailed; }
  /// Whether the main source, or some declarations that it has been given, may
  /// make variables threadprivate.
  bool mayDeclareThreadPrivate() const;
  bool mayImportThreadPrivate() const { return ImportsThreadPrivate; }
  /// Those that are defined at the end of the main source.
  llvm::StringSet<> macros() const;
  /// What is left of the main source after preprocessing, in lower case.
  llvm::StringRef cookedText() const;

  /// Whether \p Text is in the main source or a file that it includes.
  bool isOwn(Fortran::parser::CharBlock Text) const;
  struct Place {
    /// Empty if there is none.
    std::string File;
    ir::Location Where;
  };
  Place locate(Fortran::parser::Provenance Where, const Environment &Outside);
  /// Where a line marker says that the text came from, if that file exists.
  Place locateOrigin(Fortran::parser::Provenance Where,
                     const Environment &Outside);

  Fortran::parser::AllSources Sources;
  Fortran::parser::AllCookedSources Cooked{Sources};
  Fortran::parser::Options Options;

  /// An OpenMP directive, in lower case and without its sentinel and blanks.
  struct Directive {
    const char *At;
    std::string Text;
  };
  std::vector<Directive> Directives;

private:
  void prescan(const std::string &Main, const Fortran::parser::Options &How);
  void prescanUnsaved(Fortran::parser::Options How);
  std::string originalOf(const std::string &File) const;
  Place locateLine(const std::string &File, int Line, int Column,
                   const Environment &Outside);

  const std::string Path, Directory;
  const bool UsesOpenMP;
  UnsavedFiles *const Unsaved;
  /// By the paths of their copies.
  llvm::StringMap<std::string> Originals;
  bool IsComplete = false, HasFailed = false, ImportsThreadPrivate = false;
  std::set<const char *> Damaged;
  /// The first is that of the main source.
  std::list<Fortran::parser::Parsing> Parsings;
  std::vector<std::string> Files;
  /// What is in those, with the comments.
  std::vector<llvm::StringRef> Contents;
  llvm::StringMap<std::vector<uint32_t>> LineStarts;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_PARSER_H
