//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The memory that an MPI call uses, and the claims that pending operations
/// have on it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_BUFFER_H
#define MPI_TIDY_SEMANTICS_BUFFER_H

#include "mpi-tidy/Domain/Layout.h"
#include "mpi-tidy/Semantics/Communicators.h"
#include "mpi-tidy/Semantics/Objects.h"

namespace mpitidy {

class State;

/// Some of the ranks that make a call.
struct Party {
  enum Kind : uint8_t { Nobody, Everyone, Root, AllButRoot };

  /// \p Path for a rank of the party, if one surely runs the paths of \p S.
  std::optional<Facts> witness(const State &S, Facts Path) const;

  Kind Who = Everyone;
  const Communicator *Comm = nullptr;
  Integer RootRank = 0;
};

struct Buffer {
  /// What a vector collective says about one rank's block.
  struct Share {
    Value Count, Displacement;
  };

  role::Kind Role, CountRole, TypeRole;
  Value Address;
  Party Users, Writers;
  /// The number of elements in all, and whether that is a count for each rank.
  Integer Count;
  bool IsPerRank = false;
  /// If it has a block for each neighbour, those that are known.
  const Topology::Side *Neighbors = nullptr;
  /// Empty unless the size of the communicator is known.
  llvm::SmallVector<Share, 0> Shares;
  /// The layout of one element and of all of them, if the datatype is known.
  const Layout *Element = nullptr;
  std::optional<Layout> Data;
};

/// Memory that a call has handed to MPI.
struct Loan {
  SiteId Call = 0;
  const Routine *Borrower = nullptr;
  role::Kind Role = role::Buffer;
  RegionId Region = 0;
  /// The bytes that are surely part of it, unless Count is zero.
  llvm::SmallVector<Span, 1> Bytes;
  Integer Count;
  Party Users, Writers;
  /// The other rank, if there is just one.
  Integer Peer;
  /// The conditions under which the call was made.
  llvm::SmallVector<SumId, 2> Guards;
};

struct Claim {
  enum Term : uint8_t {
    /// Whenever Op is active.
    WhileActive,
    /// The same, except that the memory may be used but not released.
    WhilePartitioned,
    /// Until Op next completes.
    UntilCompletion,
    UntilRequestFree,
    /// Until Window is synchronized, or Op completes if there is one.
    UntilSynchronization,
    /// Until a call could prove that a freed send has arrived.
    UntilDelivery,
    UntilFileEnd,
    /// It serves buffered sends, and may not be released.
    UntilDetach,
    /// The memory went with the window that MPI allocated it for.
    Forever,
  };

  const Loan *On = nullptr;
  Term Lasts = WhileActive;
  OperationId Op = 0;
  Value Window;
  /// The call that gave the claim its term.
  Mark Since;
};

/// Something that the program does to memory.
struct MemoryUse {
  enum Kind : uint8_t { Read, Write, Free, Move, EndScope };

  bool isRelease() const {
    return Does == Free || Does == Move || Does == EndScope;
  }

  Kind Does;
  SiteId At;
  RegionId Region;
  /// Empty for a release, which is of the whole region.
  llvm::ArrayRef<Span> Bytes;
  const Facts &Path;
  /// The routine that does it on the program's behalf.
  const Routine *Through = nullptr;
  role::Kind Role = role::Buffer;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_BUFFER_H
