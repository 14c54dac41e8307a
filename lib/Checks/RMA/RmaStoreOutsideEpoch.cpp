//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-rma-store-outside-epoch: local accesses to window memory that other
/// ranks may not see, or may race with. docs/checks gives the three rules.
/// (MPI 4.1, "Memory Model", "Semantics and Correctness" and "Assertions".)
///
//===----------------------------------------------------------------------===//

#include "RankPairs.h"
#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class RmaStoreOutsideEpoch : public Check {
public:
  using Check::Check;

  void routineCalled(const RoutineCall &Call, const State &S) override;
  void windowAccessed(const WindowAccess &Access, const Window &W) override;
  void windowTargeted(const WindowAccess &Access,
                      const RoutineCall &Call) override;
  void windowHandedOver(const Window &W, uint32_t Id,
                        const RoutineCall &Call) override;

private:
  struct SharedAccess {
    WindowAccess Access;
    SmallVector<Window::Ordering, 2> Orderings;
  };
  /// A store, and the orderings that followed it.
  struct HandOver {
    struct Step {
      SiteId At;
      bool IsPublished;
    };
    const WindowAccess *Store;
    std::map<uint32_t, Step> Steps;
  };

  void conclude() override;
  void checkHandOver(const HandOver &Writer, const SharedAccess &Reader);
  void checkUnprotected(const WindowAccess &Local, const RemoteAccess &Remote);
  std::string windowName(HandleId Id) const {
    return quote(Names.lookup(Id), "a window");
  }

  DenseMap<HandleId, StringRef> Names;

  std::vector<WindowAccess> Unlocked;
  std::vector<RemoteAccess> Remotes;
  std::vector<SharedAccess> Readers;
  std::vector<HandOver> Writers;
};

} // namespace

void RmaStoreOutsideEpoch::routineCalled(const RoutineCall &Call,
                                         const State &S) {
  const Effect Does = Call.Callee.Does;
  const std::optional<int64_t> Assertion =
      S.Known.constant(S.asNumber(Call[role::Assert]));
  if ((Does != Effect::Fence && Does != Effect::Post) || !Assertion ||
      !(*Assertion & constant::ModeNoStore))
    return;
  const Window *W = S.window(Call[role::Win]);
  if (!W)
    return;
  const SmallVector<SumId, 2> Guards =
      S.Taken.guardsSince(S.LastCollectiveTime);
  for (const Window::Store &Store : W->Stores) {
    const WindowAccess &Access = *Store.Access;
    const bool HasTwoConditions =
        !Access.Guards.empty() && !Guards.empty() && Access.Guards != Guards;
    auto IsImprecise = [&](SumId Key) { return S.Known.isImprecise({0, Key}); };
    if (Store.IsSynchronized || HasTwoConditions ||
        any_of(Guards, IsImprecise) ||
        Access.Known.isEqual(Access.Owner, W->Comm->Rank) != Answer::Yes ||
        !Access.Known.isCompatible(S.Known, /*AcrossRanks=*/false))
      continue;
    Finding F =
        finding(Call.At.Loc,
                formatv("'{0}' asserts MPI_MODE_NOSTORE, but the memory of {1} "
                        "has been written since its last synchronization",
                        Call.Callee.Name,
                        quote(spelling(Call, role::Win).Name, "the window")),
                {Mistake::Statement, Call.At.Loc});
    F.note(Ctx.Sites.location(Access.At), "the store is here");
    propose(Call.Site, /*IsPlausible=*/true, std::move(F));
    return;
  }
}

void RmaStoreOutsideEpoch::windowAccessed(const WindowAccess &Access,
                                          const Window &W) {
  const ir::Instruction &Creation = *Ctx.Sites[W.Created].At;
  Names[W.Id] = Ctx.text(Creation.Arguments.back().Name);

  if (W.IsShared && !W.Orderings.empty() &&
      Readers.size() < caps::MaxComparedAccesses &&
      count_if(Readers,
               [&](const SharedAccess &R) {
                 return R.Access.At == Access.At;
               }) < caps::MaxComparedAtSite &&
      (!Access.IsVolatile || Access.IsWrite))
    Readers.push_back({Access, {W.Orderings.begin(), W.Orderings.end()}});
  if (Access.Phase && !Access.Open.LockAll &&
      Unlocked.size() < caps::MaxComparedAccesses &&
      (!Access.IsVolatile || Access.IsWrite))
    Unlocked.push_back(Access);
}

void RmaStoreOutsideEpoch::windowTargeted(const WindowAccess &Access,
                                          const RoutineCall &Call) {
  if (Access.Phase && Access.Open.isPassive() &&
      Remotes.size() < caps::MaxComparedAccesses)
    Remotes.push_back({Access, &Call.Callee});
}

void RmaStoreOutsideEpoch::windowHandedOver(const Window &W, uint32_t Id,
                                            const RoutineCall &Call) {
  if (!W.IsShared)
    return;
  for (const Window::Store &Store : W.Stores) {
    auto Writer = find_if(
        Writers, [&](const HandOver &H) { return H.Store == Store.Access; });
    if (Writer == Writers.end()) {
      if (Writers.size() == caps::MaxComparedAccesses)
        continue;
      Writer = Writers.insert(Writer, {Store.Access, {}});
    }
    Writer->Steps.try_emplace(Id, HandOver::Step{Call.Site, false})
        .first->second.IsPublished |= Store.IsPublished;
  }
}

