//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dispatcher.h"
#include "Queries.h"
#include "Trace.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/SaveAndRestore.h"
#include <cassert>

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

/// Whether \p R has calls on other ranks that it must be paired with.
static bool needsCounterpart(const Routine &R) {
  return R.isCollective() || R.has(role::Dest) || R.has(role::Source) ||
         R.has(role::MessageRef);
}

/// Whether \p Call shows that what stands for all ranks has two groups.
static bool needsIntercommunicator(const RoutineCall &Call, const State &S) {
  const Routine &R = Call.Callee;
  if (R.Does != Effect::CommRemoteSize &&
      !(R.has(role::Root) && (Call[role::Root].is(constant::Root) ||
                              Call[role::Root].is(constant::ProcNull))))
    return false;
  const Team *Comm = Call.communicator(S).Ranks;
  return Comm && !Comm->isInter();
}

bool Dispatcher::unblock(Process &P) {
  assert(P.Is == Process::Blocked && P.Call && "the rank is in no call");
  const RoutineCall &Call = *P.Call;
  bool IsAnswered = true;
  for (const TicketId Id : std::exchange(P.Awaited, {})) {
    IsAnswered &= J.Tickets.at(Id).IsDone;
    if (!J.Tickets.at(Id).IsDone)
      Now.Messages.withdraw(J, Id);
    J.redeem(P, Id, Call[role::Status]);
  }
  if (Call.Callee.Does == Effect::Probe && P.IsPolling)
    P.S.store(Call[role::Flag], Call.elementSize(role::Flag),
              Value::number(IsAnswered));
  if (Call.Callee.Does == Effect::WaitExposure) {
    if (!IsAnswered) {
      J.stop(reason::FruitlessPoll);
      return false;
    }
    const Team *W = J.teams().findWindow(Call[role::Win].Amount);
    Now.Races.complete(J, P, [&](const Access &A) {
      return A.AwaitsTarget && A.Window == W && A.Owner == P.Rank;
    });
  }
  if (Call.Callee.involvesOthers() && !needsCounterpart(Call.Callee))
    J.noteMatched(Call.Site);
  if (!Call.Callee.isOneSided())
    Now.Races.complete(J, P, [&](const Access &A) {
      return A.By.Rank == P.Rank && !A.Through && !A.Request;
    });
  P.Is = Process::Running;
  P.IsPolling = P.GivesUp = false;
  return true;
}

bool Dispatcher::awaitRequests(Process &P, const CallRef &Call) {
  Context &Ctx = J.context();
  const Routine &R = Call->Callee;
  const auto Given = readRequests(*Call, P.S);
  States Others;
  if (!Given) {
    step(Call->At, P.S, Others);
    J.stop(reason::UnknownRequest);
    return false;
  }
  SmallVector<OperationId, 4> Ready;
  P.Awaited.clear();
  for (const OperationId Id : *Given) {
    if (!Id || P.S.operation(Id)->Is != Operation::Active)
      continue;
    const SmallVector<TicketId, 2> &Own = P.Requests[Id];
    if (all_of(Own, [&](TicketId T) { return J.Tickets.at(T).IsDone; }))
      Ready.push_back(Id);
    else
      append_range(P.Awaited, Own);
  }
  const bool Chooses = R.has(role::Index) || R.has(role::OutCount);
  const bool IsAnswered = P.Awaited.empty() || (Chooses && !Ready.empty());
  P.IsPolling = R.Does != Effect::Wait;
  P.Is = Process::Waiting;
  if (!IsAnswered && !P.GivesUp)
    return false;

  if (R.has(role::Index) && Ready.size() > 1) {
    if (!P.Choice && Now.NumChoices < caps::MaxJobChoices && Forks.canFork()) {
      ++Now.NumChoices;
      Forks.fork(Now).J.Ranks[P.Rank].Choice = Ready.back();
      traceFork(J, P.Rank, P.location(Ctx), "which request completes");
    }
    Ready.assign({P.Choice ? std::exchange(P.Choice, 0) : Ready.front()});
  }
  if (IsAnswered)
    J.noteMatched(Call->Site);
  else
    Ready.clear();
  {
    const SaveAndRestore Outcome(Ctx.Job.Completing,
                                 std::optional(ArrayRef(Ready)));
    step(Call->At, P.S, Others);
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
      J.redeem(P, T, Status);
    P.Requests.erase(Id);
  }
  if (R.Does == Effect::Inspect && R.has(role::Flag)) {
    P.S.store((*Call)[role::Flag], Call->elementSize(role::Flag),
              Value::number(IsAnswered));
    J.hideOrder();
  }
  Now.Races.complete(J, P, [&](const Access &A) {
    return A.By.Rank == P.Rank && is_contained(Ready, A.Request) &&
           (A.Fetches || !A.Window);
  });
  P.Awaited.clear();
  P.Is = Process::Running;
  P.IsPolling = P.GivesUp = false;
  return true;
}

