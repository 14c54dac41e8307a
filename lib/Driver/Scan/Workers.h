//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Spreads work over threads, and survives a crash in any piece of it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_WORKERS_H
#define MPI_TIDY_LIB_DRIVER_SCAN_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace mpitidy {

class Workers {
public:
  /// \p Threads is 0 for all cores.
  explicit Workers(unsigned Threads);
  ~Workers();

  /// Begins \p Work for each number below \p Count, in order, and waits for
  /// all.
  void run(size_t Count, llvm::function_ref<void(size_t)> Work,
           llvm::function_ref<void(size_t)> AfterCrash);

private:
  const size_t NumThreads;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_WORKERS_H
