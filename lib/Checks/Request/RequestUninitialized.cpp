//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-uninitialized: a handle that was never set is no request, and
/// neither is zero. (MPI 4.1, "Opaque Objects".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RequestUninitialized : public Check {
public:
  using Check::Check;

  void requestsUsed(const RoutineCall &Call, ArrayRef<RequestSlot> Slots,
                    const State &S) override {
    const auto *Bad = find_if(Slots, [](const RequestSlot &Slot) {
      return Slot.Handle.Tag == Value::Unset || Slot.Handle.is(0);
    });
    if (Bad == Slots.end()) {
      pass(Call.Site);
      return;
    }
    // An operation that was started in a copy is the better explanation.
    if (any_of(Slots, [](const RequestSlot &Slot) {
          return Slot.Handle.StartedElsewhere;
        }))
      return;

    const Value Handles = Call.Arguments[requestParameter(Call.Callee)];
    const ir::LocationId Storage =
        Handles.Tag == Value::Pointer ? Ctx.Regions[Handles.Id].Loc : 0;
    const ir::LocationId Use = requestSpelling(Call).Loc;
    const bool IsZero = Bad->Handle.is(0);
    Finding F = finding(
        Use,
        formatv("{0}'{1}' is given {2}, which {3}", ranksPrefix(),
                Call.Callee.Name, describe(Call, *Bad),
                IsZero ? "is zero, not MPI_REQUEST_NULL" : "was never set"),
        {Mistake::Storage, Storage ? Storage : Use});
    F.note(Storage,
           Call.Callee.has(role::RequestCount)
               ? "set the handles here to MPI_REQUEST_NULL, or pass only "
                 "those that were started"
               : "set it to MPI_REQUEST_NULL here");
    propose(Call.Site, S.isPlausible(0, selectors(Call)), std::move(F));
  }
};

} // namespace

std::unique_ptr<Check>
mpitidy::createRequestUninitialized(const CheckSetup &Setup) {
  return std::make_unique<RequestUninitialized>(Setup);
}
