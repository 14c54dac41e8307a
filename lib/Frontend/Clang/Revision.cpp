//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Clang/Revision.h"
#include "mpi-tidy/Frontend/Directives.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Stmt.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace mpitidy;

/// Templates can be given its types, and its statics outlast a call.
static bool declaresForOthers(const DeclContext &Scope) {
  return llvm::any_of(Scope.decls(), [](const Decl *D) {
    if (const auto *Region = dyn_cast<CapturedDecl>(D))
      return declaresForOthers(*Region);
    if (const auto *Var = dyn_cast<VarDecl>(D))
      return Var->isStaticLocal();
    const auto *Record = dyn_cast<RecordDecl>(D);
    return isa<TagDecl>(D) && !(Record && Record->isCapturedRecord());
  });
}

/// Whether an edit in the body of \p Definition leaves all other code as it is.
static bool hasPrivateBody(const FunctionDecl &Definition,
                           const SourceManager &SM) {
  const FunctionDecl *Pattern = Definition.getTemplateInstantiationPattern();
  const FunctionDecl &FD = Pattern ? *Pattern : Definition;
  const auto *Body = dyn_cast_or_null<CompoundStmt>(FD.getBody());
  if (!Body || FD.isDefaulted() || FD.isImplicit() || FD.isConstexpr() ||
      FD.getDeclaredReturnType()->getContainedDeducedType() ||
      isLambdaCallOperator(&FD) || FD.getParentFunctionOrMethod() ||
      !SM.isWrittenInMainFile(Body->getBeginLoc()) ||
      !SM.isWrittenInMainFile(Body->getEndLoc()))
    return false;
  const char *Begin = SM.getCharacterData(Body->getBeginLoc());
  const char *End = SM.getCharacterData(Body->getEndLoc());
  return !declaresForOthers(FD) &&
         !mayChangeMacros(StringRef(Begin, End - Begin));
}

Revision::Revision(const SourceManager &SM,
                   ArrayRef<const FunctionDecl *> Definitions,
                   llvm::hash_code Setting) {
  const FileID Main = SM.getMainFileID();
  const Offset First = SM.getSLocEntry(Main).getOffset();
  Starts = {First};
  for (const FunctionDecl *FD : Definitions) {
    if (!hasPrivateBody(*FD, SM))
      continue;
    Starts.push_back(First + SM.getFileOffset(FD->getBody()->getBeginLoc()));
    Starts.push_back(First + SM.getFileOffset(FD->getBody()->getEndLoc()));
  }
  // The instances of a template have one body.
  llvm::sort(Starts);
  Starts.erase(llvm::unique(Starts), Starts.end());

  // The closing brace counts as a part of the body.
  for (size_t Part = 2; Part < Starts.size(); Part += 2)
    ++Starts[Part];
  StringRef Text = SM.getBufferData(Main);
  for (const Offset Start : llvm::reverse(Starts)) {
    Digests.emplace_back(llvm::xxh3_64bits(Text.substr(Start - First)));
    Text = Text.take_front(Start - First);
  }
  std::reverse(Digests.begin(), Digests.end());
  Digests[0] = llvm::hash_combine(Digests[0], Setting);
  readExpansions(SM);
}

/// The preprocessor adds its entries in the order of the text.
void Revision::readExpansions(const SourceManager &SM) {
  const FileID Main = SM.getMainFileID();
  const Offset First = Starts[0];
  const Offset End = First + SM.getFileIDSize(Main) + 1;
  Starts.push_back(End);
  size_t Part = 0;
  for (unsigned Index = 0; Index != SM.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
    if (Entry.getOffset() < End)
      continue;
    const SourceLocation Origin =
        Entry.isFile() ? Entry.getFile().getIncludeLoc()
                       : Entry.getExpansion().getExpansionLocStart();
    unsigned At = 0;
    const bool IsInMain = Origin.isValid() && SM.isInFileID(Origin, Main, &At);
    for (; Part + 1 != Digests.size() && Starts[Part + 1] <= First + At; ++Part)
      Starts.push_back(Entry.getOffset());
    // Any macro may use __LINE__.
    Digests[Part] =
        llvm::hash_combine(Digests[Part], Entry.getOffset() - Starts.back(),
                           IsInMain ? SM.getLineNumber(Main, At) : 0);
    if (Entry.isFile() && Entry.getFile().getContentCache().OrigEntry)
      Digests[Part] = llvm::hash_combine(
          Digests[Part],
          Entry.getFile().getContentCache().getBufferDataIfLoaded().value_or(
              ""));
  }
  Starts.resize((2 * Digests.size()) + 1, SM.getNextLocalOffset());
}

bool Revision::differsOnlyInBodiesFrom(const Revision &Earlier) const {
  if (Digests.size() != Earlier.Digests.size())
    return false;
  for (size_t Part = 0; Part < Digests.size(); Part += 2)
    if (isEdited(Part, Earlier))
      return false;
  return true;
}

/// The top bit of a location says whether it is in a macro.
static SourceLocation::UIntTy offsetOf(SourceLocation Loc) {
  return Loc.getRawEncoding() << 1 >> 1;
}

std::optional<size_t> Revision::rangeOf(SourceLocation Loc) const {
  const auto Next = llvm::upper_bound(Starts, offsetOf(Loc));
  if (Next == Starts.begin() || Next == Starts.end())
    return std::nullopt;
  return Next - Starts.begin() - 1;
}

bool Revision::isEdited(size_t Range, const Revision &Earlier) const {
  const size_t Part = Range % Digests.size();
  return Digests[Part] != Earlier.Digests[Part];
}

bool Revision::hasEdited(const FunctionDecl &Definition,
                         const Revision &Earlier) const {
  const std::optional<size_t> Range =
      rangeOf(Definition.getBody()->getBeginLoc());
  return Range && isEdited(*Range, Earlier);
}

SourceLocation Revision::follow(SourceLocation Loc,
                                const Revision &Earlier) const {
  const std::optional<size_t> Range = Earlier.rangeOf(Loc);
  if (!Range)
    return Loc;
  if (isEdited(*Range, Earlier))
    return {};
  return Loc.getLocWithOffset(
      SourceLocation::IntTy(Starts[*Range] - Earlier.Starts[*Range]));
}
