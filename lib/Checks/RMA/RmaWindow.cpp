//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-rma-window: a window needs its memory from its creation until it is
/// freed, and RMA calls must stay within it.
/// (MPI 4.1, "Initialization" and "Put" in "One-Sided Communications".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RmaWindow : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override {
    if (Call.Callee.has(role::Base) && Call.Callee.has(role::Size))
      judge(Call, role::Base, S, checkMemory(Call, S));
    else if (Call.Callee.isOneSided())
      judge(Call, role::Target, S, checkTarget(Call, S));
  }
  void memoryUsed(const MemoryUse &Use, const State &S) override;
  void windowOverrun(const RoutineCall &Call, int Target, Integer Size,
                     Integer End, const State &S) override {
    judge(Call, role::Target, S,
          overrun(Call, formatv("rank {0}", Target).str(), Size, End, S));
  }

private:
  std::optional<Finding> checkMemory(const RoutineCall &Call,
                                     const State &S) const;
  std::optional<Finding> checkTarget(const RoutineCall &Call,
                                     const State &S) const;
  Finding overrun(const RoutineCall &Call, StringRef Target, Integer Size,
                  Integer End, const State &S) const;
  void checkRelease(const MemoryUse &Use, const Window &W, const State &S);
};

} // namespace

std::optional<Finding> RmaWindow::checkMemory(const RoutineCall &Call,
                                              const State &S) const {
  Value Base = S.asPointer(Call[role::Base]);
  Base.ArrayBegin = Base.ArraySize = 0;
  const std::optional<Integer> Room = roomAt(Base, S);
  if (!Room || !S.Known.isLessAsLength(*Room, S.asNumber(Call[role::Size])) ||
      (Ctx.Options.IsTrial && !Ctx.Math.traits(*Room).DependsOnSize))
    return std::nullopt;
  Finding F = blame(Call, {role::Base, role::Size}, WrongSize,
                    formatv("'{0}' exposes more memory than {1} has",
                            Call.Callee.Name, nameOf(Call, role::Base)));
  noteStorage(F, Base.Id);
  return F;
}

std::optional<Finding> RmaWindow::checkTarget(const RoutineCall &Call,
                                              const State &S) const {
  const Window *W = S.window(Call[role::Win]);
  const std::optional<Layout> Data = Call.targetData(S);
  const Value Target = Call[role::Target];
  if (!W || !W->Unit || W->Memory.empty() || !Data || Data->isEmpty() ||
      Target.is(constant::ProcNull))
    return std::nullopt;
  // Only the size of the caller's own part is known.
  const Integer Size = W->Memory.front().Bytes.Size;
  const bool IsSelf =
      S.Known.isEqual(S.asNumber(Target), W->Comm->Rank) == Answer::Yes;
  const bool HasServer =
      W->MayHaveOtherCreators && (Size == 0 || Target.Amount.isConstant());
  if (!IsSelf && (!W->IsUniform || HasServer))
    return std::nullopt;
  const Integer End = Ctx.Math.add(
      Ctx.Math.multiply(S.asNumber(Call[role::TargetDisp]), *W->Unit),
      Data->End);
  // A displacement is no length, so it may well be zero.
  if ((S.Known.isLess(Size, End) != Answer::Yes &&
       !S.Known.isLessAsLength(Size, Data->End)) ||
      (Ctx.Options.IsTrial && !Ctx.Math.traits(Size).DependsOnSize))
    return std::nullopt;

  return overrun(Call, "its target", Size, End, S);
}

Finding RmaWindow::overrun(const RoutineCall &Call, StringRef Target,
                           Integer Size, Integer End, const State &S) const {
  std::string Text = formatv("'{0}' reaches past the end of {1} at {2}",
                             Call.Callee.Name, nameOf(Call, role::Win), Target);
  const std::optional<int64_t> Has = S.Known.constant(Size);
  if (const std::optional<int64_t> Needs = S.Known.constant(End); Has && Needs)
    Text += formatv(": it needs {0}, and the window has {1}",
                    plural(*Needs, "byte"), *Has);
  const Window *W = S.window(Call[role::Win]);
  return blame(Call, {role::TargetDisp, role::TargetCount}, WrongSize, Text)
      .note(Ctx.Sites.location(W ? W->Created : 0),
            "the window is created here, with its size in bytes");
}

void RmaWindow::checkRelease(const MemoryUse &Use, const Window &W,
                             const State &S) {
  const auto *Lost = find_if(W.Memory, [&](const Window::Piece &P) {
    return P.Region == Use.Region && S.Known.range(P.Bytes.Size).Hi > 0;
  });
  const Handle *H = S.findHandle(W.Id);
  // The end of main is the end of the window too.
  if (Lost == W.Memory.end() || !H ||
      (Use.Does == MemoryUse::EndScope && endsWithProgram(S)))
    return;
  const Spelling Created =
      Ctx.Sites.spelling(W.Created, *H->Creator->find(role::NewWin));
  StringRef What = "is released";
  if (Use.Does != MemoryUse::Free)
    What = Use.Does == MemoryUse::Move ? "is reallocated" : "goes out of scope";
  Finding F = finding(Ctx.Sites.location(Use.At),
                      formatv("the memory of {0} {1} before {2}",
                              quote(Created.Name, "a window"), What,
                              W.Unit ? "MPI_Win_free" : "MPI_Win_detach"),
                      {Mistake::Request, Created.Loc});
  F.note(Created.Loc,
         W.OwnsMemory ? "MPI allocates it here, and MPI_Win_free releases it"
                      : "the window is created here");
  propose(Use.At, S.storyDuring(H->Created.Time).isPlausible(), std::move(F));
}

void RmaWindow::memoryUsed(const MemoryUse &Use, const State &S) {
  pass(Use.At);
  if (Use.isRelease())
    for (const Window &W : S.Windows)
      checkRelease(Use, W, S);
  for (const Claim &C : S.Claims) {
    if (C.Lasts != Claim::Forever || C.On->Region != Use.Region)
      continue;
    const ir::LocationId Freed = Ctx.Sites.location(C.Since.At);
    Finding F = finding(
        Ctx.Sites.location(Use.At),
        formatv(
            "the memory that MPI allocated for {0} is {1} after MPI_Win_free",
            quote(Ctx.Sites.spelling(C.Since.At, 0).Name, "a window"),
            Use.isRelease() ? "released again" : "used"),
        {Mistake::Storage, Freed});
    propose(Use.At, S.storyDuring(C.Since.Time).isPlausible(),
            F.note(Freed, "the window and its memory are freed here"));
  }
}

std::unique_ptr<Check> mpitidy::createRmaWindow(const CheckSetup &Setup) {
  return std::make_unique<RmaWindow>(Setup);
}
