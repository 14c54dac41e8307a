//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The types that C gives the routines. The header makes every handle an int,
/// so those that the model has no role for need no names.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_WRITE_BINDINGS_PROTOTYPES_H
#define MPI_TIDY_TOOLS_WRITE_BINDINGS_PROTOTYPES_H

#include "mpi-tidy/Model/Routines.h"

namespace mpitidy {

std::string resultType(const Routine &R);
/// Separated by commas.
std::string parameterTypes(const Routine &R);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_WRITE_BINDINGS_PROTOTYPES_H
