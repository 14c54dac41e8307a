//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The routines that build and measure datatypes.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class TypeBuilder {
public:
  TypeBuilder(const RoutineCall &Call, const State &S)
      : Call(Call), R(Call.Callee), S(S), Math(S.context().Math),
        Old(S.context().Layouts.find(Call[role::OldType])) {}

  std::optional<Layout> build() const;

private:
  Integer number(role::Kind Role) const { return S.asNumber(Call[Role]); }
  Integer entry(role::Kind Role, int64_t Index) const {
    return S.asNumber(Call.element(Role, Index, S, S.Known));
  }
  std::optional<Layout> buildIndexed(int64_t Count) const;
  Layout buildSubarray(int64_t Dimensions) const;

  const RoutineCall &Call;
  const Routine &R;
  const State &S;
  Algebra &Math;
  const Layout *Old;
};

} // namespace

std::optional<Layout> TypeBuilder::buildIndexed(int64_t Count) const {
  Layout All;
  for (int64_t Index = 0; Index != Count; ++Index) {
    const Layout *Part = Old ? Old
                             : S.context().Layouts.find(Call.element(
                                   role::OldTypes, Index, S, S.Known));
    if (!Part)
      return std::nullopt;
    const Integer Length = R.has(role::BlockLength)
                               ? number(role::BlockLength)
                               : entry(role::BlockLengths, Index);
    const Integer Offset =
        R.has(role::Displacements)
            ? Math.multiply(entry(role::Displacements, Index), Part->Extent)
            : entry(role::ByteDisplacements, Index);
    All.append(S.Known, Part->repeat(S.Known, Length).shift(Math, Offset));
    All.HasAddresses |=
        Call.element(role::ByteDisplacements, Index, S, S.Known).Tag ==
        Value::Pointer;
  }
  if (R.has(role::OldTypes))
    All.pad(Math);
  return All;
}

Layout TypeBuilder::buildSubarray(int64_t Dimensions) const {
  const bool IsRowMajor = Call[role::Order].is(constant::OrderC);
  if (!IsRowMajor && !Call[role::Order].is(constant::OrderFortran))
    return Old->scatter(Math);
  Layout Part = *Old;
  Integer Stride = Old->Extent;
  for (int64_t Step = 0; Step != Dimensions; ++Step) {
    const int64_t Index = IsRowMajor ? Dimensions - 1 - Step : Step;
    Part = Part.repeat(S.Known, entry(role::Subsizes, Index), Stride)
               .shift(Math, Math.multiply(entry(role::Starts, Index), Stride));
    Stride = Math.multiply(Stride, entry(role::Sizes, Index));
  }
  Part.resize(0, Stride);
  return Part;
}

std::optional<Layout> TypeBuilder::build() const {
  if (!Old && !R.has(role::OldTypes))
    return std::nullopt;
  const Integer Count = number(role::Count);
  const bool HasEntries = R.has(role::Order) || R.has(role::Displacements) ||
                          R.has(role::ByteDisplacements);
  if (HasEntries) {
    const int64_t Entries = S.Known.constant(Count).value_or(-1);
    if (Entries < 0 || Entries > caps::MaxDatatypeEntries)
      return Old ? std::optional(Old->scatter(Math)) : std::nullopt;
    return R.has(role::Order) ? buildSubarray(Entries) : buildIndexed(Entries);
  }
  if (R.has(role::BlockLength))
    return Old->repeat(S.Known, number(role::BlockLength))
        .repeat(S.Known, Count,
                R.has(role::Stride)
                    ? Math.multiply(number(role::Stride), Old->Extent)
                    : number(role::ByteStride));
  Layout New = R.has(role::Count) ? Old->repeat(S.Known, Count) : *Old;
  if (R.has(role::Extent))
    New.resize(number(role::LowerBound), number(role::Extent));
  return New;
}

static void createDatatype(const RoutineCall &Call, State &S) {
  std::optional<Layout> New = TypeBuilder(Call, S).build();
  // A duplicate is committed if its original is.
  const Handle *Original = S.handle(Call[role::OldType]);
  const bool IsDuplicate = Call.Callee.Roles.size() == 2;
  const bool NeedsCommit =
      !IsDuplicate || (Original && Original->Is == Handle::Uncommitted);
  const Value Type = createHandle(Call, role::NewType, S);
  if (Handle *H = S.handle(Type); H && NeedsCommit)
    H->Is = Handle::Uncommitted;
  if (New)
    S.context().Layouts.define(Type.Amount, std::move(*New));
}

static void commit(const RoutineCall &Call, State &S) {
  const Value Type =
      S.load(Call[role::TypeRef], Call.elementSize(role::TypeRef));
  if (Handle *H = S.handle(Type); H && H->Is == Handle::Uncommitted)
    H->Is = Handle::Usable;
  else if (Type.Tag != Value::Handle)
    S.untrackExposed(Value::Handle);
}

Value mpitidy::executeDatatypeRoutine(const RoutineCall &Call, State &S) {
  Context &Ctx = S.context();
  auto Give = [&](unsigned Position, const Value &V) {
    S.store(Call.Arguments[Position], Call.At.Arguments[Position].ElementSize,
            V);
  };
  const Layout *Old = Ctx.Layouts.find(Call[role::OldType]);
  const Value First = S.asPointer(Call.Arguments[0]);
  switch (Call.Callee.Does) {
  case Effect::TypeCreate:
    createDatatype(Call, S);
    break;
  case Effect::TypeCommit:
    commit(Call, S);
    break;
  case Effect::TypeSize:
    if (Old)
      Give(1, Value::number(Old->Size));
    break;
  case Effect::PackSize:
    if (Old)
      Give(3, Value::number(
                  Ctx.Math.multiply(S.asNumber(Call[role::Count]), Old->Size)));
    break;
  case Effect::TypeExtent:
    if (Old) {
      Give(1, Value::number(Old->LowerBound));
      Give(2, Value::number(Old->Extent));
    }
    break;
  case Effect::GetAddress:
    if (First.Tag == Value::Pointer) {
      Ctx.Addressed.insert(First.Id);
      Give(1, First);
    }
    break;
  default: {
    const Value Second = S.asPointer(Call.Arguments[1]);
    return Value::number(First.Tag == Value::Pointer && First.Id == Second.Id
                             ? Ctx.Math.subtract(First.Amount, Second.Amount)
                             : Ctx.Math.fresh(Origin::Merged));
  }
  }
  return Value::number(0);
}
