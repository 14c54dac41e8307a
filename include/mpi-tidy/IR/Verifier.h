//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the invariants that all layers above the IR rely on.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_VERIFIER_H
#define MPI_TIDY_IR_VERIFIER_H

#include "mpi-tidy/IR/IR.h"
#include "llvm/Support/Error.h"

namespace mpitidy::ir {

/// Fails with the first invariant that \p M breaks.
llvm::Error verify(const Module &M);

/// In a build with assertions, crashes unless \p M is well-formed.
inline void assertWellFormed(const Module &M) {
#ifndef NDEBUG
  llvm::cantFail(verify(M), "malformed IR");
#endif
}

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_VERIFIER_H
