//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The branches on opaque conditions that a path has taken and that still set
/// it apart from other paths. Programs tie such conditions together in ways
/// that we cannot see, so a path on which two must disagree may not exist.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_DECISIONS_H
#define MPI_TIDY_SEMANTICS_DECISIONS_H

#include "mpi-tidy/Domain/Facts.h"
#include "mpi-tidy/IR/ControlFlow.h"

namespace mpitidy {

struct Decision {
  static constexpr uint32_t Never = ~uint32_t(0);

  bool isOpen() const { return Closed == Never; }

  /// What was tested, in normal form. All tests of a key are one decision.
  SumId Key = 0;
  const ir::Instruction *Branch = nullptr;
  /// A digest of the tests and their results.
  uint64_t Outcomes = 0;
  /// When it was first and last tested, and when its branches met again.
  uint32_t Opened = 0, Tested = 0, Closed = Never;
  /// When it was last tested other than by a loop.
  uint32_t Guarded = 0;
  /// Where they will meet: a block of the function at this call depth.
  unsigned Depth = 0;
  ir::BlockId Until = ir::NoBlock;
  bool IsLoop = false;
  /// Whether the function that made it has returned.
  bool HasReturned = false;
  /// Whether the program tests it in more than one place.
  bool IsRepeated = false;
  /// Whether a path that took it differently went on separately.
  bool HasParted = false;
  /// The same, before the paths that meet have been merged.
  bool MayHaveParted = false;
  /// Whether the outcome was an unusual one that a finding should not rest on:
  /// a loop that never ran, a failure, or none of the values that were tried.
  bool IsUnusual = false;
  /// Whether the last test found the key unequal to a value.
  bool IsMiss = false;
};

class Decisions {
public:
  /// Those of a path on which no fault is plausible.
  static Decisions tooMany() {
    Decisions All;
    All.HasOverflowed = true;
    return All;
  }

  /// Adds a test. One that the facts had \p Settled only updates a decision.
  void record(const Decision &Test, bool Settled);

  /// Closes the decisions whose branches meet at \p Block.
  void arrive(unsigned Depth, ir::BlockId Block, uint32_t Time);
  /// Closes the decisions of a function that returns.
  void leave(unsigned Depth, uint32_t Time);

  /// Notes which decisions closed at \p Time that a path in \p Siblings took
  /// differently. Joining the two paths undoes that.
  void markParted(uint32_t Time, llvm::ArrayRef<const Decisions *> Siblings);
  /// Drops the decisions that closed at \p Time and that no path in
  /// \p Siblings took differently.
  void prune(uint32_t Time, llvm::ArrayRef<const Decisions *> Siblings);
  /// \p Joined holds the facts of the two paths together.
  void join(const Decisions &Other, const Facts &Joined);

  bool hasSameOpen(const Decisions &Other) const;

  /// The open decisions, other than loops, that were opened after \p Time.
  llvm::SmallVector<SumId, 2> guardsSince(uint32_t Time) const;

  /// Whether a fault on this path rests on at most one condition, and on one
  /// that the program means to go either way. \p Since is the start of the
  /// operation that was lost, or 0 for a fault in a call, and \p Depth the
  /// call depth of the fault. \p Related holds the
  /// keys of the counts and indices involved. \p IsAboutData says that no
  /// computed value can tell of the fault, as a count can of requests.
  bool isPlausible(const Facts &Known, uint32_t Since, unsigned Depth,
                   llvm::ArrayRef<SumId> Related,
                   bool IsAboutData = false) const;

  /// These without the loops that have no bearing on what became of an
  /// operation that started at \p Time: those that still run, and those that
  /// ended before.
  Decisions withoutLoopsAround(uint32_t Time) const;
  /// These without their loops, if all that has been decided since \p Time is
  /// that loops run. Each loop may run, whatever the bounds of the others.
  Decisions withoutRunningLoops(uint32_t Time) const;
  /// These without each decision that one of \p Others takes differently while
  /// it agrees on the rest. A fault that is on both paths does not rest on it.
  Decisions withoutDifferences(llvm::ArrayRef<const Decisions *> Others) const;
  /// Whether the open decisions, loops aside, are among \p Guards and went the
  /// same way as at \p Time.
  bool isGuardedOnlyBy(llvm::ArrayRef<SumId> Guards, const Facts &Known,
                       uint32_t Time) const;
  /// Whether all ranks that know the same about their rank decide the same.
  bool areCommon(const Algebra &Math) const;
  /// Whether a function that the run has called is within a decision of its
  /// own.
  bool isGuardedInCallee() const;
  /// What the latest open decision tests if that is a loop, and otherwise 0.
  SumId innermostLoop() const;
  /// Whether other paths got here by deciding differently.
  bool hasParted() const;

  size_t size() const { return All.size(); }

private:
  bool differsFrom(const Decision &Own,
                   llvm::ArrayRef<const Decisions *> Siblings) const;

  llvm::ArrayRef<Decision> withoutLaterTurns(uint32_t Since) const;
  const Decision *find(SumId Key) const;
  Decision *find(SumId Key) {
    return const_cast<Decision *>(std::as_const(*this).find(Key));
  }

  /// In the order of opening.
  llvm::SmallVector<Decision, 0> All;
  /// Whether some were dropped for lack of room.
  bool HasOverflowed = false;
};

/// The path to a fault in something that began earlier.
struct Story {
  bool isPlausible(llvm::ArrayRef<const Decisions *> Others = {}) const {
    return Taken.withoutDifferences(Others).isPlausible(Known, Since, Depth, {},
                                                        IsAboutData);
  }

  Decisions Taken;
  Facts Known;
  uint32_t Since = 0;
  unsigned Depth = 0;
  bool IsAboutData = false;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_DECISIONS_H
