//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the write that reaches each read, and merges those that meet.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Values.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::BlockId;

/// The position, plus 1, of the last of \p All in its block before \p P, or 0.
static int32_t lastWriteBefore(ArrayRef<Write> All, Point P) {
  const Write *Next = partition_point(All, [&](const Write &W) {
    return std::tie(W.Where.Block, W.Where.Index) < std::tie(P.Block, P.Index);
  });
  return Next != All.begin() && Next[-1].Where.Block == P.Block
             ? Next - All.begin()
             : 0;
}

ArrayRef<Values::Version> Values::versions(uint32_t Function, PathId Target) {
  static constexpr Version Unset = INT32_MAX;
  const ArrayRef<Write> All = Writes.writes(Function, Target);
  auto [It, IsNew] = Versions.try_emplace({Function, Target});
  std::vector<Version> &In = It->second;
  if (!IsNew)
    return In;
  const ir::ControlFlow &Flow = Code.flow(Function);
  In.assign(Code.function(Function).Blocks.size(), Unset);
  std::vector<Version> Own(In.size());
  for (auto [Position, W] : enumerate(All))
    Own[W.Where.Block] = Position + 1;
  In[0] = 0;
  // A merge is made only where different versions have met, and then stays.
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (const BlockId B : drop_begin(Flow.order())) {
      Version Met = In[B] == ~Version(B) ? In[B] : Unset;
      for (const BlockId Previous : Flow.predecessors(B)) {
        const Version Out = Own[Previous] ? Own[Previous] : In[Previous];
        if (Out != Unset)
          Met = Met == Unset || Met == Out ? Out : ~Version(B);
      }
      Changed |= std::exchange(In[B], Met) != Met;
    }
  }
  for (Version &V : In)
    V = V == Unset ? 0 : V;
  return In;
}

Values::Version Values::versionAt(Point Before, PathId Target) {
  const ArrayRef<Write> All = Writes.writes(Before.Function, Target);
  if (const Version Own = lastWriteBefore(All, Before); Own || All.empty())
    return Own;
  return versions(Before.Function, Target)[Before.Block];
}

NodeId Values::valueOf(uint32_t Function, PathId Target, Version V) {
  if (const Path &P = Paths[Target]; !V && P.Tag == Path::Global) {
    // Nothing can change it.
    const ir::Global &G = Code.module().Globals[P.Value];
    if (G.HasKnownStart && G.Elements.size() == 1 &&
        G.Elements[0].Size == G.Size &&
        G.Elements[0].Value.Tag == ir::Operand::Number &&
        (G.IsConstant || (G.Symbol.empty() && G.IsSetWithMPI &&
                          Writes.writersOf(Paths.ownerOf(Target)).empty())))
      return number(G.Elements[0].Value.Value);
  }
  if (!V)
    return make({Node::Entry, {}, Function, Target});
  if (V < 0) {
    const NodeId Id = make({Node::Choice, {}, Function, Target, V});
    Merges.try_emplace(Id, Merge{Target, BlockId(~V)});
    return Id;
  }
  // A run of doubts is as good as its first.
  const ArrayRef<Write> All = Writes.writes(Function, Target);
  for (size_t Skipped = 0;
       All[V - 1].Tag == Write::Doubtful && Skipped != All.size(); ++Skipped) {
    const Version Before = versionAt(All[V - 1].Where, Target);
    if (Before <= 0 || All[Before - 1].Tag != Write::Doubtful)
      break;
    V = Before;
  }
  const Write &W = All[V - 1];
  const ir::Instruction *I = &Paths.at(W.Where);
  return recall(Stored, {I, Target},
                {Node::Unknown, {}, Function, Target, 0, I},
                [&] { return written(W, Target); });
}

NodeId Values::content(Point Before, PathId Target) {
  if (!Target)
    return 0;
  const NodeId Found =
      valueOf(Before.Function, Target, versionAt(Before, Target));
  // Each read may be of another element.
  if (Paths[Target].IsInArray && Nodes[Found].Tag == Node::Entry)
    return make(
        {Node::Entry, {}, Before.Function, Target, 0, &Paths.at(Before)});
  return Found;
}

