//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a temporary or a memory cell can hold.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DOMAIN_VALUE_H
#define MPI_TIDY_DOMAIN_VALUE_H

#include "mpi-tidy/Domain/Algebra.h"

namespace mpitidy {

using RegionId = uint32_t;
using OperationId = uint32_t;
using HandleId = uint32_t;

struct Value {
  enum Kind : uint8_t {
    /// Never written.
    Unset,
    /// Id is the version of memory that it is part of, or 0 if not even that
    /// is known. Loading it gives a symbol.
    Unknown,
    Number,
    /// Id is the region, and Amount the offset in bytes.
    Pointer,
    /// Requests, other handles and functions, which Id identifies. The Amount
    /// of a handle is the number that it compares as.
    Request,
    Handle,
    Function,
  };

  static Value unset() { return {Unset}; }
  static Value unknown(SymbolId Version = 0) { return {Unknown, Version}; }
  static Value number(Integer I) { return {Number, 0, I}; }
  static Value pointer(RegionId Region, Integer Offset = 0) {
    return {Pointer, Region, Offset};
  }

  /// Unknown unless \p O is a number, a constant or a function.
  static Value literal(ir::Operand O) {
    if (O.Tag == ir::Operand::Function)
      return {Function, uint32_t(O.Value)};
    return O.Tag == ir::Operand::Number || O.Tag == ir::Operand::Constant
               ? number(O.Value)
               : unknown();
  }

  bool is(int64_t Constant) const {
    return Tag == Number && Amount == Constant;
  }

  /// Whether something else stays reachable through this value.
  bool isReference() const {
    return Tag == Pointer || Tag == Request || Tag == Handle ||
           StartedElsewhere;
  }

  /// Ignores the history of the two values.
  bool isSameAs(const Value &V) const {
    return Tag == V.Tag && Id == V.Id && Amount == V.Amount;
  }

  Kind Tag = Unknown;
  uint32_t Id = 0;
  Integer Amount = 0;
  /// For a pointer into an array that is a member: where that lies in the
  /// region. It keeps an unknown index away from the other members.
  uint32_t ArrayBegin = 0;
  uint32_t ArraySize = 0;
  /// What an address pointed to before it lost its type, or 0.
  ir::TypeId Pointee = 0;
  /// The load that last copied this value, or 0.
  uint32_t CopiedBy = 0;
  /// An operation that was started in another copy of this value, or 0.
  OperationId StartedElsewhere = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_DOMAIN_VALUE_H
