//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A Fortran source with its names resolved, reduced to what lowering needs. It
/// keeps Flang's headers, which take a minute to compile, out of the lowering.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_SYNTAX_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_SYNTAX_H

#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Model/Library.h"
#include <deque>

namespace mpitidy::fortran {

struct Expr;
struct Procedure;
class SourceText;
struct Variable;

struct Type {
  enum Kind : uint8_t {
    Unknown,
    Integer,
    Logical,
    Real,
    Complex,
    Character,
    /// A type of mpi_f08 that wraps an integer, or a C pointer.
    Handle,
    Derived,
  };

  /// Whether the analysis follows its values.
  bool isTracked() const {
    return Tag == Integer || Tag == Logical || Tag == Handle;
  }
  bool mayHoldHandles() const { return isTracked() || Tag == Derived; }

  Kind Tag = Unknown;
  /// In bytes, or 0 if that is not fixed.
  int64_t Size = 0;
  std::string Name;
  std::vector<const Variable *> Components;
  /// Whether its objects start with values, and whether they end with a call.
  bool HasDefaults = false, HasFinal = false;
  /// Whether it has allocatable components, which an assignment copies.
  bool OwnsMemory = false;
};

struct Bounds {
  /// Null where the declaration leaves it open.
  const Expr *Lower = nullptr, *Upper = nullptr;
};

struct Variable {
  enum Storage : uint8_t {
    /// Undeclared, or sharing its memory in a way that we do not follow.
    Unknown,
    Automatic,
    Dummy,
    /// Saved, or in a module or common block.
    Static,
    Component,
    /// The name in an associate construct.
    Alias,
  };

  /// Whether its data is elsewhere, and can move.
  bool isIndirect() const { return IsAllocatable || IsPointer; }

  std::string Name;
  ir::LocationId Loc = 0;
  Storage Lives = Unknown;
  const Type *Of = nullptr;
  std::vector<Bounds> Shape;
  bool IsAllocatable = false, IsPointer = false, IsAssumedShape = false;
  bool IsByValue = false, IsReadOnly = false, IsOptional = false,
       IsPolymorphic = false, IsOutput = false;
  /// Whether it may be reached in other ways: a target, volatile or
  /// asynchronous.
  bool IsTarget = false;
  /// For a static one, whether it is known not to be threadprivate.
  bool IsShared = false;
  /// Whether it has a name of MPI's, and nothing declares it.
  bool IsUndeclared = false;
  /// Within its type or its common block.
  int64_t Offset = 0;
  /// For a static one or a component, the name by which all units know it, if
  /// they do.
  std::string Symbol;
  bool IsInCommon = false, IsDefinedHere = false;
  const Expr *Initial = nullptr;
  /// The procedure that an automatic variable or dummy argument belongs to.
  const Procedure *Owner = nullptr;
};

struct Subscript {
  bool IsRange = false;
  /// An index is in Lower. A range may lack any of them.
  const Expr *Lower = nullptr, *Upper = nullptr, *Stride = nullptr;
};

/// A variable or component, and the subscripts that follow it.
struct Part {
  const Variable *Var;
  std::vector<Subscript> Subscripts;
};

struct Argument {
  std::string Keyword;
  const Expr *Value;
};

struct Expr {
  enum Kind : uint8_t {
    /// Some function of its operands.
    Unknown,
    Number,
    /// One of MPI's, with the model's value.
    Constant,
    Text,
    Designator,
    Call,
    /// An array constructor whose operands are its elements.
    List,
    Operation,
  };

  /// Null unless it is just the name of a variable.
  const Variable *wholeVariable() const {
    return Parts.size() == 1 && Parts[0].Subscripts.empty() ? Parts[0].Var
                                                            : nullptr;
  }

