//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Parses the system's headers once for all units that have the same flags.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_SHAREDHEADERS_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_SHAREDHEADERS_H

#include "HeaderWatch.h"
#include "Parsing.h"

namespace mpitidy {

struct Precompiled {
  /// What a unit must be given to load it.
  llvm::SmallVector<VirtualFile, 2> files() const;
  void load(clang::CompilerInstance &Compiler) const;

  /// The source that includes the headers, and what Clang has made of it.
  std::string Path, Text, Bytes;
  HeaderIndex Index;
  std::vector<Input> Inputs;
};

class SharedHeaders {
public:
  void plan(llvm::ArrayRef<const CompileCommand *> Stale, Snapshot &Files);
  /// Null if there is nothing to share. Threads may call it, once for each
  /// command.
  std::shared_ptr<const Precompiled> take(const CompileCommand &Command);

private:
  struct Group {
    std::vector<const CompileCommand *> Members;
    std::mutex Mutex;
    size_t Taken = 0;
    std::shared_ptr<const Precompiled> Headers;
  };

  llvm::StringMap<Group> Groups;
  Snapshot *Files = nullptr;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_SHAREDHEADERS_H