/// Starts, cancels or frees requests.
void Dispatcher::changeRequests(Process &P, const RoutineCall &Call,
                                const State &Before) {
  const auto Given = readRequests(Call, Before);
  if (!Given)
    return J.stop(reason::UnknownRequest);
  for (const OperationId Id : *Given) {
    if (Call.Callee.Does == Effect::Free) {
      P.Requests.erase(Id);
      P.Persistent.erase(Id);
      Now.Races.forget([&](const Access &A) {
        return A.By.Rank == P.Rank && Id && A.Request == Id;
      });
    } else if (Call.Callee.Does == Effect::Cancel) {
      if (const Operation *Op = Before.operation(Id);
          Op && Op->Kind->isRendezvous())
        return J.stop();
      for (const TicketId T : P.Requests[Id])
        Now.Messages.withdraw(J, T);
    } else if (auto It = P.Persistent.find(Id); It != P.Persistent.end()) {
      if (Before.operation(Id)->Is == Operation::Active)
        return J.stop();
      begin(P, It->second.first, Before, It->second.second);
      P.Requests[Id] = std::exchange(P.Awaited, {});
    } else {
      return J.stop(reason::UnknownRequest);
    }
  }
}

void Dispatcher::meet(Process &P, const CallRef &Call, const Team &Comm,
                      const State &Before) {
  const std::optional<Meeting> Met =
      Now.Collectives.arrive(J, P, Call, Comm, Before);
  if (!Met)
    return;
  if (Call->Callee.has(role::NewWin))
    Now.Windows.create(J, Comm, Met->Arrivals);
  else if (Call->Callee.has(role::NewComm))
    Now.Teams.createCommunicators(J, Comm, Met->Arrivals);
  if (Met->IsBarrier && none_of(J.Ranks, [](const Process &Each) {
        return Each.Thread.isParallel();
      })) {
    const bool IsEveryone = Comm.Members.size() == J.Ranks.size();
    Now.Races.forget([&](const Access &A) {
      return (A.Done && IsEveryone) || J.hasHiddenOrder(A.Window);
    });
    J.noteBarrier(Comm);
  }
}

void Dispatcher::begin(Process &P, const CallRef &Call, const State &Before,
                       const Team *Comm) {
  const Routine &R = Call->Callee;
  if (R.has(role::MessageRef))
    return Now.Messages.receiveProbed(J, P, *Call, Before);
  if (R.Does == Effect::CommCreateGroup) {
    const RankList *Group = J.teams().findGroup((*Call)[role::Group]);
    if (!Group || !is_contained(*Group, P.Rank))
      return J.stop(reason::UnknownGroup);
    Comm = &Now.Teams.teamOfGroup(J, *Group);
  }
  if (!Comm)
    Comm = Call->communicator(Before).Ranks;
  if (!Comm)
    return J.stop(reason::UnknownCommunicator);
  if (R.isRendezvous() || R.has(role::NewWin))
    return meet(P, Call, *Comm, Before);
  Now.Messages.begin(J, P, *Call, *Comm, Before);
}

bool Dispatcher::call(Process &P, const ir::Instruction &I, const Routine &R) {
  const CallRef Call = P.Call =
      std::make_shared<RoutineCall>(prepareCall(I, R, P.S));
  traceCall(J, P, *Call);
  if (R.involvesOthers() && P.Thread.isReplicated()) {
    J.stop(reason::EveryThread);
    return false;
  }
  // Threads need not communicate in the order that we run them in.
  J.HasHiddenMessages |= R.involvesOthers() && P.Thread.isParallel();
  if (R.involvesOthers() && P.Thread.isParallel())
    P.noteUnmatched(Call->Site);

  if (J.context().Code.function(P.Stack.front().Function).Communicator &&
      needsIntercommunicator(*Call, P.S)) {
    J.stop(reason::UnknownCommunicator);
    return false;
  }
  if (is_contained({Effect::Wait, Effect::Test, Effect::Inspect}, R.Does))
    return awaitRequests(P, Call);

  const State Before = P.S;
  States Others;
  step(I, P.S, Others);
  J.steps() += J.Ranks.size();
  if (R.Does == Effect::Finalize) {
    P.Is = Process::Finished;
    return false;
  }
  const OperationId Op =
      R.has(role::NewRequest)
          ? Call->element(role::NewRequest, 0, P.S, P.S.Known).Id
          : 0;
  if (is_contained({Effect::Start, Effect::Cancel, Effect::Free}, R.Does)) {
    changeRequests(P, *Call, Before);
  } else if (R.has(role::NewGroup)) {
    createGroup(J, P, *Call);
  } else if (R.has(role::Win) || R.has(role::WinRef)) {
    if (const Team *Own = Now.Windows.use(J, Now.Races, P, *Call, Before))
      meet(P, Call, *Own, Before);
  } else if (!R.involvesOthers()) {
    answerQuery(J, P, *Call, Before);
  } else if (R.Mode == Form::Persistent) {
    const Team *Comm = Call->communicator(Before).Ranks;
    if (Comm && R.isRendezvous())
      Comm = &Now.Teams.teamOfPersistent(J, *Comm,
                                         Now.Collectives.count(P, *Comm));
    P.Persistent[Op] = {Call, Comm};
  } else if ((R.has(role::Comm) && R.Does != Effect::BufferFlush) ||
             R.has(role::MessageRef)) {
    Access Pattern;
    Pattern.Request = Op;
    Now.Races.logBuffers(J, P, *Call, Pattern);
    begin(P, Call, Before);
  }
  if (R.has(role::NewRequest))
    P.Requests[Op] = std::exchange(P.Awaited, {});
  P.IsPolling = R.has(role::Flag) && !P.Awaited.empty();
  P.Is = Process::Blocked;
  return false;
}
