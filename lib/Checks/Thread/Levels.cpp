//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// portability-mpi-thread-level: a program with threads asks for none, or does
/// not look at the level that it gets. (MPI 4.1, "Initialization" in "MPI and
/// Threads".)
///
//===----------------------------------------------------------------------===//

#include "Levels.h"
#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Concurrency.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

StringRef mpitidy::levelName(constant::ThreadLevel Level) {
  return find_if(constant::numbers(),
                 [&](const auto &Named) {
                   return Named.first.starts_with("MPI_THREAD") &&
                          Named.second == Level;
                 })
      ->first;
}

std::optional<LevelRequest> mpitidy::findLevel(uint32_t Function,
                                               Summaries &Facts) {
  const std::vector<ir::Function> &Functions = Facts.Code.module().Functions;
  BitVector Callers(Functions.size());
  Callers.set(Function);
  Callers = Facts.Calls.withCallers(std::move(Callers));
  const bool HasSeveralMains =
      count_if(Functions, std::mem_fn(&ir::Function::IsMain)) > 1;

  std::optional<LevelRequest> Highest;
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    if (R->Does == Effect::OpenSession)
      return std::nullopt;
    if (R->Does != Effect::Initialize ||
        (Functions[Call.Function].IsMain && HasSeveralMains &&
         !Callers.test(Call.Function)))
      continue;
    const std::optional<int64_t> Level =
        R->has(role::ThreadLevel) ? Facts.Graph.constant(Facts.Graph.argument(
                                        Call, *R, role::ThreadLevel))
                                  : constant::Single;
    if (!Level || *Level < constant::Single || *Level > constant::Multiple)
      return std::nullopt;
    if (!Highest || *Level > Highest->Level)
      Highest = {Call, R, constant::ThreadLevel(*Level)};
  }
  return Highest;
}

/// Whether the level that the call gives goes to a local that nothing else
/// names.
static bool isIgnored(Point Init, Summaries &Facts) {
  const ir::Instruction &Call = Facts.Paths.at(Init);
  const ir::Operand Provided = Call.Operands.back();
  auto Names = [&](const ir::Instruction &I) {
    const bool OnlyWrites = is_contained(
        {ir::Opcode::Begin, ir::Opcode::End, ir::Opcode::Store}, I.Code);
    return &I != &Call &&
           any_of(drop_begin(I.Operands, OnlyWrites), [&](ir::Operand O) {
             return O.Tag == Provided.Tag && O.Value == Provided.Value;
           });
  };
  return Provided.Tag == ir::Operand::Local &&
         none_of(Facts.Code.function(Init.Function).Blocks,
                 [&](const ir::Block &B) { return any_of(B, Names); }) &&
         none_of(Facts.RoutineCalls, [](const auto &Each) {
           return Each.second->Name == "MPI_Query_thread";
         });
}

void mpitidy::findUncheckedLevels(const ProgramCheckSetup &Setup,
                                  Report &Findings) {
  Summaries &Facts = Setup.Facts;
  const Concurrency Threads(Facts);
  DenseSet<uint32_t> Seen;
  for (const Point Start : Threads.starts()) {
    const std::optional<LevelRequest> Asked =
        Seen.insert(Start.Function).second ? findLevel(Start.Function, Facts)
                                           : std::nullopt;
    if (!Asked ||
        (Asked->Level != constant::Single && !isIgnored(Asked->Where, Facts)))
      continue;
    Finding F = findingAt(
        Setup.Name, Asked->Where,
        formatv(Asked->Level == constant::Single
                    ? "'{0}' asks for a single thread, but the program has "
                      "more; ask for MPI_THREAD_FUNNELED{1}"
                    : "'{0}' may provide less than {1}, but the program never "
                      "looks at what it gets",
                Asked->Callee->Name,
                Asked->Level == constant::Single ? ""
                                                 : levelName(Asked->Level)),
        Facts);
    F.Specificity = Mistake::Unimportant;
    F.CanBeCause = false;
    Findings.add(F.note(Facts.Paths.at(Start).Loc, "threads start here"));
  }
}
