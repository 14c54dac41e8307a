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

namespace mpitidy {

enum class Purpose : uint8_t {
  /// Only what reaches MPI within the unit is lowered.
  Alone,
  /// Other units may call it, and it them. The module outlives the AST.
  Linking,
};

struct LoweredUnit {
  ir::Module Code;
  /// Parallel to the locations of the module.
  std::vector<clang::SourceLocation> Locations{1};
};

/// Covers the traversal scope of \p AST. The module is empty after a compile
/// error.
LoweredUnit lower(clang::ASTContext &AST, const ProjectNames &Names,
                  Purpose Use);

/// Whether lowering may need the body of \p Function, which is being parsed.
bool needsBody(const clang::Decl &Function);

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_CLANG_LOWERING_H
