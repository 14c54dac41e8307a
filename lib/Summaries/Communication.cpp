//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Communication.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Handles.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::BlockId;
using ir::Opcode;

/// A rank that frees a communicator alone is not made to wait.
static bool isCounted(const Routine *R) {
  return R && R->isCollective() &&
         R->collectiveScope() != CollectiveScope::Group &&
         R->Does != Effect::FreeHandle;
}

template <typename List> static auto *findLike(const Tally &T, List &All) {
  auto *It = find_if(All, [&](const Tally &Other) {
    return Other.Callee->Family == T.Callee->Family &&
           Other.Handle == T.Handle && Other.IsSignal == T.IsSignal;
  });
  return It == All.end() ? nullptr : It;
}

bool Collectives::operator==(const Collectives &Other) const {
  return IsOpen == Other.IsOpen && Tallies.size() == Other.Tallies.size() &&
         all_of(Tallies, [&](const Tally &T) {
           const Tally *Twin = findLike(T, Other.Tallies);
           return Twin &&
                  std::tie(T.Least, T.Most, T.IsEvidence) ==
                      std::tie(Twin->Least, Twin->Most, Twin->IsEvidence);
         });
}

static void insert(const Tally &T, Collectives &Into) {
  if (Into.Tallies.size() < caps::MaxCollectiveKinds)
    Into.Tallies.push_back(T);
  else
    Into.IsOpen = true;
}

static void takeEvidence(const Tally &From, Tally &Into) {
  if (From.IsEvidence && !std::exchange(Into.IsEvidence, true))
    Into.Example = From.Example;
}

/// The one and then the other.
static Collectives sequence(Collectives First, const Collectives &Second) {
  First.IsOpen |= Second.IsOpen;
  for (const Tally &T : Second.Tallies) {
    Tally *Own = findLike(T, First.Tallies);
    if (!Own) {
      insert(T, First);
      continue;
    }
    Own->Least = std::min<int>(Own->Least + T.Least, Tally::Many);
    Own->Most = std::min<int>(Own->Most + T.Most, Tally::Many);
    takeEvidence(T, *Own);
  }
  return First;
}

/// The one or the other.
static void choose(std::optional<Collectives> &Into,
                   const std::optional<Collectives> &Other) {
  if (!Into || !Other) {
    Into = Into ? Into : Other;
    return;
  }
  Into->IsOpen |= Other->IsOpen;
  for (Tally &Own : Into->Tallies)
    if (!findLike(Own, Other->Tallies))
      Own.Least = 0;
  for (Tally T : Other->Tallies) {
    if (Tally *Own = findLike(T, Into->Tallies)) {
      Own->Least = std::min(Own->Least, T.Least);
      Own->Most = std::max(Own->Most, T.Most);
      takeEvidence(T, *Own);
    } else {
      T.Least = 0;
      insert(T, *Into);
    }
  }
}

static void choose(Outcomes &Into, const Outcomes &Other) {
  choose(Into.Onward, Other.Onward);
  choose(Into.Ended, Other.Ended);
  Into.Throws |= Other.Throws;
}

static Outcomes sequence(Outcomes First, const Outcomes &Second) {
  if (!First.Onward)
    return First;
  if (Second.Ended)
    choose(First.Ended, sequence(*First.Onward, *Second.Ended));
  First.Throws |= Second.Throws;
  First.Onward =
      Second.Onward
          ? std::optional(sequence(std::move(*First.Onward), *Second.Onward))
          : std::nullopt;
  return First;
}

/// Makes no evidence of the calls that only some of the paths have.
static void doubtOptional(Outcomes &O) {
  for (Tally &T : O.Onward ? MutableArrayRef<Tally>(O.Onward->Tallies)
                           : MutableArrayRef<Tally>())
    T.IsEvidence &= T.Least != 0;
}

Communication::Communication(const Program &Code, AccessPaths &Paths,
                             const CallGraph &Calls, Effects &Writes,
                             Values &Graph, Groups &Handles, Conditions &Tests)
    : Code(Code), Paths(Paths), Calls(Calls), Writes(Writes), Graph(Graph),
      Handles(Handles), Tests(Tests),
      Collective(Code.module().Functions.size()) {
  for (uint32_t Id = 0; Id != Collective.size(); ++Id)
    Collective[Id] = isCounted(Code.routine(Id));
  Collective = Calls.withCallers(std::move(Collective));
}

const BitVector &Communication::collectiveBlocks(uint32_t Function) {
  auto [It, IsNew] =
      Blocks.try_emplace(Function, Code.function(Function).Blocks.size());
  for (const Point Call : IsNew ? Calls.callsIn(Function) : ArrayRef<Point>())
    if (any_of(Calls.targets(Paths.at(Call)),
               [this](uint32_t Id) { return isCollective(Id); }))
      It->second.set(Call.Block);
  return It->second;
}

