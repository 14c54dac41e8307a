//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <cerrno>

using namespace llvm;
using namespace mpitidy;

std::string mpitidy::absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Whole(sys::path::is_absolute(Path) ? "" : Directory);
  sys::path::append(Whole, Path);
  if (sys::fs::make_absolute(Whole))
    return Path.str();
  SmallString<256> Shorter(Whole);
  sys::path::remove_dots(Shorter, /*remove_dot_dot=*/true);
  // Past a symbolic link, ".." does not simply undo a step.
  if (Shorter != Whole && sys::fs::exists(Whole) &&
      !sys::fs::equivalent(Whole, Shorter))
    return realPath(Whole);
  return Shorter.str().str();
}

std::string mpitidy::realPath(StringRef Path) {
  SmallString<256> Real;
  return (sys::fs::real_path(Path, Real) ? Path : Real.str()).str();
}

std::string mpitidy::relativePath(StringRef Path, StringRef Folder) {
  const std::string To = realPath(Path);
  const std::string From = realPath(Folder);
  auto [Down, Up] = std::mismatch(sys::path::begin(To), sys::path::end(To),
                                  sys::path::begin(From), sys::path::end(From));
  SmallString<256> Result;
  for (; Up != sys::path::end(From); ++Up)
    sys::path::append(Result, "..");
  sys::path::append(Result, Down, sys::path::end(To));
  return sys::path::convert_to_slash(Result);
}

bool mpitidy::isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

std::optional<std::string> mpitidy::repositoryOf(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (sys::fs::exists(Path + "/.git"))
      return Path.str();
  return std::nullopt;
}

std::vector<std::string> mpitidy::listFolder(StringRef Folder) {
  std::vector<std::string> Entries;
  std::error_code Problem;
  for (sys::fs::directory_iterator It(Folder, Problem), End;
       It != End && !Problem; It.increment(Problem))
    Entries.push_back(It->path());
  sort(Entries);
  return Entries;
}

bool mpitidy::hasExtension(StringRef File,
                           std::initializer_list<StringRef> Extensions) {
  return is_contained(Extensions, sys::path::extension(File).lower());
}

std::optional<std::string> mpitidy::findInstalled(StringRef Program) {
  const std::string Path = sys::Process::GetEnv("PATH").value_or("");
  SmallVector<StringRef> Folders;
  StringRef(Path).split(Folders, sys::EnvPathSeparator);
  erase_if(Folders,
           [](StringRef Folder) { return sys::path::is_relative(Folder); });
  if (Folders.empty())
    return std::nullopt;
  const ErrorOr<std::string> Found = sys::findProgramByName(Program, Folders);
  return Found ? std::optional(*Found) : std::nullopt;
}

const std::string &mpitidy::ownPath() {
  // The name serves where /proc is not mounted.
  static const std::string Path =
      sys::fs::getMainExecutable(program_invocation_name, nullptr);
  return Path;
}

std::string mpitidy::resourceFolder(StringRef Name) {
  return absolutePath(("../../share/mpi-tidy/" + Name).str(), ownPath());
}
