//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs Clang and the front end on one job.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_RUNNER_H
#define MPI_TIDY_TOOLS_MPI_TIDY_RUNNER_H

#include "CompileJob.h"
#include "Results.h"
#include "mpi-tidy/IR/IR.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace mpitidy {

struct Compilation {
  /// Nothing if the source does not compile.
  std::optional<ir::Module> Code;
  Diagnostics Errors;
};

/// Prints nothing and shares no working directory, so that threads can call it.
Compilation runClang(const CompileJob &J,
                     llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// The same for Fortran. The buffers of \p Files must outlive their objects.
Compilation runFlang(const CompileJob &J, llvm::vfs::FileSystem &Files);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_RUNNER_H
