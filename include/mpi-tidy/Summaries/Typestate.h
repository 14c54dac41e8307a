//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What each function needs and leaves of the requests and locks in a holder.
/// It goes by the order of calls alone, and so sees through code of any size.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_TYPESTATE_H
#define MPI_TIDY_SUMMARIES_TYPESTATE_H

#include "mpi-tidy/Summaries/Holders.h"
#include "mpi-tidy/Summaries/Summaries.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitidy::summary {

/// A call that starts or completes a request, or that takes or releases a lock,
/// as one function sees it: its own, or one in a callee.
struct Step {
  const Step &innermost() const { return Inner ? Inner->innermost() : *this; }
  bool isOfLock() const {
    return Callee->Does == Effect::Lock || Callee->Does == Effect::Unlock;
  }

  Point Where;
  unsigned Operand = 0;
  const Routine *Callee = nullptr;
  const Step *Inner = nullptr;
  /// The handle, or the first of them, or 0 if it has no name here.
  PathId Path = 0;
  bool Opens = false;
  /// Whether a local that counts up from a constant selects the handles.
  bool IsCounted = false;
  /// Whether it closes only what its own function has opened.
  bool IsPaired = false;
};

/// A step that opens, in the function that has its holder as a local, a field
/// or a global.
struct Opening {
  const Step *At;
  const Holder *In;
};

/// The calls that may close what is opened in one holder.
struct Closers {
  llvm::DenseSet<const ir::Instruction *> Calls;
  llvm::BitVector Functions;
  /// Whether code out of view may, too.
  bool IncludeUnseen = false;
};

class Typestate {
public:
  /// \p IsComplete tells whether no unit of the build is missing.
  Typestate(Summaries &Facts, bool IsComplete);

  /// Each call that opens, once for each caller that brings the holder and is
  /// left to close it.
  llvm::ArrayRef<Opening> openings() const { return Openings; }
  llvm::ArrayRef<Step> steps(const Holder &H);

  /// Whether all code that can reach \p H is in view.
  bool isInView(const Holder &H);
  /// The steps of its function that can close \p O afterwards.
  llvm::SmallVector<const Step *> closersAfter(Opening O);
  /// Whether another activation of some function can close \p O.
  bool isClosedElsewhere(Opening O);
  const Closers &closers(const Holder &H);
  bool mayClose(const Closers &Those, const ir::Instruction &Call);

  /// The branches that guard \p P, other than the tests of loops.
  using Guards = llvm::SmallVector<std::pair<NodeId, unsigned>, 2>;
  Guards guards(Point P);
  /// Whether whatever gets to \p Later has passed the guards of \p Earlier.
  bool implies(Point Later, Point Earlier);
  /// The local that selects the element in an operand, or that is the operand,
  /// if it only ever counts up from constants.
  std::optional<uint32_t> counter(Point P, unsigned Operand);
  /// The call in \p From where the user names the handle.
  const Step *spelled(const Step *From) const;

  Holders Handles, Addresses;

private:
  void addOpenings(const Step &S, const Holder &H, unsigned Level);
  void addSteps(const Use &U, std::vector<Step> &Into);
  llvm::SmallVector<const Step *> closersAfter(const Step &Open,
                                               llvm::ArrayRef<Step> All);
  bool isSameSlot(const Step &A, const Step &B) const;
  bool isPaired(const Step &Close, llvm::ArrayRef<Step> All);
  bool isAlwaysBefore(Point Close, const Step &Open, unsigned Level);
  bool hasTooManySteps(const Holder &H);
  void findExposedRecords();
  bool isNamedOutOfView(ir::FieldId Field);

  Summaries &Facts;
  const bool IsComplete;
  const bool HasMain;
  std::vector<Opening> Openings;
  std::map<const Holder *, std::vector<Step>> Steps;
  llvm::DenseSet<const Holder *> Overflowed;
  std::map<const Holder *, Closers> Known;
  /// The types that are cast to a request, or in which a count may run on from
  /// one field into the next, and those that code without a body is given.
  llvm::StringSet<> Punned, Lent;
  bool KnowsExposedRecords = false, LendsUnknown = false;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_TYPESTATE_H
