//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state of one process on a set of paths.
///
/// Requests are values: a cell holds the identity of an operation, whose state
/// is in a table. An operation is tracked only while all copies of its handle
/// are in view, which is what makes "lost" and "stale" certain.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_STATE_H
#define MPI_TIDY_SEMANTICS_STATE_H

#include "mpi-tidy/Domain/Contents.h"
#include "mpi-tidy/Semantics/Context.h"
#include "mpi-tidy/Semantics/Decisions.h"
#include "llvm/ADT/DenseSet.h"

namespace mpitidy {

class Joiner;

enum class JoinKind : uint8_t {
  /// The states agree on their requests and windows.
  Alike,
  /// There is no room to keep them apart.
  Forced,
  Widening,
};

class State {
public:
  explicit State(Context &Ctx);

  Context &context() const { return *Ctx; }

  /// \name Temporaries of the function being executed.
  /// @{
  Value temp(ir::TempId Id) const;
  void setTemp(ir::TempId Id, const Value &V);
  void dropTemps(llvm::function_ref<bool(ir::TempId)> IsDead);
  /// @}

  /// \name Values.
  /// @{
  /// \p V as a pointer if it can be one, else unknown.
  Value asPointer(const Value &V) const;
  /// \p V as a number, which is a new symbol if it is none.
  Integer asNumber(const Value &V) const;
  /// @}

  /// \name Memory. An address that is no pointer reads as unknown.
  /// @{
  void createRegion(RegionId Id, Value Background, std::optional<Integer> Size);
  /// A new heap region.
  Value allocate(SiteId Allocation, Value Background,
                 std::optional<Integer> Size);
  void destroyRegion(RegionId Id);
  /// Frees the room of a local that will not be read, unless it leads anywhere.
  void dropVariable(RegionId Id);
  const Contents *contents(RegionId Id) const;
  Contents &mutableContents(RegionId Id);
  auto regions() const { return llvm::make_first_range(Memory); }

  Extent extent(const Value &Pointer, Integer Size) const;
  /// The object that \p Pointer must stay within, if its size is known.
  std::optional<Span> bounds(const Value &Pointer) const;

  /// Reads under \p Path, which may know more than Known, and changes nothing.
  Value peek(const Value &Address, int64_t Size, const Facts &Path) const;
  Value load(const Value &Address, int64_t Size, Range Bounds = {});
  void store(const Value &Address, int64_t Size, const Value &V) {
    fill(Address, Size, Size, V);
  }
  void fill(const Value &Address, Integer Bytes, int64_t Stride,
            const Value &V);
  /// \p CopiedBy marks each value that arrives.
  void copy(const Value &To, const Value &From, Integer Bytes,
            uint32_t CopiedBy = 0);
  /// The numbers at \p Address as another process would get them, with offsets
  /// from there. What is not known in them has its origin in \p From.
  llvm::SmallVector<Cell, 0> extract(const Value &Address, Integer Bytes,
                                     Origin From) const;
  void insert(const Value &Address, llvm::ArrayRef<Cell> Cells);
  /// Overwrites plain data with unknown values. Handles and pointers survive
  /// unless they are provably among the bytes.
  void clobber(const Value &Address, std::optional<Integer> Bytes, Origin From);
  /// @}

  /// \name What code that we cannot see may do.
  /// @{
  /// It may keep \p V and use all that \p V reaches.
  void escape(const Value &V, bool SparesRequests = false);
  /// It uses what the bytes at \p Address hold, without keeping the address.
  void expose(const Value &Address, std::optional<Integer> Bytes,
              bool IsReadOnly);
  /// It runs, with access to globals, inputs and all that has escaped. It is
  /// silent if it is known to keep away from MPI.
  void runUnseenCode(bool SparesRequests, bool IsSilent);
  /// Untracks the requests or other handles that an unknown one may be a copy
  /// of.
  void untrackExposed(Value::Kind Kind);
  /// @}

