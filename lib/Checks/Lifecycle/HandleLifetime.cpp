//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-handle-lifetime: a handle must name an object that exists, and a
/// datatype must be committed before it describes data.
/// (MPI 4.1, "Opaque Objects" and "Commit and Free".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class HandleLifetime : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override {
    if (Call.Callee.Does == Effect::Convert ||
        Call.Callee.Does == Effect::Abort)
      return;
    for (auto [Position, Role, V] :
         enumerate(Call.Callee.Roles, Call.Arguments)) {
      const HandleKind *Kind = handleKind(Role);
      if (!Kind || Role == Kind->New)
        continue;
      const Value Given = Role == Kind->Reference
                              ? S.peek(V, Call.elementSize(Role), S.Known)
                              : V;
      judge(Call, Position, S, check(Call, Position, Given, S));
    }
  }

private:
  std::optional<Finding> check(const RoutineCall &Call, unsigned Position,
                               const Value &Given, const State &S) const;
};

} // namespace

static bool describesData(role::Kind Role) {
  return is_contained(
      {role::Datatype, role::SendType, role::RecvType, role::TargetType}, Role);
}

std::optional<Finding> HandleLifetime::check(const RoutineCall &Call,
                                             unsigned Position,
                                             const Value &Given,
                                             const State &S) const {
  const role::Kind Role = Call.Callee.Roles[Position];
  const HandleKind &Kind = *handleKind(Role);
  const Handle *H = S.handle(Given);
  const bool MayBeNull =
      Role == role::Info ||
      (describesData(Role) &&
       (Role != role::TargetType || Call[role::TargetCount].is(0) ||
        Call[role::Target].is(constant::ProcNull)) &&
       all_of(Call.Buffers, [&](const Buffer &B) {
         return B.TypeRole != Role || B.Count == 0;
       }));
  std::string Why;
  if (Given.Tag == Value::Unset)
    Why = "was never set";
  else if (Given.is(Kind.Null) && !MayBeNull)
    Why = "is " + constantName(Kind.Null).str();
  else if (Given.is(0) && !MayBeNull)
    Why = formatv("is zero, not the handle of any {0}", Kind.Noun);
  else if (H && H->Is == Handle::Freed)
    Why = formatv("is a copy of the handle of a freed {0}", Kind.Noun);
  else if (H && H->Is == Handle::Uncommitted &&
           (describesData(Role) || Call.Callee.has(property::OverFile)))
    Why = "was not committed";
  if (Why.empty() || !Call.isSignificant(Role, S))
    return std::nullopt;

  const StringRef Name = Ctx.Sites.spelling(Call.Site, Position).Name;
  Finding F =
      blame(Call, Role, Invalid,
            Name == constantName(Kind.Null)
                ? formatv("'{0}' is given {1}, which names no {2}",
                          Call.Callee.Name, Name, Kind.Noun)
                      .str()
                : formatv("'{0}' is given {1}, which {2}", Call.Callee.Name,
                          quote(Name, "a handle"), Why)
                      .str());
  if (H && H->Is == Handle::Freed)
    F.note(
        Ctx.Sites.location(H->FreedAt),
        "it is freed here, which resets only the copy that the call is given");
  else if (H)
    F.note(
        Ctx.Sites.location(H->Created.At),
        "the datatype is created here; call MPI_Type_commit before using it");
  // A handle that is wrong from its creation on is one mistake.
  if (H)
    F.About = {Mistake::Request, Ctx.Sites.location(H->Created.At)};
  return F;
}

std::unique_ptr<Check> mpitidy::createHandleLifetime(const CheckSetup &Setup) {
  return std::make_unique<HandleLifetime>(Setup);
}
