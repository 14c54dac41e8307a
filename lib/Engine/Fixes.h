//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Withholds the fixes that may break another part of the program.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_ENGINE_FIXES_H
#define MPI_TIDY_LIB_ENGINE_FIXES_H

#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Summaries/Program.h"

namespace mpitidy {

/// A datatype is changed only if no other call may pair with that one.
/// \p LacksUnits tells whether the build is known to have more than \p Code.
void withholdUnsafeFixes(const Program &Code, bool LacksUnits,
                         llvm::MutableArrayRef<Finding> Findings);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_ENGINE_FIXES_H
