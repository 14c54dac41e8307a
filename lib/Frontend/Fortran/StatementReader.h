//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_STATEMENTREADER_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_STATEMENTREADER_H

#include "Reader.h"

namespace mpitidy::fortran {

/// Adds the procedures in \p Units, with their bodies, to the tree of \p R,
/// which has resolved their names.
void readProcedures(llvm::ArrayRef<const parser::ProgramUnit *> Units,
                    Reader &R);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_STATEMENTREADER_H