  Kind Tag = Unknown;
  const Type *Of = nullptr;
  int Rank = 0;
  /// For a call to MPI, End is that of its last character.
  ir::LocationId Loc = 0, End = 0;
  std::string Spelling;
  int64_t Value = 0;
  /// With logical operands, And and Or are those of logic.
  ir::Operator Op = ir::Operator::Add;
  std::vector<const Expr *> Operands;
  std::vector<Part> Parts;
  bool IsSubstring = false;
  /// Whether the compiler can work out its value.
  bool IsConstant = false;
  /// Whether a call or number may denote a variable after all: the target of a
  /// pointer, or an element of a constant or undeclared array.
  bool MayBeVariable = false;
  /// Whether it is the name of an internal procedure.
  bool NamesInternal = false;
  /// Null if it is chosen at run time. With a binding, an overrider may be.
  const Procedure *Callee = nullptr;
  std::string Binding;
  std::vector<Argument> Arguments;
};

struct Statement;
using Block = std::vector<const Statement *>;

struct Statement {
  enum Kind : uint8_t {
    /// Reads Inputs, changes Outputs, and may go to one of Labels.
    Other,
    /// Outputs[0] = Inputs[0], and the same with =>, where the subscripts of
    /// the output are its bounds.
    Assign,
    Point,
    /// Inputs[0] is the call. It may return to one of Labels.
    Call,
    /// The subscripts of each output are its bounds. Inputs[0] is a source.
    /// Here and for Deallocate, Bodies[0] follows if there is one.
    Allocate,
    Deallocate,
    Nullify,
    /// If Inputs[0], Bodies[0], or else Bodies[1].
    If,
    /// Counts Outputs[0] by Inputs: from, to, step. Without an output,
    /// Inputs[0] is the condition, if there is one.
    Loop,
    /// Bodies[0], in which Declared live. Those that are aliases stand for
    /// Inputs.
    Scope,
    /// To one of Labels, or for Exit and Cycle by Name.
    GoTo,
    Exit,
    Cycle,
    Return,
    Stop,
    /// An OpenMP directive, which does Event to its construct at Depth.
    Threads,
  };

  Kind Tag = Other;
  ir::LocationId Loc = 0, End = 0;
  /// 0 for none.
  uint64_t Label = 0;
  /// That of a construct, or for Other what we could not lower.
  std::string Name;
  std::vector<const Expr *> Inputs, Outputs;
  /// Whether it may leave any element of these alone.
  bool IsMasked = false;
  /// Whether it reads its outputs from a file or a text.
  bool IsInput = false;
  ThreadEvent Event = ThreadEvent::Unknown;
  unsigned Depth = 0;
  std::vector<uint64_t> Labels;
  std::vector<Block> Bodies;
  /// For Threads, those of which each thread has a copy that starts unset.
  std::vector<const Variable *> Declared;
  /// For Threads, those whose copies start from the original or end up in it.
  std::vector<const Variable *> Copied;
};

struct Procedure {
  enum Kind : uint8_t {
    /// Declared elsewhere, or not at all.
    External,
    Intrinsic,
    Defined,
    Main,
  };

  std::string Name, Symbol;
  Kind Tag = External;
  ir::LocationId Loc = 0, End = 0;
  /// Whether Dummies is known.
  bool HasInterface = false;
  bool IsElemental = false;
  std::vector<const Variable *> Dummies, Locals;
  const Variable *Result = nullptr;
  Procedure *Host = nullptr;
  /// The type-bound procedures that it implements.
  std::vector<std::string> Bindings;
  /// The host's variables that its internal procedures name.
  std::vector<const Variable *> Shared;
  /// Whether its MPI routines are those of mpi_f08.
  bool UsesModule2008 = false;
  /// Whether a missing module may declare what it calls.
  bool MayLackInterfaces = false;
  /// Whether it has a syntax error, several entries or an assigned goto.
  bool IsUnreadable = false;
  Block Body;
};

/// Owns the nodes. Texts and locations go straight into the module.
struct Tree {
  std::deque<Type> Types;
  std::deque<Variable> Variables;
  std::deque<Expr> Expressions;
  std::deque<Statement> Statements;
  std::deque<Procedure> Procedures;
  /// That of a default integer.
  int64_t IntegerSize = 4;
};

/// Adds the functions and globals of \p Syntax to \p M.
void lower(const Tree &Syntax, const SourceText &Text, ir::Module &M);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_SYNTAX_H
