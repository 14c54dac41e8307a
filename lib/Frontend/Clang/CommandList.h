//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A compilation database held in memory.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_COMMANDLIST_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_COMMANDLIST_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

namespace mpitidy {

class CommandList : public clang::tooling::CompilationDatabase {
public:
  using Commands = std::vector<clang::tooling::CompileCommand>;

  /// Each Filename must be absolute.
  explicit CommandList(const Commands &All) {
    for (const clang::tooling::CompileCommand &Command : All)
      ByFile[Command.Filename].push_back(Command);
  }

  Commands getCompileCommands(llvm::StringRef File) const override {
    return ByFile.lookup(File);
  }

  std::vector<std::string> getAllFiles() const override {
    std::vector<std::string> Files;
    for (const llvm::StringRef File : ByFile.keys())
      Files.emplace_back(File);
    return Files;
  }

private:
  llvm::StringMap<Commands> ByFile;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_COMMANDLIST_H
