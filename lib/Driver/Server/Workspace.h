//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scans the project that an editor has open, again and again.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SERVER_WORKSPACE_H
#define MPI_TIDY_LIB_DRIVER_SERVER_WORKSPACE_H

#include "Scan/Scan.h"
#include "mpi-tidy/Driver/Driver.h"
#include <map>

namespace mpitidy {

/// The editor's text, by the path under which it has opened each file.
using Documents = std::map<std::string, std::string>;

struct Survey {
  Diagnostics Findings;
  /// What the user should hear of, and their own server will not tell them.
  std::set<std::string> Complaints;
  llvm::IntrusiveRefCntPtr<UnsavedFiles> Files;
};

class Workspace {
public:
  explicit Workspace(const Invocation &Request) : Request(Request) {}

  /// Reads the settings anew, and survives a crash. \p Root may be empty.
  Survey check(llvm::StringRef Root, const Documents &Open);

private:
  llvm::Error scanInto(Survey &Result, llvm::StringRef Root,
                       const Documents &Open);

  const Invocation &Request;
  CacheMemory Memory;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SERVER_WORKSPACE_H
