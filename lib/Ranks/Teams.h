//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The ranks behind the communicators, groups and windows of a job.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_TEAMS_H
#define MPI_TIDY_LIB_RANKS_TEAMS_H

#include "mpi-tidy/Semantics/Observer.h"
#include <deque>

namespace mpitidy {

inline constexpr int AnyRank = -1;

/// Ranks of the job, in the order that a group gives them.
using RankList = llvm::SmallVector<int, 4>;

using Numbers = llvm::SmallVector<int64_t, 3>;

/// The ranks behind a communicator or window. Its address is its identity.
struct Team {
  bool isInter() const { return FirstGroup; }
  /// The group of job rank \p Rank, and the one that its peers are in.
  llvm::ArrayRef<int> local(int Rank) const { return side(Rank, true); }
  llvm::ArrayRef<int> remote(int Rank) const { return side(Rank, false); }
  llvm::ArrayRef<int> side(int Rank, bool IsOwn) const;
  /// The position of job rank \p Rank in its group.
  int indexOf(int Rank) const;
  /// Convert between a position in a Cartesian topology and its coordinates.
  /// Those outside the grid give MPI_PROC_NULL.
  Numbers coordinatesOf(int64_t Index) const;
  int64_t indexAt(llvm::ArrayRef<int64_t> Place) const;

  RankList Members;
  /// In an intercommunicator, how many members the first group has.
  size_t FirstGroup = 0;
  /// The extents of a Cartesian topology, and which of them wrap around.
  Numbers Extents, Periods;
};

/// All paths of a job share it, since no two give a handle the same number.
class TeamTable {
public:
  const Team &create(Team T) { return Teams.emplace_back(std::move(T)); }

  const RankList *findGroup(const Value &Handle) const;
  void defineGroup(Integer Handle, RankList Members) {
    Groups[Handle.Sum] = std::move(Members);
  }
  const Team *findWindow(Integer Handle) const {
    return Windows.lookup(Handle.Sum);
  }
  void defineWindow(Integer Handle, const Team &T) {
    if (!Handle.isConstant())
      Windows[Handle.Sum] = &T;
  }

private:
  std::deque<Team> Teams;
  llvm::DenseMap<SumId, RankList> Groups;
  llvm::DenseMap<SumId, const Team *> Windows;
};

/// Tells the interpreter that \p Handle names \p T on job rank \p Rank.
void bindCommunicator(Context &Ctx, int Rank, Integer Handle, const Team &T,
                      const Topology *Neighbors = nullptr);

/// The first \p Count elements of an array argument, if all are known.
std::optional<Numbers> readArray(const RoutineCall &Call, role::Kind Role,
                                 std::optional<int64_t> Count, const State &S);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_TEAMS_H
