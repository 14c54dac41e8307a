//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-vector-counts: a v or w collective reads a count and a displacement for
/// each rank. They must fit the buffer, and write no element twice.
/// (MPI 4.1, "Gather", "Scatter", "Gather-to-all" and "All-to-All".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// One side of a call, as a rank that reads its arrays sees it.
struct Side {
  const RoutineCall &Call;
  const Buffer &B;
  const State &S;
  Facts Path;
  role::Kind Displacements;
};

class VectorCounts : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override;

private:
  std::optional<Finding> checkArray(const Side &Own, role::Kind Role) const;
  std::optional<Finding> checkOverlap(const Side &Own) const;
  std::optional<Finding> checkRoom(const Side &Own) const;
  std::optional<Finding> fail(const Side &Own, role::Kind Role,
                              const std::string &Text) const;
};

} // namespace

std::optional<Finding> VectorCounts::fail(const Side &Own, role::Kind Role,
                                          const std::string &Text) const {
  const Value Storage = Own.S.asPointer(Own.Call[Role]);
  const std::optional<Span> Object = Own.S.bounds(Storage);
  // What is fixed in the source is right for some job size.
  if (Ctx.Options.IsTrial && !Ctx.Options.IsSmallest &&
      !(Object && Ctx.Math.traits(Object->Size).DependsOnSize))
    return std::nullopt;
  Finding F = blame(Own.Call, Role, WrongSize, Text);
  if (Storage.Tag == Value::Pointer)
    noteStorage(F, Storage.Id);
  return F;
}

std::optional<Finding> VectorCounts::checkArray(const Side &Own,
                                                role::Kind Role) const {
  const StringRef Callee = Own.Call.Callee.Name;
  const std::string Array = nameOf(Own.Call, Role);
  const std::optional<int64_t> Entries = numEntries(Own.Call, Role, Own.S);
  if (Entries && *Entries < int64_t(Own.B.Shares.size()))
    return fail(Own, Role,
                formatv("'{0}' reads one element of {1} for each rank, but the "
                        "array has only {2}",
                        Callee, Array, *Entries));
  const bool IsCounts = Role == Own.B.CountRole;
  for (auto [Rank, Share] : enumerate(Own.B.Shares)) {
    const Value &Entry = IsCounts ? Share.Count : Share.Displacement;
    if (Entry.Tag == Value::Unset && !Share.Count.is(0))
      return fail(Own, Role,
                  formatv("'{0}' reads {1}, which was never set", Callee,
                          element(Rank, Array)));
    if (IsCounts && !Ctx.Math.traits(Entry.Amount).IsOpaque &&
        Own.Path.range(Entry.Amount).Hi < 0)
      return fail(Own, Role,
                  formatv("'{0}' is given a negative count in {1}", Callee,
                          element(Rank, Array)));
  }
  return std::nullopt;
}

std::optional<Finding> VectorCounts::checkOverlap(const Side &Own) const {
  // In a w collective, counts and displacements have different units.
  if (Own.B.TypeRole != role::RecvType ||
      (Own.B.Element && Own.B.Element->isEmpty()))
    return std::nullopt;
  auto Elements = [&](size_t Rank) {
    const Buffer::Share &Share = Own.B.Shares[Rank];
    return Span{Own.S.asNumber(Share.Displacement),
                Own.S.asNumber(Share.Count)};
  };
  for (size_t Late = 1; Late < Own.B.Shares.size(); ++Late)
    for (size_t Early = 0; Early != Late; ++Early)
      if (overlaps(Own.Path, Elements(Early), Elements(Late)) == Answer::Yes)
        return fail(
            Own, Own.Displacements,
            formatv(
                "'{0}' writes the blocks of ranks {1} and {2} over each other, "
                "because the displacements in {3} are too close together",
                Own.Call.Callee.Name, Early, Late,
                nameOf(Own.Call, Own.Displacements)));
  return std::nullopt;
}

std::optional<Finding> VectorCounts::checkRoom(const Side &Own) const {
  const std::optional<Integer> Room =
      roomAt(Own.S.asPointer(Own.B.Address), Own.S);
  if (!Room || !Own.B.Element)
    return std::nullopt;
  for (auto [Rank, Share] : enumerate(Own.B.Shares)) {
    const Layout Block =
        Own.B.Element->repeat(Own.Path, Own.S.asNumber(Share.Count))
            .shift(Ctx.Math,
                   Ctx.Math.multiply(Own.S.asNumber(Share.Displacement),
                                     Own.B.Element->Extent));
    // A count that another rank supplies may well be zero.
    const bool MayBeEmpty =
        Own.Path.range(Block.Size).Lo <= 0 && Own.Path.range(*Room).isSingle();
    if (!Block.isEmpty() && !MayBeEmpty &&
        Own.Path.isLessAsLength(*Room, Block.End))
      return fail(
          Own, Own.B.Role,
          formatv("the block of rank {0} in '{1}' reaches past the end of {2}",
                  Rank, Own.Call.Callee.Name, nameOf(Own.Call, Own.B.Role)));
  }
  return std::nullopt;
}

void VectorCounts::routineCalled(const RoutineCall &Call, const State &S) {
  for (const Buffer &B : Call.Buffers) {
    std::optional<Facts> Path = B.Users.witness(S, S.Known);
    std::optional<Finding> Fault;
    if (Path && !B.Shares.empty()) {
      const Side Own{Call, B, S, std::move(*Path),
                     B.Role == role::SendBuffer ? role::SendDispls
                                                : role::RecvDispls};
      Fault = checkArray(Own, B.CountRole);
      if (!Fault)
        Fault = checkArray(Own, Own.Displacements);
      if (!Fault)
        Fault = checkOverlap(Own);
      if (!Fault)
        Fault = checkRoom(Own);
    }
    judge(Call, B.Role, S, std::move(Fault));
  }
}

std::unique_ptr<Check> mpitidy::createVectorCounts(const CheckSetup &Setup) {
  return std::make_unique<VectorCounts>(Setup);
}
