//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which instructions of a function may write some memory, themselves or
/// through their callees. Code without a body writes only what it is given, and
/// what it can name. Each answer is worked out when it is first asked for.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_EFFECTS_H
#define MPI_TIDY_SUMMARIES_EFFECTS_H

#include "mpi-tidy/Summaries/CallGraph.h"
#include "mpi-tidy/Summaries/Program.h"
#include <map>

namespace mpitidy::summary {

struct Write {
  enum Kind : uint8_t {
    /// A store, move, copy or fill, through operand 0.
    Direct,
    /// By MPI or a library, or by code without a body, through an argument.
    Foreign,
    /// By the one callee, which knows it as Path.
    InCallee,
    /// The pointer that leads there is changed.
    Redirected,
    /// It may be written under another name.
    Doubtful,
  };

  Point Where;
  Kind Tag = Direct;
  /// For the first two, the path that the instruction names.
  PathId Path = 0;
  unsigned Argument = 0;
};

class Effects {
public:
  Effects(const Program &Code, AccessPaths &Paths, const CallGraph &Calls);

  /// In the order of blocks and instructions, and at most one for each.
  llvm::ArrayRef<Write> writes(uint32_t Function, PathId Target);

  /// The functions that name \p Owner to write it, each with its path.
  llvm::ArrayRef<std::pair<uint32_t, PathId>> writersOf(Key Owner) const;

  /// Whether the function, or one that it calls, names \p Owner to write it.
  bool mayWrite(uint32_t Function, Key Owner);
  /// Whether a call may run code of the project that has no body here.
  bool isUnseen(const ir::Instruction &Call) const;
  bool leadsToUnseen(uint32_t Function) const {
    return LeadsToUnseen.test(Function);
  }

private:
  struct Mention {
    Point Where;
    unsigned Operand;
    PathId Path;
  };

  template <typename Visitor>
  void forEachMention(uint32_t Function, Visitor Visit);
  const llvm::DenseMap<PathId, llvm::SmallVector<Mention, 2>> &
  mentions(uint32_t Function);
  std::optional<Write> classify(const Mention &M, PathId Target);
  std::optional<Write> throughCallee(Point Call, uint32_t Callee, PathId Inner);
  bool mayWriteByName(uint32_t Function, PathId Target);
  std::optional<Write> byName(Point Call, PathId Target);

  const Program &Code;
  AccessPaths &Paths;
  const CallGraph &Calls;
  llvm::BitVector LeadsToUnseen;
  llvm::DenseMap<Key, llvm::SmallVector<std::pair<uint32_t, PathId>, 1>>
      Writers;
  llvm::DenseMap<Key, llvm::BitVector> TransitiveWriters;
  /// By function, and then by root.
  std::map<uint32_t, llvm::DenseMap<PathId, llvm::SmallVector<Mention, 2>>>
      Mentions;
  /// Empty while it is being worked out. The writes stay where they are when
  /// the map grows.
  llvm::DenseMap<std::pair<uint32_t, PathId>, std::vector<Write>> Known;
  unsigned Depth = 0;
};

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_EFFECTS_H
