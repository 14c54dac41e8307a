//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-invalid-argument: a value that the standard does not allow for its
/// parameter. (MPI 4.1, "Procedure Specification" and each routine's section.)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// Says what is wrong with each argument of one call, or nothing.
class Judge {
public:
  Judge(const RoutineCall &Call, const State &S, bool TestsTopology)
      : Call(Call), R(Call.Callee), S(S), Math(S.context().Math),
        TestsTopology(TestsTopology) {}

  /// A phrase that follows "is given".
  std::string findFault(role::Kind Role, const Value &V) const;
  /// A whole message, if the origin and the target of an RMA call disagree.
  std::string checkTarget() const;

private:
  int64_t highest(const Value &V) const;
  bool isBelow(const Value &V, int64_t Limit) const {
    return highest(V) < Limit;
  }
  std::string checkRank(role::Kind Role, const Value &V) const;
  std::string checkTag(role::Kind Role, const Value &V) const;
  std::string checkInPlace(role::Kind Role) const;
  std::string checkBuffer(role::Kind Role, const Value &V) const;
  std::string checkAliasing() const;
  std::string checkOperation(const Value &V) const;
  std::string checkAssertion(const Value &V) const;
  std::string checkTopology(const Value &V) const;
  std::string checkAxis(role::Kind Role, const Value &V) const;
  std::string checkPointer(role::Kind Role, const Value &V) const;

  const RoutineCall &Call;
  const Routine &R;
  const State &S;
  Algebra &Math;
  const bool TestsTopology;
};

class InvalidArgument : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override;

private:
  std::optional<Finding> checkEntries(const RoutineCall &Call, role::Kind Role,
                                      const State &S) const;

  /// Whether the run has met MPI_Topo_test, whose answers each mpi.h numbers in
  /// its own way.
  bool TestsTopology = false;
};

} // namespace

/// A test that the program makes of an input is no reason to think it fails.
int64_t Judge::highest(const Value &V) const {
  return V.Tag == Value::Number && !Math.traits(V.Amount).IsOpaque
             ? S.Known.range(V.Amount).Hi
             : Range::Max;
}

std::string Judge::checkRank(role::Kind Role, const Value &V) const {
  if (V.is(constant::AnySource) && R.has(role::Partitions))
    return "MPI_ANY_SOURCE, which partitioned communication may not use";
  if (V.is(constant::ProcNull) ||
      (Role == role::Source && V.is(constant::AnySource)) ||
      (Role == role::Root && V.is(constant::Root)))
    return "";
  if (V.is(constant::AnySource))
    return "MPI_ANY_SOURCE, which only a receive or probe may use";
  if (isBelow(V, 0))
    return "a negative rank";
  const Window *W = S.window(Call[role::Win]);
  if (V.Tag != Value::Number || (!W && !R.has(role::Comm)))
    return "";
  const Communicator &Comm = W ? *W->Comm : Call.communicator(S);
  if (Comm.IsInter)
    return "";
  const Integer Excess = Math.subtract(V.Amount, Comm.Size);
  // A fixed rank is right for some job, unless the user names the size.
  const bool IsSizeFixed =
      Comm.Size.isConstant() ||
      Math.symbol(Math.asSymbol(Comm.Size)).Bounds.isSingle();
  if ((Excess.isConstant() ||
       (IsSizeFixed && !Math.traits(V.Amount).IsOpaque)) &&
      S.Known.range(Excess).Lo >= 0)
    return "a rank that is not below the size of the communicator";
  return "";
}

std::string Judge::checkTag(role::Kind Role, const Value &V) const {
  if (V.is(constant::AnyTag) && R.has(role::Partitions))
    return "MPI_ANY_TAG, which partitioned communication may not use";
  if (V.is(constant::AnyTag))
    return Role == role::Tag
               ? "MPI_ANY_TAG, which only a receive or probe may use"
               : "";
  if (isBelow(V, 0))
    return "a negative tag";
  if (V.Tag == Value::Number && V.Amount.isConstant() &&
      constant::derivesFromTagBoundKey(V.Amount.Constant))
    return "a tag made from MPI_TAG_UB, which is the key of the largest tag "
           "and not its value";
  return "";
}

