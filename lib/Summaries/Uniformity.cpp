//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How differences between ranks pass through the values of one function.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Uniformity.h"

#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Operator;

static void addCauses(const Divergence &From, Divergence &To,
                      const ir::Instruction *Branch = nullptr) {
  To.IsFromCaller |= From.IsFromCaller;
  To.MayDiffer |= From.MayDiffer;
  for (Cause C : From.Causes) {
    C.IsExact = false;
    if (Branch && !C.NumBranches++) {
      C.Branch = Branch;
      C.Holder = "";
    }
    if (C.NumBranches > caps::MaxBranchesInCause)
      continue;
    if (To.Causes.size() < caps::MaxCauses &&
        none_of(To.Causes, [&](const Cause &Other) {
          return Other.Over.Handle == C.Over.Handle;
        }))
      To.Causes.push_back(C);
  }
}

/// Whether \p Id is how often a loop has run.
static bool countsTurns(NodeId Id, Values &Graph) {
  auto Stepped = [&](NodeId Sum) {
    const Node &N = Graph[Graph.strip(Sum)];
    return N.Tag == Node::Operation && Graph.constant(N.Inputs.back())
               ? Graph.strip(N.Inputs.front())
               : Sum;
  };
  const NodeId Counter = Stepped(Id);
  return Graph[Counter].Tag == Node::Choice &&
         any_of(Graph.alternatives(Counter).Values, [&](NodeId Next) {
           return Graph.strip(Next) != Counter && Next != Counter &&
                  Stepped(Next) == Counter;
         });
}

Divergence Uniformity::ofOperation(const Node &N) {
  Divergence Result;
  unsigned NumDivergent = 0;
  for (const NodeId Input : N.Inputs) {
    const Divergence Own = of(Input);
    NumDivergent += !Own.Causes.empty() || Own.MayDiffer;
    Result.IsReceived |= Own.IsReceived;
    addCauses(Own, Result);
  }
  // Two differences may cancel, as in "end - begin". Those of clocks do not.
  if (NumDivergent > 1 &&
      (N.Tag == Node::Mixture ||
       is_contained({Operator::Subtract, Operator::Less, Operator::Equal,
                     Operator::Divide, Operator::Xor},
                    N.Op)))
    erase_if(Result.Causes, [](const Cause &C) { return C.Over.Handle; });
  // A clock is tested for failure by its sign, and a rank for being one.
  if (N.Inputs.size() == 2 && N.Op == Operator::Less) {
    const Node *Left = identity(N.Inputs[0]), *Right = identity(N.Inputs[1]);
    const std::optional<int64_t> Low = Graph.constant(N.Inputs[0]),
                                 High = Graph.constant(N.Inputs[1]);
    if (High.value_or(1) <= 0 || Low.value_or(0) < 0 || (Left && Right))
      Result.Causes.clear();
    // The bound may be the size under another name.
    for (const unsigned Side : {0, 1})
      if (const Node *Own = Side ? Right : Left;
          Own && Own->Tag == Node::Rank && !(Side ? Low : High) &&
          Graph[Graph.strip(N.Inputs[!Side])].Tag != Node::Operation &&
          !countsTurns(Graph.strip(N.Inputs[!Side]), Graph))
        Result.Causes.clear();
  }
  if (N.Tag == Node::Operation && N.Op == Operator::Equal)
    if (const Node *Left = identity(N.Inputs[0]);
        Left &&
        (Graph.constant(N.Inputs[1]).value_or(0) < 0 || identity(N.Inputs[1])))
      Result.Causes.clear();
  // The ranks with a null handle are not among its ranks.
  if (N.Tag == Node::Operation && N.Op == Operator::Equal &&
      is_contained({constant::CommNull, constant::WinNull, constant::FileNull},
                   Graph.constant(N.Inputs[1]).value_or(0)))
    Result.Causes.clear();
  // The outcome of a test is no longer what was sent.
  Result.IsReceived &= Result.Causes.empty() && N.Tag == Node::Operation &&
                       !is_contained({Operator::Less, Operator::Equal,
                                      Operator::Test, Operator::Not},
                                     N.Op);
  return Result;
}

/// Whether it tests the result of a reduction that all ranks get.
bool Uniformity::isAgreed(NodeId Condition, unsigned Level) {
  return any_of(Graph.leaves(Condition), [&](NodeId Leaf) {
    const Node &N = Graph[Leaf];
    if (N.Tag == Node::Received)
      return Code.routine(Calls.targets(*N.At).front())->Does ==
             Effect::Allreduce;
    return Level < caps::MaxOperatorDepth &&
           (N.Tag == Node::Operation || N.Tag == Node::Mixture) &&
           any_of(
               N.Inputs,
               [&](NodeId Input) { return isAgreed(Input, Level + 1); });
  });
}

Divergence Uniformity::ofChoice(NodeId Id) {
  if (const NodeId Only = Graph.strip(Id);
      Graph[Only].Tag == Node::Rank || Graph[Only].Tag == Node::Entry)
    return of(Only);
  const Alternatives &All = Graph.alternatives(Id);
  // As in "if (anyFailed(failed)) failed = true".
  for (const NodeId Condition : make_first_range(All.Conditions))
    if (isAgreed(Condition))
      return {{}, /*IsReceived=*/true};
  Divergence Result;
  bool HasOldOrFixed = false;
  for (const NodeId Value : All.Values) {
    const Divergence Own = of(Value);
    // One rank sends what it has, or a serial run has nothing to send.
    if (Own.IsReceived)
      return {{}, /*IsReceived=*/true};
    addCauses(Own, Result);
    const Node::Kind Tag = Graph[Value].Tag;
    HasOldOrFixed |= Tag == Node::Number || Tag == Node::Entry;
  }
  // Two ranks may well compute one value in two ways.
  if (!All.Conditions.empty() &&
      (HasOldOrFixed || any_of(Graph.leaves(Id), [this](NodeId Leaf) {
         return Graph[Leaf].Tag == Node::Number;
       })))
    for (const auto &[Condition, Branch] : All.Conditions)
      addCauses(of(Condition), Result, Branch);
  return Result;
}

