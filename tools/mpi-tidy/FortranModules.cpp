//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FortranModules.h"
#include "FortranOutline.h"
#include "Languages.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;
using namespace mpitidy;
using clang::tooling::CompileCommand;

static void applyFlag(StringRef Flag, bool &FixesDouble, fortran::Source &S) {
  auto IsAny = [&](std::initializer_list<StringRef> Names) {
    return is_contained(Names, Flag);
  };
  if (IsAny({"-ffixed-form", "-fixed", "-Mfixed"}) ||
      IsAny({"-ffree-form", "-free", "-Mfree"})) {
    S.IsFixedForm = Flag.contains("fixed");
  } else if (IsAny({"-extend-source", "-extend_source", "-132", "-Mextend"})) {
    S.FixedColumns = 132;
  } else if (IsAny({"-fdefault-integer-8", "-i8"})) {
    S.IntegerSize = 8;
  } else if (IsAny({"-r8", "-freal-4-real-8", "-autodouble"})) {
    S.RealSize = S.DoubleSize = 8;
  } else if (Flag == "-fdefault-real-8") {
    S.RealSize = 8;
    S.DoubleSize = FixesDouble ? 8 : 16;
  } else if (Flag == "-fdefault-double-8") {
    FixesDouble = true;
    S.DoubleSize = 8;
  } else if (IsAny({"-fno-automatic", "-save", "-Msave"})) {
    S.SavesLocals = true;
  } else if (Flag == "-fbackslash") {
    S.AllowsBackslashes = true;
  } else if (Flag.consume_front("-ffixed-line-length") &&
             (Flag.drop_front(!Flag.empty()).getAsInteger(10, S.FixedColumns) ||
              !S.FixedColumns)) {
    S.FixedColumns = 1000000;
  }
}

fortran::Source mpitidy::describeSource(const CompileCommand &Command) {
  fortran::Source S{Command.Filename, isFixedForm(Command.Filename)};
  bool FixesDouble = false;
  for (ArrayRef<std::string> Words = ArrayRef(Command.CommandLine).drop_front();
       !Words.empty(); Words = Words.drop_front()) {
    const StringRef Flag = StringRef(Words.front()).take_front(2);
    if (!is_contained({"-I", "-D", "-U"}, Flag)) {
      applyFlag(Words.front(), FixesDouble, S);
      continue;
    }
    StringRef Value = StringRef(Words.front()).substr(2);
    if (Value.empty() && Words.size() > 1)
      Value = (Words = Words.drop_front()).front();
    const auto [Name, Text] = Value.split('=');
    if (Flag == "-I")
      S.IncludeFolders.push_back(absolutePath(Value, Command.Directory));
    else if (Flag == "-U")
      S.Macros.emplace_back(Name, std::nullopt);
    else
      S.Macros.emplace_back(Name, Value.contains('=') ? Text : "1");
  }
  return S;
}

const std::string &mpitidy::fortranResources() {
  static const std::string Folder = absolutePath(
      "../../share/mpi-tidy/fortran", sys::fs::getMainExecutable("", nullptr));
  return Folder;
}

FortranModules::FortranModules(ArrayRef<CompileCommand> Commands) {
  // Sorted, since the order is part of the key.
  std::map<std::string, const CompileCommand *> ByFile;
  for (const CompileCommand &Command : Commands)
    ByFile.try_emplace(realPath(Command.Filename), &Command);
  for (const CompileCommand *Command : make_second_range(ByFile))
    Sources.emplace_back().Command = *Command;
}

FortranModules::~FortranModules() {
  for (Provider &P : Sources)
    if (P.File)
      consumeError(P.File->discard());
}

void FortranModules::index() {
  std::string Summary;
  for (Provider &P : Sources) {
    const auto Text = MemoryBuffer::getFile(P.Command.Filename);
    const FortranOutline Outline(Text ? (*Text)->getBuffer() : "");
    for (const std::string &Name : Outline.Defines) {
      if (is_contained(ByModule[Name], &P))
        continue;
      ByModule[Name].push_back(&P);
      Summary += Name + " " + P.Command.Directory + " " +
                 join(P.Command.CommandLine, " ") + "\n";
    }
  }
  Key = utohexstr(xxh3_64bits(Summary));
}

std::string FortranModules::key() {
  std::call_once(IsIndexed, [this] { index(); });
  return Key;
}

/// Of several modules of one name, only one beside its user is no guess.
FortranModules::Provider *FortranModules::choose(StringRef Name,
                                                 StringRef User) {
  const auto It = ByModule.find(Name.str());
  if (It == ByModule.end())
    return nullptr;
  SmallVector<Provider *, 1> Candidates = It->second;
  if (Candidates.size() > 1)
    erase_if(Candidates, [&](const Provider *P) {
      return sys::path::parent_path(P->Command.Filename) !=
             sys::path::parent_path(User);
    });
  return Candidates.size() == 1 ? Candidates.front() : nullptr;
}

/// The scan of the source itself tells of a crash or a syntax error.
void FortranModules::read(Provider &P) {
  P.Offers.Files = {P.Command.Filename};
  CrashRecoveryContext().RunSafely([&] {
    P.Offers = readInterface(describeSource(P.Command), fortranResources());
  });
  SmallString<128> Model;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Model);
  P.File = expectedToStdOptional(
      sys::fs::TempFile::create(Model + "/mpi-tidy-%%%%%%%%.f90"));
  if (!P.File)
    report_fatal_error("cannot write to the folder for temporary files",
                       /*gen_crash_diag=*/false);
  raw_fd_ostream(std::exchange(P.File->FD, -1), /*shouldClose=*/true)
      << P.Offers.Declarations;
}

std::vector<std::string>
FortranModules::find(ArrayRef<std::string> Names, StringRef User,
                     function_ref<void(StringRef)> Read) {
  key();
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Files;
  SmallPtrSet<const Provider *, 16> Seen;
  std::function<void(StringRef, StringRef)> Add = [&](StringRef Name,
                                                      StringRef From) {
    using fortran::Binding;
    if (Name == bindingName(Binding::Module) ||
        Name == bindingName(Binding::Module2008)) {
      Files.insert((fortranResources() + "/" + Name + ".f90").str());
      return;
    }
    Provider *P = choose(Name, From);
    if (!P || P->Command.Filename == User || !Seen.insert(P).second)
      return;
    std::call_once(P->IsRead, [P] { read(*P); });
    for (const std::string &Used : P->Offers.Uses)
      Add(Used, P->Command.Filename);
    for_each(P->Offers.Files, Read);
    Files.insert(P->File->TmpName);
  };
  for (const std::string &Name : Names)
    Add(Name, User);
  return Files.takeVector();
}
