//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Spelling.h"
#include "CallGraph.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Library.h"
#include "mpi-tidy/Support/Caps.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace mpitidy;

namespace {

/// One expansion of a macro that names an MPI constant.
struct Expansion {
  int64_t Value = 0;
  SourceLocation At;
};

/// Prints MPI's constants by name, since their values mean nothing to a reader.
class ConstantPrinter : public PrinterHelper {
public:
  explicit ConstantPrinter(const ASTContext &AST) : AST(AST) {}

  bool handledStmt(Stmt *S, raw_ostream &OS) override {
    const auto *E = dyn_cast<Expr>(S);
    if (!E)
      return false;
    StringRef Name;
    if (const std::optional<int64_t> Constant = spelledConstant(*E, AST))
      Name = constantName(*Constant);
    else if (isa<IntegerLiteral>(E) && E->getBeginLoc().isMacroID())
      Name = Lexer::getImmediateMacroName(
          E->getBeginLoc(), AST.getSourceManager(), AST.getLangOpts());
    if (!Name.starts_with("MPI_"))
      return false;
    OS << Name;
    return true;
  }

private:
  const ASTContext &AST;
};

} // namespace

/// The outermost such expansion that produced the token at \p Loc.
static Expansion findExpansion(SourceLocation Loc, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  Expansion Found;
  while (Loc.isMacroID()) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
      continue;
    }
    const StringRef Name =
        Lexer::getImmediateMacroName(Loc, SM, AST.getLangOpts());
    Loc = SM.getImmediateExpansionRange(Loc).getBegin();
    if (const std::optional<int64_t> Value = findConstant(Name))
      Found = {*Value, Loc};
  }
  return Found;
}

std::optional<int64_t> mpitidy::spelledConstant(const Expr &E,
                                                const ASTContext &AST) {
  if (!E.isPRValue())
    return std::nullopt;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(&E))
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Ref->getDecl()))
      if (const auto Value = findConstant(Enumerator->getName()))
        return Value;
  if (!isa<CastExpr, UnaryOperator, IntegerLiteral, DeclRefExpr>(E) ||
      isa<StringLiteral>(E.IgnoreImpCasts()) || !E.getBeginLoc().isMacroID())
    return std::nullopt;
  const Expansion First = findExpansion(E.getBeginLoc(), AST);
  if (First.At.isInvalid() ||
      (E.getEndLoc() != E.getBeginLoc() &&
       First.At != findExpansion(E.getEndLoc(), AST).At))
    return std::nullopt;
  return First.Value;
}

bool mpitidy::mentionsConstant(const Stmt &S, const ASTContext &AST) {
  if (const auto *E = dyn_cast<Expr>(&S); E && spelledConstant(*E, AST))
    return true;
  return llvm::any_of(S.children(), [&](const Stmt *Child) {
    return Child && mentionsConstant(*Child, AST);
  });
}

static bool isNamed(QualType Type, StringRef Name) {
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == Name)
      return true;
  return false;
}

bool mpitidy::isCommunicator(QualType Type) {
  return isNamed(Type, CommunicatorTypeName);
}

/// What an array, pointer or standard container holds. Null for any other type.
static QualType elementOf(QualType Type) {
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType();
  const auto *Template = Type->getAs<TemplateSpecializationType>();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Template && Class && Class->isInStdNamespace() &&
      (Class->getName() == "array" ||
       findOwner(Class->getName()) == Owner::Vector ||
       findOwner(Class->getName()) == Owner::Sequence) &&
      !Template->template_arguments().empty() &&
      Template->template_arguments()[0].getKind() == TemplateArgument::Type)
    return Template->template_arguments()[0].getAsType();
  return Type->getPointeeType();
}

bool mpitidy::holdsRequests(QualType Type) {
  for (; !Type.isNull() && !isa<BuiltinType>(Type); Type = elementOf(Type))
    if (isNamed(Type, RequestTypeName))
      return true;
  return false;
}

