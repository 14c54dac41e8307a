//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins translation units into one module.
///
/// The units may belong to many programs. A unit's own definition of a name
/// comes first; otherwise a function is known only if one unit defines it. Two
/// units that each have a main never call each other.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_LINKER_H
#define MPI_TIDY_IR_LINKER_H

#include "mpi-tidy/IR/IR.h"

namespace mpitidy::ir {

/// The units share a target, and keep their order.
Module link(std::vector<Module> Units);

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_LINKER_H
