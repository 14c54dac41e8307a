//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds evidence that a value differs between the ranks of a communicator.
/// Without evidence a value is uniform or unknown, and neither draws a report.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_UNIFORMITY_H
#define MPI_TIDY_SUMMARIES_UNIFORMITY_H

#include "mpi-tidy/Summaries/Groups.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/StringSet.h"

namespace mpitidy::summary {

/// Why a value differs.
struct Cause {
  /// A Rank, a Local or an Uneven, or else what the program reduces or gathers.
  NodeId Source = 0;
  /// The call that shows it.
  const ir::Instruction *At = nullptr;
  bool IsContribution = false;
  Group Over;
  /// Whether the value is the source itself.
  bool IsExact = true;
  /// The first branch that passes the difference on to a store, if one does.
  const ir::Instruction *Branch = nullptr;
  unsigned NumBranches = 0;
  /// The field or global that the branch has left it in.
  llvm::StringRef Holder;
  /// For a contribution, where that call is.
  Point Where;
};

struct Divergence {
  /// One is kept for every value, and few have a cause.
  llvm::SmallVector<Cause, 0> Causes;
  /// Whether it may have come from another rank, which may have evened it out.
  bool IsReceived = false;
  /// Whether the callers may know more.
  bool IsFromCaller = false;
  /// Whether there is a cause on some paths or after some stores, if not here.
  bool MayDiffer = false;
};

class Uniformity {
public:
  Uniformity(const Program &Code, AccessPaths &Paths, const CallGraph &Calls,
             Effects &Writes, Values &Graph);

  Divergence of(NodeId Id);

  /// The Rank or Size that \p Id is, here or where its field was set, or null.
  const Node *identity(NodeId Id);
  /// The ranks that such a value is about.
  Group groupOf(NodeId Id);

private:
  /// What the functions of the program leave in a field or global.
  struct Fact {
    llvm::SmallVector<Cause, 1> Causes;
    /// Set if all that is stored there, numbers aside, is one kind of node.
    NodeId Identity = 0;
    PathId StoredIn = 0;
    bool IsReceived = false, MayDiffer = false;
    /// False while it is being worked out.
    bool IsSettled = false;
  };

  Divergence compute(NodeId Id);
  Divergence ofOperation(const Node &N);
  bool isAgreed(NodeId Condition, unsigned Level = 0);

  Divergence ofChoice(NodeId Id);
  Divergence ofEntry(const Node &N);
  /// \p Hops is the number of fields and globals that a difference may still be
  /// followed through. With none, it finds only ranks and sizes.
  const Fact &factOf(PathId Holder, unsigned Hops);
  Fact findFact(PathId Holder, unsigned Hops);
  std::optional<NodeId> identityOf(NodeId Id, unsigned Level = 0);
  bool isSentWhole(PathId Holder, unsigned Hops);
  const llvm::DenseMap<NodeId, Cause> &contributions(uint32_t Function);
  void addContribution(NodeId Value, Point Call, NodeId Comm,
                       llvm::DenseMap<NodeId, Cause> &Into);

  const Program &Code;
  AccessPaths &Paths;
  const CallGraph &Calls;
  Effects &Writes;
  Values &Graph;
  llvm::DenseMap<std::pair<NodeId, unsigned>, Divergence> Known;
  llvm::DenseMap<NodeId, NodeId> Identities;
  std::map<std::pair<Key, unsigned>, Fact> Facts;
  std::map<uint32_t, llvm::DenseMap<NodeId, Cause>> Contributions;
  /// The types of the objects that may be sent as a whole.
  llvm::StringSet<> SentRecords;
  unsigned Depth = 0, NumVisited = 0, HopsLeft = caps::MaxHops;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_UNIFORMITY_H
