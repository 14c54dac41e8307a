//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The flags that a vendor's compilers for all languages have in common.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_FLAGS_H
#define MPI_TIDY_FRONTEND_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitidy {

/// Whether the last word on OpenMP in a command turns it on.
bool enablesOpenMP(llvm::ArrayRef<std::string> CommandLine);

/// The values of \p Flag, whether joined to it or not.
std::vector<llvm::StringRef> valuesOf(llvm::StringRef Flag,
                                      llvm::ArrayRef<std::string> CommandLine);

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_FLAGS_H
