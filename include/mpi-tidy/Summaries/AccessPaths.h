//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Names memory by the way that a function's code gets there, such as
/// "this->grid->comm". A path means the same all through its function, and two
/// paths are taken to be apart unless they share a root.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_ACCESSPATHS_H
#define MPI_TIDY_SUMMARIES_ACCESSPATHS_H

#include "mpi-tidy/IR/IR.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace mpitidy::summary {

/// 0 stands for memory that has no name.
using PathId = uint32_t;

/// A field or a global, whatever the path to it. 0 is none.
using Key = uint64_t;
inline Key fieldKey(ir::FieldId Field) { return 1 + 2 * Key(Field); }
inline Key globalKey(uint32_t Global) { return 2 + 2 * Key(Global); }
inline bool isField(Key Owner) { return Owner % 2; }
/// The field or global that \p Owner stands for.
inline uint32_t indexOf(Key Owner) { return (Owner - 1) / 2; }

/// An instruction of the module.
struct Point {
  uint32_t Function = 0;
  ir::BlockId Block = 0;
  uint32_t Index = 0;
};

struct Path {
  enum Kind : uint8_t {
    None,
    // Roots, with their index. A temporary counts as a variable.
    Local,
    Global,
    Temp,
    // Steps from the parent.
    Pointee,
    Field,
    /// Some bytes further on.
    Part,
    /// At an unknown index.
    Element,
  };

  Kind Tag = None;
  uint8_t Length = 0;
  /// Whether some step follows a pointer, and whether one takes an element.
  bool IsIndirect = false, IsInArray = false;
  PathId Parent = 0, Root = 0;
  int64_t Value = 0;
};

/// What a write to one path does to another.
enum class Overlap : uint8_t {
  None,
  Same,
  /// The written object contains it.
  Contains,
  /// It is reached through the written pointer.
  Redirects,
  Perhaps,
};

class AccessPaths {
public:
  explicit AccessPaths(const ir::Module &M)
      : M(M), Functions(M.Functions.size()) {}

  const Path &operator[](PathId Id) const { return Paths[Id]; }
  const ir::Instruction &at(Point P) const {
    return M.Functions[P.Function].Blocks[P.Block][P.Index];
  }

  /// The terminator of \p Block.
  Point endOf(uint32_t Function, ir::BlockId Block) const {
    return {Function, Block,
            uint32_t(M.Functions[Function].Blocks[Block].size() - 1)};
  }

  PathId make(Path::Kind Tag, PathId Parent, int64_t Value = 0);
  /// The memory that \p Address points to.
  PathId pathOf(uint32_t Function, ir::Operand Address);
  /// The one instruction that assigns \p Temp, if there is just one.
  std::optional<Point> definition(uint32_t Function, ir::TempId Temp);
  /// Whether the address of \p Local is stored somewhere.
  bool escapes(uint32_t Function, uint32_t Local);

  Overlap overlap(PathId Written, PathId Other) const;
  /// \p Id with its start \p From replaced by \p To, or 0 if it starts
  /// otherwise.
  PathId rebase(PathId Id, PathId From, PathId To);
  /// What the callee \p Callee of \p Call means by \p Id, in the caller.
  PathId toCaller(PathId Id, Point Call, uint32_t Callee);
  /// Whether it is a parameter of \p Function, or is reached from one.
  bool isFromParameter(PathId Id, uint32_t Function) const;

  /// That of its last field, or else of its root, and of what follows. It is 0
  /// for an element.
  Key keyOf(PathId Id) const;
  /// That of its last field, or else of its root, alone.
  Key ownerOf(PathId Id) const;
  /// How a message calls it, or nothing.
  llvm::StringRef nameOf(PathId Id, uint32_t Function) const;

private:
  struct Variable {
    unsigned NumStores = 0;
    ir::Operand Stored;
    bool IsAddressed = false, Escapes = false;
  };
  struct Temporary {
    unsigned NumDefinitions = 0;
    Point Where;
    std::optional<PathId> Target;
  };
  struct FunctionIndex {
    bool IsBuilt = false;
    std::vector<Variable> Locals;
    std::vector<Temporary> Temps;
  };

  FunctionIndex &index(uint32_t Function);
  PathId follow(Point Definition);
  PathId resultOf(Point Call);

  const ir::Module &M;
  std::vector<Path> Paths{1};
  llvm::DenseMap<std::tuple<uint8_t, PathId, int64_t>, PathId> Ids;
  std::vector<FunctionIndex> Functions;
  unsigned Depth = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_ACCESSPATHS_H
