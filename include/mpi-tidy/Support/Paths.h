//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names for files.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_PATHS_H
#define MPI_TIDY_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace mpitidy {

/// \p Path from the root, without "." and "..".
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory = "");

/// One name for each file, whatever links lead to it.
std::string realPath(llvm::StringRef Path);

/// \p Path as seen from \p Folder. Both are absolute.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// Whether \p Path is \p Folder or lies below it. Both are absolute.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The top of the git repository that holds the absolute \p Path.
std::optional<std::string> repositoryOf(llvm::StringRef Path);

/// The paths of the entries of \p Folder, sorted.
std::vector<std::string> listFolder(llvm::StringRef Folder);

/// Whether \p File ends in one of \p Extensions, which are in lower case.
bool hasExtension(llvm::StringRef File,
                  std::initializer_list<llvm::StringRef> Extensions);

/// Searches the absolute folders of the PATH. A relative one would look into
/// the scanned project.
std::optional<std::string> findInstalled(llvm::StringRef Program);

/// That of the running program.
const std::string &ownPath();

/// Where the files in share/mpi-tidy/\p Name are, as seen from this program.
std::string resourceFolder(llvm::StringRef Name);

} // namespace mpitidy

#endif // MPI_TIDY_SUPPORT_PATHS_H