std::string Judge::checkAliasing() const {
  const Buffer *Sent = Call.buffer(role::SendBuffer);
  const Buffer *Received = Call.buffer(role::RecvBuffer);
  const Value From = S.asPointer(Call[role::SendBuffer]);
  const Value To = S.asPointer(Call[role::RecvBuffer]);
  if (!Sent || !Received || !Sent->Data || !Received->Data ||
      From.Tag != Value::Pointer || From.Id != To.Id)
    return "";
  std::optional<Facts> Path = Sent->Users.witness(S, S.Known);
  Path = Path ? Received->Users.witness(S, *Path) : std::nullopt;
  for (const Buffer *B : {Sent, Received})
    if (!Path ||
        !Path->assume({Math.subtract(0, B->Count), /*IsLess=*/true, false}))
      return "";
  const Layout Writes =
      Received->Data->shift(Math, Math.subtract(To.Amount, From.Amount));
  for (const Layout::Block &Read : Sent->Data->Blocks)
    for (const Layout::Block &Written : Writes.Blocks)
      if (overlaps(*Path, Read.bytes(Math), Written.bytes(Math)) == Answer::Yes)
        return R.isRendezvous()
                   ? "a receive buffer that overlaps the send buffer; use "
                     "MPI_IN_PLACE"
                   : "a receive buffer that overlaps the send buffer";
  return "";
}

std::string Judge::checkInPlace(role::Kind Role) const {
  auto IsRunBy = [&](Party::Kind Who) {
    return Party{Who, &Call.communicator(S), S.asNumber(Call[role::Root])}
        .witness(S, S.Known)
        .has_value();
  };
  const role::Kind Allowed =
      R.Does == Effect::Scatter ? role::RecvBuffer : role::SendBuffer;
  const bool HasNeighbors =
      R.Does == Effect::NeighborGather || R.Does == Effect::NeighborAlltoall;
  if (R.isRendezvous() && Role == Allowed && !HasNeighbors)
    return R.has(role::Root) && IsRunBy(Party::AllButRoot)
               ? "MPI_IN_PLACE, which only the root may use"
               : "";
  // The other buffer of a rooted call means nothing away from the root.
  return R.has(role::Root) && Role != role::Buffer && !IsRunBy(Party::Root)
             ? ""
             : "MPI_IN_PLACE, which this parameter does not allow";
}

std::string Judge::checkBuffer(role::Kind Role, const Value &V) const {
  if (V.is(constant::InPlace))
    return checkInPlace(Role);
  const Buffer *B = Call.buffer(Role);
  const std::optional<Facts> Path =
      B ? B->Users.witness(S, S.Known) : std::nullopt;
  if (!Path)
    return "";
  // With a derived datatype, a null buffer is how MPI_BOTTOM is spelled.
  const bool IsPredefined =
      B->Element && Call[B->TypeRole].Tag == Value::Number;
  if (Path->range(B->Count).Lo > 0 && V.is(0) && IsPredefined)
    return "a null buffer for a count that is not zero";
  if (Path->range(B->Count).Lo > 0 && V.Tag == Value::Unset)
    return "a pointer that was never set";
  return Role == role::RecvBuffer ? checkAliasing() : "";
}

std::string Judge::checkOperation(const Value &V) const {
  if (R.isOneSided() && S.handle(V))
    return "a user-defined operation, which one-sided calls do not allow";
  if (V.Tag != Value::Number || !V.Amount.isConstant())
    return "";
  const int64_t Op = V.Amount.Constant;
  if (R.isRendezvous() && (Op == constant::Replace || Op == constant::NoOp))
    return formatv("{0}, which only one-sided calls allow", constantName(Op));
  if (R.isOneSided() && Op == constant::NoOp && !R.has(role::RecvBuffer))
    return "MPI_NO_OP, which only a call that fetches data may use";
  const Value Type =
      Call[R.has(role::TargetType) ? role::TargetType : role::Datatype];
  if (const Handle *Derived = S.handle(Type);
      Derived && !R.isOneSided() && constant::isOperation(Op) &&
      Derived->Creator->Roles.size() > 2)
    return formatv("{0}, which is not defined for a derived datatype",
                   constantName(Op));
  const Datatype *D =
      Type.Amount.isConstant() ? findDatatype(Type.Amount.Constant) : nullptr;
  if (D && !D->supports(Op))
    return formatv("{0}, which is not defined for {1}", constantName(Op),
                   D->Name);
  return "";
}

