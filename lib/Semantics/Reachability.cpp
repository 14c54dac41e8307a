//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What escapes to code that we cannot see, and what nothing refers to.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Observer.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

void State::untrack(Operation &Op) {
  if (Op.isLive()) {
    notify(*this, &Observer::requestSettled, Op);
    notify(*this, &Observer::handleSettled, Op.Created);
  }
  Op.Is = Operation::Untracked;
  MayHaveGarbage = true;
}

void State::untrack(Handle &H) {
  if (H.isLive())
    notify(*this, &Observer::handleSettled, H.Created.At);
  H.Is = Handle::Untracked;
}

void State::lose(Operation &Op, LossCause Cause, SiteId At) {
  assert(Op.Is == Operation::Active && "only an active operation can be lost");
  notify(*this, &Observer::requestLost, Op, Cause, At, *this);
  Op.Is = Operation::Lost;
  Op.Changed = At;
}

/// If requests survive a call, so may the flags that tell of them, and the
/// program knows more than we do.
SymbolId State::newVersion(bool SparesRequests) const {
  const bool Survives =
      SparesRequests && any_of(Operations, std::mem_fn(&Operation::isLive));
  return Ctx->Math.createSymbol(Survives ? Origin::Merged : Origin::Unseen);
}

void State::forget(RegionId Id, LostValues &Lost, bool SparesRequests) {
  Contents &C = mutableContents(Id);
  auto IsSpared = [&](const Cell &Held) {
    return SparesRequests && Held.Content.Tag == Value::Request &&
           Held.isScalar();
  };
  // A handle under a later write may not be there any more.
  SmallVector<Cell, 4> Spared;
  for (Cell &Held : C.Cells) {
    LostValues Ignored;
    if (IsSpared(Held) &&
        C.read(Known, Held.Where, Ignored).isSameAs(Held.Content)) {
      Spared.push_back(Held);
      Held.Content = Value::unknown();
    }
  }
  C.reset(Value::unknown(newVersion(SparesRequests)), Lost);
  C.Cells.append(Spared);
}

void State::escape(const Value &V, bool SparesRequests) {
  escapeAll({V}, SparesRequests);
}

void State::escapeAll(LostValues Lost, bool SparesRequests) {
  SmallDenseSet<RegionId, 8> Seen;
  while (!Lost.empty()) {
    const Value V = Lost.pop_back_val();
    if (V.Tag == Value::Request) {
      if (Operation *Op = operation(V.Id)) {
        // Whoever completes it fills the buffer.
        const bool WillReceive = Op->isLive();
        untrack(*Op);
        if (WillReceive)
          clobber(Op->Buffer, Op->Bytes, Origin::Received);
      }
      continue;
    }
    if (V.Tag == Value::Handle) {
      if (Handle *H = handle(V))
        untrack(*H);
      if (const Window *W = window(V))
        Windows.erase(W);
      continue;
    }
    if (V.Tag != Value::Pointer || !contents(V.Id) ||
        Ctx->Regions[V.Id].IsConstant || !Seen.insert(V.Id).second)
      continue;
    // Code can copy a request without knowing, once the type is erased.
    forget(V.Id, Lost, SparesRequests && !V.Pointee);
    mutableContents(V.Id).HasEscaped = true;
  }
}

void State::expose(const Value &Address, std::optional<Integer> Bytes,
                   bool IsReadOnly) {
  const Value Pointer = asPointer(Address);
  if (Pointer.Tag != Value::Pointer)
    return;
  LostValues Lost;
  if (const Contents *C = contents(Pointer.Id))
    for (const Cell &Held : C->Cells)
      if (Held.Content.isReference() &&
          (!Bytes ||
           Held.Where.overlaps(Known, extent(Pointer, *Bytes)) != Answer::No))
        Lost.push_back(Held.Content);
  escapeAll(std::move(Lost));
  if (!IsReadOnly)
    clobber(Pointer, Bytes, Origin::Unseen);
}

