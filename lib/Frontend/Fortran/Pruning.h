//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Older programs include all their common blocks, and mpif.h, in each
/// procedure. Parsing and resolving those would be most of the cost of a scan.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_PRUNING_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_PRUNING_H

#include "llvm/ADT/ArrayRef.h"

namespace mpitidy::fortran {

/// Blanks out what a procedure declares and never names. \p Cooked is a source
/// as Flang's prescanner leaves it: in lower case, with a statement on each
/// line, and in the fixed form without blanks.
void pruneDeclarations(llvm::MutableArrayRef<char> Cooked);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_PRUNING_H
