//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the two drivers tell the engine, and what they trace.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Dataflow/Dataflow.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Ranks/Ranks.h"
#include "gtest/gtest.h"

using namespace mpitidy;
using ir::Opcode;
using ir::Operand;
using llvm::ArrayRef;
using llvm::StringRef;

static constexpr Operand World{Operand::Constant, constant::CommWorld};

static Operand number(int64_t N) { return Operand::number(N); }
static Operand named(int64_t N) { return {Operand::Constant, N}; }

namespace {

/// Builds main(n) with the locals `rank` and `req`. Location N is on line N.
class DriverTest : public testing::Test {
protected:
  static constexpr Operand N{Operand::Local, 0}, Rank{Operand::Local, 1},
      Req{Operand::Local, 2};

  DriverTest() {
    ir::Function &Main = M.Functions.emplace_back();
    Main.Name = "main";
    Main.Tag = ir::Function::Defined;
    Main.IsMain = Main.ReachesMPI = true;
    Main.NumParameters = 1;
    for (const char *Name : {"n", "rank", "req"}) {
      ir::Local &L = Main.Locals.emplace_back();
      L.Name = M.Texts.size();
      L.Size = 4;
      M.Texts.emplace_back(Name);
    }
    for (unsigned Line = 1; Line != 10; ++Line)
      M.Locations.emplace_back().Line = Line;
    startBlock();
    emit(Opcode::Begin, {Rank, number(4)});
    emit(Opcode::Begin, {Req, number(4)});
  }

  void startBlock() { M.Functions[0].Blocks.emplace_back(); }

  ir::Instruction &emit(Opcode Code, ArrayRef<Operand> Operands,
                        ir::LocationId Line = 0) {
    ir::Instruction &I = M.Functions[0].Blocks.back().emplace_back();
    I.Code = Code;
    I.Operands.assign(Operands.begin(), Operands.end());
    I.Loc = Line;
    I.Size = 4;
    return I;
  }

  Operand load(Operand Variable, ir::LocationId Line = 0) {
    emit(Opcode::Load, Variable, Line).Result = ++NumTemps;
    return {Operand::Temp, NumTemps};
  }

  void call(StringRef Name, ArrayRef<Operand> Arguments, ir::LocationId Line) {
    const Operand Callee{Operand::Function, int64_t(M.Functions.size())};
    ir::Function &F = M.Functions.emplace_back();
    F.Name = Name;
    F.Tag = ir::Function::Modelled;
    F.ReachesMPI = true;
    ir::Instruction &I = emit(Opcode::Call, Callee, Line);
    for (const Operand O : Arguments) {
      I.Operands.push_back(O);
      I.Arguments.emplace_back().ElementSize = 4;
    }
  }

  void send(Operand To, ir::LocationId Line) {
    call("MPI_Bsend",
         {N, number(0), named(*findConstant("MPI_INT")), To, number(0), World},
         Line);
  }

  /// These end the block, and start the next.
  void jump(ir::BlockId To) {
    emit(Opcode::Jump, {}).Targets[0] = To;
    startBlock();
  }
  void branch(Operand Condition, ir::BlockId Then, ir::BlockId Else) {
    ir::Instruction &I = emit(Opcode::Branch, Condition);
    I.Targets[0] = Then;
    I.Targets[1] = Else;
    startBlock();
  }

  /// Ends main, and runs it on \p Size ranks or else by itself.
  void run(std::optional<int64_t> Size) {
    emit(Opcode::Return, number(0));
    const Program Code(M);
    const Limits Budget;
    Statistics Stats;
    auto Always = [](uint32_t) { return FollowPolicy::Always; };
    Context Ctx(Code, {Size}, Budget, Always, Stats);
    llvm::raw_string_ostream OS(Trace);
    Ctx.Trace = &OS;
    uint64_t Steps = 0;
    if (Size)
      Outcome = runRanks(Ctx, 0);
    else
      EXPECT_TRUE(runDataflow(Ctx, 0, Steps));
  }

  testing::AssertionResult traces(StringRef Text) const {
    if (StringRef(Trace).contains(Text))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the trace is:\n" << Trace;
  }

  ir::Module M;
  ir::TempId NumTemps = 0;
  JobOutcome Outcome;
  std::string Trace;
};

} // namespace

using Lines = std::vector<ir::LocationId>;

TEST_F(DriverTest, AJobListsOnlyTheCallsThatItMatched) {
  call("MPI_Comm_rank", {World, Rank}, 1);
  call("MPI_Barrier", World, 2);
  send(number(0), 3);
  run(2);
  EXPECT_TRUE(Outcome.HasFinished);
  EXPECT_TRUE(Outcome.Stops.empty());
  EXPECT_EQ(Outcome.MatchedCalls, Lines{2});
  EXPECT_TRUE(traces("rank 1: MPI_Barrier(MPI_COMM_WORLD) at line 2\n"));
}

TEST_F(DriverTest, EachStopIsListedOnce) {
  branch(load(N, 1), 1, 2);
  call("MPI_Barrier", World, 2);
  jump(2);
  send(Operand(), 3);
  run(2);
  ASSERT_EQ(Outcome.Stops.size(), 1U);
  EXPECT_EQ(Outcome.Stops[0].Reason, "a rank argument of unknown value");
  EXPECT_EQ(Outcome.Stops[0].Loc, 3U);
  EXPECT_EQ(Outcome.Obstacle, Outcome.Stops[0].Reason);
  EXPECT_EQ(Outcome.MatchedCalls, Lines{2});
  EXPECT_TRUE(traces("rank 0: fork at line 1 on a condition\n"));
  EXPECT_TRUE(traces("path 2 of a job of size 2\n"));
  EXPECT_TRUE(traces("stopped at line 3 by a rank argument"));
}

TEST_F(DriverTest, AStopAtABranchTakesTheNearestLocation) {
  load(N, 4);
  branch(Operand(), 1, 2);
  call("MPI_Barrier", World, 5);
  jump(2);
  jump(3);
  run(2);
  ASSERT_EQ(Outcome.Stops.size(), 1U);
  EXPECT_EQ(Outcome.Stops[0].Loc, 4U);
  EXPECT_TRUE(Outcome.MatchedCalls.empty());
}

TEST_F(DriverTest, ATraceShowsVariablesFactsAndRequests) {
  call("MPI_Comm_rank", {World, Rank}, 1);
  call("MPI_Ibarrier", {World, Req}, 2);
  branch(load(Rank), 1, 2);
  load(N, 3);
  jump(2);
  run(std::nullopt);
  EXPECT_TRUE(traces("main, block 1, line 3\n  state 1 of 1\n"));
  EXPECT_TRUE(traces("    rank = rank#"));
  EXPECT_TRUE(traces("    req = request#"));
  EXPECT_TRUE(traces("    facts: rank#"));
  EXPECT_TRUE(traces(": active, from MPI_Ibarrier at line 2\n"));
  EXPECT_TRUE(traces("join: 2 states into 1\n"));
}

TEST_F(DriverTest, ATraceMarksWidening) {
  jump(1);
  branch(load(N, 1), 2, 3);
  emit(Opcode::Store, {N, Operand()}, 2);
  jump(1);
  run(std::nullopt);
  EXPECT_TRUE(
      traces("widening at main, block 1, line 1: the invariant holds\n"));
}
