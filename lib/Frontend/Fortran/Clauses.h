//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Splits the text of an OpenMP directive into its clauses.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_CLAUSES_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_CLAUSES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace mpitidy::fortran {

struct Clause {
  enum Kind : uint8_t {
    Other,
    Private,
    /// Any that gives threads copies which start from the original or end up
    /// in it, such as firstprivate and reduction.
    Copied,
    Shared,
    Default,
    ThreadPrivate,
    If,
    Depend,
    /// It copies values from one thread to the others.
    Broadcast,
  };

  /// The names in it. That of a common block keeps its slashes.
  llvm::SmallVector<llvm::StringRef> names() const;

  Kind Tag;
  /// What is between its parentheses.
  llvm::StringRef Arguments;
};

/// Those with arguments. \p Text is in lower case, and has no blanks.
llvm::SmallVector<Clause> readClauses(llvm::StringRef Text);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_CLAUSES_H
