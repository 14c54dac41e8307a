//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the code that is in the source, but not or not whole in the AST.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_OMISSIONS_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_OMISSIONS_H

#include "ModuleBuilder.h"
#include "llvm/ADT/StringSet.h"

namespace mpitidy {

/// Whether Clang may have dropped a statement of \p FD, which would pass for a
/// defect. It does so silently for those that use one of \p InvalidNames.
bool isDamaged(const clang::FunctionDecl &FD,
               llvm::ArrayRef<clang::SourceLocation> Errors,
               const llvm::StringSet<> &InvalidNames);

/// Adds a gap for \p FD, and counts the MPI calls in its text.
void noteDamaged(const clang::FunctionDecl &FD, ModuleBuilder &Module);

/// Adds a gap for each MPI call that an undefined macro hides.
void noteHiddenCalls(const ParseRecord &Parse, ModuleBuilder &Module);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_OMISSIONS_H
