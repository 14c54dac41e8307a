//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The intermediate representation. It knows no source language: variables are
/// blocks of bytes, and temporaries hold scalars.
///
/// Block 0 is a function's entry, and every block ends in one terminator. A
/// temporary may be assigned on several paths; reading an unassigned one gives
/// an unknown value.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_IR_H
#define MPI_TIDY_IR_IR_H

#include "mpi-tidy/Model/Languages.h"
#include "mpi-tidy/Model/Machine.h"
#include "mpi-tidy/Support/GapKind.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mpitidy::ir {

/// Indices into the tables of a module or function. Location 0, text 0, type 0,
/// field 0 and temporary 0 mean "none".
using LocationId = uint32_t;
using TextId = uint32_t;
using TypeId = uint32_t;
using FieldId = uint32_t;
using TempId = uint32_t;
using BlockId = uint32_t;

struct Operand {
  enum Kind : uint8_t {
    Unknown,
    Number,
    /// A named MPI constant, with the value that the model gives it.
    Constant,
    Temp,
    /// The address of a local, a global or a function.
    Local,
    Global,
    Function,
  };

  static Operand number(int64_t N) { return {Number, N}; }

  Kind Tag = Unknown;
  int64_t Value = 0;
};

enum class Opcode : uint8_t {
  Move,    ///< Result = value
  Compute, ///< Result = left Operator right
  Offset,  ///< Result = address + index * Size
  Narrow,  ///< Result = address, as that of an array of Size bytes
  Erase,   ///< Result = address, without its type, which pointed to Pointee
  Load,    ///< Result = the Size bytes at address
  Store,   ///< address, value: writes Size bytes
  Copy,    ///< to, from, bytes
  Fill,    ///< address, count, value: writes count elements of Size bytes
  Begin,   ///< local, bytes: the local comes to life, unset
  End,     ///< local: its life ends
  Derive,  ///< Result = some function of the operands, whose value is unknown
  Opaque,  ///< Result = something unknown, done to the operands; Name says what
  Call,    ///< Result = callee(arguments...)
  // Terminators.
  Jump,   ///< to Targets[0]
  Branch, ///< condition: to Targets[0] if it is nonzero, else to Targets[1]
  Return, ///< value
  Abort,  ///< ends the process, unless it Throws
};

/// Test and Not take one operand and give 0 or 1, as the comparisons do.
enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Less,
  Equal,
  Test,
  Not,
};

/// How a load, store or comparison reads its bits. The values of Untracked
/// types, such as floating-point numbers, are not followed.
enum class Scalar : uint8_t { Signed, Unsigned, Boolean, Untracked };

/// The type of an object that is used as a buffer.
struct Type : TypeKinds {
  /// Count objects that follow each other.
  struct Member {
    int64_t Offset;
    TypeId Type;
    int64_t Count;
  };

  Kind Tag = Opaque;
  /// How the user spells it, and how C does without typedefs.
  TextId Name = 0, PlainName = 0;
  int64_t Size = 0;
  /// In the order of their offsets.
  std::vector<Member> Members;
};

/// A stretch of source that a fix may replace.
struct Excerpt {
  bool admits(llvm::StringRef Text) const { return Text.size() <= MaxLength; }

  LocationId Begin = 0;
  uint32_t Length = 0;
  /// The most that fits in its place, in a language that limits its lines.
  uint32_t MaxLength = UINT32_MAX;
};

/// What the caller's source says about one argument.
struct Argument {
  static constexpr int NotForwarded = -1;

  /// How the user spells the value, or the object that it points to.
  TextId Name = 0;
  /// The size of what the parameter points to, or 0 if unknown.
  uint32_t ElementSize = 0;
  /// The caller's own parameter that is passed on unchanged.
  int Forwarded = NotForwarded;
  /// The scalar local whose value it is, unless that is a counter.
  std::optional<uint32_t> Variable;
  /// What the argument's own type points to.
  TypeId Pointee = 0;
  /// Set if the argument names a datatype or takes the address of a variable,
  /// and serves this call alone.
  Excerpt Source;
  /// Whether it is a pointer, even to something of no known size.
  bool IsAddress = false;
  bool IsReadOnly = false;
  /// Whether a library function is sure to read or write where it points.
  bool IsRead = false, IsWritten = false;
  /// Whether it is a string literal.
  bool IsText = false;
  /// Whether it refers to one object, as opposed to a place in an array.
  bool IsReference = false;
  /// Whether it was converted from a wider integer.
  bool IsNarrowed = false;
  /// Whether it was multiplied in a narrower type than the parameter's.
  bool IsNarrowProduct = false;
  /// Whether its type may be another if other macros are defined.
  bool IsConfigurable = false;
};

