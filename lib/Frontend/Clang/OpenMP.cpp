//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Marks where OpenMP constructs begin and end, which Clang's CFG flattens.
///
//===----------------------------------------------------------------------===//

#include "FunctionBuilder.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace mpitidy;
using ir::Operand;

static const VarDecl *listedLocal(const Stmt *Listed) {
  const auto *Ref = dyn_cast_or_null<DeclRefExpr>(Listed);
  const auto *Var = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  return Var && Var->hasLocalStorage() && !Var->getType()->isReferenceType()
             ? Var
             : nullptr;
}

/// Whether we follow what its clauses do to the data and order of its threads.
static bool isPlain(const OMPExecutableDirective &D) {
  return llvm::none_of(D.clauses(), [](const OMPClause *C) {
    if (isOpenMPPrivate(C->getClauseKind()))
      return !llvm::all_of(C->children(), [](const Stmt *Listed) {
        return listedLocal(Listed);
      });
    return isa<OMPDependClause, OMPIfClause, OMPCopyinClause,
               OMPCopyprivateClause>(C);
  });
}

static bool hasOneThread(const OMPExecutableDirective &D,
                         const ASTContext &AST) {
  const auto *Clause = D.getSingleClause<OMPNumThreadsClause>();
  Expr::EvalResult Result;
  return Clause && Clause->getNumThreads()->EvaluateAsInt(Result, AST) &&
         Result.Val.getInt() == 1;
}

/// What a directive begins besides a parallel region.
static std::optional<ThreadEvent> workOf(const OMPExecutableDirective &D) {
  if (isa<OMPSingleDirective, OMPSectionDirective>(D))
    return ThreadEvent::Share;
  if (isa<OMPForDirective, OMPParallelForDirective>(D))
    return ThreadEvent::Loop;
  if (isa<OMPMasterDirective, OMPMaskedDirective, OMPParallelMasterDirective,
          OMPParallelMaskedDirective>(D))
    return ThreadEvent::Master;
  if (isa<OMPCriticalDirective, OMPOrderedDirective, OMPAtomicDirective>(D))
    return ThreadEvent::Exclusive;
  if (!isa<OMPTaskDirective>(D))
    return std::nullopt;
  return D.hasClausesOfKind<OMPDependClause>() ||
                 D.hasClausesOfKind<OMPIfClause>()
             ? ThreadEvent::OrderedTask
             : ThreadEvent::Task;
}

void FunctionBuilder::mark(ThreadEvent Event, const Stmt &Directive,
                           bool IsRegion) {
  const int64_t Id =
      2 * int64_t(Module.location(Directive.getBeginLoc())) + IsRegion;
  const llvm::SaveAndRestore At(Loc, Directive.getBeginLoc());
  call(Primitive::MeetThreads,
       {Operand::number(int64_t(Event)), Operand::number(Id)});
}

void FunctionBuilder::prepareDirective(const OMPExecutableDirective &D) {
  if (!D.hasAssociatedStmt())
    return;
  SmallVector<const Stmt *> Work{D.getRawStmt()};
  if (const auto *Loop = dyn_cast<ForStmt>(Work.front());
      Loop && Loop->getInc() && isa<OMPLoopDirective>(D) && workOf(D))
    Increments[strip(Loop->getInc())] = &D;
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    Directives[S].push_back(&D);
    const auto *Inner = dyn_cast<OMPExecutableDirective>(S);
    if (!Inner)
      llvm::append_range(Work, S->children());
    else if (Inner->hasAssociatedStmt())
      Work.push_back(Inner->getRawStmt());
  }
}

/// The first statement of a construct to be lowered is the first to run.
void FunctionBuilder::markThreads(const Stmt &S) {
  for (const OMPExecutableDirective *D : Directives.lookup(&S)) {
    if (!Entered.insert(D).second)
      continue;
    if (!isPlain(*D))
      mark(ThreadEvent::Unknown, *D);
    if (isOpenMPParallelDirective(D->getDirectiveKind()) &&
        !hasOneThread(*D, AST)) {
      if (D->hasClausesOfKind<OMPIfClause>())
        mark(ThreadEvent::Condition, *D);
      mark(ThreadEvent::Parallel, *D, /*IsRegion=*/true);
    }
    if (const std::optional<ThreadEvent> Work = workOf(*D))
      mark(*Work, *D);
    for (const OMPClause *C : D->clauses())
      if (isOpenMPPrivate(C->getClauseKind()) && !isa<OMPPrivateClause>(C))
        for (const Stmt *Listed : C->children())
          if (const VarDecl *Var = listedLocal(Listed);
              Var && Locals.contains(Var))
            F.Locals[local(*Var).Value].Threads = ir::Local::Copied;
  }
  if (const Stmt *Loop = Increments.lookup(&S))
    mark(ThreadEvent::NextIteration, *Loop);

  // The CFG lists a directive after its body.
  const auto *D = dyn_cast<OMPExecutableDirective>(&S);
  if (!D)
    return;
  if (workOf(*D))
    mark(ThreadEvent::End, *D);
  if (isOpenMPParallelDirective(D->getDirectiveKind()))
    mark(ThreadEvent::End, *D, /*IsRegion=*/true);
  else if (isa<OMPTaskwaitDirective, OMPTaskgroupDirective>(D))
    mark(ThreadEvent::TaskWait, *D);
  else if (isa<OMPBarrierDirective>(D) ||
           (isOpenMPWorksharingDirective(D->getDirectiveKind()) &&
            !isa<OMPSectionDirective>(D) &&
            !D->hasClausesOfKind<OMPNowaitClause>()))
    mark(ThreadEvent::Barrier, *D);
}
