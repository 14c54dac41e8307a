//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Groups.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

static uint64_t meet(uint64_t A, uint64_t B) {
  return !A || A == B ? B : B ? 1 : A;
}

NodeId Groups::original(NodeId Id) {
  Id = Graph.strip(Id);
  for (unsigned Step = 0;
       Graph[Id].Tag == Node::Duplicate && Step != caps::MaxSummaryDepth;
       ++Step)
    Id = Graph.strip(Graph[Id].Inputs[0]);
  return Id;
}

Groups::Origin Groups::originOfKey(PathId Holder) {
  const Key Own = Paths.keyOf(Holder);
  if (const auto [It, IsNew] = ByKey.try_emplace(Own, Nothing); !IsNew)
    return It->second;
  Origin All = Nothing;
  bool IsSet = false;
  for (const auto &[Function, Written] :
       Writes.writersOf(Paths.ownerOf(Holder))) {
    if (Paths.keyOf(Written) == Own &&
        !Writes.writes(Function, Written).empty()) {
      IsSet = true;
      All = meet(All, origin(Graph.contentAtExit(Function, Written)));
    }
  }
  if (const Path &P = Paths[Holder]; P.Tag == Path::Global)
    for (const ir::Global::Element &E : Code.module().Globals[P.Value].Elements)
      if (E.Value.Value == constant::CommWorld ||
          E.Value.Value == constant::CommSelf)
        All = meet(All, E.Value.Value == constant::CommWorld ? World : Self);
  // The fields of two objects need not hold the same.
  const bool IsOneVariable = !Paths[Holder].IsIndirect &&
                             Paths[Paths[Holder].Root].Tag == Path::Global;
  if (!All || (!IsSet && !IsOneVariable))
    All = IsOneVariable ? stable_hash_combine(Own, 0) : Several;
  return ByKey[Own] = All;
}

Groups::Origin Groups::originOfLeaf(NodeId Id) {
  const Node &N = Graph[Id];
  if (N.Tag == Node::Number)
    return N.Value == constant::CommWorld  ? World
           : N.Value == constant::CommSelf ? Self
                                           : Nothing;
  if (N.Tag == Node::Duplicate)
    return origin(N.Inputs[0]);
  if (N.Tag == Node::Subgroup && Calls.callsTo(N.Function).size() <= 1)
    return stable_hash_combine(Id, 1);
  if (N.Tag != Node::Entry)
    return Several;
  if (Paths.keyOf(N.Path))
    return originOfKey(N.Path);
  if (N.At || !Paths.isFromParameter(N.Path, N.Function) ||
      Calls.callsTo(N.Function).empty())
    return Several;
  Origin All = Nothing;
  for (const Point Call : Calls.callsTo(N.Function))
    if (All != Several)
      All = meet(All, origin(Graph.toCaller(Id, Call)));
  return All;
}

Groups::Origin Groups::origin(NodeId Handle) {
  if (Depth > caps::MaxSummaryDepth)
    return Several;
  if (const auto [It, IsNew] = ByNode.try_emplace(Handle, Nothing); !IsNew)
    return It->second;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  Origin All = Nothing;
  for (const NodeId Leaf : Graph.leaves(Handle))
    All = meet(All, originOfLeaf(Leaf));
  // Within a cycle it is not final yet.
  if (!All && Depth > 1)
    ByNode.erase(Handle);
  else
    ByNode[Handle] = All;
  return All;
}

/// Whether the function that made \p G has its handle in \p Holder, or leaves
/// it there.
bool Groups::isHeldIn(PathId Holder, const Group &G) {
  const Key Wanted = Paths.keyOf(Holder);
  const NodeId Handle = original(G.Handle);
  const uint32_t Setter = Graph[G.Handle].Function;
  auto Fits = [&](PathId There) {
    if (!Wanted || Paths.keyOf(There) != Wanted)
      return false;
    // Beside the field that it was noted with, it is that of the same object.
    const bool IsBeside = Paths[There].Tag == Path::Field &&
                          Paths[There].Parent == Paths[G.StoredIn].Parent;
    if (IsBeside)
      return Paths[Holder].Parent == Paths[G.ReadFrom].Parent;
    // Two references of one name lead to one communicator.
    return G.StoredIn || Paths[There].Tag == Path::Pointee;
  };
  if (Graph[Handle].Tag == Node::Entry && Fits(Graph[Handle].Path))
    return true;
  return G.StoredIn &&
         any_of(Writes.writersOf(Paths.ownerOf(Holder)),
                [&](const auto &Writer) {
                  return Writer.first == Setter && Fits(Writer.second) &&
                         original(Graph.contentAtExit(Setter, Writer.second)) ==
                             Handle;
                });
}

bool Groups::includes(NodeId Handle, const Group &G) {
  const Origin Own = origin(Handle);
  if (Own == Self || Own == Nothing)
    return false;
  if (!G.Handle)
    return true;
  const Origin Other = origin(G.Handle);
  if (Other == Self)
    return false;
  if (Own == World || (Own == Other && Own != Several))
    return true;
  Handle = original(Handle);
  NodeId Part = original(G.Handle);
  for (unsigned Step = 0; Part != Handle && Graph[Part].Tag == Node::Subgroup &&
                          Step != caps::MaxSummaryDepth;
       ++Step)
    Part = original(Graph[Part].Inputs[0]);
  return (Part == Handle && !G.StoredIn) ||
         (Graph[Handle].Tag == Node::Entry && isHeldIn(Graph[Handle].Path, G));
}

bool Groups::mayBeSame(NodeId A, NodeId B) {
  return original(A) == original(B) || origin(A) == origin(B) ||
         origin(A) == Several || origin(B) == Several;
}
