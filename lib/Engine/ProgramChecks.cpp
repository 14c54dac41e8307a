//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgramChecks.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Summaries.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/StableHashing.h"

using namespace llvm;
using namespace mpitidy;

/// Threads cannot share summaries. The values that differ between ranks take
/// over half of the time, and few other checks ask for them.
static size_t partOf(const ProgramCheckEntry &Entry) {
  return Entry.Name != "mpi-collective-mismatch";
}

/// A lower limit on steps is for long runs, and leaves the summaries alone.
static size_t roomForValues(ArrayRef<AnalysisOptions> Options) {
  uint64_t Steps = Limits().Steps;
  for (const AnalysisOptions &Each : Options)
    Steps = std::max(Steps, Each.Budget.Steps);
  return std::min<uint64_t>(
      SaturatingMultiply<uint64_t>(Steps, caps::ValueNodesPerStep), INT32_MAX);
}

ProgramChecks::ProgramChecks(const Program &Code,
                             const AnalysisRequest &Request,
                             std::optional<Digest> Units)
    : Code(Code), Request(Request), MaxNodes(roomForValues(Request.Options)),
      Key(Units ? std::optional(
                      stable_hash_combine(*Units, Request.IsComplete, MaxNodes))
                : std::nullopt),
      Known(Key ? Request.Cache.find(*Key) : std::nullopt) {
  if (Known ||
      none_of(Code.module().Functions, std::mem_fn(&ir::Function::ReachesMPI)))
    return;
  // Without a scheduler, a second set of summaries would gain nothing.
  NumParts = Request.Schedule ? 2 : 1;
  Starved.resize(NumParts);
  Reports.resize(programCheckEntries().size());
}

void ProgramChecks::perform(size_t Part) {
  summary::Summaries Facts(Code, MaxNodes);
  summary::Typestate States(Facts, Request.IsComplete);
  for (auto [Entry, Result] : zip_equal(programCheckEntries(), Reports)) {
    if (partOf(Entry) % NumParts != Part)
      continue;
    Report Found;
    Entry.Run({Entry.Name, Code, Facts, States, Request.IsComplete}, Found);
    Result = std::move(Found);
  }
  Starved[Part] = Facts.Graph.starved();
}

bool ProgramChecks::finish(FunctionResult &All) {
  All = Known.value_or(FunctionResult());
  bool IsWhole = true;
  for (const std::optional<Report> &Each : Reports) {
    IsWhole &= Each.has_value();
    if (Each)
      append_range(All.Findings, Each->candidates());
  }
  std::set<uint32_t> CutShort;
  for (const std::set<uint32_t> &Each : Starved)
    CutShort.insert(Each.begin(), Each.end());
  for (const uint32_t Id : CutShort) {
    const ir::Function &F = Code.function(Id);
    All.Seen.Gaps.push_back({GapKind::Limit, F.Loc, F.Name});
    ++All.Stats[CutShortCounter];
  }
  if (Key && IsWhole && !Known)
    Request.Cache.insert(*Key, All);
  return IsWhole;
}
