//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints what the dataflow driver does, if the context has a trace.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DATAFLOW_TRACE_H
#define MPI_TIDY_LIB_DATAFLOW_TRACE_H

#include "mpi-tidy/Semantics/State.h"

namespace mpitidy {

/// A block of the current function is about to run, or to be skimmed.
void traceBlock(const Context &Ctx, ir::BlockId Block,
                llvm::ArrayRef<State> All, bool IsSkimmed = false);
/// \p Before states have been joined into \p After.
void traceJoin(const Context &Ctx, size_t Before, size_t After, JoinKind Kind);
/// A pass over the loop at \p Head has been joined into its invariant.
void traceWidening(const Context &Ctx, ir::BlockId Head, bool HasChanged);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DATAFLOW_TRACE_H
