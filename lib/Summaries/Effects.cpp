//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Effects.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;

/// Whether a routine changes what its argument in \p Role points to. A handle
/// that is freed keeps its name.
static bool isWritten(role::Kind Role) {
  using namespace role;
  return is_contained({RecvBuffer, Buffer,  Out,     Flag,     Status,
                       Statuses,   Index,   Indices, OutCount, Coordinates,
                       Dimensions, NewComm, NewWin,  NewFile,  NewBase,
                       NewGroup,   NewType, NewOp,   NewInfo,  NewRequest,
                       NewMessage},
                      Role);
}

/// Visits each operand that an instruction may write through.
template <typename Visitor>
void Effects::forEachMention(uint32_t Function, Visitor Visit) {
  for (auto [Block, Instructions] : enumerate(Code.function(Function).Blocks)) {
    for (auto [Index, I] : enumerate(Instructions)) {
      const Point Where{Function, ir::BlockId(Block), uint32_t(Index)};
      if (I.Code == Opcode::Move)
        Visit(Mention{Where, 0, Paths.make(Path::Temp, 0, I.Result)});
      else if (is_contained({Opcode::Store, Opcode::Copy, Opcode::Fill},
                            I.Code))
        Visit(Mention{Where, 0, Paths.pathOf(Function, I.Operands[0])});
      const ArrayRef<uint32_t> Targets =
          I.Code == Opcode::Call ? Calls.targets(I) : ArrayRef<uint32_t>();
      const Routine *R =
          Targets.empty() ? nullptr : Code.routine(Targets.front());
      for (auto [Position, Argument] : enumerate(I.Arguments)) {

        if (R ? Position < R->Roles.size() && isWritten(R->Roles[Position])
              : !Argument.IsReadOnly &&
                    (Argument.ElementSize || Argument.IsAddress))
          Visit(Mention{Where, unsigned(Position + 1),
                        Paths.pathOf(Function, I.Operands[Position + 1])});
      }
    }
  }
}

Effects::Effects(const Program &Code, AccessPaths &Paths,
                 const CallGraph &Calls)
    : Code(Code), Paths(Paths), Calls(Calls),
      LeadsToUnseen(Code.module().Functions.size()) {
  for (uint32_t Id = 0; Id != LeadsToUnseen.size(); ++Id) {
    forEachMention(Id, [&](const Mention &M) {
      const Key Owner = Paths.ownerOf(M.Path);
      if (!Owner)
        return;
      auto &List = Writers[Owner];
      const auto Own = make_range(
          List.rbegin(),
          find_if(reverse(List), [&](const auto &W) { return W.first != Id; }));
      if (!is_contained(Own, std::pair(Id, M.Path)))
        List.emplace_back(Id, M.Path);
    });
    LeadsToUnseen[Id] = any_of(Calls.callsIn(Id), [&](Point Call) {
      return isUnseen(Paths.at(Call));
    });
  }
  LeadsToUnseen = Calls.withCallers(std::move(LeadsToUnseen));
}

bool Effects::isUnseen(const ir::Instruction &Call) const {
  const ArrayRef<uint32_t> Targets = Calls.targets(Call);
  return Targets.empty() || any_of(Targets, [this](uint32_t Id) {
           const ir::Function &F = Code.function(Id);
           return F.Tag == ir::Function::Unseen && F.Blocks.empty() &&
                  !F.IsSilent;
         });
}

ArrayRef<std::pair<uint32_t, PathId>> Effects::writersOf(Key Owner) const {
  const auto It = Writers.find(Owner);
  return It == Writers.end() ? ArrayRef<std::pair<uint32_t, PathId>>()
                             : It->second;
}

bool Effects::mayWrite(uint32_t Function, Key Owner) {
  if (writersOf(Owner).empty())
    return false;
  auto [It, IsNew] = TransitiveWriters.try_emplace(Owner, LeadsToUnseen.size());
  if (IsNew) {
    for (const uint32_t Writer : make_first_range(writersOf(Owner)))
      It->second.set(Writer);
    It->second = Calls.withCallers(std::move(It->second));
  }
  return It->second.test(Function);
}

const DenseMap<PathId, SmallVector<Effects::Mention, 2>> &
Effects::mentions(uint32_t Function) {
  auto [It, IsNew] = Mentions.try_emplace(Function);
  auto &ByRoot = It->second;
  if (IsNew)
    forEachMention(Function, [&](const Mention &M) {
      ByRoot[Paths[M.Path].Root].push_back(M);
    });
  return ByRoot;
}

std::optional<Write> Effects::throughCallee(Point Call, uint32_t Callee,
                                            PathId Inner) {
  if (!Inner || Depth > caps::MaxSummaryDepth ||
      Calls.areInCycle(Call.Function, Callee))
    return Write{Call, Write::Doubtful};
  const ArrayRef<Write> All = writes(Callee, Inner);
  if (All.empty())
    return std::nullopt;
  if (all_of(All, [](const Write &W) { return W.Tag == Write::Doubtful; }))
    return Write{Call, Write::Doubtful};
  return Write{Call, Write::InCallee, Inner};
}

