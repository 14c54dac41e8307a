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

#ifndef MPI_TIDY_LIB_ENGINE_FINGERPRINTS_H
#define MPI_TIDY_LIB_ENGINE_FINGERPRINTS_H

#include "mpi-tidy/Engine/Options.h"
#include "mpi-tidy/Engine/Results.h"
#include "mpi-tidy/Summaries/Program.h"

namespace mpitidy {

/// The code that the runs of one function can meet.
struct View {
  Digest Key = 0;
  /// The root comes first.
  std::vector<uint32_t> Functions;
};

/// Threads may share it.
class Fingerprints {
public:
  /// Covers the functions in \p Wanted, which holds all that they may call.
  /// \p Options has an entry for each unit.
  Fingerprints(const Program &Code, const llvm::BitVector &Wanted,
               llvm::ArrayRef<AnalysisOptions> Options);

  /// An edit to a callee that is never worth following leaves the key alone.
  View view(uint32_t Root,
            llvm::function_ref<FollowPolicy(uint32_t)> PolicyOf) const;
  /// The position of \p Loc among the locations in \p V, whose order depends on
  /// its key alone, and the reverse. 0 is "none" in both.
  uint32_t positionOf(ir::LocationId Loc, const View &V) const;
  ir::LocationId locationAt(uint32_t Position, const View &V) const;

private:
  class Hasher;

  void hash(uint32_t Id, const AnalysisOptions &Options);

  const Program &Code;
  const ir::Module &M;
  std::vector<Digest> Texts, Types;

  /// What a caller sees of a function that it does not follow, and of one that
  /// it does.
  std::vector<Digest> Outsides, Insides;
  /// The locations of each function, and the least and greatest of them.
  struct Places {
    std::vector<ir::LocationId> All;
    ir::LocationId Least = 0, Greatest = 0;
  };
  std::vector<Places> Locations;
  /// Those that each function names, in order.
  std::vector<std::vector<uint32_t>> Globals;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_ENGINE_FINGERPRINTS_H
