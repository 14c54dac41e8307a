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

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_CONFIGURATION_H
#define MPI_TIDY_TOOLS_MPI_TIDY_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "mpi-tidy/Engine/Options.h"
#include "llvm/Support/Error.h"

namespace mpitidy {

class Configuration {
public:
  /// From --config, which takes the place of .clang-tidy files.
  std::optional<clang::tidy::ClangTidyOptions> Explicit;
  /// From the other flags, which come last.
  clang::tidy::ClangTidyOptions Overrides;

  /// The options for \p File. Checks names exactly those of ours that are on.
  llvm::Expected<clang::tidy::ClangTidyOptions> forFile(llvm::StringRef File);

private:
  llvm::StringMap<clang::tidy::ClangTidyOptions> ByFolder;
};

/// The checks that \p Options, a result of forFile(), turns on.
llvm::SmallVector<llvm::StringRef>
enabledChecks(const clang::tidy::ClangTidyOptions &Options);

/// Our own settings in such a result.
AnalysisOptions analysisOptions(const clang::tidy::ClangTidyOptions &Options);

/// Parses the text of a .clang-tidy file.
llvm::Expected<clang::tidy::ClangTidyOptions>
parseSettings(llvm::MemoryBufferRef Text);

llvm::Error unknownCheck(llvm::StringRef Name);

/// Fails if \p Checks has a name, as opposed to a glob, that is none of ours.
llvm::Error verifyCheckNames(llvm::StringRef Checks);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_CONFIGURATION_H
