//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Diagnostics after the scan: their order, their places and their identity.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_RESULTS_H
#define MPI_TIDY_TOOLS_MPI_TIDY_RESULTS_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "llvm/Support/SourceMgr.h"

namespace mpitidy {

using Diagnostics = std::vector<clang::tidy::ClangTidyError>;

/// Whether this is one of our warnings.
bool isFinding(const clang::tidy::ClangTidyError &D);
/// Whether this is an error that kept a file from being checked.
bool isFailure(const clang::tidy::ClangTidyError &D);

/// An error that has no place in a source.
clang::tidy::ClangTidyError failure(const llvm::Twine &Text);

/// Resolves the names of files against \p Directory.
void makeAbsolute(Diagnostics &All, llvm::StringRef Directory);

/// Sorts by place. Where several units report on one place, as they may in a
/// header, the first unit's reports are kept.
Diagnostics merge(llvm::ArrayRef<Diagnostics> Units);

/// \p Text with any bytes that are not UTF-8 replaced.
std::string asUTF8(llvm::StringRef Text);

/// A place in a source file, described so that it survives edits elsewhere.
struct Place {
  /// Counted from 1, the column in code points. Both are 0 if unknown.
  unsigned Line = 0, Column = 0;
  /// The line's text, with white space made uniform.
  std::string Code;
  /// A digest of the lines around it.
  std::string Context;
};

class PlaceFinder {
public:
  Place find(const clang::tooling::DiagnosticMessage &M);

private:
  llvm::SourceMgr Sources;
  llvm::StringMap<unsigned> Buffers;
};

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_RESULTS_H
