//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The tables of a module: functions, globals, texts and locations.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_MODULEBUILDER_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_MODULEBUILDER_H

#include "CallGraph.h"
#include "mpi-tidy/Frontend/Clang/Lowering.h"
#include "mpi-tidy/Frontend/Directives.h"
#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/IR/Writer.h"
#include "mpi-tidy/Model/Library.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/TypeOrdering.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <map>

namespace mpitidy {

class ModuleBuilder : public ir::ModuleWriter {
public:
  /// \p Unit may hold an earlier version of the file.
  ModuleBuilder(clang::ASTContext &AST, const CallGraph &Graph,
                LoweredUnit &Unit, bool IsForLinking)
      : ModuleWriter(Unit.Code), AST(AST), Graph(Graph), Unit(Unit),
        IsForLinking(IsForLinking), IsUpdate(!M.Functions.empty()),
        Symbols(AST) {}

  /// Has the functions lowered that reach MPI, or that other units may call.
  void addRoots(llvm::ArrayRef<const clang::FunctionDecl *> All);
  /// Lowers the functions named so far, and the callees that are worth
  /// following.
  void lowerPending();
  /// Replaces the code that an earlier version has for \p Definition. Returns
  /// false if that changes which functions and globals the unit may need.
  bool lowerAgain(const clang::FunctionDecl &Definition);
  /// Records the MPI calls of \p Definition, once all is lowered.
  void countCalls(const clang::FunctionDecl &Definition);

  ir::LocationId location(clang::SourceLocation Loc);
  ir::Operand function(const clang::FunctionDecl &FD);
  ir::Operand global(const clang::VarDecl &Var);
  /// For a field or a virtual method. Those of a union or of the standard
  /// library get none, and so count as a part of their object.
  ir::FieldId field(const clang::ValueDecl &D);
  /// Arrays count as their elements.
  ir::TypeId type(clang::QualType Type);
  /// Unknown unless a method in it may reach MPI.
  ir::Operand virtualTable(const clang::CXXRecordDecl &Class);
  /// The offset of \p Method in every table that has it.
  int64_t virtualSlot(const clang::CXXMethodDecl &Method);

  const Conditionals &conditionals(clang::FileID File);

  const ProjectNames &names() const { return Graph.Names; }
  /// Whether it does, or may once the unit is linked.
  bool mayReachMPI(const clang::FunctionDecl &FD) const;

  /// In bytes, or 0 if the size is not fixed. A reference is a pointer.
  int64_t sizeOf(clang::QualType Type) const;
  int64_t pointerSize() const { return M.PointerSize; }

  clang::ASTContext &AST;

private:
  ir::Operand define(const clang::FunctionDecl &Definition);
  ir::Operand addFunction(const clang::FunctionDecl &FD);
  ir::Function declare(const clang::FunctionDecl &FD);
  /// The entry that an earlier version has for \p D. If there is none, \p Next
  /// is to be it.
  std::optional<ir::Operand> recall(const clang::Decl &D, ir::Operand Next);
  void lower(const clang::FunctionDecl &Definition);
  bool seal(const clang::FieldDecl &Field);
  void addMethods(const clang::CXXMethodDecl &Method, ir::Function &F);
  void addCallbacks(const clang::Expr &Init, ir::FieldId Holder, ir::Global &G);
  bool isHelper(const clang::FunctionDecl &Definition) const;
  bool needsCode(const clang::FunctionDecl &Definition) const;
  ir::Location describe(clang::SourceLocation Loc);
  bool addElements(const clang::Expr &Init, int64_t Offset,
                   ir::Global &G) const;

  void findStatusFields(const clang::FunctionDecl &FD, const Routine &R);
  bool addMembers(const clang::RecordDecl &Record, ir::Type &T);

  const CallGraph &Graph;
  LoweredUnit &Unit;
  const bool IsForLinking, IsUpdate;
  bool LacksEntry = false;
  clang::ASTNameGenerator Symbols;
  llvm::DenseMap<clang::SourceLocation, ir::LocationId> LocationIds;
  llvm::DenseMap<clang::FileID, ir::TextId> FileNames;
  llvm::DenseMap<const clang::Decl *, ir::Operand> Callees, Definitions,
      Globals;
  llvm::DenseMap<const clang::Decl *, ir::FieldId> FieldIds;
  std::deque<const clang::FunctionDecl *> Pending;
  llvm::DenseMap<clang::QualType, ir::TypeId> Types;
  std::map<clang::FileID, Conditionals> Directives;
};

/// The library function that \p FD is, if the model describes it.
std::optional<Primitive> asPrimitive(const clang::FunctionDecl &FD);

/// Whether \p FD is in the standard library, and is lowered like the program's
/// own.
bool isTransparent(const clang::FunctionDecl &FD);
/// Whether \p D is part of the C++ standard library.
bool isStandard(const clang::Decl &D);
std::optional<Owner> asOwner(clang::QualType Type);
/// Null unless \p Type is a container whose elements are modelled.
clang::QualType elementType(clang::QualType Type);
/// What \p Type points to if it is a pointer or a modelled iterator, else null.
clang::QualType iteratorTarget(clang::QualType Type);
/// Whether the elements of such a container are worth constructing and
/// destroying one by one.
bool hasFollowedElements(clang::QualType Type);
/// Null unless \p Type is a specialization with a type in that position.
clang::QualType templateArgument(clang::QualType Type, unsigned Index);
/// Whether a pointer to \p Derived is one to the polymorphic \p Base as it is.
bool hasPrimaryBase(clang::QualType Derived, clang::QualType Base);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_MODULEBUILDER_H
