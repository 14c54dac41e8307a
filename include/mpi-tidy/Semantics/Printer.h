//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Values and states as text, for traces. Printing changes nothing, so a traced
/// run finds what any other does.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_PRINTER_H
#define MPI_TIDY_SEMANTICS_PRINTER_H

#include "mpi-tidy/Semantics/State.h"

namespace mpitidy {

/// Prints "line 12", or "an unknown line".
void printLine(ir::LocationId Loc, const Context &Ctx, llvm::raw_ostream &OS);
void print(const Value &V, const Context &Ctx, llvm::raw_ostream &OS);
/// Prints an indented line for each variable or part of one that holds a value,
/// for the facts, and for each request, handle and window.
void print(const State &S, llvm::raw_ostream &OS);

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_PRINTER_H
