//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Writes files so that a failure loses nothing.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_FILES_H
#define MPI_TIDY_SUPPORT_FILES_H

#include "llvm/Support/Error.h"

namespace mpitidy {

/// Gives \p Path this content, or fails and leaves it as it was. Symbolic links
/// to the file and its mode are kept, and its owner if the user may set that.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Content);

/// Writes all of \p Content to the open file \p Descriptor, and closes it.
std::error_code writeAndClose(int Descriptor, llvm::StringRef Content);

} // namespace mpitidy

#endif // MPI_TIDY_SUPPORT_FILES_H
