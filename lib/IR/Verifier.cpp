//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Verifier.h"
#include "mpi-tidy/IR/Walk.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::ir;

namespace {

struct IndexChecker : FieldIgnorer {
  explicit IndexChecker(const ir::Module &M) : M(M) {}

  void text(uint64_t Id) { AreValid &= Id < M.Texts.size(); }
  void location(uint64_t Id) { AreValid &= Id < M.Locations.size(); }
  void type(uint64_t Id) { AreValid &= Id < M.Types.size(); }
  void function(uint64_t Id) { AreValid &= Id < M.Functions.size(); }
  void global(uint64_t Id) { AreValid &= Id < M.Globals.size(); }
  void field(uint64_t Id) { AreValid &= Id < M.Fields.size(); }

  const ir::Module &M;
  bool AreValid = true;
};

} // namespace

static bool hasItsOperands(const Instruction &I) {
  const size_t Count = I.Operands.size();
  switch (I.Code) {
  case Opcode::Jump:
  case Opcode::Abort:
    return Count == 0;
  case Opcode::Compute:
    return Count == (I.Op == Operator::Test || I.Op == Operator::Not ? 1 : 2);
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
  case Opcode::Derive:
  case Opcode::Opaque:
    return true;
  case Opcode::Call:
    return Count == I.Arguments.size() + 1;
  default:
    return Count == 1;
  }
}

// Each of these says what is wrong, or returns null.

static const char *findFault(const Instruction &I, const ir::Function &F) {
  auto IsLocal = [&](uint64_t Index) { return Index < F.Locals.size(); };
  if (!hasItsOperands(I))
    return "an instruction has the wrong operands";
  for (const Operand O : I.Operands)
    if (O.Tag == Operand::Local && !IsLocal(O.Value))
      return "an operand is an unknown local";
  for (const ir::Argument &A : I.Arguments)
    if (A.Variable && !IsLocal(*A.Variable))
      return "an argument is an unknown local";
  for (const BlockId Target : I.Targets)
    if (Target >= F.Blocks.size())
      return "a jump goes to an unknown block";
  return nullptr;
}

static const char *findFault(const ir::Function &F) {
  if (F.Blocks.empty() && F.Tag == ir::Function::Defined)
    return "it is defined, but has no block";
  if (F.NumParameters > F.Locals.size() ||
      (F.Communicator && *F.Communicator >= F.NumParameters))
    return "a parameter has no local";
  for (const Block &B : F.Blocks) {
    if (B.empty())
      return "a block is empty";
    for (const Instruction &I : B) {
      if (I.isTerminator() != (&I == &B.back()))
        return "a block must end in its only terminator";
      if (const char *Fault = findFault(I, F))
        return Fault;
    }
  }
  return nullptr;
}

static const char *findFault(const ir::Module &M) {
  if (M.Texts.empty() || M.Locations.empty() || M.Types.empty() ||
      M.Fields.empty())
    return "a table lacks its entry for 'none'";
  IndexChecker Indices(M);
  Walker<IndexChecker, true>(Indices).walk(M);
  if (!Indices.AreValid)
    return "an index lies past its table";
  for (auto [Id, L] : enumerate(M.Locations))
    if (!L.Spelling != !L.Expansion ||
        std::max({L.Spelling, L.Expansion, L.Generated}) >=
            std::max<size_t>(Id, 1))
      return "a location refers to one that is not earlier";
  for (auto [Id, T] : enumerate(M.Types))
    for (const ir::Type::Member &Part : T.Members)
      if (Part.Type >= Id)
        return "a type has a member that is not earlier";
  for (const Global &G : M.Globals)
    for (const Global::Element &E : G.Elements)
      if (E.Value.Tag == Operand::Local || E.Value.Tag == Operand::Temp)
        return "a global starts with a value of some function";
  return nullptr;
}

Error ir::verify(const Module &M) {
  if (const char *Fault = findFault(M))
    return createStringError(Fault);
  for (const Function &F : M.Functions)
    if (const char *Fault = findFault(F))
      return createStringError("in '" + F.Name + "': " + Fault);
  return Error::success();
}
