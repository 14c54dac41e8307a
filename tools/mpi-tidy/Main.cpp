//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The mpi-tidy command.
///
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <csignal>

using namespace llvm;
using namespace mpitidy;

template <typename T> static std::optional<T> ifGiven(const cl::opt<T> &Flag) {
  return Flag.getNumOccurrences() ? std::optional<T>(Flag) : std::nullopt;
}

static Invocation describe(const Flags &F) {
  Invocation I;
  I.Selected.Paths.assign(F.Paths.begin(), F.Paths.end());
  // A project may have a folder of this name to check.
  if (!F.Paths.empty() && F.Paths.front() == "server" &&
      (F.Stdio || !sys::fs::exists("server"))) {
    I.Serves = true;
    I.Selected.Paths.erase(I.Selected.Paths.begin());
  }
  I.Selected.BuildPath = F.BuildPath;
  I.Selected.OnlyMPI = F.OnlyMPI;
  I.Selected.NeedsContext = F.WholeProgram;
  I.Threads = F.Threads;
  if (F.NoCache)
    I.CacheDir = "";
  else if (F.CacheDir.getNumOccurrences())
    I.CacheDir = F.CacheDir.empty() ? "." : F.CacheDir.getValue();
  I.ExtraArgs.assign(F.ExtraArgs.begin(), F.ExtraArgs.end());
  I.ExtraArgsBefore.assign(F.ExtraArgsBefore.begin(), F.ExtraArgsBefore.end());
  I.Checks = F.Checks;
  I.WarningsAsErrors = F.WarningsAsErrors;
  I.Config = ifGiven(F.Config);
  I.ConfigFile = ifGiven(F.ConfigFile);
  I.HeaderFilter = ifGiven(F.HeaderFilter);
  I.Ranks = ifGiven(F.Ranks);
  I.Output = F.Output;
  I.UseColor = ifGiven(F.UseColor);
  I.Quiet = F.Quiet;
  I.Fix = F.Fix;
  I.ListGaps = F.ListGaps;
  I.FailOnGaps = ifGiven(F.FailOnGaps);
  I.ExportFixes = ifGiven(F.ExportFixes);
  I.Baseline = ifGiven(F.BaselinePath);
  I.WriteBaseline = ifGiven(F.WriteBaseline);
  I.ListChecks = F.ListChecks;
  I.Stats = F.Stats;
  I.DumpIR = F.DumpIR;
  I.Explain = ifGiven(F.Explain);
  I.Trace = F.Trace;
  return I;
}

int main(int Argc, const char **Argv) {
  const InitLLVM Init(Argc, Argv);
  handleFatalErrors();
  // LLVM takes a file that outgrows its limit for a crash.
  std::signal(SIGXFSZ, SIG_IGN);
  setBugReportMsg("Please report this crash to mpi-tidy's maintainers.\n");
  // LLVM has a flag of this name for its own passes.
  if (cl::Option *Stats = cl::getRegisteredOptions().lookup("stats"))
    Stats->removeArgument();
  Flags F;
  cl::HideUnrelatedOptions(F.Category);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "mpi-tidy " MPI_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  const char **Dashes = std::find(Argv, Argv + Argc, StringRef("--"));
  if (!cl::ParseCommandLineOptions(Dashes - Argv, Argv,
                                   "Finds defects in MPI programs.\n", &errs()))
    return Trouble;
  Invocation Request = describe(F);
  if (Dashes != Argv + Argc)
    Request.Selected.Flags.emplace(Dashes + 1, Argv + Argc);
  // Skip LLVM's shutdown, which would trip over what a crashed job has left.
  std::exit(run(Request));
}
