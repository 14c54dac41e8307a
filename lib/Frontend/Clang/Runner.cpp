//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runner.h"
#include "HostCode.h"
#include "Parsing.h"
#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace mpitidy;

namespace {

/// One parse of one source.
class Attempt : public DiagnosticConsumer {
public:
  Attempt(const ProjectNames &Names, bool FakesToolkit,
          const Precompiled *Headers = nullptr)
      : Names(Names), FakesToolkit(FakesToolkit), Headers(Headers) {}

  Compilation run(const CompileCommand &Command,
                  IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  const ProjectNames &Names;
  const bool FakesToolkit;
  const Precompiled *const Headers;
  ParseRecord Record;
  Compilation Result;
  std::string MissingHeader;
  /// Whether an error may have cut short code that itself has none.
  bool IsHopeless = false;
  /// Whether the precompiled headers may have changed what the source means.
  bool IsMisled = false;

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

class Lowering : public LeanConsumer {
public:
  Lowering(CompilerInstance &Compiler, Attempt &Parse)
      : LeanConsumer(Compiler), Parse(Parse) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    return !Parse.IsMisled && LeanConsumer::HandleTopLevelDecl(Group);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    // The user's code is not among what is precompiled, so that need not be
    // loaded.
    if (Parse.Headers)
      AST.setTraversalScope({AST.getTranslationUnitDecl()->noload_decls_begin(),
                             AST.getTranslationUnitDecl()->noload_decls_end()});
    if (!Parse.IsHopeless && !Parse.IsMisled)
      Parse.Result.Code = lowerForLinking(AST, Parse.Names, Parse.Record);
  }

private:
  Attempt &Parse;
};

class LoweringAction : public ASTFrontendAction {
public:
  explicit LoweringAction(Attempt &Parse) : Parse(Parse) {}

  bool BeginInvocation(CompilerInstance &Compiler) override {
    if (Parse.Headers)
      Parse.Headers->load(Compiler);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {

    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<SkipRecorder>(Parse.Record));
    Parse.Record.Macros = &PP;
    if (Parse.FakesToolkit)
      fakeToolkit(Compiler);
    if (Parse.Headers)
      watchHeaders(PP, Parse.Headers->Index, Parse.IsMisled);
    return std::make_unique<Lowering>(Compiler, Parse);
  }

private:
  Attempt &Parse;
};

} // namespace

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
  IsMisled |= Headers != nullptr;
  if (Info.getID() == diag::err_pp_file_not_found && MissingHeader.empty())
    MissingHeader = Text.substr(1).split('\'').first;
  IsHopeless |= Level == DiagnosticsEngine::Fatal || Loc.isInvalid() ||
                Info.getID() == diag::err_extraneous_closing_brace;
}

Compilation Attempt::run(const CompileCommand &Command,
                         IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  runAction(Command, std::move(Files),
            Headers ? Headers->files() : SmallVector<VirtualFile, 2>(), *this,
            [this] { return std::make_unique<LoweringAction>(*this); });

  return std::move(Result);
}

Compilation mpitidy::runClang(const CompileCommand &Command,
                              const ProjectNames &Names,
                              const IntrusiveRefCntPtr<InputRecorder> &Files,
                              const Precompiled *Headers) {
  if (Headers) {
    Compilation Result =
        Attempt(Names, /*FakesToolkit=*/false, Headers).run(Command, Files);
    if (Result.Code) {
      Files->add(Headers->Inputs);
      return Result;
    }
  }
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
