//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which functions reach MPI, and which the interpreter follows.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_TRAITS_H
#define MPI_TIDY_SUMMARIES_TRAITS_H

#include "mpi-tidy/IR/IR.h"

namespace mpitidy {

/// Passes the traits of MPI's routines and of each function of the linked
/// module
/// \p M on to their users. A function stays defined only if it reaches MPI or
/// is a helper.
void markTraits(ir::Module &M);

} // namespace mpitidy

#endif // MPI_TIDY_SUMMARIES_TRAITS_H
