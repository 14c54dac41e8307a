//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HostCode.h"
#include "mpi-tidy/Frontend/Flags.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace mpitidy;
namespace vfs = llvm::vfs;

static bool isFor(const CompileCommand &Command,
                  std::initializer_list<StringRef> Extensions,
                  std::initializer_list<StringRef> Languages,
                  std::initializer_list<StringRef> Compilers) {
  return hasExtension(Command.Filename, Extensions) ||
         llvm::any_of(valuesOf("-x", Command.CommandLine),
                      [&](StringRef Language) {
                        return llvm::is_contained(Languages, Language);
                      }) ||
         llvm::is_contained(
             Compilers, llvm::sys::path::filename(Command.CommandLine.front()));
}

static bool isHIP(const CompileCommand &Command) {
  return isFor(Command, {".hip"}, {"hip"}, {"hipcc"});
}

bool mpitidy::isForGPU(const CompileCommand &Command) {
  return isHIP(Command) || isFor(Command, {".cu", ".cuh"}, {"cu", "cuda"},
                                 {"nvcc", "nvcc_wrapper"});
}

bool mpitidy::isToolkitHeader(StringRef Name) {
  static const llvm::Regex Pattern(
      "^(cuda([./]|_(runtime|fp|bf|profiler|occupancy))|cub/|cublas|cufft|"
      "curand|cusparse|cusolver|cuComplex|cudnn|cupti|cutensor|thrust/|"
      "cooperative_groups|device_(launch|functions|atomic)|driver_types|"
      "vector_(types|functions)|[nr]ccl[./]|nv(ml|tx|ToolsExt|shmem)|"
      "hip(/|blas|cub|fft|rand|sparse|solver)|"
      "roc(blas|fft|prim|rand|sparse|solver|tracer|tx|m_smi))");
  return Pattern.match(Name);
}

bool mpitidy::isDeviceCode(const FunctionDecl &FD) {
  auto Has = [&](StringRef Word) {
    return llvm::any_of(
        FD.specific_attrs<AnnotateAttr>(),
        [&](const AnnotateAttr *A) { return A->getAnnotation() == Word; });
  };
  return Has("device") && !Has("host");
}

CompileCommand mpitidy::asHostCommand(CompileCommand Command) {
  std::vector<std::string> Flags{"-ferror-limit=0", "-fno-spell-checking"};
  if (isHIP(Command))
    llvm::append_range(
        Flags, std::array{"-xc++", "-D__HIPCC__", "-D__HIP_PLATFORM_AMD__"});
  else if (isForGPU(Command))
    llvm::append_range(Flags,
                       std::array{"-xc++", "-D__CUDACC__", "-D__NVCC__"});
  std::vector<std::string> &Words = Command.CommandLine;
  Words.insert(llvm::find(Words, Command.Filename), Flags.begin(), Flags.end());
  return Command;
}

static void blankLaunches(MutableArrayRef<char> Buffer) {
  const StringRef Text(Buffer.data(), Buffer.size());
  for (size_t Begin = Text.find("<<<"); Begin != StringRef::npos;
       Begin = Text.find("<<<", Begin + 3)) {
    const size_t Statement = Text.find(';', Begin);
    const size_t Close = Text.take_front(Statement).find(">>>", Begin);
    if (Close == StringRef::npos ||
        Text.take_front(Begin).rtrim().ends_with("operator"))
      continue;
    const size_t End =
        std::min(Text.find_first_not_of('>', Close), Text.size());
    for (char &C : Buffer.slice(Begin, End - Begin))
      if (!StringRef("\r\n\\").contains(C))
        C = ' ';
  }
}

namespace {

class HostFile : public vfs::File {
public:
  explicit HostFile(std::unique_ptr<vfs::File> Real) : Real(std::move(Real)) {}

  llvm::ErrorOr<vfs::Status> status() override { return Real->status(); }
  std::error_code close() override { return Real->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t, bool, bool) override {
    auto Text = Real->getBuffer(Name);
    if (!Text || !(*Text)->getBuffer().contains("<<<"))
      return Text;
    auto Copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
        (*Text)->getBufferSize(), Name);
    llvm::copy((*Text)->getBuffer(), Copy->getBufferStart());
    blankLaunches(Copy->getBuffer());
    return Copy;
  }

private:
  std::unique_ptr<vfs::File> Real;
};

class HostFiles : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto Real = ProxyFileSystem::openFileForRead(Path);
    if (!Real)
      return Real;
    return std::make_unique<HostFile>(std::move(*Real));
  }
};

struct HeaderSkipper : PPCallbacks {
  bool FileNotFound(StringRef Name) override { return isToolkitHeader(Name); }
};

/// Resolves the names that nothing declares, and that look like the toolkit's.
class ToolkitNames : public ExternalSemaSource {
public:
  explicit ToolkitNames(ASTContext &AST) : AST(AST) {}

  bool LookupUnqualified(LookupResult &Result, Scope *) override;

private:
  StringRef standInFor(StringRef Name, SourceLocation Loc) const;

  ASTContext &AST;
};

} // namespace

StringRef ToolkitNames::standInFor(StringRef Name, SourceLocation Loc) const {
  const SourceManager &SM = AST.getSourceManager();
  const std::optional<Token> Next =
      Lexer::findNextToken(SM.getSpellingLoc(Loc), SM, AST.getLangOpts());
  if (Name.ends_with("_t") ||
      (Next && Next->isOneOf(tok::raw_identifier, tok::star)))
    return "__toolkit_type";
  return Next && Next->is(tok::l_paren) ? "__toolkit_call" : "__toolkit_value";
}

bool ToolkitNames::LookupUnqualified(LookupResult &Result, Scope *) {
  static const llvm::Regex Pattern(
      "^((cuda|cu|hip|roc|nccl|nvtx|nvml)(blas|fft|rand|sparse|solver|tx)?[A-Z_"
      "]"
      "|(CU|HIP|ROC|NCCL|NVML)[A-Z]*_|CU[a-z]|atomic[A-Z])");
  const IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
  const SourceLocation Loc = Result.getNameLoc();
  if (!Name || Result.isForRedeclaration() || Loc.isInvalid() ||
      Result.getLookupKind() != Sema::LookupOrdinaryName ||
      AST.getSourceManager().isInSystemHeader(Loc) ||
      !Pattern.match(Name->getName()))
    return false;
  const auto Found = AST.getTranslationUnitDecl()->lookup(
      &AST.Idents.get(standInFor(Name->getName(), Loc)));
  if (Found.empty())
    return false;
  Result.addDecl(Found.front());
  Result.resolveKind();
  return true;
}

IntrusiveRefCntPtr<vfs::FileSystem>
mpitidy::withoutLaunches(IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  return llvm::makeIntrusiveRefCnt<HostFiles>(std::move(Files));
}

void mpitidy::fakeToolkit(CompilerInstance &Compiler) {
  Preprocessor &PP = Compiler.getPreprocessor();
  PP.setPredefines(PP.getPredefines() +
#include "Toolkit.inc"
  );
  PP.addPPCallbacks(std::make_unique<HeaderSkipper>());
  Compiler.setExternalSemaSource(
      llvm::makeIntrusiveRefCnt<ToolkitNames>(Compiler.getASTContext()));
}
