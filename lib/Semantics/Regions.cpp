//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Regions.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

RegionId RegionTable::intern(Region R, uint32_t First, uint32_t Second) {
  auto [It, IsNew] =
      RegionIds.try_emplace({R.Tag, First, Second}, Regions.size());
  if (IsNew)
    Regions.push_back(R);
  return It->second;
}

RegionId RegionTable::local(uint32_t Activation, const ir::Function &F,
                            uint32_t Local) {
  assert(Local < F.Locals.size() && "a local of another function");
  const ir::Local &L = F.Locals[Local];
  return intern({Region::Local, L.Name, L.Loc, L.Size, 0, false, &L},
                Activation, Local);
}

RegionId RegionTable::global(uint32_t Global) {
  const ir::Global &G = M.Globals[Global];
  const RegionId Id =
      intern({Region::Global, G.Name, G.Loc, G.Size, 0, G.IsConstant, nullptr,
              nullptr, G.HoldsRequests, G.IsSetWithMPI, G.IsShared},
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

RegionId RegionTable::symbolic(SymbolId Address) {
  assert(Address && "an unknown pointer needs a symbol");
  return intern({Region::Symbolic, 0, 0, 0, Address}, Address, 0);
}

RegionId RegionTable::heap(SiteId Allocation, ir::LocationId Loc,
                           unsigned Instance) {
  return intern({Region::Heap, 0, Loc}, Allocation, Instance);
}
