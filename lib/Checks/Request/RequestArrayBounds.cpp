//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-array-bounds: an index or count past an array of requests,
/// statuses or indices. (MPI 4.1, "Multiple Completions".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RequestArrayBounds : public Check {
public:
  using Check::Check;

  void arrayAccessed(const ArrayAccess &Access, const State &S) override;
  void undefinedIndexUsed(SiteId At, const State &S) override;

private:
  /// The sites of a call's arrays pass separately.
  SiteId siteOf(const ArrayAccess &Access) {
    return Ctx.Records.identity(Access.At, Access.Role);
  }
};

} // namespace

static StringRef elementNoun(role::Kind Role) {
  if (Role == role::Status || Role == role::Statuses)
    return "status";
  return Role == role::Indices ? "index" : "request";
}

void RequestArrayBounds::arrayAccessed(const ArrayAccess &Access,
                                       const State &S) {
  if (!Access.Overrun) {
    pass(siteOf(Access));
    return;
  }
  const Region &Array = Ctx.Regions[Access.Address.Id];
  const Spelling Use = Access.Call ? spelling(*Access.Call, Access.Role)
                                   : Spelling{Ctx.Sites.location(Access.At),
                                              Ctx.text(Array.Name)};
  const std::string Subject = quote(Use.Name, "the array");
  const StringRef Noun = elementNoun(Access.Role);
  const bool IsSingle = !Access.Call || Access.Role == role::Status ||
                        !Access.Call->Callee.has(role::RequestCount);

  const StringRef Count =
      IsSingle ? "" : spelling(*Access.Call, role::RequestCount).Name;
  std::string Text;
  if (!Access.Call)
    Text = formatv("a request is stored outside {0}", Subject);
  else if (IsSingle)
    Text = formatv("'{0}' is given {1}, which lies outside its {2} array",
                   Access.Call->Callee.Name, Subject, Noun);
  else
    Text = formatv(
        "'{0}' is given {1}, which reaches past the end of the {2} array{3}",
        Access.Call->Callee.Name,
        Count.empty() ? "a count" : ("the count '" + Count + "'").str(), Noun,
        Use.Name.empty() ? "" : " " + Subject);
  Finding F = finding(Use.Loc, ranksPrefix() + Text,
                      {Mistake::Storage, Array.Loc ? Array.Loc : Use.Loc});
  // Reading past an array also meets handles that were never set.
  F.Specificity = 1;

  const Integer Size = Access.Overrun->Size;
  if (Size.isConstant() || (Ctx.Options.Size && S.Known.constant(Size)))
    F.note(Array.Loc,
           "the array is created here and has " +
               plural(S.Known.range(Size).Lo / Access.ElementSize, "element"));
  else
    F.note(Array.Loc, "the array is created here");
  propose(siteOf(Access),
          S.isPlausible(0, {Access.Address.Amount, Access.Count, Size}),
          std::move(F));
}

void RequestArrayBounds::undefinedIndexUsed(SiteId At, const State &S) {
  if (!S.isPlausible())
    return;
  const ir::LocationId Loc = Ctx.Sites.location(At);
  Finding F =
      finding(Loc,
              ranksPrefix() +
                  "this index is MPI_UNDEFINED, which lies outside any array",
              {Mistake::Statement, Loc});
  F.note(Loc, "a wait or test for any request gives this index when none "
              "completes or none is active");
  propose(At, /*IsPlausible=*/true, std::move(F));
}

std::unique_ptr<Check>
mpitidy::createRequestArrayBounds(const CheckSetup &Setup) {
  return std::make_unique<RequestArrayBounds>(Setup);
}
