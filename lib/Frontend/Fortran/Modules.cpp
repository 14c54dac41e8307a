//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Modules.h"
#include "CompilerFlags.h"
#include "Outline.h"
#include "mpi-tidy/Support/Files.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::fortran;

const std::string &fortran::resources() {
  static const std::string Folder = resourceFolder("fortran");
  return Folder;
}

ModuleIndex::ModuleIndex(const Commands &Checked, const Commands &Others) {
  // Sorted, since the order is part of the key.
  std::map<std::string, std::pair<const CompileCommand *, bool>> ByFile;
  for (const Commands *List : {&Checked, &Others})
    for (const CompileCommand &Command : *List)
      ByFile.try_emplace(realPath(Command.Filename), &Command,
                         List == &Checked);
  for (const auto &[Command, IsChecked] : make_second_range(ByFile)) {
    Sources.emplace_back().Command = *Command;
    Sources.back().IsChecked = IsChecked;
  }
}

ModuleIndex::~ModuleIndex() {
  for (Provider &P : Sources)
    if (P.File)
      consumeError(P.File->discard());
}

void ModuleIndex::index() {
  for (Provider &P : Sources) {
    const auto Text = MemoryBuffer::getFile(P.Command.Filename);
    for (const std::string &Name :
         readOutline(Text ? (*Text)->getBuffer() : "").Defines)
      if (!is_contained(ByModule[Name], &P))
        ByModule[Name].push_back(&P);
  }
  std::string Summary;
  for (const auto &[Name, Providers] : ByModule)
    for (const Provider *P : Providers)
      Summary += Name + (Providers.size() > 1 && P->IsChecked ? "* " : " ") +
                 P->Command.Directory + " " +
                 join(P->Command.CommandLine, " ") + "\n";
  Key = utohexstr(xxh3_64bits(Summary));
}

std::string ModuleIndex::key() {
  std::call_once(IsIndexed, [this] { index(); });
  return Key;
}

Source ModuleIndex::describe(const CompileCommand &Command) const {
  Source S = describeSource(Command);
  S.Unsaved = Unsaved;
  return S;
}

/// The scan of the source itself tells of a crash or a syntax error.
void ModuleIndex::read(Provider &P) const {
  P.Offers.Files = {P.Command.Filename};
  CrashRecoveryContext().RunSafely(
      [&] { P.Offers = readInterface(describe(P.Command), resources()); });
  SmallString<128> Folder;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Folder);
  Error Problem = sys::fs::TempFile::create(Folder + "/mpi-tidy-%%%%%%%%.f90")
                      .moveInto(P.File);
  if (!Problem)
    Problem = errorCodeToError(
        writeAndClose(std::exchange(P.File->FD, -1), P.Offers.Declarations));
  if (Problem)
    P.Failure = ("cannot write a temporary file in '" + Folder +
                 "': " + toString(std::move(Problem)) +
                 "; set TMPDIR to another folder")
                    .str();
}

const ModuleIndex::Provider *ModuleIndex::find(StringRef Name, StringRef User) {
  key();
  const auto It = ByModule.find(Name.str());
  if (It == ByModule.end())
    return nullptr;
  SmallVector<Provider *, 1> Candidates = It->second;
  if (any_of(Candidates, std::mem_fn(&Provider::IsChecked)))
    erase_if(Candidates, [](const Provider *P) { return !P->IsChecked; });
  if (Candidates.size() > 1)
    erase_if(Candidates, [&](const Provider *P) {
      return sys::path::parent_path(P->Command.Filename) !=
             sys::path::parent_path(User);
    });
  if (Candidates.size() != 1)
    return nullptr;
  Provider *P = Candidates.front();
  std::call_once(P->IsRead, [&] { read(*P); });
  return P;
}
