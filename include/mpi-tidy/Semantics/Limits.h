//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The caps on work that users can adjust.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_LIMITS_H
#define MPI_TIDY_SEMANTICS_LIMITS_H

#include <cstdint>

namespace mpitidy {

/// A step is one instruction, executed on one set of paths.
struct Limits {
  /// For one run of a function.
  uint64_t Steps = 400000;
  /// A function whose own run takes more is unseen code to its callers.
  uint64_t CalleeSteps = 30000;
  uint64_t CallDepth = 12;
  /// For one job, over all its ranks.
  uint64_t JobSteps = 300000;
};

/// When calls to a function are followed, judged by its own run.
enum class FollowPolicy : uint8_t {
  Always,
  /// It is long, and neither takes nor leaves any of MPI's objects. It is
  /// followed if the caller has some, or has set some ranks apart.
  IfCallerHasState,
  Never,
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_LIMITS_H
