//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-discarded: an active request can no longer be completed.
/// (MPI 4.1, "Communication Completion" and "Finalizing MPI".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RequestDiscarded : public LossCheck {
public:
  using LossCheck::LossCheck;

  void requestLost(const Operation &Op, LossCause Cause, SiteId At,
                   const State &S) override {
    if (isLeftToCollector(*Op.Kind, Ctx.PC.Function->Dialect))
      return;
    const Spelling Start = requestSpelling(Op);
    Finding F = finding(
        Start.Loc,
        formatv("{0}the {1} that '{2}' {3} in {4} is never completed",
                ranksPrefix(), Op.Kind->noun(), Op.Kind->Name,
                Op.Kind->Mode == Form::Persistent ? "sets up" : "starts",
                quote(Start.Name, "this request")),
        {Mistake::Request, Start.Loc});
    if (Op.Changed != Op.Created)
      F.note(Ctx.Sites.location(Op.Changed),
             formatv("the {0} is started here", Op.Kind->noun()));
    const ir::LocationId Loss = placeOfLoss(Cause, At);
    if (Cause == LossCause::Finalized)
      F.note(Loss, formatv("the {0} is still active when MPI is finalized here",
                           Op.Kind->noun()));
    else
      F.note(Loss,
             Loss == Start.Loc && Cause == LossCause::Overwritten
                 ? "its last handle is overwritten when this call runs again"
                 : describeLoss(Cause).str());
    if (const SiteId Caller = Ctx.Sites[At].Caller;
        Cause == LossCause::Freed && Ctx.Sites.location(Caller) != Loss)
      F.note(Ctx.Sites.location(Caller), "within this call");
    if (Op.IsCancelled)
      F.note(Start.Loc, "a cancelled request still needs a wait, test or free");
    Story Path = S.storySince(Op.StartTime);
    if (Cause == LossCause::Overwritten)
      Path.Taken = Path.Taken.withoutRunningLoops(Op.StartTime);
    propose(Op.Created, Ctx.Records.identity(Op.Created, At), std::move(Path),
            std::move(F));
  }

private:
  /// A start inside a wrapper overwrites the handle where the wrapper is
  /// called.
  ir::LocationId placeOfLoss(LossCause Cause, SiteId At) const {
    const Routine *R = Ctx.Sites[At].Callee;
    return Cause == LossCause::Overwritten && R && R->has(role::NewRequest)
               ? Ctx.Sites.spelling(At, requestParameter(*R)).Loc
               : Ctx.Sites.location(At);
  }
};

} // namespace

std::unique_ptr<Check>
mpitidy::createRequestDiscarded(const CheckSetup &Setup) {
  return std::make_unique<RequestDiscarded>(Setup);
}