std::vector<BlockId> Communication::blocksOf(const Stretch &S) const {
  const ir::ControlFlow &Flow = Code.flow(S.Function);
  auto Leaves = [&](BlockId B) {
    return S.After != ir::NoBlock &&
           (Flow.position(B) <= Flow.position(S.After) ||
            Flow.position(B) > Flow.position(S.Until));
  };
  std::vector<BlockId> All;
  SmallDenseSet<BlockId, 16> Seen;
  for (SmallVector<BlockId> Work{S.From}; !Work.empty();) {
    const BlockId B = Work.pop_back_val();
    if (B == S.Until || Leaves(B) || !Seen.insert(B).second)
      continue;
    All.push_back(B);
    append_range(Work, Flow.successors(B));
  }
  sort(All, [&](BlockId A, BlockId B) {
    return Flow.position(A) < Flow.position(B);
  });
  return All;
}

bool Communication::guardsCollective(uint32_t Function, BlockId Block) {
  const ir::ControlFlow &Flow = Code.flow(Function);
  if (Flow.successors(Block).size() != 2)
    return false;
  auto [It, IsNew] = Guards.try_emplace({Function, Block});
  if (!IsNew)
    return It->second;
  const BitVector &Loud = collectiveBlocks(Function);
  SmallDenseSet<BlockId, 16> Seen;
  for (SmallVector<BlockId> Work(Flow.successors(Block)); !Work.empty();) {
    const BlockId B = Work.pop_back_val();
    if (B == Flow.meetingPoint(Block) || !Seen.insert(B).second)
      continue;
    if (Loud.test(B) || Code.function(Function).Blocks[B].back().Throws)
      return It->second = true;
    append_range(Work, Flow.successors(B));
  }
  return false;
}

/// Whether a caller may know the outcome of \p Condition.
bool Communication::isOpen(NodeId Condition, unsigned Level) {
  const Node &N = Graph[Graph.strip(Condition)];
  if (N.Tag == Node::Operation)
    return Level < caps::MaxOperatorDepth &&
           all_of(
               N.Inputs,
               [&](NodeId Input) { return isOpen(Input, Level + 1); });
  return N.Tag == Node::Rank || (N.Tag == Node::Entry && !N.At) ||
         (N.Tag == Node::Number && Level);
}

/// What Turns is in \p Callee, or nothing if the call is not followed.
std::optional<unsigned> Communication::turnsIn(uint32_t Callee,
                                               Point Call) const {
  const unsigned There =
      Calls.areInCycle(Call.Function, Callee) ? Turns + 1 : 0;
  if (There > caps::MaxCallsInCycle || Depth > caps::MaxCallDepth)
    return std::nullopt;
  return There;
}

ArrayRef<NodeId> Communication::openConditions(uint32_t Function,
                                               unsigned TurnsThere) {
  auto [It, IsNew] = Open.try_emplace({Function, TurnsThere});
  if (!IsNew || Code.function(Function).Blocks.empty())
    return It->second;
  const SaveAndRestore Deeper(Depth, Depth + 1), Inside(Turns, TurnsThere);
  SmallVector<NodeId, 0> Found;
  auto Add = [&](NodeId Condition) {
    Condition = Tests.bare(Condition);
    if (Found.size() < caps::MaxOpenConditions &&
        !is_contained(Found, Condition) && isOpen(Condition))
      Found.push_back(Condition);
  };
  for (const BlockId B : Code.flow(Function).order())
    if (guardsCollective(Function, B))
      Add(Graph.condition(Function, B));
  for (const Point Call : Calls.callsIn(Function)) {
    const ArrayRef<uint32_t> Targets = Calls.targets(Paths.at(Call));
    if (Targets.size() != 1 || !isCollective(Targets[0]) ||
        Found.size() == caps::MaxOpenConditions)
      continue;
    if (const std::optional<unsigned> There = turnsIn(Targets[0], Call))
      for (const NodeId Inner : openConditions(Targets[0], *There))
        if (Found.size() < caps::MaxOpenConditions)
          Add(Graph.toCaller(Inner, Call));
  }
  return It->second = std::move(Found);
}

/// Whether the branch of \p Block tests a flag that the function goes on to
/// set, as lazy initialization does. All ranks may have been there before.
bool Communication::runsOnce(uint32_t Function, BlockId Block) {
  const Node *N = &Graph[Tests.bare(Graph.condition(Function, Block))];
  if (N->Tag == Node::Operation)
    N = &Graph[Graph.strip(N->Inputs[0])];
  return N->Tag == Node::Entry && Paths.ownerOf(N->Path) &&
         any_of(Writes.writes(Function, N->Path),
                [](const Write &W) { return W.Tag != Write::Doubtful; });
}

