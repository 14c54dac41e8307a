//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns OpenMP's directives into statements. They are taken out before
/// parsing, so that one which Flang rejects does not cost the procedure.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_DIRECTIVES_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_DIRECTIVES_H

#include "Syntax.h"

namespace mpitidy::fortran {

/// Reads those of one procedure, in the order of the text.
class DirectiveReader {
public:
  explicit DirectiveReader(Tree &Syntax) : Syntax(Syntax) {}

  /// \p Text is what follows the sentinel, in lower case and without blanks.
  void read(llvm::StringRef Text, ir::LocationId Loc, Block &Into);
  /// How many constructs end with the loop that is to come.
  unsigned takeLoopConstructs() { return std::exchange(OfNextLoop, 0); }
  void end(unsigned Count, Block &Into);

private:
  struct Construct {
    ThreadEvent Kind;
    ir::LocationId Loc;
    /// Its position in the tree's statements.
    size_t First;
  };

  void add(ThreadEvent Event, ir::LocationId Loc, Block &Into);
  void begin(ThreadEvent Event, ir::LocationId Loc, Block &Into);
  void endSection(Block &Into);

  Tree &Syntax;
  llvm::SmallVector<Construct> Open;
  unsigned OfNextLoop = 0;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_DIRECTIVES_H