std::string Judge::checkTopology(const Value &V) const {
  std::optional<Topology::Kind> Due;
  if (R.has(property::NeedsGrid))
    Due = Topology::Grid;
  else if (R.has(property::NeedsGraph))
    Due = Topology::Graph;
  else if (R.has(property::NeedsDistributedGraph))
    Due = Topology::DistributedGraph;
  else if (!R.has(property::NeedsTopology))
    return "";
  static constexpr StringLiteral Names[] = {"a Cartesian topology",
                                            "a graph topology",
                                            "a distributed graph topology"};
  if (const Topology *Has = Call.topology(S); Has && Due && Has->Is != Due)
    return formatv("a communicator with {0}, where it takes {1}",
                   Names[Has->Is], Names[*Due]);
  const Handle *H = S.handle(V);
  const bool IsPlain =
      V.is(constant::CommWorld) || V.is(constant::CommSelf) ||
      (H && (H->Creator->has(role::Key) || H->Creator->has(role::Group)));
  if (!IsPlain)
    return "";
  return R.has(property::NeedsGrid)
             ? "a communicator without a Cartesian topology"
             : "a communicator without a topology";
}

/// Checks a direction, or the room for coordinates, against the grid.
std::string Judge::checkAxis(role::Kind Role, const Value &V) const {
  const Handle *Grid =
      R.has(property::NeedsGrid) ? S.handle(Call[role::Comm]) : nullptr;
  if (isBelow(V, 0))
    return Role == role::Count ? "a negative count" : "a negative direction";
  if (!Grid || !Grid->Detail || V.Tag != Value::Number)
    return "";
  const std::string Has = plural(*Grid->Detail, "dimension");
  if (Role == role::Count)
    return isBelow(V, *Grid->Detail) ? "too little room for the grid's " + Has
                                     : "";
  return !Math.traits(V.Amount).IsOpaque &&
                 S.Known.range(V.Amount).Lo >= *Grid->Detail
             ? "a direction that a grid of " + Has +
                   " does not have; they count from 0"
             : "";
}

std::string Judge::checkAssertion(const Value &V) const {
  using namespace constant;
  int64_t Allowed = ModeNoCheck;
  if (R.Does == Effect::Fence)
    Allowed = ModeNoStore | ModeNoPut | ModeNoPrecede | ModeNoSucceed;
  else if (R.Does == Effect::Post)
    Allowed |= ModeNoStore | ModeNoPut;
  const int64_t Given =
      V.Tag == Value::Number && V.Amount.isConstant() ? V.Amount.Constant : 0;
  for (const int64_t Bit : Assertions)
    if (Given & Bit & ~Allowed)
      return formatv("{0}, which this call cannot assert", constantName(Bit));
  return "";
}

/// An RMA call moves data as a send and a matching receive would.
std::string Judge::checkTarget() const {
  const std::optional<Layout> Target = Call.targetData(S);
  for (const Buffer &B : Call.Buffers) {
    if (!Target || !B.Data || B.Data->isEmpty() || Target->isEmpty())
      continue;
    const bool Fetches = B.Role == role::RecvBuffer;
    const Layout &From = Fetches ? *Target : *B.Data;
    const Layout &To = Fetches ? *B.Data : *Target;
    if (From.Uniform && To.Uniform && From.Uniform != To.Uniform &&
        !From.Uniform->isPacked() && !To.Uniform->isPacked())
      return formatv("'{0}' describes the data as {1} at the origin, but as "
                     "{2} at the target",
                     R.Name, B.Data->Uniform->Name, Target->Uniform->Name);
    if (S.Known.isLessAsLength(To.Size, From.Size))
      return formatv(Fetches ? "'{0}' fetches more data than its count and "
                               "datatype for the origin have room for"
                             : "'{0}' sends more data than its count and "
                               "datatype for the target have room for",
                     R.Name);
  }
  return "";
}