Outcomes Communication::ofRoutine(Point Call, const Routine &R) {
  NodeId Handle = Graph.number(constant::CommWorld);
  if (const std::optional<unsigned> Index = R.collectiveHandle()) {
    const HandleKind *Kind = handleKind(R.Roles[*Index]);
    const bool IsByAddress = Kind && Kind->Reference == R.Roles[*Index];
    Handle = *Index >= Paths.at(Call).Arguments.size() ? 0
             : IsByAddress ? Graph.pointee(Call, *Index + 1)
                           : Graph.operand(Call, *Index + 1);
  }
  return {Collectives{{{&R, Handles.original(Handle), 1, 1, true, false,
                        &Chains.emplace_back(CallChain{Call})}}}};
}

const Outcomes &Communication::ofFunction(uint32_t Function,
                                          unsigned TurnsThere,
                                          const Assumptions &Given) {
  auto [It, IsNew] = Known.try_emplace({Function, TurnsThere, Given.Truths});
  if (IsNew) {
    const SaveAndRestore Deeper(Depth, Depth + 1), Inside(Turns, TurnsThere);
    It->second = summarize({Function}, Given);
  }
  return It->second;
}

static bool isFixed(NodeId Id, Values &Graph, unsigned Level = 0) {
  return all_of(Graph.leaves(Id), [&](NodeId Leaf) {
    const Node &N = Graph[Leaf];
    return N.Tag == Node::Number ||
           (Level < caps::MaxOperatorDepth &&
            is_contained({Node::Operation, Node::Mixture, Node::Doubtful},
                         N.Tag) &&
            !N.Inputs.empty() &&
            all_of(
                N.Inputs,
                [&](NodeId Input) {
                  return isFixed(Input, Graph, Level + 1);
                }));
  });
}

/// Whether \p Call gives a constant to the reduction that its callee makes.
bool Communication::reducesConstant(const Tally &T, Point Call) {
  if (T.Callee->Does != Effect::Allreduce || T.Example->Inner ||
      T.Callee->Roles.size() != Paths.at(T.Example->Call).Arguments.size())
    return false;
  const NodeId Given = Graph.contribution(T.Example->Call, *T.Callee);
  return !isFixed(Given, Graph) && isFixed(Graph.toCaller(Given, Call), Graph);
}

/// Those that the callee gets from out of sight are all 0. The callers can
/// learn nothing by telling them apart, and a library has thousands.
NodeId Communication::handleInCaller(NodeId Handle, Point Call) {
  const NodeId Outer =
      Handle ? Handles.original(Graph.toCaller(Handle, Call)) : 0;
  const bool IsOutOfSight = Graph[Outer].At == &Paths.at(Call) &&
                            any_of(Graph.leaves(Outer), [&](NodeId Leaf) {
                              return Graph[Leaf].Tag == Node::Unknown;
                            });
  return IsOutOfSight ? 0 : Outer;
}

Outcomes Communication::ofTarget(Point Call, uint32_t Callee,
                                 const Assumptions &Given) {
  if (const Routine *R = Code.routine(Callee); isCounted(R))
    return ofRoutine(Call, *R);
  // Each thread of a region may make the calls in it.
  if (Code.primitive(Callee) == Primitive::MeetThreads)
    return {Collectives{{},
                        /*IsOpen=*/!is_contained(
                            {ThreadEvent::Quiet, ThreadEvent::Condition},
                            ThreadEvent(Paths.at(Call).Operands[1].Value))}};
  if (!isCollective(Callee) && Code.canReturn(Callee))
    return {Collectives{{}, Writes.leadsToUnseen(Callee)}};

  const std::optional<unsigned> There = turnsIn(Callee, Call);
  if (!There)
    return {Collectives{{}, /*IsOpen=*/true}};
  Assumptions Inner;
  for (const NodeId Condition : openConditions(Callee, *There))
    if (const std::optional<bool> Holds =
            Tests.decide(Graph.toCaller(Condition, Call), Given))
      Inner.Truths.emplace_back(Condition, *Holds);
  const Outcomes &Own = ofFunction(Callee, *There, Inner);
  auto Translate = [&](const Collectives &From) {
    Collectives All{{}, From.IsOpen};
    for (Tally T : From.Tallies) {
      T.IsSignal |= From.Tallies.size() == 1 && reducesConstant(T, Call);
      T.Handle = handleInCaller(T.Handle, Call);
      T.Example = &Chains.emplace_back(CallChain{Call, T.Example});
      All = sequence(std::move(All), {{T}});
    }
    return All;
  };
  // A callee's ways to fail count only if it has no other.
  if (Own.Onward)
    return {Translate(*Own.Onward)};
  return {std::nullopt, Translate(Own.Ended.value_or(Collectives())),
          Own.Throws};
}

