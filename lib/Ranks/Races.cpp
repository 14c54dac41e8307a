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

std::optional<Race> RaceLog::add(Access New, const Clock &Now,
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

bool Threads::isParallel() const {
  return any_of(
      Open, [](const Construct &C) { return C.Kind == ThreadEvent::Parallel; });
}

bool Threads::isReplicated() const {
  for (const Construct &C : reverse(Open))
    if (C.Kind != ThreadEvent::Exclusive)
      return C.Kind == ThreadEvent::Parallel;
  return false;
}

void Threads::begin(ThreadEvent Kind, int64_t Id) {
  Open.push_back({Kind, Id, Actor, Now});
  if (Kind == ThreadEvent::Exclusive)
    Now.learn(OfExclusive);
  else if (Kind != ThreadEvent::Parallel)
    Actor = Rank + Size * (1 + NumForked++ % caps::MaxThreads);
  if (Kind == ThreadEvent::Master)
    Now.learn(OfMaster);
}

void Threads::end() {
  Construct C = Open.pop_back_val();
  if (C.Kind == ThreadEvent::Parallel)
    return Now.learn(AtBarrier);
  if (C.Kind == ThreadEvent::Exclusive)
    return OfExclusive.learn(Now);
  AtBarrier.learn(Now);
  if (C.Kind != ThreadEvent::Share)
    (C.Kind == ThreadEvent::Master ? OfMaster : OfTasks).learn(Now);
  Actor = C.Actor;
  Now = std::move(C.Before);
}

void Threads::follow(ThreadEvent Event, int64_t Id, uint32_t Time) {
  if (Event != ThreadEvent::Parallel && !isParallel())
    return;
  tick(Time);
  auto IsOpen = [&] {
    return any_of(Open, [Id](const Construct &C) { return C.Id == Id; });
  };
  switch (Event) {
  case ThreadEvent::Barrier:
    return Now.learn(AtBarrier);
  case ThreadEvent::TaskWait:
    return Now.learn(OfTasks);
  case ThreadEvent::End:
  case ThreadEvent::NextIteration:
    while (IsOpen())
      end();
    if (Event == ThreadEvent::NextIteration)
      begin(ThreadEvent::Share, Id);
    return;
  case ThreadEvent::Unknown:
    return;
  default:
    // A construct that starts with a loop is announced in each iteration.
    if (!IsOpen())
      begin(Event, Id);
  }
}