std::string Judge::checkPointer(role::Kind Role, const Value &V) const {
  using namespace role;
  const HandleKind *Kind = handleKind(Role);
  const bool IsArray =
      is_contained({Requests, ConstRequests, Statuses, Indices}, Role);
  const bool IsNeeded =
      (Kind && (Role == Kind->New || Role == Kind->Reference)) ||
      is_contained({NewRequest, RequestRef, Status, Flag, Index, OutCount,
                    NewBase, SendCounts, RecvCounts, SendDispls, RecvDispls},
                   Role) ||
      (IsArray && S.Known.range(S.asNumber(Call[RequestCount])).Lo > 0) ||
      (Role == Base && R.has(Size) &&
       S.Known.range(S.asNumber(Call[Size])).Lo > 0) ||
      (Role == Out && R.has(property::NeedsResults));
  const bool HasNeighbors =
      R.Does == Effect::NeighborGather || R.Does == Effect::NeighborAlltoall;
  if (!IsNeeded || (HasNeighbors && Role != NewRequest))
    return "";
  if (V.Tag == Value::Unset)
    return "a pointer that was never set";
  if (V.is(0) && (Role == Status || Role == Statuses))
    return formatv("a null pointer, which is not {0} in every MPI",
                   Role == Status ? "MPI_STATUS_IGNORE"
                                  : "MPI_STATUSES_IGNORE");
  if (V.is(0))
    return "a null pointer";
  if (!Kind || Role != Kind->Reference || R.Does == Effect::TypeCommit)
    return "";
  const Value Held = S.peek(V, Call.elementSize(Role), S.Known);
  const StringRef Name =
      Held.Amount.isConstant() ? constantName(Held.Amount.Constant) : "";
  if (Name.empty() || Held.is(Kind->Null) || Held.is(constant::GroupEmpty))
    return "";
  return formatv("a copy of {0}, which is predefined and cannot be freed",
                 Name);
}

std::string Judge::findFault(role::Kind Role, const Value &V) const {
  using namespace role;
  switch (Role) {
  case SendBuffer:
  case RecvBuffer:
  case role::Buffer:
  case CompareBuffer:
    return checkBuffer(Role, V);
  default:
    break;
  }
  if (!Call.isSignificant(Role, S))
    return "";
  switch (Role) {
  case Comm:
    return TestsTopology ? "" : checkTopology(V);
  case Count:
  case Direction:
    return checkAxis(Role, V);
  case SendCount:
  case RecvCount:
  case RequestCount:
  case Partitions:
  case BlockLength:
  case InDegree:
  case OutDegree:
  case TargetCount:
    return isBelow(V, 0) ? "a negative count" : "";
  case Size:
    return isBelow(V, 0) ? "a negative size" : "";
  case TargetDisp:
    return isBelow(V, 0) && !Call[Target].is(constant::ProcNull)
               ? "a negative displacement"
               : "";
  case DispUnit:
    return isBelow(V, 1) ? "a displacement unit that is not positive" : "";
  case Color:
    return isBelow(V, 0) && !V.is(constant::Undefined)
               ? "a negative colour; use MPI_UNDEFINED to leave this rank out"
               : "";
  case Dest:
  case Source:
  case Root:
  case Target:
    return checkRank(Role, V);
  case Tag:
  case RecvTag:
    return checkTag(Role, V);
  case Op:
    return checkOperation(V);
  case Assert:
    return checkAssertion(V);
  case LockType:
    return constant::isPlainNumber(highest(V))
               ? "a lock type that is neither MPI_LOCK_SHARED nor "
                 "MPI_LOCK_EXCLUSIVE"
               : "";
  default:
    return checkPointer(Role, V);
  }
}

