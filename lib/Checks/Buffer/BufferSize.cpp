//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-buffer-size: a count and a datatype reach outside the buffer.
/// (MPI 4.1, "Message Data" and "Use of General Datatypes in Communication".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class BufferSize : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override {
    // These have checks of their own.
    if (Call.Callee.Does == Effect::ReduceScatter)
      return;
    for (const Buffer &B : Call.Buffers) {
      SmallVector<Integer, 2> Related;
      std::optional<Finding> Fault =
          B.Shares.empty() ? check(Call, B, S, Related) : std::nullopt;
      judge(Call, B.Role, S, std::move(Fault), Related);
    }
    if (Call.Callee.has(role::PackedSize)) {
      SmallVector<Integer, 2> Related;
      std::optional<Finding> Fault = checkPacked(Call, S, Related);
      judge(Call, role::PackedSize, S, std::move(Fault), Related);
    }
  }

private:
  std::optional<Finding> check(const RoutineCall &Call, const Buffer &B,
                               const State &S,
                               SmallVectorImpl<Integer> &Related) const;
  std::optional<Finding> checkPacked(const RoutineCall &Call, const State &S,
                                     SmallVectorImpl<Integer> &Related) const;
};

} // namespace

/// Whether the two are the same product of elements of one array, as of the
/// extents of a grid, but for one factor. Extents are there to differ.
static bool mixesExtents(Integer Room, Integer Needed, const Facts &Known,
                         const Context &Ctx) {
  Algebra &Math = Known.algebra();
  auto Factors = [&](Integer Product) {
    SmallVector<SymbolId, 4> Found;
    for (SmallVector<Integer> Work{Product}; !Work.empty();) {
      const Integer Next = Work.pop_back_val();
      if (Next.Constant || Math.terms(Next).size() != 1)
        return SmallVector<SymbolId, 4>();
      const SymbolId Id = Math.terms(Next).front().first;
      if (const Symbol &S = Math.symbol(Id);
          S.From == Origin::Derived && S.Op == ir::Operator::Multiply)
        Work.append({S.Left, S.Right});
      else
        Found.push_back(Id);
    }
    return Found;
  };
  SmallVector<SymbolId, 4> Has = Factors(Room), Wants = Factors(Needed);
  if (Has.size() < 2 || Has.size() != Wants.size() ||
      Math.terms(Room).front().second != Math.terms(Needed).front().second ||
      any_of(concat<SymbolId>(Has, Wants), [&](SymbolId Id) {
        return !Ctx.Arrays.contains(Math.symbol(Id).Region) ||
               Math.symbol(Id).Region != Math.symbol(Has.front()).Region ||
               !Math.symbol(Id).Left.isConstant();
      }))
    return false;
  auto Offsets = [&](ArrayRef<SymbolId> Ids) {
    return map_to_vector(
        Ids, [&](SymbolId Id) { return Math.symbol(Id).Left.Constant; });
  };
  const auto *Other = find_if(Wants, [&](SymbolId Id) {
    return !is_contained(Offsets(Has), Math.symbol(Id).Left.Constant);
  });
  const auto *Own = find_if(Has, [&](SymbolId Id) {
    return !is_contained(Offsets(Wants), Math.symbol(Id).Left.Constant);
  });
  return Other != Wants.end() && Own != Has.end() &&
         Known.isLess(Math.integer(*Own), Math.integer(*Other)) != Answer::No;
}