static bool liesBeside(const Path &Given, const Path &Other) {
  return (Given.Tag == Path::Field || Given.Tag == Path::Part) &&
         Given.Parent == Other.Parent;
}

std::optional<Write> Effects::classify(const Mention &M, PathId Target) {
  const Overlap How = Paths.overlap(M.Path, Target);
  if (How == Overlap::None &&
      !(M.Operand && liesBeside(Paths[M.Path], Paths[Target])))
    return std::nullopt;
  const ir::Instruction &I = Paths.at(M.Where);
  if (!M.Operand) {
    if (How == Overlap::Contains && I.Code == Opcode::Store &&
        Paths[Target].Tag == Path::Part)
      return std::nullopt;
    if (How == Overlap::Perhaps)
      return Write{M.Where, Write::Doubtful};
    return Write{M.Where,
                 How == Overlap::Redirects && I.Code != Opcode::Copy
                     ? Write::Redirected
                     : Write::Direct,
                 M.Path};
  }

  const ArrayRef<uint32_t> Targets = Calls.targets(I);
  const ir::Function *Callee =
      Targets.size() == 1 ? &Code.function(Targets[0]) : nullptr;
  if (How == Overlap::None) {
    // A count may run on from one field or element into the next.
    const bool MayRunOn =
        Callee && Callee->ReachesMPI && I.Arguments[M.Operand - 1].Pointee;
    return MayRunOn ? std::optional(Write{M.Where, Write::Doubtful})
                    : std::nullopt;
  }
  if (Callee && !Callee->Blocks.empty() && M.Operand <= Callee->NumParameters &&
      How != Overlap::Perhaps) {
    const PathId Parameter =
        Paths.make(Path::Pointee, Paths.make(Path::Local, 0, M.Operand - 1));
    return throughCallee(M.Where, Targets[0],
                         Paths.rebase(Target, M.Path, Parameter));
  }
  if (How == Overlap::Redirects)
    return Write{M.Where, Write::Doubtful};
  return Write{M.Where, Write::Foreign, M.Path, M.Operand - 1};
}

bool Effects::mayWriteByName(uint32_t Function, PathId Target) {
  const bool IsInGlobal = Paths[Paths[Target].Root].Tag == Path::Global;
  for (PathId Id = Target; Id; Id = IsInGlobal ? Paths[Id].Parent : 0)
    if (mayWrite(Function, Paths.ownerOf(Id)))
      return true;
  return false;
}

/// What a call does to \p Target other than through its arguments.
std::optional<Write> Effects::byName(Point Call, PathId Target) {
  const ArrayRef<uint32_t> Targets = Calls.targets(Paths.at(Call));
  if (Targets.size() == 1 && Paths[Paths[Target].Root].Tag == Path::Global)
    return mayWriteByName(Targets[0], Target)
               ? throughCallee(Call, Targets[0], Target)
               : std::nullopt;
  const Key Owner = Paths.ownerOf(Target);
  if (none_of(Targets, [&](uint32_t Id) { return mayWrite(Id, Owner); }))
    return std::nullopt;
  return Write{Call, Write::Doubtful};
}

ArrayRef<Write> Effects::writes(uint32_t Function, PathId Target) {
  if (const auto [It, IsNew] = Known.try_emplace({Function, Target}); !IsNew)
    return It->second;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  std::map<std::pair<ir::BlockId, uint32_t>, Write> Found;
  auto Add = [&](const std::optional<Write> &W) {
    if (!W)
      return;
    Write &Best =
        Found.try_emplace({W->Where.Block, W->Where.Index}, *W).first->second;
    Best = Best.Tag == Write::Doubtful ? *W : Best;
  };
  const Path Whole = Paths[Target], Root = Paths[Whole.Root];
  const auto &ByRoot = mentions(Function);
  if (const auto Own = ByRoot.find(Whole.Root); Target && Own != ByRoot.end())
    for (const Mention &M : Own->second)
      Add(classify(M, Target));

  const bool Escapes =
      Root.Tag == Path::Local && Paths.escapes(Function, Root.Value);
  if (Whole.IsIndirect || Root.Tag == Path::Global || Escapes) {
    if (mayWriteByName(Function, Target))
      for (const Point Call : Calls.callsIn(Function))
        Add(byName(Call, Target));
    // That matters only to what the function itself has put there.
    const bool IsSetHere = !Found.empty();
    for (const Point Call :
         IsSetHere ? Calls.callsIn(Function) : ArrayRef<Point>())
      if (const ir::Instruction &I = Paths.at(Call);
          isUnseen(I) || any_of(Calls.targets(I), [&](uint32_t Callee) {
            return leadsToUnseen(Callee) ||
                   (Escapes && Code.function(Callee).ReachesMPI);
          }))
        Add(Write{Call, Write::Doubtful});
  }
  const auto All = make_second_range(Found);
  return Known[{Function, Target}] = std::vector<Write>(All.begin(), All.end());
}
