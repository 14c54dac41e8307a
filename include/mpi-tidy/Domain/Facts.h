//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What is known about the symbols on a path. Answers are sound but not
/// complete: Unknown may hide a Yes or a No, and assume() may accept a
/// condition that cannot hold.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DOMAIN_FACTS_H
#define MPI_TIDY_DOMAIN_FACTS_H

#include "mpi-tidy/Domain/Algebra.h"
#include "llvm/ADT/SmallVector.h"

namespace mpitidy {

class Facts {
public:
  explicit Facts(Algebra &A) : Math(&A) {}

  Algebra &algebra() const { return *Math; }

  Range range(Integer I) const;
  std::optional<int64_t> constant(Integer I) const;

  /// Replaces each symbol that has one possible value with that value.
  Integer resolve(Integer I) const;

  Answer isLess(Integer A, Integer B) const;
  Answer isEqual(Integer A, Integer B) const;
  Answer holds(Relation R) const;

  /// Like isLess(), but a length that may be empty counts as at least 1, and a
  /// job as at least two ranks. So n is less than 2 * n, but not less than m.
  bool isLessAsLength(Integer A, Integer B) const;

  /// Adds \p R. Returns false if the facts then contradict each other.
  bool assume(Relation R);
  bool assumeEqual(Integer A, Integer B);

  /// Keeps what holds here and in \p Other, and returns whether that is less
  /// than before. Unless the result describes exactly the union of the two,
  /// the symbols that it says too little about become blurred.
  bool join(const Facts &Other);

  /// Like join(), but drops bounds that move, so that every chain is finite.
  bool widen(const Facts &Other);

  /// Drops the facts about imprecise symbols from \p First on.
  void forgetImpreciseSince(SymbolId First);

  /// Whether the paths that these facts stand for may have known more about
  /// \p I, so that a branch on it may be infeasible.
  bool isImprecise(Integer I) const;

  /// The keys about which \p Other says something else.
  llvm::SmallVector<SumId, 4> differences(const Facts &Other) const;
  bool constrains(SumId Key) const { return find(Key); }
  size_t size() const { return Known.size(); }

  /// Whether the two do not contradict each other. \p AcrossRanks leaves out
  /// the values that differ between ranks.
  bool isCompatible(const Facts &Other, bool AcrossRanks) const;

  /// The bound that the only fact about \p Id puts on it from above.
  std::optional<Integer> upperBound(SymbolId Id) const;

  /// Prints a list such as "rank#3 == 0; input#5 >= 1, not 4".
  void print(llvm::raw_ostream &OS) const;

private:
  /// A key in normal form lies within Bounds and is none of Holes.
  struct Fact {
    SumId Key = 0;
    Range Bounds;
    /// Sorted, and strictly inside Bounds.
    llvm::SmallVector<int64_t, 1> Holes;

    bool admits(int64_t N) const;
    void tighten();
    bool operator==(const Fact &F) const {
      return Bounds == F.Bounds && Holes == F.Holes;
    }
  };

  const Fact *find(SumId Key) const;
  Fact lookup(SumId Key) const;
  Range symbolRange(SymbolId Id) const;
  Range derivedRange(const Symbol &S) const;
  Range termwiseRange(Integer I) const;
  Range sumRange(SumId Sum) const;
  Range rangeThrough(Integer I, llvm::ArrayRef<Term> Key, Range Bounds) const;
  bool merge(const Facts &Other, bool Widen);
  void blur(Integer I);
  bool isBlurred(SymbolId Id) const;

  Algebra *Math;
  /// Changes whenever Known does.
  uint32_t Name = 0;
  /// Both sorted.
  llvm::SmallVector<Fact, 0> Known;
  llvm::SmallVector<SymbolId, 0> Blurred;
  /// The opaque symbols before this one count as blurred too.
  SymbolId BlurredBefore = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_DOMAIN_FACTS_H
