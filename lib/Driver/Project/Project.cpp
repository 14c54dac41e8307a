//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project/Project.h"
#include "Project/Build.h"
#include "Project/Database.h"
#include "Project/Includes.h"
#include "Project/Languages.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace clang::tooling;
using namespace llvm;
using namespace mpitidy;

namespace {

/// Collects the jobs for the user's paths.
class Selector {
public:
  Selector(const Selection &Selected, Configuration &Settings)
      : Selected(Selected), Settings(Settings) {}

  Error selectAll();
  Error select(StringRef Given);
  /// Adds the entries that were not selected, of each database that has some
  /// that were.
  void addContext();
  /// Gives each job its translator, and drops those that would find nothing
  /// new.
  Project takeResult();

private:
  std::optional<std::string> flagsFileFromOption() const;
  std::optional<std::string> locateDatabase(StringRef Path) const;
  std::optional<std::string> locateFlagsFile(StringRef Path) const;
  Expected<Build &> unlistedBuildOf(StringRef Path);
  Expected<Build &> buildOf(StringRef Path);
  Expected<CompileJob> prepare(CompileCommand Command);
  IncludeScanner &scannerFor(StringRef Source, Build &B);
  Error add(ArrayRef<CompileCommand> Chosen, Build &B);
  void addRestOf(Build &B);
  /// The sources that include \p File, or use a module in it.
  ArrayRef<const CompileCommand *> readersOf(StringRef File, Build &B);
  Error selectFile(StringRef File, Build &B);
  Error selectFolder(StringRef Given, Build &B);
  void skip(const CompileCommand &Command);
  void openTranslators();

  const Selection &Selected;
  Configuration &Settings;
  /// By the path of the database, or else of the project's folder.
  std::map<std::string, Build> Builds;
  IncludeScanner Includes;
  /// The databases and folders whose modules it knows.
  StringSet<> Indexed;
  /// For each build, by the real path of what is read.
  std::map<const Build *, StringMap<std::vector<const CompileCommand *>>>
      Readers;
  std::set<std::tuple<std::string, std::string, std::vector<std::string>>>
      Added;
  std::vector<CompileJob> Jobs;
  StringSet<> Skipped;
  Gaps Omitted;
  unsigned Unlisted = 0;
};

} // namespace

std::optional<std::string> Selector::flagsFileFromOption() const {
  std::string Path = absolutePath(FlagsFileName, Selected.BuildPath);
  if (Selected.BuildPath.empty() || !sys::fs::exists(Path) ||
      sys::fs::exists(absolutePath(DatabaseName, Selected.BuildPath)))
    return std::nullopt;
  return Path;
}

std::optional<std::string> Selector::locateFlagsFile(StringRef Path) const {
  if (Selected.Flags)
    return std::nullopt;
  return Selected.BuildPath.empty() ? findFlagsFile(Path)
                                    : flagsFileFromOption();
}

std::optional<std::string> Selector::locateDatabase(StringRef Path) const {
  if (Selected.Flags)
    return std::nullopt;
  if (flagsFileFromOption())
    return std::nullopt;
  if (sys::fs::is_regular_file(Selected.BuildPath))
    return absolutePath(Selected.BuildPath);
  if (!Selected.BuildPath.empty())
    return absolutePath(DatabaseName, Selected.BuildPath);
  if (std::optional<std::string> Found = findDatabase(Path))
    return Found;
  // A submodule is built by the project around it.
  const std::string Here = absolutePath(".");
  return isWithin(Path, Here) ? findDatabase(Here) : std::nullopt;
}

/// The folder of the project that \p Path belongs to, as far as one can tell.
static std::string rootOf(StringRef Path) {
  if (std::optional<std::string> Repository = repositoryOf(Path))
    return *Repository;
  if (std::string Here = absolutePath("."); isWithin(Path, Here))
    return Here;
  return (sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path))
      .str();
}

