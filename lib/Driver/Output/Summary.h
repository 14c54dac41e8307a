//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Says what a scan has checked and what not, in the same words for every
/// format.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_OUTPUT_SUMMARY_H
#define MPI_TIDY_LIB_DRIVER_OUTPUT_SUMMARY_H

#include "Scan/Scan.h"

namespace mpitidy {

inline constexpr llvm::StringLiteral OwnHeaderNotice =
    "no mpi.h was found, so mpi-tidy used its own; to use your MPI's, put its "
    "mpicc on the PATH, or pass --extra-arg=-I/folder/with/mpi.h";

/// One sentence for each kind of gap that a user can close, with the remedy,
/// and a last one with the numbers of calls.
std::vector<std::string> summarizeGaps(const ScanResult &R);

/// A remark for each gap, at its place.
Diagnostics listGaps(const Gaps &All);

/// The numbers of findings and files. \p Hidden are in the baseline.
std::string summarizeCounts(const ScanResult &R, unsigned Hidden);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_OUTPUT_SUMMARY_H
