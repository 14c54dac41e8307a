//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a field or a global is known to hold in every function that reads it.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Uniformity.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

Uniformity::Uniformity(const Program &Code, AccessPaths &Paths,
                       const CallGraph &Calls, Effects &Writes, Values &Graph)
    : Code(Code), Paths(Paths), Calls(Calls), Writes(Writes), Graph(Graph) {
  const ir::Module &M = Code.module();
  for (auto [Id, F] : enumerate(M.Functions))
    for (const Point Call :
         F.ReachesMPI ? Calls.callsTo(Id) : ArrayRef<Point>())
      for (const ir::Argument &A : Paths.at(Call).Arguments)
        for (const ir::TextId Name :
             {M.Types[A.Pointee].Name, M.Types[A.Pointee].PlainName})
          if (const StringRef Type = M.text(Name); !Type.empty())
            SentRecords.insert(Type.substr(Type.find_last_of(" :") + 1));
}

/// Whether MPI may overwrite an object that has \p Holder in it.
bool Uniformity::isSentWhole(PathId Holder, unsigned Hops) {
  for (PathId Id = Holder; Id; Id = Paths[Id].Parent) {
    const Path Step = Paths[Id];
    if (Step.Tag == Path::Field &&
        SentRecords.contains(StringRef(Code.module().Fields[Step.Value].Symbol)
                                 .split('.')
                                 .first))
      return true;
    if (Id != Holder && Paths.keyOf(Id) && factOf(Id, Hops).IsReceived)
      return true;
  }
  return false;
}

/// The Rank or Size that \p Id is, numbers aside. It is 0 if there is nothing
/// else, and empty if there is.
std::optional<NodeId> Uniformity::identityOf(NodeId Id, unsigned Level) {
  NodeId Found = 0;
  auto Agrees = [&](std::optional<NodeId> Own) {
    if (!Own || (Found && *Own && Graph[Found].Tag != Graph[*Own].Tag))
      return false;
    Found = Found ? Found : *Own;
    return true;
  };
  for (const NodeId Leaf : Graph.leaves(Id)) {
    const Node &N = Graph[Leaf];
    // A serial run has one rank, which is 0.
    if (Level && Graph.constant(N.Tag == Node::Doubtful ? N.Inputs[0] : Leaf))
      continue;
    if (N.Tag != Node::Entry) {
      if ((N.Tag != Node::Rank && N.Tag != Node::Size) || !Agrees(Leaf))
        return std::nullopt;
    } else if (Paths.keyOf(N.Path)) {
      // Fields may be copied from each other.
      const Fact &Held = factOf(N.Path, 0);
      if (Held.IsSettled && !(Held.Identity && Agrees(Held.Identity)))
        return std::nullopt;
    } else if (N.At || !Paths.isFromParameter(N.Path, N.Function) ||
               Level > caps::MaxCallerLevels ||
               Calls.callsTo(N.Function).empty()) {
      return std::nullopt;
    } else {
      for (const Point Call : Calls.callsTo(N.Function))
        if (!Agrees(identityOf(Graph.toCaller(Leaf, Call), Level + 1)))
          return std::nullopt;
    }
  }
  return Found;
}

const Node *Uniformity::identity(NodeId Id) {
  auto [It, IsNew] = Identities.try_emplace(Id);
  const NodeId Found = IsNew ? identityOf(Id).value_or(0) : It->second;
  Identities[Id] = Found;
  return Found ? &Graph[Found] : nullptr;
}

Group Uniformity::groupOf(NodeId Id) {
  const Node &N = Graph[Graph.strip(Id)];
  if (N.Tag == Node::Rank || N.Tag == Node::Size)
    return {N.Inputs[0]};
  if (N.Tag != Node::Entry || !Paths.keyOf(N.Path) ||
      !factOf(N.Path, 0).Identity)
    return {};
  const Fact &Held = factOf(N.Path, 0);
  return {Graph[Held.Identity].Inputs[0], N.Path, Held.StoredIn};
}

