//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Program.h"
#include "Allocators.h"
#include "Cycles.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace mpitidy;
using ir::Operand;

Program::Program(const ir::Module &M)
    : M(M), Functions(M.Functions.size()), AsksForModel(M.Units.size()) {
  for (uint32_t Id = 0; Id != Functions.size(); ++Id)
    scan(Id);
  findCommunication();
  Groups =
      findCycles(Functions.size(), [this](uint32_t Id) { return callees(Id); });
  spreadModelQueries();
  // A recursive call is taken to return.
  for (const ArrayRef<uint32_t> Group : Groups)
    if (Group.size() == 1)
      Functions[Group[0]].CanReturn = reachesReturn(function(Group[0]));
  findWork();
}

void Program::scan(uint32_t Id) {
  const ir::Function &F = function(Id);
  FunctionInfo &Info = Functions[Id];
  if (F.Tag == ir::Function::Modelled) {
    Info.MPI = findRoutine(F.Name);
    Info.Library = findPrimitive(F.Name);
  }
  if (F.Tag != ir::Function::Defined)
    return;
  SmallSetVector<uint32_t, 16> Callees, Globals;
  Info.TrackedBlocks.resize(F.Blocks.size());

  for (auto [Block, Instructions] : enumerate(F.Blocks)) {
    for (const ir::Instruction &I : Instructions) {
      for (const Operand &O : I.Operands) {
        if (O.Tag == Operand::Global) {
          Globals.insert(O.Value);
        } else if (O.Tag == Operand::Function) {
          Callees.insert(O.Value);
          if (I.Code == ir::Opcode::Call && &O == I.Operands.begin() &&
              function(O.Value).IsTracked)
            Info.TrackedBlocks.set(Block);
        } else if (O.Tag == Operand::Constant &&
                   O.Value == constant::WinModel) {
          AsksForModel.set(F.Unit);
        } else if (O.Tag == Operand::Constant &&
                   O.Value == constant::RequestNull &&
                   I.Code == ir::Opcode::Store) {
          Info.TrackedBlocks.set(Block);
        }
      }
    }
  }
  for (const uint32_t Callee : Callees) {
    const ir::Function &Used = function(Callee);
    if (const auto B = Used.Tag == ir::Function::Modelled
                           ? findPrimitive(Used.Name)
                           : std::nullopt)
      Info.Allocates |= !F.ReachesMPI && isAllocator(*B);
    Functions[Callee].IsCalled |= Callee != Id;
    Functions[Callee].IsCalledInUnit |= Callee != Id && Used.Unit == F.Unit;
  }
  for (const uint32_t Global : Globals)
    for (const ir::Global::Element &E : M.Globals[Global].Elements)
      if (E.Value.Tag == Operand::Function)
        Callees.insert(E.Value.Value);
  Info.Callees = Callees.takeVector();
  Info.Globals = Globals.takeVector();
}

void Program::findCommunication() {
  std::vector<SmallVector<std::pair<uint32_t, ir::BlockId>, 1>> Uses(
      Functions.size());
  SmallVector<uint32_t> Work;
  auto Mark = [&](uint32_t Id) {
    if (!std::exchange(Functions[Id].Communicates, true))
      Work.push_back(Id);
  };
  for (auto [Id, F, Info] : enumerate(M.Functions, Functions)) {
    if (Info.MPI &&
        (Info.MPI->involvesOthers() || Info.MPI->has(property::AsksAboutJob)))
      Mark(Id);
    if (F.Tag != ir::Function::Defined)
      continue;
    Info.CommunicatingBlocks.resize(F.Blocks.size());
    for (auto [Block, Instructions] : enumerate(F.Blocks)) {
      for (const ir::Instruction &I : Instructions) {
        if (I.Code == ir::Opcode::Call &&
            I.Operands[0].Tag == Operand::Function) {
          Uses[I.Operands[0].Value].emplace_back(Id, Block);
        } else if (I.Code == ir::Opcode::Call) {
          Info.CommunicatingBlocks.set(Block);
          Mark(Id);
        }
      }
    }
  }
  while (!Work.empty())
    for (auto [Caller, Block] : Uses[Work.pop_back_val()]) {
      Functions[Caller].CommunicatingBlocks.set(Block);
      Mark(Caller);
    }
}

/// Units that call each other are taken for one program.
void Program::spreadModelQueries() {
  IntEqClasses Programs(M.Units.size());
  for (auto [F, Info] : zip(M.Functions, Functions))
    for (const uint32_t Callee : Info.Callees)
      Programs.join(F.Unit, function(Callee).Unit);
  for (const unsigned Unit : to_vector(AsksForModel.set_bits()))
    AsksForModel.set(Programs.findLeader(Unit));
  for (unsigned Unit = 0; Unit != M.Units.size(); ++Unit)
    AsksForModel[Unit] = AsksForModel.test(Programs.findLeader(Unit));
}

void Program::findWork() {
  auto Works = [this](uint32_t Id) {
    if (const Routine *MPI = routine(Id))
      return MPI->Does != Effect::Abort;
    const ir::Function &F = function(Id);
    return (F.ReachesMPI && F.Tag != ir::Function::Defined) ||
           any_of(callees(Id), [this](uint32_t Callee) {
             return worksWithMPI(Callee) && canReturn(Callee);
           });
  };
  for (const ArrayRef<uint32_t> Group : Groups)
    if (any_of(Group, Works))
      for (const uint32_t Id : Group)
        Functions[Id].WorksWithMPI = true;
}

std::vector<uint32_t> Program::reachable(ArrayRef<uint32_t> Roots) const {
  SetVector<uint32_t, std::vector<uint32_t>> Found(Roots.begin(), Roots.end());
  for (size_t Next = 0; Next != Found.size(); ++Next)
    Found.set_union(callees(Found[Next]));
  return Found.takeVector();
}

bool Program::returns(const ir::Instruction &Call) const {
  const Operand Callee = Call.Operands[0];
  return Callee.Tag != Operand::Function || Functions[Callee.Value].CanReturn;
}

bool Program::reachesReturn(const ir::Function &F) const {
  if (F.Tag != ir::Function::Defined)
    return true;
  SmallSetVector<ir::BlockId, 16> Reached;
  Reached.insert(0);
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    const ir::Block &B = F.Blocks[Reached[Next]];
    if (any_of(B, [this](const ir::Instruction &I) {
          return I.Code == ir::Opcode::Call && !returns(I);
        }))
      continue;
    if (B.back().Code == ir::Opcode::Return)
      return true;
    Reached.set_union(ArrayRef(B.back().Targets, B.back().numTargets()));
  }
  return false;
}

const ir::ControlFlow &Program::flow(uint32_t Id) const {
  const FunctionInfo &Info = Functions[Id];
  std::call_once(Info.HasFlow, [&] {
    Info.Flow = std::make_unique<ir::ControlFlow>(
        function(Id),
        [this](const ir::Instruction &Call) { return returns(Call); });
  });
  return *Info.Flow;
}

const ir::Liveness &Program::liveness(uint32_t Id) const {
  const FunctionInfo &Info = Functions[Id];
  std::call_once(Info.HasLiveness, [&] {
    Info.Live = std::make_unique<ir::Liveness>(function(Id), flow(Id));
  });
  return *Info.Live;
}

bool Program::isTracked(const ir::Function &F, const ir::Loop &L) const {
  return L.Blocks.anyCommon(info(F).TrackedBlocks);
}
