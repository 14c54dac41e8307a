//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state of MPI and of its objects, other than windows, on one path.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_OBJECTS_H
#define MPI_TIDY_SEMANTICS_OBJECTS_H

#include "mpi-tidy/Domain/Value.h"
#include "mpi-tidy/Model/Handles.h"
#include <optional>

namespace mpitidy {

using SiteId = uint32_t;

/// Where and when something happened on a path, unless At is 0.
struct Mark {
  explicit operator bool() const { return At; }

  SiteId At = 0;
  uint32_t Time = 0;
};

/// Why the last handle of an object disappeared.
enum class LossCause : uint8_t {
  Overwritten,
  ScopeEnded,
  Freed,
  Dropped,
  Finalized
};

struct Operation {
  enum Stage : uint8_t {
    /// A persistent request that is not running.
    Inactive,
    Active,
    /// Deallocated by a wait or test, or by a free. Remaining handles dangle.
    Completed,
    Freed,
    Lost,
    Untracked,
  };

  bool isLive() const { return Is == Inactive || Is == Active; }
  bool isTracked() const { return Is != Lost && Is != Untracked; }

  OperationId Id = 0;
  Stage Is = Active;
  const Routine *Kind = nullptr;
  /// The call that created it, and the last one that changed its stage.
  SiteId Created = 0, Changed = 0;
  uint32_t StartTime = 0;
  bool IsCancelled = false;
  /// Whether its peer is MPI_PROC_NULL, so that any test finds it complete.
  bool IsInstant = false;
  /// The file that it accesses.
  HandleId File = 0;
  /// The number of its partitions, or 0 if that is not known.
  int64_t Partitions = 0;
  /// The variable that the call put its handle in.
  RegionId HandleRegion = 0;
  /// The copy of its handle's variable that was taken before it started, and
  /// whether it was started in that copy as opposed to in the original.
  uint32_t Copy = 0;
  bool StartedInCopy = false;
  /// A call that has used the other variable, to no effect.
  SiteId StaleUse = 0;
  /// Where it receives data, and how many bytes.
  Value Buffer;
  std::optional<Integer> Bytes;
  /// The communicator that it creates.
  SumId NewComm = 0;
};

/// A communicator, datatype, window or the like that the path has created.
struct Handle {
  enum Stage : uint8_t { Uncommitted, Usable, Freed, Untracked };

  bool isLive() const { return Is == Uncommitted || Is == Usable; }

  HandleId Id = 0;
  Stage Is = Usable;
  const HandleKind *Kind = nullptr;
  const Routine *Creator = nullptr;
  Mark Created;
  SiteId FreedAt = 0;
  /// What it compares as.
  Integer Number;
  /// Whether the call gives some ranks a null handle instead.
  bool MayBeNull = false;
  /// The number of dimensions of a grid, or the mode of a file.
  std::optional<int64_t> Detail;
  /// The split collective that is under way on a file.
  SiteId Split = 0;
};

/// How far the process is on its way from MPI_Init to MPI_Finalize.
struct Lifecycle {
  enum Stage : uint8_t { Unknown, NotStarted, Running, Finalized, InSession };

  Stage Is = Unknown;
  /// The call that began the stage. In an unknown stage, the first call that
  /// took MPI to be running.
  Mark Since;
  /// Whether code that we cannot see may have finalized MPI.
  bool MayHaveEnded = false;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_OBJECTS_H
