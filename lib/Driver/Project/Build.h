//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds a compile command for any file of a project.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_PROJECT_BUILD_H
#define MPI_TIDY_LIB_DRIVER_PROJECT_BUILD_H

#include "mpi-tidy/Frontend/Frontend.h"
#include <map>

namespace mpitidy {

/// The sources below \p Folder, other than hidden ones and CMake's own.
std::vector<std::string> findSources(llvm::StringRef Folder);

/// The commands for the files of one project: listed, borrowed or made up.
class Build {
public:
  /// What is known of the flags where there is no database.
  struct CommonFlags {
    std::string Directory;
    std::vector<std::string> Words;
    /// Whether they are those after "--", to which nothing is added.
    bool AreAll = false;
  };

  /// A project with a database.
  Build(std::string Database, Commands Entries);
  /// A project without one, in the folder \p Root.
  Build(llvm::StringRef Root, CommonFlags Flags)
      : Root(Root), Flags(std::move(Flags)) {}

  const Commands &all();
  bool lists(llvm::StringRef File) const;
  Commands forFolder(llvm::StringRef Folder);
  Commands forSource(llvm::StringRef File);
  /// The sources that the modules of \p File may be in.
  Commands moduleSources(llvm::StringRef File);

  /// Empty if there is none.
  const std::string Database;

private:
  /// The command for a file that no database lists.
  CompileCommand guess(llvm::StringRef File);
  std::vector<std::string> usualFlags(llvm::StringRef File) const;
  Commands listedFor(const Frontend *Language) const;

  /// Empty if there is a database.
  std::string Root;
  CommonFlags Flags;
  Commands Listed;
  /// Indices into Listed, by the real path of the source.
  std::multimap<std::string, size_t> Index;
  std::map<const Frontend *,
           std::unique_ptr<clang::tooling::CompilationDatabase>>
      Neighbours;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_PROJECT_BUILD_H