/// Whether the reader keeps to bytes that the writer did not touch, or may be
/// looking only at what it stored itself.
static bool isPrivate(const WindowAccess &Store, const WindowAccess &Access,
                      const RankPair &Ranks) {
  const bool IsSameSegment =
      Ranks.First.resolve(Store.Owner) == Ranks.Second.resolve(Access.Owner);
  const Answer Overlap =
      IsSameSegment ? overlap(Store, Access, Ranks) : Answer::Unknown;
  if (Overlap == Answer::No)
    return true;
  if (Store.Owner != Access.Owner)
    return false;

  // The reader may make the store too, or one like it on another path, each
  // rank in a slice of its own.
  auto IsSlice = [&](const WindowAccess &Each) {
    return !Each.Bytes ||
           Ranks.First.algebra().traits(Each.Bytes->Begin).Varies ==
               Variance::Differs;
  };
  if (!Store.Known.isCompatible(Ranks.Second, /*AcrossRanks=*/false))
    return IsSlice(Store) && IsSlice(Access) && Overlap != Answer::Yes;
  if (Store.Bytes && Access.Bytes &&
      covers(Ranks.First, *Store.Bytes, *Access.Bytes))
    return Store.Guards.empty() || IsSlice(Access);
  return IsSlice(Access) && Overlap != Answer::Yes;
}

void RmaStoreOutsideEpoch::checkHandOver(const HandOver &Writer,
                                         const SharedAccess &Reader) {
  const WindowAccess &Store = *Writer.Store;
  const WindowAccess &Access = Reader.Access;
  const HandOver::Step *Faulty = nullptr;
  for (const Window::Ordering &O : Reader.Orderings) {
    auto Step = Writer.Steps.find(O.Id);
    if (Step == Writer.Steps.end())
      continue;
    if (Step->second.IsPublished && O.IsImported)
      return;
    Faulty = Faulty ? Faulty : &Step->second;
  }
  if (!Faulty || Store.Window != Access.Window ||
      !anyRanks(Store, Access, [&](const RankPair &Ranks) {
        return (Store.isForeign(Ranks.First) ||
                Access.isForeign(Ranks.Second)) &&
               !isPrivate(Store, Access, Ranks);
      }))
    return;

  const ir::LocationId Ordering = Ctx.Sites.location(Faulty->At);
  Finding F = finding(Ctx.Sites.location(Store.At),
                      formatv("this store to the shared memory of {0} may not "
                              "be visible to another rank, which accesses it "
                              "without a memory synchronization in between",
                              windowName(Store.Window)),
                      {Mistake::Statement, Ordering});
  F.note(Ordering, Faulty->IsPublished
                       ? "this call orders the ranks but not their memory; the "
                         "reader needs MPI_Win_sync after it"
                       : "this call orders the ranks but not their memory; use "
                         "a fence, or MPI_Win_sync before and after it");
  F.note(Ctx.Sites.location(Access.At),
         "another rank accesses the window here");
  propose(Store.At, /*IsPlausible=*/true, std::move(F));
}

void RmaStoreOutsideEpoch::checkUnprotected(const WindowAccess &Local,
                                            const RemoteAccess &Remote) {
  const WindowAccess &Call = Remote.Access;
  if (Local.Window != Call.Window || Local.Phase != Call.Phase ||
      (!Local.IsWrite && !Call.IsWrite))
    return;
  // An opaque guard may be a test of the rank that spares a fixed target.
  if (Call.Owner.isConstant() && !(Local.Guards.empty() && Call.Guards.empty()))
    return;

  Answer Overlap = Answer::No;
  const bool IsFaulty = anyRanks(Local, Call, [&](const RankPair &Ranks) {
    const Integer Self = Ranks.First.resolve(Local.Comm->Rank);
    auto MayBeSelf = [&](const Epochs::Lock &L) {
      return Ranks.First.isEqual(L.Target, Self) != Answer::No;
    };
    if (!mayTarget(Local, Call, Ranks) || any_of(Local.Open.Locks, MayBeSelf))
      return false;
    Overlap = overlap(Local, Call, Ranks);
    // Separate copies of a window are spoilt by updates to any of its bytes.
    return Overlap == Answer::Yes ||
           (Overlap == Answer::Unknown && Local.IsWrite && Call.IsWrite &&
            !Ctx.Code.asksForModel(*Ctx.PC.Function));
  });
  if (!IsFaulty)
    return;

  const ir::LocationId Loc = Ctx.Sites.location(Local.At);
  const ir::LocationId RemoteLoc = Ctx.Sites.location(Call.At);
  Finding F =
      finding(Loc,
              formatv("this {0} the memory of {1} is outside any epoch, and "
                      "nothing orders it with another rank's '{2}'",
                      Local.IsWrite ? "store to" : "load from",
                      windowName(Local.Window), Remote.Callee->Name),
              {Mistake::Statement, RemoteLoc});
  F.note(RemoteLoc,
         formatv("the {0} {1} the same bytes here", Remote.Callee->noun(),
                 Overlap == Answer::Yes ? "reaches" : "may reach"));
  F.note(Loc, "lock the window on this rank around it, or put a barrier "
              "between the two");
  propose(Local.At, /*IsPlausible=*/true, std::move(F));
}

void RmaStoreOutsideEpoch::conclude() {

  for (const HandOver &Writer : Writers)
    for (const SharedAccess &Reader : Readers)
      checkHandOver(Writer, Reader);
  for (const WindowAccess &Local : Unlocked)
    for (const RemoteAccess &Remote : Remotes)
      checkUnprotected(Local, Remote);
}

std::unique_ptr<Check>
mpitidy::createRmaStoreOutsideEpoch(const CheckSetup &Setup) {
  return std::make_unique<RmaStoreOutsideEpoch>(Setup);
}
