//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Settings.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace mpitidy;

Error mpitidy::configure(const Invocation &Request, Configuration &Settings) {
  // Without these, MPI's names would be missing or pass for the program's own.
  for (const char *Name :
       {"clang/include/stddef.h", "mpi/mpi.h", "fortran/mpif.h",
        "fortran/mpi.f90", "fortran/mpi_f08.f90"})
    if (!sys::fs::exists(resourceFolder(Name)))
      return createStringError(
          "cannot find '" + resourceFolder(Name) +
          "'; keep the folders bin and share of mpi-tidy together");
  if (Request.Config && Request.ConfigFile)
    return createStringError("--config and --config-file exclude each other");
  if (Request.Config || Request.ConfigFile) {
    const auto Text =
        Request.ConfigFile
            ? MemoryBuffer::getFile(*Request.ConfigFile)
            : MemoryBuffer::getMemBuffer(*Request.Config, "--config");
    if (!Text)
      return createFileError(*Request.ConfigFile, Text.getError());
    if (Error Problem = Settings.parse(**Text).moveInto(Settings.Explicit))
      return Problem;
  }
  if (Error Problem = verifyCheckNames(Request.Checks))
    return Problem;
  clang::tidy::ClangTidyOptions &Overrides = Settings.Overrides;
  Overrides.Checks = Request.Checks;
  Overrides.WarningsAsErrors = Request.WarningsAsErrors;
  Overrides.ExtraArgs = Request.ExtraArgs;
  Overrides.ExtraArgsBefore = Request.ExtraArgsBefore;
  Overrides.HeaderFilterRegex = Request.HeaderFilter;
  if (Request.Ranks) {
    if (Error Problem = parseRanks(*Request.Ranks).takeError())
      return createStringError("--ranks: " + toString(std::move(Problem)));
    Overrides.CheckOptions[RanksOption] = StringRef(*Request.Ranks);
  }
  return Error::success();
}

ScanOptions mpitidy::scanOptions(const Invocation &Request) {
  ScanOptions Options;
  Options.Threads = Request.Threads;
  Options.DumpIR = Request.DumpIR;
  Options.Traced = Request.Trace;
  Options.IsWholeProgram = Request.Selected.NeedsContext;
  Options.ExcusesUnlisted = Request.Selected.OnlyMPI;
  if (const Invocation::Text &Folder = Request.CacheDir)
    Options.CacheFolder = Folder->empty() ? "" : absolutePath(*Folder);
  return Options;
}
