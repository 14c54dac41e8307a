//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Scan.h"
#include "Scan/Programs.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mpitidy;

namespace {
/// A file with several jobs counts under the last of these that applies.
enum class Outcome : uint8_t { Skipped, Checked, Failed };
} // namespace

static std::string cacheFolder(const CompileJob &J) {
  if (SmallString<128> Folder; J.Database.empty())
    return sys::path::cache_directory(Folder) ? (Folder + "/mpi-tidy").str()
                                              : "";
  return (sys::path::parent_path(J.Database) + "/.cache/mpi-tidy").str();
}

static Cache cacheFor(const CompileJob &J, const ScanOptions &Options) {
  return {Options.CacheFolder ? *Options.CacheFolder : cacheFolder(J),
          Options.Memory};
}

/// Fills in the units of the jobs in \p Order, but none whose record is
/// damaged.
static void fillUnits(ArrayRef<CompileJob> Jobs, std::vector<size_t> Order,
                      MutableArrayRef<std::optional<UnitRecord>> Records,
                      const ScanOptions &Options, Workers &Pool,
                      Snapshot &Files,
                      MutableArrayRef<std::optional<Unit>> Units) {
  // While an edited file is parsed, the other threads decode the rest.
  auto IsKnown = [&](size_t Index) { return Records[Index].has_value(); };
  const size_t NumStale = Order.size() - count_if(Order, IsKnown);
  sort(Order, [&](size_t A, size_t B) {
    return std::pair(IsKnown(A), A) < std::pair(IsKnown(B), B);
  });

  MapVector<Translator *, std::vector<const CompileCommand *>> Plans;
  for (const size_t Index : ArrayRef(Order).take_front(NumStale))
    Plans[Jobs[Index].Reader.get()].push_back(&Jobs[Index].Command);
  for (const auto &[Reader, Planned] : Plans)
    Reader->plan(Planned, Files);

  std::mutex Terminal;
  size_t Started = 0;
  auto Load = [&](size_t Index) -> std::optional<Unit> {
    const CompileJob &J = Jobs[Index];
    if (std::optional<UnitRecord> Record =
            std::exchange(Records[Index], std::nullopt))
      return recallUnit(J, std::move(*Record));
    if (Options.ShowProgress) {
      const std::scoped_lock Lock(Terminal);
      errs() << "\r\033[K[" << ++Started << '/' << NumStale << "] "
             << sys::path::filename(J.Command.Filename);
    }
    return compileUnit(J, cacheFor(J, Options), Files);
  };
  Pool.run(
      Order.size(),
      [&](size_t Next) { Units[Order[Next]] = Load(Order[Next]); },
      [&](size_t Next) {
        Units[Order[Next]] = crashedUnit(Jobs[Order[Next]]);
      });
}

static std::vector<Unit> loadUnits(ArrayRef<CompileJob> Jobs,
                                   const ScanOptions &Options, Workers &Pool) {
  Snapshot Files(*Options.Files);
  std::vector<std::optional<UnitRecord>> Records(Jobs.size());
  Pool.run(
      Jobs.size(),
      [&](size_t Index) {
        Records[Index] =
            findRecord(Jobs[Index], cacheFor(Jobs[Index], Options), Files);
      },
      [](size_t) {});

  // A second round parses what could not be decoded.
  std::vector<std::optional<Unit>> Loaded(Jobs.size());
  while (true) {
    std::vector<size_t> Missing;
    copy_if(seq(Jobs.size()), std::back_inserter(Missing),
            [&](size_t Index) { return !Loaded[Index]; });
    if (Missing.empty())
      break;
    fillUnits(Jobs, std::move(Missing), Records, Options, Pool, Files, Loaded);
  }

  std::vector<Unit> Units;
  Units.reserve(Jobs.size());
  for (auto [J, Each] : zip_equal(Jobs, Loaded)) {
    Unit &U = Units.emplace_back(std::move(*Each));
    if (Options.ExcusesUnlisted && !J.IsListed && U.HasErrors &&
        !U.HasCrashed) {
      U = {};
      U.SkipReason =
          "this configuration does not build it, and it does not parse";
    }
  }
  return Units;
}