Expected<Build &> Selector::unlistedBuildOf(StringRef Path) {
  const std::string Root = rootOf(Path);
  const std::optional<std::string> File = locateFlagsFile(Path);
  if (auto It = Builds.find(File.value_or(Root)); It != Builds.end())
    return It->second;
  Build::CommonFlags Flags;
  if (Selected.Flags) {
    Flags = {"", *Selected.Flags, /*AreAll=*/true};
  } else if (File) {
    Flags.Directory = sys::path::parent_path(*File);
    if (Error Problem = readFlagsFile(*File).moveInto(Flags.Words))
      return Problem;
  }
  return Builds.try_emplace(File.value_or(Root), Root, std::move(Flags))
      .first->second;
}

Expected<Build &> Selector::buildOf(StringRef Path) {
  const std::optional<std::string> Database = locateDatabase(Path);
  if (!Database)
    return unlistedBuildOf(Path);
  if (auto It = Builds.find(*Database); It != Builds.end())
    return It->second;
  Expected<Commands> Entries = readDatabase(*Database);
  if (!Entries)
    return Entries.takeError();
  // Whoever names a database elsewhere means the checkout that it describes.
  const std::optional<std::string> Repository = repositoryOf(Path);
  if (Selected.BuildPath.empty() ||
      (Repository && isWithin(*Database, *Repository)))
    if (Error Problem = verifyCheckout(*Database, *Entries))
      return Problem;
  return Builds.try_emplace(*Database, *Database, std::move(*Entries))
      .first->second;
}

/// Moves the extra arguments into the command, where every later step sees
/// them.
Expected<CompileJob> Selector::prepare(CompileCommand Command) {
  CompileJob J{std::move(Command)};
  if (Error Problem = Settings.forFile(J.Command.Filename).moveInto(J.Options))
    return Problem;
  auto Insert = [&](auto &Extra, ArgumentInsertPosition Where) {
    if (const auto Words = std::exchange(Extra, std::nullopt))
      J.Command.CommandLine = getInsertArgumentAdjuster(*Words, Where)(
          J.Command.CommandLine, J.Command.Filename);
  };
  Insert(J.Options.ExtraArgsBefore, ArgumentInsertPosition::BEGIN);
  Insert(J.Options.ExtraArgs, ArgumentInsertPosition::END);
  if (Error Problem = expandResponseFiles(J.Command))
    return Problem;
  return J;
}

IncludeScanner &Selector::scannerFor(StringRef Source, Build &B) {
  if (const Frontend *Language = frontendFor(Source);
      Language && Language->hasModules() &&
      Indexed
          .insert(B.Database.empty() ? sys::path::parent_path(Source)
                                     : B.Database)
          .second)
    for (const CompileCommand &Command : B.moduleSources(Source))
      Includes.addModules(Command.Filename);
  return Includes;
}

void Selector::skip(const CompileCommand &Command) {
  const Frontend *Language = frontendFor(Command);
  Skipped.insert(Command.Filename);
  Omitted.insert({GapKind::File,
                  Language ? Language->whyUnavailable()
                           : "only " + readableLanguages() + " is read",
                  Command.Filename});
}

Error Selector::add(ArrayRef<CompileCommand> Chosen, Build &B) {
  for (const CompileCommand &Command : Chosen) {
    // Many of the files named may lead to one source.
    if (!Added.emplace(Command.Directory, Command.Filename, Command.CommandLine)
             .second)
      continue;
    if (!isReadable(Command)) {
      skip(Command);
      continue;
    }
    Expected<CompileJob> J = prepare(Command);
    if (!J)
      return J.takeError();
    J->Database = B.Database;
    if (Selected.OnlyMPI &&
        !scannerFor(Command.Filename, B).mayUseMPI(J->Command))
      continue;
    J->IsListed = B.Database.empty() || B.lists(Command.Filename);
    Unlisted += !J->IsListed && isSource(Command.Filename);
    Jobs.push_back(std::move(*J));
  }
  return Error::success();
}

