//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"

using namespace llvm;
using namespace mpitidy;

Finding ArgumentCheck::blame(const RoutineCall &Call,
                             ArrayRef<role::Kind> Roles, Specificity How,
                             const std::string &Text) const {
  ir::LocationId Loc = spelling(Call, Roles.front()).Loc;
  if (any_of(Roles, [&](role::Kind Role) {
        return Call.Callee.has(Role) && spelling(Call, Role).Loc != Loc;
      }))
    Loc = Call.At.Loc;
  Finding F = finding(Loc, ranksPrefix() + Text, {Mistake::Statement, Loc});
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
