//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers one function from Clang's CFG.
///
/// The CFG lists every subexpression in the order of evaluation, so each is
/// lowered alone, from the operands of its children. The operand of a glvalue
/// or of an aggregate is its address. An aggregate is built in the place where
/// it will live. A function takes the place of an aggregate result as its first
/// parameter, then its object, and takes aggregates by address.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_FUNCTIONBUILDER_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_FUNCTIONBUILDER_H

#include "ModuleBuilder.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitidy {

inline bool isAggregate(clang::QualType Type) {
  return Type->isRecordType() || Type->isArrayType();
}

ir::Operand toOperand(const llvm::APSInt &Number);

/// \p E without the wrappers that the CFG does not list.
const clang::Expr *strip(const clang::Expr *E);

class FunctionBuilder : ir::FunctionWriter {
public:
  FunctionBuilder(ModuleBuilder &Module, const clang::FunctionDecl &FD,
                  ir::Function &F)
      : FunctionWriter(Module, F), Module(Module), AST(Module.AST), FD(FD),
        IsLibraryCode(isSystemCode(FD)) {}

  /// Returns false if Clang cannot build the CFG.
  bool build();

private:
  using Operand = ir::Operand;

  /// Where an aggregate is built.
  struct Place {
    enum Kind : uint8_t {
      Local,
      /// What a parameter points to.
      Pointee,
      /// The memory of a new-expression.
      Allocated,
    };
    Kind Tag = Local;
    /// The local or parameter, or the temporary that holds the new memory.
    Operand Base;
    int64_t Offset = 0;
    /// The field at that offset, if it is all of one.
    ir::FieldId Field = 0;
  };

  /// A temporary that receives the value of one arm of a conditional, or the
  /// truth of an operand of && or ||.
  struct Feed {
    ir::TempId Into;
    bool IsTruth;
  };

  // Emit.cpp: instructions.
  ir::LocationId locate(ir::Opcode Code) override;
  Operand newLocal(llvm::StringRef Name, clang::SourceLocation At,
                   int64_t Size);
  void move(Operand Into, Operand Value);
  Operand compute(ir::Operator Op, llvm::ArrayRef<Operand> Operands,
                  ir::Scalar Type = ir::Scalar::Signed);
  Operand offset(Operand Address, Operand Index, int64_t Scale = 1);
  Operand offset(Operand Address, int64_t Bytes);
  Operand load(Operand Address, clang::QualType Type, ir::TextId Name = 0);
  void store(Operand Address, clang::QualType Type, Operand Value);
  void copy(Operand To, Operand From, Operand Bytes, ir::TextId Name = 0);
  void zero(Operand Address, Operand Bytes);
  Operand opaque(llvm::StringRef What, llvm::ArrayRef<Operand> Operands);
  Operand dynamicSize(clang::QualType Type);
  /// Has what \p Body emits run only if \p Condition holds.
  void when(Operand Condition, llvm::function_ref<void()> Body);
  /// Has it run for each index from \p First up to \p End.
  void repeat(Operand First, Operand End,
              llvm::function_ref<void(Operand)> Body);

  // Statements.cpp: blocks, variables and destructors.
  void addParameters();
  void lowerBlock(const clang::CFGBlock &B);
  void lowerElement(const clang::CFGElement &E);
  void lowerStatement(const clang::Stmt &S);
  void lowerDeclaration(const clang::VarDecl &Var);
  void lowerInitializer(const clang::CXXCtorInitializer &Init);
  void lowerDestructor(const clang::CFGImplicitDtor &D);
  void lowerTerminator(const clang::CFGBlock &B);
  void lowerSwitch(const clang::CFGBlock &B, const clang::SwitchStmt &Switch);
  /// Aborts if there is no \p Target.
  void goTo(const clang::CFGBlock *Target);
  /// Goes to \p Target if \p Condition holds, else on in a new block.
  void branchOut(Operand Condition, const clang::CFGBlock &Target);
  Operand local(const clang::VarDecl &Var);
  Operand variable(const clang::ValueDecl &D);
  Operand thisPointer();

