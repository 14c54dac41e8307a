//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which of a project's files a source may include, found without parsing it.
/// The source of a Fortran module counts as included by its users. Conditional
/// directives are ignored, so the answer errs towards too many.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_INCLUDES_H
#define MPI_TIDY_TOOLS_MPI_TIDY_INCLUDES_H

#include "FortranOutline.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include <array>
#include <map>

namespace mpitidy {

class IncludeScanner {
public:
  /// Makes the modules in a Fortran source known.
  void addModules(llvm::StringRef Source);

  /// The real paths of the command's source, and of all that it may include.
  std::vector<llvm::StringRef>
  mayRead(const clang::tooling::CompileCommand &Command);

  /// Whether the source, or a file that it may include, mentions MPI.
  bool mayUseMPI(const clang::tooling::CompileCommand &Command);

private:
  struct File {
    std::string RealPath;
    std::string Folder;
    std::vector<std::string> Includes;
    bool IsFortran = false;
    bool MentionsMPI = false;
    FortranOutline Outline{};
  };
  using Folders = std::vector<std::string>;
  using Graph = llvm::DenseMap<const File *, std::vector<const File *>>;

  /// Null if there is no such file.
  const File *find(llvm::StringRef Name, llvm::StringRef Folder,
                   bool IsFortran);
  std::vector<const File *> includesOf(const File &Includer,
                                       const Folders &SearchPath);
  bool reaches(const clang::tooling::CompileCommand &Command,
               llvm::function_ref<bool(const File &)> IsWanted);

  /// By whether they are read as Fortran, and then by real path.
  std::array<llvm::StringMap<File>, 2> Files;
  /// The same, by every path that has been tried.
  std::array<llvm::StringMap<const File *>, 2> Lookups;
  /// The sources of each module and its submodules.
  llvm::StringMap<std::vector<const File *>> Modules;
  /// The sources of one target share a search path, and most of their headers.
  std::map<Folders, Graph> Graphs;
};

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_INCLUDES_H
