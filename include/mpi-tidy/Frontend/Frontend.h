//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the driver needs of a language. A front end tells its files by name,
/// reads its compilers' flags, finds its modules, and turns a source into IR.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_FRONTEND_H
#define MPI_TIDY_FRONTEND_FRONTEND_H

#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Model/ProjectNames.h"
#include "mpi-tidy/Support/Snapshot.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/Core/Diagnostic.h"

namespace mpitidy {

/// Its Directory and Filename are absolute.
using clang::tooling::CompileCommand;
using Commands = std::vector<CompileCommand>;

/// What a file offers and needs, read from its lines without a parse.
struct Outline {
  std::vector<std::string> Includes;
  /// Modules. A part of one is "module:part".
  std::vector<std::string> Defines, Uses;
  bool MentionsMPI = false;
};

struct Compilation {
  void addError(const llvm::Twine &Text, llvm::StringRef File = "",
                uint32_t Offset = 0);

  /// With errors too, if some functions could be read.
  std::optional<ir::Module> Code;
  std::vector<clang::tooling::Diagnostic> Errors;
  /// If set, the file cannot be read here through no fault of its own.
  std::string SkipReason;

  /// False if it depends on paths that the file system was not asked for.
  bool IsCacheable = true;
};

/// Turns the sources of one build into IR.
class Translator {
public:
  virtual ~Translator();

  /// Rewrites a build's command into what compile() takes.
  virtual void adapt(CompileCommand &Command) {}
  /// Announces the commands that a scan will compile, which may share work.
  /// They and \p Files last until it has.
  virtual void plan(llvm::ArrayRef<const CompileCommand *> Stale,
                    Snapshot &Files) {}

  // Threads may call the rest at once.

  /// What decides the IR, other than the command and the files that are read.
  virtual std::string key() = 0;
  /// Prints nothing. The cache notes what is asked of \p Files, whose buffers
  /// outlive their objects.
  virtual Compilation
  compile(const CompileCommand &Command, const ProjectNames &Names,
          llvm::IntrusiveRefCntPtr<InputRecorder> Files) = 0;
};

class Frontend {
public:
  virtual ~Frontend();

  /// As messages name them.
  virtual llvm::SmallVector<llvm::StringRef, 2> languages() const = 0;
  /// Why its files are skipped, or nothing if they are read.
  virtual std::string whyUnavailable() const { return ""; }

  /// A line that is a comment with this text, for a place that has \p Indent.
  virtual std::string comment(llvm::StringRef Indent,
                              llvm::StringRef Text) const = 0;

  /// \p Message with MPI's names as the language has them. \p Code is the lines
  /// that its finding points to.
  virtual std::string reword(llvm::StringRef Message,
                             llvm::StringRef Code) const {
    return Message.str();
  }

  virtual bool isSource(llvm::StringRef File) const = 0;
  /// Whether a file of this name is meant to be included, but parses alone.
  virtual bool isHeader(llvm::StringRef File) const { return false; }
  virtual bool accepts(const CompileCommand &Command) const {
    return isSource(Command.Filename) || isHeader(Command.Filename);
  }

  /// Whether one source reads others, for the modules that they define.
  virtual bool hasModules() const { return false; }
  virtual Outline outline(llvm::StringRef Text) const = 0;

  /// Gives commands for the files that \p Listed, all of this language, lacks.
  virtual std::unique_ptr<clang::tooling::CompilationDatabase>
  inferCommands(const Commands &Listed) const = 0;
  /// The flags that \p File needs where there is no database. \p Known has
  /// the project's sources in this language, if they have been looked for.
  virtual std::vector<std::string> defaultFlags(llvm::StringRef File,
                                                const Commands &Known) const {
    return {};
  }

  /// \p Checked will be compiled. \p Others may hold further modules.
  virtual std::unique_ptr<Translator> open(const Commands &Checked,
                                           const Commands &Others) const = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_FRONTEND_H
