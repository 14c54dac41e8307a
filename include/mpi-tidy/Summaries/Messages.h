//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The sends and receives of the program, with what is known of their tags. A
/// call in a wrapper counts once for each caller that chooses the tag.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_MESSAGES_H
#define MPI_TIDY_SUMMARIES_MESSAGES_H

#include "mpi-tidy/Summaries/Summaries.h"

namespace mpitidy::summary {

/// The numbers that a value may be, in order. It is empty if they are unknown.
using NumberSet = llvm::SmallVector<int64_t, 2>;

/// One end of a message. A probe counts as a receive.
struct Transfer {
  /// The call in the function that the nodes belong to.
  Point home() const { return Callers.empty() ? Call : Callers.back(); }

  Point Call;
  /// The calls to the wrappers, outermost last.
  llvm::SmallVector<Point, 0> Callers;
  const Routine *Callee = nullptr;
  bool IsSend = false;
  NodeId Comm = 0, Peer = 0, Tag = 0, Datatype = 0;
  NumberSet Tags;
};

class Messages {
public:
  /// \p IsComplete tells whether all callers and all stores are in view.
  Messages(Summaries &Facts, bool IsComplete);

  llvm::ArrayRef<Transfer> sends() const { return Sends; }
  llvm::ArrayRef<Transfer> receives() const { return Receives; }

  enum Answer : uint8_t { Never, Unknown, Likely };
  /// Whether their communicators and tags fit.
  Answer match(const Transfer &Send, const Transfer &Receive);

private:
  void add(Point Call, const Routine &R, bool IsSend);
  bool isWrapper(uint32_t Function, bool IsSend) const;
  NumberSet valuesOf(NodeId Id);
  NumberSet valuesOfCounter(NodeId Id);
  NumberSet valuesOfLeaf(NodeId Id);
  NumberSet valuesHeldIn(PathId Holder);
  /// Splits a sum into what is not constant and what is.
  std::pair<NodeId, int64_t> split(NodeId Id);
  bool isSameEverywhere(NodeId Id, unsigned Level = 0);

  Summaries &Facts;
  const bool IsComplete;
  std::vector<Transfer> Sends, Receives;
  llvm::BitVector HasSend, HasReceive;
  llvm::DenseMap<NodeId, NumberSet> Known;
  unsigned Depth = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_MESSAGES_H
