//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs Flang and the front end on one job.
///
//===----------------------------------------------------------------------===//

#include "FortranModules.h"
#include "Runner.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitidy;

Compilation mpitidy::runFlang(const CompileJob &J, vfs::FileSystem &Files) {
  const fortran::Source Source = describeSource(J.Command);
  // Flang reads for itself. This tells the cache what it has read.
  auto Read = [&](StringRef Path) -> StringRef {
    for (const std::string &Folder : Source.IncludeFolders)
      Files.exists(Folder + "/" + sys::path::filename(Path));
    const auto Text = Files.getBufferForFile(Path);
    return Text ? (*Text)->getBuffer() : "";
  };
  auto FindModules = [&](ArrayRef<std::string> Names) {
    return J.Modules->find(Names, Source.Path, Read);
  };
  fortran::Translation Result =
      translate(Source, {fortranResources(), FindModules, Read});
  Diagnostics Errors;
  for (const fortran::SyntaxError &Each : Result.Errors) {
    clang::tooling::DiagnosticMessage &Said =
        Errors.emplace_back(failure(Each.Text)).Message;
    Said.FilePath = Each.File;
    Said.FileOffset = Each.Offset;
  }
  return {std::move(Result.Code), std::move(Errors)};
}
