//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds a use of a buffer that no completion of its operation can precede.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_BUFFER_PENDINGBUFFERS_H
#define MPI_TIDY_LIB_CHECKS_BUFFER_PENDINGBUFFERS_H

#include "mpi-tidy/Summaries/Typestate.h"

namespace mpitidy {

/// A use, and the outermost call on the way there.
struct EarlyUse {
  summary::Point At, Through;
  /// The field or global that leads to the buffer, as that function names it.
  summary::PathId Path = 0;
};

class UseFinder {
public:
  /// Looks for the uses of kind \p Wanted in \p Buffer.
  UseFinder(summary::Summaries &Facts, summary::Typestate &States,
            const summary::Closers &Completions, const summary::Family &Buffer,
            summary::Use::Kind Wanted);

  /// The first after \p Start in its function that \p Accepts.
  std::optional<EarlyUse>
  after(summary::Point Start,
        llvm::function_ref<bool(const EarlyUse &)> Accepts);
  /// Whether \p I makes such a use, itself or in a callee.
  bool mayUse(const ir::Instruction &I) const;

private:
  std::optional<EarlyUse>
  search(uint32_t Function, std::optional<summary::Point> Start,
         llvm::function_ref<bool(const EarlyUse &)> Accepts);
  std::vector<summary::Point> findPending(uint32_t Function,
                                          std::optional<summary::Point> Start);
  std::optional<EarlyUse> useAt(summary::Point P);
  bool hasOwnUse(summary::Point Completion);

  summary::Summaries &Facts;
  summary::Typestate &States;
  const summary::Closers &Completions;
  /// The uses, and the calls that pass the buffer on, each with its path.
  llvm::DenseMap<const ir::Instruction *, summary::PathId> Uses, Passes;
  llvm::BitVector Users;
  llvm::DenseMap<uint32_t, std::optional<EarlyUse>> OnEntry;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_BUFFER_PENDINGBUFFERS_H
