//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets Clang read the host code of CUDA and HIP sources as plain C++, with no
/// toolkit. Device code cannot call MPI, so it is skipped.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_HOSTCODE_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_HOSTCODE_H

#include "mpi-tidy/Frontend/Frontend.h"

namespace clang {
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace mpitidy {

/// Whether the command's file is CUDA or HIP, by its name, flags or compiler.
bool isForGPU(const CompileCommand &Command);
/// Whether a header of this name comes with a GPU toolkit.
bool isToolkitHeader(llvm::StringRef Name);
bool isDeviceCode(const clang::FunctionDecl &FD);

CompileCommand asHostCommand(CompileCommand Command);

/// Shows each kernel launch as a plain call, with all offsets unchanged.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withoutLaunches(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Passes over the toolkit's missing headers, and declares the names that they
/// would. Call it before the parse begins.
void fakeToolkit(clang::CompilerInstance &Compiler);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_HOSTCODE_H
