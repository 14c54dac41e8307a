//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What datatypes and the IR both need to say of data and of the processor.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_MACHINE_H
#define MPI_TIDY_MODEL_MACHINE_H

#include <cstdint>

namespace mpitidy {

struct TypeKinds {
  enum Kind : uint8_t {
    /// Storage that may hold anything, such as a union.
    Opaque,
    Character,
    Boolean,
    Signed,
    Unsigned,
    /// An integer whose sign does not matter, such as an enumeration.
    Integer,
    Floating,
    Pointer,
    /// A class that keeps its elements elsewhere.
    Container,
    /// One that only refers to them.
    View,
    Record,
  };
};

/// What the program is compiled for.
struct Machine {
  bool operator==(const Machine &M) const {
    return PointerSize == M.PointerSize && LongSize == M.LongSize &&
           LongDoubleSize == M.LongDoubleSize;
  }

  int64_t PointerSize = 8, LongSize = 8, LongDoubleSize = 16;
};

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_MACHINE_H
