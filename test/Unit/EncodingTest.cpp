//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

static ir::Module sample() {
  ir::Module M;
  M.Texts.emplace_back("x");
  M.Locations.push_back({1, 10, 2, 3});
  M.Locations.push_back({1, 10, 2, 3, /*Spelling=*/1, /*Expansion=*/1});
  M.Types.push_back({{}, ir::Type::Signed, 1, 1, 4});
  M.Globals.emplace_back().Elements.push_back({0, 4, Operand::number(-7)});
  ir::Function &F = M.Functions.emplace_back();
  F.Name = F.Symbol = "f";
  F.Tag = ir::Function::Defined;
  F.Locals.push_back({1, 2, 4});
  ir::Block &B = F.Blocks.emplace_back(2);
  B[0].Code = Opcode::Store;
  B[0].Operands = {{Operand::Local, 0}, {Operand::Global, 0}};
  B[0].Loc = 2;
  B[1].Code = Opcode::Jump;
  return M;
}

static bool isAccepted(StringRef Bytes) {
  return !errorToBool(ir::decode(Bytes).takeError());
}

TEST(EncodingTest, KeepsEveryByte) {
  const std::string Bytes = ir::encode(sample());
  const ir::Module M = cantFail(ir::decode(Bytes));
  EXPECT_EQ(ir::encode(M), Bytes);
  EXPECT_EQ(M.Globals[0].Elements[0].Value.Value, -7);
  EXPECT_EQ(M.Locations[M.Functions[0].Blocks[0][0].Loc].Spelling, 1U);
}

TEST(EncodingTest, RejectsTooLittleAndTooMuch) {
  const std::string Bytes = ir::encode(sample());
  for (size_t Size = 0; Size != Bytes.size(); ++Size)
    EXPECT_FALSE(isAccepted(Bytes.substr(0, Size))) << Size;
  EXPECT_FALSE(isAccepted(Bytes + '\0'));
}

TEST(EncodingTest, RejectsEndlessNumbers) {
  const std::string Padded = std::string(20, '\x80') + '\0';
  int64_t Signed = 0;
  uint64_t Unsigned = 0;
  Decoder First(Padded), Second(Padded);
  First.number(Signed);
  Second.number(Unsigned);
  EXPECT_FALSE(First.succeeded());
  EXPECT_FALSE(Second.succeeded());
}

TEST(EncodingTest, RejectsWhatTheAnalysisWouldTripOver) {
  using Damage = void (*)(ir::Module &, ir::Block &);
  const Damage All[] = {
      [](ir::Module &, ir::Block &B) { B[0].Loc = 3; },
      [](ir::Module &, ir::Block &B) { B[0].Operands[0].Value = 1; },
      [](ir::Module &, ir::Block &B) { B[0].Operands[1].Value = 1; },
      [](ir::Module &, ir::Block &B) { B[0].Operands.pop_back(); },
      [](ir::Module &, ir::Block &B) { B[1].Targets[0] = 1; },
      [](ir::Module &, ir::Block &B) { B.pop_back(); },
      [](ir::Module &, ir::Block &B) { B.clear(); },
      [](ir::Module &M, ir::Block &) { M.Locations[2].Spelling = 2; },
      [](ir::Module &M, ir::Block &) {
        M.Types[1].Members.push_back({0, 1, 1});
      },
      [](ir::Module &M, ir::Block &) { M.Functions[0].NumParameters = 2; },
      [](ir::Module &M, ir::Block &) { M.Functions[0].Uses = {1}; },
  };
  for (auto [Index, Apply] : enumerate(All)) {
    ir::Module M = sample();
    Apply(M, M.Functions[0].Blocks[0]);
    EXPECT_FALSE(isAccepted(ir::encode(M))) << Index;
  }
}

TEST(EncodingTest, ResultsSurviveAndTheOldestGoFirst) {
  FunctionResult Result;
  Result.Stats["runs"] = 3;
  Result.Findings.push_back({checkNames().front(), {4, "text"}});
  ResultCache Written;
  for (const Digest Key : {1, 2, 3})
    Written.insert(Key, Result);
  Written.find(1);
  Written.trim(2);
  const std::string Bytes = Written.encode();

  ResultCache Read;
  EXPECT_TRUE(errorToBool(Read.decode(StringRef(Bytes).drop_back())));
  EXPECT_FALSE(Read.find(1));
  cantFail(Read.decode(Bytes));
  EXPECT_FALSE(Read.find(2));
  EXPECT_EQ(Read.find(1)->Findings[0].Warning.Text, "text");
  EXPECT_EQ(Read.find(3)->Stats, Result.Stats);
}
