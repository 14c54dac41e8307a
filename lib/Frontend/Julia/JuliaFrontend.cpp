//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The front end for Julia and MPI.jl.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Frontend/List.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

/// A guess from the lines alone: the strings in each call, as parts of a path.
static std::vector<std::string> includedFiles(StringRef Text) {
  std::vector<std::string> Names;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.ltrim("\xEF\xBB\xBF \t");
    if (!Line.consume_front("include("))
      continue;
    SmallVector<StringRef> Parts;
    Line.split('#').first.split(Parts, '"');
    SmallString<128> Path;
    for (size_t Index = 1; Index < Parts.size(); Index += 2)
      sys::path::append(Path, Parts[Index]);
    Names.emplace_back(Path);
  }
  return Names;
}

/// \p Root and what it includes, directly or not.
static void forEachFile(const std::string &Root, vfs::FileSystem &Files,
                        function_ref<void(StringRef, StringRef)> Visit) {
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Found;
  Found.insert(Root);
  for (size_t Next = 0; Next != Found.size(); ++Next) {
    const std::string Path = Found[Next];
    if (const auto Text = Files.getBufferForFile(Path)) {
      Visit(Path, (*Text)->getBuffer());
      for (const std::string &Name : includedFiles((*Text)->getBuffer()))
        Found.insert(absolutePath(Name, sys::path::parent_path(Path)));
    }
  }
}

namespace {

/// A unit is a file with all that it includes.
class JuliaTranslator : public Translator {
public:
  JuliaTranslator(const Commands &Checked, const Commands &Others);

  void adapt(CompileCommand &Command) override;
  void plan(ArrayRef<const CompileCommand *> Stale, Snapshot &Files) override;
  std::string key() override { return juliaProgram(); }
  Compilation compile(const CompileCommand &Command, const ProjectNames &,
                      IntrusiveRefCntPtr<InputRecorder> Files) override;

private:
  StringMap<std::set<std::string>> Includers;
  Parser Trees;
};

class JuliaFrontend : public Frontend {
public:
  SmallVector<StringRef, 2> languages() const override { return {"Julia"}; }

  std::string whyUnavailable() const override {
    return juliaProgram().empty() ? "Julia is skipped, since there is no julia "
                                    "on the PATH; install Julia 1.10 or later"
                                  : "";
  }

  std::string comment(StringRef Indent, StringRef Text) const override {
    return (Indent + "# " + Text).str();
  }
  std::string reword(StringRef Message, StringRef Code) const override {
    return respell(Message, Code);
  }

  // .pre-commit-hooks.yaml repeats the extension.
  bool isSource(StringRef File) const override {
    return hasExtension(File, {".jl"});
  }
  bool hasModules() const override { return true; }

  Outline outline(StringRef Text) const override {
    return {includedFiles(Text), {}, {}, Text.contains("MPI")};
  }

  std::unique_ptr<clang::tooling::CompilationDatabase>
  inferCommands(const Commands &) const override {
    return std::make_unique<clang::tooling::FixedCompilationDatabase>(
        absolutePath("."), ArrayRef<std::string>());
  }

  std::unique_ptr<Translator> open(const Commands &Checked,
                                   const Commands &Others) const override {
    return std::make_unique<JuliaTranslator>(Checked, Others);
  }
};

} // namespace

JuliaTranslator::JuliaTranslator(const Commands &Checked,
                                 const Commands &Others) {
  std::set<std::string> Sources;
  for (const CompileCommand &Command :
       concat<const CompileCommand>(Checked, Others))
    Sources.insert(Command.Filename);
  for (const std::string &Path : Sources)
    if (const auto Text = MemoryBuffer::getFile(Path))
      for (const std::string &Name : includedFiles((*Text)->getBuffer()))
        Includers[absolutePath(Name, sys::path::parent_path(Path))].insert(
            Path);
}

/// A file that only one other includes is checked as a part of that one.
void JuliaTranslator::adapt(CompileCommand &Command) {
  std::string Root = Command.Filename;
  for (StringSet<> Seen; Seen.insert(Root).second;)
    if (const auto It = Includers.find(Root);
        It != Includers.end() && It->second.size() == 1)
      Root = *It->second.begin();
  Command = {sys::path::parent_path(Root), Root, {"julia", Root}, ""};
}

void JuliaTranslator::plan(ArrayRef<const CompileCommand *> Stale,
                           Snapshot &Files) {
  InputRecorder Unrecorded(Files);
  for (const CompileCommand *Command : Stale)
    forEachFile(
        Command->Filename, Unrecorded,
        [this](StringRef Path, StringRef Text) { Trees.expect(Path, Text); });
}

Compilation JuliaTranslator::compile(const CompileCommand &Command,
                                     const ProjectNames &,
                                     IntrusiveRefCntPtr<InputRecorder> Files) {
  Compilation Result;
  auto Read = [&](StringRef Path) -> const SourceFile * {
    const auto Text = Files->getBufferForFile(Path);
    if (!Text)
      return nullptr;
    Expected<const SourceFile &> File = Trees.parse(Path, (*Text)->getBuffer());
    if (!File) {
      Result.addError(toString(File.takeError()));
      Result.IsCacheable = false;
      return nullptr;
    }
    if (!File->Tree.is("error"))
      return &*File;
    Result.addError(File->Tree.Text, Path, File->Tree.Begin);
    return nullptr;
  };
  if (const SourceFile *Root = Read(Command.Filename))
    UnitLowering(Definitions(*Root, Trees, Read), Result.Code.emplace())
        .run(*Root);
  return Result;
}

std::unique_ptr<Frontend> mpitidy::createJuliaFrontend() {
  return std::make_unique<JuliaFrontend>();
}
