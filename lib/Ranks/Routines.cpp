//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls to MPI. The interpreter gives each its effect on the caller; a ticket
/// stands for what the other ranks have yet to add.
///
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;

/// The operation that each request of \p Call names, or 0 for a null one.
static std::optional<SmallVector<OperationId, 4>>
readRequests(const RoutineCall &Call, const State &S) {
  const role::Kind Role = Call.Callee.Roles[requestParameter(Call.Callee)];
  const std::optional<int64_t> Count =
      Call.Callee.has(role::RequestCount) ? Call.constant(role::RequestCount, S)
                                          : 1;
  if (!Count || *Count > caps::MaxRequestSlots)
    return std::nullopt;
  SmallVector<OperationId, 4> All;
  for (int64_t Index = 0; Index < *Count; ++Index) {
    const Value Handle = Role == role::Request
                             ? Call[Role]
                             : Call.element(Role, Index, S, S.Known);
    const Operation *Op = S.operation(Handle);
    if (Op ? !Op->isLive() : !Handle.is(constant::RequestNull))
      return std::nullopt;
    All.push_back(Handle.Id);
  }
  return All;
}

TicketId Job::issue(Process &P, const RoutineCall &Call, Stall::Wait::Kind For,
                    int Peer) {
  All->Outcome.IsAdmitted = true;
  Tickets[++Time] = {{P.Rank, Call.Site, &Call.Callee}, For, Peer};
  P.Awaited.push_back(Time);
  return Time;
}

