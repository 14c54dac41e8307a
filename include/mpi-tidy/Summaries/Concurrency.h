//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which threads make a call to MPI, and which calls they can make at once.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_CONCURRENCY_H
#define MPI_TIDY_SUMMARIES_CONCURRENCY_H

#include "mpi-tidy/Summaries/Summaries.h"
#include <deque>
#include <map>

namespace mpitidy::summary {

/// An OpenMP construct, or a thread that a library starts.
struct Construct {
  ThreadEvent Kind;
  int64_t Id;
  Point Start;
  const Construct *Outer;
};

/// A call to MPI in a parallel region or a thread of the program's own.
struct ThreadedCall {
  enum Runner : uint8_t {
    /// A condition that we cannot judge may choose the thread.
    Unclear,
    Main,
    /// One thread, that need not be the main one.
    One,
    Several,
  };

  Point at() const { return Chain.back(); }

  const Routine *Callee;
  /// The calls from the function of the region on, and then itself.
  llvm::SmallVector<Point, 2> Chain;
  /// The outermost construct, and the piece of work that one thread is given.
  const Construct *Region, *Work;
  Runner By;
  /// Whether it may hold a lock, or wait for other tasks.
  bool IsExclusive;
};

class Concurrency {
public:
  explicit Concurrency(Summaries &Facts);

  llvm::ArrayRef<ThreadedCall> calls() const { return Calls; }
  /// Where the program has more than one thread.
  llvm::ArrayRef<Point> starts() const { return Starts; }

  /// Whether two threads of a process can be in \p A and \p B, which may be one
  /// call, at the same time.
  bool mayOverlap(const ThreadedCall &A, const ThreadedCall &B);
  /// Whether a barrier, or another wait for threads, is on every way between.
  bool isOrdered(Point From, Point To, bool WaitsForTasks = false);
  /// The innermost construct of its own function around \p P.
  const Construct *around(Point P);
  ThreadedCall::Runner runnerOf(Point P);

  /// The argument at \p Position, in the terms of the function of the region.
  NodeId argument(const ThreadedCall &Call, unsigned Position);
  /// The variable that holds that argument, or that it points to, if all
  /// threads share it. Otherwise 0.
  PathId sharedVariable(const ThreadedCall &Call, unsigned Position,
                        bool IsAddress);
  /// Whether all threads get the same for \p Id.
  bool isCommon(NodeId Id, unsigned Depth = 0);
  bool isThreadNumber(NodeId Id);

private:
  using Stack = llvm::SmallVector<const Construct *, 4>;

  std::optional<ThreadEvent> eventOf(const ir::Instruction &I) const;
  ThreadCall threadCall(const ir::Instruction &I) const;
  const Construct *follow(const Construct *Open, Point P);
  const std::vector<const Construct *> &entries(uint32_t Function);
  void addThread(Point Start);
  void visit(uint32_t Function, llvm::SmallVectorImpl<Point> &Chain,
             const Stack &Outer);
  void classify(ThreadedCall &Call, const Stack &Around);
  bool applyGuards(ThreadedCall &Call);
  bool mayHaveOneThread(Point Start);
  bool areCompatible(Point A, Point B);
  /// Whether the threads of the region of \p Call share the memory \p Id.
  bool isShared(PathId Id, const ThreadedCall &Call);

  Summaries &Facts;
  std::deque<Construct> Constructs;
  std::map<uint32_t, std::vector<const Construct *>> Entries;
  llvm::DenseMap<const ir::Instruction *, const Construct *> Begun;
  std::vector<ThreadedCall> Calls;
  std::vector<Point> Starts;
  /// The functions that lead to a construct, a lock, and MPI.
  llvm::BitVector Marked, Locking, Calling;
  size_t Visits = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_CONCURRENCY_H
