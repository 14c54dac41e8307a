//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which of the library's functions return new memory.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_SUMMARIES_ALLOCATORS_H
#define MPI_TIDY_LIB_SUMMARIES_ALLOCATORS_H

#include "mpi-tidy/Model/Library.h"
#include "llvm/ADT/STLExtras.h"

namespace mpitidy {

inline bool isAllocator(Primitive B) {
  return llvm::is_contained({Primitive::Allocate, Primitive::AllocateZero,
                             Primitive::AllocateAligned,
                             Primitive::AllocateUnknown, Primitive::Reallocate},
                            B);
}

} // namespace mpitidy

#endif // MPI_TIDY_LIB_SUMMARIES_ALLOCATORS_H
