//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The manual's page for each check.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_OUTPUT_PAGES_H
#define MPI_TIDY_LIB_DRIVER_OUTPUT_PAGES_H

#include "llvm/ADT/StringRef.h"

namespace mpitidy {

/// In Markdown. Empty if there is no such check.
llvm::StringRef pageOf(llvm::StringRef Check);

/// The first paragraph of the page, on one line.
std::string summaryOf(llvm::StringRef Check);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_OUTPUT_PAGES_H
