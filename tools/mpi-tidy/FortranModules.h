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

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_FORTRANMODULES_H
#define MPI_TIDY_TOOLS_MPI_TIDY_FORTRANMODULES_H

#include "CompileJob.h"
#include "mpi-tidy/Frontend/Fortran/Fortran.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include <deque>
#include <map>
#include <mutex>

namespace mpitidy {

/// Reads the flags of gfortran, Flang and Intel's compilers that change the
/// meaning of a source.
fortran::Source describeSource(const clang::tooling::CompileCommand &Command);
const std::string &fortranResources();

/// Threads may share it.
class FortranModules {
public:
  explicit FortranModules(
      llvm::ArrayRef<clang::tooling::CompileCommand> Commands);
  ~FortranModules();

  /// Changes when a module might be found in another place, or with other
  /// flags.
  std::string key();
  /// The files with the declarations that \p User needs for these modules, in
  /// order. \p Read is told of each source that they came from.
  std::vector<std::string> find(llvm::ArrayRef<std::string> Names,
                                llvm::StringRef User,
                                llvm::function_ref<void(llvm::StringRef)> Read);

private:
  struct Provider {
    clang::tooling::CompileCommand Command;
    std::once_flag IsRead;
    fortran::Interface Offers;
    std::optional<llvm::sys::fs::TempFile> File;
  };

  void index();
  Provider *choose(llvm::StringRef Name, llvm::StringRef User);
  static void read(Provider &P);

  std::deque<Provider> Sources;
  std::once_flag IsIndexed;
  std::map<std::string, llvm::SmallVector<Provider *, 1>> ByModule;
  std::string Key;
};

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_FORTRANMODULES_H
