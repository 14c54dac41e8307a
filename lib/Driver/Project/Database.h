//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds and reads compile_commands.json and compile_flags.txt.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_PROJECT_DATABASE_H
#define MPI_TIDY_LIB_DRIVER_PROJECT_DATABASE_H

#include "mpi-tidy/Frontend/Frontend.h"
#include "llvm/Support/Error.h"

namespace mpitidy {

inline constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

inline constexpr llvm::StringLiteral FlagsFileName = "compile_flags.txt";

/// The nearest compile_flags.txt from \p Folder up.
std::optional<std::string> findFlagsFile(llvm::StringRef Folder);
llvm::Expected<std::vector<std::string>> readFlagsFile(llvm::StringRef Path);

/// Looks in \p Folder and its build folders, and then further up.
std::optional<std::string> findDatabase(llvm::StringRef Folder);

/// Each command starts with the compiler and has its response files expanded.
/// Its Directory and Filename are absolute.
llvm::Expected<std::vector<clang::tooling::CompileCommand>>
readDatabase(llvm::StringRef Path);

/// Fails if the database at \p Path was copied here with its checkout, and so
/// names the files of the original.
llvm::Error verifyCheckout(llvm::StringRef Path, const Commands &Entries);

/// Replaces each "@file" with the flags in that file.
llvm::Error expandResponseFiles(clang::tooling::CompileCommand &Command);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_PROJECT_DATABASE_H
