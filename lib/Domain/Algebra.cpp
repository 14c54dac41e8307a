//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Algebra.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>
#include <numeric>

using namespace llvm;
using namespace mpitidy;
using ir::Operator;

static bool isComparison(const Symbol &S) {
  return S.From == Origin::Derived &&
         (S.Op == Operator::Less || S.Op == Operator::Equal);
}

/// A += B * Factor. Refuses the lowest value too, so that all can be negated.
static bool addProduct(int64_t &A, int64_t B, int64_t Factor) {
  return !MulOverflow(B, Factor, B) && !AddOverflow(A, B, A) && A != Range::Min;
}

void Traits::add(const Traits &T) {
  if (Varies == Variance::Same || T.Varies == Variance::Differs)
    Varies = T.Varies;
  IsImprecise |= T.IsImprecise;
  IsOpaque |= T.IsOpaque;
  DependsOnSize |= T.DependsOnSize;
  IsRemote |= T.IsRemote;
  Newest = std::max(Newest, T.Newest);
  Depth = std::max(Depth, T.Depth);
}

Algebra::Algebra() : Symbols(1), Sums(1) {}

SumId Algebra::intern(ArrayRef<Term> Terms) {
  if (Terms.empty())
    return 0;
  if (Terms.size() == 1 && Terms[0].second == 1 && Symbols[Terms[0].first].Self)
    return Symbols[Terms[0].first].Self;
  if (const SumId Known = SumIds.lookup(Terms))
    return Known;
  assert(is_sorted(Terms) &&
         none_of(Terms, [](const Term &T) { return T.second == 0; }) &&
         "a sum must be in canonical form");
  Sum S{Terms.copy(Storage), {}};
  for (const Term &T : Terms)
    S.Is.add(Symbols[T.first].Is);
  Sums.push_back(S);
  return SumIds[S.Terms] = Sums.size() - 1;
}

SymbolId Algebra::addSymbol(Symbol S) {
  const Term Self{Symbols.size(), 1};
  S.Self = Sums.size();
  Symbols.push_back(S);
  Sums.push_back({ArrayRef(Self).copy(Storage), S.Is});
  return Self.first;
}

SymbolId Algebra::createSymbol(Origin From, Range Bounds) {
  Symbol S;
  S.From = From;
  S.Bounds = Bounds;
  S.Is.Varies = From == Origin::Replicated ? Variance::Same : Variance::Unknown;
  S.Is.IsImprecise = From == Origin::Merged || From == Origin::Counter;
  S.Is.IsOpaque = true;
  S.Is.IsRemote = From == Origin::Remote;
  S.Is.Newest = nextSymbol();
  return addSymbol(S);
}

std::pair<Integer, Integer> Algebra::createSizeAndRank(Range Sizes,
                                                       bool IsOpaque) {
  Symbol Size;
  Size.From = Origin::Size;
  Size.Bounds = Sizes;
  Size.Is.IsOpaque = IsOpaque;
  Size.Is.DependsOnSize = true;

  Symbol Rank;
  Rank.From = Origin::Rank;
  Rank.Bounds = {0, (Sizes + Range::only(-1)).Hi};
  Rank.Is.IsOpaque = IsOpaque;
  Rank.Is.Varies = Variance::Differs;
  Rank.Right = integer(addSymbol(Size));
  return {Rank.Right, integer(addSymbol(Rank))};
}

Integer Algebra::content(SymbolId Version, uint32_t Region, Integer Offset,
                         Range Bounds) {
  assert(Version && Version < nextSymbol() && "memory without a version");
  SymbolId &Id = Contents[{Version, Offset.Sum, Offset.Constant, Region, 0}];
  if (!Id) {
    Symbol S = Symbols[Version];
    S.Bounds = Bounds;
    S.Region = Region;
    S.Left = Offset;
    const Traits Place = traits(Offset);
    S.Is.IsImprecise |= Place.IsImprecise;
    S.Is.Newest = std::max(S.Is.Newest, Place.Newest);
    // Different elements of a common array may or may not be equal.
    if (Place.Varies != Variance::Same)
      S.Is.Varies = Variance::Unknown;
    Id = addSymbol(S);
  }
  return integer(Id);
}

SymbolId Algebra::asSymbol(Integer I) const {
  const ArrayRef<Term> Terms = terms(I);
  return I.Constant == 0 && Terms.size() == 1 && Terms[0].second == 1
             ? Terms[0].first
             : 0;
}

