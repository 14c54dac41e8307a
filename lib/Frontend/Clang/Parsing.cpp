//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Parsing.h"
#include "CommandList.h"
#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace mpitidy;

namespace {
struct Factory : tooling::FrontendActionFactory {
  std::unique_ptr<FrontendAction> create() override { return Create(); }

  llvm::function_ref<std::unique_ptr<FrontendAction>()> Create;
};
} // namespace

void mpitidy::runAction(
    const CompileCommand &Command,
    IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
    ArrayRef<VirtualFile> Added, DiagnosticConsumer &Listener,
    llvm::function_ref<std::unique_ptr<FrontendAction>()> Create) {
  const CommandList Database({Command});
  tooling::ClangTool Tool(Database, Command.Filename,
                          std::make_shared<PCHContainerOperations>(),
                          std::move(Files));
  for (const VirtualFile &Each : Added)
    Tool.mapVirtualFile(Each.Path, Each.Text);
  Tool.appendArgumentsAdjuster(tooling::getStripPluginsAdjuster());
  // Defines __clang_analyzer__, as clang-tidy does.
  Tool.appendArgumentsAdjuster(
      tooling::getInsertArgumentAdjuster({"-Xclang", "-setup-static-analyzer"},
                                         tooling::ArgumentInsertPosition::END));
  Tool.setDiagnosticConsumer(&Listener);
  Tool.setPrintErrorMessage(false);
  Factory Actions;
  Actions.Create = Create;
  Tool.run(&Actions);
}

LeanConsumer::LeanConsumer(CompilerInstance &Compiler) {
  Compiler.getFrontendOpts().SkipFunctionBodies = true;
}

bool LeanConsumer::shouldSkipFunctionBody(Decl *D) { return !needsBody(*D); }

/// Instantiations wait for the end of the unit, so they can be called off.
bool LeanConsumer::HandleTopLevelDecl(DeclGroupRef) {
  std::deque<Sema::PendingImplicitInstantiation> &Pending =
      Actions->PendingInstantiations;
  Pending.erase(
      std::remove_if(
          Pending.begin() + std::min(Judged, Pending.size()), Pending.end(),
          [](const auto &Each) { return !needsInstantiation(*Each.first); }),
      Pending.end());
  Judged = Pending.size();
  return true;
}
