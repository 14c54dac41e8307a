//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ModuleBuilder.h"
#include "FunctionBuilder.h"
#include "HostCode.h"
#include "Spelling.h"
#include "mpi-tidy/Support/Caps.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;
using namespace mpitidy;
using ir::Operand;

bool mpitidy::isStandard(const Decl &D) {
  for (const DeclContext *DC = D.getDeclContext(); DC; DC = DC->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(DC))
      if (Namespace->isStdNamespace() || Namespace->getName() == "__gnu_cxx")
        return true;
  return false;
}

std::optional<Primitive> mpitidy::asPrimitive(const FunctionDecl &FD) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&FD)) {
    const bool IsAtomic = isStandard(FD) && !isa<CXXConstructorDecl>(FD) &&
                          isAtomicClass(Method->getParent()->getName());
    return IsAtomic ? std::optional(Primitive::MemoryFence) : std::nullopt;
  }
  const bool IsLibrary =
      FD.getBuiltinID() || isStandard(FD) ||
      isQuietLibraryFunction(globalName(FD)) ||
      (!globalName(FD).empty() && isSystemCode(*FD.getFirstDecl()));
  if (!FD.getIdentifier() || !IsLibrary)
    return std::nullopt;
  // The algorithm std::move is not the cast.
  const std::optional<Primitive> B = findPrimitive(FD.getName());
  return B == Primitive::Identity && isStandard(FD) && FD.getNumParams() != 1
             ? std::nullopt
             : B;
}

bool mpitidy::isTransparent(const FunctionDecl &FD) {
  const NamedDecl *Named = &FD;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&FD))
    Named = Method->getParent();
  else if (FD.isOverloadedOperator() && FD.getNumParams())
    Named =
        FD.getParamDecl(0)->getType().getNonReferenceType()->getAsRecordDecl();
  return Named && Named->getIdentifier() && isStandard(*Named) &&
         isTransparentLibraryName(Named->getName());
}

static bool takesCallback(const FunctionDecl &FD) {
  return FD.getOverloadedOperator() == OO_Call ||
         llvm::any_of(FD.parameters(), [](const ParmVarDecl *Parameter) {
           const QualType Type = Parameter->getType().getNonReferenceType();
           const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
           return Class && Class->isLambda();
         });
}

/// Such code may change what a rank knows, so it cannot be left out.
static bool namesVariableGlobal(const Stmt *S) {
  if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(S))
    if (const auto *Var = dyn_cast<VarDecl>(Name->getDecl()))
      return Var->hasGlobalStorage() && Var->getType()->isScalarType() &&
             !Var->getType().isConstQualified() && !isSystemCode(*Var);
  return S && llvm::any_of(S->children(), namesVariableGlobal);
}

static bool holdsCommunicator(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() &&
         (llvm::any_of(Class->fields(),
                       [](const FieldDecl *Field) {
                         return isCommunicator(Field->getType());
                       }) ||
          llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
            return holdsCommunicator(Base.getType()->getAsCXXRecordDecl());
          }));
}

/// Whether \p FD is a library's inline wrapper, which communicates for the
/// program. Its body has not been parsed.
static bool isInlineWrapper(const FunctionDecl &FD) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&FD);
  if (Method && holdsCommunicator(Method->getParent()))
    return true;
  return (FD.isInlined() || FD.isTemplateInstantiation()) &&
         llvm::any_of(FD.parameters(), [](const ParmVarDecl *Parameter) {
           const QualType Type = Parameter->getType().getNonReferenceType();
           return isCommunicator(Type) ||
                  holdsCommunicator(Type->getAsCXXRecordDecl());
         });
}

