//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What all runs of Clang have in common.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_PARSING_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_PARSING_H

#include "mpi-tidy/Frontend/Frontend.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Sema/SemaConsumer.h"

namespace clang {
class CompilerInstance;
class FrontendAction;
} // namespace clang

namespace mpitidy {

/// A file that only the compiler sees. The text ends in a null character.
struct VirtualFile {
  llvm::StringRef Path, Text;
};

/// Runs the actions that \p Create makes. It shares no working directory, so
/// that threads can call it.
void runAction(
    const CompileCommand &Command,
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
    llvm::ArrayRef<VirtualFile> Added, clang::DiagnosticConsumer &Listener,
    llvm::function_ref<std::unique_ptr<clang::FrontendAction>()> Create);

/// Spares Clang the bodies and instantiations that lowering has no use for.
class LeanConsumer : public clang::SemaConsumer {
public:
  explicit LeanConsumer(clang::CompilerInstance &Compiler);

  bool shouldSkipFunctionBody(clang::Decl *D) override;
  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool HandleTopLevelDecl(clang::DeclGroupRef) override;
  void HandleInterestingDecl(clang::DeclGroupRef) override {}

private:
  clang::Sema *Actions = nullptr;
  size_t Judged = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_PARSING_H
