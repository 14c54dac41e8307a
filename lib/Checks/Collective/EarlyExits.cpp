//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "EarlyExits.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::BlockId;
using ir::Opcode;

namespace {

/// Takes the one path that known values select, and steps over the branches
/// that they leave open.
class Walk {
public:
  Walk(Summaries &Facts, unsigned Level) : Facts(Facts), Level(Level) {}

  bool endsJob(Point Start, const Assumptions &Given);

private:
  void store(Point P, const Assumptions &Given);
  bool callersEndJob(uint32_t Function);

  Summaries &Facts;
  const unsigned Level;
  /// What the path has put into its variables, if that is known.
  SmallDenseMap<PathId, std::optional<int64_t>> Stored;
  std::optional<int64_t> Result;
};

} // namespace

void Walk::store(Point P, const Assumptions &Given) {
  const ir::Instruction &I = Facts.Paths.at(P);
  if (I.Code != Opcode::Store && I.Code != Opcode::Move &&
      I.Code != Opcode::Return)
    return;
  const ir::Operand Source = I.Operands.back();
  const NodeId Id = Facts.Graph.operand(P, I.Operands.size() - 1);
  std::optional<int64_t> Value = Facts.Tests.evaluate(Id, Given);
  if (!Value && Facts.Tests.decide(Id, Given).value_or(false))
    Value = 1;
  if (Source.Tag == ir::Operand::Temp) {
    const std::optional<Point> Load =
        Facts.Paths.definition(P.Function, Source.Value);
    const PathId From =
        Load && Facts.Paths.at(*Load).Code == Opcode::Load
            ? Facts.Paths.pathOf(P.Function, Facts.Paths.at(*Load).Operands[0])
            : Facts.Paths.make(Path::Temp, 0, Source.Value);
    if (const auto It = Stored.find(From); It != Stored.end())
      Value = It->second;
  }
  if (I.Code == Opcode::Return)
    Result = Value;
  else
    Stored[I.Code == Opcode::Move
               ? Facts.Paths.make(Path::Temp, 0, I.Result)
               : Facts.Paths.pathOf(P.Function, I.Operands[0])] = Value;
}

bool Walk::callersEndJob(uint32_t Function) {
  if (Facts.Code.function(Function).IsMain)
    return Level != 0;
  SmallVector<std::pair<NodeId, int64_t>> Left;
  if (Result)
    Left.emplace_back(Facts.Graph.returned(Function), *Result);
  for (const auto &[Where, Value] : Stored)
    if (Value && Facts.Paths[Where].IsIndirect &&
        Facts.Paths.isFromParameter(Where, Function))
      Left.emplace_back(Facts.Graph.contentAtExit(Function, Where), *Value);
  sort(Left);
  const ArrayRef<Point> Callers = Facts.Calls.callsTo(Function);
  return Level < caps::MaxCallerLevels && !Left.empty() && !Callers.empty() &&
         all_of(
             Callers,
             [&](Point Call) {
               Assumptions Outer;
               for (const auto &[Id, Value] : Left)
                 Outer.Numbers.emplace_back(
                     Facts.Graph.strip(Facts.Graph.toCaller(Id, Call)), Value);
               ++Call.Index;
               return Walk(Facts, Level + 1).endsJob(Call, Outer);
             });
}

bool Walk::endsJob(Point P, const Assumptions &Given) {
  const ir::ControlFlow &Flow = Facts.Code.flow(P.Function);
  const ir::Function &F = Facts.Code.function(P.Function);
  for (SmallDenseSet<BlockId> Seen;
       P.Block != ir::NoBlock && Seen.insert(P.Block).second; P.Index = 0) {
    for (; P.Index != F.Blocks[P.Block].size(); ++P.Index) {
      store(P, Given);
      // It would wait there, in MPI_Finalize if nowhere else.
      const ir::Instruction &I = Facts.Paths.at(P);
      if (I.Code == Opcode::Call &&
          any_of(Facts.Calls.targets(I),
                 [&](uint32_t Id) { return Facts.Traffic.isCollective(Id); }))
        return false;
    }
    const ArrayRef<BlockId> Next = Flow.successors(P.Block);
    if (Next.empty())
      return F.Blocks[P.Block].back().Code != Opcode::Return ||
             callersEndJob(P.Function);
    const std::optional<bool> Holds =
        Next.size() == 1
            ? true
            : Facts.Tests.decide(Facts.Graph.condition(P.Function, P.Block),
                                 Given);
    if (!Holds && !Flow.canFinish(P.Block))
      return true;
    P.Block = Holds ? Next[!*Holds] : Flow.meetingPoint(P.Block);
  }
  return false;
}

bool mpitidy::returnEndsJob(uint32_t Function, BlockId Block,
                            const Assumptions &Given, Summaries &Facts) {
  return Walk(Facts, 0).endsJob({Function, Block, 0}, Given);
}

/// Whether a handler can get to the end of its function, or to a collective.
static bool resumes(uint32_t Function, BlockId Handler, Summaries &Facts) {
  const ir::Function &F = Facts.Code.function(Function);
  SmallSetVector<BlockId, 8> Reached;
  Reached.insert(Handler);
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    const ir::Block &B = F.Blocks[Reached[Next]];
    if (Facts.Traffic.collectiveBlocks(Function).test(Reached[Next]) ||
        (B.back().Code == Opcode::Return && !F.IsMain))
      return true;
    if (none_of(B, [&](const ir::Instruction &I) {
          return I.Code == Opcode::Call &&
                 I.Operands[0].Tag == ir::Operand::Function &&
                 !Facts.Code.canReturn(I.Operands[0].Value);
        }))
      Reached.set_union(ArrayRef(B.back().Targets, B.back().numTargets()));
  }
  return false;
}

std::optional<Point> mpitidy::findHandler(uint32_t Function, Summaries &Facts) {
  SetVector<uint32_t> Unwound;
  Unwound.insert(Function);
  for (size_t Next = 0; Next != Unwound.size(); ++Next) {
    for (const Point Call : Facts.Calls.callsTo(Unwound[Next])) {
      const BlockId Handler = Facts.Paths.at(Call).Targets[0];
      if (!Handler)
        Unwound.insert(Call.Function);
      else if (resumes(Call.Function, Handler, Facts))
        return Call;
    }
  }
  return std::nullopt;
}
