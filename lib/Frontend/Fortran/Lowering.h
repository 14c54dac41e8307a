//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the procedures of one source.
///
/// Arguments are passed by address, unless they have the value attribute. After
/// them come the extents of those with an assumed shape, and then the addresses
/// of the host's variables. An array whose bounds are not constant has a
/// descriptor: the address of its data, then a lower bound and an extent for
/// each dimension. So has a scalar that is a pointer or allocatable.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_LOWERING_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_LOWERING_H

#include "Signatures.h"
#include "SourceText.h"
#include "Syntax.h"
#include "mpi-tidy/IR/Writer.h"
#include "mpi-tidy/Model/Library.h"
#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace mpitidy::fortran {

/// The tables of the module.
class UnitLowering : public ir::ModuleWriter {
public:
  UnitLowering(const Tree &Syntax, const SourceText &Text, ir::Module &M);

  ir::TypeId type(const Type &T);
  ir::Operand function(const Procedure &P);
  /// A routine of the language's own library, by default any.
  ir::Operand runtime(llvm::StringRef Name = "runtime");
  ir::Operand global(const Variable &V);

  /// The variables that some routine is given as requests, and those that are
  /// computed from their own value.
  llvm::DenseSet<const Variable *> Requests, Counters;
  /// Those that a statement or a call may give a value.
  llvm::DenseSet<const Variable *> Assigned;
  const int64_t IntegerSize;
  const Tree &Syntax;
  const SourceText &Text;

private:
  llvm::DenseMap<const Type *, ir::TypeId> Types;
  llvm::DenseMap<const void *, ir::Operand> Known;
  llvm::StringMap<ir::Operand> Commons, Procedures, Intrinsics;
};

/// The arguments of a call to \p R by the model's positions, and then ierror.
/// Nothing unless all but that are there.
std::optional<std::vector<const Expr *>> matchArguments(const Expr &Call,
                                                        const Routine &R);
const Routine *asRoutine(const Expr &Call);
bool hasDescriptor(const Variable &V);
/// In bytes, that of the descriptor if it has one, or 0 if unknown.
int64_t storageSize(const Variable &V);

class ProcedureLowering : ir::FunctionWriter {
public:
  ProcedureLowering(UnitLowering &Unit, const Procedure &P, ir::Function &F)
      : FunctionWriter(Unit, F), Unit(Unit), P(P) {}

  void run();

private:
  using Operand = ir::Operand;

  struct Dimension {
    Operand Lower, Extent;
  };

  /// What a designator names.
  struct Place {
    enum Layout : uint8_t { Contiguous, Unclear, Scattered };

    /// That of the first element.
    Operand Address;
    const Type *Of = nullptr;
    llvm::SmallVector<Dimension, 2> Shape;
    Layout Elements = Contiguous;
  };

  struct Edit {
    ir::Excerpt Old;
    std::string New;
  };

  /// A call that is being put together.
  struct Invocation {
    llvm::SmallVector<Passed, 12> Arguments;
    /// The copies that die when it returns.
    llvm::SmallVector<Operand, 1> Copies;
    /// The originals that are written back then.
    llvm::SmallVector<Place, 1> Originals;
    /// Whether the callee would misread what it is given.
    bool IsOpaque = false;
    /// What is wrong with its arguments, and what mends that.
    ir::TextId Fault = 0;
    std::optional<Edit> Cure;
    ir::FieldId Method = 0;
  };

  struct Construct {
    llvm::StringRef Name;
    ir::BlockId Exit;
    std::optional<ir::BlockId> Next;
  };

  /// An OpenMP construct that has begun.
  struct ThreadScope {
    const Statement *Start;
    /// The locals that stand for its private variables.
    llvm::SmallVector<std::pair<const Variable *, Operand>, 2> Privates;
    /// For a shared loop, whether that has been met.
    bool HasLoop = false;
  };

  // Storage.cpp: instructions and variables.
  ir::LocationId locate(ir::Opcode) override { return Loc; }
  Operand compute(ir::Operator Op, Operand A, Operand B);
  Operand offset(Operand Address, Operand Index, int64_t Scale = 1);
  Operand load(Operand Address, int64_t Size = WordSize,
               Type::Kind As = Type::Integer, ir::TextId Name = 0);
  void store(Operand Address, Operand Value, int64_t Size = WordSize,
             Type::Kind As = Type::Integer);
  /// Has the memory at \p Address change in a way that we do not follow.
  void forget(Operand Address, int64_t Size = 0,
              llvm::StringRef By = "runtime");
  Operand storage(const Variable &V);
  Place contentsOf(const Variable &V, Operand Storage);
  Operand extent(Operand Lower, Operand Upper);
  Operand count(const Place &Array);
  void describe(Operand Descriptor, const Place &Data);
  llvm::SmallVector<Dimension, 2>
  declaredShape(const Variable &V, llvm::ArrayRef<Operand> Extents = {});
  void addParameters();
  void declare(llvm::ArrayRef<const Variable *> Variables);
  void release(llvm::ArrayRef<const Variable *> Variables);

