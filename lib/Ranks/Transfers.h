//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The data that is on its way between ranks.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_TRANSFERS_H
#define MPI_TIDY_LIB_RANKS_TRANSFERS_H

#include "Teams.h"
#include "mpi-tidy/Ranks/Events.h"
#include <map>
#include <memory>

namespace mpitidy {

/// For each thread of each rank, the last of its steps that is known of.
class Clock {
public:
  uint32_t operator[](size_t Actor) const {
    return Actor < Times.size() ? Times[Actor] : 0;
  }
  void set(size_t Actor, uint32_t Time) {
    Times.resize(std::max(Times.size(), Actor + 1));
    Times[Actor] = Time;
  }
  void learn(const Clock &Other) {
    for (auto [Actor, Time] : llvm::enumerate(Other.Times))
      set(Actor, std::max(Time, (*this)[Actor]));
  }

private:
  llvm::SmallVector<uint32_t, 4> Times;
};

/// The part of a buffer that goes to one rank or comes from one.
struct Portion {
  /// Describes \p Count elements of \p B from element \p First on.
  static Portion of(const Buffer &B, Integer First, Integer Count,
                    const State &S);
  /// Reads the values that it holds now.
  Portion &capture(const State &S, Origin From);
  /// Whether values can be placed in it without knowing its gaps.
  bool isPlain() const { return Data && Data->isDense() && Data->Begin == 0; }

  Value Address;
  std::optional<Layout> Data;
  llvm::SmallVector<Cell, 0> Values;
};

/// How \p Sent and \p Expected differ. Unless \p MustFill, it may be shorter.
std::optional<Disagreement> compareSignatures(const Portion &Sent,
                                              const Portion &Expected,
                                              bool MustFill,
                                              const Facts &Known);

using CallRef = std::shared_ptr<const RoutineCall>;
using TicketId = uint32_t;

/// Something that a rank has begun, and that others have to answer.
struct Ticket {
  /// Has \p Sent arrive in \p Room when the ticket is redeemed.
  void deliver(const Portion &Sent, const Portion &Room) {
    if (Sent.isPlain() && Room.isPlain())
      Arrived.push_back({Room.Address, std::nullopt, Sent.Values});
  }

  Participant By;
  Stall::Wait::Kind For = Stall::Wait::Receive;
  int Peer = AnyRank;
  bool IsDone = false;
  /// Whether MPI may let the rank go on without an answer.
  bool MayBeBuffered = false;
  llvm::SmallVector<Portion, 0> Arrived;
  Clock Learned;
  /// For the status of a receive.
  std::optional<int64_t> Source;
  Integer Tag;
  std::optional<Integer> Bytes;
};

/// A send, receive or probe that has not been matched.
struct Envelope {
  Participant By;
  TicketId Answer = 0;
  const Team *Comm = nullptr;
  int Peer = AnyRank;
  Integer Tag;
  Portion Data;
  Clock Sent;
};

/// One rank's call of a collective.
struct Arrival {
  Participant By;
  TicketId Answer = 0;
  CallRef Call;
  /// By position in the communicator.
  std::map<int, Portion> Sends, Receives;
  /// The counts of a reduce-scatter.
  llvm::SmallVector<Integer, 0> Counts;
  Clock Sent;
  /// As in Process.
  uint64_t Unmatched = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_TRANSFERS_H