Uniformity::Fact Uniformity::findFact(PathId Holder, unsigned Hops) {
  Fact Result;
  SmallVector<Cause, 1> Certain, Conditional, Computed;
  bool HasOther = false, AreAllOfOneKind = true;
  const auto Writers = Writes.writersOf(Paths.ownerOf(Holder));
  if (count_if(Writers, [&](const auto &W) {
        return Paths.keyOf(W.second) == Paths.keyOf(Holder);
      }) > caps::MaxWriters)
    return Result;
  for (const auto &[Function, Written] : Writers) {
    const ArrayRef<Write> All = Paths.keyOf(Written) == Paths.keyOf(Holder)
                                    ? Writes.writes(Function, Written)
                                    : ArrayRef<Write>();
    if (All.empty())
      continue;
    const NodeId Left = Graph.contentAtExit(Function, Written);
    Divergence Own = Hops ? of(Left) : Divergence();
    // It may keep what it had, or be given a first value.
    if (all_of(Graph.leaves(Left),
               [&](NodeId Leaf) {
                 const Node &N = Graph[Leaf];
                 return N.Tag == Node::Number ||
                        (N.Tag == Node::Doubtful &&
                         Graph.constant(N.Inputs[0])) ||
                        (N.Tag == Node::Entry &&
                         Paths.keyOf(N.Path) == Paths.keyOf(Holder));
               }) &&
        Own.Causes.empty())
      continue;
    Result.IsReceived |= Own.IsReceived;

    const std::optional<NodeId> Kind = identityOf(Left, /*Level=*/1);
    if (Kind == 0U && Own.Causes.empty())
      continue;
    const NodeId Identity = Kind.value_or(0);
    AreAllOfOneKind &=
        Identity &&
        (!Result.Identity || Graph[Identity].Tag == Graph[Result.Identity].Tag);
    if (Identity && !Result.Identity) {
      Result.Identity = Identity;
      Result.StoredIn = Written;
    }
    if (Identity && Graph[Identity].Tag == Node::Rank) {
      if (Own.Causes.empty())
        Own.Causes.push_back(
            {Identity, Graph[Identity].At, false, {Graph[Identity].Inputs[0]}});
      for (Cause &C : Own.Causes)
        C.IsExact = true;
    }
    erase_if(Own.Causes, std::mem_fn(&Cause::IsContribution));
    HasOther |= Own.Causes.empty();
    Result.MayDiffer |= !Own.Causes.empty() || Own.MayDiffer;
    const bool IsAsked =
        none_of(All, [](const Write &W) { return W.Tag == Write::Direct; });
    for (Cause C : Own.Causes) {

      C.Over.StoredIn = C.Over.StoredIn ? C.Over.StoredIn : Written;
      (C.IsExact && Identity && IsAsked ? Certain
       : C.Branch                       ? Conditional
                                        : Computed)
          .push_back(C);
    }
  }
  if (!AreAllOfOneKind)
    Result.Identity = 0;
  // One field serves many objects. What MPI_Comm_rank writes there is meant to
  // be the rank in all of them, but a computed value only if each one is.
  Result.Causes = Certain;
  if (!Result.IsReceived && (Result.Identity || !isSentWhole(Holder, Hops))) {
    append_range(Result.Causes, Conditional);
    if (!HasOther)
      append_range(Result.Causes, Computed);
  }
  Result.Causes.truncate(std::min(Result.Causes.size(), caps::MaxCauses));
  Result.IsReceived &= Result.Causes.empty();
  return Result;
}

const Uniformity::Fact &Uniformity::factOf(PathId Holder, unsigned Hops) {
  auto [It, IsNew] = Facts.try_emplace({Paths.keyOf(Holder), Hops});
  if (IsNew) {
    const SaveAndRestore Fewer(HopsLeft, Hops ? Hops - 1 : 0);
    const SaveAndRestore Anew(Depth, 0U), Outer(NumVisited);
    It->second = findFact(Holder, Hops);
    It->second.IsSettled = true;
  }
  return It->second;
}

Divergence Uniformity::ofEntry(const Node &N) {
  Divergence Result;
  // What callers put in a field is among the facts about it.
  Result.IsFromCaller = !N.At && Paths.isFromParameter(N.Path, N.Function) &&
                        !Paths.ownerOf(N.Path);
  // The elements of an array are data, and may describe other ranks.
  if (!Paths.keyOf(N.Path) || Paths[N.Path].IsInArray)
    return Result;
  const Fact &Held = factOf(N.Path, HopsLeft);
  Result.IsReceived = Held.IsReceived;
  Result.MayDiffer = Held.MayDiffer;
  for (Cause C : Held.Causes) {
    // What a function reads on entry is not yet what it leaves behind.
    if (!C.IsExact && Writes.mayWrite(N.Function, Paths.ownerOf(N.Path)))
      continue;
    C.Over.ReadFrom = N.Path;
    if (C.Holder.empty())
      C.Holder = Paths.nameOf(N.Path, N.Function);
    Result.Causes.push_back(C);
  }
  return Result;
}
