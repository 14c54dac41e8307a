//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs all checks over a linked module.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_ENGINE_ANALYSIS_H
#define MPI_TIDY_ENGINE_ANALYSIS_H

#include "mpi-tidy/Engine/Options.h"
#include "mpi-tidy/Engine/Results.h"
#include "llvm/ADT/BitVector.h"

namespace mpitidy {

/// Calls a function with each number below a count, and returns when all calls
/// have ended. Calls may overlap, but must begin in order. A call that crashes
/// is followed by one to the second function.
using Scheduler =
    llvm::function_ref<void(size_t, llvm::function_ref<void(size_t)>,
                            llvm::function_ref<void(size_t)>)>;

struct AnalysisRequest {
  /// One for each unit.
  llvm::ArrayRef<AnalysisOptions> Options;
  ResultCache &Cache;
  /// If set, only the runs that meet the code of these units are made.
  std::optional<llvm::BitVector> Focus;
  /// Whether no unit of the module's programs is missing.
  bool IsComplete = false;
  /// Whether some are known to be missing.
  bool LacksUnits = false;
  /// By default, all work is done on the calling thread.
  Scheduler Schedule;
  /// The name of the functions whose runs are to be traced.
  llvm::StringRef Traced;
  /// Stands for all units of the module, so that what is found in it as a whole
  /// can be kept.
  std::optional<Digest> Units;
};

struct AnalysisOutcome {
  /// The findings of every check. Which check reports a mistake does not depend
  /// on which ones the user has enabled.
  std::vector<Finding> Findings;
  /// With a focus, which of the findings arise without those units too.
  llvm::BitVector IsIndependent;
  Coverage Seen;
  std::string Trace;
  Statistics Stats;
  /// The functions whose analysis crashed.
  std::vector<uint32_t> Crashed;
  /// Whether a check of the program as a whole did.
  bool HasCrashedOnWhole = false;
};

/// The functions of the units in focus lose their code.
AnalysisOutcome analyze(ir::Module &M, const AnalysisRequest &Request);

} // namespace mpitidy

#endif // MPI_TIDY_ENGINE_ANALYSIS_H
