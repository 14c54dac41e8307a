//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The places that a run executes. A site is an instruction under one chain of
/// calls, and has the same number on every path.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_SITES_H
#define MPI_TIDY_SEMANTICS_SITES_H

#include "mpi-tidy/Semantics/Objects.h"
#include "llvm/ADT/DenseMap.h"
#include <cassert>

namespace mpitidy {

/// An instruction, and the chain of calls that led to it.
struct Site {
  SiteId Caller = 0;
  const ir::Function *In = nullptr;
  const ir::Instruction *At = nullptr;
  /// The routine that it last called.
  const Routine *Callee = nullptr;
};

/// Where the user wrote an argument, and how.
struct Spelling {
  ir::LocationId Loc = 0;
  llvm::StringRef Name;
  const ir::Argument *Argument = nullptr;
  /// The function in which that is, and the call that has entered it.
  const ir::Function *In = nullptr;
  SiteId Caller = 0;
};

class SiteTable {
public:
  explicit SiteTable(const ir::Module &M) : M(M) {}

  /// The site of \p I in \p In, which \p Caller has entered.
  SiteId intern(SiteId Caller, const ir::Function &In, const ir::Instruction &I,
                const Routine *Callee = nullptr);
  const Site &operator[](SiteId Id) const {
    assert(Id < Sites.size() && "a site of another run");
    return Sites[Id];
  }
  /// Within a library's code, the place where the user calls it.
  ir::LocationId location(SiteId Id) const;

  /// Follows argument \p Index of a call out of the wrappers that only pass it
  /// on, to where the user names the object.
  Spelling spelling(SiteId Call, unsigned Index) const;

private:
  const ir::Module &M;
  std::vector<Site> Sites{1};
  llvm::DenseMap<std::pair<SiteId, const ir::Instruction *>, SiteId> SiteIds;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_SITES_H
