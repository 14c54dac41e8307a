//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Pairs the collective calls of the ranks in order, and moves their data.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_COLLECTIVEMATCHER_H
#define MPI_TIDY_LIB_RANKS_COLLECTIVEMATCHER_H

#include "Job.h"

namespace mpitidy {

/// A collective that all ranks of a team have come to.
struct Meeting {
  /// In the order of the team.
  std::vector<Arrival> Arrivals;
  /// Whether no rank of the job can leave before all others have come.
  bool IsBarrier;
};

class CollectiveMatcher {
public:
  /// Gives the meeting if \p P is the last to come, and all agree. \p Before is
  /// the state before the call.
  std::optional<Meeting> arrive(Job &J, Process &P, const CallRef &Call,
                                const Team &Comm, const State &Before);
  /// Counts one more collective of \p P on \p Comm, and gives its number.
  uint32_t count(const Process &P, const Team &Comm) {
    return Counts[{&Comm, P.Rank}]++;
  }

  bool isEmpty() const { return Open.empty(); }
  /// A rank that has yet to come to the collective that \p Id waits for.
  std::optional<int> findAbsent(TicketId Id) const;

private:
  /// The ranks that have come so far, by team and number of the collective.
  std::map<std::pair<const Team *, uint32_t>, std::vector<Arrival>> Open;
  /// By team and rank.
  std::map<std::pair<const Team *, int>, uint32_t> Counts;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_COLLECTIVEMATCHER_H
