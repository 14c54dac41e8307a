//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What each MPI routine does and what its parameters mean. Routine names
/// appear in the model only: other layers ask about effects and roles.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_ROUTINES_H
#define MPI_TIDY_MODEL_ROUTINES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>

namespace mpitidy {

namespace role {
/// The meaning of a parameter. Those with the prefix New are results.
enum Kind : uint8_t {
  // Data. A buffer without a count or type of its own uses Count and Datatype.
  SendBuffer,
  RecvBuffer,
  Buffer,
  CompareBuffer,
  Count,
  SendCount,
  RecvCount,
  Partitions,
  SendCounts,
  RecvCounts,
  SendDispls,
  RecvDispls,
  Datatype,
  SendType,
  RecvType,
  SendTypes,
  RecvTypes,
  // Envelopes. Only a RecvTag may be a wildcard.
  Dest,
  Source,
  Root,
  Tag,
  RecvTag,
  NewMessage,
  MessageRef,
  // Handles. Those with the suffix Ref are passed by address.
  Comm,
  NewComm,
  CommRef,
  Group,
  NewGroup,
  GroupRef,
  Op,
  NewOp,
  OpRef,
  Info,
  NewInfo,
  InfoRef,
  File,
  NewFile,
  FileRef,
  // Communicators and groups.
  SplitType,
  Color,
  Key,
  Members,
  Dimensions,
  Periods,
  Coordinates,
  KeptAxes,
  Ranges,
  Leader,
  Bridge,
  RemoteLeader,
  // A whole graph: where the edges of each node end in the list of all, and
  // where they lead. Then one rank's part of a distributed graph.
  EdgeEnds,
  EdgeTargets,
  InDegree,
  InNeighbors,
  OutDegree,
  OutNeighbors,
  // The construction of datatypes. An OldType need not be committed.
  OldType,
  OldTypes,
  NewType,
  TypeRef,
  BlockLength,
  BlockLengths,
  Stride,
  ByteStride,
  Displacements,
  ByteDisplacements,
  Sizes,
  Subsizes,
  Starts,
  Order,
  LowerBound,
  Extent,
  Location,
  // Requests.
  NewRequest,
  RequestRef,
  Request,
  RequestCount,
  Requests,
  ConstRequests,
  Status,
  Statuses,
  Flag,
  Index,
  Indices,
  OutCount,
  Partition,
  LastPartition,
  // Windows.
  Win,
  NewWin,
  WinRef,
  Base,
  NewBase,
  Size,
  DispUnit,
  Target,
  TargetDisp,
  TargetCount,
  TargetType,
  Assert,
  LockType,
  // Packed data, the bytes that it is said to have, and the place in it.
  Packed,
  PackTarget,
  PackedSize,
  Position,
  /// The mode of a file, and the level of thread support.
  AccessMode,
  ThreadLevel,
  /// An axis of a grid.
  Direction,
  /// A value or memory that MPI holds on to, and may hand back.
  Kept,
  // Anything else: a value or read-only array, and an object that is written.
  In,
  Out,
};
} // namespace role

/// The type of a parameter, as far as a language without prototypes needs it.
struct Datum {
  enum Kind : uint8_t {
    Any,
    Integer,
    Address,
    Offset,
    Logical,
    Text,
    Handle,
    Status
  };

  Kind Is = Any;
  bool IsArray = false;
};

/// What the interpreter does for a call. The order means nothing: what several
/// effects have in common is a property.
enum class Effect : uint8_t {
  /// Writes its results and does nothing else that we follow.
  Local,