std::optional<Finding>
BufferSize::check(const RoutineCall &Call, const Buffer &B, const State &S,
                  SmallVectorImpl<Integer> &Related) const {
  if (!B.Data || B.Data->isEmpty())
    return std::nullopt;
  if (B.Element->HasAddresses && B.Address.Tag == Value::Pointer &&
      B.Users.witness(S, S.Known))
    return blame(Call, {B.Role, B.TypeRole}, WrongSize,
                 formatv("'{0}' adds the absolute addresses in {1} to the "
                         "address of {2}; subtract the base address from them, "
                         "or pass MPI_BOTTOM",
                         Call.Callee.Name, nameOf(Call, B.TypeRole),
                         nameOf(Call, B.Role)))
        .note(S.handle(Call[B.TypeRole])
                  ? Ctx.Sites.location(S.handle(Call[B.TypeRole])->Created.At)
                  : 0,
              "the datatype is created here");
  // Raw bytes and derived datatypes may go on into the next member.
  Value Pointer = S.asPointer(B.Address);
  if (Call[B.TypeRole].Tag != Value::Number ||
      (B.Element->Uniform && B.Element->Uniform->Holds == ir::Type::Opaque))
    Pointer.ArrayBegin = Pointer.ArraySize = 0;
  const std::optional<Span> Object = S.bounds(Pointer);
  std::optional<Facts> Path =
      Object ? B.Users.witness(S, S.Known) : std::nullopt;
  // Memory with a part for each rank is meant for the root.
  if (Facts AtRoot = S.Known;
      Object && !Path && B.Users.Who == Party::Root &&
      Ctx.Math.traits(Object->Size).DependsOnSize &&
      AtRoot.assumeEqual(B.Users.Comm->Rank, B.Users.RootRank))
    Path = std::move(AtRoot);
  // What is fixed in the source is right for some job size.
  if (!Path ||
      (Ctx.Options.IsTrial && !Ctx.Math.traits(Object->Size).DependsOnSize))
    return std::nullopt;

  const Integer Room = *roomAt(Pointer, S);
  const Integer First = Ctx.Math.add(Pointer.Amount, B.Data->Begin);
  const bool StartsEarly = Path->isLess(First, Object->Begin) == Answer::Yes;
  const bool Overruns = StartsEarly || Path->isLessAsLength(Room, B.Data->End);
  if (!Overruns && !mixesExtents(Room, B.Data->End, *Path, Ctx))
    return std::nullopt;

  const std::optional<int64_t> Has = Path->constant(Room);
  const std::optional<int64_t> Needs = Path->constant(B.Data->End);
  const StringRef Verb = B.Writers.Who == Party::Nobody ? "reads" : "writes";
  const std::string Subject = quote(spelling(Call, B.Role).Name, "its buffer");
  std::string Text =
      formatv("'{0}' {1} {2} of {3}", Call.Callee.Name, Verb,
              StartsEarly ? "before the start" : "past the end", Subject);
  if (!Overruns)
    Text += " if the extent in its count is larger than the other one that it "
            "was allocated with";
  else if (!StartsEarly && Has && Needs)
    Text += formatv(": it needs {0}, and there is room for {1}",
                    plural(*Needs, "byte"), std::max<int64_t>(*Has, 0));
  Finding F = blame(Call, {B.Role, B.CountRole, B.TypeRole}, WrongSize, Text);
  if (B.IsPerRank)
    F.note(F.Warning.Loc, "the count is per rank, so the buffer must hold that "
                          "many elements for every rank");
  if (const std::optional<int64_t> Degree =
          B.Neighbors ? Path->constant(*B.Neighbors->Degree) : std::nullopt)
    F.note(F.Warning.Loc, "the buffer must hold a block for each of " +
                              plural(*Degree, "neighbour"));
  else if (B.Neighbors)
    F.note(F.Warning.Loc, "the buffer must hold a block for each neighbour");
  noteStorage(F, Pointer.Id);
  if (Overruns)
    Related.assign({Room, B.Data->End});
  return F;
}

/// Packed data must end within its memory, and within the size given for that.
std::optional<Finding>
BufferSize::checkPacked(const RoutineCall &Call, const State &S,
                        SmallVectorImpl<Integer> &Related) const {
  const std::optional<Integer> End = Call.packedEnd(S);
  if (!End || Call.Buffers.front().Data->isEmpty())
    return std::nullopt;
  // A position that is not known may be 0, unlike a length.
  const std::optional<int64_t> Needs = S.Known.constant(*End);
  const Integer Size = Call.Buffers.front().Data->Size;
  const Integer Least = Ctx.Math.add(
      Size, S.Known.constant(Ctx.Math.subtract(*End, Size)).value_or(0));
  auto Exceeds = [&](Integer Limit) {
    // What is fixed in the source is right for some job size.
    return (!Ctx.Options.IsTrial || Ctx.Math.traits(Limit).DependsOnSize) &&
           (S.Known.isLess(Limit, *End) == Answer::Yes ||
            S.Known.isLessAsLength(Limit, Least));
  };

  const bool Writes = Call.Callee.has(role::PackTarget);
  const role::Kind Role = Writes ? role::PackTarget : role::Packed;
  Value Pointer = S.asPointer(Call[Role]);
  Pointer.ArrayBegin = Pointer.ArraySize = 0;
  const std::optional<Integer> Room = roomAt(Pointer, S);
  const bool LeavesMemory = Room && Exceeds(*Room);
  const Integer Limit =
      LeavesMemory ? *Room : S.asNumber(Call[role::PackedSize]);
  if (!Exceeds(Limit))
    return std::nullopt;

  std::string Text = formatv(
      "'{0}' {1} past {2} {3}", Call.Callee.Name, Writes ? "writes" : "reads",
      LeavesMemory ? "the end of" : "the size that it is given for",
      quote(spelling(Call, Role).Name, "its packed data"));
  if (const std::optional<int64_t> Has = S.Known.constant(Limit); Has && Needs)
    Text += formatv(": it needs {0}, and there is room for {1}",
                    plural(*Needs, "byte"), std::max<int64_t>(*Has, 0));
  Finding F =
      blame(Call, {Role, role::PackedSize, role::Count}, WrongSize, Text);
  // Each later call goes further past the end.
  if (Pointer.Tag == Value::Pointer && Ctx.Regions[Pointer.Id].Loc) {
    F.About = {Mistake::Storage, Ctx.Regions[Pointer.Id].Loc};
    noteStorage(F, Pointer.Id);
  }
  Related.assign({Limit, *End});
  return F;
}

std::unique_ptr<Check> mpitidy::createBufferSize(const CheckSetup &Setup) {
  return std::make_unique<BufferSize>(Setup);
}
