//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes one rank through the branches, loops and calls of the program.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_STEPPER_H
#define MPI_TIDY_LIB_RANKS_STEPPER_H

#include "Dispatcher.h"

namespace mpitidy {

class Stepper {
public:
  Stepper(Path &Now, PathQueue &Forks, Dispatcher &Calls)
      : Now(Now), J(Now.J), Forks(Forks), Calls(Calls) {}

  /// Executes the next instruction of the active rank \p P.
  void execute(Process &P);
  /// Moves \p P past an instruction that has taken effect.
  void finishInstruction(Process &P);
  /// Leaves the rest of a loop to the dataflow driver.
  void skipLoop(Process &P, ir::BlockId Head);

private:
  void call(Process &P, const ir::Instruction &I);
  void returnFrom(Process &P, const ir::Instruction &I);
  void branchAt(Process &P, const ir::Instruction &I);
  void jump(Process &P, ir::BlockId Target);
  /// Has the dataflow driver run \p Entries up to where communication resumes.
  void skip(Process &P, std::vector<std::pair<ir::BlockId, State>> Entries,
            ir::BlockId Until, const ir::Loop *Including = nullptr);
  void continueWith(Process &P, States Results);

  Path &Now;
  Job &J;
  PathQueue &Forks;
  Dispatcher &Calls;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_STEPPER_H
