//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a file and those that it includes define, and what names refer to.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_JULIA_DEFINITIONS_H
#define MPI_TIDY_LIB_FRONTEND_JULIA_DEFINITIONS_H

#include "Syntax.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace mpitidy::julia {

struct Module;

struct Parameter {
  /// A name, or a tuple to take apart.
  const Node *Target;
  const Node *Type = nullptr, *Default = nullptr;
  bool IsKeyword = false, IsRest = false;
};

struct Method {
  Method(const Node &Definition, const Module &Home);

  const Node &Definition;
  const Module &Home;
  /// Of no kind for a lambda.
  const Node *Name;
  std::vector<Parameter> Parameters;
  /// For an inner constructor, its struct.
  const Node *Constructs = nullptr;
};

/// All that one name stands for in a module.
struct Entity {
  std::vector<const Method *> Methods;
  const Node *Struct = nullptr, *Macro = nullptr;
  const Module *Home = nullptr, *Submodule = nullptr;
  /// For a variable, how often it is assigned, and what first.
  unsigned Assignments = 0;
  const Node *Value = nullptr;
};

struct Module {
  const Module *Parent = nullptr;
  llvm::StringMap<Entity> Entities;
  /// Where each imported name comes from: a path, and any name within it.
  llvm::StringMap<std::pair<const Node *, const Node *>> Imports;
  std::vector<const Node *> Used;
  llvm::StringSet<> Exports;
};

/// One of the unit's own, or a path such as "MPI.Send" or "Base.sum", or
/// neither.
struct Meaning {
  const Entity *Own = nullptr;
  std::string Foreign;
};

/// The names of the fields in the definition of a struct.
std::vector<llvm::StringRef> fieldsOf(const Node &Struct);
/// Visits the variables that an assignment to \p Target binds.
void forEachName(const Node &Target,
                 llvm::function_ref<void(const Node &)> Visit);
/// Whether the variables that are first assigned in \p N end with it.
bool isScope(const Node &N);

class Definitions {
public:
  /// \p Read gives null for a file that cannot be had.
  using Reader = llvm::function_ref<const SourceFile *(llvm::StringRef)>;
  Definitions(const SourceFile &Root, const Parser &Trees, Reader Read);

  /// \p N is a name, or names with dots between.
  Meaning resolve(const Node &N, const Module &In) const;

  std::deque<Module> Modules{1};
  std::deque<Method> Methods;
  /// Those that the unit adds to functions of others, by the path of each.
  llvm::StringMap<std::vector<const Method *>> Extensions;
  /// What each definition and each call of include has brought.
  llvm::DenseMap<const Node *, const Module *> ModuleAt;
  llvm::DenseMap<const Node *, const Method *> MethodAt;
  llvm::DenseMap<const Node *, const SourceFile *> Included;
  /// The calls that bring code that we cannot see.
  std::vector<const Node *> Unresolved;
  /// How many structs have a field of each name.
  llvm::StringMap<unsigned> Fields;
  /// The names that occur in any function or macro.
  llvm::StringSet<> Shared;
  bool Initializes = false;

private:
  void collect(const Node &N, Module &In, Reader Read);
  void collectStruct(const Node &N, Module &In);
  void collectImports(const Node &N, Module &In);
  void collectFile(const SourceFile &File, Module &In, Reader Read);
  void addMethod(const Node &N, Module &In);
  Meaning find(llvm::StringRef Name, const Module &In, unsigned Depth) const;
  Meaning member(const Meaning &Outer, llvm::StringRef Name,
                 unsigned Depth) const;
  Meaning follow(const Node &Path, const Module &In, unsigned Depth) const;

  const Parser &Trees;
  llvm::StringSet<> Files;
};

} // namespace mpitidy::julia

#endif // MPI_TIDY_LIB_FRONTEND_JULIA_DEFINITIONS_H
