//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "HostCode.h"
#include "ModuleBuilder.h"
#include "Omissions.h"

#include "mpi-tidy/Support/Caps.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace mpitidy;

namespace {

/// The user's code in a unit. Finding it takes no look at statements, nor at
/// the system's headers, which makes it far cheaper than a traversal.
struct UserCode {
  explicit UserCode(ASTContext &AST) {
    for (const Decl *D : AST.getTraversalScope())
      add(D);
  }

  void add(const Decl *D);

  llvm::SetVector<const FunctionDecl *> Definitions;

  std::vector<const VarDecl *> Globals;
  /// The names outside functions whose declarations have errors.
  llvm::StringSet<> InvalidNames;
};

} // namespace

void UserCode::add(const Decl *D) {
  if (!D || (!isa<TranslationUnitDecl, LinkageSpecDecl>(D) &&
             (isSystemCode(*D) || isBinding(*D))))
    return;
  if (const auto *Named = dyn_cast<NamedDecl>(D);
      Named && D->isInvalidDecl() && Named->getIdentifier() &&
      !D->getParentFunctionOrMethod())
    InvalidNames.insert(Named->getName());
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      for (const FunctionDecl *Instance : Template->specializations())
        add(Instance->getDefinition());
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      for (const CXXRecordDecl *Instance : Template->specializations())
        add(Instance->getDefinition());
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (isa_and_nonnull<FunctionDecl, FunctionTemplateDecl>(
            Friend->getFriendDecl()))
      add(Friend->getFriendDecl());
  } else if (const auto *Var = dyn_cast<VarDecl>(D);
             Var && Var->isFileVarDecl() && !Var->isInvalidDecl() &&
             !Var->isTemplated() && Var->isThisDeclarationADefinition()) {
    Globals.push_back(Var);
  }
  const auto *Scope = dyn_cast<DeclContext>(D);
  if (!Scope || Scope->isDependentContext())
    return;
  if (const auto *FD = dyn_cast<FunctionDecl>(D))
    if (!FD->doesThisDeclarationHaveABody() || !FD->getBody() ||
        !Definitions.insert(FD))
      return;
  for (const Decl *Member : Scope->decls())
    add(Member);
}

static bool hasDynamicStart(const VarDecl *Var) {
  const Expr *Init = Var->getInit();
  const CXXRecordDecl *Class = Var->getType()->getAsCXXRecordDecl();
  return Init && !Init->isValueDependent() &&
         !(Class && isSystemCode(*Class)) &&
         !Init->isConstantInitializer(Var->getASTContext(),
                                      Var->getType()->isReferenceType());
}

/// Returns false, and leaves \p Unit unusable, if the edit reaches beyond the
/// bodies that it was made in.
static bool lowerEdited(ASTContext &AST, const CallGraph &Graph,
                        ArrayRef<const FunctionDecl *> Definitions,
                        const Revision &Now, LoweredUnit &Unit) {
  if (!Unit.Source || !Now.differsOnlyInBodiesFrom(*Unit.Source))
    return false;
  size_t NumUnused = 0;
  for (auto [Loc, Place] : llvm::zip(Unit.Locations, Unit.Code.Locations)) {
    const SourceManager &SM = AST.getSourceManager();
    Loc = Now.follow(Loc, *Unit.Source);
    if (Loc.isInvalid())
      ++NumUnused;
    else if (SM.isLocalSourceLocation(Loc))
      Place.Offset = SM.getDecomposedExpansionLoc(Loc).second;
  }
  if (NumUnused > caps::MaxUnusedLocations)
    return false;
  ModuleBuilder Builder(AST, Graph, Unit, /*IsForLinking=*/false);
  return llvm::all_of(Definitions, [&](const FunctionDecl *FD) {
    return !Now.hasEdited(*FD, *Unit.Source) || Builder.lowerAgain(*FD);
  });
}

