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

/// Says what is wrong with the calls of one procedure, in words that follow the
/// name of the routine, or nothing.
struct Signatures {
  std::string checkCount(const Routine &R, const Expr &Call) const;
  /// The position of ierror is past the end of the roles.
  std::string check(const Routine &R, unsigned Position,
                    const Expr &Given) const;

  const Procedure &P;
  /// The variables that something may give a value.
  const llvm::DenseSet<const Variable *> &Assigned;
  int64_t IntegerSize;

private:
  std::string checkName(const Expr &Given) const;
  static bool isOneElement(const Expr &Given);
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_SIGNATURES_H
