//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A language server that checks the whole program when a file is opened or
/// saved.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SERVER_SERVER_H
#define MPI_TIDY_LIB_DRIVER_SERVER_SERVER_H

#include "mpi-tidy/Driver/Driver.h"
#include "llvm/Support/Error.h"

namespace mpitidy {

/// Speaks on standard input and output until the editor ends it.
llvm::Expected<ExitStatus> serve(const Invocation &Request);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SERVER_SERVER_H
