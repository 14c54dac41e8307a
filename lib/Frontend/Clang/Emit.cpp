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

ir::LocationId FunctionBuilder::locate(Opcode Code) {
  // No message points at these, or into a library.
  if (IsLibraryCode ||
      llvm::is_contained({Opcode::Move, Opcode::Erase, Opcode::Compute,
                          Opcode::Narrow, Opcode::Derive, Opcode::Jump},
                         Code))
    return 0;
  return Module.location(Loc);
}

Operand FunctionBuilder::newLocal(StringRef Name, SourceLocation At,
                                  int64_t Size) {
  return FunctionWriter::newLocal(Name, Module.location(At), Size);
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

Operand FunctionBuilder::dynamicSize(QualType Type) {
  const VariableArrayType *Array = AST.getAsVariableArrayType(Type);
  if (!Array)
    return Operand::number(Module.sizeOf(Type));
  const Operand Count = operand(Array->getSizeExpr());
  return compute(ir::Operator::Multiply,
                 {Count, dynamicSize(Array->getElementType())});
}

void FunctionBuilder::when(Operand Condition, llvm::function_ref<void()> Body) {
  const ir::BlockId Then = newBlock(), After = newBlock();
  branch(Condition, Then, After);
  Current = Then;
  Body();
  jump(After);
  Current = After;
}

void FunctionBuilder::repeat(Operand First, Operand End,
                             llvm::function_ref<void(Operand)> Body) {
  const QualType Type = AST.getPointerDiffType();
  const Operand Counter = newLocal("", Loc, Module.sizeOf(Type));
  begin(Counter);
  store(Counter, Type, First);
  const ir::BlockId Head = newBlock(), Turn = newBlock(), After = newBlock();
  jump(Head);
  Current = Head;
  branch(compute(ir::Operator::Less, {load(Counter, Type), End}), Turn, After);
  Current = Turn;
  Body(load(Counter, Type));
  store(Counter, Type,
        compute(ir::Operator::Add, {load(Counter, Type), Operand::number(1)}));
  jump(Head);
  Current = After;
}
