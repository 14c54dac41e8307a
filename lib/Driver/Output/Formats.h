//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The output formats. Each goes to standard output.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_OUTPUT_FORMATS_H
#define MPI_TIDY_LIB_DRIVER_OUTPUT_FORMATS_H

#include "Diagnostics.h"

namespace mpitidy {

/// Prints as clang-tidy does. \p Options decides on colour.
void printText(const Diagnostics &All,
               const clang::tidy::ClangTidyOptions &Options);

/// SARIF 2.1.0. \p Succeeded tells whether every file could be checked.
void printSarif(const Diagnostics &All, bool Succeeded);

/// Workflow commands, which GitHub Actions shows as annotations.
void printGitHub(const Diagnostics &All);

/// Writes what clang-apply-replacements reads to a file.
llvm::Error exportFixes(llvm::StringRef Path, llvm::StringRef MainFile,
                        const Diagnostics &All);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_OUTPUT_FORMATS_H
