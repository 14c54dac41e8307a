//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project/Build.h"
#include "Project/Database.h"
#include "Project/Languages.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitidy;

std::vector<std::string> mpitidy::findSources(StringRef Folder) {
  std::vector<std::string> Found;
  for (const std::string &Path : listFolder(Folder)) {
    const StringRef Name = sys::path::filename(Path);
    if (Name.starts_with(".") || Name == "CMakeFiles")
      continue;
    if (sys::fs::get_file_type(Path, /*Follow=*/false) ==
        sys::fs::file_type::directory_file)
      append_range(Found, findSources(Path));
    else if (isSource(Path))
      Found.push_back(Path);
  }
  return Found;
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

  for (const std::string &Source : findSources(Folder))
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

Commands Build::listedFor(const Frontend *Language) const {
  Commands Found;
  copy_if(Listed, std::back_inserter(Found),
          [&](const CompileCommand &C) { return frontendFor(C) == Language; });
  return Found;
}

Commands Build::moduleSources(StringRef File) {
  const Frontend *Language = frontendFor(File);
  Commands Found;
  // A folder that is no repository may be anything, such as a home folder.
  if (Root.empty() || repositoryOf(File)) {
    all();
    Found = listedFor(Language);
  }
  for (const std::string &Path : listFolder(sys::path::parent_path(File)))
    if (!Root.empty() && Language->isSource(Path))
      Found.push_back(guess(Path));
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

  if (const Frontend *Language = frontendFor(File); Language && !isSource(File))
    append_range(Words, Language->defaultFlags(File, listedFor(Language)));
  return Words;
}

CompileCommand Build::guess(StringRef File) {
  if (const Frontend *Language = frontendFor(File); Language && Root.empty()) {
    auto &Lenders = Neighbours[Language];
    if (!Lenders)
      Lenders = Language->inferCommands(listedFor(Language));
    if (Commands Borrowed = Lenders->getCompileCommands(File);
        !Borrowed.empty())
      return std::move(Borrowed.front());
  }
  // Flags after "--" are written for Clang; any compiler may build the rest.
  std::vector<std::string> Words{Flags.AreAll ? "clang" : "cc"};
  append_range(Words, Flags.Words);
  if (!Flags.AreAll)
    append_range(Words, usualFlags(File));
  Words.emplace_back(File);
  return {absolutePath(".", Flags.Directory), File, Words, ""};
}
