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

#include "Baseline.h"
#include "Commands.h"
#include "Configuration.h"
#include "Flags.h"
#include "Formats.h"
#include "Pages.h"
#include "Project.h"
#include "Scan.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <set>

using namespace llvm;
using namespace mpitidy;

namespace {
enum ExitStatus : uint8_t { Clean, HasFindings, Trouble };
} // namespace

static constexpr StringLiteral MissingMPI =
    "cannot find mpi.h. Install MPI (on Debian, libmpich-dev or "
    "libopenmpi-dev), put its mpicc on the PATH, or pass "
    "--extra-arg=-I/folder/with/mpi.h";

static bool isSet(StringRef Variable) {
  return !sys::Process::GetEnv(Variable).value_or("").empty();
}

static raw_ostream &complain() {
  return WithColor::error(errs(), "mpi-tidy",
                          /*DisableColors=*/isSet("NO_COLOR"));
}

static Expected<Configuration> configure(const Flags &F) {
  Configuration C;
  if (F.Config.getNumOccurrences() && F.ConfigFile.getNumOccurrences())
    return createStringError("--config and --config-file exclude each other");
  if (F.Config.getNumOccurrences() || F.ConfigFile.getNumOccurrences()) {
    const auto Text = F.ConfigFile.getNumOccurrences()
                          ? MemoryBuffer::getFile(F.ConfigFile)
                          : MemoryBuffer::getMemBuffer(F.Config, "--config");
    if (!Text)
      return createFileError(F.ConfigFile, Text.getError());
    if (Error Problem = parseSettings(**Text).moveInto(C.Explicit))
      return Problem;
  }
  if (Error Problem = verifyCheckNames(F.Checks))
    return Problem;
  C.Overrides.Checks = F.Checks;
  C.Overrides.WarningsAsErrors = F.WarningsAsErrors;
  C.Overrides.ExtraArgs.emplace(F.ExtraArgs.begin(), F.ExtraArgs.end());
  C.Overrides.ExtraArgsBefore.emplace(F.ExtraArgsBefore.begin(),
                                      F.ExtraArgsBefore.end());
  if (F.HeaderFilter.getNumOccurrences())
    C.Overrides.HeaderFilterRegex = F.HeaderFilter;
  if (F.Ranks.getNumOccurrences()) {
    if (Error Problem = parseRanks(F.Ranks).takeError())
      return createStringError("--ranks: " + toString(std::move(Problem)));
    C.Overrides.CheckOptions[RanksOption] = StringRef(F.Ranks);
  }
  return C;
}

/// Adapts the commands, and drops the jobs that would find nothing new.
static std::vector<CompileJob> planJobs(std::vector<CompileJob> All,
                                        bool IsWholeProgram) {
  std::vector<CompileJob> Jobs;
  CommandAdapter Adapter;
  std::set<std::pair<std::string, std::vector<std::string>>> Planned;
  for (CompileJob &J : All) {
    J.IsSelected &= !enabledChecks(J.Options).empty();
    if (!J.IsSelected && !IsWholeProgram)
      continue;
    if (!J.Modules)
      Adapter.adapt(J.Command);
    if (Planned.emplace(J.Command.Directory, J.Command.CommandLine).second)
      Jobs.push_back(std::move(J));
  }
  if (none_of(Jobs, [](const CompileJob &J) { return J.IsSelected; }))
    Jobs.clear();
  return Jobs;
}

static ScanOptions scanOptions(const Flags &F) {
  ScanOptions Options{F.Threads, F.DumpIR, !F.Quiet && errs().has_colors(),
                      F.WholeProgram};
  if (F.NoCache)
    Options.CacheFolder = "";
  else if (F.CacheDir.getNumOccurrences())
    Options.CacheFolder = absolutePath(F.CacheDir);
  return Options;
}

static bool shouldUseColor(const Flags &F, std::optional<bool> Configured) {
  if (F.UseColor.getNumOccurrences())
    return F.UseColor;
  if (isSet("NO_COLOR"))
    return false;
  if (isSet("CLICOLOR_FORCE") && sys::Process::GetEnv("CLICOLOR_FORCE") != "0")
    return true;
  return Configured.value_or(sys::Process::StandardOutHasColors());
}

static Error printFindings(const Flags &F, ArrayRef<CompileJob> Jobs,
                           const ScanResult &R) {
  Diagnostics All = R.Found;
  // A report is read apart from standard error, so it needs the cause too.
  if (R.LacksMPI && F.Output != Format::Text)
    All.push_back(failure(MissingMPI));

  outs() << R.IR;
  if (F.Output == Format::Sarif) {
    printSarif(All, !R.Failed);
  } else if (F.Output == Format::GitHub) {
    printGitHub(All);
  } else if (!Jobs.empty()) {
    clang::tidy::ClangTidyOptions Options = Jobs.front().Options;
    Options.UseColor = shouldUseColor(F, Options.UseColor);
    printText(All, Options, F.Fix);
  }
  outs().flush();
  if (const std::error_code Problem = outs().error()) {
    outs().clear_error();
    return createStringError("cannot write the report: " + Problem.message());
  }
  return Error::success();
}

