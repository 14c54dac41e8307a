//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The unit of work of a scan.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_PROJECT_COMPILEJOB_H
#define MPI_TIDY_LIB_DRIVER_PROJECT_COMPILEJOB_H

#include "clang-tidy/ClangTidyOptions.h"
#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy {

/// How one source file is compiled, and how it is to be checked.
struct CompileJob {
  CompileCommand Command;
  clang::tidy::ClangTidyOptions Options;
  /// The path of the database that it belongs to, if any. The jobs of one
  /// database are linked.
  std::string Database;
  /// Whether the user asked about it. If not, it only informs the other jobs.
  bool IsSelected = true;
  /// Whether every entry of its database has a job.
  bool IsBuildComplete = false;
  /// Whether it belongs to the build, as far as one can tell.
  bool IsListed = true;
  /// That for its language and its build.
  std::shared_ptr<Translator> Reader;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_PROJECT_COMPILEJOB_H
