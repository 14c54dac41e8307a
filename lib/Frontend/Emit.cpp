//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Appends instructions to the current block.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

Operand mpitidy::toOperand(const llvm::APSInt &Number) {
  if (Number.getBitWidth() > 64)
    return {};
  return Operand::number(Number.isSigned() ? Number.getSExtValue()
                                           : int64_t(Number.getZExtValue()));
}

static ir::Scalar classify(QualType Type) {
  if (Type->isBooleanType())
    return ir::Scalar::Boolean;
  if (Type->isUnsignedIntegerType() && !Type->isEnumeralType())
    return ir::Scalar::Unsigned;
  return Type->isIntegralOrEnumerationType() || Type->isPointerType() ||
                 Type->isReferenceType()
             ? ir::Scalar::Signed
             : ir::Scalar::Untracked;
}

ir::Instruction &FunctionBuilder::emit(Opcode Code, ArrayRef<Operand> Operands,
                                       int64_t Size) {
  // What follows an abort within an expression is never reached.
  if (!F.Blocks[Current].empty() &&
      F.Blocks[Current].back().Code >= Opcode::Jump) {
    Current = F.Blocks.size();
    F.Blocks.emplace_back();
  }
  ir::Instruction &I = F.Blocks[Current].emplace_back();
  I.Code = Code;
  I.Operands.assign(Operands.begin(), Operands.end());
  I.Size = Size;
  // No message points at the others, or into a library.
  if (!IsLibraryCode &&
      !llvm::is_contained({Opcode::Move, Opcode::Erase, Opcode::Compute,
                           Opcode::Narrow, Opcode::Jump, Opcode::Branch},
                          Code))
    I.Loc = Module.location(Loc);
  return I;
}

Operand FunctionBuilder::result(ir::Instruction &I) {
  const Operand Temp = newTemp();
  I.Result = Temp.Value;
  return Temp;
}

Operand FunctionBuilder::newLocal(StringRef Name, SourceLocation At,
                                  int64_t Size) {
  F.Locals.push_back({Module.text(Name), Module.location(At), Size});
  return {Operand::Local, int64_t(F.Locals.size() - 1)};
}

void FunctionBuilder::move(Operand Into, Operand Value) {
  emit(Opcode::Move, Value).Result = Into.Value;
}

Operand FunctionBuilder::compute(ir::Operator Op, ArrayRef<Operand> Operands,
                                 ir::Scalar Type) {
  ir::Instruction &I = emit(Opcode::Compute, Operands);
  I.Op = Op;
  I.Type = Type;
  return result(I);
}

Operand FunctionBuilder::offset(Operand Address, Operand Index, int64_t Scale) {
  return result(emit(Opcode::Offset, {Address, Index}, Scale));
}

Operand FunctionBuilder::offset(Operand Address, int64_t Bytes) {
  return Bytes ? offset(Address, Operand::number(Bytes)) : Address;
}

Operand FunctionBuilder::load(Operand Address, QualType Type, ir::TextId Name) {
  if (Type->isAtomicType())
    return call(Primitive::MemoryFence, Address);
  ir::Instruction &I = emit(Opcode::Load, Address, Module.sizeOf(Type));
  I.Type = classify(Type);
  I.IsVolatile = Type.isVolatileQualified();
  I.Name = Name;
  return result(I);
}

void FunctionBuilder::store(Operand Address, QualType Type, Operand Value) {
  if (Type->isAtomicType()) {
    call(Primitive::MemoryFence, {Address, Value});
    return;
  }
  ir::Instruction &I =
      emit(Opcode::Store, {Address, Value}, Module.sizeOf(Type));
  I.Type = classify(Type);
  I.IsVolatile = Type.isVolatileQualified();
}

void FunctionBuilder::copy(Operand To, Operand From, Operand Bytes,
                           ir::TextId Name) {
  emit(Opcode::Copy, {To, From, Bytes}).Name = Name;
}

void FunctionBuilder::zero(Operand Address, Operand Bytes) {
  emit(Opcode::Fill, {Address, Bytes, Operand::number(0)}, 1);
}

Operand FunctionBuilder::opaque(StringRef What, ArrayRef<Operand> Operands) {

  ir::Instruction &I = emit(Opcode::Opaque, Operands);
  I.Name = Module.text(What);
  return result(I);
}

Operand FunctionBuilder::call(Operand Callee, ArrayRef<Passed> Arguments) {
  ir::Instruction &I = emit(Opcode::Call, Callee);
  for (const Passed &Argument : Arguments) {
    I.Operands.push_back(Argument.Value);
    I.Arguments.push_back(Argument.Info);
  }
  return result(I);
}

Operand FunctionBuilder::call(Primitive B, ArrayRef<Operand> Arguments) {
  return call(
      Module.primitive(B),
      llvm::map_to_vector(Arguments, [](Operand O) { return Passed{O, {}}; }));
}

Operand FunctionBuilder::dynamicSize(QualType Type) {
  const VariableArrayType *Array = AST.getAsVariableArrayType(Type);
  if (!Array)
    return Operand::number(Module.sizeOf(Type));
  const Operand Count = operand(Array->getSizeExpr());
  return compute(ir::Operator::Multiply,
                 {Count, dynamicSize(Array->getElementType())});
}

void FunctionBuilder::when(Operand Condition, llvm::function_ref<void()> Body) {
  const ir::BlockId Then = F.Blocks.size();
  F.Blocks.resize(Then + 2);
  ir::Instruction &Branch = emit(Opcode::Branch, Condition);
  Branch.Targets[0] = Current = Then;
  Branch.Targets[1] = Then + 1;
  Body();
  emit(Opcode::Jump, {}).Targets[0] = Then + 1;
  Current = Then + 1;
}
