//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The local calls whose results only a run of all ranks knows.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_QUERIES_H
#define MPI_TIDY_LIB_RANKS_QUERIES_H

#include "Job.h"

namespace mpitidy {

/// Notes the members of the group that \p Call has created.
void createGroup(Job &J, Process &P, const RoutineCall &Call);
/// Replaces the results that the interpreter has made up.
void answerQuery(Job &J, Process &P, const RoutineCall &Call,
                 const State &Before);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_QUERIES_H
