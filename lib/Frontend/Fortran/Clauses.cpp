//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Clauses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mpitidy::fortran;

SmallVector<StringRef> Clause::names() const {
  SmallVector<StringRef> All;
  SplitString(Arguments, All, ",:()%");
  return All;
}

/// Without blanks, \p Words runs on from whatever comes before the clause.
static Clause::Kind classify(StringRef Words) {
  return StringSwitch<Clause::Kind>(Words)
      .EndsWith("threadprivate", Clause::ThreadPrivate)
      .EndsWith("copyprivate", Clause::Broadcast)
      .EndsWith("copyin", Clause::Broadcast)
      .EndsWith("firstprivate", Clause::Copied)
      .EndsWith("lastprivate", Clause::Copied)
      .EndsWith("reduction", Clause::Copied)
      .EndsWith("linear", Clause::Copied)
      .EndsWith("private", Clause::Private)
      .EndsWith("shared", Clause::Shared)
      .EndsWith("default", Clause::Default)
      .EndsWith("if", Clause::If)
      .EndsWith("depend", Clause::Depend)
      .Default(Clause::Other);
}

SmallVector<Clause> mpitidy::fortran::readClauses(StringRef Text) {
  SmallVector<Clause> All;
  size_t Depth = 0, Begin = 0, Open = 0;
  for (auto [At, C] : enumerate(Text)) {
    if (C == '(') {
      Open = Depth ? Open : At;
      ++Depth;
    } else if (C == ')' && Depth > 1) {
      --Depth;
    } else if (C == ')' && Depth) {
      Depth = 0;
      All.push_back(
          {classify(Text.slice(Begin, Open)), Text.slice(Open + 1, At)});
      Begin = At + 1;
    }
  }
  return All;
}
