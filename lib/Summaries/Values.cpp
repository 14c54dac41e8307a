//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The value that each instruction gives or writes.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Values.h"
#include "Allocators.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;
using ir::Operator;

std::optional<int64_t> summary::fold(Operator Op, int64_t A, int64_t B) {
  switch (Op) {
  case Operator::Less:
    return A < B;
  case Operator::Equal:
    return A == B;
  case Operator::Test:
    return A != 0;
  case Operator::Not:
    return A == 0;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  default:
    break;
  }
  if (!isInt<32>(A) || !isInt<32>(B))
    return std::nullopt;
  if (Op == Operator::Add || Op == Operator::Subtract)
    return Op == Operator::Add ? A + B : A - B;
  if (Op == Operator::Multiply)
    return A * B;
  if ((Op == Operator::Divide || Op == Operator::Remainder) && B)
    return Op == Operator::Divide ? A / B : A % B;
  return std::nullopt;
}

bool Values::canGoDeeper(uint32_t Function) {
  if (Nodes.size() < MaxNodes)
    return Depth < caps::MaxValueDepth;
  Starved.insert(Function);
  return false;
}

NodeId Values::make(Node N) {
  // Two calls give the same rank.
  const bool IsTimeless = N.Tag == Node::Rank || N.Tag == Node::Size;
  uint64_t Hash = stable_hash_combine(
      stable_hash_combine(N.Tag, uint64_t(N.Op), N.Function), N.Path, N.Value,
      IsTimeless ? 0 : uintptr_t(N.At));
  for (const NodeId Input : N.Inputs)
    Hash = stable_hash_combine(Hash, Input);
  for (const NodeId Input : N.Inputs)
    N.Height = std::max<unsigned>(
        N.Height, Nodes[Input].Height +
                      (N.Tag == Node::Operation || N.Tag == Node::Mixture));
  auto [It, IsNew] = Ids.try_emplace(Hash >> 1, Nodes.size());
  if (IsNew)
    Nodes.push_back(std::move(N));
  return It->second;
}

NodeId Values::operation(Operator Op, uint32_t Function,
                         ArrayRef<NodeId> Inputs) {
  const Node &A = Nodes[Inputs.front()], &B = Nodes[Inputs.back()];
  if (A.Tag == Node::Number && B.Tag == Node::Number)
    if (const std::optional<int64_t> Result = fold(Op, A.Value, B.Value))
      return number(*Result);
  // A test for zero has one spelling.
  if (Op == Operator::Equal &&
      (A.Tag == Node::Number || Inputs.back() == number(0))) {
    if (Inputs.front() == number(0) || Inputs.back() == number(0))
      return operation(Operator::Not, Function,
                       Inputs[Inputs.front() == number(0)]);
    return operation(Op, Function, {Inputs.back(), Inputs.front()});
  }
  return make({Node::Operation,
               Op,
               Function,
               0,
               0,
               nullptr,
               {Inputs.begin(), Inputs.end()}});
}

NodeId Values::operand(Point P, unsigned Position) {
  const ir::Instruction &I = Paths.at(P);
  const Operand O =
      Position < I.Operands.size() ? I.Operands[Position] : Operand();
  if (O.Tag == Operand::Number || O.Tag == Operand::Constant)
    return number(O.Value);
  if (O.Tag != Operand::Temp)
    return make({Node::Unknown, {}, P.Function, 0, Position, &I});
  const std::optional<Point> Definition = Paths.definition(P.Function, O.Value);
  if (!Definition)
    return content(P, Paths.make(Path::Temp, 0, O.Value));
  const ir::Instruction *Source = &Paths.at(*Definition);
  return recall(Results, Source, {Node::Unknown, {}, P.Function, 0, -1, Source},
                [&] { return evaluate(*Definition); });
}

NodeId Values::argument(Point P, const Routine &R, role::Kind Role) {
  const std::optional<unsigned> Index = R.find(Role);
  return Index ? operand(P, *Index + 1) : 0;
}

NodeId Values::contribution(Point P, const Routine &R) {
  const bool IsInPlace =
      constant(argument(P, R, role::SendBuffer)) == constant::InPlace;
  return strip(
      pointee(P, *R.find(IsInPlace ? role::RecvBuffer : role::SendBuffer) + 1));
}

NodeId Values::condition(uint32_t Function, ir::BlockId Block) {
  return operand(Paths.endOf(Function, Block), 0);
}