  // Expressions.cpp
  Operand operand(const clang::Expr *E);
  Operand lowerExpression(const clang::Expr &E);
  Operand lowerUnknown(const clang::Expr &E);
  Operand lowerReference(const clang::DeclRefExpr &E);
  std::optional<Operand> lowerConstant(const clang::ValueDecl &D);
  Operand lowerMember(const clang::MemberExpr &E);
  Operand lowerCast(const clang::CastExpr &E);
  Operand lowerClassCast(const clang::CastExpr &E);
  Operand lowerPointerCast(const clang::CastExpr &E);
  Operand lowerUnary(const clang::UnaryOperator &E);
  Operand lowerBinary(const clang::BinaryOperator &E);
  Operand lowerArithmetic(clang::BinaryOperatorKind Op, Operand Left,
                          clang::QualType LeftType, Operand Right,
                          clang::QualType RightType);
  Operand read(const clang::Expr &Location);
  Operand assign(const clang::Expr &E, const clang::Expr &Location,
                 Operand Value);
  Operand element(Operand Address, Operand Index, clang::QualType Type);
  /// How the user spells \p E if it holds request handles, else 0.
  ir::TextId requestName(const clang::Expr &E);

  // Objects.cpp: aggregates.
  void prepare(const clang::Stmt *S);
  void prepareExpression(const clang::Expr &E);
  void noteAssignment(const clang::Expr &E);
  void prepareCondition(const clang::Expr &E, Operand Into);
  void privatize(const clang::Stmt *S, const clang::ValueDecl &Variable,
                 Operand Copy);
  void place(const clang::Expr *E, Place Where);
  void placeResult(const clang::Expr *E, Place Where);
  Operand address(const Place &Where);
  Operand placeOf(const clang::Expr &E);
  void begin(Operand Local, Operand Bytes = {});
  void initialize(Operand Address, clang::QualType Type,
                  const clang::Expr &Init);
  void forEachElement(
      const clang::Expr &List,
      llvm::function_ref<void(const clang::Expr &, clang::QualType, int64_t)>
          Visit);
  Operand lowerList(const clang::Expr &List);
  Operand lowerTemporary(const clang::Expr &E, const clang::Expr &Init);
  void addFlags(llvm::ArrayRef<const clang::CFGBlock *> Order);
  Operand bindTemporary(const clang::CXXBindTemporaryExpr &E);
  void destroyTemporary(const clang::CXXBindTemporaryExpr &E);
  Operand lowerLambda(const clang::LambdaExpr &E);
  void lowerAllocation(const clang::CXXNewExpr &E);
  Operand lowerNew(const clang::CXXNewExpr &E);
  int64_t offsetOf(const clang::ValueDecl &Field) const;
  std::optional<int64_t> offsetOf(const clang::CXXCtorInitializer &Init) const;
  std::optional<int64_t> baseOffset(const clang::CXXRecordDecl &Derived,
                                    clang::QualType Base) const;

  // Calls.cpp
  Operand lowerCall(const clang::CallExpr &E);
  std::optional<Operand> lowerKnownFunction(const clang::CallExpr &E,
                                            const clang::FunctionDecl &Callee);
  std::optional<Operand> lowerMemoryCall(const clang::CallExpr &E, Primitive B);
  Operand lowerConstruction(const clang::CXXConstructExpr &E);
  void destroy(Operand Address, clang::QualType Type);
  void destroyMostDerived(Operand Address, clang::QualType Type);
  Operand lookUpVirtual(Operand Object, const clang::CXXMethodDecl &Method);
  void setVirtualTable();

  // Arguments.cpp
  Passed passObject(Operand Address, clang::QualType Type,
                    bool IsReadOnly) const;
  void passArguments(const clang::FunctionDecl *Callee,
                     llvm::ArrayRef<const clang::Expr *> Arguments,
                     llvm::SmallVectorImpl<Passed> &Into);
  void describeArgument(const clang::Expr &E, ir::Argument &Info);
  ir::Excerpt excerpt(const clang::Expr &E, llvm::StringRef Name) const;

  // Exceptions.cpp
  void findHandlers(const clang::CFG &Graph);
  void lowerThrow(const clang::CXXThrowExpr &E);

  // OpenMP.cpp
  void prepareDirective(const clang::OMPExecutableDirective &D);
  void markThreads(const clang::Stmt &S);
  void mark(ThreadEvent Event, const clang::Stmt &Directive,
            bool IsRegion = false);

