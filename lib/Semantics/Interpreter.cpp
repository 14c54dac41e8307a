//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;
using ir::Opcode;
using ir::Operand;

Observer::~Observer() = default;

Value mpitidy::evaluate(Operand O, const State &S) {
  switch (O.Tag) {
  case Operand::Temp:
    return S.temp(O.Value);
  case Operand::Local:
    return Value::pointer(S.context().localRegion(O.Value));
  case Operand::Global:
    return Value::pointer(S.context().Regions.global(O.Value));
  default:
    return Value::literal(O);
  }
}

/// Gives the variables that main can reach the values that they start with.
static void initializeGlobals(State &S) {
  Context &Ctx = S.context();
  const ir::Module &M = Ctx.Code.module();
  for (const uint32_t Function :
       Ctx.Code.reachable(Ctx.PC.Function - M.Functions.data())) {
    for (const uint32_t Index : Ctx.Code.globals(Function)) {
      const ir::Global &G = M.Globals[Index];
      // Its value is no input, which might be any, but one that we have lost.
      if (G.HasSeveralStarts)
        S.clobber(Value::pointer(Ctx.Regions.global(Index)), std::nullopt,
                  Origin::Merged);
      if (!G.HasKnownStart || G.IsConstant)
        continue;
      const RegionId Id = Ctx.Regions.global(Index);
      S.createRegion(Id, Value::number(0), G.Size);
      for (const ir::Global::Element &E : G.Elements)
        S.store(Value::pointer(Id, E.Offset), E.Size, Value::literal(E.Value));
    }
  }
}

State mpitidy::initialState(Context &Ctx) {
  State S(Ctx);
  Ctx.IsFromMain = Ctx.PC.Function->IsMain;
  if (Ctx.IsFromMain)
    initializeGlobals(S);
  SmallVector<Value> Arguments;
  while (Arguments.size() != Ctx.PC.Function->NumParameters)
    Arguments.push_back(Value::number(
        Ctx.Math.fresh(Ctx.IsFromMain ? Origin::Replicated : Origin::Input)));
  if (const std::optional<int64_t> Count = Ctx.Inputs.numArguments();
      Count && !Arguments.empty())
    Arguments.front() = Value::number(*Count);
  if (Ctx.IsFromMain && !Ctx.PC.Function->HasStaticObjects)
    S.Life.Is = Lifecycle::NotStarted;
  enterFunction(Arguments, S);
  return S;
}

static Value offset(const ir::Instruction &I, const Value &Address,
                    const Value &Index, State &S) {
  Context &Ctx = S.context();
  const Integer Steps = S.asNumber(Index);
  Value Pointer = S.asPointer(Address);
  if (Steps == constant::Undefined) {
    notify(S, &Observer::undefinedIndexUsed, Ctx.siteOf(I), S);
    return Value::unknown();
  }
  if (Pointer.Tag == Value::Pointer)
    Pointer.Amount = Ctx.Math.addScaled(Pointer.Amount, Steps, I.Size);
  if (Pointer.Tag == Value::Pointer && I.Size > 1 && Steps.isConstant())
    Ctx.Arrays.insert(Pointer.Id);
  Pointer.Pointee = 0;
  return Pointer;
}

static Value narrow(const Value &Address, int64_t Size, const State &S) {
  Value Pointer = S.asPointer(Address);
  const Integer Begin = S.Known.resolve(Pointer.Amount);
  const bool Fits = Pointer.Tag == Value::Pointer && Begin.isConstant() &&
                    isUInt<32>(Begin.Constant) && isUInt<32>(Size);
  if (Fits) {
    Pointer.ArrayBegin = Begin.Constant;
    Pointer.ArraySize = Size;
  }
  return Pointer;
}

