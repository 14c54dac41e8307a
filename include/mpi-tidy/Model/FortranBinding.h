//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How MPI looks from Fortran, derived from the rest of the model.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_FORTRANBINDING_H
#define MPI_TIDY_MODEL_FORTRANBINDING_H

#include "mpi-tidy/Model/Routines.h"
#include "llvm/Support/raw_ostream.h"

namespace mpitidy::fortran {

enum class Binding : uint8_t { Header, Module, Module2008 };

/// The names of mpif.h and of the two modules.
llvm::StringRef bindingName(Binding B);
/// Writes the constants and types of \p B. Routines stay undeclared, so that
/// the front end sees the calls that a compiler would reject or let through
/// unchecked.
void writeBinding(Binding B, llvm::raw_ostream &OS);

/// The layout of a status, in default integers from 0.
inline constexpr int64_t StatusLength = 5, SourceIndex = 2, TagIndex = 3;

/// The model's value for what the binding gives \p Value, if that is a handle.
std::optional<int64_t> decodeConstant(int64_t Value);
/// Whether a constant of the model is a variable here, known by its address.
bool isAddress(int64_t Constant);
/// These ignore case.
std::optional<int64_t> findConstant(llvm::StringRef Name);
const Routine *findRoutine(llvm::StringRef Name);
bool isReservedName(llvm::StringRef Name);
/// Whether the routine only keeps the compiler from moving accesses.
bool isCompilerBarrier(llvm::StringRef Name);

/// How many parameters of \p R, at the front, Fortran does not have.
unsigned omittedParameters(const Routine &R);
/// The position in the model's roles of the parameter with this name. That of
/// ierror is past the end.
std::optional<unsigned> findParameter(const Routine &R,
                                      llvm::StringRef Keyword);
/// The reverse, or nothing if the model does not know.
llvm::StringRef parameterName(const Routine &R, unsigned Position);

/// Whether C passes a parameter of this role by value, if it is a scalar.
bool isValue(role::Kind Role);
bool isBuffer(role::Kind Role);
bool isRequest(role::Kind Role);

} // namespace mpitidy::fortran

#endif // MPI_TIDY_MODEL_FORTRANBINDING_H