Divergence Uniformity::compute(NodeId Id) {
  const Node &N = Graph[Id];
  Divergence Result;
  switch (N.Tag) {
  case Node::Rank:
  case Node::Uneven:
    Result.Causes.push_back({Id, N.At, false, {N.Inputs[0]}});
    Result.IsFromCaller = of(N.Inputs[0]).IsFromCaller;
    return Result;
  case Node::Local:
    Result.Causes.push_back({Id, N.At});
    return Result;
  case Node::Received:
    Result.IsReceived = true;
    return Result;
  case Node::Doubtful:
    Result = of(N.Inputs[0]);
    Result.MayDiffer |= !Result.Causes.empty();
    erase_if(Result.Causes, [this](const Cause &C) {
      return !C.IsExact ||
             (!C.IsContribution && Graph[C.Source].Tag != Node::Rank);
    });

    return Result;
  case Node::Operation:
  case Node::Mixture:
    return ofOperation(N);
  case Node::Choice:
    return ofChoice(Id);
  case Node::Entry:
    return ofEntry(N);
  case Node::Duplicate:
    Result.IsFromCaller = of(N.Inputs[0]).IsFromCaller;
    return Result;
  default:
    return Result;
  }
}

Divergence Uniformity::of(NodeId Id) {
  if (!Id || Graph[Id].Tag == Node::Number)
    return {};
  // What a loop feeds back adds nothing to what it began with.
  if (const auto [It, IsNew] = Known.try_emplace({Id, HopsLeft}); !IsNew)
    return It->second;
  if (!Depth)
    NumVisited = 0;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  Divergence Result =
      ++NumVisited > caps::MaxValuesVisited ? Divergence() : compute(Id);
  // The part that was left out may be what evens it out. A question about one
  // of the inner values starts afresh.
  if (NumVisited > caps::MaxValuesVisited) {
    Result = {};
    if (Depth > 1) {
      Known.erase({Id, HopsLeft});
      return Result;
    }
  }
  const DenseMap<NodeId, Cause> &Given = contributions(Graph[Id].Function);
  if (const auto It = Given.empty() ? Given.end() : Given.find(Graph.strip(Id));
      It != Given.end() && !Result.IsReceived &&
      (Result.Causes.empty() || !Result.Causes.front().IsExact))
    Result.Causes.insert(Result.Causes.begin(), It->second);
  return Known[{Id, HopsLeft}] = Result;
}

void Uniformity::addContribution(NodeId Value, Point Call, NodeId Comm,
                                 DenseMap<NodeId, Cause> &Into) {
  Cause New{Value, &Paths.at(Call), /*IsContribution=*/true, {Comm}};
  New.Where = Call;
  Into.try_emplace(Value, New);
}

static bool collects(const Routine &R) {
  return is_contained({Effect::Reduce, Effect::Allreduce, Effect::Scan,
                       Effect::Exscan, Effect::Gather, Effect::Allgather},
                      R.Does);
}

/// A program that reduces or gathers a value expects it to differ.
const DenseMap<NodeId, Cause> &Uniformity::contributions(uint32_t Function) {
  auto [It, IsNew] = Contributions.try_emplace(Function);
  if (!IsNew || !Code.function(Function).ReachesMPI)
    return It->second;
  DenseMap<NodeId, Cause> Found;
  for (const Point Call : Calls.callsIn(Function)) {
    const ArrayRef<uint32_t> Targets = Calls.targets(Paths.at(Call));
    if (Targets.size() != 1 || !Code.function(Targets[0]).ReachesMPI)
      continue;
    if (const Routine *R = Code.routine(Targets[0])) {
      if (collects(*R) && R->Roles.size() == Paths.at(Call).Arguments.size())
        addContribution(Graph.contribution(Call, *R), Call,
                        Graph.argument(Call, *R, role::Comm), Found);
      continue;
    }
    // Only a wrapper is sure to do it for each of its callers.
    if (!Code.function(Targets[0]).IsHelper)
      continue;
    SmallVector<Cause> Inner(make_second_range(contributions(Targets[0])));
    sort(Inner,
         [](const Cause &A, const Cause &B) { return A.Source < B.Source; });
    for (const Cause &C : Inner) {
      const Node &N = Graph[C.Source];
      if (N.Tag != Node::Entry || Paths.ownerOf(N.Path))
        continue;
      const NodeId Value = Graph.strip(Graph.toCaller(C.Source, Call));
      addContribution(Value, Call, Graph.toCaller(C.Over.Handle, Call), Found);
    }
  }
  // Programs gather the turns of a loop for their statistics.
  for (const NodeId Id : to_vector(make_first_range(Found)))
    if (!Id || is_contained({Node::Number, Node::Size}, Graph[Id].Tag) ||
        countsTurns(Id, Graph))
      Found.erase(Id);
  return It->second = std::move(Found);
}