static void printSummary(const ScanResult &R, size_t Findings,
                         unsigned Hidden) {
  auto Count = [](size_t N, StringRef Noun) {
    return formatv("{0} {1}{2}", N, Noun, N == 1 ? "" : "s").str();
  };
  errs() << "mpi-tidy: " << Count(Findings, "finding") << " in "
         << Count(R.Checked, "file");
  if (Hidden)
    errs() << "; " << Hidden << " more in the baseline";
  if (R.Failed)
    errs() << "; " << Count(R.Failed, "file") << " could not be checked";
  if (R.OutOfView)
    errs() << "; " << Count(R.OutOfView, "other file")
           << " of the build could not be parsed";
  if (R.Unlisted)
    errs() << "; " << Count(R.Unlisted, "file") << " not in the database";
  if (R.Skipped)
    errs() << "; " << Count(R.Skipped, "file") << " in other languages skipped";
  if (auto It = R.Stats.find(CutShortCounter); It != R.Stats.end())
    errs() << "; " << Count(It->second, "function") << " cut short";
  errs() << '\n';
}

static Expected<ExitStatus> report(const Flags &F, ArrayRef<CompileJob> Jobs,
                                   ScanResult &R,
                                   const std::optional<Baseline> &Known) {
  const bool Records = F.WriteBaseline.getNumOccurrences() && !R.Failed;
  unsigned Hidden = Known && !Records ? Known->hide(R.Found) : 0;
  if (Records) {
    if (Error Problem = Baseline::write(F.WriteBaseline, R.Found))
      return Problem;
    Hidden = count_if(R.Found, isFinding);
    erase_if(R.Found, isFinding);
  }

  if (Error Problem = printFindings(F, Jobs, R))
    return Problem;
  if (F.ExportFixes.getNumOccurrences())
    if (Error Problem = exportFixes(
            F.ExportFixes, Jobs.empty() ? "" : Jobs.front().Command.Filename,
            R.Found))
      return Problem;

  if (R.LacksMPI)
    complain() << MissingMPI << '\n';
  if (F.WriteBaseline.getNumOccurrences() && !Records)
    complain()
        << "the baseline is unchanged, since not every file could be checked\n";
  if (F.Stats)
    for (const auto &[Name, Count] : R.Stats)
      errs() << formatv("{0,8} {1}\n", Count, Name);
  const size_t Findings = count_if(R.Found, isFinding);
  if (!F.Quiet)
    printSummary(R, Findings, Hidden);
  if (R.Failed)
    return Trouble;
  return Findings ? HasFindings : Clean;
}

static Expected<ExitStatus> run(const Flags &F, Selection Selected) {
  if (F.Explain.getNumOccurrences()) {
    if (pageOf(F.Explain).empty())
      return unknownCheck(F.Explain);
    outs() << pageOf(F.Explain);
    return Clean;
  }
  Expected<Configuration> Settings = configure(F);
  if (!Settings)
    return Settings.takeError();
  if (F.ListChecks) {
    const std::string Path = absolutePath(F.Paths.empty() ? "." : F.Paths[0]);
    auto Options =
        Settings->forFile(sys::fs::is_directory(Path) ? Path + "/file" : Path);
    if (!Options)
      return Options.takeError();
    outs() << "Enabled checks:\n";
    for (const StringRef Name : enabledChecks(*Options))
      outs() << "    " << Name << '\n';
    return Clean;
  }
  if (F.Output != Format::Text && (F.Fix || F.DumpIR))
    return createStringError("--fix and --dump-ir need --format=text");

  std::optional<Baseline> Known;
  if (F.BaselinePath.getNumOccurrences())
    if (Error Problem = Baseline::read(F.BaselinePath).moveInto(Known))
      return Problem;
  if (F.WriteBaseline.getNumOccurrences())
    if (Error Problem = Baseline::verifyReplaceable(F.WriteBaseline))
      return Problem;

  Selected.Paths.assign(F.Paths.begin(), F.Paths.end());
  Selected.BuildPath = F.BuildPath;
  Selected.OnlyMPI = F.OnlyMPI;
  Selected.NeedsContext = F.WholeProgram;
  Expected<Project> Sources = loadProject(Selected, *Settings);
  if (!Sources)
    return Sources.takeError();
  const std::vector<CompileJob> Jobs =
      planJobs(std::move(Sources->Jobs), F.WholeProgram);
  if (Sources->SkipsFortran && !F.Quiet)
    errs() << "mpi-tidy: Fortran is skipped, since this program was built "
              "without Flang\n";
  if (Jobs.empty() && !F.OnlyMPI && !Sources->SkipsFortran)
    return createStringError("no check is enabled");

  ScanResult Result = scan(Jobs, scanOptions(F));
  Result.Skipped += Sources->Skipped;
  Result.Unlisted = Sources->Unlisted;
  return report(F, Jobs, Result, Known);
}

int main(int Argc, const char **Argv) {
  const InitLLVM Init(Argc, Argv);
  setBugReportMsg("Please report this crash to mpi-tidy's maintainers.\n");
  // LLVM has a flag of this name for its own passes.
  if (cl::Option *Stats = cl::getRegisteredOptions().lookup("stats"))
    Stats->removeArgument();
  Flags F;
  cl::HideUnrelatedOptions(F.Category);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "mpi-tidy " MPI_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });

  Selection Selected;
  const char **Dashes = std::find(Argv, Argv + Argc, StringRef("--"));
  if (Dashes != Argv + Argc)
    Selected.Flags.emplace(Dashes + 1, Argv + Argc);
  if (!cl::ParseCommandLineOptions(Dashes - Argv, Argv,
                                   "Finds defects in MPI programs.\n", &errs()))
    return Trouble;

  Expected<ExitStatus> Status = run(F, std::move(Selected));
  if (!Status)
    complain() << toString(Status.takeError()) << '\n';
  // Skip LLVM's shutdown, which would trip over what a crashed job has left.
  std::exit(Status ? *Status : Trouble);
}
