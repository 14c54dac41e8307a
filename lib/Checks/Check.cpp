//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace mpitidy;

Finding Check::finding(ir::LocationId Loc, std::string Text,
                       Mistake About) const {
  return {Name, {Loc, std::move(Text)}, About, 0, {}};
}

void Check::propose(SiteId Site, bool IsPlausible, Finding F) {
  const bool IsRedundant = any_of(Candidates, [&](const Candidate &C) {
    return C.Site == Site && C.IsPlausible >= IsPlausible &&
           C.Found.About.Place == F.About.Place &&
           C.Found.Specificity >= F.Specificity;
  });
  if (!IsRedundant)
    Candidates.push_back({Site, IsPlausible, std::move(F)});
}

void Check::propose(SiteId Site, uint32_t Scene, Story Path, Finding F) {
  const bool IsPlausible = Path.isPlausible();
  if (std::vector<Doubt> &Others = Doubts[Scene];
      !IsPlausible && Others.size() < caps::MaxComparedPaths)
    Others.push_back({Site, std::move(Path), F});
  propose(Site, IsPlausible, std::move(F));
}

void Check::resolveDoubts() {
  for (const std::vector<Doubt> &Scene : make_second_range(Doubts)) {
    const auto Paths =
        map_to_vector(Scene, [](const Doubt &D) { return &D.Path.Taken; });
    for (const Doubt &D : Scene)
      if (D.Path.isPlausible(Paths))
        propose(D.Site, /*IsPlausible=*/true, D.Found);
  }
}

void Check::proposeOrPass(SiteId Site, const State &S,
                          std::optional<Finding> Fault, uint32_t Since,
                          ArrayRef<Integer> Related) {
  if (!Fault || S.Taken.isGuardedInCallee())
    pass(Site);
  if (Fault)
    propose(Site, S.isPlausible(Since, Related), std::move(*Fault));
}

void Check::finish(bool IsComplete, Report &Findings) {
  conclude();
  resolveDoubts();
  for (Candidate &C : Candidates) {
    const bool IsCovered = IsComplete || Invariant.contains(C.Site);
    if (C.IsPlausible || (IsCovered && !Passed.contains(C.Site)))
      Findings.add(std::move(C.Found));
    else
      ++Ctx.Stats["faults left out: their path may not exist"];
  }
}

bool Check::endsWithProgram(const State &S) const {
  return Ctx.IsFromMain && Ctx.PC.Depth == 0 &&
         (S.Life.Is != Lifecycle::Running || S.Life.MayHaveEnded);
}

std::string Check::ranksPrefix() const {
  if (!Ctx.Options.Size)
    return "";
  return "with " + plural(*Ctx.Options.Size, "rank") + ", " +
         (Ctx.Job.Rank ? "on rank " + std::to_string(*Ctx.Job.Rank) + ", "
                       : "");
}

std::string Check::quote(StringRef Name, StringRef Otherwise) {
  return Name.empty() ? Otherwise.str() : ("'" + Name + "'").str();
}

std::string mpitidy::plural(int64_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void Check::noteStorage(Finding &F, RegionId Id) const {
  const Region &R = Ctx.Regions[Id];
  if (R.Tag == Region::Heap)
    F.note(R.Loc, "the memory is allocated here");
  else if (R.Name)
    F.note(R.Loc, formatv("'{0}' is declared here", Ctx.text(R.Name)));
  else
    F.note(R.Loc, "the temporary is created here");
}

StringRef Check::describeLoss(LossCause Cause) {
  switch (Cause) {
  case LossCause::Overwritten:
    return "its last handle is overwritten here";
  case LossCause::ScopeEnded:
    return "its last handle goes out of scope here";
  case LossCause::Freed:
    return "the memory that holds its last handle is released here";
  case LossCause::Dropped:
    return "its last handle is dropped here";
  case LossCause::Finalized:
    return "MPI is finalized here";
  }
  llvm_unreachable("unknown cause");
}

Spelling Check::spelling(const RoutineCall &Call, role::Kind Role) const {
  return Ctx.Sites.spelling(Call.Site, Call.Callee.find(Role).value_or(0));
}

Spelling Check::requestSpelling(const RoutineCall &Call) const {
  return Ctx.Sites.spelling(Call.Site, requestParameter(Call.Callee));
}

Spelling Check::requestSpelling(const Operation &Op) const {
  return Ctx.Sites.spelling(Op.Created, requestParameter(*Op.Kind));
}

std::string Check::element(int64_t Index, StringRef Array) const {
  return formatv("element {0} of {1}",
                 elementNumber(Ctx.PC.Function->Dialect, Index), Array);
}

std::string Check::describe(const RoutineCall &Call,
                            const RequestSlot &Slot) const {
  std::string Whole = quote(requestSpelling(Call).Name, "the request");
  if (!Call.Callee.has(role::RequestCount))
    return Whole;
  if (!Slot.Index)
    return "an element of " + Whole;
  return element(*Slot.Index, Whole);
}

SmallVector<Integer, 2> Check::selectors(const RoutineCall &Call) {
  const Value Handles = Call.Arguments[requestParameter(Call.Callee)];
  return {Call[role::RequestCount].Amount,
          Handles.Tag == Value::Pointer ? Handles.Amount : 0};
}

void LossCheck::conclude() {
  if (SettlesUnknown)
    for (const SiteId Site : MergedAway)
      pass(Site);
}
