//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns findings into the diagnostics and quick fixes of the protocol.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SERVER_MARKS_H
#define MPI_TIDY_LIB_DRIVER_SERVER_MARKS_H

#include "Server/Workspace.h"
#include "llvm/Support/LSP/Protocol.h"

namespace mpitidy {

/// One diagnostic in one file.
struct Mark {
  int Line = 0;
  llvm::json::Value Shown;
  std::vector<llvm::lsp::CodeAction> Actions;
};

/// By the path of each file, which is the editor's if the file is open.
using Marks = std::map<std::string, std::vector<Mark>>;

/// Marks the warning of each finding, and its first note in each other file.
Marks markFindings(const Survey &Result, const Documents &Open);

llvm::lsp::URIForFile uriOf(llvm::StringRef Path);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SERVER_MARKS_H
