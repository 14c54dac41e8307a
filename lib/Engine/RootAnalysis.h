//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Analyses one function, with its callees, at each job size that is worth it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_ENGINE_ROOTANALYSIS_H
#define MPI_TIDY_LIB_ENGINE_ROOTANALYSIS_H

#include "mpi-tidy/Engine/Options.h"
#include "mpi-tidy/Engine/Results.h"
#include "mpi-tidy/Summaries/Program.h"

namespace mpitidy {

/// Whether \p Root is also run as the ranks of a job.
bool isJob(const Program &Code, uint32_t Root);

/// The findings have the locations of the module. \p Trace may be null.
FunctionResult analyzeRoot(const Program &Code, uint32_t Root,
                           const AnalysisOptions &Options,
                           llvm::function_ref<FollowPolicy(uint32_t)> PolicyOf,
                           llvm::raw_ostream *Trace);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_ENGINE_ROOTANALYSIS_H
