//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/IR/Walk.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::ir;

namespace {

struct ModuleEncoder : Encoder {
  void text(uint64_t Id) { number(Id); }
  void location(uint64_t Id) { number(Id); }
  void type(uint64_t Id) { number(Id); }
  void function(uint64_t Id) { number(Id); }
  void global(uint64_t Id) { number(Id); }
  void holder(uint64_t Id) { number(Id); }
};

class ModuleDecoder : public Decoder {
public:
  ModuleDecoder(StringRef Bytes, const Module &M) : Decoder(Bytes), M(M) {}

  void text(TextId &Id) { index(Id, M.Texts.size()); }
  void location(LocationId &Id) { index(Id, M.Locations.size()); }
  void type(TypeId &Id) { index(Id, M.Types.size()); }
  template <typename T> void function(T &Id) { index(Id, M.Functions.size()); }
  void global(int64_t &Id) { index(Id, M.Globals.size()); }
  void holder(uint32_t &Id) { index(Id, M.Holders.size()); }

private:
  template <typename T> void index(T &Id, size_t Size) {
    uint32_t Index = 0;
    number(Index);
    Id = require(Index < Size) ? Index : 0;
  }

  const Module &M;
};

} // namespace

static bool hasItsOperands(const Instruction &I) {
  const size_t Count = I.Operands.size();
  switch (I.Code) {
  case Opcode::Jump:
  case Opcode::Abort:
    return Count == 0;
  case Opcode::Compute:
    return Count == (I.Op >= Operator::Test ? 1 : 2);
  case Opcode::Offset:
  case Opcode::Store:
    return Count == 2;
  case Opcode::Copy:
  case Opcode::Fill:
    return Count == 3;
  case Opcode::Begin:
    return Count == 2 && I.Operands[0].Tag == Operand::Local;
  case Opcode::End:
    return Count == 1 && I.Operands[0].Tag == Operand::Local;
  case Opcode::Opaque:
    return true;
  case Opcode::Call:
    return Count == I.Arguments.size() + 1;
  default:
    return Count == 1;
  }
}

static bool isWellFormed(const Instruction &I, const ir::Function &F) {
  auto IsLocal = [&](uint64_t Index) { return Index < F.Locals.size(); };
  return hasItsOperands(I) &&
         all_of(I.Operands,
                [&](Operand O) {
                  return O.Tag != Operand::Local || IsLocal(O.Value);
                }) &&
         all_of(I.Arguments,
                [&](const ir::Argument &A) {
                  return !A.Variable || IsLocal(*A.Variable);
                }) &&
         all_of(ArrayRef(I.Targets, I.numTargets()),
                [&](BlockId B) { return B < F.Blocks.size(); });
}

static bool isWellFormed(const ir::Function &F) {
  for (const Block &B : F.Blocks) {
    if (B.empty())
      return false;
    for (const Instruction &I : B)
      if ((I.Code >= Opcode::Jump) != (&I == &B.back()) || !isWellFormed(I, F))
        return false;
  }
  return F.Blocks.empty() == (F.Tag != ir::Function::Defined) &&
         F.NumParameters <= F.Locals.size() &&
         (!F.Communicator || *F.Communicator < F.NumParameters);
}

/// Whether the tables have their entry for "none", and no cycles.
static bool hasSoundTables(const ir::Module &M) {
  for (auto [Id, L] : enumerate(M.Locations))
    if (!L.Spelling != !L.Expansion ||
        (L.Spelling && std::max(L.Spelling, L.Expansion) >= Id))
      return false;
  for (auto [Id, T] : enumerate(M.Types))
    for (const ir::Type::Member &Part : T.Members)
      if (Part.Type >= Id)
        return false;
  for (const Global &G : M.Globals)
    for (const Global::Element &E : G.Elements)
      if (E.Value.Tag == Operand::Local || E.Value.Tag == Operand::Temp)
        return false;
  return !M.Texts.empty() && !M.Locations.empty() && !M.Types.empty();
}

std::string ir::encode(const Module &Unit) {
  ModuleEncoder Out;
  Walker<ModuleEncoder, true>(Out).walk(Unit);
  return std::move(Out.Bytes);
}

Expected<ir::Module> ir::decode(StringRef Bytes) {
  Module M;
  ModuleDecoder In(Bytes, M);
  Walker<ModuleDecoder, false>(In).walk(M);
  if (!In.succeeded() || !hasSoundTables(M) ||
      !all_of(M.Functions, [](const Function &F) { return isWellFormed(F); }))
    return createStringError("malformed IR");
  return M;
}
