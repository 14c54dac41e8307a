//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows a rank that leaves a function early into the callers, to see whether
/// they end the job. If so, no rank is left waiting.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_COLLECTIVE_EARLYEXITS_H
#define MPI_TIDY_LIB_CHECKS_COLLECTIVE_EARLYEXITS_H

#include "mpi-tidy/Summaries/Summaries.h"

namespace mpitidy {

/// Whether the path from \p Block on returns a failure, and every caller then
/// ends the job.
bool returnEndsJob(uint32_t Function, ir::BlockId Block,
                   const summary::Assumptions &Given,
                   summary::Summaries &Facts);

/// A call whose handler lets the rank go on after \p Function throws, if there
/// is one.
std::optional<summary::Point> findHandler(uint32_t Function,
                                          summary::Summaries &Facts);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_COLLECTIVE_EARLYEXITS_H
