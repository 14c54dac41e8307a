//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lists the fields of the IR once, for all that stores, renumbers or hashes
/// it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_WALK_H
#define MPI_TIDY_IR_WALK_H

#include "mpi-tidy/IR/IR.h"

namespace mpitidy::ir {

/// \p Visitor is given each field by reference, through the method for its
/// kind: number, choice, string, optional or list, or for an index into a table
/// of the module text, location, type, function, global or field. The fields
/// are const if \p IsConst.
template <typename Visitor, bool IsConst> class Walker {
  template <typename T> using Ref = std::conditional_t<IsConst, const T, T> &;

public:
  explicit Walker(Visitor &V) : V(V) {}

  void walk(Ref<Operand> O) {
    V.choice(O.Tag, Operand::Function);
    if (O.Tag == Operand::Function)
      V.function(O.Value);
    else if (O.Tag == Operand::Global)
      V.global(O.Value);
    else
      V.number(O.Value);
  }

  void walk(Ref<Excerpt> E) {
    V.location(E.Begin);
    numbers(E.Length, E.MaxLength);
  }

  void walk(Ref<Argument> A) {
    V.text(A.Name);
    V.optional(A.Variable);
    V.type(A.Pointee);
    walk(A.Source);
    numbers(A.ElementSize, A.Forwarded, A.IsAddress, A.IsReadOnly, A.IsRead,
            A.IsWritten, A.IsText, A.IsReference, A.IsNarrowed,
            A.IsNarrowProduct, A.IsConfigurable);
  }

  void walk(Ref<Instruction> I) {
    V.choice(I.Code, Opcode::Abort);
    walkAll(I.Operands);
    V.location(I.Loc);
    if (I.isTerminator()) {
      numbers(I.Targets[0], I.Targets[1], I.Throws);
      return;
    }
    V.number(I.Result);
    V.text(I.Name);
    V.field(I.Member);
    if (I.Code == Opcode::Call) {
      walkAll(I.Arguments);
      V.number(I.Targets[0]);

      return;
    }
    V.choice(I.Op, Operator::Not);
    V.choice(I.Type, Scalar::Untracked);
    V.type(I.Pointee);
    numbers(I.Size, I.IsVolatile);
  }

  void walk(Ref<Block> B) { walkAll(B); }

  void walk(Ref<Local> L) {
    V.choice(L.Threads, Local::Private);
    V.text(L.Name);
    V.location(L.Loc);
    numbers(L.Size, L.IsArgument, L.CanBeReference);
  }

  /// Leaves out what matters only to the linker.
  void walkCode(Ref<Function> F) {
    V.string(F.Name);
    V.choice(F.Tag, Function::Modelled);
    numbers(F.Dialect.CountsFromOne, F.Dialect.PassesByReference,
            F.Dialect.NamesMain, F.Dialect.CollectsObjects);
    V.optional(F.Communicator);
    numbers(F.ReachesMPI, F.IsTracked, F.IsSilent, F.SparesRequests, F.IsMain,
            F.HasStaticObjects, F.NumParameters);
    walkAll(F.Locals);
    walkAll(F.Blocks);
  }

  void walk(Ref<Function> F) {
    walkCode(F);
    V.string(F.Symbol);
    V.location(F.Loc);
    numbers(F.HasBody, F.IsWeak, F.IsHelper);
    V.list(F.Uses);
    for (auto &Used : F.Uses)
      V.function(Used);
    V.list(F.Implements);
    for (auto &Method : F.Implements)
      V.field(Method);
  }

  void walk(Ref<Global::Element> E) {
    numbers(E.Offset, E.Size);
    walk(E.Value);
  }

  void walk(Ref<Global> G) {
    V.text(G.Name);
    V.string(G.Symbol);
    V.location(G.Loc);
    numbers(G.Size, G.IsDefined, G.IsInternal, G.HoldsRequests, G.IsConstant,
            G.HasKnownStart, G.HasSeveralStarts, G.IsSetWithMPI, G.IsShared);
    walkAll(G.Elements);
    V.list(G.Callbacks);
    for (auto &[Holder, Callee] : G.Callbacks) {
      V.field(Holder);
      V.function(Callee);
    }
  }

  void walk(Ref<Type::Member> M) {
    V.type(M.Type);
    numbers(M.Offset, M.Count);
  }

  void walk(Ref<Type> T) {
    V.choice(T.Tag, Type::Record);
    V.text(T.Name);
    V.text(T.PlainName);
    V.number(T.Size);
    walkAll(T.Members);
  }

  void walk(Ref<Location> L) {
    V.text(L.File);
    V.text(L.Token);
    V.location(L.Spelling);
    V.location(L.Expansion);
    V.location(L.Generated);
    numbers(L.Offset, L.Line, L.Column, L.IsMacroArgument, L.IsInSystemHeader);
  }

  void walk(Ref<Field> H) {
    V.string(H.Symbol);
    V.text(H.Name);
    V.location(H.Loc);
    V.number(H.IsSealed);
  }

  void walk(Ref<MPICall> C) {
    V.location(C.Loc);
    V.choice(C.Tag, MPICall::Omitted);
  }

  void walk(Ref<Correction> C) {
    V.location(C.Call);
    walk(C.Old);
    V.text(C.New);
  }

  void walk(Ref<Gap> G) {
    V.choice(G.Kind, GapKind::Last);
    V.location(G.Loc);
    V.string(G.Subject);
  }

  void walk(Ref<std::string> Text) { V.string(Text); }

  void walkTarget(Ref<Module> M) {
    numbers(M.PointerSize, M.LongSize, M.LongDoubleSize);
    V.optional(M.StatusSource);
    V.optional(M.StatusTag);
  }

  /// The sizes of all tables come first, so that an index can be checked when
  /// it is met.
  void walk(Ref<Module> M) {
    walkTarget(M);
    V.number(M.RunsBeforeMain);
    walkAll(M.Texts, M.Locations, M.Types, M.Globals, M.Functions, M.Fields,
            M.Calls, M.Gaps, M.Corrections);
  }

private:
  template <typename... Types> void numbers(Types &...Fields) {
    (V.number(Fields), ...);
  }

  template <typename... Types> void walkAll(Types &...Lists) {
    auto WalkEach = [this](auto &List) {
      for (auto &Element : List)
        this->walk(Element);
    };
    (V.list(Lists), ...);
    (WalkEach(Lists), ...);
  }

  Visitor &V;
};

/// The base of a visitor that attends to some kinds of field only.
struct FieldIgnorer {
  template <typename T> void number(T &) {}
  template <typename T, typename Last> void choice(T &, Last) {}
  template <typename T> void string(T &) {}
  template <typename T> void optional(T &) {}
  template <typename T> void list(T &) {}
  template <typename T> void text(T &) {}
  template <typename T> void location(T &) {}
  template <typename T> void type(T &) {}
  template <typename T> void function(T &) {}
  template <typename T> void global(T &) {}
  template <typename T> void field(T &) {}
};

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_WALK_H
