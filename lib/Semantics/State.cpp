//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Temporaries and memory.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/State.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace mpitidy;

template <typename MapType> static auto findSlot(MapType &Map, RegionId Id) {
  return partition_point(Map, [Id](const auto &E) { return E.first < Id; });
}

State::State(Context &Ctx)
    : Known(Ctx.Math), Ctx(&Ctx),
      ExternalVersion(Ctx.Math.createSymbol(Origin::Input)),
      HolderVersion(ExternalVersion) {}

Value State::temp(ir::TempId Id) const {
  for (const auto &[Key, V] : reverse(Temps))
    if (Key == tempKey(Id))
      return V;
  return Value::unknown();
}

void State::setTemp(ir::TempId Id, const Value &V) {
  dropTemps([Id](ir::TempId T) { return T == Id; });
  Temps.emplace_back(tempKey(Id), V);
}

void State::dropTemps(function_ref<bool(ir::TempId)> IsDead) {
  erase_if(Temps, [&](const auto &Entry) {
    if (Entry.first >> 32 != Ctx->PC.Depth || !IsDead(ir::TempId(Entry.first)))
      return false;
    MayHaveGarbage |=
        Entry.second.Tag == Value::Request || Entry.second.Tag == Value::Handle;
    return true;
  });
}

Value State::asPointer(const Value &V) const {
  if (V.Tag == Value::Pointer)
    return V;
  const SymbolId Address =
      V.Tag == Value::Number ? Ctx->Math.asSymbol({0, V.Amount.Sum}) : 0;
  return Address
             ? Value::pointer(Ctx->Regions.symbolic(Address), V.Amount.Constant)
             : Value::unknown();
}

Integer State::asNumber(const Value &V) const {
  if (V.Tag == Value::Number || V.Tag == Value::Handle)
    return V.Amount;
  if (V.Tag == Value::Pointer && Ctx->Regions[V.Id].Address)
    return Ctx->Math.add(Ctx->Math.integer(Ctx->Regions[V.Id].Address),
                         V.Amount);
  return Ctx->Math.fresh(Origin::Merged);
}

void State::createRegion(RegionId Id, Value Background,
                         std::optional<Integer> Size) {
  destroyRegion(Id);
  auto New = makeIntrusiveRefCnt<Contents>(Background);
  New->Size = Size;
  Memory.insert(findSlot(Memory, Id), {Id, std::move(New)});
}

Value State::allocate(SiteId Allocation, Value Background,
                      std::optional<Integer> Size) {
  ++NewRegions;
  const ir::LocationId Loc = Ctx->Sites.location(Allocation);
  unsigned Instance = 0;
  while (contents(Ctx->Regions.heap(Allocation, Loc, Instance)))
    ++Instance;
  const RegionId Id = Ctx->Regions.heap(Allocation, Loc, Instance);
  createRegion(Id, Background, Size);
  mutableContents(Id).Capacity = Size;
  return Value::pointer(Id);
}

void State::destroyRegion(RegionId Id) {
  erase_if(Claims, [Id](const Claim &C) { return C.On->Region == Id; });
  auto *It = findSlot(Memory, Id);
  if (It == Memory.end() || It->first != Id)
    return;
  MayHaveGarbage |= any_of(
      It->second->Cells, [](const Cell &C) { return C.Content.isReference(); });
  Memory.erase(It);
  for (Window &W : Windows)
    erase_if(W.Memory, [Id](const Window::Piece &P) { return P.Region == Id; });
}

void State::dropVariable(RegionId Id) {
  auto *It = findSlot(Memory, Id);
  if (It != Memory.end() && It->first == Id &&
      none_of(It->second->Cells, [](const Cell &C) {
        return C.Content.isReference() || C.Content.CopiedBy;
      }))
    Memory.erase(It);
}

const Contents *State::contents(RegionId Id) const {
  const auto *It = findSlot(Memory, Id);
  return It != Memory.end() && It->first == Id ? It->second.get()
                                               : Ctx->Regions[Id].Fixed;
}

/// Besides external regions, this covers those that are dead or were merged
/// away, about which nothing is known.
Contents State::defaultContents(RegionId Id) const {
  const Region &R = Ctx->Regions[Id];
  if (R.Fixed)
    return *R.Fixed;
  Contents Default(Value::unknown(R.isExternal() ? ExternalVersion : 0));
  if (R.HoldsRequests)
    Default.Background.Id = HolderVersion;
  if (R.Address && Ctx->Math.symbol(R.Address).From == Origin::Replicated)
    Default.Background.Id = Ctx->CommandLine;
  if (R.Size)
    Default.Size = R.Size;
  return Default;
}

Contents &State::mutableContents(RegionId Id) {
  auto *It = findSlot(Memory, Id);
  if (It == Memory.end() || It->first != Id)
    It = Memory.insert(
        It, {Id, makeIntrusiveRefCnt<Contents>(defaultContents(Id))});
  else if (It->second.useCount() > 1)
    It->second = makeIntrusiveRefCnt<Contents>(*It->second);
  return *It->second;
}