static bool mentions(QualType Type, StringRef Name, unsigned Depth) {
  if (Depth == 0 || isa<BuiltinType>(Type))
    return false;
  if (isNamed(Type, Name))
    return true;
  if (!Type->getPointeeType().isNull())
    return mentions(Type->getPointeeType(), Name, Depth - 1);
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return mentions(Array->getElementType(), Name, Depth);
  if (const auto *Template = Type->getAs<TemplateSpecializationType>())
    for (const TemplateArgument &Argument : Template->template_arguments())
      if (Argument.getKind() == TemplateArgument::Type &&
          mentions(Argument.getAsType(), Name, Depth - 1))
        return true;
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Record && !isSystemCode(*Record) &&
         llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
           return Field->getType()->getPointeeType().isNull() &&
                  mentions(Field->getType(), Name, Depth - 1);
         });
}

bool mpitidy::mentionsRequest(QualType Type) {
  return mentions(Type, RequestTypeName, caps::MaxTypeNesting);
}

bool mpitidy::mentionsHandle(QualType Type) {
  // A handle, or an array or a container of them.
  static constexpr unsigned Depth = 2;
  return mentionsRequest(Type) || mentions(Type, CommunicatorTypeName, Depth) ||
         mentions(Type, WindowTypeName, Depth);
}

/// The container that \p E is an element or the data of.
static const Expr *containerOf(const Expr &E) {
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&E))
    return Call->getImplicitObjectArgument();
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
  return Operator && Operator->getOperator() == OO_Subscript
             ? Operator->getArg(0)
             : nullptr;
}

bool mpitidy::mentionsRequest(const Expr &E) {
  const Expr *Bare = E.IgnoreParenImpCasts();
  const Expr *Container = Bare->isGLValue() ? containerOf(*Bare) : nullptr;
  return mentionsRequest(Bare->getType()) ||
         (Container &&
          mentionsRequest(Container->IgnoreParenImpCasts()->getType()));
}

std::string mpitidy::spell(const Expr &E, const ASTContext &AST) {

  if (const std::optional<int64_t> Constant =
          spelledConstant(*E.IgnoreParenImpCasts(), AST))
    return constantName(*Constant).str();
  const Expr *Bare = E.IgnoreParenCasts();
  if (isa<GNUNullExpr>(Bare) ||
      (isa<IntegerLiteral>(Bare) &&
       cast<IntegerLiteral>(Bare)->getValue().isZero() &&
       E.IgnoreParenImpCasts()->getType()->isPointerType()))
    return "NULL";
  if (const auto *Address = dyn_cast<UnaryOperator>(Bare);
      Address && Address->getOpcode() == UO_AddrOf)
    Bare = Address->getSubExpr()->IgnoreParens();
  // Wrappers and macros often dereference what they are given.
  if (const auto *Star = dyn_cast<UnaryOperator>(Bare);
      Star && Star->getOpcode() == UO_Deref)
    if (const auto *Inner =
            dyn_cast<UnaryOperator>(Star->getSubExpr()->IgnoreParens());
        Inner && Inner->getOpcode() == UO_AddrOf)
      Bare = Inner->getSubExpr()->IgnoreParens();
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(Bare)) {
    const CXXMethodDecl *Method = Call->getMethodDecl();
    if (Method && Method->getIdentifier() &&
        findContainerMethod(Method->getName()) == ContainerMethod::Data)
      Bare = Call->getImplicitObjectArgument()->IgnoreParenImpCasts();
  }
  if (const std::optional<int64_t> Constant = spelledConstant(*Bare, AST))
    return constantName(*Constant).str();

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  ConstantPrinter Constants(AST);
  Bare->printPretty(OS, &Constants, Policy);
  return Text.size() <= caps::MaxSpelling && !StringRef(Text).contains('\n')
             ? Text
             : "";
}
