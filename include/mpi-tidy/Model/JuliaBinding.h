//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How MPI looks from Julia, through MPI.jl 0.19 and 0.20.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_JULIABINDING_H
#define MPI_TIDY_MODEL_JULIABINDING_H

#include "mpi-tidy/Model/Languages.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace mpitidy::julia {

inline constexpr Conventions Dialect{
    /*CountsFromOne=*/true, /*PassesByReference=*/false, /*NamesMain=*/false,
    /*CollectsObjects=*/true};

/// One form of a function of MPI.jl.
struct Signature {
  /// Without "MPI." and "MPI_".
  llvm::StringLiteral Name, Routine;
  /// The positional ones, by the names that keywords have. "both" is sent and
  /// received in place, "object" is sent whole, and "?" marks the optional.
  llvm::StringLiteral Parameters;
};

/// The first that fits a call counts.
llvm::ArrayRef<Signature> signatures();
/// Whether a function of MPI.jl that has no signature keeps to its own process.
bool isLocal(llvm::StringRef Name);

// These take paths, such as "MPI.SUM", "Base.+" and "Base.Float64".
std::optional<int64_t> findConstant(llvm::StringRef Path);
std::optional<int64_t> operationFor(llvm::StringRef Path);
/// 0 if there is none.
int64_t datatypeOf(llvm::StringRef Path);

/// The reverse, without "Base.".
llvm::StringRef typeName(int64_t Datatype);
bool isWordSized(int64_t Datatype);
bool isInteger(int64_t Datatype);
/// A number that stands for a symbol, and that programs do not compute.
int64_t symbolNumber(llvm::StringRef Name);

/// What a macro of Base, or of a common package, does with its arguments.
enum class MacroKind : uint8_t {
  Unknown,
  Inert,
  Prints,
  /// It runs the last once, and gives its value.
  Runs,
  /// The same, but it gives something else.
  Measures,
};
MacroKind macroKind(llvm::StringRef Name);

/// Gives the routines and constants in \p Message their names in MPI.jl: of
/// several, the one in \p Code.
std::string respell(llvm::StringRef Message, llvm::StringRef Code);

} // namespace mpitidy::julia

#endif // MPI_TIDY_MODEL_JULIABINDING_H
