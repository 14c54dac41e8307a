//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Traits.h"
#include "mpi-tidy/Model/Routines.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/DenseMap.h"
#include <numeric>

using namespace mpitidy;
using namespace mpitidy::ir;

/// Passes the traits of each function on to those that use it.
static void inheritTraits(Module &M) {
  std::vector<llvm::SmallVector<uint32_t, 2>> Users(M.Functions.size());
  for (auto [Id, F] : llvm::enumerate(M.Functions))
    for (const uint32_t Used : F.Uses)
      Users[Used].push_back(Id);
  std::vector<uint32_t> Work(M.Functions.size());
  std::iota(Work.begin(), Work.end(), 0);
  auto Traits = [](const Function &F) {
    return std::tuple(F.ReachesMPI, F.IsTracked, F.IsSilent, F.SparesRequests);
  };
  while (!Work.empty()) {
    const uint32_t Id = Work.back();
    const Function &Used = M.Functions[Id];
    Work.pop_back();
    for (const uint32_t User : Users[Id]) {
      Function &F = M.Functions[User];
      const auto Before = Traits(F);
      F.ReachesMPI |= Used.ReachesMPI;
      F.IsTracked |= Used.IsTracked;
      F.IsSilent &= Used.IsSilent;
      F.SparesRequests &= Used.SparesRequests;
      if (Traits(F) != Before)
        Work.push_back(User);
    }
  }
}

/// A front end may name the callee that a call would have without overriders.
static void resolveBindings(Module &M) {
  llvm::DenseMap<FieldId, llvm::SmallVector<uint32_t, 1>> Overriders;
  for (auto [Id, F] : llvm::enumerate(M.Functions))
    for (const FieldId Method : F.Implements)
      Overriders[Method].push_back(Id);
  for (Function &F : M.Functions) {
    for (Block &B : F.Blocks) {
      for (Instruction &I : B) {
        if (I.Code != Opcode::Call || !I.Member ||
            I.Operands[0].Tag != Operand::Function)
          continue;
        const llvm::ArrayRef<uint32_t> Targets = Overriders[I.Member];
        llvm::append_range(F.Uses, Targets);
        I.Operands[0] = Targets.size() == 1
                            ? Operand{Operand::Function, Targets[0]}
                            : Operand();
        if (Targets.size() != 1)
          F.IsSilent = F.SparesRequests = false;
      }
    }
  }
}

static void markArguments(Function &F, const Module &M) {
  for (const Block &B : F.Blocks) {
    for (const Instruction &I : B) {
      if (I.Code != Opcode::Call)
        continue;
      const Operand Callee = I.Operands[0];
      if (Callee.Tag == Operand::Function &&
          !M.Functions[Callee.Value].ReachesMPI &&
          M.Functions[Callee.Value].Tag != Function::Modelled)
        continue;
      for (const Argument &A : I.Arguments)
        if (A.Variable)
          F.Locals[*A.Variable].IsArgument = true;
    }
  }
}

/// Finds the globals whose address goes nowhere but to MPI, and that the rest
/// of the program only reads.
static void markGlobals(Module &M) {
  for (Global &G : M.Globals)
    G.IsSetWithMPI = true;
  auto Expose = [&](Operand O) {
    if (O.Tag == Operand::Global)
      M.Globals[O.Value].IsSetWithMPI = false;
  };
  for (const Global &G : M.Globals)
    for (const Global::Element &E : G.Elements)
      Expose(E.Value);
  for (const Function &F : M.Functions) {
    for (const Block &B : F.Blocks) {
      for (const Instruction &I : B) {
        if (I.Code == Opcode::Call && I.Operands[0].Tag == Operand::Function &&
            M.Functions[I.Operands[0].Value].Tag == Function::Modelled &&
            M.Functions[I.Operands[0].Value].ReachesMPI)
          continue;
        const bool IsAccess =
            I.Code == Opcode::Load || (I.Code == Opcode::Store && F.ReachesMPI);
        llvm::for_each(llvm::drop_begin(I.Operands, IsAccess), Expose);
      }
    }
  }
}

static bool isSmall(const Function &F) {
  size_t Size = 0;
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B)
      if (I.Code != Opcode::Derive && ++Size > caps::MaxHelperSize)
        return false;
  return true;
}

void mpitidy::markTraits(Module &M) {
  for (Function &F : M.Functions) {
    const Routine *R =
        F.Tag == Function::Modelled ? findRoutine(F.Name) : nullptr;
    F.ReachesMPI = R && R->isChecked();
    F.IsTracked = R && R->isTracked();
    F.IsSilent &= !F.ReachesMPI;
    if (F.Tag == Function::Modelled)
      F.SparesRequests =
          !R || !(R->usesRequests() || R->Does == Effect::Finalize);
  }
  resolveBindings(M);
  inheritTraits(M);
  markGlobals(M);
  for (Function &F : M.Functions) {
    if (F.Tag != Function::Defined)
      continue;
    F.IsHelper |= isSmall(F);
    if (F.ReachesMPI || F.IsHelper)
      markArguments(F, M);
    else
      F.Tag = Function::Unseen;
  }
}
