//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state of an RMA window on one path.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_WINDOW_H
#define MPI_TIDY_SEMANTICS_WINDOW_H

#include "mpi-tidy/Domain/Span.h"
#include "mpi-tidy/Domain/Value.h"
#include "mpi-tidy/Semantics/Objects.h"

namespace mpitidy {

struct Communicator;
class Joiner;

/// The stretch of a run that follows one execution of a collective call. All
/// ranks agree on it. Phase 0 is one that something else may have ordered.
using PhaseId = uint32_t;

/// The epochs that a process has open on a window.
struct Epochs {
  struct Lock {
    Integer Target;
    Mark Taken;
    bool IsExclusive;
  };
  /// An open fence becomes an epoch only if an RMA call follows.
  enum FenceState : uint8_t { Unfenced, Open, Closed, Unknown };

  bool isPassive() const { return LockAll || !Locks.empty(); }
  uint64_t digest(bool IsFine) const;
  /// Returns false if the two have different epochs open.
  bool join(const Epochs &Other, Joiner &J);

  FenceState Fence = Unfenced;
  Mark LastFence;
  /// The first RMA call that the next fence has to complete.
  Mark Pending;
  /// The first one under a lock since a fence that may open an epoch.
  Mark Locked;
  Mark Start, Post, LockAll;
  llvm::SmallVector<Lock, 1> Locks;
};

/// A local load or store of window memory, or the target side of an RMA call.
struct WindowAccess {
  explicit WindowAccess(const Facts &Known) : Known(Known) {}

  SiteId At = 0;
  HandleId Window = 0;
  const Communicator *Comm = nullptr;
  bool IsWrite = false;
  bool IsVolatile = false;
  /// Whose memory it is.
  Integer Owner;
  /// Counted from the start of the owner's memory, over all iterations of the
  /// enclosing loops. Unless IsDense, only some of these bytes are touched.
  std::optional<Span> Bytes;
  bool IsDense = false;
  /// The size of the caller's own part of the window.
  Integer OwnSize;
  bool IsShared = false;
  Epochs Open;
  PhaseId Phase = 0;
  /// The opaque conditions, tested in this phase, that it is guarded by.
  llvm::SmallVector<SumId, 2> Guards;
  /// Whether there is any such condition, in this phase or before.
  bool IsConditional = false;
  Facts Known;

  /// Whether a path with these facts provably reaches past the caller's own
  /// segment, or uses a segment that is not known to be its own.
  bool isForeign(const Facts &Path) const;
};

struct Window {
  /// Memory that belongs to the window.
  struct Piece {
    RegionId Region;
    Span Bytes;
    Integer Owner;
  };

  /// A store that other ranks are not yet known to have seen.
  struct Store {
    const WindowAccess *Access;
    /// Whether any synchronization of the window has followed it.
    bool IsSynchronized = false;
    /// Whether one that makes it visible to others has.
    bool IsPublished = false;
  };

  /// A collective or message through which another rank may have told this one
  /// that its stores are done.
  struct Ordering {
    uint32_t Id;
    /// Whether a synchronization that lets this rank see them has followed.
    bool IsImported = false;
  };

  HandleId Id = 0;
  SiteId Created = 0;
  const Communicator *Comm = nullptr;
  /// The displacement unit. A dynamic window has none.
  std::optional<Integer> Unit;
  bool IsShared = false;
  /// Whether MPI allocated the memory, so that all of each region is in it.
  bool OwnsMemory = false;
  /// Whether every rank gives the size and unit that this one does, and
  /// whether they may instead create it in functions of their own.
  bool IsUniform = false, MayHaveOtherCreators = false;
  /// For a window that was created out of our sight, the number of its handle.
  /// Other epochs than those in Open may be open on it.
  std::optional<Integer> Foreign;
  /// The first is the caller's own, unless the window is dynamic.
  llvm::SmallVector<Piece, 1> Memory;
  Epochs Open;
  /// The stores of any path that merged into this one.
  llvm::SmallVector<Store, 0> Stores;
  llvm::SmallVector<Ordering, 0> Orderings;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_WINDOW_H
