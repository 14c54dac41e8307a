//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Applies the suggested fixes to the sources.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_OUTPUT_FIXES_H
#define MPI_TIDY_LIB_DRIVER_OUTPUT_FIXES_H

#include "Diagnostics.h"
#include "llvm/Support/Chrono.h"

namespace mpitidy {

/// Applies the fixes that \p All suggest, and says how many. A file that cannot
/// be written, or that has changed since \p ScanStart, stays as it is and gives
/// an error. \p Style is clang-tidy's FormatStyle.
llvm::Error applyFixes(const Diagnostics &All, llvm::StringRef Style,
                       llvm::sys::TimePoint<> ScanStart);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_OUTPUT_FIXES_H