Extent State::extent(const Value &Pointer, Integer Size) const {
  Extent E{{Known.resolve(Pointer.Amount), Known.resolve(Size)}};
  if (Pointer.ArraySize)
    E.Limit = {Pointer.ArrayBegin, Pointer.ArraySize};
  return E;
}

std::optional<Span> State::bounds(const Value &Pointer) const {
  if (Pointer.Tag != Value::Pointer)
    return std::nullopt;
  if (Pointer.ArraySize)
    return Span{Pointer.ArrayBegin, Pointer.ArraySize};
  const Contents *C = contents(Pointer.Id);
  if (const auto Size = C ? C->Size : defaultContents(Pointer.Id).Size)
    return Span{0, *Size};
  return std::nullopt;
}

Value State::read(const Value &Address, int64_t Size, Range Bounds,
                  const Facts &Path, LostValues &Lost) const {
  const Value Pointer = asPointer(Address);
  Value V;
  Integer Offset;
  if (Pointer.Tag == Value::Pointer) {
    Extent Where = extent(Pointer, Size);
    Where.Bytes.Begin = Offset = Path.resolve(Where.Bytes.Begin);
    const Contents *C = contents(Pointer.Id);
    V = C ? C->read(Path, Where, Lost) : defaultContents(Pointer.Id).Background;
  }
  if (V.Tag == Value::Unknown) {
    V.Amount = V.Id ? Ctx->Math.content(V.Id, Pointer.Id, Offset, Bounds)
                    : Ctx->Math.fresh(Origin::Merged, Bounds);
    V.Tag = Value::Number;
    V.Id = 0;
  }
  return V;
}

Value State::peek(const Value &Address, int64_t Size, const Facts &Path) const {
  LostValues Ignored;
  return read(Address, Size, {}, Path, Ignored);
}

Value State::load(const Value &Address, int64_t Size, Range Bounds) {
  LostValues Lost;
  const Value V = read(Address, Size, Bounds, Known, Lost);
  escapeAll(std::move(Lost));
  return V;
}

void State::write(RegionId Id, const Cell &New) {
  LostValues Lost;
  MayHaveGarbage |= mutableContents(Id).write(Known, New, Lost);
  // A pointer that we lost track of may point to anything that has escaped.
  const SymbolId Address = Ctx->Regions[Id].Address;
  if (New.Content.Tag == Value::Request && Address &&
      Ctx->Math.symbol(Address).Is.IsImprecise)
    for (const RegionId Other : to_vector(regions()))
      if (Other != Id && contents(Other)->HasEscaped)
        forget(Other, Lost);
  escapeAll(std::move(Lost));
}

void State::fill(const Value &Address, Integer Bytes, int64_t Stride,
                 const Value &V) {
  const Value Pointer = asPointer(Address);
  if (Pointer.Tag != Value::Pointer) {
    escape(V);
    return;
  }
  Cell New{extent(Pointer, Bytes), V.is(0) && Bytes != Stride ? 0 : Stride, V};
  if (!New.isScalar() && (V.Tag == Value::Request || V.Tag == Value::Handle))
    escape(V);
  write(Pointer.Id, New);
}

void State::copy(const Value &To, const Value &From, Integer Bytes,
                 uint32_t CopiedBy) {
  const Value Source = asPointer(From);
  const Value Target = asPointer(To);
  if (Source.Tag != Value::Pointer || Target.Tag != Value::Pointer) {
    expose(Source, Bytes, /*IsReadOnly=*/true);
    clobber(Target, Bytes, Origin::Merged);
    return;
  }
  LostValues Lost;
  const Contents *Present = contents(Source.Id);
  const Extent Base = extent(Target, Bytes);
  for (Cell &C : (Present ? *Present : defaultContents(Source.Id))
                     .slice(Known, extent(Source, Bytes), Lost)) {
    C.Where.Bytes.Begin = Ctx->Math.add(C.Where.Bytes.Begin, Base.Bytes.Begin);
    C.Where.Limit = Base.Limit;
    C.Content.CopiedBy = CopiedBy;
    // The symbols of unknown memory belong to its place, so these are new.
    if (C.Content.Tag == Value::Unknown && C.Content.Id)
      C.Content.Id =
          Ctx->Math.createSymbol(Ctx->Math.symbol(C.Content.Id).From);
    write(Target.Id, C);
  }
  escapeAll(std::move(Lost));
}

SmallVector<Cell, 0> State::extract(const Value &Address, Integer Bytes,
                                    Origin From) const {
  const Value Source = asPointer(Address);
  const Contents *Present =
      Source.Tag == Value::Pointer ? contents(Source.Id) : nullptr;
  LostValues Ignored;
  SmallVector<Cell, 0> Cells((Present ? *Present : Contents(Value::unknown()))
                                 .slice(Known, extent(Source, Bytes), Ignored));
  for (Cell &C : Cells) {
    const Integer Number = Known.resolve(C.Content.Amount);
    const Traits Is = Ctx->Math.traits(Number);
    if (C.Content.Tag != Value::Number)
      C = {C.Where, 0, Value::unknown(Ctx->Math.createSymbol(From))};
    else if (From == Origin::Replicated && Is.Varies != Variance::Same)
      C.Content = Value::number(Ctx->Math.fresh(From, Known.range(Number)));
    else
      C.Content = Value::number(Number);
  }
  return Cells;
}

