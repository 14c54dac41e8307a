//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Diagnostics after the scan: their kinds and their order.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_DIAGNOSTICS_H
#define MPI_TIDY_LIB_DRIVER_DIAGNOSTICS_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace mpitidy {

class Frontend;

struct Diagnostic : clang::tidy::ClangTidyError {
  explicit Diagnostic(ClangTidyError D) : ClangTidyError(std::move(D)) {}

  /// Where earlier releases put the warning.
  std::vector<clang::tooling::DiagnosticMessage> FormerPlaces;
  /// For a finding, that of the code that it is in.
  const Frontend *Language = nullptr;
};

using Diagnostics = std::vector<Diagnostic>;

/// Whether this is one of our warnings.
bool isFinding(const clang::tidy::ClangTidyError &D);
/// Whether this is an error that kept a file from being checked.
bool isFailure(const clang::tidy::ClangTidyError &D);

/// An error that has no place in a source.
Diagnostic failure(const llvm::Twine &Text);

/// A remark about the scan, which has no place in a source.
Diagnostic remark(const llvm::Twine &Text);

/// Resolves the names of files against \p Directory.
void makeAbsolute(Diagnostics &All, llvm::StringRef Directory);

/// Sorts by place. Where several units report on one place, as they may in a
/// header, the first unit's reports are kept.
Diagnostics merge(llvm::ArrayRef<Diagnostics> Units);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_DIAGNOSTICS_H
