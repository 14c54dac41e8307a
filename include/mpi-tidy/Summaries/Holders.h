//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds all the places that a handle or the address of a buffer may get to.
///
/// Variables and temporaries that a value moves between are one holder,
/// whatever the order, and a pointer is one with what it points to. A field is
/// the same place in all objects. Each call to a function is looked at apart,
/// so a wrapper does not mix what its callers give it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_HOLDERS_H
#define MPI_TIDY_SUMMARIES_HOLDERS_H

#include "mpi-tidy/Summaries/CallGraph.h"
#include "mpi-tidy/Summaries/Program.h"
#include <deque>
#include <map>

namespace mpitidy::summary {

struct Holder;

/// Something that an instruction does with a holder.
struct Use {
  enum Kind : uint8_t {
    /// It is given to an MPI routine.
    MPI,
    /// It is given to a function with a body, or comes from one.
    Pass,
    Read,
    Write,
    /// The same, to all of some bytes at once.
    Fill,
    Allocate,
    Release,
    /// It goes out of view, or comes from there.
    Escape,
  };

  Kind Tag;
  Point Where;
  /// Of a call, operand 0 stands for the result.
  unsigned Operand = 0;
  const Routine *Callee = nullptr;
  /// What the function that it is passed to does with it.
  const Holder *Inner = nullptr;

  role::Kind role() const { return Callee->Roles[Operand - 1]; }
};

/// What one function sees of a holder.
struct Holder {
  uint32_t Function = 0;
  llvm::SmallVector<Use, 0> Uses;
  /// The fields and globals in it, each with its path if this function names
  /// it.
  llvm::SmallVector<std::pair<Key, PathId>, 0> Keys;
  /// The operands of a call to the function that are in it.
  llvm::SmallVector<unsigned, 1> Ports;
  /// The fields that are selected from it, if it is an object.
  llvm::SmallVector<ir::FieldId, 0> Members;
  /// Here or in a callee.
  bool Escapes = false;
};

/// The holders that fields, globals and parameters join to one.
struct Family {
  /// Visits their uses, and those in the functions that they are passed to.
  void
  forEachUse(llvm::function_ref<void(const Use &, const Holder &)> Visit) const;

  std::vector<const Holder *> Members;
  llvm::SmallVector<Key, 1> Keys;
  bool Escapes = false;
};

class Holders {
public:
  /// What moves between the places. Handles may be as narrow as an int.
  enum Subject : uint8_t { Handles, Addresses };

  Holders(const Program &Code, AccessPaths &Paths, const CallGraph &Calls,
          Subject Follows)
      : Code(Code), Paths(Paths), Calls(Calls), Follows(Follows) {}

  /// That of an operand at \p P, or with 0 that of the result of a call. What
  /// is not known has one that escapes.
  const Holder &at(Point P, unsigned Operand);
  const Family &family(const Holder &H);
  /// The same, but the search ends at the second key.
  const Family &narrowFamily(const Holder &H);

private:
  Family findFamily(const Holder &H, size_t MaxKeys);
  struct Graph;

  Graph &graph(uint32_t Function);
  const Holder &expand(uint32_t Function, unsigned Node);
  void addCall(const Use &Call, Holder &H,
               llvm::SmallVectorImpl<unsigned> &Joined);
  llvm::ArrayRef<uint32_t> namers(Key Named);

  const Program &Code;
  AccessPaths &Paths;
  const CallGraph &Calls;
  const Subject Follows;
  std::map<uint32_t, std::shared_ptr<Graph>> Graphs;
  std::deque<Holder> All;
  std::map<const Holder *, Family> Families, NarrowFamilies;
  llvm::DenseMap<Key, llvm::SmallVector<uint32_t, 2>> Namers;
  unsigned Depth = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_HOLDERS_H
