//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The part of mpi-request-discarded that needs a complete program: a request
/// is started in a field or global that nothing reads.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_UNREADREQUESTS_H
#define MPI_TIDY_LIB_CHECKS_UNREADREQUESTS_H

#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Semantics/Program.h"

namespace mpitidy {

void findUnreadRequests(const Program &Code, Report &Findings);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_UNREADREQUESTS_H
