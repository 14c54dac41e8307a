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

#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace mpitidy {

/// A front end sets these for its language. The defaults are those of C.
struct Conventions {
  bool CountsFromOne = false;
  /// Whether a routine can change its argument without an address operator.
  bool PassesByReference = false;
  /// Whether the program starts in a function that is called "main".
  bool NamesMain = true;
  /// Whether handles are objects that all copies share, and that a collector
  /// frees.
  bool CollectsObjects = false;
};

/// How to let a routine change the object that is spelled \p Object.
inline std::string spellReference(Conventions C, llvm::StringRef Object) {
  if (C.PassesByReference || Object.consume_front("*"))
    return Object.str();
  return "&" + Object.str();
}

/// Whether a program may drop the request that \p Start gives.
inline bool isLeftToCollector(const Routine &Start, Conventions C) {
  return C.CollectsObjects && Start.Does == Effect::Send;
}

inline const char *nameOfMain(Conventions C) {
  return C.NamesMain ? "'main'" : "the main program";
}

/// The number of the element that has \p Before others before it.
inline int64_t elementNumber(Conventions C, int64_t Before) {
  return Before + C.CountsFromOne;
}

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_LANGUAGES_H
