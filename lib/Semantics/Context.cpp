//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Context.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

Context::Context(const Program &Code, const RunOptions &Options,
                 const Limits &Budget,
                 function_ref<FollowPolicy(uint32_t)> PolicyOf,
                 Statistics &Stats)
    : Code(Code), Options(Options), Budget(Budget), PolicyOf(PolicyOf),
      Stats(Stats) {}

SiteId Context::siteOf(const ir::Instruction &I, const Routine *Callee) {
  auto [It, IsNew] = SiteIds.try_emplace({Frame, &I}, Sites.size());
  if (IsNew)
    Sites.push_back({Frame, &I});
  if (Callee)
    Sites[It->second].Callee = Callee;
  return It->second;
}

Spelling Context::spelling(SiteId Call, unsigned Index) const {
  const Site *S = &Sites[Call];
  const ir::Argument *Argument = &S->At->Arguments[Index];
  while (S->Caller && Argument->Forwarded != ir::Argument::NotForwarded) {
    const Site &Outer = Sites[S->Caller];
    if (size_t(Argument->Forwarded) >= Outer.At->Arguments.size() ||
        !Outer.At->Arguments[Argument->Forwarded].Name)
      break;
    Argument = &Outer.At->Arguments[Argument->Forwarded];
    S = &Outer;
  }
  return {S->At->Loc, text(Argument->Name), Argument};
}

ir::LocationId Context::location(SiteId Id) const {
  while (Id && !Sites[Id].At->Loc)
    Id = Sites[Id].Caller;
  return Id ? Sites[Id].At->Loc : 0;
}

const Layout *Context::layout(const Value &Type) {
  if (Type.Tag != Value::Number && Type.Tag != Value::Handle)
    return nullptr;
  const std::pair Key(Type.Amount.Sum, Type.Amount.Constant);
  if (auto It = Layouts.find(Key); It != Layouts.end())
    return &It->second;
  const Datatype *D =
      Type.Amount.isConstant() ? findDatatype(Type.Amount.Constant) : nullptr;
  return D ? &(Layouts[Key] = Layout::predefined(*D, Code.module())) : nullptr;
}

void Context::defineLayout(Integer Handle, Layout L) {
  Layouts[{Handle.Sum, Handle.Constant}] = std::move(L);
}

RegionId Context::addRegion(Region R, uint32_t First, uint32_t Second) {
  auto [It, IsNew] =
      RegionIds.try_emplace({R.Tag, First, Second}, Regions.size());
  if (IsNew)
    Regions.push_back(R);
  return It->second;
}

RegionId Context::localRegion(uint32_t Local) {
  const ir::Local &L = Function->Locals[Local];
  // A call through a pointer enters different functions from one site.
  const uint32_t Activation =
      identity(Frame, Function - Code.module().Functions.data());
  return addRegion({Region::Local, L.Name, L.Loc, L.Size, 0, false, &L},
                   Activation, Local);
}

RegionId Context::globalRegion(uint32_t Global) {
  const ir::Global &G = Code.module().Globals[Global];
  const RegionId Id =
      addRegion({Region::Global, G.Name, G.Loc, G.Size, 0, G.IsConstant,
                 nullptr, nullptr, G.HoldsRequests},
                Global, 0);
  if (!G.IsConstant || !G.HasKnownStart || Regions[Id].Fixed)
    return Id;
  Contents &Fixed = Constants.emplace_back(Value::number(0));
  Fixed.Size = G.Size;
  for (const ir::Global::Element &E : G.Elements)
    Fixed.Cells.push_back(
        {{{E.Offset, E.Size}}, E.Size, Value::literal(E.Value)});
  Regions[Id].Fixed = &Fixed;
  return Id;
}

RegionId Context::symbolicRegion(SymbolId Address) {
  return addRegion({Region::Symbolic, 0, 0, 0, Address}, Address, 0);
}

RegionId Context::heapRegion(SiteId Allocation, unsigned Instance) {
  return addRegion({Region::Heap, 0, location(Allocation)}, Allocation,
                   Instance);
}

uint32_t Context::identity(uint64_t First, uint64_t Second) {
  return Identities.try_emplace({First, Second}, Identities.size() + 1)
      .first->second;
}

uint32_t Context::recordCopy(const HandleCopy &Copy) {
  auto [It, IsNew] = CopyIds.try_emplace(
      {Copy.At, Copy.From, Copy.Offset.Sum, Copy.Offset.Constant},
      Copies.size());
  if (IsNew)
    Copies.push_back(Copy);
  return It->second;
}

const Communicator &Context::createCommunicator(Integer Handle, bool IsLikeJob,
                                                const ir::Instruction &Use) {
  IsLikeJob &= !Process;
  const bool IsSubject =
      IsLikeJob && !Subject && (!Options.Subject || Options.Subject == &Use);
  Range Sizes = Range::atLeast(1);
  if (Handle == constant::CommSelf)
    Sizes = Range::only(1);
  else if (Options.Size && (Options.IsTrial ? IsSubject : IsLikeJob))
    Sizes = Range::only(*Options.Size);
  auto [Size, Rank] = Math.createSizeAndRank(Sizes, /*IsOpaque=*/!IsSubject);
  const Communicator &Comm =
      Communicators.emplace_back(Communicator{Size, Rank, IsLikeJob, &Use});
  if (IsSubject)
    Subject = &Comm;
  alias(Handle, Comm);
  return Comm;
}

const Communicator &Context::communicator(Integer Handle,
                                          const ir::Instruction &Use) {
  if (const Communicator *Known = findCommunicator(Process.value_or(0), Handle))
    return *Known;
  const SymbolId Id = Math.asSymbol(Handle);
  const bool IsGiven = Id && (Math.symbol(Id).From == Origin::Input ||
                              Math.symbol(Id).From == Origin::Unseen);
  return createCommunicator(Handle, IsGiven || Handle == constant::CommWorld,
                            Use);
}

void Context::alias(Integer Handle, const Communicator &Original) {
  ByHandle[{Process.value_or(0), Handle.Sum, Handle.Constant}] = &Original;
}

const Communicator *Context::communicatorSizing(Integer I) const {
  if (!Math.traits(I).DependsOnSize)
    return nullptr;
  for (const Communicator &Comm : Communicators)
    for (const Term &T : Math.terms(I))
      if (Math.integer(T.first) == Comm.Size)
        return &Comm;
  return Subject;
}

void Context::demandSize(const Communicator &Comm, const Facts &Known) {
  if (Process || !Comm.IsLikeJob || (Demand.Comm && Demand.Comm != &Comm))
    return;
  Demand.Comm = &Comm;
  if (const int64_t Size = smallestSize(Comm, Known); Size > 1)
    Demand.Smallest = std::min(Demand.Smallest, Size);
}

int64_t mpitidy::smallestSize(const Communicator &Comm, const Facts &Known) {
  const Range Sizes = Known.range(Comm.Size);
  const int64_t First = std::min(std::max<int64_t>(Sizes.Lo, 2), Sizes.Hi);
  for (int64_t Size = First;
       Size - First < caps::MaxSizesTried && Size < Sizes.Hi; ++Size)
    if (Facts(Known).assumeEqual(Comm.Size, Size))
      return Size;
  return Sizes.Hi - First <= caps::MaxSizesTried ? Sizes.Hi : First;
}

std::optional<Facts> mpitidy::forRank(const Communicator &Comm, Facts Known,
                                      int64_t Size, int64_t Rank) {
  if (Known.assumeEqual(Comm.Size, Size) && Known.assumeEqual(Comm.Rank, Rank))
    return Known;
  return std::nullopt;
}
