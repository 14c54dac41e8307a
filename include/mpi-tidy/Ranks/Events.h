//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a run of several ranks can find. It emits these only when it has seen
/// all the communication that they rest on.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_RANKS_EVENTS_H
#define MPI_TIDY_RANKS_EVENTS_H

#include "mpi-tidy/Model/Routines.h"
#include "mpi-tidy/Semantics/Objects.h"
#include <string>
#include <vector>

namespace mpitidy {

/// A rank of the job at a call or, without a callee, at a load or store.
struct Participant {
  int Rank = 0;
  SiteId At = 0;
  const Routine *Callee = nullptr;
};

/// No rank can go on.
struct Stall {
  struct Wait {
    enum Kind : uint8_t { Send, Receive, Collective, Epoch };

    /// The call that blocks, and the one that began what it waits for.
    Participant Blocked, Started;
    Kind For = Receive;
    /// A rank that it waits for, or -1 for any.
    int Peer = -1;
  };

  /// Each waits for the next. The last waits for the first if IsCycle, and
  /// otherwise for a rank that has finished.
  std::vector<Wait> Chain;
  bool IsCycle = false;
  /// The waits of the other ranks.
  std::vector<Wait> Others;
  /// Where the rank that the chain ends with has finished.
  Participant Finished;
  /// A message for the last in the chain that its receive does not match.
  Participant NearMiss;
  /// Whether it goes away if MPI buffers the sends.
  bool NeedsBuffering = false;
};

/// Two calls that MPI pairs, and that do not agree.
struct Disagreement {
  enum Kind : uint8_t {
    Call,
    Root,
    Operation,
    Type,
    Length,
    /// The lengths are not known, only that more or less is sent than expected.
    Excess,
    Shortfall,
    Shares
  };

  bool isAboutData() const {
    return On == Type || On == Length || On == Excess || On == Shortfall;
  }

  Kind On;
  /// For data, the first sends it.
  Participant First, Second;
  /// What each says, such as "MPI_INT" or "8 bytes".
  std::string FirstSays, SecondSays;
};

/// Two accesses to the same bytes that nothing orders.
struct Race {
  Participant Earlier, Later;
  bool EarlierWrites = false, LaterWrites = false;

  /// The rank whose memory it is, and whether that is in a window.
  int Owner = 0;
  bool IsInWindow = true;
};

} // namespace mpitidy

#endif // MPI_TIDY_RANKS_EVENTS_H