  // Expressions.cpp
  Place place(const Expr &E);
  /// Where the last variable or component in \p E has its descriptor or data.
  Operand storageOf(const Expr &E);
  Operand component(Operand Object, const Variable &V);
  Place select(const Place &Outer, const Part &Next);
  Place subscript(const Place &Array, llvm::ArrayRef<Subscript> Subscripts);
  Operand value(const Expr &E);
  Operand read(const Expr &E);
  Operand operation(const Expr &E);
  /// Evaluates \p E for something that may keep or change what it leads to.
  void expose(const Expr &E);
  void assign(const Expr &Target, const Expr &Source);
  void assignArray(const Place &To, const Expr &Source);
  void overwrite(const Place &Target, Operand Source = {});

  // Statements.cpp
  ir::BlockId labelled(uint64_t Label);
  void enter(ir::BlockId B);
  void decide(const Expr &Condition, ir::BlockId Then, ir::BlockId Else);
  void lower(const Block &Statements);
  void lower(const Statement &S);
  void lowerOther(const Statement &S);
  void lowerIf(const Statement &S);
  void lowerLoop(const Statement &S);
  const Variable *holdBound(const Statement &Loop);
  void lowerScope(const Statement &S);
  /// Evaluates \p Bounds. Without an upper one, the result has \p Extent.
  Dimension dimension(const Subscript &Bounds, Operand Extent);
  void deallocate(Operand Descriptor, const Type &Of);
  void lowerAllocate(const Expr &Object, const Expr *Source);
  void lowerPoint(const Expr &Pointer, const Expr &Target);
  void leave(const Statement &S);

  // Calls.cpp
  Operand lowerCall(const Expr &E, bool IsFunction = true);
  Operand callProcedure(const Expr &E);
  Passed describeArgument(const Expr &E);
  /// \p MakesCopy tells whether the callee needs the elements next to each
  /// other.
  Place passByAddress(const Expr &E, bool MakesCopy, Invocation &Call);
  /// Has the address in \p Given carry the type of what it points to.
  void keepType(const Type &Of, Passed &Given);
  Operand preserve(Operand Local, Operand Bytes);
  Operand finish(Operand Callee, const Invocation &Call);

  // Intrinsics.cpp
  void moveAllocation(const Expr &From, const Expr &To);
  Operand callLibrary(const Expr &E, bool IsFunction);
  std::optional<Operand> callIntrinsic(const Expr &E);
  std::optional<Operand> inquire(llvm::StringRef Name,
                                 llvm::ArrayRef<const Expr *> Arguments);

  // Routines.cpp
  Signatures signatures() const { return {P, Unit.Assigned, Unit.IntegerSize}; }
  void callRoutine(const Routine &R, const Expr &Written,
                   llvm::ArrayRef<const Expr *> Arguments, Misfit Fault);
  /// Lowers a call with the wrong number of arguments.
  void miscall(const Routine &R, const Expr &Call, llvm::StringRef Fault);
  void countFromOne(const Routine &R, llvm::ArrayRef<Passed> Arguments);

  // Corrections.cpp
  std::optional<Edit> correct(const Misfit &Fault, const Expr &Call) const;
  std::optional<Edit> addErrorArgument(const Expr &Call) const;

  // Threads.cpp
  void meetThreads(ThreadEvent Event, const Statement &Directive);
  void lowerDirective(const Statement &S);
  void privatize(const Variable &V, const Statement &Directive);
  void markCopied(const Variable &V, const Statement &Directive);
  /// The directive that deals out the turns of \p Loop, or null.
  const Statement *enterLoop(const Statement &Loop);
  /// The local that stands for \p V in the open constructs, if any.
  std::optional<Operand> privateCopy(const Variable &V) const;

  UnitLowering &Unit;
  const Procedure &P;
  ir::BlockId ExitBlock = 0;
  ir::LocationId Loc = 0;
  /// The local of each variable, and those locals that hold its storage's
  /// address.
  llvm::DenseMap<const Variable *, Operand> Locals;
  llvm::DenseSet<const Variable *> ByAddress;
  /// The values of the scalar arguments with intent(in), and of the bounds of
  /// loops.
  llvm::DenseMap<const Variable *, Operand> Copies;
  llvm::DenseMap<const Variable *, Place> Aliases;
  std::map<uint64_t, ir::BlockId> Labels;
  llvm::SmallVector<Construct> Constructs;
  llvm::SmallVector<ThreadScope, 2> ThreadScopes;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_LOWERING_H
