//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides conditions from what a path has assumed.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_CONDITIONS_H
#define MPI_TIDY_SUMMARIES_CONDITIONS_H

#include "mpi-tidy/Summaries/Uniformity.h"

namespace mpitidy::summary {

struct Assumptions {
  /// Conditions with their truth, and values that are known.
  llvm::SmallVector<std::pair<NodeId, bool>, 2> Truths;
  llvm::SmallVector<std::pair<NodeId, int64_t>, 1> Numbers;
  /// If set, every rank is this one.
  std::optional<int64_t> Rank;
};

/// It takes every communicator to have several ranks.
class Conditions {
public:
  Conditions(Values &Graph, Uniformity &Spread)
      : Graph(Graph), Spread(Spread) {}

  void assume(NodeId Condition, bool Holds, Assumptions &Given);
  std::optional<bool> decide(NodeId Condition, const Assumptions &Given);
  std::optional<int64_t> evaluate(NodeId Id, const Assumptions &Given,
                                  unsigned Depth = 0);

  /// \p Condition without its negations, which change \p Holds.
  NodeId bare(NodeId Condition, bool &Holds);
  NodeId bare(NodeId Condition) {
    bool Holds = true;
    return bare(Condition, Holds);
  }

private:
  std::optional<int64_t> compareSize(const Node &Comparison);

  Values &Graph;
  Uniformity &Spread;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_CONDITIONS_H
