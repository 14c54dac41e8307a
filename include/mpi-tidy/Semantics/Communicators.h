//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The communicators that a run has met, and the job sizes that it assumes or
/// asks for.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_COMMUNICATORS_H
#define MPI_TIDY_SEMANTICS_COMMUNICATORS_H

#include "mpi-tidy/Domain/Facts.h"
#include "mpi-tidy/Semantics/Inputs.h"
#include <deque>

namespace mpitidy {

struct Team;

/// The neighbours that a communicator gives the process.
struct Topology {
  enum Kind : uint8_t { Grid, Graph, DistributedGraph };

  /// Those that it receives from, or those that it sends to.
  struct Side {
    /// In a grid, it counts those that are MPI_PROC_NULL.
    std::optional<Integer> Degree;
    /// Empty unless all are known.
    llvm::SmallVector<Integer, 4> Ranks;
  };

  const Side &side(bool IsSend) const { return IsSend ? Out : In; }

  Kind Is;
  Side In, Out;
  /// The neighbours of each node of a graph, if all are known.
  llvm::SmallVector<llvm::SmallVector<Integer, 4>, 0> Nodes;
};

struct Communicator {
  Integer Size, Rank;
  /// Whether it may be assumed to hold two or more ranks, like the job.
  bool IsLikeJob = false;
  const ir::Instruction *FirstUse = nullptr;
  /// In a run of several ranks, who is in it, if that is known.
  const Team *Ranks = nullptr;
  bool IsInter = false;
  /// Null if it has none, or if the run has not seen it made.
  const Topology *Neighbors = nullptr;
};

struct RunOptions {
  /// The size to give the communicator under study.
  std::optional<int64_t> Size;
  /// Whether we chose Size, as opposed to the user.
  bool IsTrial = false;
  /// Whether Size is the smallest that the program admits.
  bool IsSmallest = false;
  /// The first use of the communicator to study. By default it is the first
  /// that the run meets.
  const ir::Instruction *Subject = nullptr;
  std::optional<InputSample> Inputs;
};

/// What a run learns about which job sizes are worth a run of their own.
struct SizeDemand {
  /// Notes that a path with these facts needs the size of \p Needed.
  void add(const Communicator &Needed, const Facts &Known);

  /// The first communicator whose size the run had to leave open.
  const Communicator *Comm = nullptr;
  int64_t Smallest = Range::Max;
  /// Whether the program loops over the size, and so is meant for any.
  bool IsComputedWith = false;
  /// Whether it computes the rank of a peer from the size.
  bool PicksPeers = false;
  /// Whether it holds something that rests on the rank against the size.
  bool ComparesRank = false;
};

/// Each process has handles of its own. \p Process is a rank in a run of
/// several ranks, and nothing otherwise.
class CommunicatorTable {
public:
  CommunicatorTable(Algebra &Math, const RunOptions &Options)
      : Math(Math), Options(Options) {}

  const Communicator *find(std::optional<int> Process, Integer Handle) const {
    return ByHandle.lookup(key(Process, Handle));
  }
  /// The same, but it creates one for a handle that is new.
  const Communicator &get(std::optional<int> Process, Integer Handle,
                          const ir::Instruction &Use);
  /// Gives \p Handle a size and a rank of its own.
  const Communicator &create(std::optional<int> Process, Integer Handle,
                             bool IsLikeJob, const ir::Instruction &Use,
                             std::optional<Topology> Neighbors = std::nullopt);
  void define(int Process, Integer Handle, const Communicator &Comm) {
    alias(Process, Handle, Communicators.emplace_back(Comm));
  }
  /// Gives \p Handle the same ranks as \p Original.
  void alias(std::optional<int> Process, Integer Handle,
             const Communicator &Original) {
    ByHandle[key(Process, Handle)] = &Original;
  }

  /// The one communicator whose size and rank are reasoned about exactly.
  const Communicator *subject() const { return Subject; }
  /// The communicator from whose size \p I is computed, if any.
  const Communicator *sizing(Integer I) const;

private:
  using Key = std::tuple<int, SumId, int64_t>;
  static Key key(std::optional<int> Process, Integer Handle) {
    return {Process.value_or(0), Handle.Sum, Handle.Constant};
  }

  Algebra &Math;
  const RunOptions Options;
  std::deque<Communicator> Communicators;
  std::deque<Topology> Topologies;
  llvm::DenseMap<Key, const Communicator *> ByHandle;
  const Communicator *Subject = nullptr;
};

/// The smallest size of at least two that \p Known allows for \p Comm, or 1 if
/// the path is for a single rank.
int64_t smallestSize(const Communicator &Comm, const Facts &Known);

/// \p Known for one rank of one size, unless that contradicts it.
std::optional<Facts> forRank(const Communicator &Comm, Facts Known,
                             int64_t Size, int64_t Rank);

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_COMMUNICATORS_H
