//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells a path what the interpreter does, also while the dataflow driver runs
/// parts of a rank.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_MONITOR_H
#define MPI_TIDY_LIB_RANKS_MONITOR_H

#include "Path.h"

namespace mpitidy {

class Monitor final : public Observer {
public:
  explicit Monitor(Path &Now) : Now(Now), J(Now.J) {}

  void routineCalled(const RoutineCall &Call, const State &S) override;
  void unseenCodeRan(SiteId At, bool MayCommunicate, const State &S) override;
  void windowAccessed(const WindowAccess &Local, const Window &W) override {
    Now.Windows.accessLocally(J, Now.Races, Local, W);
  }
  void memoryUsed(const MemoryUse &Use, const State &S) override {
    Now.Races.logUse(J, Use, S);
  }
  void threadsMet(ThreadEvent Event, int64_t Construct) override {
    J.meetThreads(Event, Construct);
  }

private:
  Path &Now;
  Job &J;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_MONITOR_H