/// Whether a function that we do not follow keeps to its arguments.
static bool isSelfContained(const FunctionDecl &FD) {
  if (FD.hasAttr<PureAttr>() || FD.hasAttr<ConstAttr>() || FD.getBuiltinID() ||
      isDeviceCode(FD))
    return true;
  if (isStandard(FD))
    return !takesCallback(FD);
  const auto *Prototype = FD.getType()->getAs<FunctionProtoType>();
  const bool IsLeaf =
      FD.hasAttr<NoThrowAttr>() ||
      (FD.isExternC() && Prototype && Prototype->hasNoexceptExceptionSpec());
  return isQuietLibraryFunction(globalName(FD)) ||
         (IsLeaf && isSystemCode(*FD.getFirstDecl()));
}

/// Whether another unit may depend on this one for \p FD.
static bool isExported(const FunctionDecl &FD) {
  const GVALinkage Linkage = FD.getASTContext().GetGVALinkageForFunction(&FD);
  return Linkage == GVA_StrongExternal || Linkage == GVA_StrongODR;
}

void ModuleBuilder::addRoots(ArrayRef<const FunctionDecl *> All) {
  M.PointerSize = sizeOf(AST.VoidPtrTy);
  M.LongSize = sizeOf(AST.LongTy);
  M.LongDoubleSize = sizeOf(AST.LongDoubleTy);
  for (const FunctionDecl *Root : Graph.roots())
    if (!isSystemCode(*Root))
      define(*Root);
  // A table of functions may be all that names one of the source's own.
  const bool HasRoots = !Pending.empty();
  for (const FunctionDecl *FD : All) {
    const bool IsOwn = AST.getSourceManager().isInMainFile(FD->getLocation());
    if (IsForLinking ? isExported(*FD) || (IsOwn && mayReachMPI(*FD))
                     : HasRoots && IsOwn && isExported(*FD))
      function(*FD);
  }
}

void ModuleBuilder::lowerPending() {
  for (; !Pending.empty(); Pending.pop_front())
    lower(*Pending.front());
}

static llvm::DenseSet<std::pair<int, int64_t>> namedBy(const ir::Function &F) {
  llvm::DenseSet<std::pair<int, int64_t>> Named;
  for (const uint32_t Used : F.Uses)
    Named.insert({Operand::Function, Used});
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B)
      for (const Operand &O : I.Operands)
        if (O.Tag == Operand::Function || O.Tag == Operand::Global)
          Named.insert({O.Tag, O.Value});
  return Named;
}

bool ModuleBuilder::lowerAgain(const FunctionDecl &Definition) {
  const int64_t Id = define(Definition).Value;
  if (LacksEntry)
    return false;
  const ir::Function Old = std::exchange(M.Functions[Id], declare(Definition));
  lower(Definition);
  // An entry that nothing names any more would still count as a part of the
  // program.
  return !LacksEntry &&
         llvm::set_is_subset(namedBy(Old), namedBy(M.Functions[Id]));
}

std::optional<Operand> ModuleBuilder::recall(const Decl &D, Operand Next) {
  if (!Unit.Source)
    return std::nullopt;
  SmallString<128> Name;
  index::generateUSRForDecl(&D, Name);
  const auto [It, IsNew] = Unit.Entries.try_emplace(Name, Next);
  if (IsUpdate && !IsNew && It->second.Tag == Next.Tag)
    return It->second;
  if (!IsNew)
    It->second = {};
  LacksEntry = true;
  return std::nullopt;
}

void ModuleBuilder::addMethods(const CXXMethodDecl &Method, ir::Function &F) {
  F.Implements.push_back(field(Method));
  for (const CXXMethodDecl *Base : Method.overridden_methods())
    addMethods(*Base, F);
}

