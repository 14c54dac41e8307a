//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers Julia to the IR.
///
/// Types are seldom written, so every value is one word: an integer, a handle,
/// or the address of an object. So is each element of an array, which is why
/// MPI is told the datatype only where that has the size of a word.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_JULIA_LOWERING_H
#define MPI_TIDY_LIB_FRONTEND_JULIA_LOWERING_H

#include "Definitions.h"
#include "mpi-tidy/IR/Writer.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/JuliaBinding.h"

namespace mpitidy::julia {

using ir::Opcode;
using ir::Operand;
using ir::Operator;

inline constexpr int64_t Word = 8;
/// MPI.jl turns each into the other.
inline constexpr Operand Nothing{Operand::Constant, constant::Undefined};

/// The words of an object. An array's are known whatever its type, and a
/// closure has its code first.
enum Slot : uint8_t {
  Data,
  Length,
  DatatypeSlot,
  Rows,
  Columns,
  Counts,
  Displacements,
  FirstField
};

/// A word, and what the text alone says of it.
struct Value {
  enum Kind : uint8_t {
    Unknown,
    Integer,
    Float,
    Text,
    Array,
    Range,
    Function,
    Type,
    Comm,
    Window,
    File,
    Request,
    Operation
  };

  Operand Op;
  Kind Is = Unknown;
  /// For a type or an array, MPI's datatype for it or its elements.
  int64_t Element = 0;
  /// Whether it is an array that indexing has just copied.
  bool IsCopy = false;
  /// For a function, its one method.
  const Method *Code = nullptr;
  /// The place that it was just read from, if any.
  Operand Address;
};

struct Variable {
  /// Holds the value, or if closures may change it, the address of that.
  Operand Place;
  bool IsBoxed = false, IsAssignedOnce = false;
  Value Known;
};

struct Argument {
  const Node *Source;
  Value Given;
  llvm::StringRef Keyword;
};

struct Arguments {
  const Argument *find(llvm::StringRef Keyword) const;

  std::vector<Argument> Positional, Keywords;
  /// Whether a splat hides which is which.
  bool IsSpread = false;
};

class UnitLowering : public ir::ModuleWriter {
public:
  UnitLowering(const Definitions &Names, ir::Module &M)
      : ModuleWriter(M), Names(Names) {}

  void run(const SourceFile &Root);

  ir::LocationId location(const Node &N);
  ir::TextId spelling(const Node &N);
  Operand function(const Method &Code);
  Operand reserveFunction();
  void define(Operand Id, ir::Function F);
  /// Code out of view. It leaves the program's communicators alone if \p
  /// IsSilent and \p Candidates do.
  Operand unseen(llvm::StringRef Name, bool IsSilent,
                 llvm::ArrayRef<const Method *> Candidates = {});
  Operand library(llvm::StringRef Name);
  Variable &global(const Entity &E, llvm::StringRef Name);
  /// The offset of a field in any object, and its identity if only one struct
  /// has it.
  std::pair<int64_t, ir::FieldId> member(llvm::StringRef Name);
  ir::TypeId type(int64_t Datatype);

  const Definitions &Names;
  std::deque<Method> Closures;

private:
  llvm::DenseMap<const Node *, ir::LocationId> Locations;
  llvm::DenseMap<const SourceFile *, std::vector<uint32_t>> LineStarts;
  llvm::DenseMap<const Method *, Operand> Functions;
  llvm::StringMap<Operand> Foreign;
  std::map<const Entity *, Variable> Globals;
  llvm::StringMap<int64_t> Slots;
  std::string Prefix;
  llvm::DenseMap<int64_t, ir::TypeId> Types;
};

/// Writes one function. Its first parameter is its closure, and the others are
/// those of its method, in their order.
class FunctionLowering : ir::FunctionWriter {
public:
  using Captures = std::vector<std::pair<llvm::StringRef, Variable>>;

  FunctionLowering(UnitLowering &Unit, ir::Function &F, const Module &Home)
      : FunctionWriter(Unit, F), Unit(Unit), Here{&Home} {}

  void lowerMethod(const Method &Code, const Captures &Captured = {});
  void lowerTopLevel(const Node &Tree);
  /// For code whose surroundings are unknown.
  void lowerFragment(const Node &Tree);

private:
  friend class RoutineLowering;
  using Body = llvm::function_ref<Value()>;

  struct Scope {
    const Scope *Outer = nullptr;
    /// Null for a name that is declared global.
    llvm::StringMap<Variable *> Variables;
  };
  /// Where names are looked up.
  struct Context {
    const Module *Home;
    Scope *Inner = nullptr;
    /// Within a macro's template: its definition, and the call and its context.
    const Node *Macro = nullptr, *Call = nullptr;
    const Context *Caller = nullptr;
  };
  struct Loop {
    ir::BlockId Next, After;
    size_t NumCleanups;
  };

  ir::LocationId locate(Opcode) override { return Loc; }

  // Variables.cpp
  void countAssignments(const Node &Tree);
  void start(const Node &Tree);
  void finish(Operand Result);
  Variable &declare(const Node &Name, Operand Place = {});
  void declareAssigned(const Node &Tree);
  Value inScope(Body Lower);
  Variable *local(llvm::StringRef Name) const;
  Variable *variable(const Node &Name);
  Meaning resolve(const Node &N) const;
  Operand addressOf(const Variable &V);
  Value read(const Node &Name);
  void assign(const Node &Target, const Value &V);
  Value closure(const Node &Definition);
  void obscure(const Node &Tree);

