//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-collective-mismatch: all ranks of a communicator must call the same
/// collectives in the same order, and agree on their arguments.
/// (MPI 4.1, "Correctness" in "Collective Communication".)
///
//===----------------------------------------------------------------------===//

#include "JobCheck.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class CollectiveMismatch : public JobCheck {
public:
  using JobCheck::JobCheck;

  void collectivesDisagree(const Disagreement &D) override;
  void ranksStalled(const Stall &S) override;
};

} // namespace

static std::string describeCalls(const Disagreement &D) {
  const StringRef Callee = D.Second.Callee->Name;
  if (D.On == Disagreement::Call)
    return formatv("rank {0} calls '{1}' where rank {2} calls '{3}'",
                   D.Second.Rank, Callee, D.First.Rank, D.First.Callee->Name);
  return formatv(
      D.On == Disagreement::Root
          ? "rank {0} calls '{1}' with root {2}, but rank {3} calls it with "
            "root {4}"
          : "rank {0} calls '{1}' with {2}, but rank {3} calls it with {4}",
      D.Second.Rank, Callee, D.SecondSays, D.First.Rank, D.FirstSays);
}

void CollectiveMismatch::collectivesDisagree(const Disagreement &D) {
  if (D.On == Disagreement::Shares)
    return;
  if (D.isAboutData())
    return reportData(D, /*MustFill=*/true);
  Finding F = begin(D.Second, D.First, describeCalls(D));
  if (D.First.At != D.Second.At)
    trace(F, D.First, formatv("the call of rank {0} is here", D.First.Rank));
  report(std::move(F));
}

void CollectiveMismatch::ranksStalled(const Stall &S) {
  const Stall::Wait &Last = S.Chain.back();
  if (S.IsCycle || Last.For != Stall::Wait::Collective)
    return;
  Finding F =
      begin(Last.Started, Last.Blocked,
            formatv("rank {0} calls '{1}', but rank {2} never does",
                    Last.Started.Rank, Last.Started.Callee->Name, Last.Peer));
  if (S.Finished.At)
    trace(F, S.Finished, formatv("rank {0} finishes here", S.Finished.Rank));
  noteWaits(F, S.Others);
  report(std::move(F));
}

std::unique_ptr<Check>
mpitidy::createCollectiveMismatch(const CheckSetup &Setup) {
  return std::make_unique<CollectiveMismatch>(Setup);
}
