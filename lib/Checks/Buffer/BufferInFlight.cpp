//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-buffer-in-flight: memory that a pending operation reads may not change,
/// and memory that it writes may not be touched. (MPI 4.1, "Communication
/// Initiation", "Nonblocking Collective Operations" and "Communication Calls".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class BufferInFlight : public LossCheck {
public:
  using LossCheck::LossCheck;

  void runFinished(const State &) override { HasFinished = true; }
  /// What the caller does comes too late.
  void requestSettled(const Operation &Op) override {
    if (!HasFinished)
      pass(Op.Created);
  }

  void memoryUsed(const MemoryUse &Use, const State &S) override;

private:
  bool conflicts(const MemoryUse &Use, const Claim &C, const State &S) const;
  std::string describe(const MemoryUse &Use, const Loan &L,
                       StringRef Name) const;
  Finding explain(const MemoryUse &Use, const Claim &C, const State &S) const;
  Finding explainAttachment(const MemoryUse &Use, const Loan &L) const;

  bool HasFinished = false;
};

} // namespace

static bool assumePositive(Facts &Path, Integer I) {
  return Path.assume({Path.algebra().subtract(0, I), /*IsLess=*/true, false});
}

bool BufferInFlight::conflicts(const MemoryUse &Use, const Claim &C,
                               const State &S) const {
  const Loan &L = *C.On;
  if (C.Lasts == Claim::Forever ||
      (is_contained({Claim::WhilePartitioned, Claim::UntilDetach}, C.Lasts) &&
       !Use.isRelease()))
    return false;
  // Nothing is sent once main has returned.
  if (C.Lasts == Claim::UntilDetach && Use.Does == MemoryUse::EndScope &&
      Ctx.IsFromMain && Ctx.PC.Depth == 0 &&
      Ctx.Sites[Use.At].At->Code == ir::Opcode::Return)
    return false;
  std::optional<Facts> Path =
      (Use.Does == MemoryUse::Read ? L.Writers : L.Users).witness(S, Use.Path);
  if (!Path || !assumePositive(*Path, L.Count))
    return false;
  // A rank at the edge of a grid fills the halo that no neighbour sends.
  const Range Peers = Path->range(L.Peer);
  if (Peers.Lo == constant::ProcNull &&
      (Peers.isSingle() || (Use.Does == MemoryUse::Write && !Use.Through &&
                            L.Writers.Who != Party::Nobody)))
    return false;
  if (Use.isRelease())
    return true;

  auto Overlaps = [&] {
    return any_of(Use.Bytes, [&](const Span &Used) {
      return any_of(L.Bytes, [&](const Span &Lent) {
        return overlaps(*Path, Used, Lent) == Answer::Yes;
      });
    });
  };
  if (!assumePositive(*Path, Use.Bytes.front().Size))
    return false;
  // What is not certain of every iteration of a loop may be of its first.
  return Overlaps() ||
         (!Ctx.PC.Counters.empty() &&
          all_of(Ctx.PC.Counters,
                 [&](Integer I) { return Path->assumeEqual(I, 0); }) &&
          Overlaps());
}

std::string BufferInFlight::describe(const MemoryUse &Use, const Loan &L,
                                     StringRef Name) const {
  const std::string Subject = quote(Name, "the buffer");
  switch (Use.Does) {
  case MemoryUse::Read:
    return Use.Through ? "'" + Use.Through->Name + "' reads " + Subject
                       : Subject + " is read";
  case MemoryUse::Write:
    return Use.Through ? "'" + Use.Through->Name + "' writes to " + Subject
                       : Subject + " is written to";
  case MemoryUse::Free:
    return "the memory of " + Subject + " is released";
  case MemoryUse::Move:
    return "the memory of " + Subject + " is reallocated";
  case MemoryUse::EndScope:
    return Ctx.Regions[L.Region].Name
               ? quote(Ctx.text(Ctx.Regions[L.Region].Name), "") +
                     " goes out of scope"
               : "the temporary that holds " + Subject + " is destroyed";
  }
  llvm_unreachable("unknown use");
}

Finding BufferInFlight::explainAttachment(const MemoryUse &Use,
                                          const Loan &L) const {
  const Spelling Lent = Ctx.Sites.spelling(L.Call, *L.Borrower->find(L.Role));
  return finding(Ctx.Sites.location(Use.At),
                 ranksPrefix() + describe(Use, L, Lent.Name) +
                     " while it is attached for buffered sends",
                 {Mistake::Request, Lent.Loc})
      .note(Lent.Loc, "the buffer is attached here; detach it first");
}

Finding BufferInFlight::explain(const MemoryUse &Use, const Claim &C,
                                const State &S) const {
  const Loan &L = *C.On;
  if (C.Lasts == Claim::UntilDetach)
    return explainAttachment(Use, L);
  const Spelling Lent = Ctx.Sites.spelling(L.Call, *L.Borrower->find(L.Role));
  const Operation *Op = S.operation(C.Op);
  const Spelling Request = Op ? requestSpelling(*Op) : Lent;
  const StringRef Noun = L.Borrower->noun();
  const Routine *User = Use.Through ? Ctx.Sites[Use.At].Callee : nullptr;
  const std::optional<unsigned> Position =
      User ? User->find(Use.Role) : std::nullopt;
  Finding F = finding(
      Position ? Ctx.Sites.spelling(Use.At, *Position).Loc
               : Ctx.Sites.location(Use.At),
      formatv(L.Writers.Who == Party::Nobody
                  ? "{0}{1} while '{2}' may still be reading it"
                  : "{0}{1} while '{2}' may still be writing to it",
              ranksPrefix(), describe(Use, L, Lent.Name), L.Borrower->Name),
      {Mistake::Request, Request.Loc});
  // A request that is lost explains it better.
  F.Specificity = -1;

  std::string Cure =
      "complete " + quote(Request.Name, "its request") + " first";
  if (C.Lasts == Claim::UntilRequestFree)
    Cure = "free " + quote(Request.Name, "its request") + " first";
  else if (C.Lasts == Claim::UntilSynchronization && !Op)
    Cure = "flush the window or close the epoch first";
  else if (C.Lasts == Claim::UntilFileEnd)
    Cure = "end the split collective first";
  else if (C.Lasts == Claim::UntilDelivery)
    Cure = "wait for the send instead of freeing its request";
  F.note(Lent.Loc,
         formatv("the buffer is passed to the {0} here; {1}", Noun, Cure));
  if (C.Since.At != L.Call)
    F.note(Ctx.Sites.location(C.Since.At),
           C.Lasts == Claim::UntilDelivery
               ? "freeing the request does not end the send"
               : formatv("the {0} is started here", Noun).str());
  return F;
}

void BufferInFlight::memoryUsed(const MemoryUse &Use, const State &S) {
  for (const Claim &C : S.Claims) {
    if (C.On->Region != Use.Region || !S.isInForce(C) || !conflicts(Use, C, S))
      continue;
    // Uses that go well are too many to record, so the path must speak alone.
    pass(Use.At);
    propose(Use.At, C.On->Call, S.storyDuring(C.Since.Time),
            explain(Use, C, S));
    // If no path completes the operation, all that start it go wrong.
    if (C.Lasts == Claim::WhileActive &&
        C.On->Borrower->Mode == Form::Nonblocking && S.followsFrom(C))
      propose(C.On->Call, /*IsPlausible=*/false, explain(Use, C, S));
    return;
  }
}

std::unique_ptr<Check> mpitidy::createBufferInFlight(const CheckSetup &Setup) {
  return std::make_unique<BufferInFlight>(Setup);
}
