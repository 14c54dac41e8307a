//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/ControlFlow.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

using namespace llvm;
using namespace mpitidy::ir;

struct mpitidy::ir::BlockNode {
  BlockId Id = 0;
  SmallVector<const BlockNode *, 2> Successors, Predecessors;
};

// NOLINTBEGIN(readability-identifier-naming)
/// Taking the last edge first puts a reversed post-order in source order.
template <> struct llvm::GraphTraits<const BlockNode *> {
  using NodeRef = const BlockNode *;
  using ChildIteratorType = std::reverse_iterator<const NodeRef *>;

  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) {
    return N->Successors.rbegin();
  }
  static ChildIteratorType child_end(NodeRef N) { return N->Successors.rend(); }
};

template <> struct llvm::GraphTraits<Inverse<const BlockNode *>> {
  using NodeRef = const BlockNode *;
  using ChildIteratorType = const NodeRef *;

  static NodeRef getEntryNode(Inverse<NodeRef> N) { return N.Graph; }
  static ChildIteratorType child_begin(NodeRef N) {
    return N->Predecessors.begin();
  }
  static ChildIteratorType child_end(NodeRef N) {
    return N->Predecessors.end();
  }
};
// NOLINTEND(readability-identifier-naming)

namespace {

/// The set that a traversal fills, which needs no hashing.
struct VisitedBlocks {
  std::pair<const BlockNode *, bool> insert(const BlockNode *N) {
    const bool IsNew = !Bits.test(N->Id);
    Bits.set(N->Id);
    return {N, IsNew};
  }

  BitVector Bits;
};

} // namespace

template <typename GraphType>
static std::vector<BlockId> postOrder(const GraphType &Start,
                                      size_t NumBlocks) {
  VisitedBlocks Visited{BitVector(NumBlocks)};
  std::vector<BlockId> Order;
  Order.reserve(NumBlocks);
  for (const BlockNode *N : post_order_ext(Start, Visited))
    Order.push_back(N->Id);
  return Order;
}

ControlFlow::ControlFlow(const Function &F,
                         function_ref<bool(const Instruction &)> Returns)
    : Blocks(F.Blocks.size()) {
  std::vector<BlockNode> G(F.Blocks.size());
  for (auto [Id, B, Node] : enumerate(F.Blocks, G)) {
    Node.Id = Id;
    if (all_of(B, [&](const Instruction &I) {
          return I.Code != Opcode::Call || Returns(I);
        }))
      for (const BlockId Next :
           ArrayRef(B.back().Targets, B.back().numTargets()))
        Node.Successors.push_back(&G[Next]);
  }
  Order = postOrder<const BlockNode *>(G.data(), G.size());
  std::reverse(Order.begin(), Order.end());
  for (auto [Position, B] : enumerate(Order)) {
    Blocks[B].Position = Position;
    for (const BlockNode *Next : G[B].Successors) {
      G[Next->Id].Predecessors.push_back(&G[B]);
      Blocks[B].Successors.push_back(Next->Id);
      Blocks[Next->Id].Predecessors.push_back(B);
    }
  }
  findMeetingPoints(G, findExit(F, G));
  findLoops(F, G);
}

/// A function that never returns, such as a main that ends by calling exit,
/// finishes in its last block.
BlockId ControlFlow::findExit(const Function &F, ArrayRef<BlockNode> G) const {
  BlockId Last = Order.back();

  for (const BlockId B : Order) {
    const Instruction &End = F.Blocks[B].back();
    if (End.Code == Opcode::Return)
      return B;
    if (G[B].Successors.empty() && (!G[Last].Successors.empty() || B > Last))
      Last = B;
  }
  return Last;
}

