//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Registry.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitidy;

ArrayRef<CheckEntry> mpitidy::checkEntries() {
  static constexpr CheckEntry Entries[] = {
#define CHECK(NAME, CLASS, SCOPE, INPUTS)                                      \
  {NAME, create##CLASS, CheckEntry::SCOPE, CheckEntry::INPUTS},
#include "mpi-tidy/Checks/Checks.def"
  };
  return Entries;
}

ArrayRef<ProgramCheckEntry> mpitidy::programCheckEntries() {
  static constexpr ProgramCheckEntry Entries[] = {
#define PROGRAM_CHECK(NAME, FUNCTION) {NAME, FUNCTION},
#include "mpi-tidy/Checks/Checks.def"
  };
  return Entries;
}

ArrayRef<StringLiteral> mpitidy::checkNames() {
  static const std::vector<StringLiteral> Names = [] {
    std::vector<StringLiteral> All = {
#define CHECK(NAME, CLASS, SCOPE, INPUTS) NAME,
#define PROGRAM_CHECK(NAME, FUNCTION) NAME,
#include "mpi-tidy/Checks/Checks.def"
    };
    sort(All);
    All.erase(unique(All), All.end());
    return All;
  }();
  return Names;
}

bool mpitidy::appliesTo(StringRef Check, Conventions Dialect) {
  // An object is never unset, its copies never go stale, and a second free does
  // nothing.
  return !Dialect.CollectsObjects ||
         !is_contained({"mpi-handle-lifetime", "mpi-request-array-bounds",
                        "mpi-request-stale-copy", "mpi-request-uninitialized"},
                       Check);
}
