//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Engine/Options.h"
#include "mpi-tidy/IR/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace mpitidy;

static constexpr int64_t MaxRanks = 1 << 20;
static constexpr uint64_t MaxSteps = 1000000000;
/// Each call that is followed takes some of our own stack.
static constexpr uint64_t MaxCallDepth = 64;

Expected<std::vector<int64_t>> mpitidy::parseRanks(StringRef Text) {
  std::vector<int64_t> Ranks;
  for (const StringRef Item : split(Text, ',')) {
    int64_t Size = 0;
    if (Item.trim().getAsInteger(10, Size) || Size < 1 || Size > MaxRanks)
      return createStringError("'" + Item + "' is not a job size from 1 to " +
                               Twine(MaxRanks));
    Ranks.push_back(Size);
  }
  return Ranks;
}

static Error parseFlag(StringRef Text, bool &Flag) {
  const std::optional<bool> Parsed =
      Text == "0" || Text == "1" ? Text == "1" : yaml::parseBool(Text);
  if (!Parsed)
    return createStringError("'" + Text + "' is neither true nor false");
  Flag = *Parsed;
  return Error::success();
}

template <uint64_t Limits::*Field, uint64_t Most>
static Error parseLimit(StringRef Text, AnalysisOptions &O) {
  uint64_t &Limit = O.Budget.*Field;
  if (Text.trim().getAsInteger(10, Limit) || Limit < 1 || Limit > Most)
    return createStringError("'" + Text + "' is not a number from 1 to " +
                             Twine(Most));
  return Error::success();
}

void AnalysisOptions::describe(Encoder &Out) const {
  Out.list(Ranks);
  for (const int64_t Size : Ranks)
    Out.number(Size);
  Out.number(Checks.ReportsLeaksAtFinalize);
  for (const uint64_t Limit :
       {Budget.Steps, Budget.CalleeSteps, Budget.CallDepth, Budget.JobSteps})
    Out.number(Limit);
}

using Parser = Error (*)(StringRef, AnalysisOptions &);
static constexpr std::pair<StringLiteral, Parser> Parsers[] = {
    {RanksOption,
     [](StringRef Text, AnalysisOptions &O) {
       return parseRanks(Text).moveInto(O.Ranks);
     }},
    {AllocatorsOption,
     [](StringRef Text, AnalysisOptions &O) {
       return O.Names.addAllocators(Text);
     }},
    {NoReturnOption,
     [](StringRef Text, AnalysisOptions &O) {
       return O.Names.addNonReturning(Text);
     }},
    {WrappersOption,
     [](StringRef Text, AnalysisOptions &O) {
       return O.Names.addWrappers(Text);
     }},
    {"mpi-tidy.MaxSteps", parseLimit<&Limits::Steps, MaxSteps>},
    {"mpi-tidy.MaxCalleeSteps", parseLimit<&Limits::CalleeSteps, MaxSteps>},
    {"mpi-tidy.MaxCallDepth", parseLimit<&Limits::CallDepth, MaxCallDepth>},
    {"mpi-tidy.MaxJobSteps", parseLimit<&Limits::JobSteps, MaxSteps>},
    {"mpi-handle-leak.AtFinalize",
     [](StringRef Text, AnalysisOptions &O) {
       return parseFlag(Text, O.Checks.ReportsLeaksAtFinalize);
     }},
};

bool mpitidy::isUnknownOption(StringRef Key) {
  const StringRef Owner = Key.split('.').first;
  return (Owner == "mpi-tidy" || is_contained(checkNames(), Owner)) &&
         !is_contained(make_first_range(Parsers), Key);
}

Expected<AnalysisOptions>
mpitidy::parseOptions(function_ref<std::string(StringRef)> LookUp) {
  AnalysisOptions Options;
  for (const auto &[Key, Parse] : Parsers) {
    const std::string Text = LookUp(Key);
    if (Text.empty())
      continue;
    if (Error Problem = Parse(Text, Options))
      return createStringError("invalid value for option '" + Key +
                               "': " + toString(std::move(Problem)));
  }
  return Options;
}
