//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"
#include <numeric>

using namespace llvm;
using namespace mpitidy::ir;

ControlFlow::ControlFlow(const Function &F,
                         function_ref<bool(const Instruction &)> Returns)
    : Blocks(F.Blocks.size()) {
  for (auto [Id, B] : enumerate(F.Blocks)) {
    if (all_of(B, [&](const Instruction &I) {
          return I.Code != Opcode::Call || Returns(I);
        }))
      append_range(Blocks[Id].Successors,
                   ArrayRef(B.back().Targets, B.back().numTargets()));
  }
  Order = postOrder(0, /*Forward=*/true);
  std::reverse(Order.begin(), Order.end());
  for (auto [Position, B] : enumerate(Order)) {
    Blocks[B].Position = Position;
    for (const BlockId Next : Blocks[B].Successors)
      Blocks[Next].Predecessors.push_back(B);
  }
  findMeetingPoints(findExit(F));
  findLoops(F);
  findLiveTemps(F);
  findDeadLocals(F);
}

std::vector<BlockId> ControlFlow::postOrder(BlockId Start, bool Forward) const {
  std::vector<BlockId> Result;
  BitVector Seen(Blocks.size());
  SmallVector<std::pair<BlockId, unsigned>> Stack{{Start, 0}};
  Seen.set(Start);
  while (!Stack.empty()) {
    auto [B, Done] = Stack.back();
    const auto &Edges = Forward ? Blocks[B].Successors : Blocks[B].Predecessors;
    if (Done == Edges.size()) {
      Result.push_back(B);
      Stack.pop_back();
      continue;
    }
    ++Stack.back().second;
    // Taking the last edge first puts the reversed order in source order.
    const BlockId Next = Edges[Edges.size() - 1 - Done];
    if (!Seen.test(Next)) {
      Seen.set(Next);
      Stack.emplace_back(Next, 0);
    }
  }
  return Result;
}

/// A function that never returns, such as a main that ends by calling exit,
/// finishes in its last block.
BlockId ControlFlow::findExit(const Function &F) {
  BlockId Last = Order.back();

  for (const BlockId B : Order) {
    const Instruction &End = F.Blocks[B].back();
    if (End.Code == Opcode::Return)
      return B;
    if (Blocks[B].Successors.empty() &&
        (!Blocks[Last].Successors.empty() || B > Last))
      Last = B;
  }
  return Last;
}

/// Post-dominators, by the algorithm of Cooper, Harvey and Kennedy.
void ControlFlow::findMeetingPoints(BlockId Exit) {
  const std::vector<BlockId> Backward = postOrder(Exit, /*Forward=*/false);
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
      for (const BlockId Next : Blocks[B].Successors)
        if (Blocks[Next].MeetingPoint != NoBlock)
          Point = Point == NoBlock ? Next : Meet(Point, Next);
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
void ControlFlow::findLoops(const Function &F) {
  for (const BlockId Head : Order) {
    auto IsInside = [&](BlockId B) { return position(B) >= position(Head); };
    auto Work =
        to_vector(make_filter_range(Blocks[Head].Predecessors, IsInside));
    if (Work.empty())
      continue;
    Loop &L = Loops[Head];
    L.Blocks.resize(Blocks.size());
    L.Blocks.set(Head);
    while (!Work.empty()) {
      const BlockId B = Work.pop_back_val();
      if (!IsInside(B) || L.Blocks.test(B))
        continue;
      L.Blocks.set(B);
      append_range(Work, Blocks[B].Predecessors);
    }
    for (const BlockId B : L.Blocks.set_bits()) {
      findVariables(F.Blocks[B], L);
      L.Branches += F.Blocks[B].back().Code == Opcode::Branch;
      const bool Leaves = any_of(Blocks[B].Successors, [&](BlockId Next) {
        return !L.Blocks.test(Next) && canFinish(Next);
      });
      if (Leaves && (L.Test == NoBlock || position(B) < position(L.Test)))
        L.Test = B;
    }
    if (L.Test != NoBlock)
      Blocks[L.Test].IsLoopTest = true;
  }
}

void ControlFlow::findLiveTemps(const Function &F) {
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const BlockId B : reverse(Order)) {
      SmallVector<TempId, 8> Live;
      auto MakeLive = [&](TempId T) {
        if (is_contained(Live, T))
          return false;
        Live.push_back(T);
        return true;
      };
      BlockInfo &Info = Blocks[B];
      for (const BlockId Next : Info.Successors)
        for_each(Blocks[Next].Live, MakeLive);
      Info.Dying.assign(F.Blocks[B].size(), {});
      for (auto [I, Dying] : reverse(zip(F.Blocks[B], Info.Dying))) {
        if (I.Result && !is_contained(Live, I.Result))
          Dying.push_back(I.Result);
        erase(Live, I.Result);
        for (const Operand O : I.Operands)
          if (O.Tag == Operand::Temp && MakeLive(O.Value))
            Dying.push_back(O.Value);
      }
      Changed |= Live.size() != Info.Live.size();
      Info.Live.assign(Live.begin(), Live.end());
    }
  }
}

/// The locals whose address goes nowhere, and that are only used whole.
static BitVector findPlainLocals(const Function &F) {
  BitVector IsPlain(F.Locals.size(), true);
  for (const Block &B : F.Blocks) {
    for (const Instruction &I : B) {
      const bool IsAccess = I.Code == Opcode::Load || I.Code == Opcode::Store;
      for (auto [Index, O] : enumerate(I.Operands))
        if (O.Tag == Operand::Local &&
            (Index ||
             (IsAccess ? I.Size != F.Locals[O.Value].Size
                       : I.Code != Opcode::Begin && I.Code != Opcode::End)))
          IsPlain.reset(O.Value);
    }
  }
  return IsPlain;
}

void ControlFlow::findDeadLocals(const Function &F) {
  const BitVector IsPlain = findPlainLocals(F);
  std::vector<SmallBitVector> Live(Blocks.size(),
                                   SmallBitVector(F.Locals.size())),
      Written = Live;

  for (const BlockId B : Order) {
    for (const Instruction &I : F.Blocks[B]) {
      if (I.Operands.empty() || I.Operands[0].Tag != Operand::Local)
        continue;
      const uint32_t Local = I.Operands[0].Value;
      if (I.Code == Opcode::Load && !Written[B][Local])
        Live[B].set(Local);
      else if (I.Code != Opcode::Load && I.Type != Scalar::Untracked)
        Written[B].set(Local);
    }
  }
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const BlockId B : reverse(Order)) {
      for (const BlockId Next : Blocks[B].Successors) {
        SmallBitVector Through = Live[Next];
        Changed |= Through.reset(Written[B]).test(Live[B]);
        Live[B] |= Through;
      }
    }
  }
  Written[0].set(0, F.NumParameters);
  for (const BlockId B : drop_begin(Order)) {
    SmallBitVector Dead(F.Locals.size());
    for (const BlockId Previous : Blocks[B].Predecessors)
      Dead |= Live[Previous] | Written[Previous];
    copy_if(Dead.reset(Live[B]).set_bits(),
            std::back_inserter(Blocks[B].DeadLocals),
            [&](unsigned Local) { return IsPlain.test(Local); });
  }
}
