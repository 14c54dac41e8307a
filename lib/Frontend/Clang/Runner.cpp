//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runner.h"
#include "CommandList.h"
#include "HostCode.h"
#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace mpitidy;

namespace {

/// One parse of one source.
class Attempt : public DiagnosticConsumer,
                public tooling::FrontendActionFactory {
public:
  Attempt(const ProjectNames &Names, bool FakesToolkit)
      : Names(Names), FakesToolkit(FakesToolkit) {}

  Compilation run(const CompileCommand &Command,
                  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;
  std::unique_ptr<FrontendAction> create() override;

  const ProjectNames &Names;
  const bool FakesToolkit;
  ParseRecord Record;
  Compilation Result;
  std::string MissingHeader;
  /// Whether an error may have cut short code that itself has none.
  bool IsHopeless = false;

private:
  bool KeepsNotes = false;
};

class SkipRecorder : public PPCallbacks {
public:
  explicit SkipRecorder(ParseRecord &Record) : Record(Record) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    Record.Skipped.push_back(Range);
  }

private:
  ParseRecord &Record;
};

class Lowering : public SemaConsumer {
public:
  explicit Lowering(Attempt &Parse) : Parse(Parse) {}

  bool shouldSkipFunctionBody(Decl *D) override { return !needsBody(*D); }

  void InitializeSema(Sema &S) override { Actions = &S; }

  /// Instantiations wait for the end of the unit, so they can be called off.
  bool HandleTopLevelDecl(DeclGroupRef) override {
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

  void HandleTranslationUnit(ASTContext &AST) override {
    if (!Parse.IsHopeless)
      Parse.Result.Code = lowerForLinking(AST, Parse.Names, Parse.Record);
  }

private:
  Attempt &Parse;
  Sema *Actions = nullptr;
  size_t Judged = 0;
};

class LoweringAction : public ASTFrontendAction {
public:
  explicit LoweringAction(Attempt &Parse) : Parse(Parse) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getFrontendOpts().SkipFunctionBodies = true;
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<SkipRecorder>(Parse.Record));
    Parse.Record.Macros = &PP;
    if (Parse.FakesToolkit)
      fakeToolkit(Compiler);
    return std::make_unique<Lowering>(Parse);
  }

private:
  Attempt &Parse;
};

} // namespace

std::unique_ptr<FrontendAction> Attempt::create() {
  return std::make_unique<LoweringAction>(*this);
}

void Attempt::HandleDiagnostic(DiagnosticsEngine::Level Level,
                               const Diagnostic &Info) {
  const bool IsNote = Level == DiagnosticsEngine::Note;
  KeepsNotes = IsNote ? KeepsNotes : Level >= DiagnosticsEngine::Error;
  if (!KeepsNotes)
    return;
  SmallString<128> Text;
  Info.FormatDiagnostic(Text);
  tooling::DiagnosticMessage Said(Text);
  const SourceLocation Loc = Info.getLocation();
  if (Loc.isValid() && Info.hasSourceManager())
    Said = {Text, Info.getSourceManager(),
            Info.getSourceManager().getFileLoc(Loc)};
  if (IsNote) {
    Result.Errors.back().Notes.push_back(Said);
    return;
  }

  Result.addError(Text, Said.FilePath, Said.FileOffset);
  const StringRef Flag =
      Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
          Info.getID());
  if (!Flag.empty())
    Result.Errors.back().DiagnosticName = ("clang-diagnostic-" + Flag).str();
  Record.Errors.push_back(Loc);
  if (Info.getID() == diag::err_pp_file_not_found && MissingHeader.empty())
    MissingHeader = Text.substr(1).split('\'').first;
  IsHopeless |= Level == DiagnosticsEngine::Fatal || Loc.isInvalid() ||
                Info.getID() == diag::err_extraneous_closing_brace;
}

Compilation Attempt::run(const CompileCommand &Command,
                         IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  const CommandList Database({Command});
  tooling::ClangTool Tool(Database, Command.Filename,
                          std::make_shared<PCHContainerOperations>(),
                          std::move(Files));
  Tool.appendArgumentsAdjuster(tooling::getStripPluginsAdjuster());
  // Defines __clang_analyzer__, as clang-tidy does.
  Tool.appendArgumentsAdjuster(
      tooling::getInsertArgumentAdjuster({"-Xclang", "-setup-static-analyzer"},
                                         tooling::ArgumentInsertPosition::END));
  Tool.setDiagnosticConsumer(this);
  Tool.setPrintErrorMessage(false);
  Tool.run(this);
  // The errors that follow from this one would only distract.
  Result.LacksMPI = MissingHeader == "mpi.h";
  if (Result.LacksMPI)
    Result.Errors.clear();
  return std::move(Result);
}

Compilation
mpitidy::runClang(const CompileCommand &Command, const ProjectNames &Names,
                  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  Attempt Plain(Names, /*FakesToolkit=*/false);
  Compilation Result = Plain.run(Command, Files);
  if (Result.Errors.empty() ||
      !(isForGPU(Command) || isToolkitHeader(Plain.MissingHeader)))
    return Result;

  Attempt Faked(Names, /*FakesToolkit=*/true);
  Result = Faked.run(asHostCommand(Command), withoutLaunches(Files));
  if (!Result.Code && !isForGPU(Command))
    return Result;
  // The errors may be for want of the real toolkit, so they only leave gaps.
  if (!Result.Code && !Result.Errors.empty())
    Result.SkipReason = "GPU code that does not parse (" +
                        (Faked.MissingHeader.empty()
                             ? Result.Errors.front().Message.Message
                             : "'" + Faked.MissingHeader + "' is missing") +
                        "); build first, or add flags with --extra-arg";
  Result.Errors.clear();
  return Result;
}