void State::runUnseenCode(bool SparesRequests, bool IsSilent) {
  LostValues Lost;
  ExternalVersion = newVersion(SparesRequests);
  if (!SparesRequests)
    HolderVersion = ExternalVersion;
  auto IsExposed = [&](const Region &R) {
    return !R.IsConstant && !(SparesRequests && R.HoldsRequests);
  };
  for (const RegionId Id : to_vector(regions())) {
    const Region &R = Ctx->Regions[Id];
    if (Ctx->Results.contains(Id) && !contents(Id)->HasEscaped)
      continue;
    // It may still write through a pointer that it reads there.
    if (IsSilent && R.IsSetWithMPI && !R.HoldsRequests &&
        none_of(contents(Id)->Cells,
                [](const Cell &C) { return C.Content.Tag == Value::Pointer; }))
      continue;
    if (IsExposed(R) && (R.isExternal() || contents(Id)->HasEscaped))
      forget(Id, Lost, SparesRequests);
  }
  erase_if(Memory, [&](const auto &Entry) {
    const Region &R = Ctx->Regions[Entry.first];
    return R.isExternal() && IsExposed(R) && Entry.second->Cells.empty();
  });
  escapeAll(std::move(Lost), SparesRequests);
  erase_if(Windows, [](const Window &W) { return W.Foreign; });
  erase_if(Claims, [](const Claim &C) {
    return C.Lasts != Claim::Forever &&
           (!C.Op || C.Lasts == Claim::UntilSynchronization);
  });
  // After MPI_Finalize, it may well be what ends the process.
  if (Life.Is == Lifecycle::NotStarted || Life.Is == Lifecycle::Finalized)
    Life = {};
  Life.MayHaveEnded = true;

  // It may order the ranks and their memory in any way.
  Phase = LastCollective = 0;
  for (Window &W : Windows) {
    W.Orderings.clear();
    if (W.IsShared)
      W.Stores.clear();
  }
}

void State::untrackExposed(Value::Kind Kind) {
  LostValues Lost;
  for (const auto &[Id, C] : Memory)
    if (Ctx->Regions[Id].isExternal() || C->HasEscaped)
      for (const Cell &Held : C->Cells)
        if (Held.Content.Tag == Kind)
          Lost.push_back(Held.Content);
  escapeAll(std::move(Lost));
}

void State::dropLostHandles(const DenseSet<HandleId> &Held, LossCause Cause,
                            const ir::Instruction *At) {
  for (Handle &H : Handles) {
    if (Held.contains(H.Id) || !H.isLive())
      continue;
    if (At)
      notify(*this, &Observer::handleLeaked, H, Cause, Ctx->siteOf(*At), *this);
    else
      untrack(H);
  }
  erase_if(Handles, [&](const Handle &H) { return !Held.contains(H.Id); });
  erase_if(Windows,
           [&](const Window &W) { return !W.Foreign && !Held.contains(W.Id); });
}

void State::collectGarbage(LossCause Cause, const ir::Instruction *At) {
  const bool MayLoseObject = std::exchange(MayHaveGarbage, false) &&
                             (!Operations.empty() || !Handles.empty());
  if (!MayLoseObject && NewRegions < caps::MaxNewRegions)
    return;
  NewRegions = 0;
  SmallDenseSet<RegionId, 16> Reached;
  // Operations and other objects draw their identities from one pool.
  DenseSet<uint32_t> Held, StartedElsewhere;
  SmallVector<const Contents *, 32> Work;
  auto Visit = [&](const Value &V) {
    if (V.StartedElsewhere)
      StartedElsewhere.insert(V.StartedElsewhere);
    if (V.Tag == Value::Request || V.Tag == Value::Handle)
      Held.insert(V.Id);
    if (V.Tag == Value::Pointer && Ctx->Regions[V.Id].Tag == Region::Heap &&
        contents(V.Id) && Reached.insert(V.Id).second)
      Work.push_back(contents(V.Id));
  };
  for (const auto &[Id, C] : Memory)
    if (!C->Cells.empty() &&
        (C->HasEscaped || Ctx->Regions[Id].Tag != Region::Heap))
      Work.push_back(C.get());
  for_each(make_second_range(Temps), Visit);
  while (!Work.empty())
    for (const Cell &C : Work.pop_back_val()->Cells)
      Visit(C.Content);

  for (Operation &Op : Operations) {
    if (!Op.isLive() || Held.contains(Op.Id))
      continue;
    if (At && Op.Is == Operation::Active) {
      lose(Op, Cause, Ctx->siteOf(*At));
      continue;
    }
    if (At)
      notify(*this, &Observer::requestLeaked, Op, Cause, Ctx->siteOf(*At),
             *this);
    Op.Is = Operation::Untracked;
  }
  dropLostHandles(Held, Cause, At);
  erase_if(Claims,
           [&](const Claim &C) { return C.Op && !Held.contains(C.Op); });
  // A region that MPI still uses must not give its identity to a new one.
  for (const Claim &C : Claims)
    Reached.insert(C.On->Region);
  for (const Operation &Op : Operations)
    if (Op.Buffer.Tag == Value::Pointer)
      Reached.insert(Op.Buffer.Id);
  for (const Window &W : Windows)
    for (const Window::Piece &P : W.Memory)
      Reached.insert(P.Region);
  erase_if(Operations, [&](const Operation &Op) {
    return !Held.contains(Op.Id) && !StartedElsewhere.contains(Op.Id);
  });
  erase_if(Memory, [&](const auto &Entry) {
    return Ctx->Regions[Entry.first].Tag == Region::Heap &&
           (!Entry.second->HasEscaped || Entry.second->Cells.empty()) &&
           !Reached.contains(Entry.first);
  });
}
