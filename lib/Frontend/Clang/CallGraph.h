//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the functions of a unit name. It tells which need to be lowered, and
/// what the others may do.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_CLANG_CALLGRAPH_H
#define MPI_TIDY_LIB_FRONTEND_CLANG_CALLGRAPH_H

#include "mpi-tidy/Model/ProjectNames.h"
#include "mpi-tidy/Model/Routines.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mpitidy {

bool isSystemCode(const clang::Decl &D);

/// Whether \p D belongs to MPI's C++ bindings. They are written in terms of the
/// C routines, so they are followed like the user's code where it calls them.
bool isBinding(const clang::Decl &D);

/// The name of a function that is neither a method nor in a namespace.
llvm::StringRef globalName(const clang::FunctionDecl &FD);

/// The routine that \p FD is, or that the project says it stands for.
const Routine *asRoutine(const clang::FunctionDecl &FD,
                         const ProjectNames &Names);

/// Whether \p FD belongs to the MPI library, in the model or not.
bool isMPI(const clang::FunctionDecl &FD);

/// Whether \p FD has no body, and is the project's as far as one can tell.
bool isDefinedElsewhere(const clang::FunctionDecl &FD);

/// The virtual methods of \p Class and its bases, bases first. It is empty if
/// objects of the class have more than one table of them.
llvm::SmallVector<const clang::CXXMethodDecl *>
virtualMethods(const clang::CXXRecordDecl &Class);

class CallGraph {
public:
  /// The bodies of \p Damaged are not looked at.
  CallGraph(llvm::ArrayRef<const clang::FunctionDecl *> Definitions,
            llvm::ArrayRef<const clang::FunctionDecl *> Damaged,
            const ProjectNames &Names);

  /// The definitions that lead to a call to MPI, in a stable order.
  std::vector<const clang::FunctionDecl *> roots() const;

  bool leadsToMPI(const clang::FunctionDecl &Definition) const {
    return node(Definition).LeadsToMPI;
  }

  /// Whether it may call a function of another unit.
  bool leavesUnit(const clang::FunctionDecl &Definition) const {
    return node(Definition).LeavesUnit;
  }
  /// Whether it may call through a pointer or a table.
  bool callsIndirectly(const clang::FunctionDecl &Definition) const {
    return node(Definition).CallsIndirectly;
  }
  /// Whether it may name a request, or copy or release an object that holds
  /// one.
  bool touchesRequests(const clang::FunctionDecl &Definition) const {
    return node(Definition).TouchesRequests;
  }
  /// The functions that it names, other than those of libraries but MPI.
  llvm::ArrayRef<const clang::FunctionDecl *>
  callees(const clang::FunctionDecl &Definition) const {
    return node(Definition).Callees.getArrayRef();
  }
  /// Its own calls to MPI.
  llvm::ArrayRef<const clang::CallExpr *>
  routineCalls(const clang::FunctionDecl &Definition) const {
    return node(Definition).RoutineCalls;
  }
  bool isDamaged(const clang::FunctionDecl &Definition) const {
    return node(Definition).IsDamaged;
  }
  /// Whether it may turn out small enough to be a helper.
  bool mayBeSmall(const clang::FunctionDecl &Definition) const;

  /// Of all that it tells about one function to the lowering of another.
  llvm::hash_code digest() const;

  const ProjectNames &Names;

private:
  struct Node {
    llvm::SmallVector<const clang::FunctionDecl *, 2> Callers;
    llvm::SmallSetVector<const clang::FunctionDecl *, 4> Callees;
    unsigned Size = 0;
    bool LeadsToMPI = false, LeavesUnit = false, CallsIndirectly = false,
         TouchesRequests = false;
    bool IsDamaged = false;
    llvm::SmallVector<const clang::CallExpr *, 0> RoutineCalls;
  };

  const Node &node(const clang::FunctionDecl &Definition) const;
  void scan(const clang::FunctionDecl &Caller);
  void addCall(const clang::FunctionDecl &Caller,
               const clang::FunctionDecl *Callee);
  void addDestructor(const clang::FunctionDecl &Caller, clang::QualType Type);

  llvm::MapVector<const clang::FunctionDecl *, Node> Nodes;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_FRONTEND_CLANG_CALLGRAPH_H
