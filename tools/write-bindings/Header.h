//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How MPI looks from C, derived from the model.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_WRITE_BINDINGS_HEADER_H
#define MPI_TIDY_TOOLS_WRITE_BINDINGS_HEADER_H

#include "llvm/Support/raw_ostream.h"

namespace mpitidy {

/// Writes the mpi.h that stands in where no MPI is installed. It serves to
/// parse programs, and not to link them.
void writeHeader(llvm::raw_ostream &OS);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_WRITE_BINDINGS_HEADER_H