/// A main may end by calling exit.
std::optional<Point> Values::exitOf(uint32_t Function) const {
  const ir::Function &F = Code.function(Function);
  if (F.Blocks.empty())
    return std::nullopt;
  const ir::ControlFlow &Flow = Code.flow(Function);
  for (const BlockId B : reverse(Flow.order()))
    if (Flow.successors(B).empty() && Flow.canFinish(B))
      return Paths.endOf(Function, B);
  return std::nullopt;
}

NodeId Values::contentAtExit(uint32_t Function, PathId Target) {
  const std::optional<Point> Exit = exitOf(Function);
  return Exit ? content(*Exit, Target) : 0;
}

NodeId Values::returned(uint32_t Function) {
  const std::optional<Point> Exit = exitOf(Function);
  return Exit ? operand(*Exit, 0) : 0;
}

Alternatives Values::merge(uint32_t Function, const Merge &At) {
  const ir::ControlFlow &Flow = Code.flow(Function);
  const ir::Function &F = Code.function(Function);
  Alternatives Result;
  // For each block before the merge, which of the values it can lead to.
  std::map<unsigned, uint64_t> Open;
  DenseMap<BlockId, uint64_t> Direct, Leads;
  // The position of the block in which each value is set.
  SmallVector<unsigned, 2> Ages;
  for (const BlockId Previous : Flow.predecessors(At.Block)) {
    const Point End = Paths.endOf(Function, Previous);
    const NodeId Value = content(End, At.Path);
    const size_t Index = find(Result.Values, Value) - Result.Values.begin();
    if (Index == Result.Values.size()) {
      const Version V = versionAt(End, At.Path);
      Result.Values.push_back(Value);
      Ages.push_back(Flow.position(
          V > 0 ? Writes.writes(Function, At.Path)[V - 1].Where.Block
          : V   ? ~V
                : 0));
    }
    Open[Flow.position(Previous)] = Direct[Previous] = uint64_t(1)
                                                       << Index % 64;
  }
  if (Flow.loopAt(At.Block) || Result.Values.size() < 2)
    return Result;

  auto HasWrite = [&](BlockId Branch) {
    // The blocks of other branches may lie among its own in the order.
    const unsigned First = Flow.position(Branch), End = Flow.position(At.Block);
    const BlockId Meeting = Flow.meetingPoint(Branch);
    BitVector Arms(F.Blocks.size());
    for (SmallVector<BlockId, 16> Work{Branch}; !Work.empty();) {
      for (const BlockId To : Flow.successors(Work.pop_back_val())) {
        if (To == Meeting || Arms.test(To) || Flow.position(To) <= First ||
            Flow.position(To) >= End)
          continue;
        Arms.set(To);
        Work.push_back(To);
      }
    }
    return any_of(enumerate(Writes.writes(Function, At.Path)), [&](auto Each) {
      const Write &W = Each.value();
      return Arms.test(W.Where.Block) && W.Tag != Write::Doubtful &&
             W.Tag != Write::Redirected &&
             (W.Tag == Write::Direct ||
              Nodes[valueOf(Function, At.Path, Each.index() + 1)].Tag !=
                  Node::Doubtful);
    });
  };

  // A branch decides if its ways lead to different values. The search ends at
  // the block that all ways come from.
  while (!Open.empty()) {
    const auto [Position, Mask] = *Open.rbegin();
    Open.erase(Position);
    const BlockId B = Flow.order()[Position];
    Leads[B] = Mask;
    if (const ArrayRef<BlockId> Next = Flow.successors(B); Next.size() == 2) {
      auto Way = [&](BlockId To) {
        return To == At.Block ? Direct.lookup(B) : Leads.lookup(To);
      };
      // If both can go on to a later store, one of them only leaves early.
      const bool Rejoin = any_of(enumerate(Ages), [&](const auto &Age) {
        return (Way(Next[0]) & Way(Next[1])) >> Age.index() % 64 & 1 &&
               Age.value() > Flow.position(B);
      });
      if (Way(Next[0]) && Way(Next[1]) && Way(Next[0]) != Way(Next[1]) &&
          !Rejoin && HasWrite(B))
        Result.Conditions.emplace_back(condition(Function, B),
                                       &F.Blocks[B].back());
    }
    if (Open.empty())
      break;
    for (const BlockId Previous : Flow.predecessors(B))
      if (Flow.position(Previous) < Position)
        Open[Flow.position(Previous)] |= Mask;
  }
  return Result;
}

