//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_SIGNATURES_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_SIGNATURES_H

#include "Syntax.h"
#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitidy::fortran {

inline constexpr int64_t WordSize = 8;

/// Whether a variable of the program's is, by its name, for error codes.
bool isNamedForErrors(llvm::StringRef Name);

/// What is wrong with a call, if anything.
struct Misfit {
  explicit operator bool() const { return !Text.empty(); }

  /// In words that follow the name of the routine.
  std::string Text;
  /// Whether all arguments are surely there but ierror.
  bool LacksError = false;
  /// An argument that is misspelt, and the only constant that it is close to.
  const Expr *Misspelt = nullptr;
  llvm::StringRef Meant;
};

/// Judges the calls of one procedure.
struct Signatures {
  Misfit checkCount(const Routine &R, const Expr &Call) const;
  /// The position of ierror is past the end of the roles.
  Misfit check(const Routine &R, unsigned Position, const Expr &Given) const;

  const Procedure &P;
  /// The variables that something may give a value.
  const llvm::DenseSet<const Variable *> &Assigned;
  int64_t IntegerSize;

private:
  Misfit checkName(const Expr &Given) const;
  std::string checkType(const Routine &R, unsigned Position,
                        const Expr &Given) const;
  static bool isOneElement(const Expr &Given);
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_SIGNATURES_H
