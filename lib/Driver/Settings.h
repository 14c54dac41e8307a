//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the flags mean for a scan, in the command and in the server.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SETTINGS_H
#define MPI_TIDY_LIB_DRIVER_SETTINGS_H

#include "Scan/Scan.h"
#include "mpi-tidy/Driver/Configuration.h"
#include "mpi-tidy/Driver/Driver.h"

namespace mpitidy {

llvm::Error configure(const Invocation &Request, Configuration &Settings);
ScanOptions scanOptions(const Invocation &Request);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SETTINGS_H