/// Lowers all code that can name \p Field, if this unit has it.
bool ModuleBuilder::seal(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  // A source that is not a program may be repeating a type of another.
  const bool IsLocal =
      AST.getSourceManager().isInMainFile(Field.getLocation()) &&
      (!Field.getParent()->isExternallyVisible() ||
       !AST.getTranslationUnitDecl()->lookup(&AST.Idents.get("main")).empty());
  if (!Class)
    return IsLocal;
  if ((!IsLocal && Field.getAccess() != AS_private) || Class->hasFriends() ||
      llvm::any_of(Class->decls(), [](const Decl *Member) {
        const auto *Method = dyn_cast<CXXMethodDecl>(Member);
        return !Member->isImplicit() &&
               (Method ? !Method->isDefined() && !Method->isPureVirtual()
                       : isa<RecordDecl, TemplateDecl>(Member));
      }))
    return false;
  for (const CXXMethodDecl *Method : Class->methods())
    if (Method->isUserProvided() && Method->hasBody())
      function(*Method);
  return true;
}

ir::FieldId ModuleBuilder::field(const ValueDecl &D) {
  if (const auto *Field = dyn_cast<FieldDecl>(&D);
      Field && (Field->getParent()->isUnion() || isStandard(D)))
    return 0;
  auto [It, IsNew] = FieldIds.try_emplace(D.getCanonicalDecl());
  if (!IsNew)
    return It->second;
  // Namesakes share an entry.
  const std::string Name = D.getNameAsString();
  std::string Symbol = Name;
  if (const auto *Record = dyn_cast<RecordDecl>(D.getDeclContext())) {
    const NamedDecl *Alias = Record->getTypedefNameForAnonDecl();
    Symbol = (Alias ? *Alias : *Record).getNameAsString() + "." + Name;
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D))
    Symbol += Method->getType().getCanonicalType().getAsString();
  const ir::FieldId Id = It->second = ModuleWriter::field(Symbol, Name);
  if (const auto *Field = dyn_cast<FieldDecl>(&D);
      Field && mentionsHandle(D.getType())) {
    M.Fields[Id].Loc = location(D.getLocation());
    M.Fields[Id].IsSealed = seal(*Field);
  }
  return Id;
}

void ModuleBuilder::lower(const FunctionDecl &Definition) {
  const size_t Id = Definitions[&Definition].Value;
  ir::Function F = M.Functions[Id];
  F.HasBody = true;
  F.IsWeak = Definition.isWeak();
  F.Loc = location(Definition.getLocation());
  F.IsMain = Definition.isMain();
  F.HasStaticObjects = AST.getLangOpts().CPlusPlus;

  F.IsHelper = isHelper(Definition);
  if (needsCode(Definition) && FunctionBuilder(*this, Definition, F).build())
    F.Tag = ir::Function::Defined;
  if (IsForLinking && isExported(Definition))
    F.Symbol = Symbols.getName(&Definition);
  for (const FunctionDecl *Callee : Graph.callees(Definition))
    if (mayReachMPI(*Callee))
      F.Uses.push_back(function(*Callee).Value);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
      Method && Method->isVirtual())
    addMethods(*Method, F);
  M.Functions[Id] = std::move(F);

  // A coroutine goes on after its call has returned, so no caller may follow
  // it.
  if (isa<CoroutineBodyStmt>(Definition.getBody())) {
    Definitions[&Definition].Value = M.Functions.size();
    ir::Function &Body =
        M.Functions.emplace_back(ir::Function(M.Functions[Id]));
    Body.Symbol.clear();
    Body.Implements.clear();
    M.Functions[Id].Tag = ir::Function::Unseen;
    M.Functions[Id].Blocks.clear();
  }
}

void ModuleBuilder::countCalls(const FunctionDecl &Definition) {
  const Operand Id = Definitions.lookup(&Definition);
  const bool IsLowered = Id.Tag == Operand::Function &&
                         M.Functions[Id.Value].Tag == ir::Function::Defined;
  if (!IsLowered && !Graph.routineCalls(Definition).empty())
    addGap(GapKind::Function, location(Definition.getLocation()),
           Definition.getQualifiedNameAsString());
  for (const CallExpr *Call : Graph.routineCalls(Definition)) {
    const FunctionDecl &Callee = *Call->getDirectCallee();
    countCall(location(Call->getBeginLoc()), Callee.getNameAsString(),
              asRoutine(Callee, names()), Call->getNumArgs(), IsLowered);
  }
}

