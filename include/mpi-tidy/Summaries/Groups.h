//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which handles stand for the same ranks. Communicators, windows and files are
/// told by where they were made, or else by the variable that holds them.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_GROUPS_H
#define MPI_TIDY_SUMMARIES_GROUPS_H

#include "mpi-tidy/Summaries/Values.h"

namespace mpitidy::summary {

/// Some ranks, as a function that may be far away knew them.
struct Group {
  /// 0 for any that has several ranks.
  NodeId Handle = 0;
  /// If the handle was noted with a field or global, the path of that in the
  /// function at hand, and in the one that has set it.
  PathId ReadFrom = 0, StoredIn = 0;
};

class Groups {
public:
  Groups(const Program &Code, AccessPaths &Paths, const CallGraph &Calls,
         Effects &Writes, Values &Graph)
      : Code(Code), Paths(Paths), Calls(Calls), Writes(Writes), Graph(Graph) {}

  /// The handle that \p Id is a copy or a duplicate of.
  NodeId original(NodeId Id);
  /// Whether \p Handle is known to hold all ranks of \p G, and so several.
  bool includes(NodeId Handle, const Group &G);
  bool isWorld(NodeId Handle) { return origin(Handle) == World; }
  /// Whether the two may be for the same ranks, as far as their making shows.
  bool mayBeSame(NodeId A, NodeId B);

private:
  /// What all handles that reach a value were made from. The others are
  /// numbers for calls, and for variables that nothing here sets.
  using Origin = uint64_t;
  static constexpr Origin Nothing = 0, Several = 1, World = 2, Self = 3;

  Origin origin(NodeId Handle);
  Origin originOfLeaf(NodeId Id);
  Origin originOfKey(PathId Holder);
  bool isHeldIn(PathId Holder, const Group &G);

  const Program &Code;
  AccessPaths &Paths;
  const CallGraph &Calls;
  Effects &Writes;
  Values &Graph;
  llvm::DenseMap<NodeId, Origin> ByNode;
  llvm::DenseMap<Key, Origin> ByKey;
  unsigned Depth = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_GROUPS_H
