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

#ifndef MPI_TIDY_LIB_RANKS_MESSAGEMATCHER_H
#define MPI_TIDY_LIB_RANKS_MESSAGEMATCHER_H

#include "Job.h"

namespace mpitidy {

class MessageMatcher {
public:
  /// A receive and the sends that it may take, by their places in the queues.
  struct Choice {
    Participant By;
    size_t Receive;
    llvm::SmallVector<size_t, 4> Sends;
  };

  /// Posts the receive and the send of \p Call. \p Before is the state before
  /// it.
  void begin(Job &J, Process &P, const RoutineCall &Call, const Team &Comm,
             const State &Before);
  void receiveProbed(Job &J, Process &P, const RoutineCall &Call,
                     const State &Before);
  /// Takes back a send or receive that has not been matched.
  void withdraw(Job &J, TicketId Id);

  /// The first receive that can be matched once all ranks have sent what they
  /// can, which is one with a wildcard.
  std::optional<Choice> findChoice(Job &J) const;
  void choose(Job &J, size_t Receive, size_t Send);

  bool isEmpty() const { return Sends.empty() && Receives.empty(); }
  llvm::ArrayRef<Envelope> unmatchedSends() const { return Sends; }

private:
  void post(Job &J, Process &P, const RoutineCall &Call, const Team &Comm,
            bool IsSend, const State &Before);
  llvm::SmallVector<size_t, 4> findMatches(Job &J, size_t Receive) const;
  void match(Job &J, size_t Receive, size_t Send);
  void matchMessages(Job &J);

  /// In the order of their posting.
  std::vector<Envelope> Sends, Receives;
  /// The messages that the matched probes of each rank have taken.
  std::map<int, llvm::SmallVector<Envelope, 0>> Probed;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_MESSAGEMATCHER_H
