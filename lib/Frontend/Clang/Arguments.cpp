//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the source says about the arguments of a call.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "Spelling.h"
#include "mpi-tidy/Model/Constants.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace mpitidy;
using ir::Operand;

FunctionBuilder::Passed FunctionBuilder::passObject(Operand Address,
                                                    QualType Type,
                                                    bool IsReadOnly) const {
  ir::Argument Info;
  Info.ElementSize = Module.sizeOf(Type);
  Info.IsReadOnly = IsReadOnly;
  Info.IsReference = true;
  return {Address, Info};
}

/// The variable that \p E names or takes the address of.
static const Expr *variableIn(const Expr &E, bool &TakesAddress) {
  const Expr *Bare = E.IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Bare);
  TakesAddress = Address && Address->getOpcode() == UO_AddrOf;
  if (TakesAddress)
    Bare = Address->getSubExpr()->IgnoreParens();
  return isa<DeclRefExpr, MemberExpr>(Bare) ? Bare : nullptr;
}

static bool isNarrowed(const Expr &E, const ASTContext &AST) {
  const QualType Source = E.IgnoreParenCasts()->getType();
  return E.getType()->isIntegerType() && Source->isIntegerType() &&
         AST.getTypeSize(Source) > AST.getTypeSize(E.getType());
}

/// Whether a product in \p E is computed with fewer than \p Bits bits.
static bool hasNarrowProduct(const Expr &E, uint64_t Bits,
                             const ASTContext &AST) {
  const auto *Binary = dyn_cast<BinaryOperator>(E.IgnoreParenCasts());
  if (!Binary || !Binary->getType()->isIntegerType() ||
      Binary->isEvaluatable(AST))
    return false;
  if (Binary->getOpcode() == BO_Mul &&
      AST.getTypeSize(Binary->getType()) < Bits)
    return true;
  return (Binary->getOpcode() == BO_Mul || Binary->isAdditiveOp()) &&
         (hasNarrowProduct(*Binary->getLHS(), Bits, AST) ||
          hasNarrowProduct(*Binary->getRHS(), Bits, AST));
}

/// Where \p E is written, if it names a constant or takes an address in place.
ir::Excerpt FunctionBuilder::excerpt(const Expr &E, StringRef Name) const {
  const SourceManager &SM = AST.getSourceManager();
  const CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(E.IgnoreImpCasts()->getSourceRange()), SM,
      AST.getLangOpts());
  if (Range.isInvalid())
    return {};
  const StringRef Text = Lexer::getSourceText(Range, SM, AST.getLangOpts());
  const bool IsPlain = findConstant(Text) || (Text.starts_with("&") &&
                                              Text.drop_front().trim() == Name);
  return IsPlain ? ir::Excerpt{Module.location(Range.getBegin()),
                               uint32_t(Text.size())}
                 : ir::Excerpt();
}

/// Whether a macro or an #if gives its type to a variable that \p S names.
static bool isConfigurable(const Stmt &S, ModuleBuilder &Module) {
  const Decl *Named = nullptr;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(&S))
    Named = Ref->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    Named = Member->getMemberDecl();
  else
    return llvm::any_of(S.children(), [&](const Stmt *Child) {
      return Child && isConfigurable(*Child, Module);
    });
  const auto *D = dyn_cast<DeclaratorDecl>(Named);
  if (!D || D->getTypeSpecStartLoc().isInvalid())
    return false;
  if (D->getTypeSpecStartLoc().isMacroID())
    return true;
  const SourceManager &SM = Module.AST.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(D->getTypeSpecStartLoc());
  const auto [UseFile, Use] = SM.getDecomposedExpansionLoc(S.getBeginLoc());
  return !isSystemCode(*D) &&
         Module.conditionals(File).hasAlternative(
             Offset, File == UseFile ? Use : StringRef::npos);
}

