//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-misuse: a step that the request's kind or stage does not allow.
/// (MPI 4.1, "Communication Completion", "Cancel", "Persistent Communication
/// Requests", "Nonblocking Collective Operations" and "Request-based RMA".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Model/Constants.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RequestMisuse : public Check {
public:
  using Check::Check;

  void requestsUsed(const RoutineCall &Call, ArrayRef<RequestSlot> Slots,
                    const State &S) override;
  void routineCalled(const RoutineCall &Call, const State &S) override;

private:
  /// The site of the faults that lie in the kind of request alone. A handle
  /// that we lost track of does not speak for another kind.
  static SiteId kindSite(const RoutineCall &Call) { return ~Call.Site - 2; }
};

} // namespace

/// Whether only a wait or test may end the operation.
static bool mustRunToCompletion(const Routine &R) {
  return R.isRendezvous() || R.isOneSided() || R.has(role::Partitions);
}

/// What is wrong with doing \p Step to \p Op, or nothing.
static std::string findFault(Effect Step, const Operation &Op, bool IsActive) {
  const Routine &R = *Op.Kind;
  if (Step == Effect::Start && R.Mode != Form::Persistent)
    return "which is not a persistent request";
  if (Step == Effect::Start && IsActive)
    return "which is already active";
  if (Step == Effect::Cancel && mustRunToCompletion(R))
    return formatv("but this {0} cannot be cancelled", R.noun());
  if (Step != Effect::Free || !IsActive)
    return "";
  if (mustRunToCompletion(R) || R.Does == Effect::FileAccess)
    return formatv("but an active {0} cannot be freed; wait for it instead",
                   R.noun());

  return "";
}

void RequestMisuse::requestsUsed(const RoutineCall &Call,
                                 ArrayRef<RequestSlot> Slots, const State &S) {
  const Effect Step = Call.Callee.Does;
  if (Step != Effect::Start && Step != Effect::Cancel && Step != Effect::Free)
    return;
  for (const RequestSlot &Slot : Slots) {
    const Operation *Op = S.operation(Slot.Handle);
    std::string Fault;
    if (Op && Op->isLive())
      Fault = findFault(Step, *Op, Op->Is == Operation::Active);
    else if (Slot.Handle.is(constant::RequestNull) &&
             !Slot.Handle.StartedElsewhere)
      Fault = "which is MPI_REQUEST_NULL";
    if (Fault.empty())
      continue;

    const ir::LocationId Use = requestSpelling(Call).Loc;
    Finding F = finding(Use,
                        formatv("{0}'{1}' is given {2}, {3}", ranksPrefix(),
                                Call.Callee.Name, describe(Call, Slot), Fault),
                        {Mistake::Statement, Use});
    if (Op)
      F.note(
          Op->Changed == Op->Created ? requestSpelling(*Op).Loc
                                     : Ctx.Sites.location(Op->Changed),
          formatv("the {0} is {1} here", Op->Kind->noun(),
                  Op->Is == Operation::Active ? "started" : "left inactive"));
    else
      F.note(Use, "completing or freeing a request sets its handle to null");
    const bool IsWrongKind =
        Op && !findFault(Step, *Op, /*IsActive=*/false).empty();
    propose(IsWrongKind ? kindSite(Call) : Call.Site,
            S.isPlausible(Op ? Op->StartTime : 0, selectors(Call)),
            std::move(F));
    return;
  }
  pass(Call.Site);
  if (any_of(Slots,
             [&](const RequestSlot &Slot) { return S.operation(Slot.Handle); }))
    pass(kindSite(Call));
}

void RequestMisuse::routineCalled(const RoutineCall &Call, const State &S) {
  const Value Comm = Call[role::Comm];
  if (Comm.Tag != Value::Handle)
    return;
  const auto *Pending = find_if(S.Operations, [&](const Operation &Op) {
    return Op.Is == Operation::Active && Op.NewComm == Comm.Amount.Sum;
  });
  if (Pending == S.Operations.end()) {
    pass(Call.Site);
    return;
  }
  const Spelling Start = requestSpelling(*Pending);
  const Spelling Use = spelling(Call, role::Comm);
  Finding F = finding(
      Use.Loc,
      formatv("'{0}' uses {1} before the '{2}' that creates it is complete",
              Call.Callee.Name, quote(Use.Name, "a communicator"),
              Pending->Kind->Name),
      {Mistake::Statement, Start.Loc});
  F.note(Start.Loc, "wait on " + quote(Start.Name, "this request") + " first");
  propose(Call.Site, S.isPlausible(), std::move(F));
}

std::unique_ptr<Check> mpitidy::createRequestMisuse(const CheckSetup &Setup) {
  return std::make_unique<RequestMisuse>(Setup);
}
