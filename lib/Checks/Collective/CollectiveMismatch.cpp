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
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

/// The first ranks of a communicator, and its last, as bits.
using RankSet = uint8_t;
static constexpr int64_t NumFirstRanks = 3;
static constexpr RankSet AllRanks = (2 << NumFirstRanks) - 1;

namespace {

class CollectiveMismatch : public JobCheck {
public:
  using JobCheck::JobCheck;

  void collectivesDisagree(const Disagreement &D) override;
  void ranksStalled(const Stall &S) override;

  // The dataflow pass sees which ranks can reach each call.
  void routineCalled(const RoutineCall &Call, const State &S) override;
  void unseenCodeRan(SiteId At, bool MayCommunicate, const State &S) override {
    if (MayCommunicate)
      reach(At, nullptr, S);
  }
  void runFinished(const State &S) override { Finishing |= findRanks(S); }

private:
  struct Reached {
    /// Null for a call that may be any collective.
    const Routine *Callee = nullptr;
    RankSet By = 0;
    /// Whether it may be on an error path that stands in for the usual one.
    bool IsGuarded = true;
    /// Whether ranks may make it different numbers of times.
    bool IsInLoop = false;
  };

  RankSet findRanks(const State &S) const;
  void reach(SiteId At, const Routine *Callee, const State &S);
  void conclude() override;

  MapVector<SiteId, Reached> Calls;
  RankSet Finishing = 0;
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

RankSet CollectiveMismatch::findRanks(const State &S) const {
  const Communicator *Comm = Ctx.Communicators.subject();
  if (!Comm || S.Known.range(Comm->Size).Hi < 2)
    return AllRanks;
  RankSet Ranks = 0;
  for (int64_t Rank = 0; Rank <= NumFirstRanks; ++Rank) {
    Facts Path = S.Known;
    const bool IsLast = Rank == NumFirstRanks;
    // A rank that the job does not have is not missing.
    const bool Exists = Path.assume(
        {Ctx.Math.subtract(IsLast ? 1 : std::max<int64_t>(Rank, 1), Comm->Size),
         /*IsLess=*/true, false});
    if (!Exists ||
        Path.assumeEqual(Comm->Rank,
                         IsLast ? Ctx.Math.subtract(Comm->Size, 1) : Rank))
      Ranks |= 1 << Rank;
  }
  return Ranks;
}

void CollectiveMismatch::reach(SiteId At, const Routine *Callee,
                               const State &S) {
  if (Ctx.Job.Rank || Ctx.Options.IsTrial)
    return;
  Reached &Call = Calls[At];
  Call.Callee = Callee;
  Call.IsInLoop |= Ctx.PC.Iteration != 0;
  Call.IsGuarded &= !S.Taken.guardsSince(0).empty();
  if (Call.By != AllRanks)
    Call.By |= findRanks(S);
}

void CollectiveMismatch::routineCalled(const RoutineCall &Call,
                                       const State &S) {
  const Routine &R = Call.Callee;
  if (!(R.isRendezvous() || R.has(role::NewWin)) || !R.has(role::Comm) ||
      R.Does == Effect::CommCreateGroup)
    return;
  // Asking about a new communicator would make it the one under study.
  const Communicator *Comm =
      Ctx.Communicators.find(0, S.asNumber(Call[role::Comm]));
  reach(Call.Site, Comm && Comm == Ctx.Communicators.subject() ? &R : nullptr,
        S);
}

void CollectiveMismatch::conclude() {
  // A caller may hold the counterpart, and has a run of its own.
  if (!Ctx.Job.Rank && Ctx.Code.isCalled(*Ctx.PC.Function))
    return;
  for (const auto &[At, Call] : Calls) {
    const RankSet Missing = Finishing & ~Call.By;
    const bool HasCounterpart = any_of(
        make_second_range(Calls), [&, &Call = Call](const Reached &Other) {
          return Other.By & Missing &&
                 (Call.IsGuarded || Other.IsInLoop || Finishing & ~Other.By) &&
                 (!Other.Callee || !Call.Callee ||
                  Other.Callee->Does == Call.Callee->Does);
        });
    if (!Call.Callee || !Missing || HasCounterpart)
      continue;
    const unsigned First = countr_zero(Missing);
    const ir::LocationId Loc = Ctx.Sites.location(At);
    Finding F = finding(Loc,
                        formatv("'{0}' is a collective, but {1} never reaches "
                                "it or a matching call",
                                Call.Callee->Name,
                                First == NumFirstRanks
                                    ? "the last rank"
                                    : "rank " + std::to_string(First)),
                        {Mistake::Statement, Loc});
    // A run of all ranks says the same with a witness.
    F.Specificity = -2;
    F.Involves = {Loc};
    for (SiteId Caller = Ctx.Sites[At].Caller; Caller;
         Caller = Ctx.Sites[Caller].Caller)
      F.note(Ctx.Sites.location(Caller),
             "the other ranks get there through this call");
    propose(At, /*IsPlausible=*/false, std::move(F));
    return;
  }
}

std::unique_ptr<Check>
mpitidy::createCollectiveMismatch(const CheckSetup &Setup) {
  return std::make_unique<CollectiveMismatch>(Setup);
}
