//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads what a Fortran source offers and needs from its lines.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_OUTLINE_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_OUTLINE_H

#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy::fortran {

/// Modules are named in lower case, and a submodule as "ancestor:name".
Outline readOutline(llvm::StringRef Text);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_OUTLINE_H
