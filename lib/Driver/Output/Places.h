//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns offsets into what reports say of a place in a source.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_OUTPUT_PLACES_H
#define MPI_TIDY_LIB_DRIVER_OUTPUT_PLACES_H

#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace mpitidy {

/// \p Text with any bytes that are not UTF-8 replaced.
std::string asUTF8(llvm::StringRef Text);

/// A place in a source file, described so that it survives edits elsewhere.
struct Place {
  /// Counted from 1, the column in code points. Both are 0 if unknown.
  unsigned Line = 0, Column = 0;
  /// Just past the word that begins there.
  unsigned EndColumn = 0;
  /// The units of UTF-16 before it in its line.
  unsigned Units = 0;
  /// The line's text, with white space made uniform.
  std::string Code;
  /// A digest of the lines around it.
  std::string Context;
};

class PlaceFinder {
public:
  explicit PlaceFinder(
      llvm::vfs::FileSystem &Files = *llvm::vfs::getRealFileSystem())
      : Files(Files) {}

  Place find(const clang::tooling::DiagnosticMessage &M);
  /// With each line ending in a line feed. Empty if it cannot be read.
  llvm::StringRef textOf(llvm::StringRef File);

private:
  llvm::vfs::FileSystem &Files;
  llvm::SourceMgr Sources;
  llvm::StringMap<unsigned> Buffers;
};

/// Reports name files from the top of the repository, where services look them
/// up, or else from the working directory.
std::string reportRoot();

std::string percentEncode(llvm::StringRef Text,
                          llvm::function_ref<bool(char)> IsSafe);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_OUTPUT_PLACES_H
