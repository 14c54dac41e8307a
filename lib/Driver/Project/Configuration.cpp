//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Driver/Configuration.h"
#include "clang-tidy/GlobList.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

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
  // Settings for clang-tidy may turn on all checks but its own for MPI. That is
  // no request for our optional ones alone.
  auto AsksForMPI = [](StringRef Glob) {
    return Glob.contains("mpi") && !Glob.starts_with("-");
  };
  if (CommandLine.empty() && none_of(Globs, AsksForMPI) &&
      none_of(checkNames(), [&](StringRef Name) {
        return Name.starts_with("mpi-") && Selected.contains(Name);
      }))
    return Checks;
  for (const StringRef Name : checkNames())
    if (Selected.contains(Name))
      Checks += ("," + Name).str();
  return Checks;
}

/// Blanks the entry of the top mapping whose key is at \p Offset.
static bool blankEntry(std::string &Text, size_t Offset) {
  SourceMgr Sources;
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Document(Text, Sources);
  auto *Top = dyn_cast_or_null<yaml::MappingNode>(Document.begin()->getRoot());
  if (!Top)
    return false;
  std::vector<size_t> Starts;
  for (yaml::KeyValueNode &Entry : *Top)
    if (const yaml::Node *Key = Entry.getKey())
      Starts.push_back(Key->getSourceRange().Start.getPointer() - Text.data());
  const auto It = find(Starts, Offset);
  if (It == Starts.end())
    return false;
  const bool IsFlow =
      StringRef(Text).take_front(Starts.front()).rtrim().ends_with("{");
  const size_t Last = IsFlow ? Text.rfind('}') : Text.size();
  const size_t End = std::next(It) == Starts.end() ? Last : *std::next(It);
  for (char &C : MutableArrayRef(Text.data() + Offset, End - Offset))
    C = isSpace(C) ? C : ' ';
  return true;
}

static bool isValidFilter(const std::optional<std::string> &Filter) {
  return !Filter || Filter->empty() || Regex(*Filter).isValid();
}

/// A file may be written for another version of clang-tidy, so what is unknown
/// only draws a warning.
Expected<ClangTidyOptions> Configuration::parse(MemoryBufferRef Given) {
  const std::string Name = Given.getBufferIdentifier().str();
  std::string Text = Given.getBuffer().str();
  ErrorOr<ClangTidyOptions> Options = ClangTidyOptions();
  while (true) {
    std::optional<SMDiagnostic> Problem;
    Options =
        parseConfigurationWithDiags({Text, Name}, [&](const SMDiagnostic &D) {
          if (!Problem && D.getKind() == SourceMgr::DK_Error)
            Problem = D;
        });
    if (Options && !Problem)
      break;
    const std::string Why = Problem
                                ? (Name + ":" + Twine(Problem->getLineNo()) +
                                   ": " + Problem->getMessage())
                                      .str()
                                : Name;
    if (!Problem || !Problem->getMessage().starts_with("unknown key") ||
        !blankEntry(Text, Problem->getLoc().getPointer() - Text.data()))
      return createStringError("invalid settings in " + Why);
    Warnings.insert(Why + " is ignored");
  }

  // The other names in a shared file are clang-tidy's to judge.
  const std::string Checks = Options->Checks.value_or("");
  for (const StringRef Glob : splitGlobs(Checks))
    if (Glob.contains("mpi-") && !isClangTidys(Glob.ltrim('-')))
      if (Error Unknown = verifyCheckNames(Glob))
        Warnings.insert(Name + ": " + toString(std::move(Unknown)));
  for (const StringRef Key : Options->CheckOptions.keys())
    if (isUnknownOption(Key))
      Warnings.insert(
          (Name + ": unknown option '" + Key + "' is ignored").str());
  for (std::optional<std::string> *Filter :
       {&Options->HeaderFilterRegex, &Options->ExcludeHeaderFilterRegex})
    if (!isValidFilter(*Filter))
      Warnings.insert(Name + ": invalid header filter '" +
                      *std::exchange(*Filter, std::nullopt) + "' is ignored");
  return std::move(*Options);
}

/// Reads .clang-tidy files as clang-tidy does, but does not skip a faulty one.
Error Configuration::readFiles(StringRef Folder, ClangTidyOptions &Options) {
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
    if (Error Problem = parse(**Text).moveInto(Inherited.emplace_back()))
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
    if (Error Problem = readFiles(Folder, Options))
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
