//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Declares the factory of each front end in lib/Frontend/CMakeLists.txt.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_LIST_H
#define MPI_TIDY_FRONTEND_LIST_H

#include "mpi-tidy/Frontend/Frontend.h"

namespace mpitidy {

#define FRONTEND(NAME) std::unique_ptr<Frontend> create##NAME##Frontend();
#include "Frontends.inc"
#undef FRONTEND

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_LIST_H
