//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/AccessPaths.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

static bool isRoot(Path::Kind Tag) {
  return Tag == Path::Local || Tag == Path::Global || Tag == Path::Temp;
}

PathId AccessPaths::make(Path::Kind Tag, PathId Parent, int64_t Value) {
  const Path Outer = Paths[Parent];
  if (!isRoot(Tag) && (!Parent || Outer.Length == caps::MaxPathLength))
    return 0;
  if (Tag == Path::Part && !Value)
    return Parent;
  if ((Tag == Path::Part || Tag == Path::Element) && Outer.Tag == Path::Element)
    return Parent;
  if (Tag == Path::Part && Outer.Tag == Path::Part)
    return make(Tag, Outer.Parent, uint64_t(Outer.Value) + Value);
  auto [It, IsNew] = Ids.try_emplace({Tag, Parent, Value}, Paths.size());
  if (IsNew)
    Paths.push_back({Tag, uint8_t(Outer.Length + 1),
                     Outer.IsIndirect || Tag == Path::Pointee,
                     Outer.IsInArray || Tag == Path::Element, Parent,
                     Parent ? Outer.Root : It->second, Value});
  return It->second;
}

AccessPaths::FunctionIndex &AccessPaths::index(uint32_t Function) {
  FunctionIndex &Known = Functions[Function];
  if (std::exchange(Known.IsBuilt, true))
    return Known;
  const ir::Function &F = M.Functions[Function];
  Known.Locals.resize(F.Locals.size());
  for (auto [Block, Instructions] : enumerate(F.Blocks)) {
    for (auto [Index, I] : enumerate(Instructions)) {
      if (I.Result >= Known.Temps.size())
        Known.Temps.resize(I.Result + 1);
      ++Known.Temps[I.Result].NumDefinitions;
      Known.Temps[I.Result].Where = {Function, ir::BlockId(Block),
                                     uint32_t(Index)};
      for (auto [Position, O] : enumerate(I.Operands)) {
        // What follows the pointer in an array's descriptor leaves it alone.
        if (O.Tag != Operand::Local ||
            (I.Code == Opcode::Offset && I.Operands[1].Tag == Operand::Number &&
             I.Operands[1].Value > 0))
          continue;
        Variable &V = Known.Locals[O.Value];
        if (I.Code == Opcode::Store && !Position) {
          ++V.NumStores;
          V.Stored = I.Operands[1];
        } else if (!is_contained({Opcode::Load, Opcode::Begin, Opcode::End},
                                 I.Code)) {
          V.IsAddressed = true;
          V.Escapes |= I.Code == Opcode::Store;
        }
      }
    }
  }
  return Known;
}

std::optional<Point> AccessPaths::definition(uint32_t Function,
                                             ir::TempId Temp) {
  const std::vector<Temporary> &Temps = index(Function).Temps;
  if (Temp >= Temps.size() || Temps[Temp].NumDefinitions != 1)
    return std::nullopt;
  return Temps[Temp].Where;
}

bool AccessPaths::escapes(uint32_t Function, uint32_t Local) {
  return index(Function).Locals[Local].Escapes;
}

/// An accessor gives the address of something that its caller can name.
PathId AccessPaths::resultOf(Point Call) {
  const Operand Callee = at(Call).Operands[0];
  if (Callee.Tag != Operand::Function)
    return 0;
  for (const ir::Block &B : M.Functions[Callee.Value].Blocks)
    if (B.back().Code == Opcode::Return)
      return toCaller(pathOf(Callee.Value, B.back().Operands[0]), Call,
                      Callee.Value);
  return 0;
}

PathId AccessPaths::follow(Point Definition) {
  const ir::Instruction &I = at(Definition);
  const uint32_t F = Definition.Function;
  if (I.Code == Opcode::Call)
    return resultOf(Definition);
  if (!is_contained({Opcode::Move, Opcode::Narrow, Opcode::Erase,
                     Opcode::Offset, Opcode::Load},
                    I.Code))
    return 0;
  const PathId Base = pathOf(F, I.Operands[0]);
  if (I.Code == Opcode::Load) {
    // A pointer that is set once is another name for its target.
    const Path Holder = Paths[Base];
    if (Holder.Tag == Path::Local &&
        Holder.Value >= M.Functions[F].NumParameters)
      if (const Variable V = index(F).Locals[Holder.Value];
          V.NumStores == 1 && !V.IsAddressed)
        if (const PathId Target = pathOf(F, V.Stored))
          return Target;
    return make(Path::Pointee, Base);
  }
  if (I.Code != Opcode::Offset)
    return Base;
  if (I.Member)
    return make(Path::Field, Base, I.Member);
  return I.Operands[1].Tag == Operand::Number
             ? make(Path::Part, Base, uint64_t(I.Operands[1].Value) * I.Size)
             : make(Path::Element, Base);
}

