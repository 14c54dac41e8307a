//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the sources of a project's Fortran modules, and keeps their
/// declarations in temporary files for as long as a scan lasts.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_MODULES_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_MODULES_H

#include "Fortran.h"
#include "mpi-tidy/Frontend/Frontend.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <deque>
#include <map>
#include <mutex>

namespace mpitidy::fortran {

/// Where the bindings and Flang's intrinsic modules are.
const std::string &resources();

/// Threads may share it.
class ModuleIndex {
public:
  /// A source that defines modules.
  struct Provider {
    CompileCommand Command;
    bool IsChecked = false;
    std::once_flag IsRead;
    Interface Offers;
    std::optional<llvm::sys::fs::TempFile> File;
    /// Why the file could not be written.
    std::string Failure;
  };

  ModuleIndex(const Commands &Checked, const Commands &Others);
  ~ModuleIndex();

  /// Changes when a module might be found in another place, or with other
  /// flags.
  std::string key();

  /// The source of the module \p Name that \p User means, with its
  /// declarations read. Null if there is none, or no telling which.
  const Provider *find(llvm::StringRef Name, llvm::StringRef User);
  /// How to read a source.
  Source describe(const CompileCommand &Command) const;

  UnsavedFiles *Unsaved = nullptr;

private:
  void index();
  void read(Provider &P) const;

  std::deque<Provider> Sources;
  std::once_flag IsIndexed;
  std::map<std::string, llvm::SmallVector<Provider *, 1>> ByModule;
  std::string Key;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_MODULES_H