const Conditionals &ModuleBuilder::conditionals(FileID File) {
  return Directives
      .try_emplace(File, AST.getSourceManager().getBufferData(File))
      .first->second;
}

ir::Location ModuleBuilder::describe(SourceLocation Loc) {
  const SourceManager &SM = AST.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  ir::TextId &Name = FileNames[File];
  Name = Name ? Name : text(Entry ? Entry->getName() : SM.getBufferName(Loc));
  ir::Location L{Name, Offset};
  // The rest serves to report findings when the AST is gone.
  if (!IsForLinking)
    return L;
  L.Line = SM.getLineNumber(File, Offset);
  L.Column = SM.getColumnNumber(File, Offset);
  if (Loc.isMacroID()) {
    L.Spelling = location(SM.getImmediateSpellingLoc(Loc));
    L.Expansion = location(SM.getImmediateExpansionRange(Loc).getBegin());
    L.IsMacroArgument = SM.isMacroArgExpansion(Loc);
  } else if (!Entry) {
    L.Token = text(Lexer::getSourceText(CharSourceRange::getTokenRange(Loc), SM,
                                        AST.getLangOpts()));
  }
  L.IsInSystemHeader = SM.isInSystemHeader(Loc);
  return L;
}

ir::LocationId ModuleBuilder::location(SourceLocation Loc) {
  if (Loc.isInvalid())
    return 0;
  if (const ir::LocationId Known = LocationIds.lookup(Loc))
    return Known;
  const ir::Location L = describe(Loc);
  M.Locations.push_back(L);
  Unit.Locations.push_back(Loc);
  return LocationIds[Loc] = M.Locations.size() - 1;
}

int64_t ModuleBuilder::sizeOf(QualType Type) const {
  if (Type->isReferenceType())
    return pointerSize();
  if (Type->isIncompleteType() || Type->isDependentType() ||
      Type->isPlaceholderType() || Type->isUndeducedType() ||
      Type->isFunctionType() || Type->containsErrors() ||
      !Type->isConstantSizeType())
    return 0;
  return AST.getTypeSizeInChars(Type).getQuantity();
}

ir::Function ModuleBuilder::declare(const FunctionDecl &FD) {
  ir::Function F;
  F.Name = FD.getQualifiedNameAsString();
  F.Tag = isSelfContained(FD) ? ir::Function::Library : ir::Function::Unseen;
  // Libraries communicate through communicators of their own.
  const FunctionDecl *Definition = nullptr;
  if (FD.hasBody(Definition) && !isSystemCode(*Definition))
    F.IsSilent = !Graph.callsIndirectly(*Definition) &&
                 (IsForLinking || !Graph.leavesUnit(*Definition));
  else
    F.IsSilent = (isSystemCode(*FD.getFirstDecl()) && !takesCallback(FD) &&
                  !isInlineWrapper(FD)) ||
                 isDeviceCode(FD);
  F.SparesRequests = F.IsSilent && Definition && !isSystemCode(*Definition) &&
                     !Graph.touchesRequests(*Definition);
  if (IsForLinking && F.Tag == ir::Function::Unseen && isDefinedElsewhere(FD))
    F.Symbol = Symbols.getName(&FD);
  return F;
}

Operand ModuleBuilder::addFunction(const FunctionDecl &FD) {
  const Operand Next{Operand::Function, int64_t(M.Functions.size())};
  if (const std::optional<Operand> Known = recall(FD, Next))
    return *Known;
  M.Functions.push_back(declare(FD));
  return Next;
}

Operand ModuleBuilder::define(const FunctionDecl &Definition) {
  auto [It, IsNew] = Definitions.try_emplace(&Definition);
  if (IsNew) {
    It->second = addFunction(Definition);
    Pending.push_back(&Definition);
  }
  return It->second;
}

