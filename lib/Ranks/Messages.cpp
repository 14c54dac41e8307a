//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Matches sends with receives and probes.
///
//===----------------------------------------------------------------------===//

#include "Job.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

/// The rank of the job that \p Given names, which must not be MPI_PROC_NULL.
std::optional<int> Job::findPeer(const Process &P, const Team &Comm,
                                 const Value &Given) {
  const ArrayRef<int> Peers = Comm.remote(P.Rank);
  const std::optional<int64_t> Index = P.S.Known.constant(P.S.asNumber(Given));
  if (Index && *Index >= 0 && size_t(*Index) < Peers.size())
    return Peers[*Index];
  All->Outcome.IsAdmitted |= Index.has_value();
  All->Outcome.NeedsMoreRanks |= Index && *Index >= int64_t(Ranks.size());
  stop(Index ? "" : "an unknown rank");
  return std::nullopt;
}

void Job::post(Process &P, const RoutineCall &Call, const Team &Comm,
               bool IsSend, const State &Before) {
  const Routine &R = Call.Callee;
  const Value Given = Call[IsSend ? role::Dest : role::Source];
  Envelope E{{P.Rank, Call.Site, &R}, 0, &Comm};
  if (Given.is(constant::ProcNull)) {
    if (R.has(role::NewMessage))
      P.Probed.push_back(E);
    Tickets.at(issue(P, Call, Stall::Wait::Receive)).IsDone = true;
    return;
  }
  if (IsSend || !Given.is(constant::AnySource)) {
    const std::optional<int> Peer = findPeer(P, Comm, Given);
    if (!Peer)
      return;
    E.Peer = *Peer;
  }
  E.Answer =
      issue(P, Call, IsSend ? Stall::Wait::Send : Stall::Wait::Receive, E.Peer);
  E.Tag = Before.Known.resolve(
      Before.asNumber(Call[IsSend ? role::Tag : role::RecvTag]));
  const Buffer *B = Call.buffer(IsSend ? role::SendBuffer : role::RecvBuffer);
  if (!B)
    B = Call.buffer(role::Buffer);
  if (B)
    E.Data = Portion::of(*B, 0, B->Count, Before);
  P.Thread.tick(++Time);
  E.Sent = P.Thread.Now;
  if (!IsSend)
    return Receives.push_back(std::move(E));

  // The partitions of a send are filled after its start.
  if (!R.has(role::Partitions))
    E.Data.capture(Before, Origin::Received);
  Ticket &T = Tickets.at(E.Answer);
  T.IsDone = R.sendMode() == SendMode::Buffered;
  T.MayBeBuffered = R.sendMode() != SendMode::Synchronous;
  Sends.push_back(std::move(E));
}

static Answer fits(const Envelope &Send, const Envelope &Receive,
                   const Facts &Known) {
  if (Send.Comm != Receive.Comm || Send.Peer != Receive.By.Rank ||
      (Receive.Peer != AnyRank && Receive.Peer != Send.By.Rank) ||
      Send.By.Callee->has(role::Partitions) !=
          Receive.By.Callee->has(role::Partitions))
    return Answer::No;
  return Receive.Tag == constant::AnyTag ? Answer::Yes
                                         : Known.isEqual(Send.Tag, Receive.Tag);
}

/// The first fitting message of each sender, unless an earlier receive fits it.
SmallVector<size_t, 4> Job::findMatches(size_t Receive) {
  const Envelope &Own = Receives[Receive];
  const Facts &Known = Ranks[Own.By.Rank].S.Known;
  SmallVector<size_t, 4> Matches;
  RankList Senders;
  for (auto [Index, Send] : enumerate(Sends)) {
    const Answer Fits = is_contained(Senders, Send.By.Rank)
                            ? Answer::No
                            : fits(Send, Own, Known);
    if (Fits == Answer::Unknown)
      stop("an unknown tag");
    if (Fits != Answer::Yes)
      continue;
    Senders.push_back(Send.By.Rank);
    if (none_of(ArrayRef(Receives).take_front(Receive),
                [&Send = Send, &Known](const Envelope &Earlier) {
                  return fits(Send, Earlier, Known) != Answer::No;
                }))
      Matches.push_back(Index);
  }
  return Matches;
}

