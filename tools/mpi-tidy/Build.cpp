//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Build.h"
#include "CommandList.h"
#include "Database.h"
#include "Languages.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;
using namespace mpitidy;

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

bool Build::lists(StringRef File) const { return Index.count(realPath(File)); }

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
