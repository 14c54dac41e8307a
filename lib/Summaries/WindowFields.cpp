//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/WindowFields.h"
#include "mpi-tidy/IR/Writer.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Routines.h"
#include "mpi-tidy/Summaries/AccessPaths.h"
#include <map>
#include <set>

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

namespace {

/// How a window in a field or global is created.
struct Creation {
  /// The variables that hold the window and the address of its memory.
  PathId Window = 0, Base = 0;
  int64_t HandleSize = 0;
  Operand Comm, Unit;
};

class EntryWriter : ir::FunctionWriter {
public:
  EntryWriter(ir::ModuleWriter &Tables, ir::Function &F, AccessPaths &Paths,
              const DenseMap<ir::FieldId, int64_t> &Offsets)
      : FunctionWriter(Tables, F), Paths(Paths), Offsets(Offsets) {}

  void assume(const Creation &C, PathId Window, PathId Base, ir::TextId Name,
              int64_t PointerSize);

private:
  ir::LocationId locate(Opcode) override { return 0; }
  Operand address(PathId Id, int64_t PointerSize);

  AccessPaths &Paths;
  const DenseMap<ir::FieldId, int64_t> &Offsets;
};

} // namespace

Operand EntryWriter::address(PathId Id, int64_t PointerSize) {
  const Path P = Paths[Id];
  if (!P.Parent)
    return {P.Tag == Path::Local ? Operand::Local : Operand::Global, P.Value};
  const Operand Outer = address(P.Parent, PointerSize);
  return P.Tag == Path::Field ? member(Outer, Offsets.lookup(P.Value), P.Value)
                              : result(emit(Opcode::Load, Outer, PointerSize));
}

void EntryWriter::assume(const Creation &C, PathId Window, PathId Base,
                         ir::TextId Name, int64_t PointerSize) {
  Current = newBlock();
  const Operand Memory =
      result(emit(Opcode::Load, address(Base, PointerSize), PointerSize));
  const Operand Handle =
      result(emit(Opcode::Load, address(Window, PointerSize), C.HandleSize));
  call(Primitive::AssumeWindow, {C.Comm, Memory, C.Unit, Handle});
  F.Blocks.back().back().Arguments.back().Name = Name;
  F.Blocks.front().insert(F.Blocks.front().begin(), F.Blocks.back().begin(),
                          F.Blocks.back().end());
  F.Blocks.pop_back();
}

/// Whether \p Id goes from a parameter or a global through fields and pointers
/// alone.
static bool isFixed(PathId Id, uint32_t Function, const AccessPaths &Paths) {
  for (; Paths[Id].Parent; Id = Paths[Id].Parent)
    if (Paths[Id].Tag != Path::Field && Paths[Id].Tag != Path::Pointee)
      return false;
  return Paths[Id].Tag == Path::Global || Paths.isFromParameter(Id, Function);
}

static std::optional<Creation> readCreation(const ir::Instruction &I,
                                            const Routine &R, uint32_t Function,
                                            AccessPaths &Paths) {
  auto Given = [&](role::Kind Role) { return I.Operands[*R.find(Role) + 1]; };
  auto Fixed = [&](role::Kind Role) {
    return Given(Role).Tag == Operand::Temp ? Operand() : Given(Role);
  };
  if (!R.has(role::DispUnit) || R.Does == Effect::WinAllocateShared)
    return std::nullopt;
  Creation C{Paths.pathOf(Function, Given(role::NewWin)), 0,
             I.Arguments.back().ElementSize, Fixed(role::Comm),
             Fixed(role::DispUnit)};
  C.Base = Paths.pathOf(
      Function, Given(R.has(role::NewBase) ? role::NewBase : role::Base));
  if (!R.has(role::NewBase))
    C.Base = Paths[C.Base].Tag == Path::Pointee ? Paths[C.Base].Parent : 0;
  const Path &Window = Paths[C.Window], &Base = Paths[C.Base];
  const bool ArePaired =
      Window.Tag == Base.Tag && Window.Parent == Base.Parent &&
      (Window.Tag == Path::Field || Window.Tag == Path::Global);
  return ArePaired ? std::optional(C) : std::nullopt;
}

void mpitidy::assumeWindowFields(ir::Module &M) {
  std::vector<const Routine *> Routines;
  Routines.reserve(M.Functions.size());
  for (const ir::Function &F : M.Functions)
    Routines.push_back(F.Tag == ir::Function::Modelled ? findRoutine(F.Name)
                                                       : nullptr);
  if (none_of(Routines,
              [](const Routine *R) { return R && R->has(role::NewWin); }))
    return;

  AccessPaths Paths(M);
  DenseMap<ir::FieldId, int64_t> Offsets;
  // Nothing for a variable whose windows are not all made alike.
  std::map<Key, std::optional<Creation>> Creations;
  std::set<std::pair<uint32_t, PathId>> Users, Creators;
  for (auto [Id, F] : enumerate(M.Functions)) {
    for (const ir::Block &B : F.Blocks) {
      for (const ir::Instruction &I : B) {
        if (I.Code == Opcode::Offset && I.Member)
          Offsets[I.Member] = I.Operands[1].Value;
        const Routine *R =
            I.Code == Opcode::Call && I.Operands[0].Tag == Operand::Function
                ? Routines[I.Operands[0].Value]
                : nullptr;
        if (!R || R->Roles.size() != I.Arguments.size())
          continue;
        if (R->has(role::NewWin)) {
          const PathId Window = Paths.pathOf(Id, I.Operands.back());
          const std::optional<Creation> C = readCreation(I, *R, Id, Paths);
          auto [It, IsNew] = Creations.try_emplace(Paths.ownerOf(Window), C);
          if (!C || (It->second &&
                     Paths.ownerOf(It->second->Base) != Paths.ownerOf(C->Base)))
            It->second.reset();
          Creators.emplace(Id, Window);
        } else if (R->synchronizesWindow()) {
          Users.emplace(
              Id, Paths[Paths.pathOf(Id, I.Operands[*R->find(role::Win) + 1])]
                      .Parent);
        }
      }
    }
  }

  ir::ModuleWriter Tables(M);
  // The functions must not move while one is being written.
  Tables.modelled(primitiveName(Primitive::AssumeWindow));
  for (const auto &[Id, Window] : Users) {
    const std::optional<Creation> &C = Creations[Paths.ownerOf(Window)];
    if (!C || Creators.count({Id, Window}) || !isFixed(Window, Id, Paths) ||
        Paths[Window].Tag != Paths[C->Window].Tag)
      continue;
    const Path Base = Paths[C->Base], Holder = Paths[Window];
    EntryWriter(Tables, M.Functions[Id], Paths, Offsets)
        .assume(*C, Window, Paths.make(Base.Tag, Holder.Parent, Base.Value),
                Holder.Tag == Path::Field ? M.Fields[Holder.Value].Name
                                          : M.Globals[Holder.Value].Name,
                M.PointerSize);
  }
}