static Value load(const ir::Instruction &I, const Value &Address, State &S) {
  Context &Ctx = S.context();
  Range Bounds;
  if (I.Type != ir::Scalar::Signed)
    Bounds = {0, I.Type == ir::Scalar::Boolean ? 1 : Range::Max};
  const bool IsInWindow =
      accessMemory(I, Address, I.Size, /*IsWrite=*/false, S);
  if (I.Type == ir::Scalar::Untracked && !IsInWindow)
    return Value::unknown();
  if (IsInWindow)
    return Value::number(Ctx.Math.fresh(Origin::Remote, Bounds));

  Value V = S.load(Address, I.Size, Bounds);
  if (I.IsVolatile && !V.isReference())
    return Value::number(Ctx.Math.fresh(Origin::Merged, Bounds));
  const Value From = I.Name ? S.asPointer(Address) : Value();
  V.CopiedBy = From.Tag == Value::Pointer
                   ? Ctx.Records.addCopy({&I, From.Id, From.Amount})
                   : 0;
  return V;
}

static void store(const ir::Instruction &I, const Value &Address, Value V,
                  State &S) {
  Context &Ctx = S.context();
  accessMemory(I, Address, I.Size, /*IsWrite=*/true, S);
  if (I.Type == ir::Scalar::Untracked)
    return;
  if ((V.Tag == Value::Request || V.is(constant::RequestNull) ||
       (V.Tag == Value::Number && V.CopiedBy)) &&
      !accessArray(
          {Ctx.siteOf(I), nullptr, role::Requests, Address, 1, I.Size, {}},
          S)) {
    S.escape(V);
    return;
  }
  // Every load of the variable should give the same symbol.
  if (V.Tag == Value::Unknown)
    V = Value::number(S.asNumber(V));
  S.store(Address, I.Size, V);
}

static void copy(const ir::Instruction &I, ArrayRef<Value> Operands, State &S) {
  Context &Ctx = S.context();
  const Value To = S.asPointer(Operands[0]);
  const Value From = S.asPointer(Operands[1]);
  const Integer Bytes = S.asNumber(Operands[2]);
  accessMemory(I, From, Bytes, /*IsWrite=*/false, S);
  accessMemory(I, To, Bytes, /*IsWrite=*/true, S);
  uint32_t CopiedBy = 0;
  if (I.Name && From.Tag == Value::Pointer)
    CopiedBy = Ctx.Records.addCopy(
        {&I, From.Id, Ctx.Math.subtract(From.Amount, To.Amount)});
  S.copy(To, From, Bytes, CopiedBy);
}

static void fill(const ir::Instruction &I, ArrayRef<Value> Operands, State &S) {
  const Integer Bytes =
      S.context().Math.addScaled(0, S.asNumber(Operands[1]), I.Size);
  if (S.Known.range(Bytes).Hi <= 0)
    return;
  accessMemory(I, Operands[0], Bytes, /*IsWrite=*/true, S);
  if (Operands[2].Tag == Value::Unknown)
    S.clobber(Operands[0], Bytes, Origin::Unseen);
  else
    S.fill(Operands[0], Bytes, I.Size, Operands[2]);
}

void mpitidy::step(const ir::Instruction &I, State &S, States &Forks) {
  if (I.Code == Opcode::Call) {
    executeCall(I, S, Forks);
    return;
  }
  SmallVector<Value, 3> Operands;
  for (const Operand O : I.Operands)
    Operands.push_back(evaluate(O, S));

  Value Result;
  switch (I.Code) {
  case Opcode::Move:
    Result = Operands[0];
    break;
  case Opcode::Compute:
    Result = compute(I, Operands.front(), Operands.back(), S);
    break;
  case Opcode::Offset:
    Result = offset(I, Operands[0], Operands[1], S);
    break;
  case Opcode::Narrow:
    Result = narrow(Operands[0], I.Size, S);
    break;
  case Opcode::Erase:
    Result = Operands[0].Tag == Value::Unknown
                 ? Value::number(S.asNumber(Operands[0]))
                 : Operands[0];
    // Without interfaces, what the first caller passes is what is there.
    if (!Result.Pointee || !S.context().PC.Function->Dialect.PassesByReference)
      Result.Pointee = I.Pointee;
    break;
  case Opcode::Load:
    Result = load(I, Operands[0], S);
    break;
  case Opcode::Store:
    store(I, Operands[0], Operands[1], S);
    break;
  case Opcode::Copy:
    copy(I, Operands, S);
    break;
  case Opcode::Fill:
    fill(I, Operands, S);
    break;
  case Opcode::Begin:
    S.createRegion(Operands[0].Id, Value::unset(), S.asNumber(Operands[1]));
    break;
  case Opcode::End:
    reportRelease(I, Operands[0].Id, MemoryUse::EndScope, S);
    S.destroyRegion(Operands[0].Id);
    break;
  case Opcode::Derive:
    break;
  case Opcode::Opaque:
    for (const Value &V : Operands)
      S.escape(V);
    Result = Value::number(S.context().Math.fresh(Origin::Merged));
    break;
  default:
    llvm_unreachable("the driver follows terminators");
  }
  if (I.Result)
    S.setTemp(I.Result, Result);
}