  Initialize,
  /// Lets the program use MPI without initializing it.
  OpenSession,
  IsInitialized,
  IsFinalized,
  Abort,
  Finalize,
  Allocate,
  Release,
  /// Returns its argument as another kind of handle.
  Convert,
  /// Returns a number that is not an error code.
  Measure,
  Pack,
  // Handles other than requests and windows.
  FreeHandle,
  TypeCreate,
  TypeCommit,
  TypeSize,
  PackSize,
  TypeExtent,
  GetAddress,
  AddressDifference,
  CommRank,
  CommSize,
  CommRemoteSize,
  CommIsInter,
  CommGroup,
  GroupInclude,
  GroupExclude,
  CartShift,
  CartRank,
  CartCoordinates,
  BalanceDimensions,
  TopologyKind,
  CountGraph,
  ListGraph,
  CountNeighbors,
  ListNeighbors,
  // Point-to-point communication.
  Send,
  Receive,
  SendReceive,
  Probe,
  GetCount,
  BufferFlush,
  // Collectives.
  Barrier,
  Broadcast,
  Gather,
  Scatter,
  Allgather,
  Alltoall,
  Reduce,
  Allreduce,
  Scan,
  Exscan,
  ReduceScatter,
  NeighborGather,
  NeighborAlltoall,
  CommDup,
  CommSplit,
  /// Only the members of its group take part.
  CommCreateGroup,
  IntercommCreate,
  IntercommMerge,
  /// Any other that makes a communicator with ranks from elsewhere.
  CommConnect,
  /// Any other, such as opening a file.
  OtherCollective,
  // Files. Begin and End are the halves of a split collective.
  FileAccess,
  FileBegin,
  FileEnd,
  FileMode,
  Generalized,
  // Steps in the life of a request. Inspect tests without deallocating.
  Start,
  Wait,
  Test,
  Inspect,
  Cancel,
  Free,
  Touch,
  MarkReady,
  // One-sided communication.
  Put,
  Get,
  Accumulate,
  WinCreate,
  WinAllocate,
  WinAllocateShared,
  WinSharedQuery,
  WinAttach,
  WinDetach,
  WinFree,
  WinAttribute,
  // Window synchronization.
  Fence,
  Post,
  StartAccess,
  CompleteAccess,
  WaitExposure,
  Lock,
  Unlock,
  Flush,
  FlushLocal,
  Sync,
};

namespace property {
/// What a row of Routines.def can say about its routines.
enum Kind : uint32_t {
  None = 0,

  // The standard makes it collective over its communicator, window or file,
  // over processes that share no such handle yet, or over all processes.
  OverComm = 1U << 0,
  OverWin = 1U << 1,
  OverFile = 1U << 2,
  OverGroup = 1U << 3,
  OverAll = 1U << 4,
  /// A collective that is taken to order the ranks, since they exchange data or
  /// agree on something in it. Windows have rules of their own, and a rank may
  /// free a handle or access a file without hearing from the others.
  Rendezvous = 1U << 5,
  /// A collective that copies blocks between all ranks without combining them.
  Distributes = 1U << 6,
  /// It leaves the same data on every rank.
  Replicates = 1U << 7,

  /// It communicates or synchronizes, or uses a request that does.
  Communicates = 1U << 8,
  /// When its blocking form returns, other ranks may be known to have advanced.
  MayWait = 1U << 9,
  /// It is local, but its result depends on the other ranks of the job.
  AsksAboutJob = 1U << 10,

  // A send without one of these is in standard mode.
  BufferedMode = 1U << 11,
  SynchronousMode = 1U << 12,
  ReadyMode = 1U << 13,

  /// It starts, completes, inspects, cancels or frees existing requests.
  AdvancesRequests = 1U << 14,

  /// It accesses the window of a target.
  OneSided = 1U << 15,
  SyncsWindow = 1U << 16,
  /// It is a post, start, complete or wait, which pair with those of a group.
  SyncsGroup = 1U << 17,

