//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The regions of memory that a run has met. What they hold is in each State.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_REGIONS_H
#define MPI_TIDY_SEMANTICS_REGIONS_H

#include "mpi-tidy/Domain/Contents.h"
#include "mpi-tidy/Semantics/Objects.h"
#include <cassert>
#include <deque>

namespace mpitidy {

struct Region {
  enum Kind : uint8_t {
    Local,
    Heap,
    Global,
    /// What an unknown pointer points to. Such regions are taken to be apart.
    Symbolic,
  };

  /// Whether it was there before the run, and others may know its address.
  bool isExternal() const { return Tag == Global || Tag == Symbolic; }

  Kind Tag = Heap;
  ir::TextId Name = 0;
  ir::LocationId Loc = 0;
  /// In bytes, or 0 if it is not fixed.
  int64_t Size = 0;
  /// The pointer that a symbolic region stands for.
  SymbolId Address = 0;
  bool IsConstant = false;
  const ir::Local *Variable = nullptr;
  /// What a constant holds, if that is known.
  const Contents *Fixed = nullptr;
  /// For a global, as in the IR.
  bool HoldsRequests = false, IsSetWithMPI = false, IsShared = false;
};

class RegionTable {
public:
  explicit RegionTable(const ir::Module &M) : M(M) {}

  const Region &operator[](RegionId Id) const {
    assert(Id < Regions.size() && "a region of another run");
    return Regions[Id];
  }
  /// A local of the activation of \p F that \p Activation identifies.
  RegionId local(uint32_t Activation, const ir::Function &F, uint32_t Local);
  RegionId global(uint32_t Global);
  RegionId symbolic(SymbolId Address);
  /// The region that \p Allocation yields while \p Instance others live.
  RegionId heap(SiteId Allocation, ir::LocationId Loc, unsigned Instance);

private:
  RegionId intern(Region R, uint32_t First, uint32_t Second);

  const ir::Module &M;
  std::deque<Region> Regions{1};
  QuickMap<std::tuple<unsigned, uint32_t, uint32_t>, RegionId> RegionIds;
  std::deque<Contents> Constants;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_REGIONS_H
