//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Sites.h"
#include <cassert>

using namespace llvm;
using namespace mpitidy;

SiteId SiteTable::intern(SiteId Caller, const ir::Function &In,
                         const ir::Instruction &I, const Routine *Callee) {
  auto [It, IsNew] = SiteIds.try_emplace({Caller, &I}, Sites.size());
  if (IsNew)
    Sites.push_back({Caller, &In, &I});
  if (Callee)
    Sites[It->second].Callee = Callee;
  return It->second;
}

Spelling SiteTable::spelling(SiteId Call, unsigned Index) const {
  const Site *S = &Sites[Call];
  assert(Call && Index < S->At->Arguments.size() && "no such argument");
  const ir::Argument *Argument = &S->At->Arguments[Index];
  while (S->Caller && Argument->Forwarded != ir::Argument::NotForwarded) {
    const Site &Outer = Sites[S->Caller];
    if (size_t(Argument->Forwarded) >= Outer.At->Arguments.size() ||
        !Outer.At->Arguments[Argument->Forwarded].Name)
      break;
    Argument = &Outer.At->Arguments[Argument->Forwarded];
    S = &Outer;
  }
  return {S->At->Loc, M.text(Argument->Name), Argument, S->In, S->Caller};
}

ir::LocationId SiteTable::location(SiteId Id) const {
  while (Id && !Sites[Id].At->Loc)
    Id = Sites[Id].Caller;
  return Id ? Sites[Id].At->Loc : 0;
}
