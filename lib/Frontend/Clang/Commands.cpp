//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Clang/Commands.h"
#include "CompilerFlags.h"
#include "mpi-tidy/Frontend/Flags.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace mpitidy;

static constexpr StringLiteral CWrappers[] = {
    "mpicc", "mpigcc", "mpiicc", "mpiicx", "mpiclang", "mpixlc", "mpifcc"};
static constexpr StringLiteral CxxWrappers[] = {
    "mpicxx",  "mpic++",     "mpiCC",  "mpigxx", "mpiicpc",
    "mpiicpx", "mpiclang++", "mpixlC", "mpiFCC"};

/// What GCC warns about and Clang rejects.
static constexpr StringLiteral Leniencies[] = {
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-mismatch",
    "-Wno-error=c++11-narrowing",
    "-Wno-error=register",
    "-Wno-error=reserved-user-defined-literal"};

static bool isWrapper(StringRef Compiler, ArrayRef<StringLiteral> Wrappers) {
  // Distributions add a suffix, as in mpicc.mpich.
  const StringRef Name = sys::path::filename(Compiler);
  return is_contained(Wrappers, Name.take_front(Name.find_first_of(".-")));
}

const CommandAdapter::Words &CommandAdapter::ask(StringRef Program,
                                                 StringRef Flag) {
  auto [It, IsNew] = Answers.try_emplace(Program);
  const std::optional<std::string> Path = IsNew ? findInstalled(Program) : "";
  SmallString<128> Output;
  if (!IsNew || !Path ||
      sys::fs::createTemporaryFile("mpi-tidy", "txt", Output))
    return It->second;
  const FileRemover Remover(Output);
  if (sys::ExecuteAndWait(*Path, {*Path, Flag}, std::nullopt,
                          {StringRef(), Output.str(), StringRef()}))
    return It->second;
  if (const auto Text = MemoryBuffer::getFile(Output)) {
    BumpPtrAllocator Storage;
    StringSaver Saver(Storage);
    SmallVector<const char *> Tokens;
    cl::TokenizeGNUCommandLine((*Text)->getBuffer(), Saver, Tokens);
    It->second.assign(Tokens.begin(), Tokens.end());
  }
  return It->second;
}

static void addSystemFolder(StringRef Folder, CommandAdapter::Words &Into) {
  // Moved to the front, it would break the C++ library's #include_next.
  if (!sys::fs::equivalent(Folder, "/usr/include"))
    Into.push_back(("-isystem" + Folder).str());
}

void CommandAdapter::addWrapperFlags(StringRef Compiler, Words &Arguments) {
  const StringRef Name = sys::path::filename(Compiler);
  const std::optional<std::string> Installed = findInstalled(Name);
  // A wrapper that we may not run usually has mpi.h under the same prefix.
  SmallString<128> Beside(
      sys::path::parent_path(sys::path::parent_path(Compiler)));
  sys::path::append(Beside, "include");
  if (sys::path::is_absolute(Compiler) &&
      !(Installed && sys::fs::equivalent(*Installed, Compiler)) &&
      sys::fs::exists(Beside + "/mpi.h")) {
    addSystemFolder(Beside, Arguments);
    return;
  }
  for (StringRef Word : ask(Name, "-show")) {
    if (Word.consume_front("-I"))
      addSystemFolder(Word, Arguments);
    else if (Word.starts_with("-D"))
      Arguments.emplace_back(Word);
  }
}

/// The build writes the forwarding headers; CMakeLists.txt says why.
void CommandAdapter::addGCCFlags(Words &Arguments) {

  for (const std::string &Folder : ask("gcc", "-print-file-name=include")) {
    Arguments.push_back("-idirafter" + resourceFolder("include"));
    Arguments.push_back(("-idirafter" + sys::path::parent_path(Folder)).str());
  }
}

CommandAdapter::Words CommandAdapter::headerFlags(StringRef Compiler) {
  Words Flags;
  if (isWrapper(Compiler, CWrappers) || isWrapper(Compiler, CxxWrappers))
    addWrapperFlags(Compiler, Flags);
  for (StringRef Word : ask("mpicc", "-show"))
    if (Word.consume_front("-I"))
      Flags.push_back(("-idirafter" + Word).str());
  addGCCFlags(Flags);
  Flags.push_back("-idirafter" + resourceFolder("mpi"));
  return Flags;
}

/// Whether the first mpi.h in the -I folders is that of an implementation,
/// which all derive from MPICH or Open MPI.
static bool namesInstalledMPI(ArrayRef<std::string> Arguments,
                              StringRef Directory) {
  for (const StringRef Named : valuesOf("-I", Arguments)) {
    const std::string Folder = absolutePath(Named, Directory);
    if (sys::fs::exists(Folder + "/mpi.h"))
      return sys::fs::exists(Folder + "/mpio.h") ||
             sys::fs::exists(Folder + "/mpi_portable_platform.h");
  }
  return false;
}

void CommandAdapter::adapt(clang::tooling::CompileCommand &Command) {
  const std::string Compiler = Command.CommandLine.front();
  Words Arguments{Compiler, "-resource-dir=" + resourceFolder("clang")};
  if (isWrapper(Compiler, CxxWrappers))
    Arguments.emplace_back("--driver-mode=g++");
  if (!sys::path::filename(Compiler).contains("clang"))
    for (const StringRef Flag : Leniencies)
      Arguments.emplace_back(Flag);
  append_range(Arguments, usableArguments(Command));
  Arguments.insert(Arguments.end(), {"-w", "-fno-caret-diagnostics"});
  // Units share only the system's headers. -isystem would change the order of
  // the search, and take in whatever else is installed in that folder.
  if (namesInstalledMPI(Arguments, Command.Directory))
    Arguments.insert(Arguments.end(), {"--system-header-prefix=mpi.h",
                                       "--no-system-header-prefix=mpi.hh",
                                       "--no-system-header-prefix=mpi.hp",
                                       "--no-system-header-prefix=mpi.hx"});
  // To detect a GPU, Clang's driver would run a program that the command, or a
  // configuration file beside its compiler, may choose.
  Arguments.insert(
      Arguments.end(),
      {"--no-default-config", "--amdgpu-arch-tool=", "--nvptx-arch-tool="});

  append_range(Arguments, headerFlags(Compiler));
  Command.CommandLine = std::move(Arguments);
}
