//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project/Database.h"
#include "Project/Languages.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;
using namespace mpitidy;

std::optional<std::string> mpitidy::findDatabase(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    std::vector<std::string> Places{Folder.str()};
    copy_if(listFolder(Folder), std::back_inserter(Places), [](StringRef Path) {
      return sys::path::filename(Path).starts_with("build");
    });
    for (const std::string &Place : Places)
      if (std::string Path = absolutePath(DatabaseName, Place);
          sys::fs::exists(Path))
        return Path;
    // What lies above a repository belongs to something else.
    if (sys::fs::exists(Folder + "/.git"))
      break;
  }
  return std::nullopt;
}

std::optional<std::string> mpitidy::findFlagsFile(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    if (std::string Path = absolutePath(FlagsFileName, Folder);
        sys::fs::exists(Path))
      return Path;
    if (sys::fs::exists(Folder + "/.git"))
      break;
  }
  return std::nullopt;
}

Expected<std::vector<std::string>> mpitidy::readFlagsFile(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<std::string> Words;
  for (const StringRef Line : split(Text, '\n'))
    if (!Line.trim().empty())
      Words.emplace_back(Line.trim());
  return Words;
}

Error mpitidy::verifyCheckout(StringRef Path, const Commands &Entries) {
  StringRef Folder = sys::path::parent_path(Path);
  if (sys::path::filename(Folder).starts_with("build"))
    Folder = sys::path::parent_path(Folder);
  const std::string Root = realPath(repositoryOf(Path).value_or(Folder.str()));
  if (any_of(Entries, [&](const CompileCommand &Command) {
        return isWithin(realPath(Command.Filename), Root) ||
               isWithin(realPath(Command.Directory), Root);
      }))
    return Error::success();
  for (const CompileCommand &Command : Entries) {
    const StringRef File = Command.Filename;
    for (size_t Slash = 0; Slash != StringRef::npos;
         Slash = File.find('/', Slash + 1)) {
      const std::string Twin = Root + File.substr(Slash).str();
      if (sys::fs::exists(Twin) && !sys::fs::equivalent(Twin, File))
        return createStringError("'" + Path + "' belongs to the checkout in '" +
                                 File.take_front(Slash) +
                                 "'; create it again for this one");
    }
  }
  return Error::success();
}

Error mpitidy::expandResponseFiles(CompileCommand &Command) {
  SmallVector<const char *> Words;
  for (const std::string &Word : Command.CommandLine)
    Words.push_back(Word.c_str());
  BumpPtrAllocator Storage;
  if (Error Problem = cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                          .setCurrentDir(Command.Directory)
                          .expandResponseFiles(Words))
    return createFileError(Command.Filename, std::move(Problem));
  Command.CommandLine = std::vector<std::string>(Words.begin(), Words.end());
  return Error::success();
}

/// Clang's reader leaves a launcher in front of a name such as mpicc.mpich.
static void dropLaunchers(std::vector<std::string> &Words) {
  auto IsLauncher = [](StringRef Word) {
    const StringRef Name = sys::path::filename(Word);
    return is_contained({"ccache", "sccache", "distcc", "icecc", "env"},
                        Name) ||
           Word.take_until([](char C) { return C == '/'; }).contains('=');
  };
  while (Words.size() > 2 && IsLauncher(Words[0]) &&
         !StringRef(Words[1]).starts_with("-"))
    Words.erase(Words.begin());
}

/// Meson names a precompiled header so that only the compiled form is found.
/// The entry that compiles it tells where the text is.
static void locatePrecompiledHeaders(MutableArrayRef<CompileCommand> Commands) {
  StringMap<std::string> Sources;
  for (const CompileCommand &Command : Commands)
    if (frontendFor(Command.Filename) && !isSource(Command.Filename) &&
        !Command.Output.empty())
      Sources[absolutePath(Command.Output, Command.Directory)] =
          Command.Filename;
  if (Sources.empty())
    return;

  for (CompileCommand &Command : Commands) {
    const std::string Folder =
        absolutePath(sys::path::parent_path(Command.Output), Command.Directory);
    const MutableArrayRef<std::string> Words = Command.CommandLine;
    for (auto [Flag, Value] : zip(Words, Words.drop_front())) {
      auto It = Sources.end();
      if (Flag == "-include")
        It = Sources.find(absolutePath(Value + ".gch", Folder));
      else if (Flag == "-include-pch")
        It = Sources.find(absolutePath(Value, Command.Directory));
      if (It != Sources.end()) {
        Flag = "-include";
        Value = It->second;
      }
    }
  }
}

static Expected<std::vector<CompileCommand>> parseDatabase(StringRef Text) {
  // Clang's reader is lenient, and would take part of a file for the whole.
  Text.consume_front("\xEF\xBB\xBF");
  if (Error Problem =
          json::parse(json::isUTF8(Text) ? Text : json::fixUTF8(Text))
              .takeError())
    return Problem;
  std::string Problem;
  const auto Database = JSONCompilationDatabase::loadFromBuffer(
      Text, Problem, JSONCommandLineSyntax::AutoDetect);
  if (!Database)
    return createStringError(Problem);
  return Database->getAllCompileCommands();
}

Expected<std::vector<CompileCommand>> mpitidy::readDatabase(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read the compilation database '" + Path +
                             "': " + Buffer.getError().message());
  std::vector<CompileCommand> Commands;
  if (Error Problem = parseDatabase((*Buffer)->getBuffer()).moveInto(Commands))
    return createStringError("'" + Path + "' is not a compilation database: " +
                             toString(std::move(Problem)));

  for (CompileCommand &Command : Commands) {
    if (Command.CommandLine.empty())
      return createStringError("'" + Path + "' has an empty command for '" +
                               Command.Filename + "'");
    Command.Directory =
        absolutePath(Command.Directory, sys::path::parent_path(Path));
    Command.Filename = absolutePath(Command.Filename, Command.Directory);
    dropLaunchers(Command.CommandLine);
    if (Error Problem = expandResponseFiles(Command))
      return Problem;
  }
  // Bear also records the call that Clang's driver makes to its front end.
  erase_if(Commands, [](const CompileCommand &Command) {
    return is_contained(Command.CommandLine, "-cc1");
  });
  locatePrecompiledHeaders(Commands);
  return Commands;
}