bool ModuleBuilder::isHelper(const FunctionDecl &Definition) const {
  if (isSystemCode(Definition))
    return isTransparent(Definition);
  return llvm::any_of(
      Definition.parameters(), [](const ParmVarDecl *Parameter) {
        const QualType Type = Parameter->getType();
        return !Type->getPointeeOrArrayElementType()->isRecordType() &&
               !Type.getNonReferenceType()->isRecordType() &&
               mentionsRequest(Type);
      });
}

bool ModuleBuilder::needsCode(const FunctionDecl &Definition) const {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition);
  if (Definition.isDependentContext() || Graph.isDamaged(Definition) ||
      (Constructor && Constructor->isInheritingConstructor()))
    return false;
  if (isHelper(Definition) || isSystemCode(Definition))
    return isHelper(Definition);
  // The summaries need what a project's sources store, but not its libraries of
  // templates.
  return Graph.mayBeSmall(Definition) || mayReachMPI(Definition) ||
         Graph.touchesRequests(Definition) ||
         AST.getSourceManager().isInMainFile(Definition.getLocation()) ||
         namesVariableGlobal(Definition.getBody());
}

bool ModuleBuilder::mayReachMPI(const FunctionDecl &FD) const {
  const FunctionDecl *Definition = nullptr;
  if (asRoutine(FD, names()))
    return true;
  if (!FD.hasBody(Definition))
    return IsForLinking && isDefinedElsewhere(FD);
  return Graph.leadsToMPI(*Definition) ||
         (IsForLinking && Graph.leavesUnit(*Definition));
}

void ModuleBuilder::findStatusFields(const FunctionDecl &FD, const Routine &R) {
  const std::optional<unsigned> Index =
      R.has(role::Status) ? R.find(role::Status) : R.find(role::Statuses);
  const RecordDecl *Status = Index && *Index < FD.getNumParams()
                                 ? FD.getParamDecl(*Index)
                                       ->getType()
                                       ->getPointeeOrArrayElementType()
                                       ->getAsRecordDecl()
                                 : nullptr;
  if (!Status || !Status->isCompleteDefinition())
    return;
  for (const FieldDecl *Field : Status->fields()) {
    if (Field->getName() == StatusSourceName)
      M.StatusSource = AST.getFieldOffset(Field) / AST.getCharWidth();
    if (Field->getName() == StatusTagName)
      M.StatusTag = AST.getFieldOffset(Field) / AST.getCharWidth();
  }
}

Operand ModuleBuilder::function(const FunctionDecl &FD) {
  if (auto It = Callees.find(FD.getCanonicalDecl()); It != Callees.end())
    return It->second;
  const FunctionDecl *Definition = nullptr;
  const bool HasBody = FD.hasBody(Definition);
  Operand Result;
  if (isMPI(FD))
    Result = modelled(FD.getName());
  else if (const Routine *R = asRoutine(FD, names()))
    Result = modelled(R->Name);
  else if (const std::optional<Primitive> B = asPrimitive(FD))
    Result = modelled(primitiveName(*B));
  else if (HasBody && !Definition->isDependentContext() &&
           (!isSystemCode(*Definition) || isTransparent(*Definition)))
    Result = define(*Definition);
  else
    Result = addFunction(FD);
  if (const Routine *R = asRoutine(FD, names()))
    findStatusFields(FD, *R);
  return Callees[FD.getCanonicalDecl()] = Result;
}

