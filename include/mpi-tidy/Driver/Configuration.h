//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Combines .clang-tidy files with the command line.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DRIVER_CONFIGURATION_H
#define MPI_TIDY_DRIVER_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "mpi-tidy/Engine/Options.h"

#include "llvm/Support/Error.h"
#include <set>

namespace mpitidy {

class Configuration {
public:
  /// From --config, which takes the place of .clang-tidy files.
  std::optional<clang::tidy::ClangTidyOptions> Explicit;
  /// From the other flags, which come last.
  clang::tidy::ClangTidyOptions Overrides;

  /// The options for \p File. Checks names exactly those of ours that are on.
  llvm::Expected<clang::tidy::ClangTidyOptions> forFile(llvm::StringRef File);

  /// Parses the text of a .clang-tidy file.
  llvm::Expected<clang::tidy::ClangTidyOptions>
  parse(llvm::MemoryBufferRef Text);

  /// What was ignored in the files that have been read.
  std::set<std::string> Warnings;

private:
  llvm::Error readFiles(llvm::StringRef Folder,
                        clang::tidy::ClangTidyOptions &Options);

  llvm::StringMap<clang::tidy::ClangTidyOptions> ByFolder;
};

/// The checks that \p Options, a result of forFile(), turns on.
llvm::SmallVector<llvm::StringRef>
enabledChecks(const clang::tidy::ClangTidyOptions &Options);

/// Our own settings in such a result.
AnalysisOptions analysisOptions(const clang::tidy::ClangTidyOptions &Options);

llvm::Error unknownCheck(llvm::StringRef Name);

/// Fails if \p Checks has a name, as opposed to a glob, that is none of ours.
llvm::Error verifyCheckNames(llvm::StringRef Checks);

} // namespace mpitidy

#endif // MPI_TIDY_DRIVER_CONFIGURATION_H
