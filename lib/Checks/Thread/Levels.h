//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The level of thread support that a program asks for.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_THREAD_LEVELS_H
#define MPI_TIDY_LIB_CHECKS_THREAD_LEVELS_H

#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Summaries/Summaries.h"

namespace mpitidy {

struct LevelRequest {
  summary::Point Where;
  const Routine *Callee;
  constant::ThreadLevel Level;
};

/// The highest request of the program that \p Function is part of, if all of
/// them are known.
std::optional<LevelRequest> findLevel(uint32_t Function,
                                      summary::Summaries &Facts);

llvm::StringRef levelName(constant::ThreadLevel Level);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_THREAD_LEVELS_H
