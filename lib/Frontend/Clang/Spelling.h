//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the source says beyond its meaning: the names of MPI's constants and
/// types, and how the user writes an expression.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_SPELLING_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_SPELLING_H

#include "clang/AST/Expr.h"

namespace mpitidy {

/// The model's value for the MPI constant that \p E spells, directly or through
/// the user's macros.
std::optional<int64_t> spelledConstant(const clang::Expr &E,
                                       const clang::ASTContext &AST);

/// Whether the value of \p S depends on how mpi.h defines a constant.
bool mentionsConstant(const clang::Stmt &S, const clang::ASTContext &AST);

bool isCommunicator(clang::QualType Type);

/// Whether \p Type is a request, or leads to some through arrays, standard
/// containers and pointers alone.
bool holdsRequests(clang::QualType Type);

/// Whether \p Type holds, or refers to, request handles.
bool mentionsRequest(clang::QualType Type);
/// The same for requests, communicators and windows.
bool mentionsHandle(clang::QualType Type);

/// Whether \p E does, also where a container has stripped the type of its name.
bool mentionsRequest(const clang::Expr &E);

/// \p E for a message. An address is spelled as the object that it points to.
std::string spell(const clang::Expr &E, const clang::ASTContext &AST);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_SPELLING_H
