//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JobCheck.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

Finding JobCheck::begin(const Participant &Main, ArrayRef<Participant> Involved,
                        const std::string &Text) const {
  const ir::LocationId Loc = Ctx.Sites.location(Main.At);
  Finding F =
      finding(Loc, "with " + plural(*Ctx.Options.Size, "rank") + ", " + Text,
              {Mistake::Statement, Loc});
  F.Specificity = -1;
  for (const Participant &Who :
       concat<const Participant>(ArrayRef(Main), Involved))
    for (SiteId At = Who.At; At; At = Ctx.Sites[At].Caller)
      F.Involves.push_back(Ctx.Sites.location(At));
  for (SiteId At = Ctx.Sites[Main.At].Caller; At; At = Ctx.Sites[At].Caller)
    F.note(Ctx.Sites.location(At),
           formatv("rank {0} gets there through this call", Main.Rank));
  return F;
}

void JobCheck::trace(Finding &F, const Participant &Who,
                     const std::string &Text) const {
  F.note(Ctx.Sites.location(Who.At), Text);
  if (const SiteId Caller = Ctx.Sites[Who.At].Caller;
      Caller && none_of(F.Notes, [&](const Message &M) {
        return M.Loc == Ctx.Sites.location(Caller);
      }))
    F.note(Ctx.Sites.location(Caller),
           formatv("rank {0} gets there through this call", Who.Rank));
}

static std::string describeData(const Disagreement &D, bool MustFill) {
  const StringRef Callee = D.Second.Callee->Name;
  const int Rank = D.Second.Rank;
  const std::string Sender = formatv(
      D.First.Rank == Rank ? "rank {0} itself" : "rank {0}", D.First.Rank);
  if (D.On == Disagreement::Shortfall)
    return formatv("'{0}' on rank {1} expects more data than {2} sends", Callee,
                   Rank, Sender);
  if (D.On == Disagreement::Excess)
    return formatv(
        MustFill
            ? "'{0}' on rank {1} expects less data than {2} sends"
            : "'{0}' on rank {1} has no room for all the data that {2} sends",
        Callee, Rank, Sender);
  return formatv(MustFill || D.On == Disagreement::Type
                     ? "'{0}' on rank {1} expects {2}, but {3} sends {4}"
                     : "'{0}' on rank {1} has room for {2}, but {3} sends {4}",
                 Callee, Rank, D.SecondSays, Sender, D.FirstSays);
}

void JobCheck::reportData(const Disagreement &D, bool MustFill) {
  Finding F = begin(D.Second, D.First, describeData(D, MustFill));
  if (D.First.At != D.Second.At)
    trace(F, D.First, formatv("rank {0} sends the data here", D.First.Rank));
  report(std::move(F));
}

void JobCheck::noteWaits(Finding &F, ArrayRef<Stall::Wait> Waits) const {
  MapVector<SiteId, SmallVector<int>> BySite;
  for (const Stall::Wait &W : Waits)
    BySite[W.Blocked.At].push_back(W.Blocked.Rank);
  for (auto &[At, Ranks] : BySite) {
    sort(Ranks);
    const int Last = Ranks.pop_back_val();
    const StringRef Callee = Ctx.Sites[At].Callee->Name;
    F.note(Ctx.Sites.location(At),
           Ranks.empty()
               ? formatv("rank {0} waits in '{1}'", Last, Callee).str()
               : formatv("ranks {0:$[, ]} and {1} wait in '{2}'",
                         make_range(Ranks.begin(), Ranks.end()), Last, Callee)
                     .str());
  }
}
