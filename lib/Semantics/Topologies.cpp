//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The neighbours in grids and graphs. MPI is taken not to reorder the ranks,
/// which it is always free to decline.
///
//===----------------------------------------------------------------------===//

#include "Effects.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

using List = SmallVector<Integer, 4>;

const Topology *RoutineCall::topology(const State &S) const {
  const Context &Ctx = S.context();
  const Value Handle = (*this)[role::Comm];
  const Communicator *Comm =
      Handle.Tag == Value::Handle || Handle.Tag == Value::Number
          ? Ctx.Communicators.find(Ctx.Job.Rank, Handle.Amount)
          : nullptr;
  return Comm ? Comm->Neighbors : nullptr;
}

/// The first \p Length entries of an array, or none unless all are numbers.
static List readList(const RoutineCall &Call, role::Kind Role, Integer Length,
                     const State &S) {
  const int64_t Count = S.Known.constant(Length).value_or(0);
  if (Count > caps::MaxCheckedEntries)
    return {};
  List All;
  for (int64_t Index = 0; Index < Count; ++Index) {
    const Value Entry = Call.element(Role, Index, S, S.Known);
    if (Entry.Tag != Value::Number)
      return {};
    const std::optional<int64_t> Fixed = S.Known.constant(Entry.Amount);
    All.push_back(Fixed ? Integer(*Fixed) : Entry.Amount);
  }
  return All;
}

static Topology createGrid(std::optional<Integer> Axes, Algebra &Math) {
  Topology Grid{Topology::Grid};
  if (Axes)
    Grid.In.Degree = Grid.Out.Degree = Math.multiply(*Axes, 2);
  return Grid;
}

static std::optional<Integer> countKeptAxes(const RoutineCall &Call,
                                            const State &S) {
  const Handle *Whole = S.handle(Call[role::Comm]);
  const List Kept =
      readList(Call, role::KeptAxes, Whole ? Whole->Detail.value_or(0) : 0, S);
  if (Kept.empty() || !all_of(Kept, std::mem_fn(&Integer::isConstant)))
    return std::nullopt;
  return Integer(Kept.size() - count(Kept, Integer(0)));
}

/// The neighbours of a node. Of any one, only their least and greatest number
/// is known.
static Topology::Side neighborsOf(Integer Node, const Topology &Graph,
                                  const State &S) {
  if (Graph.Nodes.empty())
    return {};
  if (const std::optional<int64_t> Index = S.Known.constant(Node)) {
    if (size_t(*Index) >= Graph.Nodes.size())
      return {};
    return {Integer(Graph.Nodes[*Index].size()), Graph.Nodes[*Index]};
  }
  auto HasFewer = [](const List &A, const List &B) {
    return A.size() < B.size();
  };
  const int64_t Least = min_element(Graph.Nodes, HasFewer)->size();
  const int64_t Most = max_element(Graph.Nodes, HasFewer)->size();
  return {Least == Most
              ? Integer(Least)
              : S.context().Math.fresh(Origin::Received, {Least, Most})};
}

static Topology createGraph(const RoutineCall &Call, const State &S) {
  Topology Graph{Topology::Graph};
  const List Ends =
      readList(Call, role::EdgeEnds, S.asNumber(Call[role::Count]), S);
  if (Ends.empty() || !all_of(Ends, std::mem_fn(&Integer::isConstant)))
    return Graph;
  const List Targets = readList(Call, role::EdgeTargets, Ends.back(), S);
  int64_t Begin = 0;
  for (const Integer End : Ends) {
    if (End.Constant < Begin || End.Constant > int64_t(Targets.size()))
      return {Topology::Graph};
    Graph.Nodes.emplace_back(
        ArrayRef(Targets).slice(Begin, End.Constant - Begin));
    Begin = End.Constant;
  }
  Graph.In = Graph.Out = neighborsOf(Call.communicator(S).Rank, Graph, S);
  return Graph;
}

