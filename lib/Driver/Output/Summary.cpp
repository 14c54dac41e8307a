//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Summary.h"
#include "Output/Places.h"
#include "mpi-tidy/Driver/Driver.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

/// How many names, and how many reasons for skipping files, a summary gives.
static constexpr size_t MaxNames = 3;

static std::string counted(size_t N, StringRef Noun) {
  return formatv("{0} {1}{2}", N, Noun, N == 1 ? "" : "s");
}

/// The most frequent first, each once.
static std::vector<std::string> ranked(ArrayRef<std::string> Names) {
  MapVector<StringRef, unsigned> Counts;
  for (const std::string &Name : Names)
    ++Counts[Name];
  auto Sorted = Counts.takeVector();
  sort(Sorted, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  const auto All = make_first_range(Sorted);
  return {All.begin(), All.end()};
}

static std::string someOf(ArrayRef<std::string> Names) {
  const std::vector<std::string> All = ranked(Names);
  std::string Text = join(ArrayRef(All).take_front(MaxNames), ", ");
  if (All.size() > MaxNames)
    Text += formatv(" and {0} more", All.size() - MaxNames);
  return Text;
}

static std::string flagFor(const std::string &Macro) {
  return Macro == "_OPENMP" ? "-fopenmp" : "-D" + Macro;
}

std::vector<std::string> mpitidy::summarizeGaps(const ScanResult &R) {
  std::map<GapKind, std::vector<std::string>> Subjects, Files;
  StringMap<std::vector<std::string>> Skipped;
  const std::string Here = absolutePath(".");
  for (const Gap &G : R.Omitted) {
    Subjects[G.Kind].push_back(G.Subject);
    if (!is_contained({GapKind::File, GapKind::Unlisted, GapKind::NoChecks},
                      G.Kind))
      continue;
    Files[G.Kind].push_back(isWithin(G.File, Here) ? relativePath(G.File, Here)
                                                   : G.File);
    if (G.Kind == GapKind::File)
      Skipped[G.Subject].push_back(Files[G.Kind].back());
  }

  std::vector<std::string> Lines;
  if (R.LacksMPI)
    Lines.emplace_back(OwnHeaderNotice);
  if (const auto &Names = Subjects[GapKind::Macro]; !Names.empty())
    Lines.push_back(formatv("undefined macros hide {0}: {1}; to check that "
                            "code, add a flag such as --extra-arg={2}",
                            counted(Names.size(), "MPI call"), someOf(Names),
                            flagFor(ranked(Names).front())));
  if (const auto &Names = Subjects[GapKind::Module]; !Names.empty())
    Lines.push_back(formatv(
        "no single source was found for {0}, so their names are unknown: {1}; "
        "add the sources to the database, or name them too",
        counted(ranked(Names).size(), "module"), someOf(Names)));
  const std::vector<std::string> Reasons = ranked(Subjects[GapKind::File]);
  for (const std::string &Why : ArrayRef(Reasons).take_front(MaxNames))
    Lines.push_back(formatv("skipped {0}: {1}", someOf(Skipped[Why]), Why));
  if (Reasons.size() > MaxNames)
    Lines.emplace_back("skipped more files for other reasons");
  if (const auto &Names = Files[GapKind::Unlisted]; !Names.empty())
    Lines.push_back(formatv("skipped {0}: not in the compilation database; "
                            "create that again, or name the files",
                            someOf(Names)));
  if (const auto &Names = Files[GapKind::NoChecks]; !Names.empty())
    Lines.push_back(
        formatv("skipped {0}: every check is off; see Checks in .clang-tidy",
                someOf(Names)));
  if (const auto &Names = Subjects[GapKind::Function]; !Names.empty())
    Lines.push_back(formatv("{0} could not be read: {1}",
                            counted(Names.size(), "function"), someOf(Names)));

  if (const auto &Names = Subjects[GapKind::Unresolved]; !Names.empty())
    Lines.push_back(formatv("the code is unknown in {0}: {1}",
                            counted(Names.size(), "place"), someOf(Names)));
  const StringRef Pointer =
      R.Omitted.empty() ? "" : "; --list-gaps shows what was left out";
  if (Subjects.count(GapKind::NoMPI))
    Lines.emplace_back("no MPI call was seen; make sure that these are the "
                       "right files, and that their flags turn MPI on");
  else if (R.Checked || R.Calls.All)
    Lines.push_back(formatv(
        "checked {0} of {1}, and compared {2} across ranks{3}", R.Calls.Checked,
        counted(R.Calls.All, "MPI call"), R.Calls.Compared, Pointer));
  return Lines;
}

static std::string describe(const Gap &G) {
  switch (G.Kind) {
  case GapKind::Macro:
    return formatv("this MPI call is not checked, since {0} is not defined",
                   G.Subject);
  case GapKind::Module:
    return formatv("no single source was found for the module '{0}', so its "
                   "names are unknown",
                   G.Subject);
  case GapKind::File:
    return "this file is skipped: " + G.Subject;
  case GapKind::Unlisted:
    return "this file is skipped: it is not in the compilation database";
  case GapKind::Function:
    return formatv("'{0}' is not checked, since it could not be read",
                   G.Subject);
  case GapKind::Routine:
    return formatv("this call is not checked, since '{0}' is not a routine "
                   "that mpi-tidy knows with these arguments",
                   G.Subject);
  case GapKind::Limit:
    return formatv("'{0}' is checked only in part; raise the option "
                   "mpi-tidy.MaxSteps to check more",
                   G.Subject);
  case GapKind::Ranks:
    return "the simulation of the ranks was stopped here by " + G.Subject;
  case GapKind::Unresolved:
    return formatv("what '{0}' does here is unknown without running it",
                   G.Subject);
  case GapKind::NoMPI:
    return "no MPI call was seen";
  case GapKind::NoChecks:
    return "this file is skipped: every check is off";
  }
  llvm_unreachable("unknown kind of gap");
}

Diagnostics mpitidy::listGaps(const Gaps &All) {
  Diagnostics Remarks;
  for (const Gap &G : All) {
    Diagnostic &D = Remarks.emplace_back(remark(describe(G)));
    D.DiagnosticName = ("gap-" + GapNames[size_t(G.Kind)]).str();
    D.Message.FilePath = G.File;
    D.Message.FileOffset = G.Offset;
  }
  return Remarks;
}

std::string mpitidy::summarizeCounts(const ScanResult &R, unsigned Hidden) {
  std::string Text = counted(count_if(R.Found, isFinding), "finding") + " in " +
                     counted(R.Checked, "file");
  if (Hidden)
    Text += formatv("; {0} more in the baseline", Hidden);
  auto Add = [&](size_t N, StringRef Noun, StringRef Rest) {
    if (N)
      Text += formatv("; {0} {1}", counted(N, Noun), Rest);
  };
  Add(R.Failed, "file", "could not be checked");
  Add(R.OutOfView, "other file", "of the build could not be parsed");
  Add(R.Unlisted, "file", "not in the database");
  Add(R.Skipped, "file", "in other languages skipped");
  if (auto It = R.Stats.find(CutShortCounter); It != R.Stats.end())
    Add(It->second, "function", "cut short");
  return Text;
}
