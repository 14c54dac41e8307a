//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Picks from another compiler's arguments those that Clang can parse with.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_COMPILERFLAGS_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_COMPILERFLAGS_H

#include "clang/Tooling/CompilationDatabase.h"

namespace mpitidy {

/// The arguments after the compiler's name. They name one input, the command's
/// file, and write no output.
std::vector<std::string>
usableArguments(const clang::tooling::CompileCommand &Command);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_COMPILERFLAGS_H
