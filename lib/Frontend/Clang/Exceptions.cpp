//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An exception that its own function catches is a jump. Any other ends the
/// path, and the summaries look for its handler among the callers.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "Spelling.h"
#include "clang/AST/ParentMap.h"

using namespace clang;
using namespace mpitidy;
using ir::Opcode;

static bool catches(const CXXCatchStmt &Handler, QualType Thrown,
                    const ASTContext &AST) {
  if (!Handler.getExceptionDecl())
    return true;
  const QualType Caught = Handler.getCaughtType().getNonReferenceType();
  const CXXRecordDecl *Derived = Thrown->getAsCXXRecordDecl();
  const CXXRecordDecl *Base = Caught->getAsCXXRecordDecl();
  return AST.hasSameUnqualifiedType(Caught, Thrown) ||
         (Derived && Base && Derived->isDerivedFrom(Base));
}

/// Finds the handler for \p E, and the variables that die on the way there.
static const CXXCatchStmt *
findHandler(const CXXThrowExpr &E, const FunctionDecl &FD,
            SmallVectorImpl<const VarDecl *> &Dying) {
  const ParentMap Parents(FD.getBody());
  for (const Stmt *Inner = &E; const Stmt *Outer = Parents.getParent(Inner);
       Inner = Outer) {
    if (const auto *Try = dyn_cast<CXXTryStmt>(Outer);
        Try && Inner == Try->getTryBlock())
      for (unsigned Index = 0; Index != Try->getNumHandlers(); ++Index)
        if (catches(*Try->getHandler(Index), E.getSubExpr()->getType(),
                    FD.getASTContext()))
          return Try->getHandler(Index);
    const size_t Nested = Dying.size();
    for (const Stmt *Earlier : Outer->children()) {
      if (Earlier == Inner)
        break;
      if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Earlier))
        for (const Decl *D : Declarations->decls())
          if (const auto *Var = dyn_cast<VarDecl>(D);
              Var && Var->hasLocalStorage())
            Dying.insert(Dying.begin() + Nested, Var);
    }
  }
  return nullptr;
}

void FunctionBuilder::findHandlers(const CFG &Graph) {
  for (const CFGBlock *Dispatch : Graph.try_blocks()) {
    const auto *Try =
        dyn_cast_or_null<CXXTryStmt>(Dispatch->getTerminatorStmt());
    for (SmallVector<const Stmt *> Work{Try ? Try->getTryBlock() : nullptr};
         !Work.empty();) {
      const Stmt *S = Work.pop_back_val();
      if (!S || isa<CXXTryStmt>(S))
        continue;
      if (isa<CallExpr, CXXConstructExpr>(S))
        Handlers[S] = Blocks.lookup(Dispatch);
      llvm::append_range(Work, S->children());
    }
  }
}

void FunctionBuilder::lowerThrow(const CXXThrowExpr &E) {
  SmallVector<const VarDecl *> Dying;
  const CXXCatchStmt *Handler =
      E.getSubExpr() ? findHandler(E, FD, Dying) : nullptr;
  const auto Target = llvm::find_if(Blocks, [&](const auto &Entry) {
    return Handler && Entry.first->getLabel() == Handler;
  });
  if (Target == Blocks.end()) {
    emit(Opcode::Abort, {}).Throws = true;
    return;
  }
  if (mentionsRequest(*E.getSubExpr()) ||
      E.getSubExpr()->getType()->isPointerType())
    opaque("thrown object", operand(E.getSubExpr()));
  for (const VarDecl *Var : Dying) {
    if (Var->getType().isDestructedType())
      destroy(variable(*Var), Var->getType());
    emit(Opcode::End, local(*Var));
  }
  goTo(Target->first);
}
