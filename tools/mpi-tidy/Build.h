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

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_BUILD_H
#define MPI_TIDY_TOOLS_MPI_TIDY_BUILD_H

#include "clang/Tooling/CompilationDatabase.h"
#include <map>
#include <optional>

namespace mpitidy {

using Commands = std::vector<clang::tooling::CompileCommand>;

/// The commands for the files of one project: listed, borrowed or made up.
class Build {
public:
  /// A project with a database.
  Build(std::string Database, Commands Entries);
  /// A project without one, in the folder \p Root. \p Flags are those
  /// after "--".
  Build(llvm::StringRef Root, std::optional<std::vector<std::string>> Flags)
      : Root(Root), Flags(std::move(Flags)) {}

  const Commands &all();
  bool lists(llvm::StringRef File) const;
  Commands forFolder(llvm::StringRef Folder);
  Commands forSource(llvm::StringRef File);
  /// The command for a file that no database lists.
  clang::tooling::CompileCommand guess(llvm::StringRef File);

  /// The sources that the modules of \p File may be in.
  Commands fortranSources(llvm::StringRef File);

  /// Empty if there is none.
  const std::string Database;

private:
  std::vector<std::string> usualFlags(llvm::StringRef File) const;

  /// Empty if there is a database.
  std::string Root;
  std::optional<std::vector<std::string>> Flags;
  Commands Listed;
  /// Indices into Listed, by the real path of the source.
  std::multimap<std::string, size_t> Index;
  std::unique_ptr<clang::tooling::CompilationDatabase> Neighbours;
};

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_BUILD_H