void State::insert(const Value &Address, ArrayRef<Cell> Cells) {
  const Value Target = asPointer(Address);
  if (Target.Tag != Value::Pointer || Ctx->Regions[Target.Id].IsConstant)
    return;
  for (Cell C : Cells) {
    C.Where.Bytes.Begin =
        Known.resolve(Ctx->Math.add(C.Where.Bytes.Begin, Target.Amount));
    write(Target.Id, C);
  }
}

void State::clobber(const Value &Address, std::optional<Integer> Bytes,
                    Origin From) {
  const Value Pointer = asPointer(Address);
  if (Pointer.Tag != Value::Pointer || Ctx->Regions[Pointer.Id].IsConstant)
    return;
  Extent Where = extent(Pointer, Bytes.value_or(Span::Endless));
  if (!Bytes && Pointer.ArraySize)
    Where.Bytes = Where.Limit;
  const Extent Certain = Bytes ? Where : extent(Pointer, 1);

  SmallVector<Cell, 4> Survivors;
  if (const Contents *C = contents(Pointer.Id))
    for (const Cell &Old : C->Cells)
      if (Old.Content.isReference() && Old.isScalar() &&
          Old.Where.overlaps(Known, Where) != Answer::No &&
          Old.Where.overlaps(Known, Certain) != Answer::Yes)
        Survivors.push_back(Old);
  write(Pointer.Id, {Where, 0, Value::unknown(Ctx->Math.createSymbol(From))});
  for (const Cell &Old : Survivors)
    write(Pointer.Id, Old);
}

const Operation *State::operation(OperationId Id) const {
  const auto *It = partition_point(
      Operations, [Id](const Operation &Op) { return Op.Id < Id; });
  return It != Operations.end() && It->Id == Id ? It : nullptr;
}

const Operation *State::operation(const Value &Handle) const {
  const Operation *Op =
      Handle.Tag == Value::Request ? operation(Handle.Id) : nullptr;
  return Op && Op->isTracked() ? Op : nullptr;
}

const Handle *State::findHandle(HandleId Id) const {
  const auto *It =
      find_if(Handles, [Id](const Handle &H) { return H.Id == Id; });
  return It == Handles.end() ? nullptr : It;
}

const Handle *State::handle(const Value &V) const {
  const Handle *H = V.Tag == Value::Handle ? findHandle(V.Id) : nullptr;
  return H && H->Is != Handle::Untracked ? H : nullptr;
}

const Window *State::window(const Value &Handle) const {
  const auto *It = find_if(Windows, [&](const Window &W) {
    return W.Foreign
               ? Handle.Tag != Value::Pointer && Handle.Amount == *W.Foreign
               : Handle.Tag == Value::Handle && W.Id == Handle.Id;
  });
  return It == Windows.end() ? nullptr : It;
}

bool State::dependsOnRankAlone(const Communicator &Comm) const {
  return &Comm == Ctx->Communicators.subject() &&
         !Known.isImprecise(Comm.Rank) && Taken.areCommon(Ctx->Math);
}

bool State::admitsSomeRank() const {
  // A program that only names fixed ranks is judged at its smallest size.
  if (const Communicator *Comm = Ctx->Communicators.subject()) {
    const int64_t Size = smallestSize(*Comm, Known);
    if (Size <= caps::MaxRanksTried && none_of(seq(Size), [&](int64_t Rank) {
          return forRank(*Comm, Known, Size, Rank).has_value();
        }))
      return false;
  }
  return true;
}

Story State::storySince(uint32_t Since) const {
  return {admitsSomeRank() ? Taken : Decisions::tooMany(), Known, Since,
          Ctx->PC.Depth};
}

Story State::storyDuring(uint32_t Since) const {
  Story Path = storySince(Since);
  Path.Taken = Path.Taken.withoutLoopsAround(Since);
  return Path;
}

bool State::followsFrom(const Claim &C) const {
  return admitsSomeRank() &&
         Taken.isGuardedOnlyBy(C.On->Guards, Known, C.Since.Time);
}

bool State::isPlausible(uint32_t Since, ArrayRef<Integer> Related) const {
  if (!admitsSomeRank())
    return false;
  SmallVector<SumId, 2> Keys;
  for (const Integer I : Related)
    for (const Term &T : Ctx->Math.terms(I))
      if (Ctx->Math.symbol(T.first).Is.IsOpaque ||
          Ctx->Math.symbol(T.first).From == Origin::Size)
        Keys.push_back(Ctx->Math.symbol(T.first).Self);
  if (Ctx->Options.Size)
    erase_if(Keys, [&](SumId K) { return !Ctx->Math.traits({0, K}).IsOpaque; });
  return Taken.isPlausible(Known, Since, Ctx->PC.Depth, Keys);
}
