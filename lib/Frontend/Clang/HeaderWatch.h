//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Precompiled headers come before a source, and may be more than it includes.
/// This notices when that could change what the source means.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_HEADERWATCH_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_HEADERWATCH_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace mpitidy {

/// What the preprocessor has met in precompiled headers.
struct HeaderIndex {
  using File = llvm::sys::fs::UniqueID;

  /// Has an entry for each header.
  llvm::DenseMap<File, llvm::SmallVector<File, 0>> Includes;
  /// For each macro, the headers that define it, or would if no other had.
  llvm::StringMap<llvm::SmallVector<File, 1>> Definers;
  /// Only a macro with one of these names can change the headers: those listed
  /// with it, or any if there are none.
  llvm::StringMap<llvm::SmallVector<File, 1>> Identifiers;
  /// The user's macros that the headers have looked at, such as _GNU_SOURCE,
  /// with their values.
  llvm::StringMap<std::string> Settings;
  bool HasUserCode = false;
};

/// Nothing for a macro with parameters.
std::optional<std::string> valueOf(const clang::MacroInfo *Macro,
                                   const clang::Preprocessor &PP);

/// Fills \p Index while \p PP reads the headers. The main file may define
/// macros before them, and must undefine those afterwards.
void indexHeaders(clang::Preprocessor &PP, HeaderIndex &Index);

/// Sets \p Differs if the source that \p PP reads uses a macro of a header that
/// it has not included, or defines one that a later header would have seen.
void watchHeaders(clang::Preprocessor &PP, const HeaderIndex &Index,
                  bool &Differs);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_HEADERWATCH_H