/// Adds what only the checks of MPI's arguments need.
void FunctionBuilder::describeArgument(const Expr &E, ir::Argument &Info) {
  std::string Name = spell(E, AST);
  // A handle that the model lacks is a cast number, but has a name of its own.
  if (isa<ExplicitCastExpr>(E.IgnoreParenImpCasts()) &&
      E.IgnoreParenImpCasts()->getBeginLoc().isMacroID() &&
      llvm::all_of(Name, llvm::isDigit))
    Name =
        Lexer::getImmediateMacroName(E.IgnoreParenImpCasts()->getBeginLoc(),
                                     AST.getSourceManager(), AST.getLangOpts());
  Info.Name = Module.text(Name);
  Info.IsNarrowed = isNarrowed(E, AST);
  Info.IsNarrowProduct = E.getType()->isIntegerType() &&
                         hasNarrowProduct(E, AST.getTypeSize(E.getType()), AST);
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E.IgnoreParenCasts()))
    if (const auto *Var = dyn_cast<VarDecl>(Ref->getDecl());
        Var && Locals.contains(Var) && Var->getType()->isScalarType() &&
        !Stepped.contains(Var))
      Info.Variable = local(*Var).Value;
  // The source of a template serves other types too.
  if (FD.isTemplateInstantiation())
    return;
  if (const QualType Own = E.IgnoreParenCasts()->getType();
      E.getType()->isVoidPointerType() &&
      (Own->isPointerType() || Own->isArrayType()))
    Info.Pointee =
        Module.type(Own->isArrayType() ? Own : Own->getPointeeType());
  Info.Source = excerpt(E, Name);
}

void FunctionBuilder::passArguments(const FunctionDecl *Callee,
                                    ArrayRef<const Expr *> Arguments,
                                    SmallVectorImpl<Passed> &Into) {
  const bool MayReachMPI = !Callee || Module.mayReachMPI(*Callee);
  const bool IsLibrary = Callee && Callee->getIdentifier() &&
                         isSystemCode(*Callee->getFirstDecl());
  const BufferUse Use =
      IsLibrary ? findBufferUse(globalName(*Callee)) : BufferUse();
  const auto *Format = Callee ? Callee->getAttr<FormatAttr>() : nullptr;
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    const bool IsDeclared = Callee && Index < Callee->getNumParams();
    const QualType Type = IsDeclared ? Callee->getParamDecl(Index)->getType()
                                     : Argument->getType();
    const bool IsObject = Argument->isGLValue() || isAggregate(Type);
    const QualType Target =
        IsObject ? Type.getNonReferenceType() : Type->getPointeeType();
    bool TakesAddress = false;
    const Expr *Variable = variableIn(*Argument, TakesAddress);

    ir::Argument Info;
    if (!Target.isNull()) {
      const bool IsPrinted = !IsDeclared && Format && Target->isCharType() &&
                             Format->getType()->isStr("printf");
      Info.IsAddress = true;
      Info.ElementSize = Module.sizeOf(Target);
      Info.IsReadOnly = Target.isConstQualified() || IsPrinted;
      Info.IsReference = IsObject || (TakesAddress && Variable &&
                                      !Variable->getType()->isArrayType());
      Info.IsRead = IsPrinted || (IsDeclared && Use.Reads >> Index & 1);
      Info.IsWritten = IsDeclared && Use.Writes >> Index & 1;
    }
    Info.IsText = isa<StringLiteral>(
        Argument->IgnoreUnlessSpelledInSource()->IgnoreParenCasts());
    if (MayReachMPI)
      describeArgument(*Argument, Info);
    else
      Info.Name = requestName(*Argument);
    Info.IsConfigurable = Info.Pointee && Callee && isMPI(*Callee) &&
                          isConfigurable(*Argument, Module);
    if (const auto *Ref = dyn_cast_or_null<DeclRefExpr>(Variable)) {
      auto It = ParameterIndices.find(Ref->getDecl());
      const bool IsReference = Ref->getDecl()->getType()->isReferenceType();
      if (It != ParameterIndices.end() && (IsReference || !TakesAddress))
        Info.Forwarded = It->second;
    }
    Into.push_back({operand(Argument), Info});
  }
}
