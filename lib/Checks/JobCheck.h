//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The base of the checks that report on several ranks together.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_JOBCHECK_H
#define MPI_TIDY_LIB_CHECKS_JOBCHECK_H

#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Ranks/Events.h"

namespace mpitidy {

class JobCheck : public Check {
public:
  using Check::Check;

protected:
  /// A finding at \p Main, which gives way to any that one process has at one
  /// of the \p Involved.
  Finding begin(const Participant &Main, llvm::ArrayRef<Participant> Involved,
                const std::string &Text) const;
  /// Adds a note at \p Who, and at the calls that led there.
  void trace(Finding &F, const Participant &Who, const std::string &Text) const;
  void report(Finding F) { propose(0, /*IsPlausible=*/true, std::move(F)); }
  /// Reports that one rank sends what the other does not expect. Unless
  /// \p MustFill, less would have been valid.
  void reportData(const Disagreement &D, bool MustFill);
  /// Adds a note for each group of ranks that wait at the same place.
  void noteWaits(Finding &F, llvm::ArrayRef<Stall::Wait> Waits) const;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_JOBCHECK_H
