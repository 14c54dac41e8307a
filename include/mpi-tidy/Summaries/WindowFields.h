//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the functions that use a window in a field what its creator knew.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_WINDOWFIELDS_H
#define MPI_TIDY_SUMMARIES_WINDOWFIELDS_H

#include "mpi-tidy/IR/IR.h"

namespace mpitidy {

/// Where one object, or two globals, hold a window and the address of its
/// memory, each function that uses the window gets to assume that on entry.
void assumeWindowFields(ir::Module &M);

} // namespace mpitidy

#endif // MPI_TIDY_SUMMARIES_WINDOWFIELDS_H
