//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runner.h"
#include "CompilerFlags.h"
#include "Modules.h"
#include "Outline.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::fortran;

namespace {

/// The translation of one source.
class Run {
public:
  Run(const CompileCommand &Command, ModuleIndex &Modules,
      vfs::FileSystem &Files)
      : Main(Modules.describe(Command)), Modules(Modules), Files(Files) {}

  Compilation compile();

private:
  StringRef read(StringRef Path, const Source &Reader);
  void addModule(StringRef Name, StringRef User,
                 std::vector<std::string> &Found,
                 std::vector<std::string> &Missing);

  const Source Main;
  ModuleIndex &Modules;
  vfs::FileSystem &Files;
  SmallPtrSet<const ModuleIndex::Provider *, 16> Providers;
  StringSet<> Bindings;
  Compilation Result;
};

class FlangTranslator : public Translator {
public:
  FlangTranslator(const Commands &Checked, const Commands &Others)
      : Modules(Checked, Others) {}

  void plan(ArrayRef<const CompileCommand *>, Snapshot &Files) override {
    Modules.Unsaved = &Files.Disk;
  }

  std::string key() override { return Modules.key(); }

  Compilation compile(const CompileCommand &Command, const ProjectNames &,
                      IntrusiveRefCntPtr<InputRecorder> Files) override {
    return Run(Command, Modules, *Files).compile();
  }

private:
  ModuleIndex Modules;
};

} // namespace

/// Flang reads for itself. This shows the cache what it has read, and each
/// place where a new file would take the place of an included one.
StringRef Run::read(StringRef Path, const Source &Reader) {
  const auto Buffer = Files.getBufferForFile(Path);
  const StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
  std::vector<std::string> Names = readOutline(Text).Includes;
  // A macro may have named the file itself.
  Names.emplace_back(sys::path::filename(Path));
  for (const std::string &Name : Names) {
    Files.exists(absolutePath(Name, sys::path::parent_path(Path)));
    Files.exists(absolutePath(Name, sys::path::parent_path(Reader.Path)));
    for (const std::string &Folder : Reader.IncludeFolders)
      Files.exists(absolutePath(Name, Folder));
  }
  return Text;
}

void Run::addModule(StringRef Name, StringRef User,
                    std::vector<std::string> &Found,
                    std::vector<std::string> &Missing) {
  const std::string Shipped = (resources() + "/" + Name).str();
  if (Name == bindingName(Binding::Module) ||
      Name == bindingName(Binding::Module2008)) {
    if (Bindings.insert(Name).second)
      Found.push_back(Shipped + ".f90");
    return;
  }
  const ModuleIndex::Provider *P = Modules.find(Name, User);
  if (P ? !is_contained(P->Offers.Provides, Name)
        : !sys::fs::exists(Shipped + ".mod"))
    Missing.emplace_back(Name);
  if (!P || P->Command.Filename == Main.Path || !Providers.insert(P).second)
    return;
  for (const std::string &Used : P->Offers.Uses)
    addModule(Used, P->Command.Filename, Found, Missing);
  const Source Provider = describeSource(P->Command);
  for (const std::string &Path : P->Offers.Files)
    read(Path, Provider);
  Result.IsCacheable &= P->Offers.IsComplete;
  if (P->Failure.empty())
    Found.push_back(P->File->TmpName);
  else
    Result.addError(P->Failure);
}

Compilation Run::compile() {

  StringMap<StringRef> Texts;
  auto Read = [&](StringRef Path) {
    auto [It, IsNew] = Texts.try_emplace(Path);
    return IsNew ? It->second = read(Path, Main) : It->second;
  };
  auto FindModule = [&](StringRef Name, std::vector<std::string> &Missing) {
    std::vector<std::string> Found;
    addModule(Name, Main.Path, Found, Missing);
    return Found;
  };
  Translation Done = translate(Main, {resources(), FindModule, Read});
  if (Result.Errors.empty())
    Result.Code = std::move(Done.Code);
  for (const SyntaxError &Each : Done.Errors)
    Result.addError(Each.Text, Each.File, Each.Offset);
  // Flang does not tell where it has looked for a missing file.
  Result.IsCacheable &= Result.Code.has_value();
  return std::move(Result);
}

std::unique_ptr<Translator> fortran::createTranslator(const Commands &Checked,
                                                      const Commands &Others) {
  return std::make_unique<FlangTranslator>(Checked, Others);
}