bool ModuleBuilder::addElements(const Expr &Init, int64_t Offset,
                                ir::Global &G) const {
  const int64_t Size = sizeOf(Init.getType());
  if (const auto *List = dyn_cast<InitListExpr>(Init.IgnoreParenImpCasts())) {
    for (const Expr *Element : List->inits()) {
      if (!List->getType()->isArrayType() || !addElements(*Element, Offset, G))
        return false;
      Offset += sizeOf(Element->getType());
    }
    return !List->hasArrayFiller() ||
           isa<ImplicitValueInitExpr>(List->getArrayFiller());
  }
  Expr::EvalResult Result;
  if (const auto Constant = spelledConstant(*Init.IgnoreParens(), AST))
    G.Elements.push_back({Offset, Size, {Operand::Constant, *Constant}});
  else if (!mentionsConstant(Init, AST) && Init.EvaluateAsInt(Result, AST))
    G.Elements.push_back({Offset, Size, toOperand(Result.Val.getInt())});
  else
    return isa<ImplicitValueInitExpr>(Init) ||
           (Init.getType()->isPointerType() &&
            Init.isNullPointerConstant(AST, Expr::NPC_NeverValueDependent));
  return G.Elements.size() <= caps::MaxGlobalElements;
}

void ModuleBuilder::addCallbacks(const Expr &Init, ir::FieldId Holder,
                                 ir::Global &G) {
  const Expr *Bare = Init.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Bare))
    Bare = Address->getSubExpr()->IgnoreParens();
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Bare))
    if (const auto *Callee = dyn_cast<FunctionDecl>(Ref->getDecl()))
      G.Callbacks.emplace_back(Holder, function(*Callee).Value);
  const auto *List = dyn_cast<InitListExpr>(Bare);
  if (!List || List->getType()->getBaseElementTypeUnsafe()->isArithmeticType())
    return;
  const RecordDecl *Record = List->getType()->getAsRecordDecl();
  if (!Record) {
    for (const Expr *Element : List->inits())
      addCallbacks(*Element, Holder, G);
  } else if (size_t(llvm::range_size(Record->fields())) ==
             List->getNumInits()) {
    for (auto [Field, Value] : llvm::zip(Record->fields(), List->inits()))
      addCallbacks(*Value, field(*Field), G);
  }
}

Operand ModuleBuilder::global(const VarDecl &Var) {
  auto [It, IsNew] =
      Globals.try_emplace(Var.getCanonicalDecl(),
                          Operand{Operand::Global, int64_t(M.Globals.size())});
  if (!IsNew)
    return It->second;
  if (const std::optional<Operand> Known = recall(Var, It->second))
    return It->second = *Known;

  const VarDecl *Definition = Var.getDefinition();
  if (!Definition)
    Definition = Var.getActingDefinition();
  const QualType Type = (Definition ? Definition : &Var)->getType();
  ir::Global G;
  G.Name = text(Var.getName());
  G.Loc = location((Definition ? Definition : &Var)->getLocation());
  G.Size = sizeOf(Type);
  G.IsDefined = Definition;
  G.IsInternal = !Var.isExternallyVisible();
  G.HoldsRequests = holdsRequests(Type);
  G.IsShared = Var.getTLSKind() == VarDecl::TLS_None &&
               !Var.getMostRecentDecl()->hasAttr<OMPThreadPrivateDeclAttr>();
  if (IsForLinking && Var.isExternallyVisible())
    G.Symbol = Symbols.getName(&Var);
  const QualType Element = AST.getBaseElementType(Type);
  G.IsConstant = Element.isConstQualified() && Element->isScalarType();
  // In C++, the constructors of other files' globals run before main.
  const bool IsUntouched = G.IsConstant || !AST.getLangOpts().CPlusPlus ||
                           !Var.isExternallyVisible();
  if (Definition && G.Size && Element->isScalarType() && IsUntouched)
    G.HasKnownStart =
        !Definition->getInit() || addElements(*Definition->getInit(), 0, G);
  if (!G.HasKnownStart)
    G.Elements.clear();
  if (Definition && Definition->getInit())
    addCallbacks(*Definition->getInit(), 0, G);
  M.Globals.push_back(std::move(G));
  return It->second;
}
