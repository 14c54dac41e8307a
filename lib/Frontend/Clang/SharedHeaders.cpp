//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SharedHeaders.h"
#include "HostCode.h"
#include "mpi-tidy/Support/Caps.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace clang;
using namespace mpitidy;

static constexpr llvm::StringLiteral PCHPath = "/mpi-tidy-headers/all.pch";

namespace {

/// What a unit asks of the system's headers.
struct Needs {
  /// The names and values of the macros that it defines before any of them.
  std::vector<std::pair<std::string, std::string>> Macros;
  std::vector<std::string> Headers;
};

/// Lists the system's headers that the user's code names, and reads none.
class IncludeLister : public PPCallbacks {
public:
  IncludeLister(Preprocessor &PP, Needs &Found) : PP(PP), Found(Found) {}

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (File && SrcMgr::isSystem(Kind) &&
        !llvm::is_contained(Found.Headers, Name))
      Found.Headers.emplace_back(Name);
  }
  void MacroDefined(const Token &Name, const MacroDirective *New) override {
    if (!Found.Headers.empty() ||
        PP.getSourceManager().getFileID(Name.getLocation()) ==
            PP.getPredefinesFileID() ||
        New->getPrevious())
      return;
    if (const std::optional<std::string> Value =
            valueOf(New->getMacroInfo(), PP))
      Found.Macros.emplace_back(Name.getIdentifierInfo()->getName(), *Value);
  }
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && SrcMgr::isSystem(Kind))
      static_cast<Lexer *>(PP.getCurrentLexer())
          ->seek(PP.getSourceManager().getFileIDSize(File),
                 /*IsAtStartOfLine=*/true);
  }

  Preprocessor &PP;
  Needs &Found;
};

class ListAction : public PreprocessOnlyAction {
public:
  explicit ListAction(Needs &Found) : Found(Found) {}

private:
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.SetMacroExpansionOnlyInDirectives();
    PP.addPPCallbacks(std::make_unique<IncludeLister>(PP, Found));
    return true;
  }

  Needs &Found;
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(std::shared_ptr<PCHBuffer> Buffer, HeaderIndex &Index)
      : Buffer(std::move(Buffer)), Index(Index) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  bool BeginInvocation(CompilerInstance &Compiler) override {
    // Each unit reads these for itself.
    Compiler.getPreprocessorOpts().Includes.clear();
    Compiler.getPreprocessorOpts().MacroIncludes.clear();
    Compiler.getLangOpts().CompilingPCH = true;
    Compiler.getLangOpts().PCHInstantiateTemplates = true;
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    indexHeaders(Compiler.getPreprocessor(), Index);
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(std::make_unique<LeanConsumer>(Compiler));
    Both.push_back(std::make_unique<PCHGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(), PCHPath,
        /*isysroot=*/"", Buffer,
#if LLVM_VERSION_MAJOR >= 22
        Compiler.getCodeGenOpts(),
#endif
        Compiler.getFrontendOpts().ModuleFileExtensions));
    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }

  std::shared_ptr<PCHBuffer> Buffer;
  HeaderIndex &Index;
};

} // namespace

SmallVector<VirtualFile, 2> Precompiled::files() const {
  return {{Path, Text}, {PCHPath, Bytes}};
}

void Precompiled::load(CompilerInstance &Compiler) const {
  Compiler.getPreprocessorOpts().ImplicitPCHInclude = PCHPath;
}

/// Includes the headers that several of \p Members can be expected to need,
/// under the macros that most of them define first.
static std::string chooseHeaders(ArrayRef<const CompileCommand *> Members,
                                 Snapshot &Files) {
  const size_t Samples = std::min(Members.size(), caps::MaxSampledUnits);
  llvm::MapVector<std::string, size_t, llvm::StringMap<unsigned>> Users;
  std::map<std::pair<std::string, std::string>, size_t> Definers;
  for (size_t Index = 0; Index != Samples; ++Index) {
    Needs Found;
    IgnoringDiagConsumer Quiet;
    runAction(*Members[Index * Members.size() / Samples],
              llvm::makeIntrusiveRefCnt<InputRecorder>(Files), {}, Quiet,
              [&] { return std::make_unique<ListAction>(Found); });
    for (const std::string &Name : Found.Headers)
      Users[Name] += Members.size() / Samples;
    for (const auto &Macro : Found.Macros)
      ++Definers[Macro];
  }
  std::string Text;
  for (const auto &[Name, Count] : Users)
    if (Count > 1)
      Text += "#include <" + Name + ">\n";
  if (Text.empty())
    return Text;
  std::string Before, After;
  for (const auto &[Macro, Count] : Definers) {
    if (2 * Count > Samples) {
      Before += "#define " + Macro.first + Macro.second + "\n";
      After += "#undef " + Macro.first + "\n";
    }
  }
  return Before + Text + After;
}

static std::shared_ptr<const Precompiled>
precompile(ArrayRef<const CompileCommand *> Members, Snapshot &Files) {
  auto Result = std::make_shared<Precompiled>();
  Result->Text = chooseHeaders(Members, Files);
  if (Result->Text.empty())
    return nullptr;
  CompileCommand Command = *Members.front();
  Result->Path =
      ("/mpi-tidy-headers/all" + llvm::sys::path::extension(Command.Filename))
          .str();
  for (std::string &Argument : Command.CommandLine)
    if (Argument == Command.Filename)
      Argument = Result->Path;
  Command.Filename = Result->Path;

  const auto Recorder = llvm::makeIntrusiveRefCnt<InputRecorder>(Files);
  const auto Buffer = std::make_shared<PCHBuffer>();
  IgnoringDiagConsumer Quiet;
  runAction(Command, Recorder, {{Result->Path, Result->Text}}, Quiet, [&] {
    return std::make_unique<PrecompileAction>(Buffer, Result->Index);
  });
  // After an error, nothing is written.
  if (!Buffer->IsComplete || Result->Index.HasUserCode)
    return nullptr;
  Result->Bytes.assign(Buffer->Data.begin(), Buffer->Data.end());
  Result->Inputs = Recorder->inputs();
  return Result;
}

/// All that decides what the system's headers mean to \p Command.
static std::string groupOf(const CompileCommand &Command) {
  std::string Key = Command.Directory + '\0' +
                    llvm::sys::path::extension(Command.Filename).str();
  for (auto [Before, Word] :
       llvm::zip(Command.CommandLine, llvm::drop_begin(Command.CommandLine)))
    if (Word != Command.Filename && Before != "-iquote")
      Key += '\0' + Word;
  return Key + '\0' + Command.CommandLine.front();
}

void SharedHeaders::plan(ArrayRef<const CompileCommand *> Stale,
                         Snapshot &Current) {
  Groups.clear();
  Files = &Current;
  for (const CompileCommand *Command : Stale)
    if (!isForGPU(*Command))
      Groups[groupOf(*Command)].Members.push_back(Command);
}

std::shared_ptr<const Precompiled>
SharedHeaders::take(const CompileCommand &Command) {
  const auto It = Groups.find(groupOf(Command));
  if (It == Groups.end() || It->second.Members.size() < caps::MinSharingUnits)
    return nullptr;
  Group &G = It->second;
  const std::scoped_lock Lock(G.Mutex);
  // The unit that is to blame for a crash will meet it again.
  if (G.Taken++ == 0)
    llvm::CrashRecoveryContext().RunSafely(
        [&] { G.Headers = precompile(G.Members, *Files); });
  return G.Taken == G.Members.size() ? std::move(G.Headers) : G.Headers;
}
