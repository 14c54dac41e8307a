//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Communicators.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

const Communicator &
CommunicatorTable::create(std::optional<int> Process, Integer Handle,
                          bool IsLikeJob, const ir::Instruction &Use,
                          std::optional<Topology> Neighbors) {
  IsLikeJob &= !Process;
  const bool IsSubject =
      IsLikeJob && !Subject && (!Options.Subject || Options.Subject == &Use);
  Range Sizes = Range::atLeast(1);
  if (Handle == constant::CommSelf)
    Sizes = Range::only(1);
  else if (Options.Size && (Options.IsTrial ? IsSubject : IsLikeJob))
    Sizes = Range::only(*Options.Size);
  auto [Size, Rank] = Math.createSizeAndRank(Sizes, /*IsOpaque=*/!IsSubject);
  Communicator &Comm =
      Communicators.emplace_back(Communicator{Size, Rank, IsLikeJob, &Use});
  if (Neighbors)
    Comm.Neighbors = &Topologies.emplace_back(std::move(*Neighbors));
  if (IsSubject)
    Subject = &Comm;
  alias(Process, Handle, Comm);
  return Comm;
}

const Communicator &CommunicatorTable::get(std::optional<int> Process,
                                           Integer Handle,
                                           const ir::Instruction &Use) {
  if (const Communicator *Known = find(Process, Handle))
    return *Known;
  const SymbolId Id = Math.asSymbol(Handle);
  const bool IsGiven = Id && (Math.symbol(Id).From == Origin::Input ||
                              Math.symbol(Id).From == Origin::Unseen);
  return create(Process, Handle, IsGiven || Handle == constant::CommWorld, Use);
}

const Communicator *CommunicatorTable::sizing(Integer I) const {
  if (!Math.traits(I).DependsOnSize)
    return nullptr;
  for (const Communicator &Comm : Communicators)
    for (const Term &T : Math.terms(I))
      if (Math.integer(T.first) == Comm.Size)
        return &Comm;
  return Subject;
}

void SizeDemand::add(const Communicator &Needed, const Facts &Known) {
  if (!Needed.IsLikeJob || (Comm && Comm != &Needed))
    return;
  Comm = &Needed;
  if (const int64_t Size = smallestSize(Needed, Known); Size > 1)
    Smallest = std::min(Smallest, Size);
}

int64_t mpitidy::smallestSize(const Communicator &Comm, const Facts &Known) {
  const Range Sizes = Known.range(Comm.Size);
  const int64_t First = std::min(std::max<int64_t>(Sizes.Lo, 2), Sizes.Hi);
  for (int64_t Size = First;
       Size - First < caps::MaxSizesTried && Size < Sizes.Hi; ++Size)
    if (Facts(Known).assumeEqual(Comm.Size, Size))
      return Size;
  return Sizes.Hi - First <= caps::MaxSizesTried ? Sizes.Hi : First;
}

std::optional<Facts> mpitidy::forRank(const Communicator &Comm, Facts Known,
                                      int64_t Size, int64_t Rank) {
  if (Known.assumeEqual(Comm.Size, Size) && Known.assumeEqual(Comm.Rank, Rank))
    return Known;
  return std::nullopt;
}
