//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The integers that a user gives to a program: arguments, and what it reads.
/// A run leaves them unknown, unless it is given values to try.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_INPUTS_H
#define MPI_TIDY_SEMANTICS_INPUTS_H

#include "mpi-tidy/Domain/Algebra.h"
#include "mpi-tidy/Semantics/Objects.h"

namespace mpitidy {

/// The values for one run.
struct InputSample {
  /// Of the inputs in the order in which they are first read. Those after them
  /// go on from the last by Step, or without one are like the first.
  llvm::SmallVector<int64_t, 4> Values;
  int64_t Step = 0;
  /// What main gets as its first argument.
  int64_t NumArguments = 0;
};

class InputTable {
public:
  struct Input {
    SiteId At;
    int64_t Value;
  };

  explicit InputTable(std::optional<InputSample> Sample)
      : Sample(std::move(Sample)) {}

  /// Element \p Index of what the call at \p At reads, on any rank.
  std::optional<int64_t> read(SiteId At, int64_t Index) {
    return get(At, {At, 0, Index});
  }
  /// The same for the text at one address, wherever it is parsed.
  std::optional<int64_t> parse(SiteId At, Integer Text) {
    return get(At, {0, Text.Sum, Text.Constant});
  }

  std::optional<int64_t> numArguments() const {
    return Sample ? std::optional(Sample->NumArguments) : std::nullopt;
  }
  bool isSampled() const { return Sample.has_value(); }
  /// Those that were asked for so far. Without a sample they have no values.
  llvm::ArrayRef<Input> all() const { return All; }

private:
  using Name = std::tuple<SiteId, SumId, int64_t>;
  std::optional<int64_t> get(SiteId At, Name Which);

  const std::optional<InputSample> Sample;
  llvm::SmallVector<Input, 4> All;
  llvm::DenseMap<Name, size_t> Positions;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_INPUTS_H
