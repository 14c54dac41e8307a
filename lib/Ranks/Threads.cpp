//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Threads.h"
#include "mpi-tidy/Support/Caps.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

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
  assert(!Open.empty() && "no construct is open");
  Construct C = Open.pop_back_val();
  if (C.Kind == ThreadEvent::Parallel)
    return Now.learn(AtBarrier);
  if (C.Kind == ThreadEvent::Exclusive)
    return OfExclusive.learn(Now);
  AtBarrier.learn(Now);
  if (C.Kind != ThreadEvent::Share && C.Kind != ThreadEvent::Loop)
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
      begin(ThreadEvent::Loop, Id);
    return;
  case ThreadEvent::Condition:
  case ThreadEvent::Quiet:
  case ThreadEvent::Unknown:
    return;
  default:
    // A construct that starts with a loop is announced in each iteration.
    if (!IsOpen())
      begin(Event, Id);
  }
}
