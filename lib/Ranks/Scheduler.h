//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets each rank run in turn, and decides what happens when none can go on by
/// itself.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_SCHEDULER_H
#define MPI_TIDY_LIB_RANKS_SCHEDULER_H

#include "Stepper.h"

namespace mpitidy {

/// Runs one path to its end. The paths that it forks go to the queue.
class Scheduler {
public:
  Scheduler(Path &Now, PathQueue &Forks)
      : Now(Now), J(Now.J), Forks(Forks), Calls(Now, Forks),
        Control(Now, Forks, Calls) {}

  void run();

private:
  bool advance(Process &P);
  void resolveStall();
  // Each of these returns whether it has changed anything.
  bool matchWildcard();
  bool resumePolls();
  bool resumeLoops();
  bool bufferSends();
  void conclude();

  Path &Now;
  Job &J;
  PathQueue &Forks;
  Dispatcher Calls;
  Stepper Control;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_SCHEDULER_H