NodeId Values::evaluate(Point P) {
  const ir::Instruction &I = Paths.at(P);
  if (I.Code == Opcode::Load)
    return I.IsVolatile ? 0 : pointee(P, 0);
  if (I.Code == Opcode::Move)
    return operand(P, 0);
  if (I.Code == Opcode::Call)
    return resultOf(P);
  if (I.Code != Opcode::Compute && I.Code != Opcode::Derive)
    return 0;
  SmallVector<NodeId, 2> Inputs;
  for (unsigned Position = 0; Position != I.Operands.size(); ++Position)
    Inputs.push_back(operand(P, Position));
  if (I.Code == Opcode::Compute && I.Type != ir::Scalar::Untracked)
    return operation(I.Op, P.Function, Inputs);
  return make({Node::Mixture, {}, P.Function, 0, 0, &I, Inputs});
}

/// What a library function returns or writes, or 0 if that is unknown.
NodeId Values::foreignValue(Point Call, uint32_t Callee) {
  const ir::Instruction &I = Paths.at(Call);
  const ir::Function &F = Code.function(Callee);
  if (F.HasBody)
    return 0;
  if (const std::optional<LocalSource> Source = findLocalSource(F.Name))
    return make({Node::Local, {}, Call.Function, 0, int64_t(*Source), &I});
  if (!isArithmetic(F.Name))
    return 0;
  Node Result{Node::Mixture, {}, Call.Function, 0, 0, &I};
  for (auto [Position, Argument] : enumerate(I.Arguments))
    if (Argument.IsReadOnly || !Argument.ElementSize)
      Result.Inputs.push_back(Argument.ElementSize
                                  ? pointee(Call, Position + 1)
                                  : operand(Call, Position + 1));
  return make(Result);
}

NodeId Values::resultOf(Point Call) {
  const ArrayRef<uint32_t> Targets = Calls.targets(Paths.at(Call));
  if (Targets.size() != 1 || Calls.areInCycle(Call.Function, Targets[0]))
    return 0;
  if (const Routine *R = Code.routine(Targets[0])) {
    // MPI's calls are taken to succeed.
    if (R->involvesOthers() || R->isCollective())
      return number(0);
    if (R->Does == Effect::Measure)
      return foreignValue(Call, Targets[0]);
    return R->Does == Effect::Convert ? operand(Call, 1) : 0;
  }
  if (const std::optional<Primitive> Library = Code.primitive(Targets[0]);
      Library && isAllocator(*Library))
    return make({Node::Allocation, {}, Call.Function, 0, 0, &Paths.at(Call)});
  // These fill a structure, and return a status.
  if (Code.function(Targets[0]).Blocks.empty())
    return findLocalSource(Code.function(Targets[0]).Name) &&
                   Paths.at(Call).Arguments.size() > 1
               ? 0
               : foreignValue(Call, Targets[0]);
  return toCaller(returned(Targets[0]), Call);
}

NodeId Values::writtenByRoutine(const Write &W, const Routine &R) {
  const role::Kind Role = R.Roles[W.Argument];
  auto Make = [&](Node::Kind Tag, ArrayRef<NodeId> Inputs) {
    return make({Tag,
                 {},
                 W.Where.Function,
                 0,
                 0,
                 &Paths.at(W.Where),
                 {Inputs.begin(), Inputs.end()}});
  };
  auto Comm = [&] { return strip(argument(W.Where, R, role::Comm)); };
  if (R.Does == Effect::CommRank || R.Does == Effect::CommSize)
    return Make(R.Does == Effect::CommRank ? Node::Rank : Node::Size, Comm());
  if (Role == role::NewWin || Role == role::NewFile ||
      R.Does == Effect::CommDup)
    return Make(Node::Duplicate, Comm());
  if (Role == role::NewComm)
    return R.Does == Effect::CommSplit ? Make(Node::Subgroup, Comm()) : 0;
  if (R.Does == Effect::Probe && Role == role::Status &&
      !R.has(role::NewMessage))
    return Make(Node::Probed, argument(W.Where, R, role::Source));
  if (R.Does == Effect::GetCount)
    return Make(Node::Length, pointee(W.Where, 1));
  if (Role != role::RecvBuffer && Role != role::Buffer)
    return 0;
  if (is_contained({Effect::Reduce, Effect::Gather, Effect::Scan,
                    Effect::Exscan, Effect::Scatter},
                   R.Does))
    return Make(Node::Uneven, Comm());
  return Make(Node::Received, {});
}

