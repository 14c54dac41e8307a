//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the text that a fix may replace. Flang's own has lost its macros,
/// blanks and continuations, so that of the file is compared with it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_FORTRAN_SOURCETEXT_H
#define MPI_TIDY_LIB_FRONTEND_FORTRAN_SOURCETEXT_H

#include "Fortran.h"

namespace mpitidy::fortran {

class SourceText {
public:
  SourceText(const Source &Main, const Environment &Outside,
             const ir::Module &M)
      : Main(Main), Outside(Outside), M(M) {}

  /// Empty unless the file has \p Expected at \p Loc, in any case.
  ir::Excerpt find(ir::LocationId Loc, llvm::StringRef Expected) const;
  llvm::StringRef read(ir::Excerpt Part) const;
  /// Whether \p Loc is in a file that other procedures may include too.
  bool isIncluded(ir::LocationId Loc) const;
  /// Whether other macros may give the source other code.
  bool hasConditionals() const;

private:
  const Source &Main;
  const Environment &Outside;
  const ir::Module &M;
};

} // namespace mpitidy::fortran

#endif // MPI_TIDY_LIB_FRONTEND_FORTRAN_SOURCETEXT_H
