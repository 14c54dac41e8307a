//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallGraph.h"
#include "HostCode.h"
#include "ModuleBuilder.h"
#include "Spelling.h"
#include "mpi-tidy/Support/Caps.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace mpitidy;

bool mpitidy::isBinding(const Decl &D) {
  const auto *Space = dyn_cast<NamespaceDecl>(
      isa<NamespaceDecl>(D) || !D.getDeclContext()
          ? &D
          : cast<Decl>(D.getDeclContext()->getEnclosingNamespaceContext()));
  if (!Space || Space->getName() != "MPI")
    return false;
  // Programs have namespaces of that name too.
  const SourceManager &SM = D.getASTContext().getSourceManager();
  for (SourceLocation Loc = SM.getExpansionLoc(D.getLocation()); Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (llvm::sys::path::filename(SM.getFilename(Loc)) == "mpicxx.h")
      return true;
  return false;
}

bool mpitidy::isSystemCode(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return SM.isInSystemHeader(D.getLocation()) && !isBinding(D);
}

StringRef mpitidy::globalName(const FunctionDecl &FD) {
  const bool IsGlobal =
      FD.getIdentifier() &&
      (FD.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
       FD.isExternC());
  return IsGlobal ? FD.getName() : StringRef();
}

static const Routine *asOwnRoutine(const FunctionDecl &FD) {
  return FD.getIdentifier() && isReservedName(FD.getName())
             ? findRoutine(globalName(FD))
             : nullptr;
}

const Routine *mpitidy::asRoutine(const FunctionDecl &FD,
                                  const ProjectNames &Names) {
  if (const Routine *R = asOwnRoutine(FD))
    return R;
  if (Names.empty() || FD.hasBody() || FD.isCXXInstanceMember())
    return nullptr;
  const Routine *R = Names.findWrapped(FD.getQualifiedNameAsString());
  return R && R->Roles.size() == FD.getNumParams() ? R : nullptr;
}

SmallVector<const CXXMethodDecl *>
mpitidy::virtualMethods(const CXXRecordDecl &Class) {
  SmallVector<const CXXMethodDecl *> Methods;
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
    if (!Part || Base.isVirtual())
      return {};
    if (!Part->isDynamicClass())
      continue;
    if (!Methods.empty())
      return {};
    Methods = virtualMethods(*Part);
    if (Methods.empty())
      return {};
  }
  llvm::copy_if(
      Class.methods(), std::back_inserter(Methods),
      [](const CXXMethodDecl *Method) { return Method->isVirtual(); });
  return Methods;
}

bool mpitidy::isMPI(const FunctionDecl &FD) {
  if (asOwnRoutine(FD))
    return true;
  // Programs do give their own functions such names, in headers of their own.
  const SourceManager &SM = FD.getASTContext().getSourceManager();
  return isReservedName(globalName(FD)) && !FD.hasBody() &&
         isMPIHeader(llvm::sys::path::filename(SM.getFilename(
             SM.getExpansionLoc(FD.getFirstDecl()->getLocation()))));
}

bool mpitidy::isDefinedElsewhere(const FunctionDecl &FD) {
  // In C, a call may declare the function.
  const bool IsGenerated =
      FD.isImplicit() && FD.getASTContext().getLangOpts().CPlusPlus;
  return !FD.hasBody() && !isSystemCode(*FD.getFirstDecl()) &&
         !FD.getBuiltinID() && !IsGenerated && !FD.isTrivial() &&
         !FD.isPureVirtual() && !isMPI(FD) && !isDeviceCode(FD);
}

CallGraph::CallGraph(ArrayRef<const FunctionDecl *> Definitions,
                     ArrayRef<const FunctionDecl *> Damaged,
                     const ProjectNames &Names)
    : Names(Names) {
  for (const FunctionDecl *FD : Definitions)
    Nodes[FD];
  for (const FunctionDecl *FD : Damaged) {
    Node &N = Nodes[FD];
    N.IsDamaged = N.CallsIndirectly = N.TouchesRequests = true;
  }
  // Scanning adds the callees that the matchers do not visit.
  for (size_t Next = 0; Next != Nodes.size(); ++Next)
    if (!Nodes.begin()[Next].second.IsDamaged)
      scan(*Nodes.begin()[Next].first);

  for (bool Node::*Property :
       {&Node::LeadsToMPI, &Node::LeavesUnit, &Node::CallsIndirectly,
        &Node::TouchesRequests}) {
    std::vector<const Node *> Work;
    for (const Node &N : llvm::make_second_range(Nodes))
      if (N.*Property)
        Work.push_back(&N);
    while (!Work.empty()) {
      const Node &Callee = *Work.back();
      Work.pop_back();
      for (const FunctionDecl *Caller : Callee.Callers)
        if (!std::exchange(Nodes[Caller].*Property, true))
          Work.push_back(&Nodes[Caller]);
    }
  }
}

