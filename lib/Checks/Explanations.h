//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the checks on the summaries say alike: names, why ranks differ, and how
/// they get to a collective.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_EXPLANATIONS_H
#define MPI_TIDY_LIB_CHECKS_EXPLANATIONS_H

#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Summaries/Summaries.h"

namespace mpitidy {

/// A warning about several ranks at the call \p At. It gives way to one from
/// their simulation, which has a witness.
Finding findingAt(llvm::StringRef Check, summary::Point At, std::string Text,
                  summary::Summaries &Facts);

/// How the user spells operand \p Position of the call at \p P, in quotes, or
/// else \p Otherwise.
std::string nameAt(summary::Point P, unsigned Position,
                   llvm::StringRef Otherwise, summary::Summaries &Facts);

/// The first of \p D's causes that holds over \p Handle, or null.
const summary::Cause *causeOver(summary::NodeId Handle,
                                const summary::Divergence &D,
                                summary::Summaries &Facts);

void explainCause(const summary::Cause &C, summary::Summaries &Facts,
                  Finding &F);

/// Notes \p Callers, which has the outermost last, other than the one at the
/// warning.
void explainCallers(llvm::ArrayRef<summary::Point> Callers,
                    summary::Summaries &Facts, Finding &F);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_EXPLANATIONS_H
