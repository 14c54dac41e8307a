//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Context.h"

using namespace llvm;
using namespace mpitidy;

Context::Context(const Program &Code, const RunOptions &Options,
                 const Limits &Budget,
                 function_ref<FollowPolicy(uint32_t)> PolicyOf,
                 Statistics &Stats)
    : Code(Code), Options(Options), Budget(Budget), PolicyOf(PolicyOf),
      Stats(Stats), Sites(Code.module()), Regions(Code.module()),
      Communicators(Math, Options), Layouts(Code.module()) {}

RegionId Context::localRegion(uint32_t Local) {
  // A call through a pointer enters different functions from one site.
  const uint32_t Activation =
      Records.identity(PC.Frame, PC.Function - Code.module().Functions.data());
  return Regions.local(Activation, *PC.Function, Local);
}
