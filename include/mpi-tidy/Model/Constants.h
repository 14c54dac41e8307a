//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// MPI's named constants. Implementations give them different and colliding
/// values, so the front end recognises them by name and the analysis uses the
/// values given here. That makes findings independent of mpi.h.
///
/// Only Constants.cpp computes with the values. Other code may rely on two
/// things: ProcNull is below every rank, and every named handle is below
/// FirstCreatedHandle.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_CONSTANTS_H
#define MPI_TIDY_MODEL_CONSTANTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mpitidy {

namespace constant {
enum : int64_t {
  // Assertions are bits.
  ModeNoCheck = 1 << 10,
  ModeNoStore = 1 << 11,
  ModeNoPut = 1 << 12,
  ModeNoPrecede = 1 << 13,
  ModeNoSucceed = 1 << 14,

  // Special ranks and indices are negative everywhere, and programs rely on it.
  Undefined = -32766,
  ProcNull,
  AnySource,
  AnyTag,
  Root,

  // Handles and addresses are far from any number that a program computes.
  RequestNull = int64_t(1) << 40,
  CommWorld,
  CommSelf,
  CommNull,
  CommTypeShared,
  DatatypeNull,
  FileNull,
  GroupEmpty,
  GroupNull,
  InfoNull,
  OpNull,
  WinNull,
  WinModel,
  LockExclusive,
  LockShared,
  OrderC,
  OrderFortran,
  InPlace,
  Bottom,
  StatusIgnore,

  // Predefined operations.
  Max,
  Min,
  Sum,
  Product,
  LogicalAnd,
  LogicalOr,
  LogicalXor,
  BitAnd,
  BitOr,
  BitXor,
  MaxLocation,
  MinLocation,
  Replace,
  NoOp,

  /// Predefined datatypes follow, in the order of their table.
  FirstDatatype,

  /// The key of an attribute, which programs mistake for its value.
  TagBoundKey = int64_t(1) << 41,
  /// The handles that a program creates compare as numbers from here on.
  FirstCreatedHandle = int64_t(1) << 42,
};

/// These are plain numbers to everything but the routine that takes them.
enum FileMode : int16_t {
  Create = 1,
  ReadOnly = 2,
  WriteOnly = 4,
  ReadWrite = 8,
  DeleteOnClose = 16,
  UniqueOpen = 32,
  Exclusive = 64,
  Append = 128,
  Sequential = 256
};
enum ThreadLevel : uint8_t { Single, Funneled, Serialized, Multiple };

/// The names and values of the last two.
llvm::ArrayRef<std::pair<llvm::StringLiteral, int64_t>> numbers();

inline constexpr int64_t Assertions[] = {ModeNoCheck, ModeNoStore, ModeNoPut,
                                         ModeNoPrecede, ModeNoSucceed};

/// Whether \p Value is in the range of the numbers that programs compute, as
/// the assertions and the special ranks are.
bool isPlainNumber(int64_t Value);
bool isAddress(int64_t Value);
bool isOperation(int64_t Value);
bool isDatatype(int64_t Value);
/// Whether \p Value is TagBoundKey, give or take a computed number.
bool derivesFromTagBoundKey(int64_t Value);

/// The position of a datatype in predefinedDatatypes().
std::optional<size_t> datatypeIndex(int64_t Value);

/// Numbers the named handles and addresses densely from 0, for a language that
/// has no room for their values.
std::optional<int64_t> handleIndex(int64_t Value);
std::optional<int64_t> handleAt(int64_t Index);

/// The assertions, special ranks, handles and addresses, each once.
std::vector<int64_t> all();
} // namespace constant

std::optional<int64_t> findConstant(llvm::StringRef Name);

/// The name of a value that findConstant() returned.
llvm::StringRef constantName(int64_t Value);

/// \p Value for a message: its name if it can only be a named constant, and
/// otherwise its digits.
std::string spellNumber(int64_t Value);

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_CONSTANTS_H