void Selector::addRestOf(Build &B) {
  StringSet<> Chosen;
  for (const CompileJob &J : Jobs)
    if (J.Database == B.Database)
      Chosen.insert(J.Command.Filename);
  // A stray file is not worth a parse of the whole project.
  if (none_of(B.all(), [&](const CompileCommand &Command) {
        return Chosen.contains(Command.Filename);
      }))
    return;
  bool IsComplete = true;
  for (const CompileCommand &Command : B.all()) {
    if (Chosen.contains(Command.Filename))
      continue;
    // What is wrong with a file that the user did not ask about is no error.
    std::optional<CompileJob> J = isReadable(Command)
                                      ? expectedToStdOptional(prepare(Command))
                                      : std::nullopt;
    if (!J || (Selected.OnlyMPI &&
               !scannerFor(Command.Filename, B).mayUseMPI(J->Command))) {
      IsComplete = false;
      continue;
    }
    J->Database = B.Database;
    J->IsSelected = false;
    Jobs.push_back(std::move(*J));
  }
  for (CompileJob &J : Jobs)
    if (J.Database == B.Database)
      J.IsBuildComplete = IsComplete;
}

void Selector::openTranslators() {
  struct Sources {
    std::vector<CompileJob *> Jobs;
    Commands Checked, Others;
    StringSet<> Folders;
  };
  std::map<std::pair<StringRef, const Frontend *>, Sources> Groups;
  for (CompileJob &J : Jobs) {
    const StringRef File = J.Command.Filename;
    const Frontend *Language = frontendFor(J.Command);
    Sources &Group = Groups[{J.Database, Language}];
    Group.Jobs.push_back(&J);
    Group.Checked.push_back(J.Command);
    if (!Language->hasModules() ||
        !Group.Folders
             .insert(J.Database.empty() ? sys::path::parent_path(File) : "")
             .second)
      continue;
    Expected<Build &> B =
        J.Database.empty() ? unlistedBuildOf(File) : Builds.at(J.Database);
    // What is wrong with another folder's settings is no error.
    if (!B) {
      consumeError(B.takeError());
      continue;
    }
    for (const CompileCommand &Command : B->moduleSources(File))
      if (std::optional<CompileJob> Other =
              expectedToStdOptional(prepare(Command)))
        Group.Others.push_back(std::move(Other->Command));
  }
  for (const auto &[Key, Group] : Groups) {
    const std::shared_ptr<Translator> Reader =
        Key.second->open(Group.Checked, Group.Others);
    for (CompileJob *J : Group.Jobs)
      J->Reader = Reader;
  }
}

Project Selector::takeResult() {
  openTranslators();
  Project Result{{}, unsigned(Skipped.size()), std::move(Omitted), Unlisted};
  std::set<std::pair<std::string, std::vector<std::string>>> Planned;
  // Few settings serve many files.
  StringMap<bool> HasChecks;
  for (CompileJob &J : Jobs) {
    const auto [It, IsNew] =
        HasChecks.try_emplace(J.Options.Checks.value_or(""));
    if (IsNew)
      It->second = !enabledChecks(J.Options).empty();
    if (J.IsSelected && !It->second) {
      J.IsSelected = false;
      Result.Omitted.insert({GapKind::NoChecks, "", J.Command.Filename});
    }
    if (!J.IsSelected && !Selected.NeedsContext)
      continue;
    J.Reader->adapt(J.Command);
    if (Planned.emplace(J.Command.Directory, J.Command.CommandLine).second)
      Result.Jobs.push_back(std::move(J));
  }
  if (none_of(Result.Jobs, std::mem_fn(&CompileJob::IsSelected)))
    Result.Jobs.clear();
  return Result;
}

void Selector::addContext() {
  for (Build &B : make_second_range(Builds))
    if (!B.Database.empty())
      addRestOf(B);
}

ArrayRef<const CompileCommand *> Selector::readersOf(StringRef File, Build &B) {
  const auto [It, IsNew] = Readers.try_emplace(&B);
  if (!IsNew)
    return It->second[realPath(File)];
  for (const CompileCommand &Command : make_filter_range(B.all(), isReadable)) {
    // What is wrong with its settings matters only if it is chosen.
    const std::optional<CompileJob> J = expectedToStdOptional(prepare(Command));
    for (const StringRef Read :
         scannerFor(Command.Filename, B).mayRead(J ? J->Command : Command))
      It->second[Read].push_back(&Command);
  }
  return It->second[realPath(File)];
}

