//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Omissions.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace mpitidy;

/// The tokens of \p Range as they are written, before any macro is expanded.
static std::vector<Token> rawTokens(SourceRange Range, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  const CharSourceRange Written = SM.getExpansionRange(Range);
  const auto [File, Begin] = SM.getDecomposedLoc(Written.getBegin());
  const auto [EndFile, End] = SM.getDecomposedLoc(Written.getEnd());
  std::vector<Token> Tokens;
  if (File.isInvalid() || File != EndFile)
    return Tokens;
  const StringRef Text = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), AST.getLangOpts(), Text.begin(),
            Text.begin() + Begin, Text.end());
  for (Token Next;
       Raw.LexFromRawLexer(Next),
       Next.isNot(tok::eof) && SM.getFileOffset(Next.getLocation()) <= End;)
    Tokens.push_back(Next);
  return Tokens;
}

static StringRef nameOf(const Token &T) {
  return T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
}

/// Visits what looks like a call to a routine, as opposed to a declaration.
static void forEachRoutineCall(
    SourceRange Range, const ASTContext &AST,
    llvm::function_ref<void(SourceLocation, const Routine &)> Visit) {
  const std::vector<Token> Tokens = rawTokens(Range, AST);
  for (size_t Index = 1; Index + 1 < Tokens.size(); ++Index) {
    const Token &Name = Tokens[Index];
    const Routine *R = findRoutine(nameOf(Name));
    if (R && Tokens[Index + 1].is(tok::l_paren) &&
        (Name.isAtStartOfLine() ||
         llvm::is_contained({"", "return", "else", "do"},
                            nameOf(Tokens[Index - 1]))))
      Visit(Name.getLocation(), *R);
  }
}

static bool isInvalid(QualType Type) {
  const RecordDecl *Record = Type.isNull()
                                 ? nullptr
                                 : Type.getNonReferenceType()
                                       ->getPointeeOrArrayElementType()
                                       ->getAsRecordDecl();
  return Record && Record->isInvalidDecl();
}

static bool hasInvalidPart(const FunctionDecl &FD) {
  SmallVector<const Stmt *, 64> Work{FD.getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&FD))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Work.push_back(Init->getInit());
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    if (const auto *E = dyn_cast<Expr>(S);
        E && (E->containsErrors() || isInvalid(E->getType())))
      return true;
    if (const auto *Declarations = dyn_cast<DeclStmt>(S);
        Declarations &&
        llvm::any_of(Declarations->decls(), std::mem_fn(&Decl::isInvalidDecl)))
      return true;
    if (const auto *Region = dyn_cast<CapturedStmt>(S))
      Work.push_back(Region->getCapturedStmt());
    llvm::append_range(Work, S->children());
  }
  return false;
}

bool mpitidy::isDamaged(const FunctionDecl &FD, ArrayRef<SourceLocation> Errors,
                        const llvm::StringSet<> &InvalidNames) {
  const SourceManager &SM = FD.getASTContext().getSourceManager();
  const CharSourceRange Range = SM.getExpansionRange(FD.getSourceRange());
  auto IsInside = [&](SourceLocation Loc) {
    return SM.isPointWithin(SM.getExpansionLoc(Loc), Range.getBegin(),
                            Range.getEnd());
  };
  auto IsInvalid = [&](const Token &T) {
    return InvalidNames.contains(nameOf(T));
  };
  return FD.isInvalidDecl() ||
         cast<Decl>(FD.getDeclContext())->isInvalidDecl() ||
         Range.isInvalid() || llvm::any_of(Errors, IsInside) ||
         hasInvalidPart(FD) ||
         llvm::any_of(rawTokens(FD.getSourceRange(), FD.getASTContext()),
                      IsInvalid);
}

void mpitidy::noteDamaged(const FunctionDecl &FD, ModuleBuilder &Module) {
  Module.addGap(GapKind::Function, Module.location(FD.getLocation()),
                FD.getQualifiedNameAsString());
  forEachRoutineCall(FD.getSourceRange(), Module.AST,
                     [&](SourceLocation Loc, const Routine &R) {
                       Module.countCall(Module.location(Loc), R.Name, &R,
                                        /*HasArguments=*/true,
                                        /*IsLowered=*/false);
                     });
}

void mpitidy::noteHiddenCalls(const ParseRecord &Parse, ModuleBuilder &Module) {
  const SourceManager &SM = Module.AST.getSourceManager();
  auto IsDefined = [&](StringRef Name) {
    return Parse.Macros->getIdentifierInfo(Name)->hasMacroDefinition();
  };
  auto Note = [&](SourceLocation Loc, const Routine &) {
    const auto [File, Offset] = SM.getDecomposedLoc(Loc);
    const StringRef Macro =
        Module.conditionals(File).missingMacro(Offset, IsDefined);
    if (!Macro.empty())
      Module.addGap(GapKind::Macro, Module.location(Loc), Macro);
  };
  for (const SourceRange Range : Parse.Skipped)
    if (!SM.isInSystemHeader(Range.getBegin()) &&
        Lexer::getSourceText(CharSourceRange::getCharRange(Range), SM,
                             Module.AST.getLangOpts())
            .contains("MPI_"))
      forEachRoutineCall(Range, Module.AST, Note);
}
