//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The front end for C and C++, and for the host code of CUDA and HIP.
///
//===----------------------------------------------------------------------===//

#include "CommandList.h"
#include "HostCode.h"
#include "Runner.h"
#include "mpi-tidy/Frontend/Clang/Commands.h"
#include "mpi-tidy/Frontend/Directives.h"
#include "mpi-tidy/Frontend/Flags.h"
#include "mpi-tidy/Frontend/List.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class ClangTranslator : public Translator {
public:
  void adapt(CompileCommand &Command) override { Adapter.adapt(Command); }

  void plan(ArrayRef<const CompileCommand *> Stale, Snapshot &Files) override {
    Headers.plan(Stale, Files);
  }

  std::string key() override {
    std::string Key;
    for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
      Key += sys::Process::GetEnv(Name).value_or("") + "\n";
    return Key;
  }

  Compilation compile(const CompileCommand &Command, const ProjectNames &Names,
                      IntrusiveRefCntPtr<InputRecorder> Files) override {
    return runClang(Command, Names, Files, Headers.take(Command).get());
  }

private:
  CommandAdapter Adapter;
  SharedHeaders Headers;
};

// .pre-commit-hooks.yaml repeats the extensions.
class ClangFrontend : public Frontend {
public:
  SmallVector<StringRef, 2> languages() const override { return {"C", "C++"}; }

  /// C89 has no other kind.
  std::string comment(StringRef Indent, StringRef Text) const override {
    return (Indent + "/* " + Text + " */").str();
  }

  bool isSource(StringRef File) const override {
    return hasExtension(
        File, {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cu", ".hip"});
  }

  bool isHeader(StringRef File) const override {
    return hasExtension(File, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl",
                               ".ipp", ".tpp", ".tcc", ".cuh"});
  }

  bool accepts(const CompileCommand &Command) const override {
    return Frontend::accepts(Command) ||
           any_of(valuesOf("-x", Command.CommandLine), [](StringRef Language) {
             return Language == "c" || Language == "c++";
           });
  }

  Outline outline(StringRef Text) const override {
    return {includedNames(Text),
            {},
            {},
            Text.contains("MPI_") || Text.contains("mpi.h")};
  }

  std::unique_ptr<clang::tooling::CompilationDatabase>
  inferCommands(const Commands &Listed) const override {
    Commands Lenders = Listed;
    erase_if(Lenders, isForGPU);
    return inferMissingCompileCommands(std::make_unique<CommandList>(Lenders));
  }

  /// A ".h" file is in the language of the project's sources.
  std::vector<std::string> defaultFlags(StringRef File,
                                        const Commands &Known) const override {
    auto IsC = [](const CompileCommand &Command) {
      return StringRef(Command.Filename).ends_with(".c");
    };
    if (!isHeader(File) || (File.ends_with(".h") && all_of(Known, IsC)))
      return {};
    return {"-xc++-header"};
  }

  std::unique_ptr<Translator> open(const Commands &,
                                   const Commands &) const override {
    return std::make_unique<ClangTranslator>();
  }
};

} // namespace

std::unique_ptr<Frontend> mpitidy::createClangFrontend() {
  return std::make_unique<ClangFrontend>();
}
