//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The predefined datatypes, and the operations that apply to them.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_DATATYPES_H
#define MPI_TIDY_MODEL_DATATYPES_H

#include "mpi-tidy/Model/Machine.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace mpitidy {

struct Datatype {
  llvm::StringLiteral Name;
  /// What each of its one or two parts holds. Raw bytes are Opaque.
  TypeKinds::Kind Holds;
  /// The bytes in a part, or a placeholder that partSize() resolves.
  int Size;
  /// The C or Fortran type that it stands for, if it is the best choice for
  /// that type.
  llvm::StringLiteral CType = "";
  enum Shape : uint8_t {
    Single,
    Complex,
    /// A value and an index of the same type.
    Pair,
    /// A value and an int.
    PairWithInt,
  } Parts = Single;

  int64_t partSize(const Machine &Target) const;
  /// Whether it is a value with an index.
  bool isPair() const { return Parts == Pair || Parts == PairWithInt; }
  /// Whether it matches any datatype in a message.
  bool isPacked() const;
  /// Whether it stands for a type of Fortran, and for one of C or C++.
  bool isForFortran() const;
  bool isForC() const;
  /// Whether the predefined operation \p Op is defined on it.
  bool supports(int64_t Op) const;
};

llvm::ArrayRef<Datatype> predefinedDatatypes();

const Datatype *findDatatype(int64_t Constant);

/// The datatype for the type that C or Fortran spells \p CType.
const Datatype *datatypeFor(llvm::StringRef CType);

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_DATATYPES_H
