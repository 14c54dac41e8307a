//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"

using namespace llvm;
using namespace mpitidy;

ir::LocationId ArgumentCheck::unsetVariable(const RoutineCall &Call,
                                            role::Kind Role) const {
  const Spelling Given = spelling(Call, Role);
  if (Call[Role].Tag != Value::Unset || !Given.Argument->Variable)
    return 0;
  return Given.In->Locals[*Given.Argument->Variable].Loc;
}

Finding ArgumentCheck::blame(const RoutineCall &Call,
                             ArrayRef<role::Kind> Roles, Specificity How,
                             const std::string &Text) const {
  // A helper that is right for some callers is not to blame for the others. If
  // it is wrong by itself, its own run says so.
  Spelling Outermost = spelling(Call, Roles.front());
  bool AreApart = false;
  for (const role::Kind Role : Roles) {
    const Spelling Each =
        Call.Callee.has(Role) ? spelling(Call, Role) : Outermost;
    AreApart |= Each.Loc != Outermost.Loc;
    if (Each.Caller < Outermost.Caller)
      Outermost = Each;
  }
  const ir::LocationId Loc = Outermost.Loc;
  Finding F = finding(Loc, ranksPrefix() + Text, {Mistake::Statement, Loc});
  if (AreApart && Loc != Call.At.Loc)
    F.FormerPlaces = {Call.At.Loc};
  // All calls that meet a variable which was never set are one mistake.
  if (const ir::LocationId Variable = unsetVariable(Call, Roles.front()))
    F.About = {Mistake::Storage, Variable};
  F.Specificity = How;
  if (Loc != Call.At.Loc)
    F.note(Call.At.Loc, "'" + Call.Callee.Name + "' is called here");
  else if (const SiteId Caller = Ctx.Sites[Call.Site].Caller)
    F.note(Ctx.Sites.location(Caller), "in this call");
  return F;
}

void ArgumentCheck::judge(const RoutineCall &Call, unsigned Position,
                          const State &S, std::optional<Finding> Fault,
                          ArrayRef<Integer> Related) {
  proposeOrPass(Ctx.Records.identity(Call.Site, Position), S, std::move(Fault),
                /*Since=*/0, Related);
}

std::optional<Integer> ArgumentCheck::roomAt(const Value &Pointer,
                                             const State &S) const {
  const std::optional<Span> Object = S.bounds(Pointer);
  if (!Object)
    return std::nullopt;
  return Ctx.Math.subtract(Ctx.Math.add(Object->Begin, Object->Size),
                           Pointer.Amount);
}

std::optional<int64_t> ArgumentCheck::numEntries(const RoutineCall &Call,
                                                 role::Kind Role,
                                                 const State &S) const {
  const std::optional<Integer> Room = roomAt(S.asPointer(Call[Role]), S);
  const std::optional<int64_t> Bytes =
      Room ? S.Known.constant(*Room) : std::nullopt;
  return Bytes ? std::optional(*Bytes / Call.elementSize(Role)) : std::nullopt;
}
