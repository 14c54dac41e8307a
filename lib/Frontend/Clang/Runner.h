//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs Clang and the lowering on one command.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_RUNNER_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_RUNNER_H

#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy {

/// Shares no working directory, so that threads can call it.
Compilation
runClang(const CompileCommand &Command, const ProjectNames &Names,
         const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_RUNNER_H