struct Instruction {
  Opcode Code = Opcode::Abort;
  Operator Op = Operator::Add;
  Scalar Type = Scalar::Signed;
  bool IsVolatile = false;

  /// For an abort, whether it is an exception that a caller may catch.
  bool Throws = false;
  TempId Result = 0;
  LocationId Loc = 0;
  /// For a load or copy of request handles, how the user spells the source. For
  /// a call, what a compiler has let through for want of a prototype, in words
  /// that follow the name of the routine.
  TextId Name = 0;

  int64_t Size = 0;
  /// For a call, the first is where its exceptions are handled, or 0. The
  /// interpreter never goes there.
  BlockId Targets[2] = {0, 0};
  /// The field that an offset selects, or the method that a call dispatches on.
  FieldId Member = 0;
  TypeId Pointee = 0;
  llvm::SmallVector<Operand, 2> Operands;
  /// For a call, one entry for each operand after the callee.
  llvm::SmallVector<Argument, 0> Arguments;

  bool isTerminator() const {
    return numTargets() || Code == Opcode::Return || Code == Opcode::Abort;
  }

  unsigned numTargets() const {
    if (Code == Opcode::Branch)
      return 2;
    return Code == Opcode::Jump ? 1 : 0;
  }
};

using Block = std::vector<Instruction>;

struct Local {
  /// How the threads of a parallel region hold it.
  enum Sharing : uint8_t {
    Shared,
    /// Each has a copy, which starts from it or ends up in it.
    Copied,
    /// It is such a copy, and starts unset.
    Private,
  };

  TextId Name = 0;
  LocationId Loc = 0;
  /// In bytes, or 0 if only its Begin instruction knows.
  int64_t Size = 0;
  /// Whether it is an argument of an MPI routine, and no counter. markTraits()
  /// sets this.
  bool IsArgument = false;
  /// Whether it copies an object that it could refer to instead.
  bool CanBeReference = false;
  Sharing Threads = Shared;
};

struct Function {
  enum Kind : uint8_t {
    Defined,
    /// Code that the interpreter does not follow, and that may do anything. If
    /// it has blocks, they serve the summaries.
    Unseen,
    /// Touches only what its arguments reach.
    Library,
    /// An MPI routine or a primitive, which the model knows by name.
    Modelled,
  };

  std::string Name;
  /// The name by which other units refer to it, if they can.
  std::string Symbol;
  LocationId Loc = 0;
  Kind Tag = Unseen;
  /// Whether its unit has its source, lowered or not.
  bool HasBody = false;
  /// Whether that gives way to any other definition.
  bool IsWeak = false;
  /// Whether a call is worth following even if it does not reach MPI. A front
  /// end sets this if it takes requests or is a library's, and markTraits()
  /// if it is small.
  bool IsHelper = false;
  /// Whether it is or reaches an MPI routine, and one that is tracked. Only
  /// markTraits() sets these.
  bool ReachesMPI = false, IsTracked = false;
  /// For unseen code, whether it is known not to use the program's
  /// communicators.
  bool IsSilent = false;
  /// Whether it is known not to read, write or move any request handle. Where
  /// handles are plain integers, that is said of those that it is not given.
  bool SparesRequests = false;
  /// The first parameter that is a communicator.
  std::optional<unsigned> Communicator;
  /// Whether the program starts here.
  bool IsMain = false;
  /// Whether its language runs the program's code before and after main.
  bool HasStaticObjects = false;
  Conventions Dialect;
  /// An index into the module's units.
  uint32_t Unit = 0;
  /// The functions that it may run, directly or through a library. It inherits
  /// their traits.
  std::vector<uint32_t> Uses;
  /// The methods whose calls may be dispatched to it.
  std::vector<FieldId> Implements;
  /// The first locals are the parameters. All of them are scalars.
  unsigned NumParameters = 0;
  std::vector<Local> Locals;
  std::vector<Block> Blocks;
};

