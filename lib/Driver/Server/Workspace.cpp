//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Server/Workspace.h"
#include "Output/Baseline.h"
#include "Output/Summary.h"
#include "Project/Languages.h"
#include "Project/Project.h"
#include "Scan/Workers.h"
#include "Settings.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace mpitidy;

/// The files that are open, and the rest of the project if it has any sources.
static Expected<Project> select(Selection Selected, StringRef Root,
                                const Documents &Open,
                                Configuration &Settings) {
  const bool IsNamed = !Selected.Paths.empty();
  for (const std::string &Path : make_first_range(Open))
    if (frontendFor(Path) && sys::fs::exists(Path))
      Selected.Paths.push_back(Path);
  if (!IsNamed && !Root.empty()) {
    Selection Whole = Selected;
    Whole.Paths.emplace_back(Root);
    if (std::optional<Project> All =
            expectedToStdOptional(loadProject(Whole, Settings)))
      return std::move(*All);
  }
  if (Selected.Paths.empty())
    return Project();
  return loadProject(Selected, Settings);
}

Error Workspace::scanInto(Survey &Result, StringRef Root,
                          const Documents &Open) {
  Configuration Settings;
  if (Error Problem = configure(Request, Settings))
    return Problem;
  Expected<Project> Sources = select(Request.Selected, Root, Open, Settings);
  Result.Complaints = Settings.Warnings;
  if (!Sources)
    return Sources.takeError();

  ScanOptions Options = scanOptions(Request);
  Options.Memory = &Memory;
  Options.Files = Result.Files;
  ScanResult Done = scan(Sources->Jobs, Options);
  if (Done.LacksMPI)
    Result.Complaints.emplace(OwnHeaderNotice);
  Done.Omitted.merge(Sources->Omitted);
  for (const Gap &G : Done.Omitted)
    if (G.Kind == GapKind::File && Open.count(G.File))
      Result.Complaints.insert("skipped " + G.File + ": " + G.Subject);
  for (Diagnostic &D : Done.Found) {
    if (isFinding(D))
      Result.Findings.push_back(std::move(D));
    else if (D.Message.FilePath.empty())
      Result.Complaints.insert(D.Message.Message);
  }
  if (!Request.Baseline)
    return Error::success();
  Expected<Baseline> Known = Baseline::read(*Request.Baseline);
  if (Known)
    Known->hide(Result.Findings, *Result.Files);
  return Known.takeError();
}

Survey Workspace::check(StringRef Root, const Documents &Open) {
  Survey Result{{}, {}, makeIntrusiveRefCnt<UnsavedFiles>()};
  for (const auto &[Path, Text] : Open)
    Result.Files->add(Path, Text);
  Workers(1).run(
      1,
      [&](size_t) {
        if (Error Problem = scanInto(Result, Root, Open))
          Result.Complaints.insert(toString(std::move(Problem)));
      },
      [&](size_t) {
        Result.Complaints.emplace("mpi-tidy crashed on this project");
      });
  return Result;
}
