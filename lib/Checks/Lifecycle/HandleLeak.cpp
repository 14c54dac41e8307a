//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-handle-leak: an object that can no longer be freed stays allocated, and
/// implementations run out of some kinds early. (MPI 4.1, "Opaque Objects".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class HandleLeak : public Check {
public:
  using Check::Check;

  void handleSettled(SiteId Created) override { pass(Created); }

  void requestLeaked(const Operation &Op, LossCause Cause, SiteId At,
                     const State &S) override {
    if ((Cause == LossCause::ScopeEnded && endsWithProgram(S)) ||
        Ctx.PC.Function->Dialect.CollectsObjects)
      return;
    propose(Op.Created, S.isPlausible(Op.StartTime),
            explain(*Op.Kind, requestSpelling(Op), "persistent request",
                    "MPI_Request_free", Cause, At));
  }

  void handleLeaked(const Handle &H, LossCause Cause, SiteId At,
                    const State &S) override {
    if ((Cause == LossCause::ScopeEnded && endsWithProgram(S)) ||
        S.Known.isEqual(H.Number, H.Kind->Null) == Answer::Yes)
      return;
    // A collector frees at a moment of its own, which is wrong only where the
    // ranks must meet.
    if (Ctx.PC.Function->Dialect.CollectsObjects &&
        H.Kind->Null != constant::WinNull && H.Kind->Null != constant::FileNull)
      return;
    const Spelling Created =
        Ctx.Sites.spelling(H.Created.At, *H.Creator->find(H.Kind->New));
    Story Path = S.storySince(H.Created.Time);
    Path.IsAboutData = true;
    // The ranks that get a null handle need not test it to know that.
    if (H.MayBeNull)
      Path.Taken = Decisions::tooMany();
    // One variable may get its handle from one of several calls.
    propose(H.Created.At, Ctx.Records.identity(At, Created.Argument->Name),
            std::move(Path),
            explain(*H.Creator, Created, H.Kind->Noun, H.Kind->Destructor,
                    Cause, At));
  }

  void routineCalled(const RoutineCall &Call, const State &S) override {
    if (Call.Callee.Does != Effect::Finalize || !Options.ReportsLeaksAtFinalize)
      return;
    for (const Handle &H : S.Handles)
      if (H.isLive())
        handleLeaked(H, LossCause::Finalized, Call.Site, S);
    for (const Operation &Op : S.Operations)
      if (Op.Is == Operation::Inactive)
        requestLeaked(Op, LossCause::Finalized, Call.Site, S);
  }

private:
  Finding explain(const Routine &Creator, Spelling Created, StringRef Noun,
                  StringRef Destructor, LossCause Cause, SiteId At) const {
    Finding F =
        finding(Created.Loc,
                formatv("{0}the {1} that '{2}' creates in {3} is never freed",
                        ranksPrefix(), Noun, Creator.Name,
                        quote(Created.Name, "this handle")),
                {Mistake::Request, Created.Loc});
    // Whatever else goes wrong with the object matters more.
    F.Specificity = -2;
    F.CanBeCause = false;
    return F.note(
        Ctx.Sites.location(At),
        formatv("{0}; call {1} first", describeLoss(Cause), Destructor));
  }
};

} // namespace

std::unique_ptr<Check> mpitidy::createHandleLeak(const CheckSetup &Setup) {
  return std::make_unique<HandleLeak>(Setup);
}