  // Algorithms.cpp
  std::optional<Operand> callAlgorithm(const clang::CallExpr &E);
  void touchRange(const clang::CallExpr &E, Algorithm Which);
  void readInputs(const clang::CallExpr &E);

  // Iterators.cpp
  /// The address that a pointer or a modelled iterator stands for.
  Operand position(const clang::Expr &Iterator);
  /// The value of \p E, which is such an iterator at \p Address.
  Operand iteratorAt(const clang::Expr &E, Operand Address);
  bool constructIterator(Operand Object, const clang::CXXConstructExpr &E);
  std::optional<Operand> callIterator(const clang::CallExpr &E);

  // SmartPointers.cpp
  class SmartPointer;
  bool constructSmartPointer(Operand Object, const clang::CXXConstructExpr &E);
  bool destroySmartPointer(Operand Object, clang::QualType Type);
  std::optional<Operand> makeShared(const clang::CallExpr &E);
  std::optional<Operand>
  callSmartPointer(Operand Object, const clang::CXXMethodDecl &Method,
                   llvm::ArrayRef<const clang::Expr *> Arguments);

  // Containers.cpp
  class Container;
  bool constructContainer(Operand Object, const clang::CXXConstructExpr &E);
  bool destroyContainer(Operand Object, clang::QualType Type);
  std::optional<Operand>
  callContainer(const clang::CallExpr &E, Operand Object,
                const clang::CXXMethodDecl &Method,
                llvm::ArrayRef<const clang::Expr *> Arguments);

  ModuleBuilder &Module;
  clang::ASTContext &AST;
  const clang::FunctionDecl &FD;

  const bool IsLibraryCode;
  /// Where the instructions that are emitted next come from.
  clang::SourceLocation Loc;
  llvm::DenseMap<const clang::CFGBlock *, ir::BlockId> Blocks;

  /// Where the exceptions of each call in a try block go.
  llvm::DenseMap<const clang::Stmt *, ir::BlockId> Handlers;
  Operand ResultParameter, ThisParameter, Returned;
  llvm::DenseMap<const clang::VarDecl *, Operand> Locals;
  /// The locals that hold the address of their variable.
  llvm::DenseSet<const clang::VarDecl *> Indirect;
  /// The parameter that each variable is, counting the hidden ones.
  llvm::DenseMap<const clang::ValueDecl *, int> ParameterIndices;
  llvm::DenseSet<int64_t> Begun;
  /// The variables that are assigned after their declaration, and those among
  /// them that are computed from their own value.
  llvm::DenseSet<const clang::ValueDecl *> Assigned, Stepped;
  /// The scalar temporaries that die with each full expression.
  llvm::DenseMap<const clang::Expr *, llvm::SmallVector<const clang::Expr *, 1>>
      Temporaries;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *ThisCapture = nullptr;

  llvm::DenseMap<const clang::Expr *, Operand> Values;
  llvm::DenseMap<const clang::Expr *, Feed> Feeds;
  llvm::DenseMap<const clang::Expr *, Place> Places;
  /// The initializers that are built in the object that they initialize.
  llvm::DenseSet<const clang::Expr *> InPlace;
  llvm::DenseMap<const clang::Expr *, Operand> Allocations;
  struct Temporary {
    Operand Object;
    /// Set if it may be created conditionally, and then nonzero once it is.
    Operand Exists;
  };
  /// The temporaries that await their destructor. All the calls that use a
  /// default argument share its expression.
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<Temporary, 1>> Alive;
  /// A cleared flag for each use of a temporary that is created conditionally.
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<Operand, 1>> Flags;
  /// The uses of variables that an OpenMP region has its own copy of.
  llvm::DenseMap<const clang::Expr *, Operand> Privates;
  /// The OpenMP constructs around each statement, outermost first, those that
  /// have been entered, and the shared loop that each increment belongs to.
  llvm::DenseMap<const clang::Stmt *,
                 llvm::SmallVector<const clang::OMPExecutableDirective *, 2>>
      Directives;
  llvm::DenseSet<const clang::Stmt *> Entered;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> Increments;
  /// The range that the element of a range-based for loop comes from.
  llvm::DenseMap<const clang::Expr *, const clang::Expr *> Ranges;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_FUNCTIONBUILDER_H