/// Post-dominators, by the algorithm of Cooper, Harvey and Kennedy. LLVM's
/// own tree would count each abort as an exit, and is slower on such graphs.
void ControlFlow::findMeetingPoints(ArrayRef<BlockNode> G, BlockId Exit) {
  const std::vector<BlockId> Backward =
      postOrder(Inverse(&G[Exit]), Blocks.size());
  std::vector<size_t> Rank(Blocks.size());
  for (auto [Index, B] : enumerate(Backward)) {
    Rank[B] = Index;
    Blocks[B].CanFinish = true;
  }
  auto Meet = [&](BlockId A, BlockId B) {
    while (A != B) {
      BlockId &Lower = Rank[A] < Rank[B] ? A : B;
      Lower = Blocks[Lower].MeetingPoint;
    }
    return A;
  };
  Blocks[Exit].MeetingPoint = Exit;
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const BlockId B : drop_begin(reverse(Backward))) {
      BlockId Point = NoBlock;
      for (const BlockNode *Next : G[B].Successors)
        if (Blocks[Next->Id].MeetingPoint != NoBlock)
          Point = Point == NoBlock ? Next->Id : Meet(Point, Next->Id);
      Changed |= std::exchange(Blocks[B].MeetingPoint, Point) != Point;
    }
  }
  Blocks[Exit].MeetingPoint = NoBlock;
}

/// What the store at \p Index adds to its local, or 0 if it does anything else.
static int64_t findStep(const Block &B, size_t Index, bool &IsPointer) {
  auto Definition = [&](Operand O) -> const Instruction * {
    if (O.Tag == Operand::Temp)
      for (const Instruction &I : reverse(ArrayRef(B).take_front(Index)))
        if (I.Result == O.Value)
          return &I;
    return nullptr;
  };
  const Instruction *Update = Definition(B[Index].Operands[1]);
  if (!Update || Update->Operands.size() != 2 ||
      Update->Operands[1].Tag != Operand::Number)
    return 0;
  const Instruction *Old = Definition(Update->Operands[0]);
  if (!Old || Old->Code != Opcode::Load ||
      Old->Operands[0].Tag != Operand::Local ||
      Old->Operands[0].Value != B[Index].Operands[0].Value)
    return 0;
  const int64_t Amount = Update->Operands[1].Value;
  if (Amount != int32_t(Amount))
    return 0;
  IsPointer = Update->Code == Opcode::Offset;
  if (IsPointer)
    return Amount * Update->Size;
  if (Update->Code != Opcode::Compute)
    return 0;
  if (Update->Op == Operator::Subtract)
    return -Amount;
  return Update->Op == Operator::Add ? Amount : 0;
}

static void findVariables(const Block &B, Loop &L) {
  for (auto [Index, I] : enumerate(B)) {
    if (I.Code != Opcode::Store || I.Operands[0].Tag != Operand::Local ||
        I.Type == Scalar::Untracked)
      continue;
    const uint32_t Local = I.Operands[0].Value;
    bool IsPointer = false;
    const int64_t Step = findStep(B, Index, IsPointer);
    auto *Known = find_if(
        L.Variables, [&](const Loop::Variable &V) { return V.Local == Local; });
    if (Known == L.Variables.end())
      L.Variables.push_back({Local, I.Size, Step, IsPointer});
    else if (!Step || !Known->Step || (Step < 0) != (Known->Step < 0))
      Known->Step = 0;
    else
      Known->Step = std::gcd(Step, Known->Step) * (Step < 0 ? -1 : 1);
  }
}

/// Every cycle has an edge back to its earliest block, which heads the loop.
void ControlFlow::findLoops(const Function &F, ArrayRef<BlockNode> G) {
  for (const BlockId Head : Order) {
    auto IsInside = [&](const BlockNode *N) {
      return position(N->Id) >= position(Head);
    };
    auto Work = to_vector(make_filter_range(G[Head].Predecessors, IsInside));
    if (Work.empty())
      continue;
    Loop &L = Loops[Head];
    L.Blocks.resize(Blocks.size());
    L.Blocks.set(Head);
    while (!Work.empty()) {
      const BlockNode *N = Work.pop_back_val();
      if (!IsInside(N) || L.Blocks.test(N->Id))
        continue;
      L.Blocks.set(N->Id);
      append_range(Work, N->Predecessors);
    }
    for (const BlockId B : L.Blocks.set_bits()) {
      findVariables(F.Blocks[B], L);
      L.Branches += F.Blocks[B].back().Code == Opcode::Branch;
      const bool Leaves = any_of(G[B].Successors, [&](const BlockNode *Next) {
        return !L.Blocks.test(Next->Id) && canFinish(Next->Id);
      });
      if (Leaves && (L.Test == NoBlock || position(B) < position(L.Test)))
        L.Test = B;
    }
    if (L.Test != NoBlock)
      Blocks[L.Test].IsLoopTest = true;
  }
}
