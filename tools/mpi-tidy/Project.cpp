//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project.h"
#include "Build.h"
#include "Database.h"
#include "FortranModules.h"
#include "Includes.h"
#include "Languages.h"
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

#if MPI_TIDY_FORTRAN
#define LANGUAGES "C, C++ or Fortran"
#else
#define LANGUAGES "C or C++"
#endif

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
  /// Tells each Fortran job where its modules are.
  void addModules();
  Project takeResult() {
    return {std::move(Jobs), unsigned(Skipped.size()),
            any_of(Skipped.keys(), isFortran), Unlisted};
  }

private:
  std::optional<std::string> locateDatabase(StringRef Path) const;
  Build &unlistedBuildOf(StringRef Path);
  Expected<Build &> buildOf(StringRef Path);
  Expected<CompileJob> prepare(CompileCommand Command);
  IncludeScanner &scannerFor(StringRef Source, Build &B);
  Error add(ArrayRef<CompileCommand> Chosen, Build &B);
  void addRestOf(Build &B);
  /// The sources that include \p File, or use a module in it.
  ArrayRef<const CompileCommand *> readersOf(StringRef File, Build &B);
  Error selectFile(StringRef File, Build &B);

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
  unsigned Unlisted = 0;
};

} // namespace

std::optional<std::string> Selector::locateDatabase(StringRef Path) const {
  if (Selected.Flags)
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

Build &Selector::unlistedBuildOf(StringRef Path) {
  const std::string Root = rootOf(Path);
  return Builds.try_emplace(Root, Root, Selected.Flags).first->second;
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
  if (isFortran(Source) &&
      Indexed
          .insert(B.Database.empty() ? sys::path::parent_path(Source)
                                     : B.Database)
          .second)
    for (const CompileCommand &Command : B.fortranSources(Source))
      Includes.addModules(Command.Filename);
  return Includes;
}

Error Selector::add(ArrayRef<CompileCommand> Chosen, Build &B) {
  for (const CompileCommand &Command : Chosen) {
    // Many of the files named may lead to one source.
    if (!Added.emplace(Command.Directory, Command.Filename, Command.CommandLine)
             .second)
      continue;
    if (!isReadable(Command)) {
      Skipped.insert(Command.Filename);
      continue;
    }
    Expected<CompileJob> J = prepare(Command);
    if (!J)
      return J.takeError();
    J->Database = B.Database;
    if (Selected.OnlyMPI &&
        !scannerFor(Command.Filename, B).mayUseMPI(J->Command))
      continue;
    Unlisted += !B.Database.empty() && !isHeader(Command.Filename) &&
                !B.lists(Command.Filename);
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

void Selector::addModules() {
#if MPI_TIDY_FORTRAN
  std::map<StringRef, std::pair<Commands, StringSet<>>> Sources;
  for (const CompileJob &J : Jobs) {
    if (!isFortran(J.Command.Filename))
      continue;
    auto &[Found, Folders] = Sources[J.Database];
    Found.push_back(J.Command);
    if (!Folders
             .insert(J.Database.empty()
                         ? sys::path::parent_path(J.Command.Filename)
                         : "")
             .second)
      continue;
    Build &B = J.Database.empty() ? unlistedBuildOf(J.Command.Filename)
                                  : Builds.at(J.Database);
    for (const CompileCommand &Command : B.fortranSources(J.Command.Filename))
      if (std::optional<CompileJob> Other =
              expectedToStdOptional(prepare(Command)))
        Found.push_back(std::move(Other->Command));
  }
  for (auto &[Database, Each] : Sources) {
    const auto Modules = std::make_shared<FortranModules>(Each.first);
    for (CompileJob &J : Jobs)
      if (J.Database == Database && isFortran(J.Command.Filename))
        J.Modules = Modules;
  }
#endif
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
  const bool MayBeRead = isFortran(File)
                             ? Selected.NeedsContext && !B.Database.empty()
                             : !isSource(File) && !Selected.Flags;
  if (!MayBeRead || readersOf(File, B).empty())
    return add(B.forSource(File), B);
  for (const CompileCommand *Reader : readersOf(File, B))
    if (Error Problem = add(*Reader, B))
      return Problem;
  return Error::success();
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

  if (sys::fs::is_directory(Path)) {
    const Commands Found = B->forFolder(Path);
    if (!Found.empty())
      return add(Found, *B);
    const bool IsBuild = sys::fs::exists(absolutePath(DatabaseName, Path));
    return createStringError(
        "there is no " LANGUAGES " source in '" + Given + "'" +
        (IsBuild ? "; to check the build there, name it with -p" : ""));
  }
  return selectFile(Path, *B);
}

Error Selector::selectAll() {
  if (Selected.Flags)
    return createStringError("no file is named before '--'");
  const std::string Here = absolutePath(".");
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
  Files.addModules();
  Project Result = Files.takeResult();
  if (Result.Jobs.empty() && !Selected.OnlyMPI && !Result.SkipsFortran)
    return createStringError(Twine("there is no " LANGUAGES " source in ") +
                             (Selected.Paths.empty()
                                  ? "the compilation database"
                                  : "the files named"));
  return Result;
}
