//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the front end for a file.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_PROJECT_LANGUAGES_H
#define MPI_TIDY_LIB_DRIVER_PROJECT_LANGUAGES_H

#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy {

/// Null if no front end takes the command.
const Frontend *frontendFor(const CompileCommand &Command);
/// The same by the name of a file alone.
const Frontend *frontendFor(llvm::StringRef File);

/// Whether the name is that of a source, as opposed to a header.
bool isSource(llvm::StringRef File);
/// Whether this build of mpi-tidy can read the command's file.
bool isReadable(const CompileCommand &Command);
/// The languages that it can read, as in "C or C++".
std::string readableLanguages();

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_PROJECT_LANGUAGES_H
