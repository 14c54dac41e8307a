//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Hands each MPI call to the part of the path that it concerns. The
/// interpreter gives a call its effect on the caller; a ticket stands for what
/// the other ranks have yet to add.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_DISPATCHER_H
#define MPI_TIDY_LIB_RANKS_DISPATCHER_H

#include "Path.h"

namespace mpitidy {

/// Each public method returns whether the call that \p P is in has returned.
class Dispatcher {
public:
  Dispatcher(Path &Now, PathQueue &Forks) : Now(Now), J(Now.J), Forks(Forks) {}

  bool call(Process &P, const ir::Instruction &I, const Routine &R);
  /// Ends the call of a blocked rank, which has its answers or gives up.
  bool unblock(Process &P);
  /// Tries a wait or a test.
  bool awaitRequests(Process &P, const CallRef &Call);

private:
  /// Begins what \p Call asks of other ranks. \p Before is the state before it.
  void begin(Process &P, const CallRef &Call, const State &Before,
             const Team *Comm = nullptr);
  void meet(Process &P, const CallRef &Call, const Team &Comm,
            const State &Before);
  void changeRequests(Process &P, const RoutineCall &Call, const State &Before);

  Path &Now;
  Job &J;
  PathQueue &Forks;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_DISPATCHER_H