/// The caller sees all the merges behind a callee's value as one.
Alternatives Values::flatten(const Merge &At) {
  Alternatives Result;
  SmallSetVector<NodeId, 8> Work;
  Work.insert(At.Inner);
  // There is room for few conditions, and those of the callee itself go first.
  decltype(Result.Conditions) Own, Deeper;
  for (size_t Next = 0; Next != Work.size(); ++Next) {
    const NodeId Id = Work[Next];
    const bool IsChoice = Nodes[Id].Tag == Node::Choice;
    if (!IsChoice && Result.Values.size() == caps::MaxAlternatives)
      return {{0}, {}};
    if (!IsChoice) {
      if (const NodeId Outer = toCaller(Id, At.Call);
          !is_contained(Result.Values, Outer))
        Result.Values.push_back(Outer);
      continue;
    }
    const Alternatives &Inner = alternatives(Id);
    Work.insert(Inner.Values.begin(), Inner.Values.end());
    append_range(Merges.at(Id).Inner ? Deeper : Own, Inner.Conditions);
  }
  append_range(Own, Deeper);
  for (const auto &[Condition, Branch] :
       ArrayRef(Own).take_front(caps::MaxAlternatives))
    Result.Conditions.emplace_back(toCaller(Condition, At.Call), Branch);
  return Result;
}

static const Alternatives &unknownAlternatives() {
  static const Alternatives Unknown{{0}, {}};
  return Unknown;
}

const Alternatives &Values::alternatives(NodeId Choice) {
  Merge &At = Merges.at(Choice);
  if (At.Known)
    return *At.Known;
  if (At.IsBusy || !canGoDeeper(Nodes[Choice].Function))
    return unknownAlternatives();
  const SaveAndRestore Busy(At.IsBusy, true);
  const SaveAndRestore Deeper(Depth, Depth + 1);
  return At.Known.emplace(At.Inner ? flatten(At)
                                   : merge(Nodes[Choice].Function, At));
}

SmallVector<NodeId, 2> Values::leaves(NodeId Id) {
  if (Nodes[Id].Tag != Node::Choice && Nodes[Id].Tag != Node::Doubtful)
    return {Id};
  if (const auto It = Leaves.find(Id); It != Leaves.end())
    return It->second;
  SmallVector<NodeId, 2> Found;
  SmallSetVector<NodeId, 16> Work;
  Work.insert(Id);
  // A merge that is being worked out has more to give later.
  bool IsFinal = true;
  for (size_t Next = 0; Next != Work.size(); ++Next) {
    const Node &N = Nodes[Work[Next]];
    if (Found.size() > caps::MaxAlternatives) {
      Found = {0};
      break;
    }
    if (N.Tag == Node::Choice) {
      const Alternatives &All = alternatives(Work[Next]);
      IsFinal &= &All != &unknownAlternatives();
      Work.set_union(All.Values);
    } else if (N.Tag == Node::Doubtful &&
               Nodes[N.Inputs[0]].Tag != Node::Number) {
      Work.insert(N.Inputs[0]);
    } else {
      Found.push_back(Work[Next]);
    }
  }
  if (IsFinal)
    Leaves[Id] = Found;
  return Found;
}

NodeId Values::strip(NodeId Id) {
  if (Nodes[Id].Tag != Node::Choice && Nodes[Id].Tag != Node::Doubtful)
    return Id;
  if (const auto It = Stripped.find(Id); It != Stripped.end())
    return It->second;
  Stripped[Id] = Id;
  const SmallVector<NodeId, 2> All = leaves(Id);
  NodeId Result = All.size() == 1 && All[0] ? All[0] : Id;
  if (Result == Id && Nodes[Id].Tag == Node::Doubtful)
    Result = strip(Nodes[Id].Inputs[0]);
  // A number that may have been overwritten is no constant.
  return Stripped[Id] = Nodes[Result].Tag == Node::Number ? Id : Result;
}
