//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the flags of Fortran compilers that change the meaning of a source.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_COMPILERFLAGS_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_COMPILERFLAGS_H

#include "Fortran.h"
#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy::fortran {

/// Whether a source of this name is in fixed form, unless a flag says
/// otherwise.
bool isFixedForm(llvm::StringRef File);

/// Knows gfortran, Flang, and the compilers of Intel, NVHPC, Cray and IBM.
Source describeSource(const CompileCommand &Command);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_COMPILERFLAGS_H