/// What \p Target holds after \p W, or 0 if that is unknown.
NodeId Values::written(const Write &W, PathId Target) {
  const ir::Instruction &I = Paths.at(W.Where);
  const uint32_t F = W.Where.Function;
  auto Doubtful = [&] {
    return make(
        {Node::Doubtful, {}, F, 0, 0, nullptr, {content(W.Where, Target)}});
  };
  switch (W.Tag) {
  case Write::Direct:
    if (I.Code == Opcode::Copy)
      return content(W.Where, Paths.rebase(Target, W.Path,
                                           Paths.pathOf(F, I.Operands[1])));
    return W.Path == Target || I.Code == Opcode::Fill
               ? operand(W.Where, I.Operands.size() - 1)
               : 0;
  case Write::InCallee:
    return toCaller(contentAtExit(Calls.targets(I).front(), W.Path), W.Where);
  case Write::Redirected:
    return make({Node::Entry, {}, F, Target, 0, &I});
  case Write::Doubtful:
    return Doubtful();
  case Write::Foreign:
    break;
  }
  const ArrayRef<uint32_t> Targets = Calls.targets(I);
  if (Targets.size() == 1) {
    if (const Routine *R = Code.routine(Targets[0]))
      return writtenByRoutine(W, *R);
    if (const NodeId Known = foreignValue(W.Where, Targets[0]))
      return Known;
    if (Code.function(Targets[0]).Tag != ir::Function::Unseen &&
        W.Path == Target)
      return 0;
  }
  // What is set just to be passed on is an argument to be changed.
  const Version Before = versionAt(W.Where, Target);
  return Before > 0 && W.Path == Target &&
                 Writes.writes(F, Target)[Before - 1].Tag == Write::Direct
             ? 0
             : Doubtful();
}

NodeId Values::copyToCaller(NodeId Id, Point Call) {
  Node N = Nodes[Id];
  const ir::Instruction &I = Paths.at(Call);
  const uint32_t Callee = std::exchange(N.Function, Call.Function);
  if (N.Tag == Node::Entry) {
    if (!N.At && Paths[N.Path].Tag == Path::Local)
      return Paths.isFromParameter(N.Path, Callee)
                 ? operand(Call, Paths[N.Path].Value + 1)
                 : 0;
    if (const PathId Outer = N.At ? 0 : Paths.toCaller(N.Path, Call, Callee))
      return content(Call, Outer);
    // What is known of its field still holds.
    const Path Last = Paths[N.Path];
    if (Last.Tag != Path::Field)
      return 0;
    return make(
        {Node::Entry,
         {},
         Call.Function,
         Paths.make(Path::Field, Paths.make(Path::Temp, 0, -int64_t(Id)),
                    Last.Value),
         0,
         &I});
  }
  if (N.Tag == Node::Choice) {
    if (const NodeId Only = strip(Id); Nodes[Only].Tag != Node::Choice)
      return make({Node::Doubtful,
                   {},
                   Call.Function,
                   0,
                   0,
                   nullptr,
                   {toCaller(Only, Call)}});
    const NodeId Outer = make({Node::Choice, {}, Call.Function, 0, Id, &I});
    Merges.try_emplace(Outer, Merge{0, 0, Id, Call});
    return Outer;
  }
  if (N.Tag == Node::Unknown || N.Height > caps::MaxCopiedHeight)
    return 0;
  for (NodeId &Input : N.Inputs)
    Input = toCaller(Input, Call);
  if (N.Tag == Node::Operation)
    return operation(N.Op, Call.Function, N.Inputs);
  if (N.Tag == Node::Rank || N.Tag == Node::Size)
    N.Inputs[0] = strip(N.Inputs[0]);
  else if (N.Tag == Node::Subgroup || N.Tag == Node::Received)
    N.Value = stable_hash_combine(N.Value, uintptr_t(&I));
  return make(N);
}

NodeId Values::toCaller(NodeId Id, Point Call) {
  if (Nodes[Id].Tag == Node::Number)
    return Id;
  const ir::Instruction *I = &Paths.at(Call);
  return recall(Copies, {I, Id},
                {Node::Unknown, {}, Call.Function, 0, ~int64_t(Id) - 1, I},
                [&] { return copyToCaller(Id, Call); });
}

std::optional<int64_t> Values::constant(NodeId Id) {
  const Node &N = Nodes[strip(Id)];
  return N.Tag == Node::Number ? std::optional(N.Value) : std::nullopt;
}
