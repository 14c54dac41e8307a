//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls to libraries and to code that we cannot see.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

/// An MPI routine outside the model only writes its results.
static void executeLocalRoutine(const ir::Instruction &I,
                                ArrayRef<Value> Arguments, State &S) {
  for (auto [V, Argument] : zip(Arguments, I.Arguments)) {
    if (Argument.IsReadOnly)
      continue;
    if (!Argument.ElementSize)
      S.escape(V.Tag == Value::Pointer ? V : Value());
    else
      S.clobber(V,
                Argument.IsReference
                    ? std::optional<Integer>(Argument.ElementSize)
                    : std::nullopt,
                Origin::Received);
  }
}

static void passToUnknown(const ir::Instruction &I, ArrayRef<Value> Arguments,
                          bool IsLibrary, bool SparesRequests, State &S) {
  for (auto [V, Argument] : zip(Arguments, I.Arguments)) {
    if (Argument.IsRead || Argument.IsWritten)
      accessMemory(I, V, std::nullopt, Argument.IsWritten, S);
    // It may be registering a handler for the end of the process.
    S.Life.MayHaveEnded |= V.Tag == Value::Function;
    const bool IsAddress = V.Tag == Value::Pointer || Argument.ElementSize;
    if (!IsAddress)
      S.escape(V);
    else if (IsLibrary && Argument.IsReference && Argument.ElementSize)
      S.expose(V, Argument.ElementSize, Argument.IsReadOnly);
    else if (Argument.IsReadOnly)
      S.expose(V, std::nullopt, /*IsReadOnly=*/true);
    else if (const Value Pointer = S.asPointer(V);
             Pointer.Tag == Value::Pointer) {
      S.mutableContents(Pointer.Id);
      // It may copy a request that it takes for an integer.
      S.escape(Pointer,
               SparesRequests &&
                   !S.context().PC.Function->Dialect.PassesByReference);
    }
  }
}

RoutineCall mpitidy::prepareCall(const ir::Instruction &I,
                                 const Routine &Callee, const State &S) {
  assert(I.Arguments.size() == Callee.Roles.size() &&
         "each argument needs a role");
  RoutineCall Call{Callee, I, S.context().siteOf(I, &Callee)};
  for (const ir::Operand O : drop_begin(I.Operands))
    Call.Arguments.push_back(evaluate(O, S));
  describeBuffers(Call, S);
  return Call;
}

/// What a call that we do not follow returns.
static Value resultOf(const ir::Instruction &I, const Value &Callee,
                      ArrayRef<Value> Arguments, const State &S) {
  Context &Ctx = S.context();
  const Integer Text = Arguments.empty() ? 0 : S.asNumber(Arguments.front());
  if (Callee.Tag == Value::Function && Ctx.IsFromMain &&
      parsesInteger(Ctx.Code.function(Callee.Id).Name) &&
      !I.Arguments.empty() && !I.Arguments.front().IsText)
    if (const std::optional<int64_t> Given =
            Ctx.Math.traits(Text).Varies == Variance::Same
                ? Ctx.Inputs.parse(Ctx.siteOf(I), Text)
                : Ctx.Inputs.read(Ctx.siteOf(I), 0))
      return Value::number(*Given);
  // All ranks read the same from the command line.
  if (Callee.Tag == Value::Function &&
      isParser(Ctx.Code.function(Callee.Id).Name) && !Text.isConstant() &&
      Ctx.Math.traits(Text).Varies == Variance::Same && Ctx.IsFromMain)
    return Value::number(
        Ctx.Math.content(Ctx.CommandLine, ~Ctx.siteOf(I) >> 1, Text, {}));
  return Value::number(Ctx.Math.fresh(Origin::Unseen));
}

void mpitidy::executeCall(const ir::Instruction &I, State &S, States &Forks) {
  Context &Ctx = S.context();
  const Value Callee = evaluate(I.Operands[0], S);
  SmallVector<Value, 12> Arguments;
  for (const ir::Operand O : drop_begin(I.Operands))
    Arguments.push_back(evaluate(O, S));

  ir::Function::Kind Kind = ir::Function::Unseen;
  const Routine *MPI = nullptr;
  std::optional<Primitive> Library;
  if (Callee.Tag == Value::Function) {
    Kind = Ctx.Code.function(Callee.Id).Tag;
    MPI = Ctx.Code.routine(Callee.Id);
    Library = Ctx.Code.primitive(Callee.Id);
  }
  // The front end prepares a primitive only where it is called by name.
  if (Kind == ir::Function::Modelled &&
      (MPI ? MPI->Roles.size() != Arguments.size()
           : I.Operands[0].Tag != ir::Operand::Function))
    Kind = ir::Function::Unseen;

  const size_t FirstFork = Forks.size();
  Value Result;
  if (Kind != ir::Function::Modelled) {
    const bool Spares = Callee.Tag == Value::Function &&
                        Ctx.Code.function(Callee.Id).SparesRequests;
    passToUnknown(I, Arguments, Kind == ir::Function::Library, Spares, S);
    // A library may call a function back, at once or on another thread.
    const bool MayCallBack = any_of(Arguments, [&](const Value &V) {
      return V.Tag == Value::Function &&
             (Ctx.Code.communicates(V.Id) ||
              (Ctx.Code.function(V.Id).Tag == ir::Function::Unseen &&
               !Ctx.Code.function(V.Id).IsSilent));
    });
    if (Kind != ir::Function::Library || MayCallBack) {
      const bool IsSilent = !MayCallBack && Callee.Tag == Value::Function &&
                            Ctx.Code.function(Callee.Id).IsSilent;
      notify(S, &Observer::unseenCodeRan, Ctx.siteOf(I), !IsSilent, S);
      S.runUnseenCode(Spares && !MayCallBack, IsSilent);
    }
    Result = resultOf(I, Callee, Arguments, S);
  } else if (MPI) {
    Result = executeRoutine(prepareCall(I, *MPI, S), S, Forks);
  } else if (Library) {
    Result = executePrimitive(*Library, I, Arguments, S);
  } else {
    executeLocalRoutine(I, Arguments, S);
    Result = Value::number(Ctx.Math.fresh(Origin::Received));
  }
  if (!I.Result)
    return;
  S.setTemp(I.Result, Result);
  for (State &Fork : drop_begin(Forks, FirstFork))
    Fork.setTemp(I.Result, Result);
}