  /// It may be called before MPI is initialized, and after it is finalized.
  Anytime = 1U << 18,
  /// Calling it does not by itself make a function worth analysing.
  Incidental = 1U << 19,
  /// None of its parameters in the role Out may be null.
  NeedsResults = 1U << 20,
  /// Its communicator must have a Cartesian topology, or any.
  NeedsGrid = 1U << 21,
  NeedsTopology = 1U << 22,
  /// It changes the contents or size of a file.
  WritesFile = 1U << 23,
  /// It goes by a position that a sequential file does not have.
  SeeksInFile = 1U << 24,
  /// Its communicator must have a graph, or a distributed one.
  NeedsGraph = 1U << 25,
  NeedsDistributedGraph = 1U << 26,
  /// It lends MPI memory for buffered sends, or takes that back.
  AttachesBuffer = 1U << 27,
  DetachesBuffer = 1U << 28,
};
} // namespace property

/// The processes that must all make a collective call.
enum class CollectiveScope : uint8_t {
  None,
  Communicator,
  Window,
  File,
  /// Some that share no communicator yet.
  Group,
  AllProcesses,
};

enum class Form : uint8_t { Blocking, Nonblocking, Persistent };

/// When a send completes.
enum class SendMode : uint8_t { Standard, Buffered, Synchronous, Ready };

struct Routine {
  /// The standard's name, such as "MPI_Isend_c".
  std::string Name;
  Effect Does;
  Form Mode;
  llvm::SmallVector<role::Kind, 12> Roles;
  /// A set of property::Kind.
  uint32_t Properties = property::None;
  /// The same for two routines that differ at most in the width of their
  /// counts, and so match each other.
  unsigned Family = 0;
  /// One for each role.
  llvm::SmallVector<Datum, 12> Types;

  /// The position of the first parameter that has role \p R.
  std::optional<unsigned> find(role::Kind R) const;
  bool has(role::Kind R) const { return find(R).has_value(); }
  bool has(property::Kind P) const { return Properties & P; }

  /// Whether the standard makes it collective, over whatever processes.
  bool isCollective() const {
    return collectiveScope() != CollectiveScope::None;
  }
  CollectiveScope collectiveScope() const;
  /// The position of the communicator, window or file that it is collective
  /// over. A routine that frees the handle has it in the role
  /// HandleKind::Reference.
  std::optional<unsigned> collectiveHandle() const;

  bool isRendezvous() const { return has(property::Rendezvous); }
  bool replicates() const { return has(property::Replicates); }
  bool isOneSided() const { return has(property::OneSided); }
  bool synchronizesWindow() const { return has(property::SyncsWindow); }
  bool involvesOthers() const { return has(property::Communicates); }
  bool mayWaitForOthers() const {
    return Mode == Form::Blocking && has(property::MayWait);
  }
  bool needsRunningMPI() const { return !has(property::Anytime); }
  /// Whether a function that calls it is worth analysing.
  bool isChecked() const { return !has(property::Incidental); }
  /// Whether it creates, changes or ends something that outlasts the call.
  bool isTracked() const;
  bool usesRequests() const;
  SendMode sendMode() const;

  /// What a message calls the operation, such as "send".
  llvm::StringRef noun() const;
};

/// Every modelled routine, under its MPI_ name.
llvm::ArrayRef<Routine> allRoutines();

/// Finds a routine by its MPI_ or PMPI_ name.
const Routine *findRoutine(llvm::StringRef Name);

/// Whether the standard reserves \p Name. A reserved routine that is not in the
/// model is local: it only writes through its arguments.
bool isReservedName(llvm::StringRef Name);

/// Whether implementations declare their routines in a file of this name.
bool isMPIHeader(llvm::StringRef FileName);

/// The typedef of request handles. Handles are known by name, since their
/// canonical type differs between implementations.
inline constexpr llvm::StringLiteral RequestTypeName = "MPI_Request";
inline constexpr llvm::StringLiteral CommunicatorTypeName = "MPI_Comm";
inline constexpr llvm::StringLiteral WindowTypeName = "MPI_Win";
inline constexpr llvm::StringLiteral StatusSourceName = "MPI_SOURCE";
inline constexpr llvm::StringLiteral StatusTagName = "MPI_TAG";

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_ROUTINES_H
