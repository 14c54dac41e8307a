//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-rma-race: two accesses to the same bytes, one of them a write, need a
/// synchronization between them, unless both are matching accumulates.
/// (MPI 4.1, "Semantics and Correctness" and "Atomicity".)
///
//===----------------------------------------------------------------------===//

#include "JobCheck.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RmaRace : public JobCheck {
public:
  using JobCheck::JobCheck;

  void accessesRace(const Race &R) override;
};

} // namespace

static std::string describeAccess(const Participant &Who, bool Writes) {
  if (Who.Callee)
    return "'" + Who.Callee->Name + "'";
  return Writes ? "a store" : "a load";
}

static std::string describeRace(const Race &R) {
  const std::string Later = describeAccess(R.Later, R.LaterWrites);
  const std::string Earlier = describeAccess(R.Earlier, R.EarlierWrites);
  if (!R.IsInWindow)
    return formatv("{0} on rank {1} races with {2} in another thread: both "
                   "access the same bytes of a buffer",
                   Later, R.Later.Rank, Earlier);
  if (R.Earlier.Rank == R.Later.Rank)
    return formatv("{0} on rank {1} races with {2} earlier on that rank: both "
                   "access the same bytes of rank {3}'s window",
                   Later, R.Later.Rank, Earlier, R.Owner);
  return formatv("{0} on rank {1} races with {2} on rank {3}: both access the "
                 "same bytes of rank {4}'s window",
                 Later, R.Later.Rank, Earlier, R.Earlier.Rank, R.Owner);
}

void RmaRace::accessesRace(const Race &R) {
  Finding F = begin(R.Later, R.Earlier, describeRace(R));
  // All that races with one call is one mistake.
  F.About.Place =
      Ctx.Sites.location((R.Earlier.Callee ? R.Earlier : R.Later).At);
  const bool AreAccumulates = R.Earlier.Callee && R.Later.Callee &&
                              R.Earlier.Callee->Does == Effect::Accumulate &&
                              R.Later.Callee->Does == Effect::Accumulate;
  StringRef Why = R.Earlier.Callee ? "it may not be complete by then"
                                   : "nothing orders the two";
  if (AreAccumulates)
    Why = "the two differ in their operation, datatype or alignment";
  trace(F, R.Earlier, formatv("the other access is here, and {0}", Why));
  report(std::move(F));
}

std::unique_ptr<Check> mpitidy::createRmaRace(const CheckSetup &Setup) {
  return std::make_unique<RmaRace>(Setup);
}
