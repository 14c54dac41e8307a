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

#include "flang/Parser/parsing.h"
#include "mpi-tidy/Frontend/Fortran/Fortran.h"
#include "llvm/ADT/StringSet.h"
#include <list>

namespace mpitidy::fortran {

class Parser {
public:
  Parser(const Source &Main, llvm::StringRef ResourceFolder);

  /// Null after a syntax error.
  Fortran::parser::Program *parseMain();
  /// The same for declarations that we wrote.
  Fortran::parser::Program *parseDeclarations(const std::string &Path);
  /// The modules that the main source needs from others, or defines if \p Own.
  std::vector<std::string> modules(bool Own);
  /// The main source and what it has included.
  std::vector<std::string> files() const;
  std::vector<SyntaxError> errors(const Environment &Outside);
  /// Counts these among the errors of the main source.
  void adopt(Fortran::parser::Messages Said) {
    Parsings.front().messages().Annex(std::move(Said));
  }
  bool hasErrors() { return Parsings.front().messages().AnyFatalError(); }

  /// Whether \p Text is in the main source or a file that it includes.
  bool isOwn(Fortran::parser::CharBlock Text) const;
  /// Its file is in \p File, which is empty if there is none.
  ir::Location locate(Fortran::parser::Provenance Where,
                      const Environment &Outside, std::string &File);

  Fortran::parser::AllSources Sources;
  Fortran::parser::AllCookedSources Cooked{Sources};
  Fortran::parser::Options Options;

private:
  Fortran::parser::Program *parse(const std::string &Path,
                                  const Fortran::parser::Options &How);

  const std::string Path;
  /// The first is that of the main source.
  std::list<Fortran::parser::Parsing> Parsings;
  size_t OwnSize = 0;
  llvm::StringMap<std::vector<uint32_t>> LineStarts;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_PARSER_H
