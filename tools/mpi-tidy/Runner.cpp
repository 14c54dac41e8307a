//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runner.h"
#include "Collector.h"
#include "CommandList.h"
#include "Configuration.h"
#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace mpitidy;

namespace {

class Lowering : public ASTConsumer {
public:
  Lowering(const CompileJob &J, Compilation &Result)
      : Names(analysisOptions(J.Options).Names), Result(Result) {}

  bool shouldSkipFunctionBody(Decl *D) override { return !needsBody(*D); }
  void HandleTranslationUnit(ASTContext &AST) override {
    Result.Code = lower(AST, Names, Purpose::Linking).Code;
  }

private:
  const ProjectNames Names;
  Compilation &Result;
};

class LoweringAction : public ASTFrontendAction {
public:
  LoweringAction(const CompileJob &J, tidy::ClangTidyContext &Context,
                 Compilation &Result)
      : J(J), Context(Context), Result(Result) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Context.setSourceManager(&Compiler.getSourceManager());
    Context.setCurrentFile(File);
    Context.setASTContext(&Compiler.getASTContext());
    Context.setCurrentBuildDirectory(J.Command.Directory);
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Lowering>(J, Result);
  }

private:
  const CompileJob &J;
  tidy::ClangTidyContext &Context;
  Compilation &Result;
};

class LoweringFactory : public tooling::FrontendActionFactory {
public:
  LoweringFactory(const CompileJob &J, tidy::ClangTidyContext &Context)
      : J(J), Context(Context) {}

  std::unique_ptr<FrontendAction> create() override {
    return std::make_unique<LoweringAction>(J, Context, Result);
  }

  Compilation Result;

private:
  const CompileJob &J;
  tidy::ClangTidyContext &Context;
};

} // namespace

Compilation mpitidy::runClang(const CompileJob &J,
                              IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  Collector Errors(J.Options);
  const CommandList Database({J.Command});
  tooling::ClangTool Tool(Database, J.Command.Filename,
                          std::make_shared<PCHContainerOperations>(),
                          std::move(Files));
  Tool.appendArgumentsAdjuster(tooling::getStripPluginsAdjuster());
  // Defines __clang_analyzer__, as clang-tidy does.
  Tool.appendArgumentsAdjuster(
      tooling::getInsertArgumentAdjuster({"-Xclang", "-setup-static-analyzer"},
                                         tooling::ArgumentInsertPosition::END));
  Tool.setDiagnosticConsumer(&Errors.Consumer);
  Tool.setPrintErrorMessage(false);
  LoweringFactory Factory(J, Errors.Context);
  Tool.run(&Factory);
  Factory.Result.Errors = Errors.Consumer.take();
  if (llvm::any_of(Factory.Result.Errors, isFailure))
    Factory.Result.Code.reset();
  return std::move(Factory.Result);
}
