//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Writer.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace mpitidy::ir;

ModuleWriter::ModuleWriter(Module &M) : M(M) {
  for (TextId Id = 1; Id != M.Texts.size(); ++Id)
    Texts[M.Texts[Id]] = Id;
  for (FieldId Id = 1; Id != M.Fields.size(); ++Id)
    Fields[M.Fields[Id].Symbol] = Id;
  for (auto [Id, F] : llvm::enumerate(M.Functions))
    if (F.Tag == Function::Modelled)
      Modelled[F.Name] = {Operand::Function, int64_t(Id)};
}

TextId ModuleWriter::text(llvm::StringRef Text) {
  if (Text.empty())
    return 0;
  auto [It, IsNew] = Texts.try_emplace(Text, M.Texts.size());
  if (IsNew)
    M.Texts.emplace_back(Text);
  return It->second;
}

Operand ModuleWriter::modelled(llvm::StringRef Name) {
  auto [It, IsNew] = Modelled.try_emplace(
      Name, Operand{Operand::Function, int64_t(M.Functions.size())});
  if (IsNew) {
    Function &F = M.Functions.emplace_back();

    F.Name = Name;
    F.Tag = Function::Modelled;

    F.IsSilent = true;
  }
  return It->second;
}

FieldId ModuleWriter::field(llvm::StringRef Symbol, llvm::StringRef Name) {
  auto [It, IsNew] = Fields.try_emplace(Symbol, M.Fields.size());
  if (IsNew)
    M.Fields.push_back({Symbol.str(), text(Name)});
  return It->second;
}

void ModuleWriter::countCall(LocationId Loc, llvm::StringRef Name,
                             const Routine *Model, bool HasArguments,
                             bool IsLowered) {
  if (Model ? !Model->isChecked() : !HasArguments) {
    M.Calls.push_back({Loc, MPICall::Trivial});
    return;
  }
  M.Calls.push_back(
      {Loc, Model && IsLowered ? MPICall::Lowered : MPICall::Omitted});
  if (!Model)
    addGap(GapKind::Routine, Loc, Name);
}

FunctionWriter::FunctionWriter(ModuleWriter &Tables, Function &F)
    : F(F), Tables(Tables) {
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B)
      NumTemps = std::max<int64_t>(NumTemps, I.Result);
}

Instruction &FunctionWriter::emit(Opcode Code, llvm::ArrayRef<Operand> Operands,
                                  int64_t Size) {
  // What follows a jump or an abort is never reached.
  if (!F.Blocks[Current].empty() && F.Blocks[Current].back().isTerminator())
    Current = newBlock();
  Instruction &I = F.Blocks[Current].emplace_back();
  I.Code = Code;
  I.Operands.assign(Operands.begin(), Operands.end());
  I.Size = Size;
  I.Loc = locate(Code);
  return I;
}

Operand FunctionWriter::result(Instruction &I) {
  const Operand Temp = newTemp();
  I.Result = Temp.Value;
  return Temp;
}

Operand FunctionWriter::derive(llvm::ArrayRef<Operand> Sources) {
  if (llvm::none_of(Sources, [](Operand O) { return O.Tag == Operand::Temp; }))
    return {};
  return result(emit(Opcode::Derive, Sources));
}

Operand FunctionWriter::member(Operand Object, int64_t Bytes, FieldId Field) {
  Instruction &I = emit(Opcode::Offset, {Object, Operand::number(Bytes)}, 1);
  I.Member = Field;
  return result(I);
}

Operand FunctionWriter::call(Operand Callee, llvm::ArrayRef<Passed> Arguments) {
  Instruction &I = emit(Opcode::Call, Callee);
  for (const Passed &Each : Arguments) {
    I.Operands.push_back(Each.Value);
    I.Arguments.push_back(Each.Info);
  }
  return result(I);
}

Operand FunctionWriter::call(Primitive B, llvm::ArrayRef<Operand> Arguments) {
  return call(
      Tables.modelled(primitiveName(B)),
      llvm::map_to_vector(Arguments, [](Operand O) { return Passed{O, {}}; }));
}

void FunctionWriter::jump(BlockId To) {
  emit(Opcode::Jump, {}).Targets[0] = To;
}

void FunctionWriter::branch(Operand Condition, BlockId Then, BlockId Else) {
  Instruction &I = emit(Opcode::Branch, Condition);
  I.Targets[0] = Then;
  I.Targets[1] = Else;
}

Operand FunctionWriter::newLocal(llvm::StringRef Name, LocationId At,
                                 int64_t Size) {
  F.Locals.push_back({Tables.text(Name), At, Size});
  return {Operand::Local, int64_t(F.Locals.size() - 1)};
}

BlockId FunctionWriter::newBlock() {
  F.Blocks.emplace_back();
  return F.Blocks.size() - 1;
}

void mpitidy::ir::listUses(Function &F) {
  F.IsSilent = true;
  for (const Block &B : F.Blocks) {
    for (const Instruction &I : B) {
      if (I.Code != Opcode::Call)
        continue;
      if (I.Operands[0].Tag != Operand::Function)
        F.IsSilent = false;
      else if (!llvm::is_contained(F.Uses, I.Operands[0].Value))
        F.Uses.push_back(I.Operands[0].Value);
    }
  }
  F.SparesRequests = F.IsSilent && !F.Dialect.CollectsObjects;
}
