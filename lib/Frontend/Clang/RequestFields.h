//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Records how a unit uses the fields and globals that hold requests.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_REQUESTFIELDS_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_REQUESTFIELDS_H

#include "ModuleBuilder.h"

namespace mpitidy {

/// Fills the fields and field arguments of \p M. An initializer may be null.
void findRequestFields(llvm::ArrayRef<const clang::FunctionDecl *> Definitions,
                       llvm::ArrayRef<const clang::Expr *> Initializers,
                       ModuleBuilder &Module, ir::Module &M);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_REQUESTFIELDS_H
