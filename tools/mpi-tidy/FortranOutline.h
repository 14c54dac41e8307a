//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a Fortran source offers and needs, read from its lines without a parse.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_TOOLS_MPI_TIDY_FORTRANOUTLINE_H
#define MPI_TIDY_TOOLS_MPI_TIDY_FORTRANOUTLINE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace mpitidy {

struct FortranOutline {
  FortranOutline() = default;
  explicit FortranOutline(llvm::StringRef Text);

  /// Modules, in lower case. A submodule is "ancestor:name".
  std::vector<std::string> Defines, Uses;
  /// The files that its include lines name.
  std::vector<std::string> Includes;
};

} // namespace mpitidy

#endif // MPI_TIDY_TOOLS_MPI_TIDY_FORTRANOUTLINE_H
