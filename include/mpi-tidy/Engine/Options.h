//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The settings that users give in CheckOptions.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_ENGINE_OPTIONS_H
#define MPI_TIDY_ENGINE_OPTIONS_H

#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/ProjectNames.h"
#include "mpi-tidy/Semantics/Limits.h"

namespace mpitidy {

class Encoder;

/// The key of the job sizes to assume.
inline constexpr llvm::StringLiteral RanksOption = "mpi-tidy.Ranks";
/// The keys that affect how a unit is lowered.
inline constexpr llvm::StringLiteral AllocatorsOption = "mpi-tidy.Allocators";
inline constexpr llvm::StringLiteral NoReturnOption =
    "mpi-tidy.NoReturnFunctions";
inline constexpr llvm::StringLiteral WrappersOption = "mpi-tidy.Wrappers";

struct AnalysisOptions {
  /// Writes what affects the analysis of a function that has been lowered.
  void describe(Encoder &Out) const;

  /// The job sizes to assume. If empty, the program must suit any that it does
  /// not rule out itself.
  std::vector<int64_t> Ranks;
  CheckOptions Checks;
  Limits Budget;
  ProjectNames Names;
};

/// Parses a list of job sizes, such as "2,4".
llvm::Expected<std::vector<int64_t>> parseRanks(llvm::StringRef Text);

/// Whether \p Key looks like one of our options, and is none.
bool isUnknownOption(llvm::StringRef Key);

/// Reads the options that are ours, of all that are set.
llvm::Expected<AnalysisOptions>
parseOptions(llvm::function_ref<std::string(llvm::StringRef)> LookUp);

} // namespace mpitidy

#endif // MPI_TIDY_ENGINE_OPTIONS_H
