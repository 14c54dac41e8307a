//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The values of each function as a graph, in terms of what it is entered with.
/// Equal nodes are equal values. A node is made when it is first asked for, so
/// the work follows the few values that matter to MPI, not the size of the
/// program.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_VALUES_H
#define MPI_TIDY_SUMMARIES_VALUES_H

#include "mpi-tidy/Summaries/Effects.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>
#include <set>
#include <unordered_map>

namespace mpitidy::summary {

/// 0 is an unknown value that equals no other.
using NodeId = uint32_t;

struct Node {
  enum Kind : uint8_t {
    Unknown,
    /// A number, or one of MPI's constants.
    Number,
    /// What Path holds on entry or, with At, once its pointer is set there.
    Entry,
    /// Op on the inputs.
    Operation,
    /// Some function of the inputs.
    Mixture,
    /// One of several inputs, by the path taken. Ask alternatives() for them.
    Choice,
    /// Its input, unless it was overwritten out of sight.
    Doubtful,
    /// In the communicator that is the input.
    Rank,
    Size,
    /// What a clock or the like gives.
    Local,
    /// A result of the collective on its input that is not the same everywhere.
    Uneven,
    /// What MPI has moved here from another rank.
    Received,
    /// A handle for the same ranks as its input, and for some of them.
    Duplicate,
    Subgroup,
    /// The status of a probe for the source that is its input.
    Probed,
    /// The count in the status that is its input.
    Length,
    /// New memory, which is taken not to run out.
    Allocation,
  };

  Kind Tag = Unknown;
  ir::Operator Op = ir::Operator::Add;
  uint32_t Function = 0;
  PathId Path = 0;
  int64_t Value = 0;
  /// The instruction that it stems from, in whatever function.
  const ir::Instruction *At = nullptr;
  llvm::SmallVector<NodeId, 2> Inputs;
  /// The operators on the longest way down its inputs.
  unsigned Height = 0;
};

/// What a Choice is between, and the conditions that decide it.
struct Alternatives {
  llvm::SmallVector<NodeId, 2> Values;
  llvm::SmallVector<std::pair<NodeId, const ir::Instruction *>, 1> Conditions;
};

class Values {
public:
  Values(const Program &Code, AccessPaths &Paths, const CallGraph &Calls,
         Effects &Writes, size_t MaxNodes)
      : Code(Code), Paths(Paths), Calls(Calls), Writes(Writes),
        MaxNodes(MaxNodes) {}

  /// References stay valid.
  const Node &operator[](NodeId Id) const { return Nodes[Id]; }

  NodeId number(int64_t Value) { return make({Node::Number, {}, 0, 0, Value}); }
  /// Operand \p Position of the instruction at \p P.
  NodeId operand(Point P, unsigned Position);
  /// What that operand points to, before the instruction.
  NodeId pointee(Point P, unsigned Position) {
    return content(P, Paths.pathOf(P.Function, Paths.at(P).Operands[Position]));
  }
  /// The argument in \p Role of the call to \p R at \p P.
  NodeId argument(Point P, const Routine &R, role::Kind Role);
  /// What the rank gives to that call, which reduces or gathers.
  NodeId contribution(Point P, const Routine &R);
  NodeId condition(uint32_t Function, ir::BlockId Block);
  NodeId content(Point Before, PathId Target);
  /// Where a function ends normally, if it can.
  std::optional<Point> exitOf(uint32_t Function) const;
  NodeId contentAtExit(uint32_t Function, PathId Target);
  NodeId returned(uint32_t Function);

  /// The callee's value \p Id in the terms of the caller.
  NodeId toCaller(NodeId Id, Point Call);

  const Alternatives &alternatives(NodeId Choice);
  /// All that \p Id may be, none of them a Choice or Doubtful. It includes 0 if
  /// there are too many.
  llvm::SmallVector<NodeId, 2> leaves(NodeId Id);
  /// Looks through what leaves a value as it is, as far as one can tell.
  NodeId strip(NodeId Id);
  std::optional<int64_t> constant(NodeId Id);

  /// The functions with values that are unknown for lack of room.
  const std::set<uint32_t> &starved() const { return Starved; }

private:
  /// The write or the merge that reaches a point: 0 for none, a write's
  /// position plus 1, or the complement of a block.
  using Version = int32_t;
  struct Merge {
    PathId Path = 0;
    ir::BlockId Block = 0;
    /// If set, it is this node of the callee.
    NodeId Inner = 0;
    Point Call;
    std::optional<Alternatives> Known;
    bool IsBusy = false;
  };

  NodeId make(Node N);
  bool canGoDeeper(uint32_t Function);
  /// The entry of \p Known for \p Key, which \p Find works out the first time.
  /// If that fails or comes round to itself, it is \p Opaque.
  template <typename Map, typename Finder>
  NodeId recall(Map &Known, const typename Map::key_type &Key,
                const Node &Opaque, Finder Find) {
    if (const auto [It, IsNew] = Known.try_emplace(Key); !IsNew)
      return It->second ? It->second : make(Opaque);
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    const NodeId Found = canGoDeeper(Opaque.Function) ? Find() : 0;
    return Known[Key] = Found ? Found : make(Opaque);
  }

  NodeId operation(ir::Operator Op, uint32_t Function,
                   llvm::ArrayRef<NodeId> Inputs);

  // Values.cpp
  NodeId evaluate(Point Definition);
  NodeId resultOf(Point Call);
  NodeId foreignValue(Point Call, uint32_t Callee);
  NodeId copyToCaller(NodeId Id, Point Call);
  NodeId writtenByRoutine(const Write &W, const Routine &R);
  NodeId written(const Write &W, PathId Target);

  // Versions.cpp
  llvm::ArrayRef<Version> versions(uint32_t Function, PathId Target);
  Version versionAt(Point Before, PathId Target);
  NodeId valueOf(uint32_t Function, PathId Target, Version V);
  Alternatives merge(uint32_t Function, const Merge &At);
  Alternatives flatten(const Merge &At);

  const Program &Code;
  AccessPaths &Paths;
  const CallGraph &Calls;
  Effects &Writes;
  const size_t MaxNodes;
  std::set<uint32_t> Starved;
  std::deque<Node> Nodes{1};
  llvm::DenseMap<uint64_t, NodeId> Ids;
  std::unordered_map<NodeId, Merge> Merges;
  llvm::DenseMap<const ir::Instruction *, NodeId> Results;
  llvm::DenseMap<std::pair<const ir::Instruction *, PathId>, NodeId> Stored;
  llvm::DenseMap<std::pair<const ir::Instruction *, NodeId>, NodeId> Copies;
  llvm::DenseMap<NodeId, NodeId> Stripped;
  llvm::DenseMap<NodeId, llvm::SmallVector<NodeId, 2>> Leaves;
  /// On entry to each block.
  llvm::DenseMap<std::pair<uint32_t, PathId>, std::vector<Version>> Versions;
  unsigned Depth = 0;
};

/// The result of \p Op on known numbers.
std::optional<int64_t> fold(ir::Operator Op, int64_t A, int64_t B);

} // namespace mpitidy::summary

#endif // MPI_TIDY_SUMMARIES_VALUES_H
