//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Explains why no rank can go on.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_STALLS_H
#define MPI_TIDY_LIB_RANKS_STALLS_H

#include "Path.h"

namespace mpitidy {

/// Follows the waits from the first rank that has one. Gives nothing if they
/// may be answered by something that we have not seen.
std::optional<Stall> explainStall(const Path &Now);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_STALLS_H
