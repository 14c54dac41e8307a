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

using namespace llvm;
using namespace mpitidy;

/// Threads cannot share summaries. The values that differ between ranks take
/// over half of the time, and few other checks ask for them.
static size_t partOf(const ProgramCheckEntry &Entry) {
  return Entry.Name != "mpi-collective-mismatch";
}

ProgramChecks::ProgramChecks(const Program &Code,
                             const AnalysisRequest &Request,
                             std::optional<Digest> Key)
    : Code(Code), Request(Request), Key(Key),
      Known(Key ? Request.Cache.find(*Key) : std::nullopt) {
  if (Known ||
      none_of(Code.module().Functions, std::mem_fn(&ir::Function::ReachesMPI)))
    return;
  NumParts = 2;
  Reports.resize(programCheckEntries().size());
}

void ProgramChecks::perform(size_t Part) {
  summary::Summaries Facts(Code);
  summary::Typestate States(Facts, Request.IsComplete);
  for (auto [Entry, Result] : zip_equal(programCheckEntries(), Reports)) {
    if (partOf(Entry) != Part)
      continue;
    Report Found;
    Entry.Run({Entry.Name, Code, Facts, States, Request.IsComplete}, Found);
    Result = std::move(Found);
  }
}

bool ProgramChecks::finish(Report &Findings) {
  FunctionResult All = Known.value_or(FunctionResult());
  bool IsWhole = true;
  for (const std::optional<Report> &Each : Reports) {
    IsWhole &= Each.has_value();
    if (Each)
      append_range(All.Findings, Each->candidates());
  }
  for (const Finding &F : All.Findings)
    Findings.add(F);
  if (Key && IsWhole && !Known)
    Request.Cache.insert(*Key, std::move(All));
  return IsWhole;
}