void CallGraph::addCall(const FunctionDecl &Caller,
                        const FunctionDecl *Callee) {
  if (!Callee)
    return;
  const FunctionDecl *Definition = nullptr;
  if (asRoutine(*Callee, Names)) {
    Nodes[&Caller].LeadsToMPI = true;
    Nodes[&Caller].Callees.insert(Callee);
  } else if (Callee->hasBody(Definition) && !Definition->isDependentContext() &&
             (!isSystemCode(*Definition) ||
              asOwner(Definition->getReturnType()) == Owner::UniquePointer)) {
    Nodes[Definition].Callers.push_back(&Caller);
    Nodes[&Caller].Callees.insert(Definition);
  } else if (isDefinedElsewhere(*Callee)) {
    Nodes[&Caller].LeavesUnit = true;
    Nodes[&Caller].Callees.insert(Callee);
  }
}

void CallGraph::addDestructor(const FunctionDecl &Caller, QualType Type) {
  if (Type.isNull())
    return;
  if (const std::optional<Owner> Kind = asOwner(Type);
      Kind == Owner::UniquePointer || Kind == Owner::SharedPointer)
    Type = templateArgument(Type, 0);
  else if (hasFollowedElements(Type))
    return addDestructor(Caller, elementType(Type));
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
    addCall(Caller, Class->getDestructor());
}

static bool touchesRequests(const Stmt &S) {
  if (isa<DeclRefExpr, MemberExpr>(S))
    return holdsRequests(cast<Expr>(S).getType());
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return (Cast->getCastKind() == CK_BitCast ||
            Cast->getType()->isRecordType()) &&
           Cast->isPRValue() && mentionsRequest(Cast->getSubExpr()->getType());
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const auto *OnObject = dyn_cast<CXXMemberCallExpr>(Call);
    return Callee && (isSystemCode(*Callee) || Callee->isTrivial()) &&
           ((OnObject &&
             mentionsRequest(
                 OnObject->getImplicitObjectArgument()->getType())) ||
            llvm::any_of(Call->arguments(), [](const Expr *E) {
              return mentionsRequest(E->getType());
            }));
  }
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S))
    return mentionsRequest(Delete->getArgument()->getType());
  return isa<CXXConstructExpr>(S) && mentionsRequest(cast<Expr>(S).getType());
}

void CallGraph::scan(const FunctionDecl &Caller) {
  SmallVector<const Stmt *, 64> Work{Caller.getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Caller))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Work.push_back(Init->getInit());
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Caller)) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      addDestructor(Caller, Field->getType());
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      addDestructor(Caller, Base.getType());
  }

  unsigned Size = 0;
  bool Touches = false;
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    ++Size;
    Touches = Touches || ::touchesRequests(*S);

    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const auto *Method =
          dyn_cast_or_null<CXXMethodDecl>(Call->getDirectCallee());
      Nodes[&Caller].CallsIndirectly |=
          !Call->getDirectCallee() || (Method && Method->isVirtual());
      if (const FunctionDecl *Callee = Call->getDirectCallee();
          Callee && (isMPI(*Callee) || asRoutine(*Callee, Names)))
        Nodes[&Caller].RoutineCalls.push_back(Call);
    }
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S)) {
      addCall(Caller, dyn_cast<FunctionDecl>(Ref->getDecl()));
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      addCall(Caller, dyn_cast<FunctionDecl>(Member->getMemberDecl()));
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
      addCall(Caller, Construct->getConstructor());
      // Whoever builds an object knows where its virtual calls go.
      if (const CXXRecordDecl &Class =
              *Construct->getConstructor()->getParent();
          Class.isDynamicClass() && !isSystemCode(Class))
        for (const CXXMethodDecl *Method : virtualMethods(Class))
          addCall(Caller, Method);
      addDestructor(Caller, Construct->getType());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S)) {
      addDestructor(Caller, Delete->getDestroyedType());
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      addCall(Caller, Lambda->getCallOperator());
    } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(S)) {
      addDestructor(Caller, Bound->getType());
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
      Work.push_back(Default->getExpr());
    } else if (const auto *Region = dyn_cast<CapturedStmt>(S)) {
      Work.push_back(Region->getCapturedStmt());
    }
    llvm::copy(S->children(), std::back_inserter(Work));
  }
  Nodes[&Caller].Size = Size;

  Nodes[&Caller].TouchesRequests = Touches;
}

std::vector<const FunctionDecl *> CallGraph::roots() const {
  std::vector<const FunctionDecl *> Roots;
  for (const auto &[FD, N] : Nodes)
    if (N.LeadsToMPI)
      Roots.push_back(FD);
  return Roots;
}

const CallGraph::Node &CallGraph::node(const FunctionDecl &Definition) const {
  // Nothing is known about a function that no scanned code names.
  static const Node Unknown = [] {
    Node N;
    N.CallsIndirectly = true;
    return N;
  }();
  const auto *It = Nodes.find(&Definition);
  return It == Nodes.end() ? Unknown : It->second;
}

bool CallGraph::mayBeSmall(const FunctionDecl &Definition) const {
  const auto *It = Nodes.find(&Definition);
  if (It == Nodes.end())
    return Definition.isImplicit() || Definition.isDefaulted();
  return It->second.Size <= caps::MaxHelperNodes;
}

llvm::hash_code CallGraph::digest() const {
  llvm::hash_code Digest = 0;
  for (const auto &[FD, N] : Nodes)
    Digest = llvm::hash_combine(Digest, N.LeadsToMPI, N.LeavesUnit,
                                N.CallsIndirectly, N.TouchesRequests);
  return Digest;
}
