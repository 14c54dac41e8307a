//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/CallGraph.h"
#include "Cycles.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

namespace {

/// The functions that a field or variable may hold.
struct Slot {
  SmallSetVector<uint32_t, 2> Functions;
  /// Whether something else is stored there too.
  bool IsOpen = false;
};

/// A local is told by its function and its path, and the rest by a key.
using SlotId = std::pair<uint32_t, Key>;

/// The functions that calls of each method may be dispatched to. Every unit has
/// a copy of one that a header defines, and a call needs only one of those.
class Overriders {
public:
  explicit Overriders(const ir::Module &M);

  /// Takes the copies of \p Unit, where it has them.
  SmallVector<uint32_t, 1> of(ir::FieldId Method, uint32_t Unit) const;

private:
  /// A name, and the file and offset of its definition.
  using Source = std::tuple<StringRef, StringRef, uint32_t>;

  ArrayRef<uint32_t> within(ArrayRef<uint32_t> All, uint32_t Unit) const;

  const ir::Module &M;
  /// The copies are in the order of their units.
  DenseMap<ir::FieldId, MapVector<Source, SmallVector<uint32_t, 1>>> Copies;
};

} // namespace

Overriders::Overriders(const ir::Module &M) : M(M) {
  for (auto [Id, F] : enumerate(M.Functions)) {
    const ir::Location &At = M.Locations[F.Loc];
    for (const ir::FieldId Method : F.Implements)
      Copies[Method][{F.Name, M.text(At.File), At.Offset}].push_back(Id);
  }
}

ArrayRef<uint32_t> Overriders::within(ArrayRef<uint32_t> All,
                                      uint32_t Unit) const {
  const uint32_t *First = partition_point(
      All, [&](uint32_t Id) { return M.Functions[Id].Unit < Unit; });
  return ArrayRef(First, All.end()).take_while([&](uint32_t Id) {
    return M.Functions[Id].Unit == Unit;
  });
}

SmallVector<uint32_t, 1> Overriders::of(ir::FieldId Method,
                                        uint32_t Unit) const {
  SmallVector<uint32_t, 1> Found;
  const auto It = Copies.find(Method);
  if (It == Copies.end())
    return Found;
  for (const ArrayRef<uint32_t> All : make_second_range(It->second)) {
    // Within a unit, namesakes are no copies.
    const ArrayRef<uint32_t> Own = within(All, Unit);
    append_range(Found,
                 Own.empty() ? within(All, M.Functions[All[0]].Unit) : Own);
  }
  return Found;
}

static SlotId slotOf(PathId Id, uint32_t Function, const AccessPaths &Paths) {
  const Key Owner = Paths.ownerOf(Id);
  return Owner ? SlotId(0, Owner) : SlotId(Function + 1, Id);
}

static void fillSlots(const ir::Module &M, AccessPaths &Paths,
                      DenseMap<SlotId, Slot> &Slots) {
  for (auto [Id, G] : enumerate(M.Globals)) {
    const PathId Whole =
        G.Callbacks.empty() ? 0 : Paths.make(Path::Global, 0, Id);
    for (const auto &[Field, Callee] : G.Callbacks)
      if (const auto It = Slots.find(slotOf(
              Field ? Paths.make(Path::Field, Whole, Field) : Whole, 0, Paths));
          It != Slots.end())
        It->second.Functions.insert(Callee);
  }
  for (auto [Id, F] : enumerate(M.Functions)) {
    for (const ir::Block &B : F.Blocks) {
      for (const ir::Instruction &I : B) {
        if (I.Code != Opcode::Store || I.Size != M.PointerSize ||
            I.Operands[1].Tag == Operand::Number)
          continue;
        const auto It =
            Slots.find(slotOf(Paths.pathOf(Id, I.Operands[0]), Id, Paths));
        if (It != Slots.end() && I.Operands[1].Tag == Operand::Function)
          It->second.Functions.insert(I.Operands[1].Value);
        else if (It != Slots.end())
          It->second.IsOpen = true;
      }
    }
  }
}

CallGraph::CallGraph(const ir::Module &M, AccessPaths &Paths)
    : Nodes(M.Functions.size()) {
  const Overriders Dispatch(M);

  DenseMap<SlotId, Slot> Slots;
  std::vector<std::pair<const ir::Instruction *, SlotId>> ThroughPointers;
  for (auto [Id, F] : enumerate(M.Functions)) {
    Nodes[Id].Self = Id;
    for (auto [Block, Instructions] : enumerate(F.Blocks)) {
      for (auto [Index, I] : enumerate(Instructions)) {
        if (I.Code != Opcode::Call)
          continue;
        Nodes[Id].Calls.push_back(
            {uint32_t(Id), ir::BlockId(Block), uint32_t(Index)});
        if (I.Member) {
          Indirect[&I] = Dispatch.of(I.Member, F.Unit);
        } else if (const PathId Holder =
                       Paths[Paths.pathOf(Id, I.Operands[0])].Parent;
                   Holder && (Paths.ownerOf(Holder) ||
                              !Paths.isFromParameter(Holder, Id))) {
          ThroughPointers.emplace_back(&I, slotOf(Holder, Id, Paths));
          Slots[ThroughPointers.back().second];
        }
      }
    }
  }
  if (!Slots.empty())
    fillSlots(M, Paths, Slots);
  for (const auto &[Call, Id] : ThroughPointers)
    if (const Slot &Held = Slots[Id]; !Held.IsOpen)
      Indirect[Call].assign(Held.Functions.begin(), Held.Functions.end());

  for (Node &Caller : Nodes)
    for (const Point Call : Caller.Calls)
      for (const uint32_t Callee : targets(Paths.at(Call))) {
        Nodes[Callee].Callers.push_back(Call);
        Caller.Callees.push_back(Callee);
      }
  for (const auto &Cycle : findCycles(Nodes.size(), [this](uint32_t Id) {
         return ArrayRef(Nodes[Id].Callees);
       }))
    for (const uint32_t Id : Cycle)
      Nodes[Id].Cycle = Cycle.front();
}

ArrayRef<uint32_t> CallGraph::targets(const ir::Instruction &Call) const {
  if (Call.Operands[0].Tag == Operand::Function)
    return Nodes[Call.Operands[0].Value].Self;
  const auto It = Indirect.find(&Call);
  return It == Indirect.end() ? ArrayRef<uint32_t>() : It->second;
}

BitVector CallGraph::withCallers(BitVector Functions) const {
  for (auto Work = to_vector(Functions.set_bits()); !Work.empty();) {
    for (const Point Call : callsTo(Work.pop_back_val())) {
      if (!Functions.test(Call.Function))
        Work.push_back(Call.Function);
      Functions.set(Call.Function);
    }
  }
  return Functions;
}
