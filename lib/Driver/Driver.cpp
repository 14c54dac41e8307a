//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Driver/Driver.h"
#include "Output/Baseline.h"
#include "Output/Fixes.h"
#include "Output/Formats.h"
#include "Output/Pages.h"
#include "Output/Places.h"
#include "Output/Summary.h"
#include "Project/Project.h"
#include "Scan/Scan.h"
#include "Server/Server.h"
#include "Settings.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mpitidy;

static bool isSet(StringRef Variable) {
  return !sys::Process::GetEnv(Variable).value_or("").empty();
}

static raw_ostream &complain() {
  return WithColor::error(errs(), "mpi-tidy",
                          /*DisableColors=*/isSet("NO_COLOR"));
}

namespace {

/// One run of the command.
class Driver {
public:
  explicit Driver(const Invocation &Request) : Request(Request) {}

  Expected<ExitStatus> run();

private:
  Error prepareReport();
  Error listChecks();
  void printWarnings();

  bool shouldUseColor(std::optional<bool> Configured) const;
  Error printFindings(const ScanResult &R) const;
  Error writeFiles(const ScanResult &R) const;
  std::string whyIncomplete(const ScanResult &R) const;
  Expected<ExitStatus> report(ScanResult &R);

  const Invocation &Request;
  const sys::TimePoint<> Start = std::chrono::system_clock::now();
  Configuration Settings;
  std::optional<Baseline> Known;
  std::set<GapKind> FatalGaps;
  std::vector<CompileJob> Jobs;
};

} // namespace

/// Finds what would spoil the report before the scan takes its time.
Error Driver::prepareReport() {
  if (Request.Output != Format::Text &&
      (Request.Fix || Request.DumpIR || !Request.Trace.empty()))
    return createStringError("--fix, --trace and --dump-ir need --format=text");
  if (Request.FailOnGaps) {
    const std::string Names = Request.FailOnGaps->empty()
                                  ? join(ArrayRef(GapNames), ",")
                                  : *Request.FailOnGaps;
    for (const StringRef Name : split(Names, ',')) {
      const auto *It = find(GapNames, Name.trim());
      if (It == std::end(GapNames))
        return createStringError("--fail-on-gaps: '" + Name + "' is none of " +
                                 join(ArrayRef(GapNames), ", "));
      FatalGaps.insert(GapKind(It - GapNames));
    }
  }
  if (Request.Baseline)
    if (Error Problem = Baseline::read(*Request.Baseline).moveInto(Known))
      return Problem;
  return Request.WriteBaseline
             ? Baseline::verifyReplaceable(*Request.WriteBaseline)
             : Error::success();
}

Error Driver::listChecks() {
  const std::vector<std::string> &Paths = Request.Selected.Paths;
  const std::string Path = absolutePath(Paths.empty() ? "." : Paths[0]);
  auto Options =
      Settings.forFile(sys::fs::is_directory(Path) ? Path + "/file" : Path);
  printWarnings();
  if (!Options)
    return Options.takeError();
  outs() << "Enabled checks:\n";
  for (const StringRef Name : enabledChecks(*Options))
    outs() << "    " << Name << '\n';
  return Error::success();
}

void Driver::printWarnings() {
  for (const std::string &Text : Settings.Warnings)
    WithColor::warning(errs(), "mpi-tidy", isSet("NO_COLOR")) << Text << '\n';
}

bool Driver::shouldUseColor(std::optional<bool> Configured) const {
  if (Request.UseColor)
    return *Request.UseColor;
  if (isSet("NO_COLOR"))
    return false;
  if (isSet("CLICOLOR_FORCE") && sys::Process::GetEnv("CLICOLOR_FORCE") != "0")
    return true;
  return Configured.value_or(sys::Process::StandardOutHasColors());
}

Error Driver::printFindings(const ScanResult &R) const {
  Diagnostics All = R.Found;
  // A report is read apart from standard error, so it needs all that too.
  if (Request.Output != Format::Text) {
    if (const std::string Why = whyIncomplete(R); !Why.empty())
      All.push_back(failure(Why));
    std::vector<std::string> Lines(Settings.Warnings.begin(),
                                   Settings.Warnings.end());
    append_range(Lines, summarizeGaps(R));
    // GitHub shows only the first few annotations.
    if (Request.Output == Format::GitHub && !Lines.empty())
      Lines = {join(Lines, "\n")};
    for (const std::string &Line : Lines)
      All.push_back(remark(Line));
  }
  if (Request.ListGaps)
    append_range(All, listGaps(R.Omitted));

  outs() << R.IR << R.Trace;
  if (Request.Output == Format::Sarif) {
    printSarif(All, !R.Failed && whyIncomplete(R).empty());
  } else if (Request.Output == Format::GitHub) {
    printGitHub(All);
  } else {
    clang::tidy::ClangTidyOptions Options =
        Jobs.empty() ? Settings.Overrides : Jobs.front().Options;
    Options.UseColor = shouldUseColor(Options.UseColor);
    printText(All, Options);
  }
  outs().flush();
  const std::error_code Problem = outs().error();
  outs().clear_error();
  return Problem ? createStringError("cannot write the report: " +
                                     Problem.message())
                 : Error::success();
}

