//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Digests of all that the analysis of a function can see, except where in the
/// source it stands. Equal digests give equal findings, at corresponding
/// places.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_FINGERPRINTS_H
#define MPI_TIDY_LIB_CHECKS_FINGERPRINTS_H

#include "mpi-tidy/Checks/Options.h"
#include "mpi-tidy/Checks/Results.h"
#include "mpi-tidy/Semantics/Program.h"

namespace mpitidy {

class Fingerprints {
public:
  /// Covers the functions in \p Wanted, which holds all that they may call.
  /// \p Options has an entry for each unit.
  Fingerprints(const Program &Code, const llvm::BitVector &Wanted,
               llvm::ArrayRef<AnalysisOptions> Options);

  Digest of(uint32_t Function) const { return Functions[Function]; }
  /// Each location that a run of \p Root can meet, under a name that stays the
  /// same for as long as its digest does.
  std::vector<std::pair<Anchor, ir::LocationId>> anchors(uint32_t Root) const;

private:
  class Hasher;

  void label();
  void hashGroup(llvm::ArrayRef<uint32_t> Group,
                 llvm::ArrayRef<AnalysisOptions> Options);

  const Program &Code;
  const ir::Module &M;
  std::vector<Digest> Texts, Types, Functions;
  /// What tells a function or a global from all others, whatever it holds.
  std::vector<Digest> FunctionLabels, GlobalLabels;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_FINGERPRINTS_H
