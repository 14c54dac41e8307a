//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Configuration.h"
#include "clang-tidy/GlobList.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace clang::tidy;
using namespace llvm;
using namespace mpitidy;

static SmallVector<StringRef> splitGlobs(StringRef Checks) {
  SmallVector<StringRef> Globs;
  SplitString(Checks, Globs, ", \t\r\n");
  return Globs;
}

/// Whether this is one of the MPI checks that clang-tidy itself has.
static bool isClangTidys(StringRef Check) {
  return Check == "mpi-buffer-deref" || Check == "mpi-type-mismatch";
}

/// A project's "-*" predates us unless the project then turns one of ours on.
static std::string selectChecks(StringRef Project, StringRef CommandLine) {
  SmallVector<StringRef> Globs = splitGlobs(Project);
  const bool NamesOurs = any_of(Globs, [](StringRef Glob) {
    return Glob.starts_with("mpi-") &&
           any_of(checkNames(), [&](StringRef Name) {
             return GlobList(Glob).contains(Name);
           });
  });
  if (!NamesOurs)
    erase(Globs, "-*");
  const GlobList Selected(
      ("mpi-*," + join(Globs, ",") + "," + CommandLine).str());
  std::string Checks = "-*";
  for (const StringRef Name : checkNames())
    if (Selected.contains(Name))
      Checks += ("," + Name).str();
  return Checks;
}

Expected<ClangTidyOptions> mpitidy::parseSettings(MemoryBufferRef Text) {
  std::string Problem;
  ErrorOr<ClangTidyOptions> Options =
      parseConfigurationWithDiags(Text, [&](const SMDiagnostic &D) {
        if (Problem.empty() && D.getKind() == SourceMgr::DK_Error)
          Problem = (Twine(D.getLineNo()) + ": " + D.getMessage()).str();
      });
  if (!Options || !Problem.empty())
    return createStringError("invalid settings in " +
                             Text.getBufferIdentifier() + ":" + Problem);

  // The other names in a shared file are clang-tidy's to judge.
  const std::string Checks = Options->Checks.value_or("");
  for (const StringRef Glob : splitGlobs(Checks))
    if (Glob.contains("mpi-") && !isClangTidys(Glob.ltrim('-')))
      if (Error Unknown = verifyCheckNames(Glob))
        return createFileError(Text.getBufferIdentifier(), std::move(Unknown));
  return std::move(*Options);
}

/// Reads .clang-tidy files as clang-tidy does, but does not skip a faulty one.
static Error readSettings(StringRef Folder, ClangTidyOptions &Options) {
  std::vector<ClangTidyOptions> Inherited;
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = (Folder.rtrim('/') + "/.clang-tidy").str();
    if (!sys::fs::is_regular_file(Path))
      continue;
    const auto Text = MemoryBuffer::getFile(Path);
    if (!Text)
      return createFileError(Path, Text.getError());
    if ((*Text)->getBuffer().empty())
      continue;
    if (Error Problem =
            parseSettings(**Text).moveInto(Inherited.emplace_back()))
      return Problem;
    if (!Inherited.back().InheritParentConfig.value_or(false))
      break;
  }
  for (const ClangTidyOptions &Layer : reverse(Inherited))
    Options.mergeWith(Layer, 0);
  return Error::success();
}

static Expected<AnalysisOptions>
readCheckOptions(const ClangTidyOptions &Options) {
  return parseOptions(
      to_vector(Options.CheckOptions.keys()),
      [&](StringRef Key) { return Options.CheckOptions.lookup(Key).Value; });
}

static Error verify(const ClangTidyOptions &Options) {
  for (const std::optional<std::string> &Filter :
       {Options.HeaderFilterRegex, Options.ExcludeHeaderFilterRegex})
    if (std::string Why;
        Filter && !Filter->empty() && !Regex(*Filter).isValid(Why))
      return createStringError("invalid header filter '" + *Filter +
                               "': " + Why);
  return readCheckOptions(Options).takeError();
}

AnalysisOptions mpitidy::analysisOptions(const ClangTidyOptions &Options) {
  return cantFail(readCheckOptions(Options));
}

Expected<ClangTidyOptions> Configuration::forFile(StringRef File) {
  const StringRef Folder = sys::path::parent_path(File);
  if (auto It = ByFolder.find(Folder); It != ByFolder.end())
    return It->second;

  ClangTidyOptions Options;
  Options.HeaderFilterRegex = ".*";
  if (!Explicit || Explicit->InheritParentConfig.value_or(false))
    if (Error Problem = readSettings(Folder, Options))
      return Problem;
  if (Explicit)
    Options.mergeWith(*Explicit, 0);
  const std::string Checks =
      selectChecks(Options.Checks.value_or(""), Overrides.Checks.value_or(""));
  Options.mergeWith(Overrides, 0);
  Options.Checks = Checks;
  if (Error Problem = verify(Options))
    return Problem;
  return ByFolder[Folder] = std::move(Options);
}

SmallVector<StringRef> mpitidy::enabledChecks(const ClangTidyOptions &Options) {
  const GlobList Enabled(Options.Checks.value_or(""));
  SmallVector<StringRef> Names;
  copy_if(checkNames(), std::back_inserter(Names),
          [&](StringRef Name) { return Enabled.contains(Name); });
  return Names;
}

Error mpitidy::unknownCheck(StringRef Name) {
  return createStringError("unknown check '" + Name +
                           "'; \"--list-checks --checks='*'\" names them all");
}

Error mpitidy::verifyCheckNames(StringRef Checks) {
  for (StringRef Glob : splitGlobs(Checks)) {
    // The setting for the plugin turns clang-tidy's own off.
    if (Glob.consume_front("-") && isClangTidys(Glob))
      continue;
    if (!Glob.contains('*') && !is_contained(checkNames(), Glob))
      return unknownCheck(Glob);
  }
  return Error::success();
}
