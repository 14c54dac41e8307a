//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// portability-mpi-separate-model: code that relies on a window's public and
/// private copies being one. (MPI 4.1, "Memory Model" and "Semantics and
/// Correctness".)
///
//===----------------------------------------------------------------------===//

#include "RankPairs.h"
#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class SeparateModel : public Check {
public:
  using Check::Check;

  void routineCalled(const RoutineCall &, const State &S) override {
    Ending = S.Phase;
  }
  void windowAccessed(const WindowAccess &Access, const Window &W) override;
  void windowTargeted(const WindowAccess &Access,
                      const RoutineCall &Call) override {
    if (Access.Phase && Remotes.size() < caps::MaxComparedAccesses)
      Remotes.push_back({Access, &Call.Callee});
  }
  void windowHandedOver(const Window &W, uint32_t Id,
                        const RoutineCall &Call) override;

private:
  enum Hazard : uint8_t { StoreBesideUpdate, UnpublishedStore, UnimportedLoad };
  /// A local access that is unsafe with the RMA calls of a phase.
  struct LocalAccess {
    WindowAccess Access;
    Hazard Is;
    PhaseId With;
    SiteId Ordering = 0;
  };
  /// A collective, and the phase that it ended.
  struct Boundary {
    SiteId At;
    PhaseId Before;
  };

  void record(LocalAccess Local) {
    if (Local.With && Locals.size() < caps::MaxComparedAccesses)
      Locals.push_back(std::move(Local));
  }
  static const char *formatOf(Hazard Is);
  void conclude() override;
  void check(const LocalAccess &Local, const RemoteAccess &Remote);

  PhaseId Ending = 0;
  DenseMap<uint32_t, Boundary> Boundaries;
  std::vector<LocalAccess> Locals;
  std::vector<RemoteAccess> Remotes;
};

} // namespace

static bool hasExclusiveLock(const WindowAccess &Access) {
  return any_of(Access.Open.Locks,
                [](const Epochs::Lock &L) { return L.IsExclusive; });
}

void SeparateModel::windowAccessed(const WindowAccess &Access,
                                   const Window &W) {
  if (W.IsShared)
    return;
  if (Access.IsWrite && !hasExclusiveLock(Access))
    record({Access, StoreBesideUpdate, Access.Phase});
  for (const Window::Ordering &O : W.Orderings)
    if (auto It = Boundaries.find(O.Id);
        !Access.IsWrite && It != Boundaries.end())
      record({Access, UnimportedLoad, It->second.Before, It->second.At});
}

void SeparateModel::windowHandedOver(const Window &W, uint32_t Id,
                                     const RoutineCall &Call) {
  if (W.IsShared || !Call.Callee.isRendezvous())
    return;
  Boundaries[Id] = {Call.Site, Ending};
  for (const Window::Store &Store : W.Stores)
    if (!Store.IsPublished)
      record({*Store.Access, UnpublishedStore, Id, Call.Site});
}

const char *SeparateModel::formatOf(Hazard Is) {
  switch (Is) {
  case StoreBesideUpdate:
    return "this store to window memory is concurrent with another rank's "
           "'{0}', which the separate memory model forbids even for other "
           "bytes";
  case UnpublishedStore:
    return "this store to window memory is not published before another rank's "
           "'{0}', as the separate memory model requires";
  case UnimportedLoad:
    return "this load of window memory may miss another rank's '{0}' in the "
           "separate memory model";
  }
  llvm_unreachable("unknown hazard");
}

void SeparateModel::check(const LocalAccess &Local,
                          const RemoteAccess &Remote) {
  const WindowAccess &Call = Remote.Access;
  if (Local.Access.Window != Call.Window || Local.With != Call.Phase ||
      (Local.Is != UnpublishedStore && !Call.IsWrite) ||
      (Local.Is != StoreBesideUpdate && !Call.Open.isPassive()) ||
      (Local.Is == StoreBesideUpdate && hasExclusiveLock(Call) &&
       Local.Access.Open.isPassive()))
    return;
  // Concurrent accesses to the same bytes are wrong in either model.
  const Answer Harmless =
      Local.Is == StoreBesideUpdate ? Answer::Yes : Answer::No;
  if (!anyRanks(Local.Access, Call, [&](const RankPair &Ranks) {
        return mayTarget(Local.Access, Call, Ranks) &&
               overlap(Local.Access, Call, Ranks) != Harmless;
      }))
    return;

  const ir::LocationId RemoteLoc = Ctx.Sites.location(Call.At);
  Finding F = finding(Ctx.Sites.location(Local.Access.At),
                      formatv(formatOf(Local.Is), Remote.Callee->Name),
                      {Mistake::Statement, RemoteLoc});
  F.Specificity = -2;
  F.CanBeCause = false;
  F.note(RemoteLoc, formatv("the {0} is here", Remote.Callee->noun()));
  F.note(Ctx.Sites.location(Local.Ordering),
         formatv("this call orders the ranks but not their memory; lock the "
                 "window or call MPI_Win_sync {0} it",
                 Local.Is == UnpublishedStore ? "before" : "after"));
  propose(Local.Access.At, /*IsPlausible=*/true, std::move(F));
}

void SeparateModel::conclude() {
  if (Locals.empty() || Ctx.Code.asksForModel(*Ctx.PC.Function))
    return;
  for (const LocalAccess &Local : Locals)
    for (const RemoteAccess &Remote : Remotes)
      check(Local, Remote);
}

std::unique_ptr<Check> mpitidy::createSeparateModel(const CheckSetup &Setup) {
  return std::make_unique<SeparateModel>(Setup);
}
