//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the language of a file from its name and its command.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_LANGUAGES_H
#define MPI_TIDY_TOOLS_MPI_TIDY_LANGUAGES_H

#include "clang/Tooling/CompilationDatabase.h"

namespace mpitidy {

bool isFortran(llvm::StringRef File);
/// Whether a Fortran source of this name is in fixed form, unless a flag says
/// otherwise.
bool isFixedForm(llvm::StringRef File);
/// Whether the name is that of a C, C++, CUDA or HIP source.
bool isSource(llvm::StringRef File);

bool isHeader(llvm::StringRef File);

/// Whether we may be able to parse the command's file.
bool isReadable(const clang::tooling::CompileCommand &Command);

/// Whether it can only do so where a GPU toolkit is installed.
bool needsToolkit(const clang::tooling::CompileCommand &Command);

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_LANGUAGES_H
