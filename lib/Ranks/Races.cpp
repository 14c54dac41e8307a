//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Races.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

static bool isSharedByThreads(Job &J, const Process &P, RegionId Id) {
  const Region &R = J.context().Regions[Id];
  return P.Thread.isParallel() && (R.Tag != Region::Global || R.IsShared) &&
         (!R.Variable || R.Variable->Threads == ir::Local::Shared);
}

/// Accumulates are atomic per element if they agree on what an element is.
static bool areAtomic(const Access &A, const Access &B, const Facts &Known) {
  if (!A.Op || !B.Op)
    return false;
  // Those of one origin are ordered, whatever their operations.
  if (*A.Op && *B.Op && A.Op != B.Op && A.By.Rank != B.By.Rank)
    return false;
  if (!A.Element || !B.Element)
    return true;
  const std::optional<int64_t> Distance = Known.constant(
      Known.algebra().subtract(A.Bytes.front().Begin, B.Bytes.front().Begin));
  return A.Element->Type == B.Element->Type &&
         Distance.value_or(0) % A.Element->ElementSize == 0;
}

static bool conflict(const Access &A, const Access &B, const Facts &Known) {
  if (A.Window != B.Window || A.Owner != B.Owner || A.Region != B.Region ||
      !(A.Writes || B.Writes))
    return false;
  const bool AreOneRank = A.By.Rank == B.By.Rank;
  // What threads do to each other without MPI is not our subject, and what one
  // thread does to its own buffers is that of the claims on them.
  if (AreOneRank &&
      ((!A.By.Callee && !B.By.Callee) || (!A.Window && A.Actor == B.Actor)))
    return false;
  const bool AreExcluded = !AreOneRank && excludeEachOther(A.Lock, B.Lock);
  return !AreExcluded && !areAtomic(A, B, Known) &&
         any_of(A.Bytes, [&](const Span &X) {
           return any_of(B.Bytes, [&](const Span &Y) {
             return overlaps(Known, X, Y) == Answer::Yes;
           });
         });
}

std::optional<Race> RaceDetector::add(Access New, const Clock &Now,
                                      const Facts &Known) {
  if (New.Bytes.empty())
    return std::nullopt;
  std::optional<Race> Found;
  for (const Access &Old : All) {
    if ((Old.Done && Now[Old.Actor] >= Old.Done) || !conflict(Old, New, Known))
      continue;
    Found = {Old.By,     New.By,    Old.Writes,
             New.Writes, New.Owner, bool(New.Window)};
    break;
  }
  forget([&](const Access &Old) {
    return Old.By.At == New.By.At && Old.Actor == New.Actor &&
           Old.Window == New.Window && Old.Owner == New.Owner &&
           Old.Region == New.Region && Old.Bytes == New.Bytes;
  });
  if (All.size() == caps::MaxRaceAccesses)
    All.erase(All.begin());
  All.push_back(std::move(New));
  return Found;
}

void RaceDetector::log(Job &J, Process &P, Access New) {
  const uint32_t Now = J.tick(P);
  New.Actor = P.Thread.Actor;
  if (!New.By.Callee)
    New.Done = Now;
  if (J.hasHiddenOrder(New.Window) || P.Private.contains(New.Region))
    return;
  if (const std::optional<Race> Found =
          add(std::move(New), P.Thread.Now, P.S.Known))
    J.emit(&Observer::accessesRace, *Found);
}

void RaceDetector::complete(Job &J, Process &P,
                            function_ref<bool(const Access &)> Which) {
  for (Access &A : pending()) {
    if (!Which(A))
      continue;
    A.Actor = P.Thread.Actor;
    A.Done = J.tick(P);
  }
}

void RaceDetector::logUse(Job &J, const MemoryUse &Use, const State &S) {
  Process &P = J.active();
  if (Use.isRelease())
    forget([&](const Access &A) {
      return A.Owner == P.Rank && A.Region == Use.Region;
    });
  if (Use.isRelease() || Use.Through || !isSharedByThreads(J, P, Use.Region) ||
      J.IsSkippingCalls || !S.Taken.guardsSince(0).empty())
    return;
  Access A{{P.Rank, Use.At},
           nullptr,
           P.Rank,
           Use.Region,
           {Use.Bytes.begin(), Use.Bytes.end()}};
  A.Writes = Use.Does == MemoryUse::Write;
  log(J, P, std::move(A));
}

void RaceDetector::logBuffers(Job &J, Process &P, const RoutineCall &Call,
                              const Access &Pattern) {
  Algebra &Math = J.context().Math;
  for (const Buffer &B : Call.Buffers) {
    const Value Pointer = P.S.asPointer(B.Address);
    if (Pointer.Tag != Value::Pointer || !isSharedByThreads(J, P, Pointer.Id) ||
        !B.Data || !B.Users.witness(P.S, P.S.Known))
      continue;
    Access A = Pattern;
    A.By = {P.Rank, Call.Site, &Call.Callee};
    A.Owner = P.Rank;
    A.Region = Pointer.Id;
    A.Writes = B.Writers.witness(P.S, P.S.Known).has_value();
    for (const Layout::Block &Block :
         B.Data->shift(Math, Pointer.Amount).Blocks)
      A.Bytes.push_back(Block.bytes(Math));
    log(J, P, std::move(A));
  }
}
