//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Engine/Results.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/IR/Encoding.h"

using namespace llvm;
using namespace mpitidy;

std::optional<FunctionResult> ResultCache::find(Digest Key) {
  const std::scoped_lock Lock(Mutex);
  auto It = Entries.find(Key);
  if (It == Entries.end())
    return std::nullopt;
  It->second.LastUse = ++Time;
  return It->second.Result;
}

void ResultCache::insert(Digest Key, FunctionResult Result) {
  const std::scoped_lock Lock(Mutex);
  HasChanged = true;
  Entries[Key] = {std::move(Result), ++Time};
}

void ResultCache::trim(size_t Size) {
  const std::scoped_lock Lock(Mutex);
  if (Entries.size() <= Size)
    return;
  std::vector<std::pair<uint64_t, Digest>> ByAge;
  ByAge.reserve(Entries.size());
  for (const auto &[Key, E] : Entries)
    ByAge.emplace_back(E.LastUse, Key);
  sort(ByAge);
  for (const Digest Key : make_second_range(drop_end(ByAge, Size)))
    Entries.erase(Key);
}

static void transferCheck(Encoder &Out, StringRef Check) { Out.string(Check); }

static void transferCheck(Decoder &In, StringRef &Check) {
  const auto *Known = find(checkNames(), In.string());
  if (In.require(Known != checkNames().end()))
    Check = *Known;
}

static void transferStatistics(Encoder &Out, const Statistics &Stats) {
  Out.list(Stats);
  for (const auto &[Name, Count] : Stats) {
    Out.string(Name);
    Out.number(Count);
  }
}

static void transferStatistics(Decoder &In, Statistics &Stats) {
  std::vector<uint64_t> Counts;
  In.list(Counts);
  for (uint64_t &Count : Counts) {
    const StringRef Name = In.string();
    In.number(Count);
    Stats[Name.str()] = Count;
  }
}

/// Writes or reads \p R.
template <typename Coder, typename Result>
static void transfer(Coder &C, Result &R) {
  C.choice(R.ToCallers, FollowPolicy::Never);
  transferStatistics(C, R.Stats);
  C.list(R.Findings);
  for (auto &F : R.Findings) {
    transferCheck(C, F.Check);
    C.string(F.Warning.Text);
    C.choice(F.About.Tag, Mistake::Statement);
    C.number(F.Specificity);
    C.number(F.CanBeCause);
    C.number(F.HasOwnCause);
    C.list(F.Involves);
    C.list(F.FormerPlaces);
    C.list(F.Notes);
    for (auto &Note : F.Notes)
      C.string(Note.Text);
    C.list(F.Fixes);
    for (auto &Cure : F.Fixes) {
      C.number(Cure.Old.Length);
      C.string(Cure.New);
      C.number(Cure.ChangesDatatype);
    }
  }
  C.list(R.Seen.Gaps);
  for (auto &G : R.Seen.Gaps) {
    C.choice(G.Kind, GapKind::Last);
    C.string(G.Subject);
  }
  C.list(R.Seen.Unreached);
  C.list(R.Seen.Compared);
  forEachLocationIn(R, [&](auto &Loc) { C.number(Loc); });
}

std::string ResultCache::encode() const {
  Encoder Out;
  Out.list(Entries);
  for (const auto &[Key, E] : Entries) {
    Out.number(Key);
    Out.number(E.LastUse);
    transfer(Out, E.Result);
  }
  return std::move(Out.Bytes);
}

Error ResultCache::decode(StringRef Bytes) {
  Decoder In(Bytes);
  std::vector<std::pair<Digest, Entry>> All;
  In.list(All);
  for (auto &[Key, E] : All) {
    In.number(Key);
    In.number(E.LastUse);
    transfer(In, E.Result);

    Time = std::max(Time, E.LastUse);
  }
  if (!In.succeeded())
    return createStringError("malformed results");
  Entries.insert(All.begin(), All.end());
  return Error::success();
}
