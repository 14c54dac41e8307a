//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The data that threads give to MPI: a private copy that was never set
/// (mpi-invalid-argument), and a buffer that the others may still be filling
/// (mpi-thread-level). (OpenMP 5.2, "Data-Sharing Attribute Clauses".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Handles.h"
#include "mpi-tidy/Summaries/Concurrency.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

/// Whether some rank reads what is passed in this role.
static bool isData(role::Kind Role) {
  return Role == role::SendBuffer || Role == role::Buffer;
}

static bool isUnsetCopy(Point Call, unsigned Position, bool IsAddress,
                        Summaries &Facts) {
  Operand Given = Facts.Paths.at(Call).Operands[Position + 1];
  const std::optional<Point> Source = Facts.sourceOf(Given, Call.Function);
  if (!IsAddress)
    Given = Source && Facts.Paths.at(*Source).Code == Opcode::Load
                ? Facts.Paths.at(*Source).Operands[0]
                : Operand();
  const ir::Function &F = Facts.Code.function(Call.Function);
  if (Given.Tag != Operand::Local ||
      F.Locals[Given.Value].Threads != ir::Local::Private)
    return false;

  // Anything else that takes its address may set it.
  for (auto [Block, Instructions] : enumerate(F.Blocks))
    for (auto [Index, I] : enumerate(Instructions))
      if (const Point P{Call.Function, ir::BlockId(Block), uint32_t(Index)};
          !is_contained({Opcode::Load, Opcode::Begin, Opcode::End}, I.Code) &&
          &I != &Facts.Paths.at(Call) &&
          !(I.Result &&
            I.Result == Facts.Paths.at(Call).Operands[Position + 1].Value &&
            IsAddress) &&
          any_of(I.Operands,
                 [&](Operand O) {
                   return O.Tag == Operand::Local && O.Value == Given.Value;
                 }) &&
          Facts.leadsTo(P, Call))
        return false;
  return true;
}

void mpitidy::findUnsetCopies(const ProgramCheckSetup &Setup,
                              Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    for (auto [Position, Role] : enumerate(R->Roles)) {
      const HandleKind *Kind = handleKind(Role);
      const bool IsRead =
          Kind ? Role != Kind->New && Role != Kind->Reference : isData(Role);
      // The root of a broadcast may have a call of its own.
      if (!IsRead || !isUnsetCopy(Call, Position, /*IsAddress=*/!Kind, Facts) ||
          (Role == role::Buffer && !Facts.guardsOf(Call).empty()) ||
          Facts.Graph.constant(Facts.Graph.argument(Call, *R, role::Count)) ==
              0)
        continue;
      Findings.add(findingAt(
          Setup.Name, Call,
          formatv("'{0}' is given the thread's private copy of {1}, which was "
                  "never set; use 'firstprivate'",
                  R->Name, nameAt(Call, Position + 1, "a variable", Facts)),
          Facts));
    }
  }
}

/// The constant by which \p Index exceeds the thread's number, if there is one.
static std::optional<int64_t> threadOffset(NodeId Index, Concurrency &Threads,
                                           Summaries &Facts) {
  if (Threads.isThreadNumber(Index))
    return 0;
  const Node N = Facts.Graph[Facts.Graph.strip(Index)];
  const bool IsSum = N.Op == ir::Operator::Add;
  if (N.Tag != Node::Operation || (!IsSum && N.Op != ir::Operator::Subtract))
    return std::nullopt;
  const unsigned Side = IsSum && Facts.Graph.constant(N.Inputs[0]) ? 0 : 1;
  const std::optional<int64_t> Step = Facts.Graph.constant(N.Inputs[Side]);
  const std::optional<int64_t> Rest =
      Step && isInt<32>(*Step)
          ? threadOffset(N.Inputs[1 - Side], Threads, Facts)
          : std::nullopt;
  if (!Rest)
    return std::nullopt;
  return IsSum ? *Rest + *Step : *Rest - *Step;
}

/// Finds a store to the array at \p Array that each thread makes at its own
/// number, with no barrier between it and \p Call.
static std::optional<Point> findLateStore(Point Call, PathId Array,
                                          Concurrency &Threads,
                                          Summaries &Facts) {
  for (auto [Block, Instructions] :
       enumerate(Facts.Code.function(Call.Function).Blocks)) {
    for (auto [Index, I] : enumerate(Instructions)) {
      if (I.Code != Opcode::Store)
        continue;
      const Point Store{Call.Function, ir::BlockId(Block), uint32_t(Index)};
      Operand Address = I.Operands[0];
      const std::optional<Point> Element =
          Facts.sourceOf(Address, Call.Function);
      if (Element && Facts.Paths.at(*Element).Code == Opcode::Offset &&
          Facts.Paths.pathOf(Call.Function,
                             Facts.Paths.at(*Element).Operands[0]) == Array &&
          threadOffset(Facts.Graph.operand(*Element, 1), Threads, Facts) == 0 &&
          Threads.runnerOf(Store) == ThreadedCall::Several &&
          !Threads.isOrdered(Store, Call))
        return Store;
    }
  }
  return std::nullopt;
}

void mpitidy::findUnfinishedBuffers(const ProgramCheckSetup &Setup,
                                    Report &Findings) {
  Summaries &Facts = Setup.Facts;
  Concurrency Threads(Facts);
  for (const ThreadedCall &Call : Threads.calls()) {
    const Routine &R = *Call.Callee;
    const auto *Role = find_if(R.Roles, isData);
    // The first element is the main thread's own.
    if (Role == R.Roles.end() || Call.By == ThreadedCall::Unclear ||
        Call.Chain.size() != 1 || R.Mode == Form::Persistent ||
        Facts.Graph.constant(Facts.Graph.argument(Call.at(), R, role::Count))
                .value_or(0) < 2)
      continue;
    const unsigned Position = Role - R.Roles.begin();
    const PathId Array =
        Threads.sharedVariable(Call, Position, /*IsAddress=*/true);
    if (const std::optional<Point> Store =
            Array ? findLateStore(Call.at(), Array, Threads, Facts)
                  : std::nullopt)
      Findings.add(
          findingAt(Setup.Name, Call.at(),
                    formatv("'{0}' is given {1} while other threads may still "
                            "be filling it",
                            R.Name,
                            nameAt(Call.at(), Position + 1, "a buffer", Facts)),
                    Facts)
              .note(Facts.Paths.at(*Store).Loc,
                    "each thread stores its element here; add a barrier after "
                    "it"));
  }
}
