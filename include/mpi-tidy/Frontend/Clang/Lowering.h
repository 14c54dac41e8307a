//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the functions of a translation unit that matter to MPI to the IR. No
/// later layer sees the AST.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_CLANG_LOWERING_H
#define MPI_TIDY_FRONTEND_CLANG_LOWERING_H

#include "mpi-tidy/Frontend/Clang/Revision.h"
#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Model/ProjectNames.h"
#include "clang/AST/ASTContext.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace mpitidy {

struct LoweredUnit {
  ir::Module Code;
  /// Parallel to the locations of the module.
  std::vector<clang::SourceLocation> Locations{1};
  /// What it was lowered from, if a later version may take its place.
  std::optional<Revision> Source;
  /// Then also its functions and globals, by a name that outlives the AST.
  /// Unknown for a name that several share.
  llvm::StringMap<ir::Operand> Entries;
};

/// Sets \p Unit to what reaches MPI within the traversal scope of \p AST, which
/// has no errors. \p Setting, if given, is a digest of the flags, the options
/// and the precompiled headers. Where \p Unit holds an earlier version of the
/// file with the same, only the edited functions are lowered again.
void lowerAlone(clang::ASTContext &AST, const ProjectNames &Names,
                std::optional<llvm::hash_code> Setting, LoweredUnit &Unit);

/// What a parse has met that its AST does not show.
struct ParseRecord {
  std::vector<clang::SourceLocation> Errors;
  /// What the preprocessor has left out.
  std::vector<clang::SourceRange> Skipped;
  const clang::Preprocessor *Macros = nullptr;
};

/// Lowers a unit that others may call, and that may call them. The module
/// outlives the AST. The functions that an error has touched become gaps.
ir::Module lowerForLinking(clang::ASTContext &AST, const ProjectNames &Names,
                           const ParseRecord &Parse);

/// Whether lowering may need the body of \p Function, which is being parsed.
bool needsBody(const clang::Decl &Function);
/// The same for a function or variable that a template is to produce.
bool needsInstantiation(const clang::Decl &Instance);

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_CLANG_LOWERING_H
