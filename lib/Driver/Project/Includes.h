//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which of a project's files a source may include, found without parsing it.
/// The source of a module counts as included by its users. Conditional
/// directives are ignored, so the answer errs towards too many.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_PROJECT_INCLUDES_H
#define MPI_TIDY_LIB_DRIVER_PROJECT_INCLUDES_H

#include "mpi-tidy/Frontend/Frontend.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace mpitidy {

class IncludeScanner {
public:
  /// Makes the modules in a source known.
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
    /// That of the source that it is read for.
    const Frontend *Language = nullptr;
    Outline Lines;
  };
  using Folders = std::vector<std::string>;
  using Graph = llvm::DenseMap<const File *, std::vector<const File *>>;

  /// Null if there is no such file.
  const File *find(llvm::StringRef Name, llvm::StringRef Folder,
                   const Frontend *Language);
  std::vector<const File *> includesOf(const File &Includer,
                                       const Folders &SearchPath);
  bool reaches(const clang::tooling::CompileCommand &Command,
               llvm::function_ref<bool(const File &)> IsWanted);

  /// By the language that they are read as, and then by real path.
  std::map<const Frontend *, llvm::StringMap<File>> Files;
  /// The same, by every path that has been tried.
  std::map<const Frontend *, llvm::StringMap<const File *>> Lookups;
  /// The sources of each module and its submodules.
  llvm::StringMap<std::vector<const File *>> Modules;
  /// The sources of one target share a search path, and most of their headers.
  std::map<Folders, Graph> Graphs;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_PROJECT_INCLUDES_H
