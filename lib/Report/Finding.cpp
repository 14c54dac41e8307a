//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Report/Finding.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitidy;

void Report::add(Finding F) {
  auto [It, IsNew] = Best.try_emplace(F.About, F);
  const bool HasOwnCause = F.HasOwnCause || It->second.HasOwnCause;
  if (!IsNew && F.Specificity > It->second.Specificity)
    It->second = std::move(F);
  It->second.HasOwnCause = HasOwnCause;
}

std::vector<Finding> Report::candidates() const {
  const auto All = make_second_range(Best);
  return {All.begin(), All.end()};
}

std::vector<Finding> Report::findings(const ir::Module &M) const {
  std::vector<Finding> All;
  DenseSet<ir::LocationId> Causes;
  for (const Finding &F : make_second_range(Best)) {
    if (!F.Involves.empty() || !F.CanBeCause)
      continue;
    Causes.insert(F.Warning.Loc);
    for (const Message &Note : F.Notes)
      Causes.insert(Note.Loc);
  }
  copy_if(
      make_second_range(Best), std::back_inserter(All), [&](const Finding &F) {
        return F.HasOwnCause || none_of(F.Involves, [&](ir::LocationId Loc) {
                 return Causes.contains(Loc);
               });
      });
  // One mistake among ranks can be met from either end, and by both drivers.
  auto Repeats = [](const Finding &F, const Finding &Other) {
    // A warning at a branch is about the first call that it leads to.
    const bool LeadsThere = F.HasOwnCause && F.Involves.size() > 1 &&
                            Other.Specificity > F.Specificity &&
                            is_contained(Other.Involves, F.Involves[1]);
    return !Other.Involves.empty() && !F.Involves.empty() &&
           (LeadsThere || is_contained(F.Involves, Other.Warning.Loc) ||
            is_contained(Other.Involves, F.Warning.Loc)) &&
           std::tie(Other.Specificity, F.About) >
               std::tie(F.Specificity, Other.About);
  };
  const std::vector<Finding> Candidates = All;
  // A helper that is wrong by itself is so for each of its callers.
  auto IsHelpersFault = [](const Finding &F, const Finding &Other) {
    return F.Involves.empty() && F.Check == Other.Check &&
           is_contained(F.FormerPlaces, Other.Warning.Loc);
  };
  erase_if(All, [&](const Finding &F) {
    return any_of(Candidates, [&](const Finding &Other) {
      return Repeats(F, Other) || IsHelpersFault(F, Other);
    });
  });
  auto Key = [&](const Finding &F) {
    const ir::Location &L = M.Locations[F.Warning.Loc];
    return std::tuple(M.text(L.File), L.Line, L.Column, L.Offset, F.Warning.Loc,
                      F.Check, F.About);
  };
  sort(All,
       [&](const Finding &A, const Finding &B) { return Key(A) < Key(B); });
  // Several mistakes that one call runs into are told one at a time.
  All.erase(unique(All,
                   [](const Finding &A, const Finding &B) {
                     return A.Warning.Loc == B.Warning.Loc &&
                            A.Check == B.Check;
                   }),
            All.end());
  return All;
}
