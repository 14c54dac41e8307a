//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The library functions that the interpreter executes itself.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

void mpitidy::release(const ir::Instruction &At, const Value &Address,
                      State &S) {
  const Value Pointer = S.asPointer(Address);
  if (Pointer.Tag != Value::Pointer)
    return;
  const Region::Kind Kind = S.context().Regions[Pointer.Id].Tag;
  if (Kind != Region::Heap && Kind != Region::Symbolic)
    return;
  reportRelease(At, Pointer.Id, MemoryUse::Free, S);
  S.destroyRegion(Pointer.Id);
}

/// The region keeps its identity: handles are plain values and move with it.
/// Memory from elsewhere gets a size only if that \p IsExact.
static Value reallocate(const ir::Instruction &I, const Value &Address,
                        Integer Bytes, bool IsExact, State &S) {
  const Value Pointer = S.asPointer(Address);
  if (Address.is(0))
    return S.allocate(S.context().siteOf(I), Value::unset(), Bytes);
  if (Pointer.Tag != Value::Pointer)
    return Value::unknown();
  if (!S.context().Regions[Pointer.Id].isExternal()) {
    S.mutableContents(Pointer.Id).Size = Bytes;
    return Pointer;
  }
  // It may have been null, and is no longer.
  const Integer Base = S.asNumber(Value::pointer(Pointer.Id));
  if (Facts Valid = S.Known; Valid.assume({Base, false, /*IsNegated=*/true})) {
    S.Known = Valid;
    if (Pointer.Amount == 0 && IsExact)
      S.mutableContents(Pointer.Id).Size = Bytes;
    return Pointer;
  }
  return S.allocate(S.context().siteOf(I), Value::unset(), Bytes);
}

/// Makes room for \p Bytes in the memory of a vector.
static void reserve(const ir::Instruction &I, const Value &Pointer,
                    Integer Bytes, bool IsRequested, State &S) {
  const Contents *C =
      Pointer.Tag == Value::Pointer ? S.contents(Pointer.Id) : nullptr;
  if (!C || !C->Capacity)
    return;
  if (S.Known.isLessAsLength(*C->Capacity, Bytes)) {
    reportRelease(I, Pointer.Id, MemoryUse::Move, S);
    S.mutableContents(Pointer.Id).Capacity = Bytes;
  } else if (IsRequested && S.Known.isLess(*C->Capacity, Bytes) != Answer::No) {
    S.mutableContents(Pointer.Id).Capacity.reset();
  }
}

/// Adds \p Change to the count of a shared pointer, and returns the sum.
static std::optional<int64_t> changeOwners(const Value &Count, int64_t Change,
                                           State &S) {
  const int64_t Size = S.context().Code.module().PointerSize;
  if (Count.Tag != Value::Pointer)
    return std::nullopt;
  const Value Old = S.load(Count, Size);
  if (Old.Tag != Value::Number || !Old.Amount.isConstant())
    return std::nullopt;
  S.store(Count, Size, Value::number(Old.Amount.Constant + Change));
  return Old.Amount.Constant + Change;
}

static void readInput(const ir::Instruction &I, const Value &Address,
                      Integer Count, int64_t Size, State &S) {
  Context &Ctx = S.context();
  const int64_t Length = S.Known.constant(Count).value_or(0);
  Value Element = S.asPointer(Address);
  // What a loop reads is data.
  if (Length > caps::MaxInputLength || Ctx.PC.Iteration)
    return;
  for (int64_t Index = 0; Index < Length; ++Index) {
    if (const std::optional<int64_t> Given =
            Ctx.Inputs.read(Ctx.siteOf(I), Index))
      S.store(Element, Size, Value::number(*Given));
    Element.Amount = Ctx.Math.add(Element.Amount, Size);
  }
}

Value mpitidy::executePrimitive(Primitive B, const ir::Instruction &I,
                                SmallVector<Value, 12> Arguments, State &S) {
  Context &Ctx = S.context();
  Arguments.resize(std::max<size_t>(Arguments.size(), 3));
  auto Number = [&](unsigned Index) { return S.asNumber(Arguments[Index]); };
  switch (B) {
  case Primitive::Allocate:
    return S.allocate(Ctx.siteOf(I), Value::unset(), Number(0));
  case Primitive::AllocateAligned:
    return S.allocate(Ctx.siteOf(I), Value::unset(), Number(1));
  case Primitive::AllocateZero:
    return S.allocate(Ctx.siteOf(I), Value::number(0),
                      Ctx.Math.multiply(Number(0), Number(1)));
  case Primitive::AllocateUnknown:
    return S.allocate(Ctx.siteOf(I),
                      Value::unknown(Ctx.Math.createSymbol(Origin::Unseen)),
                      std::nullopt);
  case Primitive::Reallocate:
    if (const Value Old = S.asPointer(Arguments[0]); Old.Tag == Value::Pointer)
      reportRelease(I, Old.Id, MemoryUse::Move, S);
    return reallocate(I, Arguments[0], Number(1), /*IsExact=*/true, S);
  case Primitive::Resize:
    reserve(I, Arguments[0], Number(1), /*IsRequested=*/false, S);
    if (Arguments[1].is(0))
      accessMemory(I, Arguments[0], std::nullopt, /*IsWrite=*/true, S);
    return reallocate(I, Arguments[0], Number(1), /*IsExact=*/false, S);
  case Primitive::Reserve:
    reserve(I, Arguments[0], Number(1), /*IsRequested=*/true, S);
    return Value::unknown();
  case Primitive::Release:
    release(I, Arguments[0], S);
    return Value::unknown();
  case Primitive::AddOwner:
    changeOwners(Arguments[0], 1, S);
    return Value::unknown();
  case Primitive::DropOwner: {
    const std::optional<int64_t> Left = changeOwners(Arguments[0], -1, S);
    if (!Left)
      S.escape(Arguments[1]);
    return Value::number(Left == 0);
  }
  case Primitive::ThreadIndex:
    return Value::number(Ctx.Math.fresh(Origin::Merged, Range::atLeast(0)));
  case Primitive::MemoryFence:
    for (const Value &V : Arguments)
      S.escape(V);
    fenceMemory(S);
    return Value::number(Ctx.Math.fresh(Origin::Remote));
  case Primitive::ReadInput:
    readInput(I, Arguments[0], Number(1), Number(2).Constant, S);
    return Value::unknown();
  case Primitive::AssumeWindow:
    assumeWindow(I, Arguments, S);
    return Value::unknown();
  case Primitive::MeetThreads:
    notify(S, &Observer::threadsMet, ThreadEvent(Number(0).Constant),
           Number(1).Constant);
    return Value::unknown();
  case Primitive::Identity:
  case Primitive::CopyBytes:
  case Primitive::SetBytes:
    break;
  }
  llvm_unreachable("the front end turns these into instructions");
}