Error Driver::writeFiles(const ScanResult &R) const {
  if (Request.ExportFixes)
    if (Error Problem = exportFixes(
            *Request.ExportFixes,
            Jobs.empty() ? "" : Jobs.front().Command.Filename, R.Found))
      return Problem;
  if (!Request.Fix || Jobs.empty())
    return Error::success();
  return applyFixes(R.Found, Jobs.front().Options.FormatStyle.value_or("none"),
                    Start);
}

/// Why the scan fails, apart from the errors among its diagnostics.
std::string Driver::whyIncomplete(const ScanResult &R) const {

  if (!R.Checked && !R.Failed && !Request.Selected.OnlyMPI)
    return "none of the files was checked";
  if (!Request.Trace.empty() && R.Trace.empty())
    return "--trace: no function called '" + Request.Trace + "' works with MPI";
  const size_t Fatal = count_if(
      R.Omitted, [&](const Gap &G) { return FatalGaps.count(G.Kind); });
  return Fatal ? formatv("--fail-on-gaps is set, and the scan has {0} gap{1}",
                         Fatal, Fatal == 1 ? "" : "s")
                     .str()
               : "";
}

Expected<ExitStatus> Driver::report(ScanResult &R) {
  const std::string Incomplete = whyIncomplete(R);
  const bool HasFailed = R.Failed || !Incomplete.empty();
  const bool Records = Request.WriteBaseline && !HasFailed;
  unsigned Hidden =
      Known && !Records ? Known->hide(R.Found, *vfs::getRealFileSystem()) : 0;
  if (Records) {
    if (Error Problem = Baseline::write(*Request.WriteBaseline, R.Found))
      return Problem;
    Hidden = count_if(R.Found, isFinding);
    erase_if(R.Found, isFinding);
  }
  if (Error Problem = printFindings(R))
    return Problem;
  if (Error Problem = writeFiles(R))
    return Problem;

  if (!Incomplete.empty())
    complain() << Incomplete << '\n';
  if (Request.WriteBaseline && !Records)
    complain()
        << "the baseline is unchanged, since not every file could be checked\n";
  if (Request.Stats)
    for (const auto &[Name, Count] : R.Stats)
      errs() << formatv("{0,8} {1}\n", Count, Name);
  if (!Request.Quiet) {
    for (const std::string &Line : summarizeGaps(R))
      errs() << "mpi-tidy: " << Line << '\n';
    errs() << "mpi-tidy: " << summarizeCounts(R, Hidden) << '\n';
  }
  if (HasFailed)
    return Trouble;
  return any_of(R.Found, isFinding) ? HasFindings : Clean;
}

Expected<ExitStatus> Driver::run() {
  if (Request.Serves) {
#if LLVM_VERSION_MAJOR >= 22
    return serve(Request);
#else
    return createStringError("the server needs a build with LLVM 22");
#endif
  }
  if (Request.Explain) {
    if (pageOf(*Request.Explain).empty())
      return unknownCheck(*Request.Explain);
    outs() << pageOf(*Request.Explain);
    return Clean;
  }
  if (Error Problem = configure(Request, Settings))
    return Problem;
  if (Error Problem = Request.ListChecks ? listChecks() : prepareReport())
    return Problem;
  if (Request.ListChecks)
    return Clean;

  Expected<Project> Sources = loadProject(Request.Selected, Settings);
  printWarnings();
  if (!Sources)
    return Sources.takeError();
  Jobs = std::move(Sources->Jobs);
  ScanOptions Options = scanOptions(Request);
  Options.ShowProgress = !Request.Quiet && errs().has_colors();
  ScanResult Result = scan(Jobs, Options);
  Result.Skipped += Sources->Skipped;
  Result.Unlisted = Sources->Unlisted;
  Result.Omitted.merge(Sources->Omitted);
  return report(Result);
}

ExitStatus mpitidy::run(const Invocation &Request) {
  Expected<ExitStatus> Status = Driver(Request).run();
  if (Status)
    return *Status;
  handleAllErrors(Status.takeError(), [](const ErrorInfoBase &Problem) {
    complain() << Problem.message() << '\n';
  });
  return Trouble;
}

void mpitidy::handleFatalErrors() {
  // On a worker, Exit() only fails the file or function at hand.
  const fatal_error_handler_t Handler = [](void *, const char *Reason, bool) {
    fprintf(stderr, "mpi-tidy: error: %s\n", Reason);
    if (!CrashRecoveryContext::GetCurrent())
      sys::RunInterruptHandlers();
    sys::Process::Exit(Trouble, /*NoCleanup=*/true);
  };
  install_fatal_error_handler(Handler);
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    fputs("mpi-tidy: error: out of memory; try fewer threads with -j\n",
          stderr);
    sys::RunInterruptHandlers();
    _Exit(Trouble);
  });
}
