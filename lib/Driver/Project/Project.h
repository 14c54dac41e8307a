//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the files and folders that the user names into jobs.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_PROJECT_PROJECT_H
#define MPI_TIDY_LIB_DRIVER_PROJECT_PROJECT_H

#include "Gaps.h"
#include "Project/CompileJob.h"
#include "mpi-tidy/Driver/Configuration.h"
#include "mpi-tidy/Driver/Driver.h"

namespace mpitidy {

struct Project {
  /// The commands are as their translators take them. No two are the same.
  std::vector<CompileJob> Jobs;
  /// How many files are in languages that we do not read.
  unsigned Skipped = 0;
  Gaps Omitted;
  /// How many of the sources that are checked are missing from their database.
  unsigned Unlisted = 0;
};

llvm::Expected<Project> loadProject(const Selection &Selected,
                                    Configuration &Settings);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_PROJECT_PROJECT_H