struct Global {
  struct Element {
    int64_t Offset;
    int64_t Size;
    Operand Value;
  };

  TextId Name = 0;
  /// The name by which other units refer to it, if they can.
  std::string Symbol;
  LocationId Loc = 0;
  /// In bytes, or 0 if unknown.
  int64_t Size = 0;
  bool IsDefined = false;
  /// Whether no other unit can name it.
  bool IsInternal = false;
  /// Whether its type is that of a request, or leads straight to some.
  bool HoldsRequests = false;
  bool IsConstant = false;
  /// Whether it is known that threads have no copies of their own.
  bool IsShared = false;
  /// Whether the program starts with Elements in it, and zeros elsewhere.
  bool HasKnownStart = false;
  /// Whether it stands for the variables of several programs, which start
  /// differently.
  bool HasSeveralStarts = false;
  /// Whether only code that reaches MPI can write it. markTraits() sets this.
  bool IsSetWithMPI = false;
  std::vector<Element> Elements;
  /// The functions in its initializer, each with the field that holds it, if
  /// any.
  std::vector<std::pair<FieldId, uint32_t>> Callbacks;
};

/// A field or a virtual method.
struct Field {
  /// The same in all units: the name of its type, a separator, and its own.
  std::string Symbol;
  TextId Name = 0;
  /// These two are set only if it holds MPI's handles.
  LocationId Loc = 0;
  /// Whether all code that can name it is in one unit, and is lowered.
  bool IsSealed = false;

  llvm::StringRef record() const {
    return llvm::StringRef(Symbol).take_until(
        [](char C) { return C == '.' || C == '%'; });
  }
};

/// A place in a file, or a token that a macro has produced.
struct Location {
  /// For a macro's token, these say where the outermost macro is used.
  TextId File = 0;
  uint32_t Offset = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  /// Where a macro's token was before this expansion, and what was expanded.
  /// Both are earlier in the table.
  LocationId Spelling = 0, Expansion = 0;
  /// The token itself, if File is a buffer that only the compiler has.
  TextId Token = 0;
  /// If a line marker leads here, the place in the generated file.
  LocationId Generated = 0;
  bool IsMacroArgument = false;
  bool IsInSystemHeader = false;
};

/// A call to MPI that the front end has seen, whether or not it is lowered.
struct MPICall {
  enum Kind : uint8_t {
    /// There is nothing to check, as when it asks for the time.
    Trivial,
    Lowered,
    Omitted,
  };

  LocationId Loc = 0;
  Kind Tag = Trivial;
};

/// What mends a call that a compiler has let through for want of a prototype.
struct Correction {
  LocationId Call = 0;
  Excerpt Old;
  TextId New = 0;
};

/// Something that was not checked.
struct Gap {
  GapKind Kind = GapKind::Macro;
  LocationId Loc = 0;
  std::string Subject;
};

struct Module : Machine {
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<Location> Locations{1};
  std::vector<std::string> Texts{1};
  /// The members of a type are earlier in the table.
  std::vector<Type> Types{1};
  std::vector<Field> Fields{1};

  std::vector<MPICall> Calls;
  std::vector<Gap> Gaps;
  std::vector<Correction> Corrections;
  /// Where a status holds its source and its tag.
  std::optional<int64_t> StatusSource, StatusTag;
  /// For a unit, whether some of its code runs before main.
  bool RunsBeforeMain = false;
  /// The first location of each unit that was linked into it.
  std::vector<LocationId> Units{0};

  uint32_t unitOf(LocationId Id) const {
    return llvm::upper_bound(Units, Id) - Units.begin() - 1;
  }
  llvm::StringRef text(TextId Id) const { return Texts[Id]; }
};

void print(const Module &M, llvm::raw_ostream &OS);

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_IR_H
