//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds up which of the MPI calls in the selected files were checked. A place
/// counts once, however many units hold it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_TALLY_H
#define MPI_TIDY_LIB_DRIVER_SCAN_TALLY_H

#include "Gaps.h"
#include "Project/CompileJob.h"
#include "mpi-tidy/Engine/Analysis.h"

namespace mpitidy {

struct CallCounts {
  unsigned All = 0, Checked = 0, Compared = 0;
};

class Tally {
public:
  /// \p Jobs are those of the units of \p M.
  void add(const ir::Module &M, llvm::ArrayRef<const CompileJob *> Jobs,
           const Coverage &Seen);

  bool hasSeenMPI() const { return !Calls.empty(); }
  CallCounts counts() const;
  Gaps gaps() const;

private:
  /// The last that any unit reaches counts.
  enum Stage : uint8_t { Trivial, Unchecked, Checked, Compared };
  using Place = std::pair<std::string, uint32_t>;

  std::map<Place, Stage> Calls;
  Gaps Found;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_TALLY_H
