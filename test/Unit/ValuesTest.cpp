//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Summaries.h"
#include "gtest/gtest.h"

using namespace mpitidy;
using ir::Operand;

/// Has a function that returns 1, doubled three times.
static ir::Module doubling() {
  ir::Module M;
  ir::Function &F = M.Functions.emplace_back();
  F.Tag = ir::Function::Defined;
  ir::Block &B = F.Blocks.emplace_back();
  Operand Last = Operand::number(1);
  for (const ir::TempId Result : {1, 2, 3}) {
    ir::Instruction &I = B.emplace_back();
    I.Code = ir::Opcode::Compute;
    I.Operands = {Last, Last};
    I.Result = Result;
    Last = {Operand::Temp, Result};
  }
  B.emplace_back().Code = ir::Opcode::Return;
  B.back().Operands = {Last};
  return M;
}

TEST(ValuesTest, TellsWhichFunctionsItHadNoRoomFor) {
  const ir::Module M = doubling();
  const Program Code(M);
  summary::Summaries Roomy(Code, 100);
  EXPECT_EQ(Roomy.Graph.constant(Roomy.Graph.returned(0)), 8);
  EXPECT_TRUE(Roomy.Graph.starved().empty());

  summary::Summaries Full(Code, 1);
  EXPECT_EQ(Full.Graph.constant(Full.Graph.returned(0)), std::nullopt);
  EXPECT_EQ(Full.Graph.starved(), std::set<uint32_t>{0});
}
