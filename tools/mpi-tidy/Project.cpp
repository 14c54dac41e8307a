//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project.h"
#include "CommandList.h"
#include "Database.h"
#include "FortranModules.h"
#include "Includes.h"
#include "Languages.h"
#include "Paths.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;
using namespace mpitidy;

#if MPI_TIDY_FORTRAN
#define LANGUAGES "C, C++ or Fortran"
#else
#define LANGUAGES "C or C++"
#endif

using Commands = std::vector<CompileCommand>;

/// Leaves out hidden folders, links to folders, and CMake's own sources.
static void findSources(StringRef Folder, std::vector<std::string> &Found) {
  for (const std::string &Path : listFolder(Folder)) {
    const StringRef Name = sys::path::filename(Path);
    if (Name.starts_with(".") || Name == "CMakeFiles")
      continue;
    if (sys::fs::get_file_type(Path, /*Follow=*/false) ==
        sys::fs::file_type::directory_file)
      findSources(Path, Found);
    else if (isSource(Path) || isFortran(Path))
      Found.push_back(Path);
  }
}

namespace {

/// The commands for the files of one project: listed, borrowed or made up.
class Build {
public:
  /// A project with a database.
  Build(std::string Database, Commands Entries);
  /// A project without one, in the folder \p Root.
  Build(StringRef Root, const Selection &Selected)
      : Root(Root), Flags(Selected.Flags) {}

  const Commands &all();
  Commands forFolder(StringRef Folder);
  Commands forSource(StringRef File);
  /// The command for a file that no database lists.
  CompileCommand guess(StringRef File);

  /// The sources that the modules of \p File may be in.
  Commands fortranSources(StringRef File);

  /// Empty if there is none.
  const std::string Database;

private:
  std::vector<std::string> usualFlags(StringRef File) const;

  /// Empty if there is a database.
  std::string Root;
  std::optional<std::vector<std::string>> Flags;
  Commands Listed;
  /// Indices into Listed, by the real path of the source.
  std::multimap<std::string, size_t> Index;
  std::unique_ptr<CompilationDatabase> Neighbours;
};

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
            any_of(Skipped.keys(), isFortran)};
  }

private:
  std::optional<std::string> locateDatabase(StringRef Path) const;
  Expected<Build &> buildOf(StringRef Path);
  Expected<CompileJob> prepare(CompileCommand Command);
  Error add(const Commands &Chosen, const Build &B);
  void addRestOf(Build &B);
  Error selectHeader(StringRef File, Build &B);

  const Selection &Selected;
  Configuration &Settings;
  /// By the path of the database, or else of the project's folder.
  std::map<std::string, Build> Builds;
  IncludeScanner Includes;
  std::vector<CompileJob> Jobs;
  StringSet<> Skipped;
};

} // namespace

Build::Build(std::string Database, Commands Entries)
    : Database(std::move(Database)), Listed(std::move(Entries)) {
  for (auto [Position, Command] : enumerate(Listed))
    Index.emplace(realPath(Command.Filename), Position);
}

const Commands &Build::all() {
  if (!Root.empty() && Listed.empty())
    Listed = forFolder(Root);
  return Listed;
}

Commands Build::forFolder(StringRef Folder) {
  const std::string Real = realPath(Folder);
  Commands Found;
  for (const auto &[File, Position] : Index)
    if (isWithin(File, Real))
      Found.push_back(Listed[Position]);
  if (!Found.empty())
    return Found;

  std::vector<std::string> Sources;
  findSources(Folder, Sources);
  for (const std::string &Source : Sources)
    Found.push_back(guess(Source));
  return Found;
}

Commands Build::forSource(StringRef File) {
  Commands Found;
  for (const size_t Position :
       make_second_range(make_range(Index.equal_range(realPath(File)))))
    Found.push_back(Listed[Position]);
  if (Found.empty())
    Found.push_back(guess(File));
  return Found;
}

