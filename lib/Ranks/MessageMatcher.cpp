//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MessageMatcher.h"
#include "mpi-tidy/Support/Caps.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

void MessageMatcher::post(Job &J, Process &P, const RoutineCall &Call,
                          const Team &Comm, bool IsSend, const State &Before) {
  const Routine &R = Call.Callee;
  const Value Given = Call[IsSend ? role::Dest : role::Source];
  Envelope E{{P.Rank, Call.Site, &R}, 0, &Comm};
  if (Given.is(constant::ProcNull)) {
    if (R.has(role::NewMessage))
      Probed[P.Rank].push_back(E);
    J.Tickets.at(J.issue(P, Call, Stall::Wait::Receive)).IsDone = true;
    J.noteMatched(Call.Site);
    return;
  }
  if (IsSend || !Given.is(constant::AnySource)) {
    const std::optional<int> Peer = J.findPeer(P, Comm, Given);
    if (!Peer)
      return;
    E.Peer = *Peer;
  }
  E.Answer = J.issue(P, Call, IsSend ? Stall::Wait::Send : Stall::Wait::Receive,
                     E.Peer);
  E.Tag = Before.Known.resolve(
      Before.asNumber(Call[IsSend ? role::Tag : role::RecvTag]));
  const Buffer *B = Call.buffer(IsSend ? role::SendBuffer : role::RecvBuffer);
  if (!B)
    B = Call.buffer(role::Buffer);
  if (B)
    E.Data = Portion::of(*B, 0, B->Count, Before);
  J.tick(P);
  E.Sent = P.Thread.Now;
  if (!IsSend)
    return Receives.push_back(std::move(E));

  // The partitions of a send are filled after its start.
  if (!R.has(role::Partitions))
    E.Data.capture(Before, Origin::Received);
  Ticket &T = J.Tickets.at(E.Answer);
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
SmallVector<size_t, 4> MessageMatcher::findMatches(Job &J,
                                                   size_t Receive) const {
  const Envelope &Own = Receives[Receive];
  const Facts &Known = J.Ranks[Own.By.Rank].S.Known;
  SmallVector<size_t, 4> Matches;
  RankList Senders;
  for (auto [Index, Send] : enumerate(Sends)) {
    const Answer Fits = is_contained(Senders, Send.By.Rank)
                            ? Answer::No
                            : fits(Send, Own, Known);
    if (Fits == Answer::Unknown)
      J.stop(reason::UnknownTag, J.context().Sites.location(Own.By.At));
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

static void transmit(Job &J, const Envelope &Send, const Envelope &Receive) {
  J.noteMatched(Send.By.At);
  J.noteMatched(Receive.By.At);
  Ticket &T = J.Tickets.at(Receive.Answer);
  T.IsDone = true;
  T.Source = Send.Comm->indexOf(Send.By.Rank);
  T.Tag = Send.Tag;
  T.Learned = Send.Sent;
  if (Send.Data.Data)
    T.Bytes = Send.Data.Data->Size;
  std::optional<Disagreement> Fault =
      compareSignatures(Send.Data, Receive.Data, /*MustFill=*/false,
                        J.Ranks[Receive.By.Rank].S.Known);
  if (!Fault)
    return T.deliver(Send.Data, Receive.Data);
  Fault->First = Send.By;
  Fault->Second = Receive.By;
  if (!J.isSymmetric())
    return J.stop(reason::DoubtfulMismatch,
                  J.context().Sites.location(Receive.By.At));
  J.emit(&Observer::messagesDisagree, *Fault);
  J.stop();
}

void MessageMatcher::match(Job &J, size_t Receive, size_t Send) {
  assert(Receive < Receives.size() && Send < Sends.size() &&
         Sends[Send].Peer == Receives[Receive].By.Rank &&
         "the message is for another rank");
  const Envelope Own = std::move(Receives[Receive]);
  Receives.erase(Receives.begin() + Receive);
  const Envelope &Message = Sends[Send];
  J.FruitlessPolls = 0;
  transmit(J, Message, Own);
  const Routine &R = *Own.By.Callee;
  if (R.Does == Effect::Probe && !R.has(role::NewMessage))
    return;
  if (R.Does == Effect::Probe)
    Probed[Own.By.Rank].push_back(Message);
  if (auto It = J.Tickets.find(Message.Answer); It != J.Tickets.end()) {
    It->second.IsDone = true;
    if (Message.By.Callee->sendMode() == SendMode::Synchronous)
      It->second.Learned = Own.Sent;
  }
  Sends.erase(Sends.begin() + Send);
}

void MessageMatcher::receiveProbed(Job &J, Process &P, const RoutineCall &Call,
                                   const State &Before) {
  const Buffer *B = Call.buffer(role::RecvBuffer);
  if (Probed[P.Rank].size() != 1 || !B)
    return J.stop(reason::UnknownMessage);
  const Envelope Message = Probed[P.Rank].pop_back_val();
  Envelope Own{{P.Rank, Call.Site, &Call.Callee},
               J.issue(P, Call, Stall::Wait::Receive)};
  Own.Data = Portion::of(*B, 0, B->Count, Before);
  transmit(J, Message, Own);
}

/// A wildcard waits until all ranks have sent what they can.
void MessageMatcher::matchMessages(Job &J) {
  J.steps() += Receives.size() * Sends.size() / caps::MessagePairsPerStep;
  for (size_t Index = 0; Index < Receives.size() && !J.isStopped();) {
    const auto Matches = Receives[Index].Peer == AnyRank
                             ? SmallVector<size_t, 4>()
                             : findMatches(J, Index);
    if (Matches.empty())
      ++Index;
    else
      match(J, Index, Matches.front());
  }
}

void MessageMatcher::withdraw(Job &J, TicketId Id) {
  for (std::vector<Envelope> *Queue : {&Sends, &Receives})
    erase_if(*Queue, [Id](const Envelope &E) { return E.Answer == Id; });
  J.Tickets.at(Id).IsDone = true;
}

void MessageMatcher::begin(Job &J, Process &P, const RoutineCall &Call,
                           const Team &Comm, const State &Before) {
  if (Call.Callee.has(role::Source))
    post(J, P, Call, Comm, /*IsSend=*/false, Before);
  if (Call.Callee.has(role::Dest))
    post(J, P, Call, Comm, /*IsSend=*/true, Before);
  matchMessages(J);
}

std::optional<MessageMatcher::Choice> MessageMatcher::findChoice(Job &J) const {
  for (size_t Index = 0; Index != Receives.size(); ++Index)
    if (auto Matches = findMatches(J, Index); !Matches.empty())
      return Choice{Receives[Index].By, Index, std::move(Matches)};
  return std::nullopt;
}

void MessageMatcher::choose(Job &J, size_t Receive, size_t Send) {
  match(J, Receive, Send);
  matchMessages(J);
}
