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

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_PROJECT_H
#define MPI_TIDY_TOOLS_MPI_TIDY_PROJECT_H

#include "CompileJob.h"
#include "Configuration.h"

namespace mpitidy {

struct Selection {
  /// Files and folders. If there are none, the whole database is meant.
  std::vector<std::string> Paths;
  /// From -p. If empty, the database is searched for.
  std::string BuildPath;
  /// The flags after "--", which take the place of a database.
  std::optional<std::vector<std::string>> Flags;
  /// Whether to leave out the sources that never mention MPI.
  bool OnlyMPI = false;
  /// Whether to add the rest of each database that a selected file is in.
  bool NeedsContext = true;
};

struct Project {
  /// The commands are as the build has them, with the extra arguments added.
  std::vector<CompileJob> Jobs;
  /// How many files are in languages that we do not read.
  unsigned Skipped = 0;
  /// Whether some of them are Fortran, which another build of mpi-tidy reads.
  bool SkipsFortran = false;
  /// How many of the sources that are checked are missing from their database.
  unsigned Unlisted = 0;
};

llvm::Expected<Project> loadProject(const Selection &Selected,
                                    Configuration &Settings);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_PROJECT_H
