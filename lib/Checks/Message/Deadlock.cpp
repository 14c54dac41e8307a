//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-deadlock: ranks wait for each other, or for one that has finished. A
/// correct program does not rely on MPI to buffer its sends. (MPI 4.1,
/// "Semantics of Point-to-Point Communication" and "Correctness".)
///
//===----------------------------------------------------------------------===//

#include "JobCheck.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class Deadlock : public JobCheck {
public:
  using JobCheck::JobCheck;

  void ranksStalled(const Stall &S) override;

private:
  Finding explainCycle(const Stall &S, ArrayRef<Participant> Involved) const;
  Finding explainDeadEnd(const Stall &S, ArrayRef<Participant> Involved) const;
};

} // namespace

static const char *formatOfWait(Stall::Wait::Kind For) {
  switch (For) {
  case Stall::Wait::Send:
    return "rank {0} waits in '{1}' for {2} to receive";
  case Stall::Wait::Receive:
    return "rank {0} waits in '{1}' for {2} to send";
  case Stall::Wait::Collective:
    return "rank {0} waits in '{1}' for {2} to call it too";
  case Stall::Wait::Epoch:
    return "rank {0} waits in '{1}' for {2} to synchronize";
  }
  llvm_unreachable("unknown wait");
}

static std::string describeWait(const Stall::Wait &W) {
  return formatv(formatOfWait(W.For), W.Blocked.Rank, W.Blocked.Callee->Name,
                 W.Peer == W.Blocked.Rank ? "itself"
                                          : "rank " + std::to_string(W.Peer));
}

Finding Deadlock::explainCycle(const Stall &S,
                               ArrayRef<Participant> Involved) const {
  // The send is what has to change, if it is only unsafe.
  std::vector<Stall::Wait> Cycle = S.Chain;
  if (S.NeedsBuffering)
    std::rotate(Cycle.begin(),
                find_if(Cycle,
                        [](const Stall::Wait &W) {
                          return W.For == Stall::Wait::Send;
                        }),
                Cycle.end());
  const Stall::Wait &First = Cycle.front();
  std::string Path;
  for (const Stall::Wait &W : Cycle)
    Path += formatv("{0} -> ", W.Blocked.Rank);
  Finding F =
      begin(First.Blocked, Involved,
            formatv("{0}, in a cycle ({1}{2}) that {3}", describeWait(First),
                    Path, First.Blocked.Rank,
                    S.NeedsBuffering ? "ends only if MPI buffers the send"
                                     : "never ends"));
  if (First.Started.At != First.Blocked.At)
    trace(F, First.Started,
          formatv("the {0} starts here", First.Started.Callee->noun()));
  std::vector<Stall::Wait> Alike;
  for (const Stall::Wait &W : drop_begin(Cycle)) {
    if (W.Blocked.At == First.Blocked.At)
      Alike.push_back(W);
    else
      trace(F, W.Blocked, describeWait(W));
  }
  noteWaits(F, Alike);
  return F;
}

Finding Deadlock::explainDeadEnd(const Stall &S,
                                 ArrayRef<Participant> Involved) const {
  const Stall::Wait &Last = S.Chain.back();
  std::string Goal = formatv("rank {0}, which never answers", Last.Peer);
  if (Last.For == Stall::Wait::Receive)
    Goal =
        Last.Peer < 0
            ? "a message that no rank sends"
            : formatv("a message that rank {0} never sends", Last.Peer).str();
  Finding F =
      begin(Last.Blocked, Involved,
            formatv("rank {0} waits in '{1}' for {2}", Last.Blocked.Rank,
                    Last.Blocked.Callee->Name, Goal));
  if (Last.Started.At != Last.Blocked.At)
    trace(F, Last.Started,
          formatv("the {0} starts here", Last.Started.Callee->noun()));
  if (S.NearMiss.At)
    trace(F, S.NearMiss,
          formatv("this message from rank {0} differs in its source, tag or "
                  "communicator",
                  S.NearMiss.Rank));
  if (S.Finished.At)
    trace(F, S.Finished, formatv("rank {0} finishes here", S.Finished.Rank));
  noteWaits(F, ArrayRef(S.Chain).drop_back());
  return F;
}

void Deadlock::ranksStalled(const Stall &S) {
  if (!S.IsCycle && S.Chain.back().For == Stall::Wait::Collective)
    return;
  SmallVector<Participant> Involved{S.NearMiss};
  for (const Stall::Wait &W : S.Chain)
    Involved.append({W.Blocked, W.Started});
  Finding F =
      S.IsCycle ? explainCycle(S, Involved) : explainDeadEnd(S, Involved);
  noteWaits(F, S.Others);
  report(std::move(F));
}

std::unique_ptr<Check> mpitidy::createDeadlock(const CheckSetup &Setup) {
  return std::make_unique<Deadlock>(Setup);
}
