//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a program with values for its inputs, to find the faults that unknown
/// sizes hide.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_ENGINE_INPUTTRIALS_H
#define MPI_TIDY_LIB_ENGINE_INPUTTRIALS_H

#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Semantics/Context.h"
#include "mpi-tidy/Semantics/Observer.h"

namespace mpitidy {

/// What came of one run with a sample.
struct Trial {
  std::vector<Finding> Found;
  llvm::SmallVector<int64_t, 4> Inputs;
  /// Whether it got past the program's tests of them, and whether it ended
  /// without our help.
  bool IsAccepted = false, IsStopped = false;
};

/// Notices when a program begins to work with sizes that it has computed.
struct InputWatcher : Observer {
  void routineCalled(const RoutineCall &Call, const State &S) override;

  bool HasSize = false, HasWindow = false;
};

/// Says in \p F what the inputs of the run were.
void nameInputs(const Context &Ctx, Finding &F);

/// Adds the faults that \p Run shows in jobs of these \p Sizes.
void tryInputs(llvm::ArrayRef<int64_t> Sizes, size_t NumInputs, bool HasWindow,
               llvm::function_ref<Trial(int64_t, const InputSample &)> Run,
               Report &Findings);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_ENGINE_INPUTTRIALS_H
