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

#include "Clauses.h"
#include "Syntax.h"

namespace mpitidy::fortran {

/// Reads those of one procedure, in the order of the text.
class DirectiveReader {
public:
  /// Gives the variable of a name, or those of a common block.
  using Lookup =
      llvm::function_ref<std::vector<const Variable *>(llvm::StringRef)>;

  explicit DirectiveReader(Tree &Syntax) : Syntax(Syntax) {}

  /// \p Text is what follows the sentinel, in lower case and without blanks.
  void read(llvm::StringRef Text, ir::LocationId Loc, Lookup Find, Block &Into);
  /// How many constructs end with the loop that is to come.
  unsigned takeLoopConstructs() { return std::exchange(OfNextLoop, 0); }
  void end(unsigned Count, Block &Into);

private:
  /// What the clauses of a directive say about data.
  struct Sharing {
    std::vector<const Variable *> Private, Copied, Shared;
    /// That of the variables which they do not name.
    Clause::Kind Default = Clause::Shared;
    /// Whether we follow what they do to the data and order of the threads.
    bool IsPlain = true;
  };

  struct Construct {
    ThreadEvent Kind;
    ir::LocationId Loc;
    /// Its position in the tree's statements, and in its expressions.
    size_t First, FirstExpression;
    Sharing Data;
  };

  void add(ThreadEvent Event, ir::LocationId Loc, Block &Into);
  static Sharing readSharing(llvm::ArrayRef<Clause> Clauses, Lookup Find);
  void begin(ThreadEvent Event, ir::LocationId Loc, Sharing Data, Block &Into);
  void share(const Construct &C);

  Tree &Syntax;
  llvm::SmallVector<Construct> Open;
  unsigned OfNextLoop = 0;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_DIRECTIVES_H