Error Selector::selectFile(StringRef File, Build &B) {
  // Without a database, the users of a module may be any program's.
  const Frontend *Language = frontendFor(File);
  const bool MayBeRead = Language && Language->hasModules()
                             ? Selected.NeedsContext && !B.Database.empty()
                             : !isSource(File) && !Selected.Flags;
  if (!MayBeRead || readersOf(File, B).empty())
    return add(B.forSource(File), B);
  for (const CompileCommand *Reader : readersOf(File, B))
    if (Error Problem = add(*Reader, B))
      return Problem;
  return Error::success();
}

Error Selector::selectFolder(StringRef Given, Build &B) {
  const std::string Path = absolutePath(Given);
  const Commands Found = B.forFolder(Path);
  if (Found.empty())
    return createStringError(
        "there is no " + readableLanguages() + " source in '" + Given + "'" +
        (sys::fs::exists(absolutePath(DatabaseName, Path))
             ? "; to check the build there, name it with -p"
             : ""));
  if (B.lists(Found.front().Filename))
    for (const std::string &Source : findSources(Path))
      if (!B.lists(Source) && readersOf(Source, B).empty())
        Omitted.insert({GapKind::Unlisted, "", Source});
  return add(Found, B);
}

Error Selector::select(StringRef Given) {
  const std::string Path = absolutePath(Given);
  if (const std::error_code Problem =
          sys::fs::access(Given, sys::fs::AccessMode::Exist))
    return createStringError("cannot read '" + Given +
                             "': " + Problem.message());
  Expected<Build &> B = buildOf(Path);
  if (!B)
    return B.takeError();

  return sys::fs::is_directory(Path) ? selectFolder(Given, *B)
                                     : selectFile(Path, *B);
}

Error Selector::selectAll() {
  if (Selected.Flags)
    return createStringError("no file is named before '--'");
  const std::string Here = absolutePath(".");
  if (const auto File =
          locateDatabase(Here) ? std::nullopt : locateFlagsFile(Here))
    return select(Selected.BuildPath.empty() ? sys::path::parent_path(*File)
                                             : Here);
  if (!locateDatabase(Here))
    return createStringError(
        "there is no compile_commands.json here, in build*/ or above. "
        "Create one with 'cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON' or "
        "'bear -- make -B', or name the files or folders to check");
  Expected<Build &> B = buildOf(Here);
  if (!B)
    return B.takeError();
  if (B->all().empty())
    return createStringError(
        "the compilation database is empty. Bear records only what is "
        "compiled, so rebuild everything: 'bear -- make -B'");
  return add(B->all(), *B);
}

Expected<Project> mpitidy::loadProject(const Selection &Selected,
                                       Configuration &Settings) {
  Selector Files(Selected, Settings);
  if (Selected.Paths.empty())
    if (Error Problem = Files.selectAll())
      return Problem;
  for (const std::string &Given : Selected.Paths)
    if (Error Problem = Files.select(Given))
      return Problem;

  if (Selected.NeedsContext)
    Files.addContext();

  Project Result = Files.takeResult();
  // A source that is named as well as its folder is checked after all.
  for (const CompileJob &J : Result.Jobs)
    Result.Omitted.erase({GapKind::Unlisted, "", J.Command.Filename});
  if (!Result.Jobs.empty() || Selected.OnlyMPI)
    return Result;
  for (const Gap &G : Result.Omitted) {
    if (G.Kind == GapKind::NoChecks)
      return createStringError("no check is enabled; turn some on with "
                               "--checks='mpi-*' or in .clang-tidy");
    if (G.Kind == GapKind::File && frontendFor(G.File))
      return Result;
  }
  return createStringError("there is no " + readableLanguages() +
                           " source in " +
                           (Selected.Paths.empty() ? "the compilation database"
                                                   : "the files named"));
}
