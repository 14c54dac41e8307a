//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares the collectives that the two ways of a branch make, before it is
/// known whether ranks can take different ways.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_COLLECTIVE_IMBALANCES_H
#define MPI_TIDY_LIB_CHECKS_COLLECTIVE_IMBALANCES_H

#include "mpi-tidy/Summaries/Summaries.h"

namespace mpitidy {

/// The ranks that take one way make collectives that the others do not.
struct Imbalance {
  enum Kind : uint8_t {
    /// The ways meet again.
    Uneven,
    /// The way with the surplus ends the job after it.
    Fatal,
    /// The other way finalizes MPI, or throws.
    Finalizes,
    Throws,
  };

  /// The first collective that \p Counts is sure to be true of, and that has no
  /// counterpart.
  const summary::Tally *
  findSurplus(llvm::function_ref<bool(size_t)> Counts) const;

  Kind Tag = Uneven;
  uint32_t Function = 0;
  /// The branch that parts the ranks, and its way with the surplus.
  ir::BlockId Branch = 0;
  unsigned Way = 0;
  /// If one way does right by itself, the branch in it that goes wrong.
  ir::BlockId Inner = ir::NoBlock;
  /// Where the ranks that fall short go, and what they know.
  ir::BlockId Shortcut = 0;
  summary::Assumptions Known;
  summary::Collectives More, Less;
};

/// Those of the branch that ends \p Block, most direct first.
std::vector<Imbalance> findImbalances(uint32_t Function, ir::BlockId Block,
                                      bool LooksInside,
                                      summary::Summaries &Facts);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_COLLECTIVE_IMBALANCES_H
