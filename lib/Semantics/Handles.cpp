//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Creates and frees the handles that are not requests.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

/// Whether the call leaves the caller out of the object that it creates.
static Answer givesNull(const RoutineCall &Call, const State &S) {
  const Routine &R = Call.Callee;
  for (const role::Kind Choice : {role::Color, role::SplitType})
    if (R.has(Choice))
      return S.Known.isEqual(S.asNumber(Call[Choice]), constant::Undefined);
  const bool MayLeaveOut = R.Does == Effect::CommSplit ||
                           (R.has(role::NewComm) && R.has(role::Group));
  return MayLeaveOut ? Answer::Unknown : Answer::No;
}

Value mpitidy::createHandle(const RoutineCall &Call, role::Kind Role,
                            State &S) {
  Context &Ctx = S.context();
  Handle H;
  H.Kind = handleKind(Role);
  assert(H.Kind && H.Kind->New == Role && "the role gives no new handle");
  const Answer IsNull = givesNull(Call, S);
  const bool IsEmpty =
      Call.Callee.Does == Effect::GroupInclude && Call[role::Count].is(0);
  Value Result =
      Value::number(IsEmpty ? int64_t(constant::GroupEmpty) : H.Kind->Null);
  if (IsNull != Answer::Yes && !IsEmpty) {
    for (uint64_t Instance = 0; !H.Id || S.findHandle(H.Id); ++Instance)
      H.Id = Ctx.Records.identity(Call.Site, ~Instance >> 1);
    H.Creator = &Call.Callee;
    H.Created = {Call.Site, Ctx.tick()};
    H.MayBeNull = IsNull == Answer::Unknown;
    if (Call.Callee.has(role::AccessMode))
      H.Detail = Call.constant(role::AccessMode, S);
    else if (Call.Callee.has(role::Periods))
      H.Detail = Call.constant(role::Count, S);
    else if (const Handle *Old = Call.Callee.Does == Effect::CommDup
                                     ? S.handle(Call[role::Comm])
                                     : nullptr)
      H.Detail = Old->Detail;
    H.Number = Ctx.Math.fresh(
        Origin::Received,
        Range::atLeast(H.MayBeNull ? H.Kind->Null
                                   : constant::FirstCreatedHandle));
    S.Handles.push_back(H);
    Result = {Value::Handle, H.Id, H.Number};
  }
  S.store(Call[Role], Call.elementSize(Role), Result);
  return Result;
}

void mpitidy::freeHandle(const RoutineCall &Call, role::Kind Role, State &S) {
  const Value Old = S.load(Call[Role], Call.elementSize(Role));
  if (Handle *H = S.handle(Old)) {
    notify(S, &Observer::handleSettled, H->Created.At);
    H->Is = Handle::Freed;
    H->FreedAt = Call.Site;
  } else if (Old.Tag != Value::Handle && !Old.Amount.isConstant()) {
    S.untrackExposed(Value::Handle);
  }
  S.store(Call[Role], Call.elementSize(Role),
          Value::number(handleKind(Role)->Null));
}
