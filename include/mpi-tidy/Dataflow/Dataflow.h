//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Drives the interpreter over one function whose inputs are unknown.
///
/// Paths that differ in their requests or windows stay apart, up to a bound;
/// the others are joined where they meet. Calls to defined functions are
/// followed in place. A loop with a small known trip count runs exactly; any
/// other is widened to an invariant, after two exact iterations if it touches
/// requests or windows. Work is capped by a count of steps.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DATAFLOW_DATAFLOW_H
#define MPI_TIDY_DATAFLOW_DATAFLOW_H

#include "mpi-tidy/Semantics/Context.h"
#include "mpi-tidy/Semantics/Interpreter.h"

namespace mpitidy {

/// Runs function \p Root, and returns whether all its paths were covered.
bool runDataflow(Context &Ctx, uint32_t Root, uint64_t &Steps);

/// The states that leave a part of a function, by the block that they go to.
using Exits = std::map<ir::BlockId, States>;

/// For another driver: runs the context's function, \p Id, while it stays in
/// \p Blocks. Adds to \p Steps, and gives nothing unless it covers all paths.
std::optional<Exits>
runBlocks(Context &Ctx, uint32_t Id, const llvm::BitVector &Blocks,
          std::vector<std::pair<ir::BlockId, State>> Entries, uint64_t &Steps);
/// The same for one call.
std::optional<States> runCall(Context &Ctx, const ir::Instruction &Call,
                              State S, uint64_t &Steps);

} // namespace mpitidy

#endif // MPI_TIDY_DATAFLOW_DATAFLOW_H