PathId AccessPaths::pathOf(uint32_t Function, Operand Address) {
  if (Address.Tag == Operand::Local || Address.Tag == Operand::Global)
    return make(Address.Tag == Operand::Local ? Path::Local : Path::Global, 0,
                Address.Value);
  std::vector<Temporary> &Temps = index(Function).Temps;
  if (Address.Tag != Operand::Temp || size_t(Address.Value) >= Temps.size())
    return 0;
  Temporary &T = Temps[Address.Value];
  if (T.Target)
    return *T.Target;
  // This also stands while a cycle is being followed.
  T.Target = 0;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  const PathId Found = T.NumDefinitions == 1 && Depth < caps::MaxValueDepth
                           ? follow(T.Where)
                           : 0;
  T.Target =
      Found ? Found : make(Path::Pointee, make(Path::Temp, 0, Address.Value));
  return *T.Target;
}

Overlap AccessPaths::overlap(PathId Written, PathId Other) const {
  if (!Written || Paths[Written].Root != Paths[Other].Root)
    return Overlap::None;
  auto StepsOf = [this](PathId Id) {
    SmallVector<const Path *, caps::MaxPathLength> Steps;
    for (; Paths[Id].Parent; Id = Paths[Id].Parent)
      Steps.push_back(&Paths[Id]);
    return Steps;
  };
  auto A = StepsOf(Written), B = StepsOf(Other);
  auto IsNext = [](ArrayRef<const Path *> Steps, Path::Kind Tag) {
    return !Steps.empty() && Steps.back()->Tag == Tag;
  };
  bool IsSure = true;
  while (!A.empty()) {
    if (IsNext(A, Path::Element) || IsNext(B, Path::Element)) {
      IsSure = false;
      for (auto *Steps : {&A, &B})
        if (IsNext(*Steps, Path::Element) || IsNext(*Steps, Path::Part))
          Steps->pop_back();
      continue;
    }
    if (B.empty() || A.back()->Tag != B.back()->Tag ||
        A.back()->Value != B.back()->Value)
      return Overlap::None;
    A.pop_back();
    B.pop_back();
  }
  if (!IsSure)
    return Overlap::Perhaps;
  if (any_of(B, [](const Path *Step) { return Step->Tag == Path::Pointee; }))
    return Overlap::Redirects;
  return B.empty() ? Overlap::Same : Overlap::Contains;
}

PathId AccessPaths::rebase(PathId Id, PathId From, PathId To) {
  if (!Id || Id == From)
    return Id ? To : 0;
  const Path Step = Paths[Id];
  return Step.Parent ? make(Step.Tag, rebase(Step.Parent, From, To), Step.Value)
                     : 0;
}

bool AccessPaths::isFromParameter(PathId Id, uint32_t Function) const {
  const Path &Root = Paths[Paths[Id].Root];
  return Root.Tag == Path::Local &&
         Root.Value < M.Functions[Function].NumParameters;
}

PathId AccessPaths::toCaller(PathId Id, Point Call, uint32_t Callee) {
  const PathId Root = Paths[Id].Root;
  if (Paths[Root].Tag == Path::Global)
    return Id;
  const size_t Position = Paths[Root].Value + 1;
  if (!isFromParameter(Id, Callee) || Position >= at(Call).Operands.size())
    return 0;
  const PathId Given = pathOf(Call.Function, at(Call).Operands[Position]);
  return rebase(Id, make(Path::Pointee, Root), Given);
}

Key AccessPaths::ownerOf(PathId Id) const {
  while (Paths[Id].Parent && Paths[Id].Tag != Path::Field)
    Id = Paths[Id].Parent;
  const Path &P = Paths[Id];
  if (P.Tag == Path::Field)
    return fieldKey(P.Value);
  return P.Tag == Path::Global ? globalKey(P.Value) : 0;
}

Key AccessPaths::keyOf(PathId Id) const {
  const Path &P = Paths[Id];
  if (P.Tag != Path::Pointee && P.Tag != Path::Part)
    return P.Tag == Path::Element ? 0 : ownerOf(Id);
  const Key Outer = keyOf(P.Parent);
  // The top bit is clear, since maps reserve the largest numbers.
  return Outer ? stable_hash_combine(Outer, P.Tag, P.Value) >> 1 : 0;
}

StringRef AccessPaths::nameOf(PathId Id, uint32_t Function) const {
  const Path &P = Paths[Id];
  switch (P.Tag) {
  case Path::Local:
    return M.text(M.Functions[Function].Locals[P.Value].Name);
  case Path::Global:
    return M.text(M.Globals[P.Value].Name);
  case Path::Field:
    return M.text(M.Fields[P.Value].Name);
  case Path::Pointee:
    return nameOf(P.Parent, Function);
  default:
    return "";
  }
}
