//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Imbalances.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::BlockId;

const Tally *Imbalance::findSurplus(function_ref<bool(size_t)> Counts) const {
  for (auto [Index, T] : enumerate(More.Tallies)) {
    // Ranks that still meet may tell each other to leave out the rest.
    if (!T.IsEvidence || T.IsSignal ||
        (!T.Least && (Tag == Fatal || !Less.Tallies.empty())))
      continue;
    // A handle that is not known to be the same may still be the counterpart.
    unsigned Offered = 0, Needed = 0;
    for (const Tally &Other : Less.Tallies)
      Offered += Other.Callee->Family == T.Callee->Family &&
                         (T.Least || !Other.IsSignal)
                     ? Other.Most
                     : 0;
    if (Offered >= Tally::Many || (Offered && !T.Least) || !Counts(Index))
      continue;
    for (auto [Position, Own] : enumerate(More.Tallies))
      Needed += Own.Callee->Family == T.Callee->Family && Counts(Position)
                    ? Own.Least
                    : 0;
    if (!Offered || Needed > Offered)
      return &T;
  }
  return nullptr;
}

static bool isFinalize(const Tally &T) {
  return T.Callee->Does == Effect::Finalize;
}

namespace {

class Comparison {
public:
  Comparison(uint32_t Function, BlockId Branch, Summaries &Facts)
      : Facts(Facts), Flow(Facts.Code.flow(Function)), Function(Function),
        Branch(Branch) {}

  std::vector<Imbalance> run(bool LooksInside);

private:
  struct Arm {
    Stretch Paths;
    Assumptions Known;
  };

  Arm arm(unsigned Way) const;
  void compare(Arm A, Arm B, unsigned WayOfA);
  void add(Imbalance::Kind Tag, const Arm &More, const Arm &Less, unsigned Way,
           Collectives Made, Collectives Matched);
  void compareToJoin();
  PathId testedVariable(BlockId Block);
  bool isTestedAlike(BlockId Block, ArrayRef<BlockId> Own,
                     ArrayRef<BlockId> Elsewhere);
  void lookInside(unsigned Way);

  Summaries &Facts;
  const ir::ControlFlow &Flow;
  const uint32_t Function;
  const BlockId Branch;
  std::vector<Imbalance> Found;
};

} // namespace

Comparison::Arm Comparison::arm(unsigned Way) const {
  Arm Result{
      {Function, Flow.successors(Branch)[Way], Flow.meetingPoint(Branch)}};
  // In a loop, the test may come out otherwise the next time.
  if (!is_contained(Facts.Traffic.blocksOf(Result.Paths), Branch))
    Facts.Tests.assume(Facts.Graph.condition(Function, Branch), Way == 0,
                       Result.Known);
  return Result;
}

void Comparison::add(Imbalance::Kind Tag, const Arm &More, const Arm &Less,
                     unsigned Way, Collectives Made, Collectives Matched) {
  // The callers may finalize for the rest, and mpi-init-order sees if none
  // does.
  erase_if(Made.Tallies, isFinalize);
  const bool IsLessInside = Less.Paths.Through != ir::NoBlock;
  Imbalance New{Tag,
                Function,
                Branch,
                Way,
                IsLessInside ? Less.Paths.Through : More.Paths.Through,
                IsLessInside
                    ? Flow.successors(Less.Paths.Through)[Less.Paths.Way]
                    : Less.Paths.From,
                Less.Known,
                std::move(Made),
                std::move(Matched)};
  // Code without a body may hold the counterpart, unless the way only leads
  // past what the others go on to.
  if (New.Less.IsOpen && Tag == Imbalance::Uneven) {
    const std::vector<BlockId> Own =
        Facts.Traffic.blocksOf({Function, New.Shortcut, Less.Paths.Until});
    const bool Returns =
        !Own.empty() && Less.Paths.Until != ir::NoBlock &&
        Facts.Code.function(Function).Blocks[Less.Paths.Until].back().Code ==
            ir::Opcode::Return;
    if (!Returns || !IsLessInside)
      return;
  }
  if (New.findSurplus([](size_t) { return true; }))
    Found.push_back(std::move(New));
}

void Comparison::compare(Arm A, Arm B, unsigned WayOfA) {
  Outcomes First = Facts.Traffic.summarize(A.Paths, A.Known);
  Outcomes Second = Facts.Traffic.summarize(B.Paths, B.Known);
  if (First.Onward && Second.Onward) {
    add(Imbalance::Uneven, B, A, !WayOfA, *Second.Onward, *First.Onward);
    add(Imbalance::Uneven, A, B, WayOfA, *First.Onward, *Second.Onward);
    return;
  }
  if (First.Onward) {
    std::swap(A, B);
    std::swap(First, Second);
    WayOfA = !WayOfA;
  }
  if (!First.Ended || !Second.Onward ||
      (First.Ended->Tallies.empty() && !First.Throws))
    return;
  // The ways never meet, so all the rest of the function counts.
  B.Paths.Until = ir::NoBlock;
  Second = Facts.Traffic.summarize(B.Paths, B.Known);
  const Collectives Rest =
      Second.Onward.value_or(Second.Ended.value_or(Collectives()));
  add(Imbalance::Fatal, A, B, WayOfA, *First.Ended, Rest);
  if (First.Throws || any_of(First.Ended->Tallies, [](const Tally &T) {
        return isFinalize(T) && T.Least;
      }))
    add(First.Throws ? Imbalance::Throws : Imbalance::Finalizes, B, A, !WayOfA,
        Rest, *First.Ended);
}