/// Sorts the units of one build by what they may be linked with.
static std::vector<LinkSet> divide(const LinkSet &Build,
                                   const ScanOptions &Options) {
  std::vector<LinkSet> Sets;
  bool IsComplete = Options.IsWholeProgram, LacksUnits = false;
  for (auto [J, U] : zip_equal(Build.Jobs, Build.Units)) {
    IsComplete &= U->Code && !U->HasErrors && J->IsBuildComplete &&
                  none_of(U->Code->Gaps, [](const ir::Gap &G) {
                    return G.Kind == GapKind::Function;
                  });
    LacksUnits |= !U->Code || (!J->Database.empty() && !J->IsBuildComplete);
    if (!U->Code)
      continue;
    auto Set = find_if(Sets, [&, &U = U](const LinkSet &Other) {
      return Options.IsWholeProgram && *Other.Units.front()->Code == *U->Code;
    });
    if (Set == Sets.end())
      Set = Sets.emplace(Set);
    Set->Jobs.push_back(J);
    Set->Units.push_back(U);
  }
  for (LinkSet &Set : Sets) {
    Set.IsComplete = IsComplete && Sets.size() == 1;
    Set.LacksUnits = LacksUnits || Sets.size() > 1;
  }
  return Sets;
}

static void checkBuild(const LinkSet &Build, const ScanOptions &Options,
                       Workers &Pool, std::vector<Diagnostics> &Found,
                       AnalysisRecord &Record) {
  const Cache Store = cacheFor(*Build.Jobs.front(), Options);
  // Projects without a database share a folder.
  const CompileJob &First = *Build.Jobs.front();
  const std::string ResultsKey =
      "results" + (First.Database.empty() ? First.Command.Directory : "");
  ResultCache Results;

  consumeError(Results.decode(Store.read(ResultsKey).value_or("")));
  for (const LinkSet &Set : divide(Build, Options))
    Found.push_back(checkPrograms(Set, Results, Pool, Options, Record));
  Results.trim(caps::MaxCachedResults);
  if (Results.hasChanged())
    Store.write(ResultsKey, Results.encode());
  Store.prune();
}

static void countFiles(ArrayRef<CompileJob> Jobs, ArrayRef<Unit> Units,
                       std::vector<Diagnostics> &Found, ScanResult &All) {
  std::map<StringRef, Outcome> Files;
  for (auto [J, U] : zip_equal(Jobs, Units)) {
    if (!J.IsSelected && !U.HasCrashed) {
      All.OutOfView += U.HasErrors;
      if (U.HasErrors)
        All.Omitted.insert({GapKind::File,
                            "it does not parse, so some calls into it were not "
                            "followed; name it to see the errors",
                            J.Command.Filename});
      continue;
    }
    Found.push_back(U.Errors);
    All.LacksMPI |= U.LacksMPI;
    Outcome &End = Files[J.Command.Filename];
    if (!U.SkipReason.empty())
      All.Omitted.insert({GapKind::File, U.SkipReason, J.Command.Filename});
    else
      End = std::max(End, U.HasErrors || U.HasCrashed ? Outcome::Failed
                                                      : Outcome::Checked);
  }
  All.Checked = count(make_second_range(Files), Outcome::Checked);
  All.Failed = count(make_second_range(Files), Outcome::Failed);
  All.Skipped = count(make_second_range(Files), Outcome::Skipped);
}

ScanResult mpitidy::scan(ArrayRef<CompileJob> Jobs,
                         const ScanOptions &Options) {
  ScanResult All;
  Workers Pool(Options.Threads);
  std::vector<Unit> Units = loadUnits(Jobs, Options, Pool);
  if (Options.ShowProgress)
    errs() << "\r\033[KAnalysing";

  MapVector<StringRef, LinkSet> Builds;
  raw_string_ostream IR(All.IR);
  for (auto [J, U] : zip_equal(Jobs, Units)) {
    Builds[J.Database].Jobs.push_back(&J);
    Builds[J.Database].Units.push_back(&U);
    if (Options.DumpIR && J.IsSelected && U.Code)
      ir::print(*U.Code, IR << "; " << J.Command.Filename << '\n');
  }
  std::vector<Diagnostics> Found;
  AnalysisRecord Record;
  for (const LinkSet &Build : make_second_range(Builds))
    checkBuild(Build, Options, Pool, Found, Record);
  if (Options.ShowProgress)
    errs() << "\r\033[K";

  All.Stats = std::move(Record.Stats);
  All.Trace = std::move(Record.Trace);
  All.Calls = Record.Seen.counts();
  All.Omitted = Record.Seen.gaps();
  countFiles(Jobs, Units, Found, All);
  if (All.Checked && !All.Failed && !Record.Seen.hasSeenMPI())
    All.Omitted.insert({GapKind::NoMPI});
  All.Found = merge(Found);
  // A faulty NOLINT block is an error that only a finding brings to light.
  if (!All.Failed && any_of(All.Found, isFailure))
    All.Failed = 1;
  return All;
}
