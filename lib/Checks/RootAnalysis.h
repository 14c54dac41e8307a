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

#ifndef MPI_TIDY_LIB_CHECKS_ROOTANALYSIS_H
#define MPI_TIDY_LIB_CHECKS_ROOTANALYSIS_H

#include "mpi-tidy/Checks/Options.h"
#include "mpi-tidy/Checks/Results.h"
#include "mpi-tidy/Semantics/Program.h"

namespace mpitidy {

/// The findings have the locations of the module. Callees for which \p IsCostly
/// holds are not followed.
FunctionResult analyzeRoot(const Program &Code, uint32_t Root,
                           const AnalysisOptions &Options,
                           llvm::function_ref<bool(uint32_t)> IsCostly);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_ROOTANALYSIS_H
