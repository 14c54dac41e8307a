//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "Trace.h"
#include <cassert>
#include <numeric>

using namespace llvm;
using namespace mpitidy;

ir::LocationId Process::location(const Context &Ctx) const {
  const Frame &Top = Stack.back();
  const ir::Function &F = Ctx.Code.function(Top.Function);
  const ArrayRef<ir::Instruction> Code = F.Blocks[Top.Block];
  for (const ir::Instruction &I : reverse(Code.take_front(Top.Next + 1)))
    if (I.Loc)
      return I.Loc;
  for (const ir::Instruction &I : Code.drop_front(Top.Next))
    if (I.Loc)
      return I.Loc;
  return Top.Site ? Ctx.Sites.location(Top.Site) : F.Loc;
}

Job::Job(Exploration &All, uint32_t Root) : All(&All) {
  Context &Ctx = context();
  const ir::Function &F = Ctx.Code.function(Root);
  assert(Ctx.Options.Size.value_or(0) > 0 && "a job needs a size");
  Team Everyone;
  Everyone.Members.resize(*Ctx.Options.Size);
  std::iota(Everyone.Members.begin(), Everyone.Members.end(), 0);
  const Team &World = teams().create(std::move(Everyone));

  Ctx.PC.Function = &F;
  const State Common = initialState(Ctx);
  for (const int Rank : World.Members) {
    // Only the arguments of main are known to be the same on all ranks.
    Process &P = Ranks.emplace_back(Rank, World.Members.size(),
                                    F.IsMain ? Common : initialState(Ctx));
    P.Stack.push_back({Root});
    activate(P);
    bindCommunicator(Ctx, Rank, constant::CommSelf, teams().create({{Rank}}));
    if (const std::optional<unsigned> Index = F.Communicator) {
      const Value Handle = P.S.load(Value::pointer(Ctx.localRegion(*Index)),
                                    F.Locals[*Index].Size);
      bindCommunicator(Ctx, Rank, Handle.Amount, World);
    } else {
      bindCommunicator(Ctx, Rank, constant::CommWorld, World);
    }
  }
}

void Job::activate(Process &P) {
  Context &Ctx = context();
  Ctx.Job.Rank = P.Rank;
  Ctx.PC.Function = &Ctx.Code.function(P.Stack.back().Function);
  Ctx.PC.Frame = P.Stack.back().Site;
  Ctx.PC.Depth = P.Stack.size() - 1;
  Ctx.Job.WatchesAllMemory = P.Thread.isParallel();
}

void Job::meetThreads(ThreadEvent Event, int64_t Construct) {
  Process &P = active();
  P.Thread.follow(Event, Construct, ++Time);
  if (Event == ThreadEvent::Unknown)
    hideOrder();
  context().Job.WatchesAllMemory = P.Thread.isParallel();
}

bool Job::assumeEverywhere(Relation R) {
  return all_of(Ranks, [&](Process &P) { return P.S.Known.assume(R); });
}

TicketId Job::issue(Process &P, const RoutineCall &Call, Stall::Wait::Kind For,
                    int Peer) {
  All->Outcome.IsAdmitted = true;
  Tickets[++Time] = {{P.Rank, Call.Site, &Call.Callee}, For, Peer};
  P.Awaited.push_back(Time);
  return Time;
}

void Job::redeem(Process &P, TicketId Id, const Value &Status) {
  assert(Tickets.count(Id) && "a ticket is redeemed once");
  const Ticket T = std::move(Tickets.extract(Id).mapped());
  P.Thread.Now.learn(T.Learned);
  for (const Portion &Part : T.Arrived)
    P.S.insert(Part.Address, Part.Values);
  if (!T.Source || Status.Tag != Value::Pointer)
    return;
  const ir::Module &M = context().Code.module();
  for (auto [Field, Content] :
       {std::pair(M.StatusSource, Integer(*T.Source)), {M.StatusTag, T.Tag}})
    if (Field)
      P.S.store(
          Value::pointer(Status.Id, context().Math.add(Status.Amount, *Field)),
          sizeof(int32_t), Value::number(Content));
  P.Lengths.erase({Status.Id, Status.Amount.Constant});
  if (T.Bytes)
    P.Lengths[{Status.Id, Status.Amount.Constant}] = *T.Bytes;
}

std::optional<int> Job::findPeer(const Process &P, const Team &Comm,
                                 const Value &Given) {
  const ArrayRef<int> Peers = Comm.remote(P.Rank);
  const std::optional<int64_t> Index = P.S.Known.constant(P.S.asNumber(Given));
  if (Index && *Index >= 0 && size_t(*Index) < Peers.size())
    return Peers[*Index];
  All->Outcome.IsAdmitted |= Index.has_value();
  All->Outcome.NeedsMoreRanks |= Index && *Index >= int64_t(Ranks.size());
  if (Index)
    stop();
  else
    stop(reason::UnknownRank);
  return std::nullopt;
}

void Job::stop(StringRef Reason, ir::LocationId Loc) {
  assert(!Reason.empty() && "an abandoned path needs a reason");
  if (std::exchange(IsStopped, true))
    return;
  JobOutcome &Outcome = All->Outcome;
  if (Outcome.Obstacle.empty())
    Outcome.Obstacle = Reason;
  const JobStop New{Reason, Loc ? Loc : active().location(context())};
  traceStop(*this, New);
  if (!is_contained(Outcome.Stops, New))
    Outcome.Stops.push_back(New);
}

bool Job::hasHiddenOrder(const Team *Among) const {
  return MetSinceHiddenOrder &&
         none_of(*MetSinceHiddenOrder, [&](const Team *Met) {
           return Among && all_of(Among->Members, [&](int Rank) {
                    return is_contained(Met->Members, Rank);
                  });
         });
}

void Job::noteBarrier(const Team &Among) {
  if (Among.Members.size() == Ranks.size())
    MetSinceHiddenOrder.reset();
  else if (hasHiddenOrder(&Among))
    MetSinceHiddenOrder->push_back(&Among);
}

bool Job::isSymmetric() const {
  return all_of(Ranks, [&](const Process &P) {
    return P.Unmatched == Ranks.front().Unmatched;
  });
}
