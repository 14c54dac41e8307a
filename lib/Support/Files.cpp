//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>
#include <tuple>
#include <unistd.h>

using namespace llvm;
using namespace mpitidy;
namespace fs = sys::fs;

/// A stream that is destroyed with an error in it ends the program.
static std::error_code takeError(raw_fd_ostream &OS) {
  const std::error_code Problem = OS.error();
  OS.clear_error();
  return Problem;
}

std::error_code mpitidy::writeAndClose(int Descriptor, StringRef Content) {
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Content;
  // A network file system may report a full quota only now.
  OS.close();
  return takeError(OS);
}

static std::error_code writeDevice(StringRef Path, StringRef Content) {
  std::error_code Problem;
  raw_fd_ostream OS(Path, Problem);
  if (Problem)
    return Problem;
  OS << Content;
  OS.flush();
  return takeError(OS);
}

static std::error_code writeAndRename(StringRef Path, StringRef Content,
                                      const fs::file_status &Old) {
  int Descriptor = -1;
  SmallString<256> Draft;
  std::error_code Problem =
      fs::createUniqueFile(Path + ".tmp-%%%%%%", Descriptor, Draft);
  if (Problem)
    return Problem;
  sys::RemoveFileOnSignal(Draft);
  if (fs::exists(Old)) {
    // Only root may give a file away, but any member may keep its group.
    if (fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup()))
      std::ignore =
          fs::changeFileOwnership(Descriptor, getuid(), Old.getGroup());
    Problem = fs::setPermissions(Descriptor, Old.permissions());
  }
  if (const std::error_code Writing = writeAndClose(Descriptor, Content))
    Problem = Writing;
  if (!Problem)
    Problem = fs::rename(Draft, Path);
  if (Problem)
    std::ignore = fs::remove(Draft);
  sys::DontRemoveFileOnSignal(Draft);
  return Problem;
}

static std::error_code replace(StringRef Path, StringRef Content) {
  fs::file_status Old;
  const std::error_code Absence = fs::status(Path, Old);
  if (Absence && Absence != std::errc::no_such_file_or_directory)
    return Absence;
  if (Path == "-" || (!Absence && !fs::is_regular_file(Old)))
    return writeDevice(Path, Content);
  if (const std::error_code Denial = fs::access(Path, fs::AccessMode::Write);
      Denial && !Absence)
    return Denial;

  // A link may lead to a file that does not exist yet.
  std::filesystem::path Target = Path.str();
  for (std::error_code Problem; is_symlink(Target, Problem) && !Problem;)
    Target = Target.parent_path() / read_symlink(Target, Problem);
  return writeAndRename(Target.string(), Content, Old);
}

Error mpitidy::replaceFile(StringRef Path, StringRef Content) {
  if (const std::error_code Problem = replace(Path, Content))
    return createStringError("cannot write '" + Path +
                             "': " + Problem.message());
  return Error::success();
}
