//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Adds to a build's commands what its compiler knows without being told.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_CLANG_COMMANDS_H
#define MPI_TIDY_FRONTEND_CLANG_COMMANDS_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

namespace mpitidy {

class CommandAdapter {
public:
  using Words = std::vector<std::string>;

  /// Rewrites a command into one that Clang can parse with.
  void adapt(clang::tooling::CompileCommand &Command);

  /// The flags that lead to mpi.h and omp.h in a build by \p Compiler: its own
  /// if it is a wrapper, and the system's as the last resort.
  Words headerFlags(llvm::StringRef Compiler);

private:
  /// What a program on the search path prints, or nothing if there is none.
  /// No other program is ever run, whatever a database names.
  const Words &ask(llvm::StringRef Program, llvm::StringRef Flag);
  void addWrapperFlags(llvm::StringRef Compiler, Words &Arguments);
  void addGCCFlags(Words &Arguments);

  llvm::StringMap<Words> Answers;
};

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_CLANG_COMMANDS_H
