//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How messages speak of what differs between languages.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_LANGUAGES_H
#define MPI_TIDY_MODEL_LANGUAGES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitidy {

enum class Language : uint8_t { C, Fortran };

/// How to let a routine change the object that is spelled \p Object.
inline std::string spellReference(Language L, llvm::StringRef Object) {
  if (L == Language::Fortran || Object.consume_front("*"))
    return Object.str();
  return "&" + Object.str();
}

inline const char *nameOfMain(Language L) {
  return L == Language::Fortran ? "the main program" : "'main'";
}

/// The number of the element that has \p Before others before it.
inline int64_t elementNumber(Language L, int64_t Before) {
  return Before + (L == Language::Fortran);
}

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_LANGUAGES_H