/// How many entries of the array in \p Role the call reads, or 0 if unknown.
static int64_t entriesRead(const RoutineCall &Call, role::Kind Role,
                           const State &S) {
  using namespace role;
  if (is_contained({BlockLengths, Displacements, ByteDisplacements, OldTypes,
                    Sizes, Subsizes, Starts, Members, Dimensions, Periods,
                    EdgeEnds},
                   Role))
    return Call.constant(Count, S).value_or(0);
  if (Role == InNeighbors || Role == OutNeighbors)
    return Call.constant(Role == InNeighbors ? InDegree : OutDegree, S)
        .value_or(0);
  if (Role == EdgeTargets) {
    const int64_t Nodes = entriesRead(Call, EdgeEnds, S);
    const Value Last =
        Nodes > 0 ? Call.element(EdgeEnds, Nodes - 1, S, S.Known) : Value();
    return S.Known.constant(S.asNumber(Last)).value_or(0);
  }
  const bool IsSend = is_contained({SendCounts, SendDispls, SendTypes}, Role);
  const mpitidy::Buffer *B = Call.buffer(IsSend ? SendBuffer : RecvBuffer);
  if ((IsSend || is_contained({RecvCounts, RecvDispls, RecvTypes}, Role)) &&
      B && B->Neighbors)
    return S.Known.constant(*B->Neighbors->Degree).value_or(0);
  return 0;
}

/// Checks an array whose length follows from the other arguments.
std::optional<Finding> InvalidArgument::checkEntries(const RoutineCall &Call,
                                                     role::Kind Role,
                                                     const State &S) const {
  using namespace role;
  const int64_t Needed = entriesRead(Call, Role, S);
  if (Needed <= 0)
    return std::nullopt;
  const StringRef Callee = Call.Callee.Name;
  auto Fail = [&](const std::string &Text) {
    return blame(Call, {Role, Count}, Invalid, Text);
  };
  if (const std::optional<int64_t> Has = numEntries(Call, Role, S);
      Has && *Has < Needed)
    return Fail(formatv("'{0}' reads {1} of {2}, which has only {3}", Callee,
                        plural(Needed, "element"), nameOf(Call, Role), *Has));
  // A neighbour that is MPI_PROC_NULL needs no values.
  if (!Call.Buffers.empty())
    return std::nullopt;
  const bool MayBeNegative = is_contained(
      {Displacements, ByteDisplacements, Periods, InNeighbors, OutNeighbors},
      Role);
  for (int64_t Index = 0; Index < std::min(Needed, caps::MaxCheckedEntries);
       ++Index) {
    const Value Entry = Call.element(Role, Index, S, S.Known);
    if (Entry.Tag == Value::Unset)
      return Fail(formatv("'{0}' reads {1}, which was never set", Callee,
                          element(Index, nameOf(Call, Role))));
    if (!MayBeNegative && Entry.Amount.isConstant() &&
        Entry.Amount.Constant < 0)
      return Fail(formatv("'{0}' reads {1}, which is negative", Callee,
                          element(Index, nameOf(Call, Role))));
  }
  return std::nullopt;
}

void InvalidArgument::routineCalled(const RoutineCall &Call, const State &S) {
  // The general run has seen what does not depend on a size that we chose.
  if (Ctx.Options.IsTrial)
    return;

  TestsTopology |= Call.Callee.Does == Effect::TopologyKind;
  const Judge Arguments(Call, S, TestsTopology);
  for (auto [Position, Role, V] :
       enumerate(Call.Callee.Roles, Call.Arguments)) {
    std::optional<Finding> Fault = checkEntries(Call, Role, S);
    if (const std::string Why = Arguments.findFault(Role, V); !Why.empty()) {
      const StringRef Name = Ctx.Sites.spelling(Call.Site, Position).Name;
      const bool IsNamed =
          !Name.empty() && Name != "NULL" &&
          !(Name.starts_with("MPI_") && StringRef(Why).contains(Name));
      Fault = blame(Call, Role, Invalid,
                    formatv("'{0}' is given {1}{2}", Call.Callee.Name,
                            IsNamed ? quote(Name, "") + ", " : "", Why));
    } else if (Role == role::TargetCount) {
      if (const std::string Text = Arguments.checkTarget(); !Text.empty())
        Fault = blame(Call, Role, Invalid, Text);
    }
    judge(Call, Position, S, std::move(Fault));
  }
}

std::unique_ptr<Check> mpitidy::createInvalidArgument(const CheckSetup &Setup) {
  return std::make_unique<InvalidArgument>(Setup);
}
