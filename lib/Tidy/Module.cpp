//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The clang-tidy module. One analysis of a translation unit serves all checks.
///
//===----------------------------------------------------------------------===//

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "mpi-tidy/IR/Verifier.h"
#include "mpi-tidy/Support/Caps.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/thread.h"
#include <future>

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;
using namespace clang::tidy;
using namespace mpitidy;

/// The analysis recurses, and a thread's default stack can be as small as 2 MB.
static constexpr std::optional<unsigned> StackSize = 64 << 20;

/// clangd has a thread for each open file, so this is the last version of that.
static thread_local LoweredUnit Unit;

static FixItHint toHint(const Fix &F) {
  const SourceLocation Begin = Unit.Locations[F.Old.Begin];
  return FixItHint::CreateReplacement(
      CharSourceRange::getCharRange(Begin,
                                    Begin.getLocWithOffset(F.Old.Length)),
      F.New);
}

static bool isInEditor(const Preprocessor &PP) {
  return PP.getPreprocessorOpts().PrecompiledPreambleBytes.first;
}

/// Tells apart what an editor has precompiled of the top of a file. Nothing
/// elsewhere, or if it is in memory, where it has no name of its own.
static std::optional<llvm::hash_code> preambleOf(const Preprocessor &PP) {
  if (!isInEditor(PP))
    return std::nullopt;
  const OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(
      PP.getPreprocessorOpts().ImplicitPCHInclude);
  if (!File || !File->getModificationTime())
    return std::nullopt;
  return llvm::hash_combine(File->getName(), File->getModificationTime());
}

namespace {

/// The analysis of one translation unit, which its checks share.
class UnitAnalysis {
public:
  explicit UnitAnalysis(ClangTidyContext &Context) {
    const ClangTidyOptions::OptionMap &All = Context.getOptions().CheckOptions;
    auto LookUp = [&](StringRef Key) { return All.lookup(Key).Value; };
    for (const auto &[Key, Option] : All) {
      if (isUnknownOption(Key))
        Context.configurationDiag("unknown option '%0'") << Key;
      Settings = llvm::hash_combine(Settings, Key, Option.Value);
    }
    if (llvm::Error Problem = parseOptions(LookUp).moveInto(Options))
      Context.configurationDiag("%0", DiagnosticIDs::Error)
          << toString(std::move(Problem));
    // A thread that waits already gets going sooner than a new one.
    Worker = llvm::thread(StackSize, [this] { analyzeOnceLowered(); });
  }
  ~UnitAnalysis() {
    if (!IsStarted)
      Lowered.set_value(nullptr);
    Worker.join();
  }

  /// Only lowering needs the AST. The rest goes on beside the other checks, so
  /// that an editor waits less.
  void start(ASTContext &AST) {
    // An AST with errors lacks statements, which would pass for defects.
    if (IsStarted || AST.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    IsStarted = true;
    std::optional<llvm::hash_code> Setting = preambleOf(*PP);
    if (Setting)
      Setting = llvm::hash_combine(*Setting, Settings, PP->getCounterValue());
    lowerAlone(AST, Options.Names, Setting, Unit);
    Lowered.set_value(&Unit.Code);
  }

  ArrayRef<Finding> findings() const {
    return IsStarted ? ArrayRef(Findings.get()) : ArrayRef<Finding>();
  }
  const Preprocessor *PP = nullptr;
  bool IsRegistered = false;

private:
  void analyzeOnceLowered() {
    const ir::Module *Original = Code.get();
    if (!Original || Original->Functions.empty())
      return Found.set_value({});
    ir::Module M = *Original;
    // A language server meets the same functions again at each edit.
    static ResultCache &Results = *new ResultCache;
    ir::assertWellFormed(M);
    Found.set_value(analyze(M, {Options, Results}).Findings);
    Results.trim(caps::MaxEditorResults);
  }

  AnalysisOptions Options;
  llvm::hash_code Settings = 0;
  std::promise<const ir::Module *> Lowered;
  std::future<const ir::Module *> Code = Lowered.get_future();
  std::promise<std::vector<Finding>> Found;
  std::shared_future<std::vector<Finding>> Findings = Found.get_future();
  llvm::thread Worker;
  bool IsStarted = false;
};

/// Reports the findings of the check that it is named after.
class NamedCheck : public ClangTidyCheck {
public:
  NamedCheck(StringRef Name, ClangTidyContext *Context,
             std::shared_ptr<UnitAnalysis> Analysis)
      : ClangTidyCheck(Name, Context), Name(Name),
        Analysis(std::move(Analysis)) {}

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    Analysis->PP = PP;
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Analysis->IsRegistered = true;
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    Engine = &Result.Context->getDiagnostics();
    Analysis->start(*Result.Context);
  }

  void onEndOfTranslationUnit() override {
    for (const Finding &F : Analysis->findings()) {
      if (F.Check != Name ||
          llvm::any_of(F.FormerPlaces, [this](ir::LocationId Id) {
            return isSilencedAt(Unit.Locations[Id]);
          }))
        continue;
      const auto Hints = llvm::map_to_vector(F.Fixes, toHint);
      diag(Unit.Locations[F.Warning.Loc], "%0")
          << F.Warning.Text << ArrayRef(Hints);
      for (const Message &Note : F.Notes)
        diag(placeOf(Note), "%0", DiagnosticIDs::Note) << Note.Text;
    }
  }

private:
  /// clangd drops a note that is inside a macro.
  SourceLocation placeOf(const Message &Note) const {
    const SourceLocation Loc = Unit.Locations[Note.Loc];
    return isInEditor(*Analysis->PP)
               ? Engine->getSourceManager().getFileLoc(Loc)
               : Loc;
  }

  /// clang-tidy answers this only for a diagnostic, so it gets one that is
  /// never shown.
  bool isSilencedAt(SourceLocation Loc) {
    const DiagnosticBuilder Probe = Engine->Report(
        Loc, Engine->getCustomDiagID(DiagnosticsEngine::Ignored, "probe"));
#if LLVM_VERSION_MAJOR < 20
    const Diagnostic Info(Engine);
#else
    const Diagnostic Info(Engine, Probe);
#endif
    SmallVector<tooling::Diagnostic, 0> Ignored;
    return Directives.shouldSuppress(DiagnosticsEngine::Warning, Info, Name,
                                     Ignored, /*AllowIO=*/true,
                                     /*EnableNoLintBlocks=*/true);
  }

  std::string Name;
  std::shared_ptr<UnitAnalysis> Analysis;
  DiagnosticsEngine *Engine = nullptr;
  NoLintDirectiveHandler Directives;
};

class MPITidyModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const StringRef Name : checkNames())
      Factories.registerCheckFactory(Name, createCheck);
  }

private:
  /// The checks of a unit are created together, on one thread, and before any
  /// of them registers its matchers.
  static std::unique_ptr<ClangTidyCheck>
  createCheck(StringRef Name, ClangTidyContext *Context) {
    static thread_local std::weak_ptr<UnitAnalysis> Latest;
    std::shared_ptr<UnitAnalysis> Analysis = Latest.lock();
    if (!Analysis || Analysis->IsRegistered)
      Latest = Analysis = std::make_shared<UnitAnalysis>(*Context);
    return std::make_unique<NamedCheck>(Name, Context, std::move(Analysis));
  }
};

} // namespace

static const ClangTidyModuleRegistry::Add<MPITidyModule>
    Registration("mpi-tidy-module", "Adds checks for MPI programs.");
