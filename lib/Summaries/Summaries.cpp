//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Summaries.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::BlockId;

Summaries::Summaries(const Program &Code, size_t MaxNodes)
    : Code(Code), Graph(Code, Paths, Calls, Writes, MaxNodes) {
  for (uint32_t Id = 0; Id != Code.module().Functions.size(); ++Id) {
    for (const Point Call : Calls.callsIn(Id)) {
      for (const uint32_t Callee : Calls.targets(Paths.at(Call)))
        if (const Routine *R = Code.routine(Callee);
            R && R->Roles.size() == Paths.at(Call).Arguments.size())
          RoutineCalls.emplace_back(Call, R);
    }
  }
}

void Summaries::askCallers(
    uint32_t Function, ArrayRef<NodeId> Subjects,
    function_ref<bool(ArrayRef<NodeId>, ArrayRef<Point>)> Ask) {
  SmallVector<Point> Chain;
  unsigned NumAsked = 0;
  std::function<void(uint32_t, ArrayRef<NodeId>)> Visit =
      [&](uint32_t Id, ArrayRef<NodeId> Own) {
        if (!Ask(Own, Chain) || Chain.size() == caps::MaxCallerLevels)
          return;
        for (const Point Call : Calls.callsTo(Id)) {
          if (++NumAsked > caps::MaxCallersAsked)
            return;
          Chain.push_back(Call);
          Visit(Call.Function, map_to_vector(Own, [&](NodeId N) {
                  return Graph.toCaller(N, Call);
                }));
          Chain.pop_back();
        }
      };
  Visit(Function, Subjects);
}

Divergence Summaries::divergenceAt(NodeId Id, Point P) {
  Divergence D = Spread.of(Id);
  // On another path the program may know better. A real number that it tests
  // first may be a mark for "none", which all ranks have or none.
  const bool IsReal = Graph[Tests.bare(Id)].Tag == Node::Mixture;
  erase_if(D.Causes, [&](const Cause &C) {
    if (!C.IsContribution || C.Where.Function != P.Function ||
        leadsTo(C.Where, P))
      return false;
    // The test may also be what has chosen the members.
    return IsReal || !leadsTo(P, C.Where) ||
           any_of(Graph.leaves(C.Over.Handle), [&](NodeId Leaf) {
             return Graph[Leaf].Tag != Node::Entry &&
                    Graph[Leaf].Tag != Node::Number;
           });
  });
  return D;
}

SmallVector<std::pair<BlockId, unsigned>> Summaries::guardsOf(Point P) {
  const ir::ControlFlow &Flow = Code.flow(P.Function);
  SmallVector<std::pair<BlockId, unsigned>> Found;
  if (!Flow.isReachable(P.Block))
    return Found;
  // The blocks that lead there without going round a loop.
  BitVector Leads(Code.function(P.Function).Blocks.size());
  Leads.set(P.Block);
  for (const BlockId B :
       reverse(Flow.order().take_front(Flow.position(P.Block)))) {
    auto Goes = [&](BlockId Next) {
      return Leads.test(Next) && Flow.position(Next) > Flow.position(B);
    };
    const ArrayRef<BlockId> Next = Flow.successors(B);
    Leads[B] = any_of(Next, Goes);
    // A way that ends the job parts no ranks, and all get out of a loop.
    if (Next.size() == 2 && Goes(Next[0]) != Goes(Next[1]) &&
        Flow.canFinish(Next[Goes(Next[0])]) &&
        (Flow.meetingPoint(B) == ir::NoBlock ||
         !Leads.test(Flow.meetingPoint(B))))
      Found.emplace_back(B, Goes(Next[1]));
  }
  return Found;
}

bool Summaries::isBehindRankTest(Point P, NodeId Handle) {
  auto Parts = [&](const Cause &C) {
    // A clock does not give ranks their roles.
    if (!Handle)
      return Graph[C.Source].Tag != Node::Local;
    return (Graph[C.Source].Tag == Node::Rank && !C.IsContribution &&
            (Handles.includes(Handle, C.Over) ||
             Handles.mayBeSame(Handle, C.Over.Handle)));
  };
  return any_of(guardsOf(P), [&](const auto &Guard) {
    return !(Handle && Code.flow(P.Function).isLoopTest(Guard.first)) &&
           any_of(Spread.of(Graph.condition(P.Function, Guard.first)).Causes,
                  Parts);
  });
}

bool Summaries::isForSomeRanks(Point P, unsigned Level) {
  if (isBehindRankTest(P))
    return true;
  const ArrayRef<Point> Callers = Calls.callsTo(P.Function);
  return Level < caps::MaxCallerLevels && !Callers.empty() &&
         all_of(
             Callers,
             [&](Point Call) { return isForSomeRanks(Call, Level + 1); });
}

std::optional<BlockId> Summaries::innermostLoop(Point P) const {
  const ir::ControlFlow &Flow = Code.flow(P.Function);
  for (const BlockId Head : reverse(Flow.order()))
    if (const ir::Loop *L = Flow.loopAt(Head); L && L->Blocks.test(P.Block))
      return Head;
  return std::nullopt;
}

std::optional<Point> Summaries::sourceOf(ir::Operand &O, uint32_t Function) {
  while (O.Tag == ir::Operand::Temp) {
    const std::optional<Point> Source = Paths.definition(Function, O.Value);
    if (!Source || !is_contained({ir::Opcode::Erase, ir::Opcode::Narrow},
                                 Paths.at(*Source).Code))
      return Source;
    O = Paths.at(*Source).Operands[0];
  }
  return std::nullopt;
}

const BitVector &Summaries::blocksAfter(uint32_t Function, BlockId Block) {
  auto [It, IsNew] = Later.try_emplace({Function, Block},
                                       Code.function(Function).Blocks.size());
  BitVector &Found = It->second;
  const ir::ControlFlow &Flow = Code.flow(Function);
  for (SmallVector<BlockId> Work(IsNew, Block); !Work.empty();) {
    for (const BlockId Next : Flow.successors(Work.pop_back_val())) {
      if (!Found.test(Next))
        Work.push_back(Next);
      Found.set(Next);
    }
  }
  return Found;
}

bool Summaries::leadsTo(Point From, Point To,
                        function_ref<bool(const ir::Instruction &)> Stops) {
  const bool HasWay = (From.Block == To.Block && From.Index < To.Index) ||
                      blocksAfter(From.Function, From.Block).test(To.Block);
  if (!HasWay || !Stops)
    return HasWay;

  const ir::Function &F = Code.function(From.Function);
  BitVector Seen(F.Blocks.size());
  ++From.Index;
  for (SmallVector<Point> Work{From}; !Work.empty();) {
    Point P = Work.pop_back_val();
    const ir::Block &B = F.Blocks[P.Block];
    for (; P.Index != B.size(); ++P.Index) {
      if (P.Block == To.Block && P.Index == To.Index)
        return true;
      if (Stops(B[P.Index]))
        break;
    }
    if (P.Index != B.size())
      continue;
    for (const BlockId Next : Code.flow(P.Function).successors(P.Block)) {
      if (!Seen.test(Next))
        Work.push_back({P.Function, Next, 0});
      Seen.set(Next);
    }
  }
  return false;
}
