//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns findings into clang-tidy's diagnostics when the ASTs are gone.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_REPLAY_H
#define MPI_TIDY_LIB_DRIVER_SCAN_REPLAY_H

#include "Diagnostics.h"
#include "Project/CompileJob.h"
#include "mpi-tidy/Report/Finding.h"

namespace mpitidy {

/// \p Jobs are those of the units of \p M. A finding is judged by the settings
/// of the unit that its warning lies in.
Diagnostics replay(llvm::ArrayRef<Finding> Findings, const ir::Module &M,
                   llvm::ArrayRef<const CompileJob *> Jobs,
                   const llvm::IntrusiveRefCntPtr<UnsavedFiles> &Files);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_REPLAY_H
