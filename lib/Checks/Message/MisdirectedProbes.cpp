//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-message-mismatch: after a probe for any source, only a receive from the
/// source in its status is sure to get that message. (MPI 4.1, "Probe".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// The probe for any source whose length \p Count is, or null.
static const Node *findProbe(NodeId Count, Values &Graph) {
  const Node &Length = Graph[Graph.strip(Count)];
  if (Length.Tag != Node::Length)
    return nullptr;
  const Node &Status = Graph[Graph.strip(Length.Inputs[0])];
  return Status.Tag == Node::Probed &&
                 Graph.constant(Status.Inputs[0]) == constant::AnySource
             ? &Status
             : nullptr;
}

static void checkReceive(Point Call, const Routine &R,
                         const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  Values &Graph = Facts.Graph;
  auto Ask = [&](ArrayRef<NodeId> Given, ArrayRef<Point> Callers) {
    const std::optional<int64_t> Source = Graph.constant(Given[0]);
    const Node *Probe = findProbe(Given[1], Graph);
    if (Source != constant::AnySource || !Probe)
      return Source ? *Source == constant::AnySource
                    : Facts.Spread.of(Given[0]).IsFromCaller;
    Finding F = findingAt(
        Setup.Name, Callers.empty() ? Call : Callers.back(),
        formatv("'{0}' has room for the probed message, but takes one from any "
                "source, which may be longer",
                R.Name),
        Facts);
    F.note(Probe->At->Loc, "the probe is here; receive from the source in its "
                           "status");
    Findings.add(std::move(F));
    return false;
  };
  Facts.askCallers(Call.Function,
                   {Graph.argument(Call, R, role::Source),
                    Graph.argument(Call, R, role::Count)},
                   Ask);
}

void mpitidy::findMisdirectedProbes(const ProgramCheckSetup &Setup,
                                    Report &Findings) {
  for (const auto &[Call, R] : Setup.Facts.RoutineCalls)
    if (R->Does == Effect::Receive && R->has(role::Source))
      checkReceive(Call, *R, Setup, Findings);
}
