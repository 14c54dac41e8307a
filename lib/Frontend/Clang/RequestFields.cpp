//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RequestFields.h"
#include "FunctionBuilder.h"
#include "Spelling.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace mpitidy;

namespace {

/// Any mention of a field counts as a read, unless the expression around it
/// has accounted for it first.
class FieldFinder {
public:
  FieldFinder(ModuleBuilder &Module, ir::Module &M) : Module(Module), M(M) {}

  void scan(const FunctionDecl &FD);
  void scan(const Stmt *Root);

private:
  ir::Field *field(const ValueDecl *D);
  ir::Field *field(const Expr *Mention);
  void visit(const Stmt &S);
  void visitCall(const CallExpr &Call);
  void visitAssignment(const BinaryOperator &Assignment);
  void readFields(const RecordDecl *Record);
  void excuse(const Expr &E);

  ModuleBuilder &Module;
  ir::Module &M;
  const FunctionDecl *Caller = nullptr;
  llvm::DenseMap<const ValueDecl *, std::optional<uint32_t>> Indices;
  llvm::DenseSet<const Expr *> Excused;
};

} // namespace

/// The request, array or pointer that \p E is a part of, or leads to.
static const Expr *mentionIn(const Expr *E) {
  while (true) {
    E = strip(E)->IgnoreParenCasts();
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
    const auto *Method = dyn_cast<CXXMemberCallExpr>(E);
    if (Unary &&
        (Unary->getOpcode() == UO_AddrOf || Unary->getOpcode() == UO_Deref))
      E = Unary->getSubExpr();
    else if (Binary && Binary->isAdditiveOp())
      E = Binary->getLHS();
    else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
      E = Subscript->getBase();
    else if (Operator && Operator->getOperator() == OO_Subscript)
      E = Operator->getArg(0);
    else if (Method && Method->getMethodDecl() &&
             isStandard(*Method->getMethodDecl()))
      E = Method->getImplicitObjectArgument();
    else
      return E;
  }
}

/// Whether \p E gives no memory that could be reached in another way.
static bool isFresh(const Expr &E) {
  const Expr *Bare = strip(&E)->IgnoreParenCasts();
  const bool IsUntyped = Bare->getType()->isVoidPointerType() ||
                         (Bare->getType()->isPointerType() &&
                          Bare->getType()->getPointeeType()->isCharType());
  const auto *Call = dyn_cast<CallExpr>(Bare);
  if (!Call || !IsUntyped)
    return isa<CXXNewExpr>(Bare);
  // A function that is given memory may return a part of it.
  const FunctionDecl *Callee = Call->getDirectCallee();
  return Callee && (asPrimitive(*Callee) == Primitive::Reallocate ||
                    llvm::none_of(Call->arguments(), [](const Expr *Given) {
                      return Given->getType()->isPointerType() &&
                             !isa<StringLiteral>(Given->IgnoreParenImpCasts());
                    }));
}

static bool isNull(const Expr &E, ASTContext &AST) {
  return isa<ImplicitValueInitExpr>(E) ||
         E.isNullPointerConstant(AST, Expr::NPC_NeverValueDependent);
}

ir::Field *FieldFinder::field(const ValueDecl *D) {
  const auto *Var = dyn_cast<VarDecl>(D);
  const auto *Field = dyn_cast<FieldDecl>(D);
  if (!Field && !(Var && Var->hasGlobalStorage()))
    return nullptr;
  auto [It, IsNew] = Indices.try_emplace(D);
  if (IsNew && holdsRequests(D->getType()) && !isSystemCode(*D)) {
    It->second = Module.field(*D);
    ir::Field &H = M.Fields[*It->second];
    // Namesakes share their uses, which errs towards silence.
    if (Field) {
      const RecordDecl &Record = *Field->getParent();
      H.IsRead |= Record.isUnion() || Record.isAnonymousStructOrUnion() ||
                  Record.isLambda();
    }

    H.Loc = Module.location(D->getLocation());
    H.IsOwned |= !pointsToRequests(D->getType());
  }
  return It->second ? &M.Fields[*It->second] : nullptr;
}

ir::Field *FieldFinder::field(const Expr *Mention) {
  if (const auto *Member = dyn_cast<MemberExpr>(Mention))
    return field(Member->getMemberDecl());
  const auto *Ref = dyn_cast<DeclRefExpr>(Mention);
  return Ref ? field(Ref->getDecl()) : nullptr;
}

void FieldFinder::excuse(const Expr &E) {
  if (const Expr *Mention = mentionIn(&E); field(Mention))
    Excused.insert(Mention);
}

void FieldFinder::readFields(const RecordDecl *Record) {
  if (Record)
    for (const FieldDecl *Field : Record->fields())
      if (ir::Field *H = field(Field))
        H->IsRead = true;
}

void FieldFinder::visitAssignment(const BinaryOperator &Assignment) {
  const Expr &Target = *Assignment.getLHS();
  ir::Field *H = field(mentionIn(&Target));
  if (!H)
    return;
  const bool IsPointer = pointsToRequests(Target.getType());
  const bool IsAllocation = IsPointer && isFresh(*Assignment.getRHS());
  H->IsOwned |= IsAllocation;
  if (!IsPointer || IsAllocation || isNull(*Assignment.getRHS(), Module.AST))
    excuse(Target);
}

