//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transfers.h"

using namespace llvm;
using namespace mpitidy;

Portion Portion::of(const Buffer &B, Integer First, Integer Count,
                    const State &S) {
  Algebra &Math = S.context().Math;
  Portion Part{S.asPointer(B.Address)};
  if (!B.Element)
    return Part;
  Part.Address.Amount =
      Math.add(Part.Address.Amount, Math.multiply(First, B.Element->Extent));
  Part.Data = B.Element->repeat(S.Known, Count);
  return Part;
}

Portion &Portion::capture(const State &S, Origin From) {
  if (isPlain())
    Values = S.extract(Address, Data->Size, From);
  return *this;
}

/// Names that differ for the same kind of number are not worth a report.
static bool areAlike(const Layout::Block &A, const Layout::Block &B) {
  const ir::Type::Kind Left = A.Type->Holds, Right = B.Type->Holds;
  auto IsInteger = [](ir::Type::Kind K) {
    return K == ir::Type::Signed || K == ir::Type::Unsigned;
  };
  return A.ElementSize == B.ElementSize && A.Type->Parts == B.Type->Parts &&
         (Left == Right || (Left == ir::Type::Integer && IsInteger(Right)) ||
          (Right == ir::Type::Integer && IsInteger(Left)));
}

/// The first elements that differ, as far as both type maps are known.
static std::optional<Disagreement>
compareTypes(const Layout &Sent, const Layout &Expected, const Facts &Known) {
  Algebra &Math = Known.algebra();
  const Layout::Block *A = Sent.Blocks.begin(), *B = Expected.Blocks.begin();
  Integer UsedOfA = 0, UsedOfB = 0;
  while (A != Sent.Blocks.end() && B != Expected.Blocks.end()) {
    if (A->Type->isPacked() || B->Type->isPacked())
      break;
    if (!areAlike(*A, *B))
      return Disagreement{
          Disagreement::Type, {}, {}, A->Type->Name.str(), B->Type->Name.str()};
    const Integer RestOfA = Math.subtract(A->Count, UsedOfA);
    const Integer RestOfB = Math.subtract(B->Count, UsedOfB);
    const std::optional<int64_t> Lead =
        Known.constant(Math.subtract(RestOfA, RestOfB));
    if (!Lead)
      break;
    UsedOfA = *Lead > 0 ? Math.add(UsedOfA, RestOfB) : 0;
    UsedOfB = *Lead < 0 ? Math.add(UsedOfB, RestOfA) : 0;
    A += *Lead <= 0;
    B += *Lead >= 0;
  }
  return std::nullopt;
}

std::optional<Disagreement> mpitidy::compareSignatures(const Portion &Sent,
                                                       const Portion &Expected,
                                                       bool MustFill,
                                                       const Facts &Known) {
  if (!Sent.Data || !Expected.Data)
    return std::nullopt;
  if (std::optional<Disagreement> Types =
          compareTypes(*Sent.Data, *Expected.Data, Known))
    return Types;
  const Integer Has = Sent.Data->Size, Wants = Expected.Data->Size;
  // An unknown length on one rank says nothing about a fixed one on another.
  auto IsLess = [&](Integer A, Integer B) {
    return Known.isLess(A, B) == Answer::Yes ||
           (!A.isConstant() && !B.isConstant() && Known.isLessAsLength(A, B));
  };
  const bool IsPacked =
      any_of(ArrayRef{&*Sent.Data, &*Expected.Data}, [](const Layout *L) {
        return L->Uniform && L->Uniform->isPacked();
      });
  const bool IsLonger = IsLess(Wants, Has);
  if (IsPacked || !(IsLonger || (MustFill && IsLess(Has, Wants))))
    return std::nullopt;
  if (!Has.isConstant() || !Wants.isConstant())
    return Disagreement{IsLonger ? Disagreement::Excess
                                 : Disagreement::Shortfall};
  auto Spell = [](int64_t Bytes) {
    return std::to_string(Bytes) + (Bytes == 1 ? " byte" : " bytes");
  };
  return Disagreement{
      Disagreement::Length, {}, {}, Spell(Has.Constant), Spell(Wants.Constant)};
}
