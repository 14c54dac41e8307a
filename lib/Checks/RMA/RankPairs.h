//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares two accesses to a window as if different ranks made them.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_RMA_RANKPAIRS_H
#define MPI_TIDY_LIB_CHECKS_RMA_RANKPAIRS_H

#include "mpi-tidy/Semantics/Window.h"

namespace mpitidy {

/// The target side of an RMA call.
struct RemoteAccess {
  WindowAccess Access;
  const Routine *Callee;
};

/// Two different ranks, each on the path of one access.
struct RankPair {
  const Facts &First;
  const Facts &Second;
};

/// Whether two ranks of one job can make the accesses so that \p Holds.
bool anyRanks(const WindowAccess &A, const WindowAccess &B,
              llvm::function_ref<bool(const RankPair &)> Holds);

/// Compares the bytes of two accesses to the same rank's memory.
Answer overlap(const WindowAccess &A, const WindowAccess &B,
               const RankPair &Ranks);

/// Whether \p Local is of the first rank's own memory, and \p Call may be.
bool mayTarget(const WindowAccess &Local, const WindowAccess &Call,
               const RankPair &Ranks);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_RMA_RANKPAIRS_H
