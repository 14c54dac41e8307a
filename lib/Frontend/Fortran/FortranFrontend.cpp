//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The front end for Fortran. Without Flang it only knows its files.
///
//===----------------------------------------------------------------------===//

#include "CompilerFlags.h"
#include "Outline.h"
#include "Runner.h"
#include "mpi-tidy/Frontend/List.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// Lends a source the command of another in its folder.
class Neighbours : public clang::tooling::CompilationDatabase {
public:
  explicit Neighbours(const Commands &Listed) {
    for (const CompileCommand &Command : Listed)
      ByFolder.try_emplace(sys::path::parent_path(Command.Filename), Command);
  }

  Commands getCompileCommands(StringRef File) const override {
    const auto It = ByFolder.find(sys::path::parent_path(File));
    if (It == ByFolder.end())
      return {};
    CompileCommand Command = It->second;
    Command.Filename = File;
    Command.CommandLine.emplace_back(File);
    return {Command};
  }

private:
  StringMap<CompileCommand> ByFolder;
};

class FortranFrontend : public Frontend {
public:
  SmallVector<StringRef, 2> languages() const override { return {"Fortran"}; }

  std::string whyUnavailable() const override {
    return MPI_TIDY_FORTRAN ? ""
                            : "Fortran is skipped, since this program was "
                              "built without Flang";
  }

  /// In the sixth column of the fixed form, the mark would continue a line.
  std::string comment(StringRef Indent, StringRef Text) const override {
    return ((Indent.size() == 5 ? "" : Indent) + "! " + Text).str();
  }

  // .pre-commit-hooks.yaml repeats the extensions.
  bool isSource(StringRef File) const override {
    return fortran::isFixedForm(File) ||
           hasExtension(File, {".f90", ".f95", ".f03", ".f08", ".f18"});
  }

  bool hasModules() const override { return true; }

  Outline outline(StringRef Text) const override {
    return fortran::readOutline(Text);
  }

  std::unique_ptr<clang::tooling::CompilationDatabase>
  inferCommands(const Commands &Listed) const override {
    return std::make_unique<Neighbours>(Listed);
  }

  std::unique_ptr<Translator> open(const Commands &Checked,
                                   const Commands &Others) const override {

#if MPI_TIDY_FORTRAN
    return fortran::createTranslator(Checked, Others);
#else
    return nullptr;
#endif
  }
};

} // namespace

std::unique_ptr<Frontend> mpitidy::createFortranFrontend() {
  return std::make_unique<FortranFrontend>();
}