static Topology::Side readSide(const RoutineCall &Call, role::Kind Degree,
                               role::Kind Ranks, const State &S) {
  if (Call[Degree].Tag != Value::Number)
    return {};
  return {Call[Degree].Amount, readList(Call, Ranks, Call[Degree].Amount, S)};
}

std::optional<Topology> mpitidy::createTopology(const RoutineCall &Call,
                                                const State &S) {
  const Routine &R = Call.Callee;
  if (R.has(role::Periods))
    return createGrid(S.asNumber(Call[role::Count]), S.context().Math);
  if (R.has(role::KeptAxes))
    return createGrid(countKeptAxes(Call, S), S.context().Math);
  if (R.has(role::EdgeEnds))
    return createGraph(Call, S);
  if (R.has(role::InDegree))
    return Topology{Topology::DistributedGraph,
                    readSide(Call, role::InDegree, role::InNeighbors, S),
                    readSide(Call, role::OutDegree, role::OutNeighbors, S)};
  return std::nullopt;
}

namespace {

/// Stores results in the arguments of a call, by their positions.
struct Results {
  void give(unsigned Position, ArrayRef<Integer> Values) const {
    Value Address = S.asPointer(Call.Arguments[Position]);
    const int64_t Size = Call.At.Arguments[Position].ElementSize;
    if (Address.Tag != Value::Pointer || !Size)
      return;
    for (const Integer Each : Values) {
      S.store(Address, Size, Value::number(Each));
      Address.Amount = S.context().Math.add(Address.Amount, Size);
    }
  }

  void giveDegree(unsigned Position, const Topology::Side &Of) const {
    if (Of.Degree)
      give(Position, *Of.Degree);
  }

  /// Gives as many as the argument at \p Limit surely allows.
  void giveUpTo(unsigned Limit, unsigned Position,
                ArrayRef<Integer> Values) const {
    const int64_t Room = S.Known.range(S.asNumber(Call.Arguments[Limit])).Lo;
    give(Position, Values.take_front(std::max<int64_t>(Room, 0)));
  }

  const RoutineCall &Call;
  State &S;
};

} // namespace

static void describeWhole(const Topology &Graph, const Results &To) {
  List Ends, Targets;
  for (const List &Node : Graph.Nodes) {
    append_range(Targets, Node);
    Ends.emplace_back(Targets.size());
  }
  if (To.Call.Callee.Does == Effect::CountGraph) {
    To.give(1, Integer(Ends.size()));
    To.give(2, Integer(Targets.size()));
  } else {
    To.giveUpTo(1, 3, Ends);
    To.giveUpTo(2, 4, Targets);
  }
}

static void describeNode(const Topology &Graph, const Results &To) {
  const Integer Node = To.S.asNumber(To.Call.Arguments[1]);
  const Topology::Side Asked = Node == To.Call.communicator(To.S).Rank
                                   ? Graph.In
                                   : neighborsOf(Node, Graph, To.S);
  if (To.Call.Callee.Does == Effect::CountNeighbors)
    To.giveDegree(2, Asked);
  else
    To.giveUpTo(2, 3, Asked.Ranks);
}

static void describeOwnPart(const Topology &Graph, const Results &To) {
  if (To.Call.Callee.Does == Effect::CountNeighbors) {
    To.giveDegree(1, Graph.In);
    To.giveDegree(2, Graph.Out);
  } else {
    To.giveUpTo(1, 2, Graph.In.Ranks);
    To.giveUpTo(4, 5, Graph.Out.Ranks);
  }
}

void mpitidy::answerGraphQuery(const RoutineCall &Call, State &S) {
  const Routine &R = Call.Callee;
  const Topology *Graph = Call.topology(S);
  if (!Graph)
    return;
  if (R.has(property::NeedsDistributedGraph)) {
    if (Graph->Is == Topology::DistributedGraph)
      describeOwnPart(*Graph, {Call, S});
  } else if (R.Does == Effect::CountNeighbors ||
             R.Does == Effect::ListNeighbors) {
    describeNode(*Graph, {Call, S});
  } else if (!Graph->Nodes.empty()) {
    describeWhole(*Graph, {Call, S});
  }
}
