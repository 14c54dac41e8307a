//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Messages.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Operator;

Messages::Messages(Summaries &Facts, bool IsComplete)
    : Facts(Facts), IsComplete(IsComplete),
      HasSend(Facts.Code.module().Functions.size()), HasReceive(HasSend) {

  for (const auto &[Call, R] : Facts.RoutineCalls) {
    if (R->has(role::Tag) && R->has(role::Dest))
      HasSend.set(Call.Function);
    if (R->has(role::RecvTag))
      HasReceive.set(Call.Function);
  }
  HasSend = Facts.Calls.withCallers(std::move(HasSend));
  HasReceive = Facts.Calls.withCallers(std::move(HasReceive));
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    if (R->has(role::Tag) && R->has(role::Dest))
      add(Call, *R, /*IsSend=*/true);
    if (R->has(role::RecvTag))
      add(Call, *R, /*IsSend=*/false);
  }
}

bool Messages::isWrapper(uint32_t Function, bool IsSend) const {
  return !Facts.Calls.callsTo(Function).empty() &&
         (!(IsSend ? HasReceive : HasSend).test(Function) ||
          Facts.Calls.callsIn(Function).size() == 1);
}

void Messages::add(Point Call, const Routine &R, bool IsSend) {
  auto Get = [&](role::Kind Role) {
    return Facts.Graph.argument(Call, R, Role);
  };
  const role::Kind Type = IsSend ? role::SendType : role::RecvType;
  Facts.askCallers(
      Call.Function,
      {Get(role::Comm), Get(IsSend ? role::Dest : role::Source),
       Get(IsSend ? role::Tag : role::RecvTag),
       Get(R.has(Type) ? Type : role::Datatype)},
      [&](ArrayRef<NodeId> Values, ArrayRef<Point> Callers) {
        Transfer T{Call,      SmallVector<Point, 0>(Callers),
                   &R,        IsSend,
                   Values[0], Values[1],
                   Values[2], Values[3]};
        const uint32_t Home = T.home().Function;
        const Node &Base = Facts.Graph[split(T.Tag).first];
        if (Callers.size() < caps::MaxCallerLevels && isWrapper(Home, IsSend) &&
            Base.Tag == Node::Entry && !Facts.Paths.ownerOf(Base.Path) &&
            Facts.Spread.of(T.Tag).IsFromCaller &&
            Facts.Calls.callsTo(Home).size() < caps::MaxCallersAsked / 2)
          return true;
        T.Tags = valuesOf(T.Tag);
        (IsSend ? Sends : Receives).push_back(std::move(T));
        return false;
      });
}

/// Returns whether the numbers are still known.
static bool unite(NumberSet &Into, const NumberSet &More) {
  append_range(Into, More);
  sort(Into);
  Into.erase(unique(Into), Into.end());
  return !More.empty() && Into.size() <= caps::MaxTagValues;
}

NumberSet Messages::valuesHeldIn(PathId Holder) {
  const Path Last = Facts.Paths[Holder];
  const ir::Global *G = Last.Tag == Path::Global
                            ? &Facts.Code.module().Globals[Last.Value]
                            : nullptr;
  if (!G || !G->HasKnownStart || G->Elements.size() > 1 ||
      !(G->IsConstant || IsComplete || G->Symbol.empty()) ||
      !Facts.Writes.writersOf(Facts.Paths.ownerOf(Holder)).empty())
    return {};
  return {G->Elements.empty() ? 0 : G->Elements[0].Value.Value};
}

NumberSet Messages::valuesOfLeaf(NodeId Id) {
  const Node &N = Facts.Graph[Id];
  NumberSet All;
  if (N.Tag == Node::Number)
    return {N.Value};
  if (N.Tag == Node::Operation) {
    const NumberSet Right = valuesOf(N.Inputs.back());
    for (const int64_t A : valuesOf(N.Inputs.front()))
      for (const int64_t B : Right)
        if (const auto Result = fold(N.Op, A, B);
            !Result || !unite(All, {*Result}))
          return {};
    return All;
  }
  if (N.Tag != Node::Entry || N.At)
    return {};
  if (Facts.Paths.ownerOf(N.Path))
    return valuesHeldIn(N.Path);
  if (IsComplete && Facts.Paths.isFromParameter(N.Path, N.Function))
    for (const Point Call : Facts.Calls.callsTo(N.Function))
      if (!unite(All, valuesOf(Facts.Graph.toCaller(Id, Call))))
        return {};
  return All;
}