/// An early return in one way makes all the rest of the function part of both,
/// where a difference would drown. This leaves such paths out.
void Comparison::compareToJoin() {
  Arm A = arm(0), B = arm(1);
  const std::vector<BlockId> First = Facts.Traffic.blocksOf(A.Paths);
  const DenseSet<BlockId> InFirst(First.begin(), First.end());
  for (const BlockId Join : Facts.Traffic.blocksOf(B.Paths)) {
    if (!InFirst.contains(Join) || Flow.position(Join) <= Flow.position(Branch))
      continue;
    A.Paths.Until = B.Paths.Until = Join;
    A.Paths.After = B.Paths.After = Branch;
    const Outcomes One = Facts.Traffic.summarize(A.Paths, A.Known);
    const Outcomes Other = Facts.Traffic.summarize(B.Paths, B.Known);
    if (One.Onward && Other.Onward) {
      add(Imbalance::Uneven, B, A, 1, *Other.Onward, *One.Onward);
      add(Imbalance::Uneven, A, B, 0, *One.Onward, *Other.Onward);
    }
    return;
  }
}

/// The first variable that the test at the end of \p Block reads, or 0.
PathId Comparison::testedVariable(BlockId Block) {
  ir::Operand Tested =
      Facts.Paths.at(Facts.Paths.endOf(Function, Block)).Operands[0];
  while (Tested.Tag == ir::Operand::Temp) {
    const std::optional<Point> Source =
        Facts.Paths.definition(Function, Tested.Value);
    const ir::Instruction *I = Source ? &Facts.Paths.at(*Source) : nullptr;
    if (I && I->Code == ir::Opcode::Load)
      return Facts.Paths.pathOf(Function, I->Operands[0]);
    if (!I || I->Code != ir::Opcode::Compute)
      break;
    Tested = I->Operands[I->Operands[0].Tag == ir::Operand::Temp
                             ? 0
                             : I->Operands.size() - 1];
  }
  return 0;
}

/// Whether \p Block tests what a collective has just told all ranks, and those
/// on the other way test it too.
bool Comparison::isTestedAlike(BlockId Block, ArrayRef<BlockId> Own,
                               ArrayRef<BlockId> Elsewhere) {
  const PathId Variable = testedVariable(Block);
  auto IsTold = [&](BlockId Test, ArrayRef<BlockId> Arm) {
    return any_of(Facts.Writes.writes(Function, Variable), [&](const Write &W) {
      const ir::Instruction &I = Facts.Paths.at(W.Where);
      return I.Code == ir::Opcode::Call && is_contained(Arm, W.Where.Block) &&
             any_of(Facts.Calls.targets(I),
                    [&](uint32_t Callee) {
                      return Facts.Traffic.isCollective(Callee);
                    }) &&
             Facts.leadsTo(W.Where, Facts.Paths.endOf(Function, Test));
    });
  };
  return Variable && IsTold(Block, Own) &&
         any_of(Elsewhere, [&](BlockId Other) {
           return Flow.successors(Other).size() == 2 &&
                  !is_contained(Own, Other) &&
                  testedVariable(Other) == Variable && IsTold(Other, Elsewhere);
         });
}

/// A branch that only some ranks get to parts them too, whatever it tests.
void Comparison::lookInside(unsigned Way) {
  const Arm Own = arm(Way), Other = arm(!Way);
  const std::vector<BlockId> Elsewhere = Facts.Traffic.blocksOf(Other.Paths);
  const DenseSet<BlockId> Shared(Elsewhere.begin(), Elsewhere.end());
  size_t Tried = 0;
  const std::vector<BlockId> Inside = Facts.Traffic.blocksOf(Own.Paths);
  for (const BlockId B : Inside) {
    if (B == Branch || Shared.contains(B) || Flow.isLoopTest(B) ||
        !Flow.canFinish(B) || !Facts.Traffic.guardsCollective(Function, B))
      continue;
    const NodeId Condition = Facts.Graph.condition(Function, B);
    if (Facts.Tests.decide(Condition, Own.Known) ||
        ++Tried > caps::MaxInnerBranches || isTestedAlike(B, Inside, Elsewhere))
      continue;
    const bool IsDivergent = !Facts.Spread.of(Condition).Causes.empty();
    // A chain of tests for single ranks may cover all that the program is meant
    // for.
    if (IsDivergent && Facts.Tests.decide(Condition, {{}, {}, /*Rank=*/0}))
      continue;
    for (const unsigned Choice : {0, 1}) {
      Arm A = Own, Rest = Other;
      A.Paths.Through = B;
      A.Paths.Way = Choice;
      Facts.Tests.assume(Condition, Choice == 0, A.Known);
      if (!IsDivergent)
        Facts.Tests.assume(Condition, Choice == 0, Rest.Known);
      const size_t Before = Found.size();
      compare(A, Rest, Way);
      // Each way may have its own test for the same case, and its own call
      // behind it.
      for (Imbalance &New : drop_begin(Found, Before))
        for (Tally &T : New.More.Tallies)
          T.IsEvidence &=
              T.Least ||
              (New.Way != Way && is_contained(Inside, T.Example->Call.Block)) ||
              New.Tag != Imbalance::Uneven;
    }
  }
}

std::vector<Imbalance> Comparison::run(bool LooksInside) {
  compare(arm(0), arm(1), 0);
  if (Found.empty() && !Flow.isLoopTest(Branch))
    compareToJoin();
  if (LooksInside)
    for (const unsigned Way : {0, 1})
      lookInside(Way);
  return std::move(Found);
}

std::vector<Imbalance> mpitidy::findImbalances(uint32_t Function, BlockId Block,
                                               bool LooksInside,
                                               Summaries &Facts) {
  return Comparison(Function, Block, Facts).run(LooksInside);
}
