//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Symbolic integers: polynomials over symbols, in a canonical form, so that
/// equal polynomials are equal values. Arithmetic is that of the mathematical
/// integers; a result that overflows 64 bits becomes a new symbol.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DOMAIN_ALGEBRA_H
#define MPI_TIDY_DOMAIN_ALGEBRA_H

#include "mpi-tidy/Domain/Range.h"
#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/ArrayRef.h"

#include "mpi-tidy/Support/Hashing.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include <deque>
#include <optional>

namespace mpitidy {

/// Symbols are numbered from 1, in the order of their creation.
using SymbolId = uint32_t;
/// A sum of terms. Sum 0 is the empty one.
using SumId = uint32_t;

/// A symbol and its nonzero factor.
using Term = std::pair<SymbolId, int64_t>;

struct Integer {
  Integer(int64_t Constant = 0, SumId Sum = 0) : Constant(Constant), Sum(Sum) {}

  bool isConstant() const { return Sum == 0; }
  bool operator==(Integer I) const {
    return Constant == I.Constant && Sum == I.Sum;
  }
  bool operator!=(Integer I) const { return !(*this == I); }

  int64_t Constant;
  SumId Sum;
};

/// Where the value of a symbol comes from.
enum class Origin : uint8_t {
  Rank,
  Size,
  /// The caller, or memory as the function found it.
  Input,
  /// Code that we cannot see.
  Unseen,
  /// A message, or a result of MPI.
  Received,
  /// A collective that gives every rank the same data.
  Replicated,
  /// Window memory, which another rank may be changing.
  Remote,
  /// Values that we knew apart and have merged.
  Merged,
  /// The number of steps that a loop variable has taken.
  Counter,
  /// An operator, applied to other integers.
  Derived,
};

/// How a value compares across the ranks.
enum class Variance : uint8_t { Same, Unknown, Differs };

/// What holds for a symbol, and so for every integer that it is part of.
struct Traits {
  Variance Varies = Variance::Same;
  /// We lost how it relates to other values; the program may know better.
  bool IsImprecise = false;
  /// It is not a function of the job's size and the caller's rank alone.
  bool IsOpaque = false;
  bool DependsOnSize = false;
  bool IsRemote = false;
  /// The most recent symbol that it was computed from.
  SymbolId Newest = 0;
  /// How deeply operators are nested in it.
  uint8_t Depth = 0;

  void add(const Traits &T);
};

struct Symbol {
  Origin From = Origin::Input;
  Range Bounds;
  Traits Is;
  /// The sum that holds this symbol alone.
  SumId Self = 0;
  /// A derived symbol is Left Op Right, where comparisons are with 0. For a
  /// rank, Right is the size that it stays below.
  ir::Operator Op = ir::Operator::Add;
  Integer Left, Right;
  /// For what unknown memory holds, its region. Left is the offset.
  uint32_t Region = 0;
};

/// Factor * Key + Constant, where the factors in Key are coprime and the first
/// is positive. All multiples of a sum therefore share a key.
struct NormalForm {
  SumId Key;
  int64_t Factor;
  int64_t Constant;
};

/// Difference < 0 or Difference == 0, or the negation of either.
struct Relation {
  Integer Difference;
  bool IsLess;
  bool IsNegated;
};

/// Remembers recent results. A new key evicts the one in its slot.
template <typename KeyType, typename ResultType> class Memo {
public:
  template <typename Function>
  ResultType get(const KeyType &Key, Function Compute) {
    const size_t Index =
        QuickInfo<KeyType>::getHashValue(Key) % caps::MemoSlots;
    if (Slots.empty())
      Slots.resize(caps::MemoSlots);
    if (!Slots[Index] || Slots[Index]->first != Key)
      Slots[Index] = {Key, Compute()};
    return Slots[Index]->second;
  }

private:
  std::vector<std::optional<std::pair<KeyType, ResultType>>> Slots;
};

/// Owns the symbols and sums that integers refer to.
class Algebra {
public:
  Algebra();

  SymbolId createSymbol(Origin From, Range Bounds = {});
  Integer fresh(Origin From, Range Bounds = {}) {
    return integer(createSymbol(From, Bounds));
  }

  /// The size of a communicator and the caller's rank in it. Relations between
  /// symbols that are not \p IsOpaque are assumed to be fully known.
  std::pair<Integer, Integer> createSizeAndRank(Range Sizes, bool IsOpaque);

  /// What one version of unknown memory holds at a place. The same question
  /// gets the same symbol, which has the origin of \p Version.
  Integer content(SymbolId Version, uint32_t Region, Integer Offset,
                  Range Bounds);

  const Symbol &symbol(SymbolId Id) const { return Symbols[Id]; }
  SymbolId nextSymbol() const { return Symbols.size(); }
  Integer integer(SymbolId Id) const { return {0, Symbols[Id].Self}; }
  /// The symbol that \p I is, or 0.
  SymbolId asSymbol(Integer I) const;

  /// Sorted by symbol.
  llvm::ArrayRef<Term> terms(Integer I) const { return Sums[I.Sum].Terms; }
  Traits traits(Integer I) const { return Sums[I.Sum].Is; }

  Integer add(Integer A, Integer B) { return addScaled(A, B, 1); }
  Integer subtract(Integer A, Integer B) { return addScaled(A, B, -1); }
  /// A + B * Factor
  Integer addScaled(Integer A, Integer B, int64_t Factor);
  Integer multiply(Integer A, Integer B);
  Integer apply(ir::Operator Op, Integer A, Integer B = 0);

  /// \p I divided by \p Divisor, if that divides its constant and every factor.
  std::optional<Integer> divideExactly(Integer I, int64_t Divisor);

  /// Replaces the symbols for which \p Replace has a value, in operands too.
  Integer
  substitute(Integer I,
             llvm::function_ref<std::optional<Integer>(SymbolId)> Replace);

  NormalForm normalize(Integer I);

  /// What it means for \p Condition to be nonzero.
  Relation relation(Integer Condition) const;

  /// Applies \p Op as C does, unless C leaves the result undefined.
  static std::optional<int64_t> fold(ir::Operator Op, int64_t A, int64_t B);

  /// Lets equal sets of facts share what they conclude. Set 0 is the empty one.
  uint32_t nameFacts() { return ++NumFactSets; }
  Memo<std::pair<uint32_t, SumId>, Range> Ranges;

private:
  struct Sum {
    llvm::ArrayRef<Term> Terms;
    Traits Is;
  };
  using Recipe = std::tuple<uint64_t, SumId, int64_t, SumId, int64_t>;

  SumId intern(llvm::ArrayRef<Term> Terms);
  SymbolId addSymbol(Symbol S);
  /// Nothing if the result is too large.
  std::optional<SumId> addTerms(SumId A, SumId B, int64_t Factor);
  Integer derive(ir::Operator Op, Integer A, Integer B);
  Integer compare(ir::Operator Op, Integer Difference);
  Integer multiplySymbols(SymbolId A, SymbolId B);

  std::deque<Symbol> Symbols;
  std::vector<Sum> Sums;
  llvm::BumpPtrAllocator Storage;
  QuickMap<llvm::ArrayRef<Term>, SumId> SumIds;
  QuickMap<Recipe, SymbolId> Derivations, Contents;
  Memo<std::tuple<SumId, SumId, int64_t>, std::optional<SumId>> Additions;
  uint32_t NumFactSets = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_DOMAIN_ALGEBRA_H
