//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers Fortran to the IR, through Flang's parser and semantics.
///
/// No module file is read or written. A module's source is reduced to its
/// declarations once, and those are resolved together with each source that
/// uses it. Unlike a module file, that works when one of its own modules is
/// missing.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_FORTRAN_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_FORTRAN_H

#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Support/UnsavedFiles.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace mpitidy::fortran {

/// A file, and how to read it. The paths are absolute.
struct Source {
  std::string Path;
  /// Where the compiler runs.
  std::string Directory;
  bool IsFixedForm = false;
  int FixedColumns = 72;
  bool AllowsBackslashes = false;
  bool SavesLocals = false;
  /// Whether the lines behind the sentinel "!$" are code.
  bool UsesOpenMP = false;
  /// In bytes.
  int IntegerSize = 4, RealSize = 4, DoubleSize = 8;
  std::vector<std::string> IncludeFolders;
  /// Without a value, the name is undefined.
  std::vector<std::pair<std::string, std::optional<std::string>>> Macros;
  /// Null if all files are as on disk.
  UnsavedFiles *Unsaved = nullptr;
};

/// What the modules of a source offer to other sources.
struct Interface {
  /// In free form.
  std::string Declarations;
  /// The modules that it defines, and those that it needs.
  std::vector<std::string> Provides, Uses;
  /// The source, and what it includes.
  std::vector<std::string> Files;
  /// Whether Flang has found all of those.
  bool IsComplete = false;
};

struct Environment {
  /// Where the bindings and Flang's intrinsic modules are.
  std::string ResourceFolder;
  /// The files with the declarations of a module and of all that it uses, each
  /// after those that it needs, without those that earlier calls gave. The
  /// modules that are not found are added to the second argument.
  llvm::function_ref<std::vector<std::string>(llvm::StringRef,
                                              std::vector<std::string> &)>
      FindModule;
  /// The text of a file, or nothing if there is none.
  llvm::function_ref<llvm::StringRef(llvm::StringRef)> Read;
};

struct SyntaxError {
  std::string Text, File;
  uint32_t Offset = 0;
};

struct Translation {
  /// With errors too, if they all lie in procedures.
  std::optional<ir::Module> Code;
  std::vector<SyntaxError> Errors;
};

/// Empty if the declarations do not parse.
Interface readInterface(const Source &S, llvm::StringRef ResourceFolder);
Translation translate(const Source &S, const Environment &Outside);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_FORTRAN_H
