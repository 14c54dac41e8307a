//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Monitor.h"

using namespace llvm;
using namespace mpitidy;

void Monitor::unseenCodeRan(SiteId At, bool MayCommunicate, const State &) {
  J.hideOrder();
  J.HasHiddenMessages |= MayCommunicate;
  if (MayCommunicate)
    J.active().noteUnmatched(At);
}

/// The rest of a loop is taken to be like its first iterations. A call that
/// those did not make may have its counterpart anywhere.
void Monitor::routineCalled(const RoutineCall &Call, const State &) {
  Process &P = J.active();
  J.HasAskedRank |= Call.Callee.Does == Effect::CommRank;
  if (!Call.Callee.involvesOthers() || !P.Made.insert(Call.Site).second ||
      !J.IsSkippingCalls)
    return;
  J.HasHiddenMessages = true;
  P.noteUnmatched(Call.Site);
}
