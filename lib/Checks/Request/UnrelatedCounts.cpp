//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// suspicious-mpi-unrelated-counts: an array of requests is sized by one count
/// from the caller, and filled or waited on by another.
/// (MPI 4.1, "Multiple Completions".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class UnrelatedCounts : public Check {
public:
  using Check::Check;

  void arrayAccessed(const ArrayAccess &Access, const State &S) override;

private:
  void conclude() override;

  /// The one value from the caller that \p I is computed from, or 0.
  SymbolId sourceOf(Integer I) const {
    const ArrayRef<Term> Terms = Ctx.Math.terms(I);
    return Terms.size() == 1 &&
                   Ctx.Math.symbol(Terms[0].first).From == Origin::Input
               ? Terms[0].first
               : 0;
  }

  /// What has bounded a loop that starts requests. Any other size may be a
  /// capacity.
  DenseSet<SymbolId> Counts;
  std::map<SiteId, std::pair<SymbolId, Finding>> Suspects;
};

} // namespace

void UnrelatedCounts::arrayAccessed(const ArrayAccess &Access, const State &S) {
  if (!Access.Call || Access.Overrun ||
      (Access.Role != role::NewRequest && Access.Role != role::Requests))
    return;
  const bool Starts = Access.Role == role::NewRequest;
  const SymbolId Count =
      sourceOf(Starts ? Integer(0, S.Taken.innermostLoop()) : Access.Count);
  if (Starts)
    Counts.insert(Count);

  const std::optional<Span> Array = S.bounds(Access.Address);
  const SymbolId Size = Array ? sourceOf(Array->Size) : 0;
  // The second turn of a loop shows that the index follows it.
  if (!Count || !Size || Count == Size ||
      Access.Address.Amount != (Starts ? Access.ElementSize : 0) ||
      S.Known.isLess(Ctx.Math.integer(Size), Ctx.Math.integer(Count)) ==
          Answer::No)
    return;

  const Spelling Use = spelling(*Access.Call, Access.Role);
  Finding F = finding(
      Use.Loc,
      Starts ? formatv("the loop that starts requests in {0} has another bound "
                       "than the count that sizes the array",
                       quote(Use.Name, "this array"))
                   .str()
             : formatv("'{0}' is given {1}, but {2} is sized by another count",
                       Access.Call->Callee.Name,
                       quote(spelling(*Access.Call, role::RequestCount).Name,
                             "a count"),
                       quote(Use.Name, "the array"))
                   .str(),
      {Mistake::Storage, Ctx.Regions[Access.Address.Id].Loc});
  F.Specificity = Mistake::Unimportant;
  F.CanBeCause = false;
  noteStorage(F, Access.Address.Id);
  Suspects.try_emplace(Access.At, Size, std::move(F));
}

void UnrelatedCounts::conclude() {
  for (auto &[Site, Suspect] : Suspects)
    if (Counts.contains(Suspect.first))
      propose(Site, /*IsPlausible=*/true, std::move(Suspect.second));
}

std::unique_ptr<Check> mpitidy::createUnrelatedCounts(const CheckSetup &Setup) {
  return std::make_unique<UnrelatedCounts>(Setup);
}