Integer Algebra::addScaled(Integer A, Integer B, int64_t Factor) {
  if (!addProduct(A.Constant, B.Constant, Factor))
    return fresh(Origin::Merged);
  if (B.isConstant() || Factor == 0)
    return A;
  if (A.isConstant() && Factor == 1)
    return {A.Constant, B.Sum};

  const std::optional<SumId> Sum = Additions.get(
      {A.Sum, B.Sum, Factor}, [&] { return addTerms(A.Sum, B.Sum, Factor); });
  return Sum ? Integer(A.Constant, *Sum) : fresh(Origin::Merged);
}

std::optional<SumId> Algebra::addTerms(SumId A, SumId B, int64_t Factor) {
  SmallVector<Term, 8> Terms(Sums[A].Terms);
  for (auto [Id, Own] : Sums[B].Terms) {
    auto *It = lower_bound(Terms, Term(Id, Range::Min));
    if (It == Terms.end() || It->first != Id)
      It = Terms.insert(It, {Id, 0});
    if (!addProduct(It->second, Own, Factor))
      return std::nullopt;
    if (It->second == 0)
      Terms.erase(It);
  }
  return Terms.size() > caps::MaxTerms ? std::nullopt
                                       : std::optional(intern(Terms));
}

/// A product is a chain of derived symbols, with its factors in order.
Integer Algebra::multiplySymbols(SymbolId A, SymbolId B) {
  SmallVector<SymbolId, 4> Factors;
  for (SymbolId Id : {A, B}) {
    for (; Symbols[Id].From == Origin::Derived &&
           Symbols[Id].Op == Operator::Multiply;
         Id = asSymbol(Symbols[Id].Left))
      Factors.push_back(asSymbol(Symbols[Id].Right));
    Factors.push_back(Id);
  }
  sort(Factors);
  Integer Product = integer(Factors.front());
  for (const SymbolId Id : drop_begin(Factors))
    Product = derive(Operator::Multiply, Product, integer(Id));
  return Product;
}

Integer Algebra::multiply(Integer A, Integer B) {
  Integer Product =
      addScaled(addScaled(0, A, B.Constant), {0, B.Sum}, A.Constant);
  for (auto [X, FactorX] : terms(A)) {
    for (auto [Y, FactorY] : terms(B)) {
      int64_t Factor = 0;
      if (!addProduct(Factor, FactorX, FactorY))
        return fresh(Origin::Merged);
      Product = addScaled(Product, multiplySymbols(X, Y), Factor);
    }
  }
  return Product;
}

Integer Algebra::derive(Operator Op, Integer A, Integer B) {
  Symbol S;
  S.From = Origin::Derived;
  S.Op = Op;
  S.Left = A;
  S.Right = B;
  S.Is = traits(A);
  S.Is.add(traits(B));
  if (isComparison(S))
    S.Bounds = {0, 1};
  if (++S.Is.Depth > caps::MaxOperatorDepth)
    return fresh(Origin::Merged, S.Bounds);
  SymbolId &Id =
      Derivations[{uint64_t(Op), A.Sum, A.Constant, B.Sum, B.Constant}];
  if (!Id)
    Id = addSymbol(S);
  return integer(Id);
}

Integer Algebra::compare(Operator Op, Integer Difference) {
  assert((Op == Operator::Less || Op == Operator::Equal) && "no comparison");
  auto Holds = [Op](int64_t N) {
    return Op == Operator::Less ? N < 0 : N == 0;
  };
  const ArrayRef<Term> Terms = terms(Difference);
  if (Terms.empty())
    return Holds(Difference.Constant);

  // Comparing a truth value gives that value, its negation or a constant.
  int64_t IfTrue = Difference.Constant;
  if (Terms.size() == 1 && isComparison(Symbols[Terms[0].first]) &&
      addProduct(IfTrue, Terms[0].second, 1)) {
    const int64_t Base = Holds(Difference.Constant);
    return addScaled(Base, integer(Terms[0].first),
                     int64_t(Holds(IfTrue)) - Base);
  }
  if (Op == Operator::Equal && Terms[0].second < 0)
    Difference = subtract(0, Difference);
  return derive(Op, Difference, 0);
}