void mpitidy::lowerAlone(ASTContext &AST, const ProjectNames &Names,
                         std::optional<llvm::hash_code> Setting,
                         LoweredUnit &Unit) {
  const UserCode Code(AST);
  const ArrayRef Definitions = Code.Definitions.getArrayRef();
  const CallGraph Graph(Definitions, {}, Names);
  std::optional<Revision> Now;
  if (Setting && !Graph.roots().empty())
    Now.emplace(AST.getSourceManager(), Definitions,
                llvm::hash_combine(*Setting, Graph.digest()));
  if (Now && lowerEdited(AST, Graph, Definitions, *Now, Unit)) {
    Unit.Source = std::move(Now);
    return;
  }
  Unit = {};
  Unit.Source = std::move(Now);
  ModuleBuilder Builder(AST, Graph, Unit, /*IsForLinking=*/false);
  Builder.addRoots(Definitions);
  Builder.lowerPending();
}

ir::Module mpitidy::lowerForLinking(ASTContext &AST, const ProjectNames &Names,
                                    const ParseRecord &Parse) {
  const UserCode Code(AST);
  std::vector<const FunctionDecl *> Whole, Damaged;
  for (const FunctionDecl *FD : Code.Definitions)
    (!Parse.Errors.empty() && isDamaged(*FD, Parse.Errors, Code.InvalidNames)
         ? Damaged
         : Whole)
        .push_back(FD);

  LoweredUnit Unit;
  const CallGraph Graph(Whole, Damaged, Names);
  ModuleBuilder Builder(AST, Graph, Unit, /*IsForLinking=*/true);
  Builder.addRoots(Whole);

  for (const VarDecl *Var : Code.Globals)
    if (Var->isExternallyVisible())
      Builder.global(*Var);
  Unit.Code.RunsBeforeMain =
      llvm::any_of(Code.Globals, hasDynamicStart) ||
      llvm::any_of(Code.Definitions, [](const FunctionDecl *FD) {
        return FD->hasAttr<ConstructorAttr>();
      });
  Builder.lowerPending();

  for (const FunctionDecl *FD : Whole)
    Builder.countCalls(*FD);
  for (const FunctionDecl *FD : Graph.roots())
    if (isBinding(*FD))
      Builder.countCalls(*FD);
  for (const FunctionDecl *FD : Damaged)
    noteDamaged(*FD, Builder);
  noteHiddenCalls(Parse, Builder);
  return std::move(Unit.Code);
}

bool mpitidy::needsBody(const Decl &Function) {
  // A library's template may be all that instantiates one of the user's.
  const FunctionDecl *FD = Function.getAsFunction();
  if (FD && isDeviceCode(*FD))
    return false;
  return !FD || !isSystemCode(*FD) || FD->isTemplated() ||
         FD->isTemplateInstantiation() || isTransparent(*FD);
}

static bool isOfLibrariesAlone(const Decl &D);

static bool isOfLibrariesAlone(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::all_of(
        Argument.pack_elements(),
        [](const TemplateArgument &Each) { return isOfLibrariesAlone(Each); });
  if (Argument.getKind() != TemplateArgument::Type)
    return Argument.getKind() == TemplateArgument::Integral;
  const Type *Bare = Argument.getAsType().getNonReferenceType().getTypePtr();
  while (Bare->isPointerType() || Bare->isArrayType())
    Bare = Bare->getPointeeOrArrayElementType();
  return Bare->isBuiltinType() ||
         (Bare->getAsTagDecl() && isOfLibrariesAlone(*Bare->getAsTagDecl()));
}

/// Whether neither \p D nor a class around it is made for the user's types.
static bool isOfLibrariesAlone(const Decl &D) {
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *FD = dyn_cast<FunctionDecl>(&D))
    Arguments = FD->getTemplateSpecializationArgs();
  else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    Arguments = &Class->getTemplateArgs();
  const DeclContext *Outer = D.getDeclContext();
  return isSystemCode(D) &&
         (!Arguments || llvm::all_of(Arguments->asArray(),
                                     [](const TemplateArgument &Each) {
                                       return isOfLibrariesAlone(Each);
                                     })) &&
         (Outer->getRedeclContext()->isFileContext() ||
          isOfLibrariesAlone(*cast<Decl>(Outer)));
}

bool mpitidy::needsInstantiation(const Decl &Instance) {
  const auto *FD = dyn_cast<FunctionDecl>(&Instance);
  return !FD || isTransparent(*FD) || asOwner(FD->getReturnType()) ||
         !isOfLibrariesAlone(*FD);
}