void Job::transmit(const Envelope &Send, const Envelope &Receive) {
  Ticket &T = Tickets.at(Receive.Answer);
  T.IsDone = true;
  T.Source = Send.Comm->indexOf(Send.By.Rank);
  T.Tag = Send.Tag;
  T.Learned = Send.Sent;
  if (Send.Data.Data)
    T.Bytes = Send.Data.Data->Size;
  std::optional<Disagreement> Fault =
      compareSignatures(Send.Data, Receive.Data, /*MustFill=*/false,
                        Ranks[Receive.By.Rank].S.Known);
  if (!Fault)
    return T.deliver(Send.Data, Receive.Data);
  Fault->First = Send.By;
  Fault->Second = Receive.By;
  if (isSymmetric())
    emit(&Observer::messagesDisagree, *Fault);
  stop(isSymmetric() ? "" : "a match with communication out of sight");
}

void Job::match(size_t Receive, size_t Send) {
  const Envelope Own = std::move(Receives[Receive]);
  Receives.erase(Receives.begin() + Receive);
  const Envelope &Message = Sends[Send];
  FruitlessPolls = 0;
  transmit(Message, Own);
  const Routine &R = *Own.By.Callee;
  if (R.Does == Effect::Probe && !R.has(role::NewMessage))
    return;
  if (R.Does == Effect::Probe)
    Ranks[Own.By.Rank].Probed.push_back(Message);
  if (auto It = Tickets.find(Message.Answer); It != Tickets.end()) {
    It->second.IsDone = true;
    if (Message.By.Callee->sendMode() == SendMode::Synchronous)
      It->second.Learned = Own.Sent;
  }
  Sends.erase(Sends.begin() + Send);
}

void Job::receiveProbed(Process &P, const RoutineCall &Call,
                        const State &Before) {
  const Buffer *B = Call.buffer(role::RecvBuffer);
  if (P.Probed.size() != 1 || !B)
    return stop("an unknown message handle");
  const Envelope Message = P.Probed.pop_back_val();
  Envelope Own{{P.Rank, Call.Site, &Call.Callee},
               issue(P, Call, Stall::Wait::Receive)};
  Own.Data = Portion::of(*B, 0, B->Count, Before);
  transmit(Message, Own);
}

/// A wildcard waits until all ranks have sent what they can.
void Job::matchMessages() {
  All->Steps += Receives.size() * Sends.size() / caps::MessagePairsPerStep;
  for (size_t Index = 0; Index < Receives.size() && !IsStopped;) {
    const auto Matches = Receives[Index].Peer == AnyRank
                             ? SmallVector<size_t, 4>()
                             : findMatches(Index);
    if (Matches.empty())
      ++Index;
    else
      match(Index, Matches.front());
  }
}

bool Job::matchWildcard() {
  for (size_t Index = 0; Index != Receives.size(); ++Index) {
    const SmallVector<size_t, 4> Matches = findMatches(Index);
    if (Matches.empty())
      continue;
    if (Matches.size() > 1 && NumChoices < caps::MaxJobChoices) {
      ++NumChoices;
      for (const size_t Other : drop_begin(Matches)) {
        if (!canFork())
          break;
        Job &Alternative = fork();
        Alternative.match(Index, Other);
        Alternative.matchMessages();
      }
    }
    match(Index, Matches.front());
    matchMessages();
    return true;
  }
  return IsStopped;
}

void Job::withdraw(TicketId Id) {
  for (std::vector<Envelope> *Queue : {&Sends, &Receives})
    erase_if(*Queue, [Id](const Envelope &E) { return E.Answer == Id; });
  Tickets.at(Id).IsDone = true;
}
