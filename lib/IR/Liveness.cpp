//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Liveness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;
using namespace mpitidy::ir;

Liveness::Liveness(const Function &F, const ControlFlow &Flow)
    : Blocks(F.Blocks.size()) {
  findLiveTemps(F, Flow);
  findDeadLocals(F, Flow);
}

void Liveness::findLiveTemps(const Function &F, const ControlFlow &Flow) {
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const BlockId B : reverse(Flow.order())) {
      SmallVector<TempId, 8> Live;
      auto MakeLive = [&](TempId T) {
        if (is_contained(Live, T))
          return false;
        Live.push_back(T);
        return true;
      };
      BlockInfo &Info = Blocks[B];
      for (const BlockId Next : Flow.successors(B))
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

void Liveness::findDeadLocals(const Function &F, const ControlFlow &Flow) {
  const BitVector IsPlain = findPlainLocals(F);
  std::vector<SmallBitVector> Live(Blocks.size(),
                                   SmallBitVector(F.Locals.size())),
      Written = Live;

  for (const BlockId B : Flow.order()) {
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
    for (const BlockId B : reverse(Flow.order())) {
      for (const BlockId Next : Flow.successors(B)) {
        SmallBitVector Through = Live[Next];
        Changed |= Through.reset(Written[B]).test(Live[B]);
        Live[B] |= Through;
      }
    }
  }
  Written[0].set(0, F.NumParameters);
  for (const BlockId B : drop_begin(Flow.order())) {
    SmallBitVector Dead(F.Locals.size());
    for (const BlockId Previous : Flow.predecessors(B))
      Dead |= Live[Previous] | Written[Previous];
    copy_if(Dead.reset(Live[B]).set_bits(),
            std::back_inserter(Blocks[B].DeadLocals),
            [&](unsigned Local) { return IsPlain.test(Local); });
  }
}
