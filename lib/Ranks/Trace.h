//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints what the rank driver does, if the context has a trace.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_TRACE_H
#define MPI_TIDY_LIB_RANKS_TRACE_H

#include "Job.h"

namespace mpitidy {

/// A path begins, from the start or from the latest fork that has yet to run.
void tracePath(const Job &J, unsigned Number);
void traceCall(const Job &J, const Process &P, const RoutineCall &Call);
/// The path has forked at \p Loc of rank \p Rank, on \p What.
void traceFork(const Job &J, int Rank, ir::LocationId Loc,
               llvm::StringRef What);
void traceStop(const Job &J, const JobStop &Stop);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_TRACE_H
