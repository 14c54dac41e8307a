//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-thread-level: threads call MPI as the level allows, and do not use one
/// collective, request or object at once. (MPI 4.1, "MPI and Threads".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "Levels.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Handles.h"
#include "mpi-tidy/Summaries/Concurrency.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// The level that was asked for, unless the way to \p Start tests for a higher
/// one, which MPI may have provided.
static std::optional<LevelRequest> levelAt(Point Start, Summaries &Facts) {
  const std::optional<LevelRequest> Asked = findLevel(Start.Function, Facts);
  auto NamesHigher = [&](const ir::Instruction &I) {
    return I.Code == ir::Opcode::Compute &&
           any_of(I.Operands, [&](ir::Operand O) {
             return O.Tag == ir::Operand::Constant && O.Value > Asked->Level &&
                    O.Value <= constant::Multiple;
           });
  };
  if (Asked && any_of(Facts.guardsOf(Start), [&](const auto &Guard) {
        return any_of(Facts.Code.function(Start.Function).Blocks[Guard.first],
                      NamesHigher);
      }))
    return std::nullopt;
  return Asked;
}

namespace {

/// The calls of one parallel region or thread.
class Region {
public:
  Region(const ProgramCheckSetup &Setup, Concurrency &Threads,
         ArrayRef<ThreadedCall> Calls)
      : Setup(Setup), Facts(Setup.Facts), Threads(Threads), Calls(Calls),
        Asked(levelAt(Calls.front().Region->Start, Facts)) {}

  /// Its first fault, since one change often mends all.
  std::optional<Finding> check();

private:
  Finding blame(const ThreadedCall &Call, const std::string &Text,
                const ThreadedCall *Other = nullptr);
  Finding blameLevel(const ThreadedCall &Call, StringRef How,
                     const ThreadedCall *Other = nullptr);
  std::optional<Finding> checkThread(const ThreadedCall &Call);
  std::optional<Finding> checkPair(const ThreadedCall &A,
                                   const ThreadedCall &B);
  bool haveSameHandle(const ThreadedCall &A, const ThreadedCall &B);
  std::optional<unsigned> findSharedResult(const ThreadedCall &A,
                                           const ThreadedCall &B);
  bool stealsMessage(const ThreadedCall &Probe);

  const ProgramCheckSetup &Setup;
  Summaries &Facts;
  Concurrency &Threads;
  const ArrayRef<ThreadedCall> Calls;
  const std::optional<LevelRequest> Asked;
};

} // namespace

/// Queries such as that for the rank work from any thread in every MPI.
static bool matters(const Routine &R) {
  return R.isChecked() && R.needsRunningMPI();
}

Finding Region::blame(const ThreadedCall &Call, const std::string &Text,
                      const ThreadedCall *Other) {
  Finding F = findingAt(Setup.Name, Call.at(),
                        "'" + Call.Callee->Name + "' " + Text, Facts);
  if (Other && Other != &Call)
    F.note(Facts.Paths.at(Other->at()).Loc, "another thread may be here");
  for (const Point P : reverse(ArrayRef(Call.Chain).drop_back()))
    F.note(Facts.Paths.at(P).Loc, "in this call");
  if (Call.Region->Kind == ThreadEvent::Parallel)
    F.note(Facts.Paths.at(Call.Region->Start).Loc, "in this parallel region");
  return F;
}

Finding Region::blameLevel(const ThreadedCall &Call, StringRef How,
                           const ThreadedCall *Other) {
  return blame(Call,
               formatv("{0}, which {1} does not allow", How,
                       levelName(Asked->Level)),
               Other)
      .note(Facts.Paths.at(Asked->Where).Loc, "that level is asked for here");
}

std::optional<Finding> Region::checkThread(const ThreadedCall &Call) {
  if (Call.By != ThreadedCall::One && Call.By != ThreadedCall::Several)
    return std::nullopt;
  if (Call.Callee->Does == Effect::Finalize)
    return blame(
        Call,
        "may be called by a thread other than the one that initialized MPI");
  if (Asked && Asked->Level < constant::Serialized && matters(*Call.Callee))
    return blameLevel(Call,
                      "may be called by a thread other than the main one");
  return std::nullopt;
}

/// Whether two collectives are over one communicator, window or file.
bool Region::haveSameHandle(const ThreadedCall &A, const ThreadedCall &B) {
  const std::optional<unsigned> First = A.Callee->collectiveHandle(),
                                Second = B.Callee->collectiveHandle();
  if (!First || !Second)
    return false;
  const NodeId Handle = Threads.argument(A, *First);
  if (Facts.Graph.constant(Handle) == constant::CommSelf)
    return false;
  const PathId Variable =
      Threads.sharedVariable(A, *First, /*IsAddress=*/false);
  return (Handle == Threads.argument(B, *Second) && Threads.isCommon(Handle)) ||
         (Variable &&
          Variable == Threads.sharedVariable(B, *Second, /*IsAddress=*/false));
}