Integer Algebra::apply(Operator Op, Integer A, Integer B) {
  if (A.isConstant() && B.isConstant()) {
    const std::optional<int64_t> Folded = fold(Op, A.Constant, B.Constant);
    return Folded ? *Folded : fresh(Origin::Merged);
  }
  switch (Op) {
  case Operator::Add:
    return add(A, B);
  case Operator::Subtract:
    return subtract(A, B);
  case Operator::Multiply:
    return multiply(A, B);
  case Operator::Less:
  case Operator::Equal:
    return compare(Op, subtract(A, B));
  case Operator::Not:
    return compare(Operator::Equal, A);
  case Operator::Test:
    return subtract(1, compare(Operator::Equal, A));
  case Operator::ShiftLeft:
    if (B.isConstant() && B.Constant >= 0 && B.Constant < 62)
      return addScaled(0, A, int64_t(1) << B.Constant);
    break;
  case Operator::Divide:
  case Operator::Remainder:
    if (B.isConstant())
      if (const std::optional<Integer> Quotient = divideExactly(A, B.Constant))
        return Op == Operator::Divide ? *Quotient : 0;
    break;
  default:
    break;
  }
  return derive(Op, A, B);
}

std::optional<int64_t> Algebra::fold(Operator Op, int64_t A, int64_t B) {
  auto If = [](bool IsDefined, const int64_t &Result) {
    return IsDefined ? std::optional(Result) : std::nullopt;
  };
  const bool CanDivide = B != 0 && A != Range::Min;
  const bool CanShift = B >= 0 && B < 63;
  int64_t Product = 0;
  switch (Op) {
  case Operator::Add:
    return If(addProduct(A, B, 1), A);
  case Operator::Subtract:
    return If(addProduct(A, B, -1), A);
  case Operator::Multiply:
    return If(addProduct(Product, A, B), Product);
  case Operator::Divide:
    return If(CanDivide, CanDivide ? A / B : 0);
  case Operator::Remainder:
    return If(CanDivide, CanDivide ? A % B : 0);
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::ShiftLeft:
    return If(CanShift && addProduct(Product, A, int64_t(1) << B), Product);
  case Operator::ShiftRight:
    return If(CanShift && A >= 0, CanShift ? A >> B : 0);
  case Operator::Less:
    return A < B;
  case Operator::Equal:
    return A == B;
  case Operator::Test:
    return A != 0;
  case Operator::Not:
    return A == 0;
  }
  llvm_unreachable("unknown operator");
}

std::optional<Integer> Algebra::divideExactly(Integer I, int64_t Divisor) {
  if (Divisor == 0 || I.Constant == Range::Min || I.Constant % Divisor)
    return std::nullopt;
  SmallVector<Term, 8> Terms(terms(I));
  for (Term &T : Terms) {
    if (T.second % Divisor)
      return std::nullopt;
    T.second /= Divisor;
  }
  return Integer(I.Constant / Divisor, intern(Terms));
}

Integer
Algebra::substitute(Integer I,
                    function_ref<std::optional<Integer>(SymbolId)> Replace) {
  Integer Result = I;
  for (auto [Id, Factor] : terms(I)) {
    std::optional<Integer> New = Replace(Id);
    const Symbol &S = Symbols[Id];
    if (!New && S.From == Origin::Derived) {
      const Integer Left = substitute(S.Left, Replace);
      const Integer Right = substitute(S.Right, Replace);
      if (Left != S.Left || Right != S.Right)
        New = apply(S.Op, Left, Right);
    }
    if (New)
      Result = addScaled(addScaled(Result, integer(Id), -Factor), *New, Factor);
  }
  return Result;
}

NormalForm Algebra::normalize(Integer I) {
  const ArrayRef<Term> Terms = terms(I);
  if (Terms.empty())
    return {0, 1, I.Constant};
  if (Terms.size() == 1)
    return {Symbols[Terms[0].first].Self, Terms[0].second, I.Constant};
  int64_t Factor = 0;
  for (const Term &T : Terms)
    Factor = std::gcd(Factor, T.second);
  if (Terms[0].second < 0)
    Factor = -Factor;
  return {divideExactly({0, I.Sum}, Factor).value_or(0).Sum, Factor,
          I.Constant};
}

Relation Algebra::relation(Integer Condition) const {
  const ArrayRef<Term> Terms = terms(Condition);
  if (Terms.size() == 1) {
    const Symbol &S = Symbols[Terms[0].first];
    const bool IsNegated = Condition.Constant == -Terms[0].second;
    if (isComparison(S) && (IsNegated || Condition.Constant == 0))
      return {S.Left, S.Op == Operator::Less, IsNegated};
  }
  return {Condition, /*IsLess=*/false, /*IsNegated=*/true};
}