  /// \name MPI's objects.
  /// @{
  /// Whether it has none, and so nothing to hand on.
  bool isIdle() const {
    return Operations.empty() && Windows.empty() && Handles.empty() &&
           Claims.empty();
  }
  const Operation *operation(OperationId Id) const;
  Operation *operation(OperationId Id) {
    return const_cast<Operation *>(std::as_const(*this).operation(Id));
  }
  /// The tracked operation that \p Handle refers to.
  const Operation *operation(const Value &Handle) const;
  const Handle *findHandle(HandleId Id) const;
  /// The tracked object that \p V refers to.
  const Handle *handle(const Value &V) const;
  Handle *handle(const Value &V) {
    return const_cast<Handle *>(std::as_const(*this).handle(V));
  }
  bool hasClaim(const Claim &C) const;
  bool isInForce(const Claim &C) const;
  const Window *window(const Value &Handle) const;
  Window *window(const Value &Handle) {
    return const_cast<Window *>(std::as_const(*this).window(Handle));
  }
  void untrack(Operation &Op);
  void untrack(Handle &H);
  void lose(Operation &Op, LossCause Cause, SiteId At);
  /// Drops what nothing refers to any more, and reports the live objects among
  /// it as lost at \p At. Without \p At, they are untracked.
  void collectGarbage(LossCause Cause, const ir::Instruction *At);
  /// @}

  /// \name Joining.
  /// @{
  /// Equal for states that agree on their operations, handles and locks. With
  /// \p IsFine, they must agree on their null requests, their other objects and
  /// the constants that they will pass to MPI too.
  uint64_t digest(bool IsFine) const;
  /// Whether the same values are in the same places.
  bool hasSameValues(const State &Other) const;
  /// Makes this state an upper bound of itself and \p Other, and returns
  /// whether it changed. See Joiner for \p Watermark.
  bool join(const State &Other, JoinKind Kind, SymbolId Watermark = 0);
  /// @}

  /// Whether there is reason to think that a fault on this path can happen,
  /// although other paths avoid it. See Decisions::isPlausible().
  bool isPlausible(uint32_t Since = 0,
                   llvm::ArrayRef<Integer> Related = {}) const;

  /// The same question, to be asked later.
  Story storySince(uint32_t Since) const;
  /// That of a fault while something that began at \p Since still lasts.
  Story storyDuring(uint32_t Since) const;
  /// Whether every path that made the claim comes here too.
  bool followsFrom(const Claim &C) const;
  /// Whether any rank of \p Comm that the facts admit takes this path.
  bool dependsOnRankAlone(const Communicator &Comm) const;

  Facts Known;
  Decisions Taken;
  /// Sorted by identity.
  llvm::SmallVector<Operation, 0> Operations;
  llvm::SmallVector<Window, 0> Windows;
  llvm::SmallVector<Handle, 0> Handles;
  llvm::SmallVector<Claim, 0> Claims;
  Lifecycle Life;
  PhaseId Phase = 0;
  /// The phase that the last collective began, and when.
  PhaseId LastCollective = 0;
  uint32_t LastCollectiveTime = 0;
  /// How far apart the operands of the last comparison were, if known.
  std::optional<int64_t> ComparedDistance;
  /// Whether the path has looped on what another rank may be changing.
  bool HasPolled = false;

private:
  using ContentsRef = llvm::IntrusiveRefCntPtr<Contents>;

  uint64_t tempKey(ir::TempId Id) const {
    return uint64_t(Ctx->PC.Depth) << 32 | Id;
  }
  bool admitsSomeRank() const;
  Contents defaultContents(RegionId Id) const;
  Value read(const Value &Address, int64_t Size, Range Bounds,
             const Facts &Path, LostValues &Lost) const;
  void write(RegionId Id, const Cell &New);
  SymbolId newVersion(bool SparesRequests) const;
  void escapeAll(LostValues Lost, bool SparesRequests = false);
  void forget(RegionId Id, LostValues &Lost, bool SparesRequests = false);
  void joinMemory(const State &Other, Joiner &J, SymbolId Watermark);
  void joinOperations(const State &Other, Joiner &J, JoinKind Kind);
  void joinWindows(const State &Other, Joiner &J);
  void joinHandles(const State &Other, Joiner &J);
  void dropLostHandles(const llvm::DenseSet<HandleId> &Held, LossCause Cause,
                       const ir::Instruction *At);

  Context *Ctx;
  /// Sorted by region. Contents are shared until one state changes them.
  llvm::SmallVector<std::pair<RegionId, ContentsRef>, 0> Memory;
  llvm::SmallVector<std::pair<uint64_t, Value>, 0> Temps;
  /// The version of the external regions that are not in Memory, and of the
  /// globals among them that hold requests.
  SymbolId ExternalVersion, HolderVersion;
  /// Whether a reference was dropped since the last collection.
  bool MayHaveGarbage = false;
  /// How many regions were allocated since then.
  uint8_t NewRegions = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_STATE_H