/// The position of a handle that \p A creates, completes or frees, and that \p
/// B uses.
std::optional<unsigned> Region::findSharedResult(const ThreadedCall &A,
                                                 const ThreadedCall &B) {
  auto IsChanged = [](role::Kind Role) {
    const HandleKind *Kind = handleKind(Role);
    return Kind ? Role == Kind->New || Role == Kind->Reference
                : Role == role::NewRequest || Role == role::RequestRef;
  };
  for (auto [Position, Role] : enumerate(A.Callee->Roles)) {
    const PathId Variable =
        IsChanged(Role)
            ? Threads.sharedVariable(A, Position, /*IsAddress=*/true)
            : 0;
    for (auto [Index, Other] : enumerate(B.Callee->Roles))
      if (Variable && B.Callee->Types[Index].Is == Datum::Handle &&
          Threads.sharedVariable(B, Index, IsChanged(Other)) == Variable)
        return Position;
  }
  return std::nullopt;
}

/// Whether all threads probe for the same messages, and then receive one.
bool Region::stealsMessage(const ThreadedCall &Probe) {
  const Routine &R = *Probe.Callee;
  return R.Does == Effect::Probe && !R.has(role::NewMessage) &&
         all_of(ArrayRef({role::Source, role::RecvTag, role::Comm}),
                [&](role::Kind Role) {
                  return Threads.isCommon(
                      Threads.argument(Probe, *R.find(Role)));
                }) &&
         any_of(Calls, [&](const ThreadedCall &Later) {
           return Later.Callee->Does == Effect::Receive &&
                  Later.By == ThreadedCall::Several && !Later.IsExclusive &&
                  Later.at().Function == Probe.at().Function &&
                  Facts.leadsTo(Probe.at(), Later.at());
         });
}

std::optional<Finding> Region::checkPair(const ThreadedCall &A,
                                         const ThreadedCall &B) {
  const bool Finalizes =
      A.Callee->Does == Effect::Finalize && B.Callee->needsRunningMPI();
  const bool IsSerialized = Asked && Asked->Level == constant::Serialized &&
                            matters(*A.Callee) && matters(*B.Callee);
  const bool AreCollective = haveSameHandle(A, B);
  const std::optional<unsigned> Shared = findSharedResult(A, B);
  const bool Steals = &A == &B && stealsMessage(A);
  if (!(Finalizes || IsSerialized || AreCollective || Shared || Steals) ||
      !Threads.mayOverlap(A, B))
    return std::nullopt;

  if (Finalizes)
    return blame(A, "may be called while another thread still uses MPI", &B);
  if (IsSerialized)
    return blameLevel(A, "may be called while another thread is in MPI", &B);
  if (Shared)
    return blame(A,
                 formatv("changes {0} while another thread may be using it",
                         nameAt(A.at(), *Shared + 1, "a handle", Facts)),
                 &B);
  if (AreCollective)
    return blame(
        A,
        formatv("may be called while another thread is in a collective on {0}",
                nameAt(A.at(), *A.Callee->collectiveHandle() + 1,
                       "the same handle", Facts)),
        &B);
  return blame(A, "may find a message that another thread then receives; use a "
                  "matched probe");
}

std::optional<Finding> Region::check() {
  for (const ThreadedCall &Call : Calls)
    if (std::optional<Finding> F = checkThread(Call))
      return F;
  const ArrayRef<ThreadedCall> Compared =
      Calls.take_front(caps::MaxThreadedCalls);
  for (const ThreadedCall &A : Compared)
    for (const ThreadedCall &B : Compared)
      if (std::optional<Finding> F = checkPair(A, B))
        return F;
  return std::nullopt;
}

void mpitidy::findThreadFaults(const ProgramCheckSetup &Setup,
                               Report &Findings) {
  Concurrency Threads(Setup.Facts);
  MapVector<const Construct *, std::vector<ThreadedCall>> ByRegion;
  for (const ThreadedCall &Call : Threads.calls())
    ByRegion[Call.Region].push_back(Call);
  for (const std::vector<ThreadedCall> &Calls : make_second_range(ByRegion))
    if (std::optional<Finding> F = Region(Setup, Threads, Calls).check())
      Findings.add(std::move(*F));
}