void Job::redeem(Process &P, TicketId Id, const Value &Status) {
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

void Job::unblock(Process &P) {
  const RoutineCall &Call = *P.Call;
  bool IsAnswered = true;
  for (const TicketId Id : std::exchange(P.Awaited, {})) {
    IsAnswered &= Tickets.at(Id).IsDone;
    if (!Tickets.at(Id).IsDone)
      withdraw(Id);
    redeem(P, Id, Call[role::Status]);
  }
  if (Call.Callee.Does == Effect::Probe && P.IsPolling)
    P.S.store(Call[role::Flag], Call.elementSize(role::Flag),
              Value::number(IsAnswered));
  if (Call.Callee.Does == Effect::WaitExposure) {
    if (!IsAnswered)
      return stop("a poll that never succeeds");
    const Team *W = All->Windows.lookup(Call[role::Win].Amount.Sum);
    completeAccesses(P, [&](const Access &A) {
      return A.AwaitsTarget && A.Window == W && A.Owner == P.Rank;
    });
  }
  if (!Call.Callee.isOneSided())
    completeAccesses(P, [&](const Access &A) {
      return A.By.Rank == P.Rank && !A.Through && !A.Request;
    });
  P.Is = Process::Running;
  P.IsPolling = P.GivesUp = false;
  finishInstruction(P);
}

void Job::awaitRequests(Process &P, const CallRef &Call) {
  Context &Ctx = context();
  const Routine &R = Call->Callee;
  const auto Given = readRequests(*Call, P.S);
  States Forks;
  if (!Given) {
    step(Call->At, P.S, Forks);
    return stop("a request that we lost track of");
  }
  SmallVector<OperationId, 4> Ready;
  P.Awaited.clear();
  for (const OperationId Id : *Given) {
    if (!Id || P.S.operation(Id)->Is != Operation::Active)
      continue;
    const SmallVector<TicketId, 2> &Own = P.Requests[Id];
    if (all_of(Own, [&](TicketId T) { return Tickets.at(T).IsDone; }))
      Ready.push_back(Id);
    else
      append_range(P.Awaited, Own);
  }
  const bool Chooses = R.has(role::Index) || R.has(role::OutCount);
  const bool IsAnswered = P.Awaited.empty() || (Chooses && !Ready.empty());
  P.IsPolling = R.Does != Effect::Wait;
  P.Is = Process::Waiting;
  if (!IsAnswered && !P.GivesUp)
    return;

  if (R.has(role::Index) && Ready.size() > 1) {
    if (!P.Choice && NumChoices < caps::MaxJobChoices && canFork()) {
      ++NumChoices;
      fork().Ranks[P.Rank].Choice = Ready.back();
    }
    Ready.assign({P.Choice ? std::exchange(P.Choice, 0) : Ready.front()});
  }
  if (!IsAnswered)
    Ready.clear();
  {
    const SaveAndRestore Outcome(Ctx.Job.Completing,
                                 std::optional(ArrayRef(Ready)));
    step(Call->At, P.S, Forks);
  }
  for (auto [Position, Id] :
       enumerate(R.Does == Effect::Inspect ? ArrayRef<OperationId>() : Ready)) {
    Value Status = Call->Callee.has(role::Statuses) ? (*Call)[role::Statuses]
                                                    : (*Call)[role::Status];
    if (R.has(role::Statuses))
      Status.Amount = Ctx.Math.addScaled(
          Status.Amount, Chooses ? Position : find(*Given, Id) - Given->begin(),
          Call->elementSize(role::Statuses));
    for (const TicketId T : std::exchange(P.Requests[Id], {}))
      redeem(P, T, Status);
    P.Requests.erase(Id);
  }
  if (R.Does == Effect::Inspect && R.has(role::Flag)) {
    P.S.store((*Call)[role::Flag], Call->elementSize(role::Flag),
              Value::number(IsAnswered));
    HasHiddenOrder = true;
  }
  completeAccesses(P, [&](const Access &A) {
    return A.By.Rank == P.Rank && is_contained(Ready, A.Request) &&
           (A.Fetches || !A.Window);
  });
  P.Awaited.clear();
  P.Is = Process::Running;
  P.IsPolling = P.GivesUp = false;
  finishInstruction(P);
}

/// Starts, cancels or frees requests.
void Job::changeRequests(Process &P, const RoutineCall &Call,
                         const State &Before) {
  const auto Given = readRequests(Call, Before);
  if (!Given)
    return stop("a request that we lost track of");
  for (const OperationId Id : *Given) {
    if (Call.Callee.Does == Effect::Free) {
      P.Requests.erase(Id);
      P.Persistent.erase(Id);
      Accesses.forget([&](const Access &A) {
        return A.By.Rank == P.Rank && Id && A.Request == Id;
      });
    } else if (Call.Callee.Does == Effect::Cancel) {
      if (const Operation *Op = Before.operation(Id);
          Op && Op->Kind->isRendezvous())
        return stop();
      for (const TicketId T : P.Requests[Id])
        withdraw(T);
    } else if (auto It = P.Persistent.find(Id); It != P.Persistent.end()) {
      if (Before.operation(Id)->Is == Operation::Active)
        return stop();
      begin(P, It->second.first, Before, It->second.second);
      P.Requests[Id] = std::exchange(P.Awaited, {});
    } else {
      return stop("a request that we lost track of");
    }
  }
}

void Job::begin(Process &P, const CallRef &Call, const State &Before,
                const Team *Comm) {
  const Routine &R = Call->Callee;
  if (R.has(role::MessageRef))
    return receiveProbed(P, *Call, Before);
  if (R.Does == Effect::CommCreateGroup) {
    const RankList *Group = findGroup((*Call)[role::Group]);
    if (!Group || !is_contained(*Group, P.Rank))
      return stop("an unknown group");
    const Team *&Known = Subgroups[*Group];
    Comm = Known = Known ? Known : &createTeam({*Group});
  }
  if (!Comm)
    Comm = Call->communicator(Before).Ranks;
  if (!Comm)
    return stop("an unknown communicator");
  if (R.isRendezvous() || R.has(role::NewWin))
    return arrive(P, Call, *Comm, Before);
  if (R.has(role::Source))
    post(P, *Call, *Comm, /*IsSend=*/false, Before);
  if (R.has(role::Dest))
    post(P, *Call, *Comm, /*IsSend=*/true, Before);
  matchMessages();
}

void Job::callRoutine(Process &P, const ir::Instruction &I, const Routine &R) {
  Context &Ctx = context();
  const CallRef Call = P.Call =
      std::make_shared<RoutineCall>(prepareCall(I, R, P.S));
  if (R.involvesOthers() && P.Thread.isReplicated())
    return stop("communication by every thread");
  // Threads need not communicate in the order that we run them in.
  HasHiddenMessages |= R.involvesOthers() && P.Thread.isParallel();
  if (R.involvesOthers() && P.Thread.isParallel())
    hide(P, Call->Site);
  if (is_contained({Effect::Wait, Effect::Test, Effect::Inspect}, R.Does))
    return awaitRequests(P, Call);

  const State Before = P.S;
  States Forks;
  step(I, P.S, Forks);
  All->Steps += Ranks.size();
  if (R.Does == Effect::Finalize) {
    P.Is = Process::Finished;
    return;
  }
  const OperationId Op =
      R.has(role::NewRequest)
          ? Call->element(role::NewRequest, 0, P.S, P.S.Known).Id
          : 0;
  if (is_contained({Effect::Start, Effect::Cancel, Effect::Free}, R.Does)) {
    changeRequests(P, *Call, Before);
  } else if (R.has(role::NewGroup)) {
    createGroup(P, *Call);
  } else if (R.has(role::Win) || R.has(role::WinRef)) {
    useWindow(P, Call, Before);
  } else if (!R.involvesOthers()) {
    answerQuery(P, *Call, Before);
  } else if (R.Mode == Form::Persistent) {
    // The starts of a persistent collective match each other alone.
    const Team *Comm = Call->communicator(Before).Ranks;
    if (Comm && R.isRendezvous()) {
      const Team *&Known =
          Subgroups[{-1, int(Ctx.Records.identity(uintptr_t(Comm),
                                                  P.NumCollectives[Comm]++))}];
      Comm = Known = Known ? Known : &createTeam(*Comm);
    }
    P.Persistent[Op] = {Call, Comm};
  } else if ((R.has(role::Comm) && R.Does != Effect::BufferFlush) ||
             R.has(role::MessageRef)) {
    Access Pattern;
    Pattern.Request = Op;
    logBuffers(P, *Call, Pattern);
    begin(P, Call, Before);
  }
  if (R.has(role::NewRequest))
    P.Requests[Op] = std::exchange(P.Awaited, {});
  P.IsPolling = R.has(role::Flag) && !P.Awaited.empty();
  P.Is = Process::Blocked;
}
