//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs Flang and the lowering on the sources of one build.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_RUNNER_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_RUNNER_H

#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy::fortran {

std::unique_ptr<Translator> createTranslator(const Commands &Checked,
                                             const Commands &Others);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_RUNNER_H