Commands Build::fortranSources(StringRef File) {
  Commands Found;
  // A folder that is no repository may be anything, such as a home folder.
  if (Root.empty() || repositoryOf(File))
    Found = all();
  for (const std::string &Path : listFolder(sys::path::parent_path(File)))
    if (isFortran(Path) && !Root.empty())
      Found.push_back(guess(Path));
  erase_if(Found,
           [](const CompileCommand &C) { return !isFortran(C.Filename); });
  return Found;
}

/// Searches the folders where projects usually keep their headers.
std::vector<std::string> Build::usualFlags(StringRef File) const {
  std::vector<std::string> Words;
  for (StringRef Folder = sys::path::parent_path(File);
       !Root.empty() && !Folder.empty() && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder)) {
    Words.push_back(("-iquote" + Folder).str());
    for (const char *Usual : {"/include", "/src"})
      if (sys::fs::is_directory(Folder + Usual))
        Words.push_back(("-I" + Folder + Usual).str());
  }
  if (!Root.empty())
    Words.push_back("-I" + Root);

  // A ".h" file is in the language of the project's sources.
  auto IsCxx = [](const CompileCommand &Command) {
    return !StringRef(Command.Filename).ends_with(".c") &&
           !isFortran(Command.Filename);
  };
  if (isHeader(File) && (!File.ends_with(".h") || any_of(Listed, IsCxx)))
    Words.emplace_back("-xc++-header");
  return Words;
}

CompileCommand Build::guess(StringRef File) {
  if (Root.empty() && isFortran(File)) {
    for (CompileCommand Other : Listed) {
      if (!isFortran(Other.Filename) ||
          sys::path::parent_path(Other.Filename) !=
              sys::path::parent_path(File))
        continue;
      Other.Filename = File;
      Other.CommandLine.emplace_back(File);
      return Other;
    }
  } else if (Root.empty() && (isSource(File) || isHeader(File))) {
    if (!Neighbours) {
      Commands Lenders;
      copy_if(Listed, std::back_inserter(Lenders), [](const CompileCommand &C) {
        return isReadable(C) && !needsToolkit(C) && !isFortran(C.Filename);
      });
      Neighbours =
          inferMissingCompileCommands(std::make_unique<CommandList>(Lenders));
    }
    if (Commands Borrowed = Neighbours->getCompileCommands(File);
        !Borrowed.empty())
      return std::move(Borrowed.front());
  }
  // Flags after "--" are written for Clang; any compiler may build the rest.
  std::vector<std::string> Words{Flags ? "clang" : "cc"};
  append_range(Words, Flags ? *Flags : usualFlags(File));
  Words.emplace_back(File);
  return {absolutePath("."), File, Words, ""};
}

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

Expected<Build &> Selector::buildOf(StringRef Path) {
  const std::optional<std::string> Database = locateDatabase(Path);
  if (!Database) {
    const std::string Root = rootOf(Path);
    return Builds.try_emplace(Root, Root, Selected).first->second;
  }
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

Error Selector::add(const Commands &Chosen, const Build &B) {
  for (const CompileCommand &Command : Chosen) {
    if (!isReadable(Command)) {
      Skipped.insert(Command.Filename);
      continue;
    }
    Expected<CompileJob> J = prepare(Command);
    if (!J)
      return J.takeError();
    J->Database = B.Database;
    if (!Selected.OnlyMPI || Includes.mayUseMPI(J->Command))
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
    if (!J || (Selected.OnlyMPI && !Includes.mayUseMPI(J->Command))) {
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
    Build &B = J.Database.empty()
                   ? Builds
                         .try_emplace(rootOf(J.Command.Filename),
                                      rootOf(J.Command.Filename), Selected)
                         .first->second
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

Error Selector::selectHeader(StringRef File, Build &B) {
  const std::string Real = realPath(File);
  Commands Includers;
  for (const CompileCommand &Command : make_filter_range(B.all(), isReadable)) {
    Expected<CompileJob> J = prepare(Command);
    if (!J)
      return J.takeError();
    if (Includes.mayInclude(J->Command, Real))
      Includers.push_back(Command);
  }
  return add(Includers.empty() ? Commands{B.guess(File)} : Includers, B);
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
  if (isHeader(Path) && !Selected.Flags)
    return selectHeader(Path, *B);
  return add(B->forSource(Path), *B);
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
