//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Windows: the order that their synchronization gives, and the accesses to
/// their memory.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_WINDOWS_H
#define MPI_TIDY_LIB_RANKS_WINDOWS_H

#include "Races.h"

namespace mpitidy {

/// A window, as all its ranks see it.
struct SharedWindow {
  struct Part {
    std::optional<Integer> Size, Unit;
  };
  struct LockEpoch {
    int Origin, Target;
    LockMode Mode;
    unsigned Actor;
    uint32_t Taken;
    std::optional<Clock> Released;
    /// The locks that are known to come after it.
    llvm::SmallVector<TicketId, 1> Queue;
  };
  /// A post or a complete, or a call that waits for one.
  struct Signal {
    int From, To;
    bool IsPost;
    Clock Sent;
    TicketId Answer = 0;
  };

  std::map<int, Part> Parts;
  bool IsShared = false;
  std::vector<LockEpoch> Locks;
  std::vector<Signal> Signals, Expected;
  /// The groups of each rank's open start and post.
  std::map<int, RankList> Targets, Origins;
};

class WindowSet {
public:
  /// The ranks in \p Met have met on \p Comm to create a window.
  void create(Job &J, const Team &Comm, llvm::ArrayRef<Arrival> Met);
  /// Executes an RMA call, a synchronization or a free. If that is collective,
  /// returns the team that has yet to meet for it.
  const Team *use(Job &J, RaceDetector &Races, Process &P,
                  const RoutineCall &Call, const State &Before);
  /// Accounts for a load or store by the active rank.
  void accessLocally(Job &J, RaceDetector &Races, const WindowAccess &Local,
                     const Window &W);

private:
  void target(Job &J, RaceDetector &Races, Process &P, const RoutineCall &Call,
              const Team &Own, int Target);
  void lock(Job &J, Process &P, const RoutineCall &Call, const Team &Own,
            int Target);
  void unlock(Job &J, Process &P, const Team &Own, int Target);
  void signal(Job &J, Process &P, const RoutineCall &Call, const Team &Own);

  std::map<const Team *, SharedWindow> Windows;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_WINDOWS_H
