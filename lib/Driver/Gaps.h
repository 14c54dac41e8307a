//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a scan has not checked, by file and offset.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_GAPS_H
#define MPI_TIDY_LIB_DRIVER_GAPS_H

#include "mpi-tidy/Support/GapKind.h"
#include <optional>
#include <set>
#include <string>
#include <tuple>

namespace mpitidy {

struct Gap {
  bool operator<(const Gap &G) const {
    return std::tie(File, Offset, Kind, Subject) <
           std::tie(G.File, G.Offset, G.Kind, G.Subject);
  }

  GapKind Kind;
  std::string Subject;
  /// Empty if it concerns the whole scan.
  std::string File;
  uint32_t Offset = 0;
};

using Gaps = std::set<Gap>;

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_GAPS_H
