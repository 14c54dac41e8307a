//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-stale-copy: a call changes only the variable whose address it
/// receives, so other copies of the handle miss its start or outlive its end.
/// (MPI 4.1, "Opaque Objects" and "Communication Completion".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RequestStaleCopy : public LossCheck {
public:
  using LossCheck::LossCheck;

  void requestLost(const Operation &Op, LossCause, SiteId,
                   const State &S) override;
  void requestsUsed(const RoutineCall &Call, ArrayRef<RequestSlot> Slots,
                    const State &S) override;

private:
  /// How much of the story a finding tells. A discarded request has 0.
  enum Specificity : uint8_t { WithoutUse = 1, WithUse };

  Finding missedStart(const Operation &Op, SiteId Use) const;
  Finding danglingHandle(const RoutineCall &Call, const RequestSlot &Slot,
                         const Operation &Op, StringRef Why) const;
  bool checkSlot(const RoutineCall &Call, ArrayRef<RequestSlot> Slots,
                 const State &S);

  /// The starts of the operations that were lost on a plausible path.
  DenseSet<SiteId> PlausiblyLost;
};

} // namespace

static StringRef verb(const Routine &R) {
  switch (R.Does) {
  case Effect::Wait:
    return "waits on";
  case Effect::Free:
    return "frees";
  case Effect::Cancel:
    return "cancels";
  case Effect::Start:
    return "starts";
  default:
    return "tests";
  }
}

Finding RequestStaleCopy::missedStart(const Operation &Op, SiteId Use) const {
  const Spelling Start = requestSpelling(Op);
  const ir::Instruction &Copy = *Ctx.Records.copy(Op.Copy).At;
  const StringRef Source = Ctx.text(Copy.Name);
  const StringRef Noun = Op.Kind->noun();
  // A parameter or a capture often has the name of what it copies.
  const std::string Holder =
      (Op.StartedInCopy && Start.Name == Source ? "the inner " : "") +
      quote(Start.Name, "another variable");

  Finding F = finding(Start.Loc, "", {Mistake::Request, Start.Loc});
  if (Use) {
    const Routine &User = *Ctx.Sites[Use].Callee;
    const Spelling Used = Ctx.Sites.spelling(Use, requestParameter(User));
    const bool IsArray = User.has(role::RequestCount);
    const StringRef Relation =
        Op.StartedInCopy
            ? (IsArray ? "a copy of one of its elements" : "a copy of it")
            : "after the copy was taken";
    F.Warning = {Used.Loc,
                 formatv("'{0}' {1} {2}, but the {3} was started in {4}, {5}",
                         User.Name, verb(User), quote(Used.Name, "a request"),
                         Noun, Holder, Relation)};
    F.Specificity = WithUse;
  } else {
    F.Warning.Text =
        formatv("the {0} is started in {1}, a copy of '{2}', and never reaches "
                "the original",
                Noun, Holder, Source);
    F.Specificity = WithoutUse;
  }
  if (Op.StartedInCopy) {
    const ir::Local *Variable = Ctx.Regions[Op.HandleRegion].Variable;
    std::string Cure = "start it in the original";
    if (Variable && Variable->CanBeReference) {
      Cure = "make it a reference";
      F.Fixes.push_back({{Variable->Loc, 0}, "&"});
    } else if (Copy.Code == ir::Opcode::Load && Start.Name != Source) {
      Cure = "pass '" + spellReference(Ctx.PC.Function->Dialect, Source) + "'";
    }
    return F
        .note(Copy.Loc, formatv("{0} copies '{1}' here, before the {2} starts",
                                Holder, Source, Noun))
        .note(Start.Loc,
              formatv("the request is stored in {0} only; {1}", Holder, Cure));
  }
  return F
      .note(Copy.Loc, formatv("'{0}' is copied here, before the {1} starts",
                              Source, Noun))
      .note(
          Start.Loc,
          formatv("the request is stored in {0} only; copy it after this call",
                  Holder));
}

Finding RequestStaleCopy::danglingHandle(const RoutineCall &Call,
                                         const RequestSlot &Slot,
                                         const Operation &Op,
                                         StringRef Why) const {
  const Spelling Start = requestSpelling(Op);
  Finding F =
      finding(requestSpelling(Call).Loc,
              formatv("{0}'{1}' {2} {3}, {4}", ranksPrefix(), Call.Callee.Name,
                      verb(Call.Callee), describe(Call, Slot), Why),
              {Mistake::Request, Start.Loc});
  F.Specificity = WithUse;
  return F.note(Start.Loc, formatv("the {0} is created here", Op.Kind->noun()));
}

void RequestStaleCopy::requestLost(const Operation &Op, LossCause, SiteId,
                                   const State &S) {
  if (!Op.Copy)
    return;
  const bool IsPlausible = S.isPlausible(Op.StartTime);
  if (IsPlausible)
    PlausiblyLost.insert(Op.Created);
  if (Op.StaleUse || Op.StartedInCopy)
    propose(Op.Created, IsPlausible, missedStart(Op, Op.StaleUse));
}

/// Checks the last of \p Slots, and returns whether it is in order.
bool RequestStaleCopy::checkSlot(const RoutineCall &Call,
                                 ArrayRef<RequestSlot> Slots, const State &S) {
  const RequestSlot &Slot = Slots.back();
  auto Propose = [&](Finding F) {
    propose(Call.Site, S.isPlausible(0, selectors(Call)), std::move(F));
    return false;
  };
  const Operation *Elsewhere = S.operation(Slot.Handle.StartedElsewhere);
  if (Elsewhere && Elsewhere->Copy) {
    if (Elsewhere->Is == Operation::Lost)
      propose(Elsewhere->Created, PlausiblyLost.contains(Elsewhere->Created),
              missedStart(*Elsewhere, Call.Site));
    else if (Slot.Handle.Tag == Value::Unset || Slot.Handle.is(0))
      return Propose(missedStart(*Elsewhere, Call.Site));
  }

  const Operation *Op = S.operation(Slot.Handle);
  if (!Op)
    return true;
  if (!Op->isLive()) {
    const StringRef Ended = Op->Is == Operation::Freed ? "freed" : "completed";
    return Propose(
        danglingHandle(
            Call, Slot, *Op,
            formatv("but its request was {0} through another copy", Ended)
                .str())
            .note(Ctx.Sites.location(Op->Changed),
                  formatv("it is {0} here, which resets only the copy that the "
                          "call is given",
                          Ended)));
  }
  const bool IsRepeated =
      any_of(Slots.drop_back(), [&](const RequestSlot &Other) {
        return Other.Handle.isSameAs(Slot.Handle) && Other.Index && Slot.Index;
      });
  if (IsRepeated && Op->Is == Operation::Active)
    return Propose(danglingHandle(Call, Slot, *Op,
                                  "which is a copy of an earlier element"));
  return true;
}

void RequestStaleCopy::requestsUsed(const RoutineCall &Call,
                                    ArrayRef<RequestSlot> Slots,
                                    const State &S) {
  for (size_t Count = 1; Count <= Slots.size(); ++Count)
    if (!checkSlot(Call, Slots.take_front(Count), S))
      return;
  pass(Call.Site);
}

std::unique_ptr<Check>
mpitidy::createRequestStaleCopy(const CheckSetup &Setup) {
  return std::make_unique<RequestStaleCopy>(Setup);
}
