//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-reduce-scatter-counts: each rank fills the counts from data of its own,
/// and nothing evens them out. (MPI 4.1, "MPI_REDUCE_SCATTER".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// Whether \p P is in a loop over the ranks, which may get to every entry from
/// wherever it starts.
static bool isForEachRank(Point P, Summaries &Facts) {
  return any_of(Facts.guardsOf(P), [&](const auto &Guard) {
    const Node &Test = Facts.Graph[Facts.Tests.bare(
        Facts.Graph.condition(P.Function, Guard.first))];
    return Facts.Code.flow(P.Function).isLoopTest(Guard.first) &&
           any_of(Test.Inputs, [&](NodeId Bound) {
             const Node *Size = Facts.Spread.identity(Bound);
             return Size && Size->Tag == Node::Size;
           });
  });
}

/// Why the store at \p P leaves different counts on the ranks of \p Comm.
static std::optional<Cause> findCause(Point P, NodeId Comm, Summaries &Facts) {
  const ir::Instruction &Store = Facts.Paths.at(P);
  SmallVector<NodeId, 2> Parts{Facts.Graph.operand(P, 1)};
  if (const std::optional<Point> Element =
          Store.Operands[0].Tag == ir::Operand::Temp
              ? Facts.Paths.definition(P.Function, Store.Operands[0].Value)
              : std::nullopt;
      Element && Facts.Paths.at(*Element).Code == ir::Opcode::Offset &&
      !isForEachRank(P, Facts))
    Parts.push_back(Facts.Graph.operand(*Element, 1));
  for (const NodeId Part : Parts) {
    const Divergence D = Facts.Spread.of(Part);
    if (const Cause *C = causeOver(Comm, D, Facts); C && !C->IsContribution)
      return *C;
  }
  return std::nullopt;
}

/// Whether \p U may put anything but zeros in the array.
static bool changesCounts(const Use &U, Summaries &Facts) {
  if (U.Tag == Use::MPI)
    return U.role() == role::RecvBuffer || U.role() == role::Buffer;
  if (U.Tag == Use::Write)
    return Facts.Graph.constant(Facts.Graph.operand(U.Where, 1)) != 0;
  return U.Operand && (U.Tag == Use::Pass || U.Tag == Use::Escape);
}

void mpitidy::findOwnCounts(const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    if (R->Does != Effect::ReduceScatter || !R->has(role::RecvCounts))
      continue;
    const unsigned Position = *R->find(role::RecvCounts) + 1;
    const Holder &Counts = Setup.States.Addresses.at(Call, Position);
    // With a second store or a call, the first may have been for a start only.
    SmallVector<const Use *, 1> Writes;
    for (const Use &U : Counts.Uses)
      if (changesCounts(U, Facts) && Facts.leadsTo(U.Where, Call))
        Writes.push_back(&U);
    if (!Counts.Keys.empty() || !Counts.Ports.empty() || Writes.size() != 1 ||
        Facts.Paths.at(Writes[0]->Where).Code != ir::Opcode::Store)
      continue;
    const std::optional<Cause> Why = findCause(
        Writes[0]->Where, Facts.Graph.argument(Call, *R, role::Comm), Facts);
    if (!Why)
      continue;

    const ir::LocationId Loc = Facts.Paths.at(Call).Loc;
    Finding F{Setup.Name,
              {Loc, formatv("'{0}' needs the same counts on all ranks, but "
                            "each fills {1} in its own way",
                            R->Name, nameAt(Call, Position, "them", Facts))},
              {Mistake::Statement, Loc},
              /*Specificity=*/-1};
    F.note(Facts.Paths.at(Writes[0]->Where).Loc,
           "this store differs between the ranks");
    explainCause(*Why, Facts, F);
    Findings.add(std::move(F));
  }
}
