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
};

/// Lowers what reaches MPI within the traversal scope of \p AST. The module is
/// empty after a compile error.
LoweredUnit lowerAlone(clang::ASTContext &AST, const ProjectNames &Names);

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