  // Expressions.cpp
  Value value(const Node &N);
  Value dispatch(const Node &N);
  Value named(const Meaning &M);
  Value field(Operand Object, llvm::StringRef Name);
  Value assignment(const Node &N);
  Value comparison(const Node &N);
  std::optional<Value> operation(llvm::StringRef Name,
                                 llvm::ArrayRef<Value> Operands);
  Operand compute(Operator Op, Operand A, Operand B = {});
  Operand load(Operand Address);
  void store(Operand Address, Operand V);
  Operand slot(Operand Object, int64_t Index) {
    return member(Object, Index * Word, 0);
  }
  Operand newCell();
  Operand newObject() { return call(Primitive::AllocateUnknown, {}); }
  void escape(llvm::ArrayRef<Operand> Operands) {
    emit(Opcode::Opaque, Operands).Name =
        Unit.text("value that is not followed");
  }

  // Control.cpp
  void enter(ir::BlockId Block);
  void test(const Node &Condition, ir::BlockId Then, ir::BlockId Else);
  Value choose(llvm::function_ref<void(ir::BlockId, ir::BlockId)> Test,
               Body Then, Body Else);
  Value choose(Operand Condition, Body Then, Body Else);
  void count(Operand First, Operand Last, int64_t Step,
             llvm::function_ref<void(Operand)> Turn);
  void iterate(llvm::ArrayRef<Node> Pairs, Body Turn);
  void generate(llvm::ArrayRef<Node> Clauses, Body Turn);
  Value attempt(const Node &N);
  void cleanUp(size_t Remaining);
  void abort(bool Throws) { emit(Opcode::Abort, {}).Throws = Throws; }
  std::optional<Value> control(const Node &N);

  // Arrays.cpp
  Value wrap(Operand Memory, Operand Count, int64_t Element);
  Value newArray(llvm::ArrayRef<Operand> Shape, int64_t Element,
                 Operand Filler);
  Value list(llvm::ArrayRef<Value> Elements, int64_t Element = 0);
  Value literal(llvm::ArrayRef<Node> Elements, int64_t Element = 0);
  Value comprehension(const Node &Generator, int64_t Element);
  Operand dataOf(const Value &Array) { return load(slot(Array.Op, Data)); }
  Operand lengthOf(const Value &Array) { return load(slot(Array.Op, Length)); }
  Operand extent(const Value &Array, size_t Dimension, size_t Rank);
  Value element(const Value &Array, Operand Before);
  Value index(llvm::ArrayRef<Node> Parts, bool IsView, bool IsTarget = false);
  Operand resize(const Value &Array, Operand Count);
  void push(const Value &Array, Operand V);
  void touch(const Value &Array);
  void overwrite(const Value &Array, Operand Filler);

  // Calls.cpp
  Arguments arguments(llvm::ArrayRef<Node> Given);
  Value invoke(const Node &N);
  Value broadcast(const Node &N);
  Value callMethod(const Method &Code, Operand Closure, const Arguments &Args);
  bool usesMPI(const Node &Tree, const Module &Home) const;
  Value callAny(llvm::ArrayRef<const Method *> Methods, const Arguments &Args);
  Value callOwn(const Entity &E, llvm::StringRef Name, const Arguments &Args);
  Value callUnknown(Operand Callee, const Arguments &Args,
                    bool IsReadOnly = false);
  Value construct(const Node &Struct, const Arguments &Args);

  // Library.cpp
  Value callBase(llvm::StringRef Name, const Arguments &Args);
  std::optional<Value> makeArray(llvm::StringRef Name, int64_t Element,
                                 llvm::ArrayRef<Value> Given);
  std::optional<Value> useArray(llvm::StringRef Name,
                                llvm::ArrayRef<Value> Given);
  std::optional<Value> useNumber(llvm::StringRef Name,
                                 llvm::ArrayRef<Value> Given);

  // Macros.cpp
  Value macro(const Node &N);
  std::optional<Value> expand(const Entity &Macro, const Node &Call);
  Value interpolate(const Node &N);
  Value unknownMacro(const Node &N);

  // Routines.cpp
  Value callMPI(llvm::StringRef Name, const Node &Call, const Arguments &Args);
  std::optional<Value> useObject(llvm::StringRef Name, const Node &Call,
                                 const Arguments &Args);

  UnitLowering &Unit;
  Context Here;
  ir::LocationId Loc = 0;
  const Method *Own = nullptr;
  std::deque<Variable> Variables;
  /// By name, in the whole function.
  llvm::StringMap<unsigned> Assignments;
  llvm::StringSet<> InClosures;
  /// The variables of a script that no function names.
  llvm::DenseMap<const Entity *, Variable *> Private;
  std::vector<Loop> Loops;
  /// Where a break goes from the next loop, if that is one of several ranges.
  ir::BlockId OuterExit = 0;
  /// The finally blocks around, and where an exception goes.
  std::vector<const Node *> Cleanups;
  ir::BlockId Handler = 0;
  /// The assignment that is being lowered, and what "end" means in an index.
  const Node *Assigning = nullptr;
  llvm::function_ref<Operand()> LastIndex;
  bool MakesViews = false;
  unsigned MacroDepth = 0;
};

} // namespace mpitidy::julia

#endif // MPI_TIDY_LIB_FRONTEND_JULIA_LOWERING_H
