//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The ways in which a scan can fall short of the program.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_GAPKIND_H
#define MPI_TIDY_SUPPORT_GAPKIND_H

#include <cstdint>

namespace mpitidy {

/// Each gap has a subject, which is named here.
enum class GapKind : uint8_t {
  /// An MPI call is compiled only if this macro is defined.
  Macro,
  /// The source of this module was not found.
  Module,
  /// A file was skipped, for this reason.
  File,
  /// A source in a folder that the user named is not in the database.
  Unlisted,
  /// This function could not be read.
  Function,
  /// The model does not describe this routine, or not with these arguments.
  Routine,
  /// The analysis of this function ran out of steps.
  Limit,
  /// The simulation of the ranks was stopped by this.
  Ranks,
  NoMPI,
  NoChecks,
  /// What this macro or call brings is known only when the program runs.
  Unresolved,
  Last = Unresolved,
};

} // namespace mpitidy

#endif // MPI_TIDY_SUPPORT_GAPKIND_H
