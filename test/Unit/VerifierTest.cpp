//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests that the verifier tells malformed IR from its well-formed twin.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Verifier.h"
#include "gtest/gtest.h"

using namespace mpitidy::ir;

/// A function that loads its one local, and returns that in a second block.
static Module wellFormed() {
  Module M;
  Function &F = M.Functions.emplace_back();
  F.Tag = Function::Defined;
  F.Locals.resize(1);
  F.Blocks = {Block(2), Block(1)};
  Instruction &Load = F.Blocks[0][0], &Jump = F.Blocks[0][1];
  Load.Code = Opcode::Load;
  Load.Result = 1;
  Load.Size = 4;
  Load.Operands = {{Operand::Local, 0}};
  Jump.Code = Opcode::Jump;
  Jump.Targets[0] = 1;
  F.Blocks[1][0].Code = Opcode::Return;
  F.Blocks[1][0].Operands = {{Operand::Temp, 1}};
  return M;
}

static bool isRejected(const Module &M) { return llvm::errorToBool(verify(M)); }

TEST(Verifier, AcceptsWellFormed) { EXPECT_FALSE(isRejected(wellFormed())); }

TEST(Verifier, RejectsMissingBlock) {
  Module M = wellFormed();
  M.Functions[0].Blocks.pop_back();
  EXPECT_TRUE(isRejected(M));
}

TEST(Verifier, RejectsMissingLocal) {
  Module M = wellFormed();
  M.Functions[0].Locals.clear();
  EXPECT_TRUE(isRejected(M));
}

TEST(Verifier, RejectsMissingTerminator) {
  Module M = wellFormed();
  M.Functions[0].Blocks[0].pop_back();
  EXPECT_TRUE(isRejected(M));
}
