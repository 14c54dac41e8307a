//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Baselines: files that list the findings that a project has accepted.
///
/// Users store these files, so every later release must read format 1.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_OUTPUT_BASELINE_H
#define MPI_TIDY_LIB_DRIVER_OUTPUT_BASELINE_H

#include "Diagnostics.h"
#include "llvm/Support/Error.h"

namespace mpitidy {

class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef Path);
  /// The same for the text of that file.
  static llvm::Expected<Baseline> parse(llvm::StringRef Text,
                                        llvm::StringRef Path);

  /// Fails unless \p Path is new, empty or a baseline that we can read.
  static llvm::Error verifyReplaceable(llvm::StringRef Path);

  /// Replaces \p Path, atomically, with a list of the findings in \p All.
  static llvm::Error write(llvm::StringRef Path, const Diagnostics &All);

  /// Removes the findings that are listed, and returns how many there were.
  /// Each entry hides one finding at most.
  unsigned hide(Diagnostics &All, llvm::vfs::FileSystem &Files) const;

  struct Entry {
    /// Relative to the baseline's folder.
    std::string File;
    std::string Check;
    std::string Code;
    /// Only chooses among findings that agree in the fields above.
    std::string Context;
    /// For people; never compared.
    std::string Message;
  };

private:
  std::string Folder;
  std::vector<Entry> Entries;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_OUTPUT_BASELINE_H
