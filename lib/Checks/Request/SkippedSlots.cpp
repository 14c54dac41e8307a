//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-uninitialized: a loop moves on to the next slot of a new array
/// without starting a request in it, and the array is then waited on as a
/// whole. (MPI 4.1, "Multiple Completions".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

/// The variable that holds the array, or that is the array, in an address.
static std::optional<uint32_t> arrayVariable(Operand O, uint32_t Function,
                                             AccessPaths &Paths) {
  while (O.Tag == Operand::Temp) {
    const std::optional<Point> Source = Paths.definition(Function, O.Value);
    if (!Source || Paths.at(*Source).Member ||
        !is_contained({Opcode::Offset, Opcode::Load}, Paths.at(*Source).Code))
      return std::nullopt;
    O = Paths.at(*Source).Operands[0];
  }
  return O.Tag == Operand::Local ? std::optional<uint32_t>(O.Value)
                                 : std::nullopt;
}

/// Whether nothing but MPI writes the handles in \p H before \p Wait.
static bool isUnset(const Holder &H, Point Wait,
                    const ProgramCheckSetup &Setup) {
  Summaries &Facts = Setup.Facts;
  return H.Keys.empty() && H.Ports.empty() &&
         none_of(H.Uses, [&](const Use &U) {
           bool Writes = false;
           const Holder Alone{H.Function, {U}};
           Family{{&Alone}}.forEachUse([&](const Use &Each, const Holder &In) {
             const ir::Instruction &I = Facts.Paths.at(Each.Where);
             // Zero is a null pointer, but no null request.
             const bool IsZero = I.Code != Opcode::Call &&
                                 I.Operands.back().Tag == Operand::Number &&
                                 !I.Operands.back().Value;
             Writes |=
                 (&In == &Alone || U.Operand) && !IsZero &&
                 is_contained({Use::Write, Use::Fill, Use::Escape}, Each.Tag);
           });
           return Writes && Facts.leadsTo(U.Where, Wait);
         });
}

/// Finds the branch by which the loop around \p Starts steps \p Counter past a
/// slot that none of them has filled.
static std::optional<Point> findSkip(ArrayRef<const Step *> Starts,
                                     uint32_t Counter,
                                     const ProgramCheckSetup &Setup) {
  Summaries &Facts = Setup.Facts;
  const Point First = Starts.front()->Where;
  const ir::ControlFlow &Flow = Facts.Code.flow(First.Function);
  const std::optional<ir::BlockId> Innermost = Facts.innermostLoop(First);
  if (!Innermost)
    return std::nullopt;
  const ir::BlockId Head = *Innermost;
  const ir::Loop *Loop = Flow.loopAt(Head);
  if (!all_of(Starts,
              [&](const Step *S) { return Loop->Blocks.test(S->Where.Block); }))
    return std::nullopt;

  const ir::Instruction *Top =
      &Facts.Code.function(First.Function).Blocks[Head].front();
  auto Ends = [&](const ir::Instruction &I) {
    return &I == Top || any_of(Starts, [&](const Step *S) {
      return &Facts.Paths.at(S->Where) == &I;
    });
  };
  for (const Write &Advance : Facts.Writes.writes(
           First.Function, Facts.Paths.make(Path::Local, 0, Counter))) {
    // A turn must be able to get there, and on to the next, without a start.
    if (!Loop->Blocks.test(Advance.Where.Block) ||
        !Facts.leadsTo({First.Function, Head, 0}, Advance.Where, Ends) ||
        !Facts.leadsTo(Advance.Where, {First.Function, Head, 0}, Ends))
      continue;
    const Typestate::Guards Passed = Setup.States.guards(Advance.Where);
    for (auto [Block, Way] : Facts.guardsOf(First)) {
      const NodeId Condition = Facts.Graph.condition(First.Function, Block);
      const Node &Test = Facts.Graph[Facts.Tests.bare(Condition)];
      // A bound on the counter leaves slots at the end only.
      const bool IsBound = Test.Tag == Node::Operation &&
                           Test.Op == ir::Operator::Less &&
                           any_of(Test.Inputs, [&](NodeId Input) {
                             return Facts.Graph[Input].Tag == Node::Choice;
                           });
      if (Loop->Blocks.test(Block) && !Flow.isLoopTest(Block) && !IsBound &&
          !is_contained(Passed, std::pair(Condition, Way)) &&
          !Facts.Tests.decide(Condition, {}))
        return Facts.Paths.endOf(First.Function, Block);
    }
  }
  return std::nullopt;
}

static void check(const Step &Wait, const Holder &H,
                  const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  auto ArrayOf = [&](const Step &S) {
    return S.Operand
               ? arrayVariable(Facts.Paths.at(S.Where).Operands[S.Operand],
                               H.Function, Facts.Paths)
               : std::nullopt;
  };
  const std::optional<uint32_t> Array = ArrayOf(Wait);
  SmallVector<const Step *> Starts;
  for (const Step &S : Setup.States.steps(H)) {
    if (S.Callee->has(role::RequestCount) ||
        !Facts.leadsTo(S.Where, Wait.Where) || !S.Opens)
      continue;
    if (!S.IsCounted || !ArrayOf(S))
      return;
    if (ArrayOf(S) == Array)
      Starts.push_back(&S);
  }
  if (Starts.empty() || any_of(H.Uses, [](const Use &U) {
        return U.Tag == Use::MPI && U.Callee->Mode == Form::Persistent;
      }))
    return;
  const std::optional<uint32_t> Counter =
      Setup.States.counter(Starts.front()->Where, Starts.front()->Operand);
  const std::optional<Point> Skip = Counter && isUnset(H, Wait.Where, Setup)
                                        ? findSkip(Starts, *Counter, Setup)
                                        : std::nullopt;
  if (!Skip)
    return;

  const ir::Local &Variable = Facts.Code.function(H.Function).Locals[*Array];
  const ir::LocationId Loc = Facts.Paths.at(Wait.Where).Loc;
  Finding F{
      Setup.Name,
      {Loc, formatv("'{0}' is given {1}, some of whose elements were never set",
                    Wait.Callee->Name,
                    nameAt(Wait.Where, Wait.Operand, "an array", Facts))},
      {Mistake::Storage, Variable.Loc},
      /*Specificity=*/-1};
  F.note(Facts.Paths.at(*Skip).Loc,
         "the loop moves on to the next slot even if this skips the start; set "
         "the slot to MPI_REQUEST_NULL then");
  Findings.add(std::move(F));
}

void mpitidy::findSkippedSlots(const ProgramCheckSetup &Setup,
                               Report &Findings) {
  DenseSet<const Holder *> Seen;
  for (const Opening O : Setup.States.openings())
    if (O.At->IsCounted && Seen.insert(O.In).second)
      for (const Step &S : Setup.States.steps(*O.In))
        if (!S.Opens && S.Callee->has(role::RequestCount))
          check(S, *O.In, Setup, Findings);
}