Outcomes Communication::ofCall(Point Call, const Assumptions &Given) {
  const ir::Instruction &I = Paths.at(Call);
  if (Writes.isUnseen(I) && Calls.targets(I).size() <= 1)
    return {Collectives{{}, /*IsOpen=*/true}};
  Outcomes All;
  bool DoAll = true;
  for (const uint32_t Callee : Calls.targets(I)) {
    const Outcomes Own = ofTarget(Call, Callee, Given);
    DoAll &= Own.Onward && !Own.Onward->Tallies.empty();
    choose(All, Own);
  }
  // The program may call it only for the kinds of object that keep to
  // themselves.
  if (!DoAll && Calls.targets(I).size() > 1)
    doubtOptional(All);
  return All;
}

Outcomes Communication::ofBlock(uint32_t Function, BlockId Block,
                                const Assumptions &Given) {
  const ir::Block &B = Code.function(Function).Blocks[Block];
  Outcomes All{Collectives()};
  for (auto [Index, I] : enumerate(B))
    if (I.Code == Opcode::Call && All.Onward)
      All = sequence(std::move(All),
                     ofCall({Function, Block, uint32_t(Index)}, Given));
  if (B.back().Code != Opcode::Return &&
      Code.flow(Function).successors(Block).empty())
    return sequence(std::move(All),
                    {std::nullopt, Collectives(), B.back().Throws});
  return All;
}

Outcomes Communication::summarize(const Stretch &S, const Assumptions &Given) {
  const ir::ControlFlow &Flow = Code.flow(S.Function);
  const std::vector<BlockId> All = blocksOf(S);
  DenseSet<BlockId> Before;
  for (SmallVector<BlockId> Work(S.Through != ir::NoBlock, S.Through);
       !Work.empty();) {
    const BlockId B = Work.pop_back_val();
    if (Flow.position(B) >= Flow.position(S.From) && Before.insert(B).second)
      copy_if(Flow.predecessors(B), std::back_inserter(Work),
              [&](BlockId Previous) {
                return Flow.position(Previous) < Flow.position(B);
              });
  }

  struct Step {
    Outcomes Own, Rest;
    SmallVector<BlockId, 2> Next;
    bool RunsOnce = false;
  };
  std::vector<Step> Steps(All.size());
  bool HasCycle = false;
  for (auto [B, Here] : zip_equal(All, Steps)) {
    Here.Own = ofBlock(S.Function, B, Given);
    Here.Next.assign(Flow.successors(B).begin(), Flow.successors(B).end());
    if (B == S.Through) {
      Here.Next = {Here.Next[S.Way]};
    } else if (Before.contains(B)) {
      erase_if(Here.Next, [&](BlockId Next) { return !Before.contains(Next); });
    } else if (guardsCollective(S.Function, B)) {
      if (const std::optional<bool> Holds =
              Tests.decide(Graph.condition(S.Function, B), Given))
        Here.Next = {Here.Next[!*Holds]};
      Here.RunsOnce = runsOnce(S.Function, B);
    }
    HasCycle |= any_of(Here.Next, [&, Own = Flow.position(B)](BlockId Next) {
      return Next != S.Until && Flow.position(Next) <= Own;
    });
  }

  const Outcomes Arrived{Collectives()}, Nothing;
  auto RestFrom = [&](BlockId B) -> const Outcomes & {
    if (B == S.Until)
      return Arrived;
    const auto It = partition_point(All, [&](BlockId Other) {
      return Flow.position(Other) < Flow.position(B);
    });
    return It != All.end() && *It == B ? Steps[It - All.begin()].Rest : Nothing;
  };
  // Counts only grow or shrink to their bounds, but a full list may not settle.
  for (unsigned Pass = 0; Pass != caps::MaxWideningPasses; ++Pass) {
    bool Changed = false;
    for (auto [B, Here] : zip_equal(reverse(All), reverse(Steps))) {
      Outcomes After = Flow.successors(B).empty() && S.After == ir::NoBlock
                           ? Arrived
                           : Outcomes();
      for (const BlockId Next : Here.Next)
        choose(After, RestFrom(Next));
      if (Here.RunsOnce)
        doubtOptional(After);
      After = sequence(Here.Own, After);
      Changed |= HasCycle && !(After == Here.Rest);
      Here.Rest = std::move(After);
    }
    if (!Changed)
      break;
  }
  return RestFrom(S.From);
}
