//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Symbolic integers as text, for traces. Printing changes nothing.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DOMAIN_PRINTER_H
#define MPI_TIDY_DOMAIN_PRINTER_H

#include "mpi-tidy/Domain/Algebra.h"

namespace mpitidy {

/// Prints a sum such as "2*rank#3 + input#5 - 1". A symbol is named after its
/// origin and its number.
void print(Integer I, const Algebra &Math, llvm::raw_ostream &OS);

} // namespace mpitidy

#endif // MPI_TIDY_DOMAIN_PRINTER_H
