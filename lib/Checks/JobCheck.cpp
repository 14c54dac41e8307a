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

void JobCheck::reportData(const Disagreement &D, StringRef Expects) {
  const bool IsSelf =
      D.First.Rank == D.Second.Rank && D.First.At == D.Second.At;
  Finding F =
      begin(D.Second, D.First,
            formatv("'{0}' on rank {1} {2} {3}, but {4} sends {5}",
                    D.Second.Callee->Name, D.Second.Rank, Expects, D.SecondSays,
                    IsSelf ? "it" : "rank " + std::to_string(D.First.Rank),
                    D.FirstSays));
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
