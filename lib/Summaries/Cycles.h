//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the recursion in a call graph.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_SUMMARIES_CYCLES_H
#define MPI_TIDY_LIB_SUMMARIES_CYCLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace mpitidy {

/// The groups of mutually recursive functions, each after those that it calls.
std::vector<llvm::SmallVector<uint32_t, 1>>
findCycles(uint32_t NumFunctions,
           llvm::function_ref<llvm::ArrayRef<uint32_t>(uint32_t)> CalleesOf);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_SUMMARIES_CYCLES_H
