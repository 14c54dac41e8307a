//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests ControlFlow and Liveness on small functions that are written directly
/// in the IR.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Liveness.h"
#include "gtest/gtest.h"

using namespace mpitidy::ir;

using Ids = std::vector<uint32_t>;

static Operand temp(TempId Id) { return {Operand::Temp, Id}; }

static Instruction make(Opcode Code, TempId Result = 0,
                        std::initializer_list<Operand> Operands = {}) {
  Instruction I;
  I.Code = Code;
  I.Result = Result;
  I.Operands = Operands;
  return I;
}

static Instruction jump(BlockId To) {
  Instruction I = make(Opcode::Jump);
  I.Targets[0] = To;
  return I;
}

static Instruction branch(BlockId Then, BlockId Else) {
  Instruction I = make(Opcode::Branch, 0, {Operand()});
  I.Targets[0] = Then;
  I.Targets[1] = Else;
  return I;
}

static Instruction leave(Operand Result = {}) {
  return make(Opcode::Return, 0, {Result});
}

/// No call in \p Blocks returns.
static ControlFlow flowOf(std::vector<Block> Blocks) {
  Function F;
  F.Locals.resize(1);
  F.Blocks = std::move(Blocks);
  return {F, [](const Instruction &) { return false; }};
}

static Ids blocksOf(const Loop &L) {
  Ids Blocks;
  for (const BlockId B : L.Blocks.set_bits())
    Blocks.push_back(B);
  return Blocks;
}

/// The step of a loop whose body does each `local Op= amount` of \p Updates.
static std::optional<int64_t>
stepOf(std::initializer_list<std::pair<Operator, int64_t>> Updates) {
  const Operand Counter{Operand::Local, 0};
  Block Body;
  for (auto [Op, Amount] : Updates) {
    Body.push_back(make(Opcode::Load, 1, {Counter}));
    Body.push_back(
        make(Opcode::Compute, 2, {temp(1), Operand::number(Amount)}));
    Body.back().Op = Op;
    Body.push_back(make(Opcode::Store, 0, {Counter, temp(2)}));
  }
  Body.push_back(jump(1));
  const ControlFlow Flow = flowOf({{jump(1)}, {branch(2, 3)}, Body, {leave()}});
  const Loop *L = Flow.loopAt(1);
  if (!L || L->Variables.size() != 1)
    return std::nullopt;
  return L->Variables.front().Step;
}

TEST(ControlFlowTest, ArmsComeInSourceOrderAndMeetAgain) {
  const ControlFlow Flow =
      flowOf({{branch(3, 2)}, {leave()}, {jump(1)}, {jump(1)}});
  EXPECT_EQ(Flow.order().vec(), (Ids{0, 3, 2, 1}));
  EXPECT_EQ(Flow.position(1), 3U);
  EXPECT_EQ(Flow.meetingPoint(0), 1U);
  EXPECT_EQ(Flow.meetingPoint(1), NoBlock);
  EXPECT_FALSE(Flow.loopAt(0));
}

TEST(ControlFlowTest, AnArmThatAbortsNeedNotMeetTheOther) {
  const ControlFlow Flow =
      flowOf({{branch(1, 2)}, {make(Opcode::Abort)}, {leave()}});
  EXPECT_TRUE(Flow.canFinish(0));
  EXPECT_FALSE(Flow.canFinish(1));
  EXPECT_EQ(Flow.meetingPoint(0), 2U);
}

TEST(ControlFlowTest, NothingFollowsACallThatCannotReturn) {
  const ControlFlow Flow =
      flowOf({{make(Opcode::Call, 0, {Operand()}), jump(1)}, {leave()}});
  EXPECT_EQ(Flow.order().vec(), Ids{0});
}

TEST(ControlFlowTest, AnOuterLoopContainsTheInnerOne) {
  const ControlFlow Flow = flowOf({{jump(1)},
                                   {branch(2, 5)},
                                   {branch(3, 4)},
                                   {jump(2)},
                                   {jump(1)},
                                   {leave()}});
  ASSERT_TRUE(Flow.loopAt(1) && Flow.loopAt(2));
  EXPECT_EQ(blocksOf(*Flow.loopAt(1)), (Ids{1, 2, 3, 4}));
  EXPECT_EQ(blocksOf(*Flow.loopAt(2)), (Ids{2, 3}));
  EXPECT_EQ(Flow.meetingPoint(2), 4U);
}

TEST(ControlFlowTest, AnAbortIsNotTheTestOfALoop) {
  const ControlFlow Flow = flowOf({{jump(1)},
                                   {branch(2, 3)},
                                   {make(Opcode::Abort)},
                                   {branch(1, 4)},
                                   {leave()}});
  EXPECT_FALSE(Flow.isLoopTest(1));
  EXPECT_TRUE(Flow.isLoopTest(3));
}

TEST(ControlFlowTest, ACycleWithTwoEntriesHasOneHead) {
  const ControlFlow Flow =
      flowOf({{branch(1, 2)}, {jump(2)}, {branch(1, 3)}, {leave()}});
  EXPECT_NE(!Flow.loopAt(1), !Flow.loopAt(2));
}

TEST(ControlFlowTest, AStepDividesEveryUpdate) {
  EXPECT_EQ(stepOf({{Operator::Add, 2}}), 2);
  EXPECT_EQ(stepOf({{Operator::Add, 4}, {Operator::Add, 6}}), 2);
  EXPECT_EQ(stepOf({{Operator::Subtract, 3}}), -3);
  EXPECT_EQ(stepOf({{Operator::Add, 1}, {Operator::Subtract, 1}}), 0);
  EXPECT_EQ(stepOf({{Operator::Multiply, 2}}), 0);
}

TEST(LivenessTest, ATemporaryLivesUntilItsLastUse) {
  Function F;
  F.Blocks = {{make(Opcode::Move, 1, {Operand::number(1)}), jump(1)},
              {make(Opcode::Move, 2, {temp(1)}), branch(1, 2)},
              {leave(temp(1))}};
  const Liveness Live(F, flowOf(F.Blocks));
  EXPECT_TRUE(Live.liveTemps(0).empty());
  EXPECT_EQ(Live.liveTemps(1).vec(), Ids{1});
  EXPECT_EQ(Live.dyingTemps(1, 0).vec(), Ids{2});
  EXPECT_EQ(Live.dyingTemps(2, 0).vec(), Ids{1});
}