/// Those of a variable that a loop counts up between two constants.
NumberSet Messages::valuesOfCounter(NodeId Id) {
  Values &Graph = Facts.Graph;
  const Node &N = Graph[Id];
  const ir::Loop *L = N.Tag == Node::Choice && N.Value < 0
                          ? Facts.Code.flow(N.Function).loopAt(~N.Value)
                          : nullptr;
  if (!L || L->Test == ir::NoBlock || Graph.alternatives(Id).Values.size() != 2)
    return {};
  const ArrayRef<NodeId> Both = Graph.alternatives(Id).Values;
  const std::optional<int64_t> First = Graph.constant(Both[0]);
  const Node &Test =
      Graph[Facts.Tests.bare(Graph.condition(N.Function, L->Test))];
  if (!First || split(Both[1]) != std::pair(Id, int64_t(1)) ||
      Test.Tag != Node::Operation || Test.Op != Operator::Less)
    return {};
  // The test is "i < n" or "!(n < i)", and it may be used after the loop too.
  const bool IsLeft = Graph.strip(Test.Inputs[0]) == Id;
  const std::optional<int64_t> Bound = Graph.constant(Test.Inputs[IsLeft]);
  if (!Bound || Graph.strip(Test.Inputs[!IsLeft]) != Id || !isInt<32>(*Bound) ||
      *Bound < *First || *Bound >= *First + int64_t(caps::MaxTagValues))
    return {};
  return to_vector<2>(seq_inclusive<int64_t>(*First, *Bound + !IsLeft));
}

NumberSet Messages::valuesOf(NodeId Id) {
  // What a loop feeds back is unknown.
  if (const auto [It, IsNew] = Known.try_emplace(Id);
      !IsNew || Depth > caps::MaxSummaryDepth)
    return It->second;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  NumberSet All = valuesOfCounter(Facts.Graph.strip(Id));
  if (!All.empty())
    return Known[Id] = All;
  for (const NodeId Leaf : Facts.Graph.leaves(Id))
    if (!unite(All, valuesOfLeaf(Leaf)))
      return {};
  return Known[Id] = All;
}

std::pair<NodeId, int64_t> Messages::split(NodeId Id) {
  int64_t Offset = 0;
  for (unsigned Step = 0; Step != caps::MaxOperatorDepth; ++Step) {
    const Node &N = Facts.Graph[Id = Facts.Graph.strip(Id)];
    if (N.Tag != Node::Operation ||
        (N.Op != Operator::Add && N.Op != Operator::Subtract))
      break;
    const bool IsSum = N.Op == Operator::Add;
    const bool IsFirst = IsSum && Facts.Graph.constant(N.Inputs[0]);
    const std::optional<int64_t> Term =
        Facts.Graph.constant(N.Inputs[!IsFirst]);
    if (!Term || !isInt<32>(*Term))
      break;
    Offset += IsSum ? *Term : -*Term;
    Id = N.Inputs[IsFirst];
  }
  return {Facts.Graph.strip(Id), Offset};
}

/// Whether a sender and its receiver can be taken to agree on it. They may be
/// in different turns of a loop, and an array may be about the neighbours.
bool Messages::isSameEverywhere(NodeId Id, unsigned Level) {
  const Node &N = Facts.Graph[Facts.Graph.strip(Id)];
  const Divergence D = Facts.Spread.of(Id);
  if (!Id || !D.Causes.empty() || D.IsReceived)
    return false;
  if (N.Tag == Node::Operation)
    return Level < caps::MaxOperatorDepth &&
           all_of(
               N.Inputs,
               [&](NodeId Input) {
                 return isSameEverywhere(Input, Level + 1);
               });
  return N.Tag == Node::Number ||
         (N.Tag == Node::Entry && !Facts.Paths[N.Path].IsInArray);
}

Messages::Answer Messages::match(const Transfer &Send,
                                 const Transfer &Receive) {
  if (!Facts.Handles.mayBeSame(Send.Comm, Receive.Comm))
    return Never;
  if (is_contained(Receive.Tags, constant::AnyTag))
    return Likely;
  if (!Send.Tags.empty() && !Receive.Tags.empty())
    return any_of(Send.Tags,
                  [&](int64_t Tag) { return is_contained(Receive.Tags, Tag); })
               ? Likely
               : Never;
  const auto [Base, Offset] = split(Send.Tag);
  const auto [OtherBase, OtherOffset] = split(Receive.Tag);
  const Node &A = Facts.Graph[Base], &B = Facts.Graph[OtherBase];
  const bool IsOneField =
      A.Tag == Node::Entry && B.Tag == Node::Entry &&
      Facts.Paths.keyOf(A.Path) &&
      Facts.Paths.keyOf(A.Path) == Facts.Paths.keyOf(B.Path);
  if (!Base || (Base != OtherBase && !IsOneField))
    return Unknown;
  if (Offset == OtherOffset)
    return Likely;
  return isSameEverywhere(Base) ? Never : Unknown;
}
