//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the checks that query the summaries of the whole program.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_ENGINE_PROGRAMCHECKS_H
#define MPI_TIDY_LIB_ENGINE_PROGRAMCHECKS_H

#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/Summaries/Program.h"
#include <set>

namespace mpitidy {

class ProgramChecks {
public:
  /// With a digest of the \p Units, the findings are kept in the cache of \p
  /// Request.
  ProgramChecks(const Program &Code, const AnalysisRequest &Request,
                std::optional<Digest> Units);

  /// The parts may be performed at once.
  size_t numParts() const { return NumParts; }
  void perform(size_t Part);
  /// Returns false if some part has not run to its end.
  bool finish(FunctionResult &All);

private:
  const Program &Code;
  const AnalysisRequest &Request;
  const size_t MaxNodes;
  const std::optional<Digest> Key;
  const std::optional<FunctionResult> Known;
  size_t NumParts = 0;
  /// For each check.
  std::vector<std::optional<Report>> Reports;
  /// For each part, the functions that its summaries had no room for.
  std::vector<std::set<uint32_t>> Starved;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_ENGINE_PROGRAMCHECKS_H
