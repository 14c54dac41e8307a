//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project/Includes.h"
#include "Project/Languages.h"
#include "mpi-tidy/Frontend/Flags.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;
using namespace mpitidy;

const IncludeScanner::File *IncludeScanner::find(StringRef Name,
                                                 StringRef Folder,
                                                 const Frontend *Language) {
  SmallString<256> Path(sys::path::is_absolute(Name) ? "" : Folder);
  sys::path::append(Path, Name);
  auto [Lookup, IsNewPath] = Lookups[Language].try_emplace(Path);
  if (!IsNewPath || !sys::fs::is_regular_file(Path))
    return Lookup->second;

  auto [It, IsNewFile] = Files[Language].try_emplace(realPath(Path));
  File &F = It->second;
  if (IsNewFile) {
    const auto Buffer = MemoryBuffer::getFile(Path);
    F = {It->first().str(), sys::path::parent_path(Path).str(), Language,
         Language->outline(Buffer ? (*Buffer)->getBuffer() : "")};
    // A file that we cannot read is left for the compiler to complain about.
    F.Lines.MentionsMPI |= !Buffer;
  }
  return Lookup->second = &F;
}

void IncludeScanner::addModules(StringRef Source) {
  const File *F = find(Source, "", frontendFor(Source));
  if (!F)
    return;
  for (const StringRef Name : F->Lines.Defines)
    Modules[Name.split(':').first].push_back(F);
  Graphs.clear();
}

std::vector<const IncludeScanner::File *>
IncludeScanner::includesOf(const File &Includer, const Folders &SearchPath) {
  std::vector<const File *> Found;
  for (const std::string &Name : Includer.Lines.Includes) {
    const File *Included = find(Name, Includer.Folder, Includer.Language);
    for (const std::string &Folder : SearchPath)
      if (!Included)
        Included = find(Name, Folder, Includer.Language);
    if (Included)
      Found.push_back(Included);
  }
  auto IsBeside = [&](const File *F) {
    return F->Folder == Includer.Folder && F != &Includer;
  };
  for (const std::string &Name : Includer.Lines.Uses) {
    const std::vector<const File *> Sources = Modules.lookup(Name);
    if (any_of(Sources, IsBeside))
      copy_if(Sources, std::back_inserter(Found), IsBeside);
    else
      append_range(Found, Sources);
  }
  return Found;
}

bool IncludeScanner::reaches(const CompileCommand &Command,
                             function_ref<bool(const File &)> IsWanted) {
  Folders SearchPath;
  for (const StringRef Flag : {"-iquote", "-I"})
    for (const StringRef Folder : valuesOf(Flag, Command.CommandLine))
      SearchPath.push_back(sys::path::is_absolute(Folder)
                               ? Folder.str()
                               : (Command.Directory + "/" + Folder).str());

  File Start{"", Command.Directory, frontendFor(Command), {{Command.Filename}}};
  append_range(Start.Lines.Includes,
               map_range(valuesOf("-include", Command.CommandLine),
                         [](StringRef Name) { return Name.str(); }));
  SetVector<const File *> Reached;
  Reached.set_union(includesOf(Start, SearchPath));

  Graph &Edges = Graphs[SearchPath];
  for (size_t Index = 0; Index != Reached.size(); ++Index) {
    const File &Next = *Reached[Index];
    if (IsWanted(Next))
      return true;
    auto [It, IsNew] = Edges.try_emplace(&Next);
    if (IsNew)
      It->second = includesOf(Next, SearchPath);
    Reached.set_union(It->second);
  }
  return false;
}

std::vector<StringRef> IncludeScanner::mayRead(const CompileCommand &Command) {
  std::vector<StringRef> Paths;
  reaches(Command, [&](const File &F) {
    Paths.push_back(F.RealPath);
    return false;
  });
  return Paths;
}

bool IncludeScanner::mayUseMPI(const CompileCommand &Command) {
  return reaches(Command, [](const File &F) { return F.Lines.MentionsMPI; });
}
