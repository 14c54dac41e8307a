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

#include "SharedHeaders.h"
#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy {

/// Starts from \p Headers, if there are any and they suit the source.
Compilation runClang(const CompileCommand &Command, const ProjectNames &Names,
                     const llvm::IntrusiveRefCntPtr<InputRecorder> &Files,
                     const Precompiled *Headers);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_RUNNER_H