void FieldFinder::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (Callee && isSystemCode(*Callee)) {
    // A template may name the fields of what it is given. The C library does
    // not.
    const bool IsGeneric =
        Callee->isTemplateInstantiation() && !isStandard(*Callee);
    for (const Expr *Argument : Call.arguments()) {
      if (IsGeneric)
        readFields(Argument->getType()
                       ->getPointeeOrArrayElementType()
                       ->getAsRecordDecl());
      else if (isa<CastExpr>(Argument))
        Excused.insert(Argument);
    }
  }
  if (!Callee || !Caller || !Callee->getIdentifier() ||
      (Method && Method->isVirtual()))
    return;
  if (const auto *OnObject = dyn_cast<CXXMemberCallExpr>(&Call);
      OnObject && isStandard(*Callee)) {
    if (llvm::is_contained({VectorMethod::Size, VectorMethod::Empty,
                            VectorMethod::Reserve, VectorMethod::Append,
                            VectorMethod::Resize, VectorMethod::Assign,
                            VectorMethod::Clear},
                           findVectorMethod(Callee->getName())) &&
        !Call.isGLValue())
      excuse(*OnObject->getImplicitObjectArgument());
    return;
  }
  const unsigned Hidden =
      isAggregate(Callee->getReturnType()) + isa<CXXMemberCallExpr>(Call);
  const Routine *R = asRoutine(*Callee, Module.names());
  for (auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
    const Expr *Mention = mentionIn(Argument);
    const ir::Field *H = field(Mention);
    if (!H)
      continue;
    Excused.insert(Mention);
    if (asPrimitive(*Callee) == Primitive::Release)
      continue;
    M.FieldArguments.push_back({ir::FieldId(H - M.Fields.data()),
                                uint32_t(Module.function(*Caller).Value),
                                uint32_t(Module.function(*Callee).Value),
                                uint32_t(Hidden + Index),
                                Module.location(Call.getBeginLoc())});
    // A count may run on from one field into the next.
    const auto *Member = dyn_cast<MemberExpr>(Mention);
    if (Member && isRequest(Member->getType()) && R &&
        R->find(role::Requests) == Index)
      readFields(
          dyn_cast<RecordDecl>(Member->getMemberDecl()->getDeclContext()));
  }
}

void FieldFinder::visit(const Stmt &S) {
  if (isa<MemberExpr, DeclRefExpr>(S)) {
    if (ir::Field *H = field(cast<Expr>(&S)))
      H->IsRead |= !Excused.contains(cast<Expr>(&S));
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    visitCall(*Call);
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S)) {
    excuse(*Delete->getArgument());
  } else if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    const QualType From = Cast->getSubExpr()->getType();
    const RecordDecl *Record =
        Cast->getCastKind() == CK_BitCast && From->isPointerType()
            ? From->getPointeeType()->getAsRecordDecl()
            : nullptr;
    if (holdsRequests(Cast->getType()))
      readFields(Record);
    else if (Record && !Record->field_empty() && !Excused.contains(Cast))
      // The address of an object is that of its first field.
      if (ir::Field *H = field(*Record->field_begin()))
        H->IsRead = true;
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    if (const auto *Parts =
            dyn_cast<DecompositionDecl>(*Declarations->decl_begin()))
      readFields(Parts->getType().getNonReferenceType()->getAsRecordDecl());
  } else if (!isa<Expr>(S)) {
    // Only here is the value of an assignment sure to go unused.
    for (const Stmt *Child : S.children())
      if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Child);
          Assignment && Assignment->getOpcode() == BO_Assign &&
          !isa<ReturnStmt>(S))
        visitAssignment(*Assignment);
  }
}

void FieldFinder::scan(const Stmt *Root) {
  for (SmallVector<const Stmt *, 64> Work{Root}; !Work.empty();) {
    const Stmt *S = Work.pop_back_val();
    if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
      continue;
    visit(*S);
    if (const auto *Region = dyn_cast<CapturedStmt>(S))
      Work.push_back(Region->getCapturedStmt());
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      Work.push_back(Default->getExpr());
    llvm::append_range(Work, S->children());
  }
}

void FieldFinder::scan(const FunctionDecl &FD) {
  Caller = &FD;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&FD)) {
    for (const CXXCtorInitializer *Init : Constructor->inits()) {
      const FieldDecl *Field = Init->getMember();
      if (ir::Field *H = Field && pointsToRequests(Field->getType())
                             ? field(Field)
                             : nullptr) {
        H->IsOwned |= isFresh(*Init->getInit());
        H->IsRead |=
            !isFresh(*Init->getInit()) && !isNull(*Init->getInit(), Module.AST);
      }
      scan(Init->getInit());
    }
  }
  scan(FD.getBody());
  Caller = nullptr;
}

void mpitidy::findRequestFields(ArrayRef<const FunctionDecl *> Definitions,
                                ArrayRef<const Expr *> Initializers,
                                ModuleBuilder &Module, ir::Module &M) {
  FieldFinder Finder(Module, M);
  for (const FunctionDecl *FD : Definitions)
    Finder.scan(*FD);
  for (const Expr *Init : Initializers)
    Finder.scan(Init);
}
