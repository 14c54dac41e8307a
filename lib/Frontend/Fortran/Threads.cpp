//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// OpenMP's constructs, and the copies that their threads have of variables.
/// (OpenMP 5.2, "Data-Sharing Attribute Clauses".)
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Opcode;
using ir::Operand;

void ProcedureLowering::meetThreads(ThreadEvent Event,
                                    const Statement &Directive) {
  // One directive may begin two constructs.
  call(Primitive::MeetThreads,
       {Operand::number(int64_t(Event)),
        Operand::number(2 * int64_t(Directive.Loc) + Directive.Depth % 2)});
}

std::optional<Operand> ProcedureLowering::privateCopy(const Variable &V) const {
  for (const ThreadScope &Scope : llvm::reverse(ThreadScopes))
    for (const auto &[Original, Copy] : Scope.Privates)
      if (Original == &V)
        return Copy;
  return std::nullopt;
}

/// The original goes on to stand for all copies, so it no longer counts as
/// shared. Memory that is not a local's own has no such mark.
void ProcedureLowering::markCopied(const Variable &V,
                                   const Statement &Directive) {
  if (privateCopy(V))
    return;
  const Operand Local = Locals.lookup(&V);
  // An array may have one local for its descriptor, and one for its data.
  for (ir::Local &Each : F.Locals)
    if (Each.Loc == V.Loc && Each.Name == Unit.text(V.Name) &&
        Each.Threads == ir::Local::Shared)
      Each.Threads = ir::Local::Copied;
  if (Local.Tag == Operand::Local ? ByAddress.contains(&V) || hasDescriptor(V)
                                  : V.Lives != Variable::Automatic)
    meetThreads(ThreadEvent::Unknown, Directive);
}

void ProcedureLowering::privatize(const Variable &V,
                                  const Statement &Directive) {
  // A block construct within this one has yet to declare it.
  if (V.Lives == Variable::Automatic && !Locals.contains(&V))
    return;
  const int64_t Size = storageSize(V);
  // An internal procedure may get either the copy or the original.
  if (!Size || hasDescriptor(V) || V.Of->HasDefaults || V.Of->HasFinal ||
      V.IsReadOnly || V.Lives == Variable::Unknown ||
      V.Lives == Variable::Alias ||
      llvm::is_contained((P.Host ? *P.Host : P).Shared, &V))
    return markCopied(V, Directive);
  const Operand Copy = newLocal(V.Name, Directive.Loc, Size);
  F.Locals[Copy.Value].Threads = ir::Local::Private;
  emit(Opcode::Begin, {Copy, Operand::number(Size)});
  ThreadScopes.back().Privates.emplace_back(&V, Copy);
}

void ProcedureLowering::lowerDirective(const Statement &S) {
  while (S.Event == ThreadEvent::End && !ThreadScopes.empty() &&
         ThreadScopes.back().Start->Depth >= S.Depth) {
    for (const Operand Copy :
         llvm::make_second_range(ThreadScopes.back().Privates))
      emit(Opcode::End, Copy);
    ThreadScopes.pop_back();
  }
  meetThreads(S.Event, S);
  if (S.Event == ThreadEvent::Quiet)
    return;
  for (const Variable *V : S.Copied)
    markCopied(*V, S);
  if (S.Event > ThreadEvent::Exclusive)
    return;
  ThreadScopes.push_back({&S});
  for (const Variable *V : S.Declared)
    privatize(*V, S);
}

const Statement *ProcedureLowering::enterLoop(const Statement &Loop) {
  if (ThreadScopes.empty())
    return nullptr;
  ThreadScope &Scope = ThreadScopes.back();
  // Counters are private without a clause.
  if (const Variable *Counter =
          Loop.Outputs.empty() ? nullptr : Loop.Outputs[0]->wholeVariable())
    markCopied(*Counter, *Scope.Start);
  return Scope.Start->Event == ThreadEvent::Loop &&
                 !std::exchange(Scope.HasLoop, true)
             ? Scope.Start
             : nullptr;
}