static LossCause causeOfLoss(const ir::Instruction &I, const State &S) {
  switch (I.Code) {
  case Opcode::Store:
  case Opcode::Copy:
  case Opcode::Fill:
    return LossCause::Overwritten;
  case Opcode::Begin:
  case Opcode::End:
  case Opcode::Return:
    return LossCause::ScopeEnded;
  case Opcode::Call:
    break;
  default:
    return LossCause::Dropped;
  }
  const Operand Callee = I.Operands[0];
  const Program &Code = S.context().Code;
  if (Callee.Tag != Operand::Function ||
      Code.function(Callee.Value).Tag != ir::Function::Modelled)
    return LossCause::Dropped;
  const std::optional<Primitive> B = Code.primitive(Callee.Value);
  return B == Primitive::Release || B == Primitive::Reallocate
             ? LossCause::Freed
             : LossCause::Overwritten;
}

void mpitidy::finishStep(const ir::Instruction &I, ArrayRef<ir::TempId> Dying,
                         State &S) {
  if (!Dying.empty())
    S.dropTemps([&](ir::TempId T) { return is_contained(Dying, T); });
  if (!S.Operations.empty() || !S.Handles.empty() || I.Code == Opcode::Return)
    S.collectGarbage(causeOfLoss(I, S), &I);
}

void mpitidy::enterFunction(ArrayRef<Value> Arguments, State &S) {
  Context &Ctx = S.context();
  for (auto [Index, V] : enumerate(Arguments)) {
    if (Index >= Ctx.PC.Function->NumParameters) {
      S.escape(V);
      continue;
    }
    const RegionId Id = Ctx.localRegion(Index);
    const int64_t Size = Ctx.PC.Function->Locals[Index].Size;
    S.createRegion(Id, Value::unset(), Size);
    S.store(Value::pointer(Id), Size,
            V.Tag == Value::Unknown ? Value::number(S.asNumber(V)) : V);
  }
}

void mpitidy::leaveFunction(const ir::Instruction &Return, State &S) {
  assert(Return.Code == Opcode::Return && "not a return");
  Context &Ctx = S.context();
  Value Result = evaluate(Return.Operands[0], S);
  // An allocator hands out memory of one type for use as any other.
  Result.Pointee = 0;
  S.dropTemps([](ir::TempId) { return true; });
  S.setTemp(0, Result);
  for (uint32_t Local = 0; Local != Ctx.PC.Function->Locals.size(); ++Local) {
    const RegionId Id = Ctx.localRegion(Local);
    reportRelease(Return, Id, MemoryUse::EndScope, S);
    S.destroyRegion(Id);
  }
  finishStep(Return, {}, S);
}

void mpitidy::finishRun(State &S) {
  assert(S.context().PC.Depth == 0 && "a callee is still running");
  notify(S, &Observer::runFinished, S);
  for (Operation &Op : S.Operations)
    S.untrack(Op);
  for (Handle &H : S.Handles)
    S.untrack(H);
}
