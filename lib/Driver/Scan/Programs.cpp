//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Programs.h"
#include "Scan/Replay.h"
#include "mpi-tidy/Driver/Configuration.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/IR/Linker.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace mpitidy;

namespace {

/// The linked units. Of those that have the same IR, one stands for all.
struct Linked {
  explicit Linked(const LinkSet &Set);

  bool isReadBySelection(ir::LocationId Loc) const;
  bool concernsSelection(const Finding &F, bool IsIndependent) const;

  ir::Module M;
  std::vector<const CompileJob *> Jobs;
  std::vector<Unit *> Units;
  BitVector IsSelected;
  Digest Whole = 0;
};

} // namespace

Linked::Linked(const LinkSet &Set) {
  std::vector<ir::Module> Modules;
  // A source that is built twice would otherwise make its functions ambiguous.
  std::set<std::pair<StringRef, uint64_t>> Seen;
  for (auto [J, U] : zip_equal(Set.Jobs, Set.Units)) {
    if (!Seen.emplace(J->Command.Filename, U->Digest).second)
      continue;
    Modules.push_back(std::move(*U->Code));
    Whole = stable_hash_combine(Whole, U->Digest);
    Jobs.push_back(J);
    Units.push_back(U);
    IsSelected.push_back(J->IsSelected);
  }
  M = ir::link(std::move(Modules));
}

bool Linked::isReadBySelection(ir::LocationId Loc) const {
  const std::string File = absolutePath(M.text(M.Locations[Loc].File),
                                        Jobs[M.unitOf(Loc)]->Command.Directory);
  return Loc && any_of(Units, [&](const Unit *U) {
           return any_of(U->Inputs, [&](const Input &Each) {
             return sys::path::filename(Each.Path) ==
                        sys::path::filename(File) &&
                    sys::fs::equivalent(Each.Path, File);
           });
         });
}

/// A change to one file can cause a finding that lies wholly in others.
bool Linked::concernsSelection(const Finding &F, bool IsIndependent) const {
  return !IsIndependent || isReadBySelection(F.Warning.Loc) ||
         isReadBySelection(F.Declaration) ||
         any_of(F.Notes, [&](const Message &Note) {
           return IsSelected.test(M.unitOf(Note.Loc));
         });
}

Diagnostics mpitidy::checkPrograms(const LinkSet &Set, ResultCache &Results,
                                   Workers &Pool, const ScanOptions &Settings,
                                   AnalysisRecord &Record) {
  Linked All(Set);
  std::vector<AnalysisOptions> Options;
  Options.reserve(All.Jobs.size());
  for (const CompileJob *J : All.Jobs)
    Options.push_back(analysisOptions(J->Options));
  auto Schedule = [&](auto... Arguments) { Pool.run(Arguments...); };
  const AnalysisOutcome Outcome = analyze(
      All.M,
      {Options, Results,
       All.IsSelected.all() ? std::nullopt : std::optional(All.IsSelected),
       Set.IsComplete, Set.LacksUnits, Schedule, Settings.Traced, All.Whole});
  Record.Trace += Outcome.Trace;
  Record.Seen.add(All.M, All.Jobs, Outcome.Seen);

  for (const auto &[Name, Count] : Outcome.Stats)
    Record.Stats[Name] += Count;
  for (const uint32_t Id : Outcome.Crashed) {
    const ir::Function &F = All.M.Functions[Id];
    All.Units[F.Unit]->HasCrashed = true;
    All.Units[F.Unit]->Errors.push_back(
        failure("mpi-tidy crashed on '" + F.Name + "' in '" +
                All.Jobs[F.Unit]->Command.Filename + "'"));
  }
  if (Outcome.HasCrashedOnWhole) {
    All.Units.front()->HasCrashed = true;
    All.Units.front()->Errors.push_back(
        failure("mpi-tidy crashed on the program that has '" +
                All.Jobs.front()->Command.Filename + "' in it"));
  }
  std::vector<Finding> Shown;
  for (auto [Index, F] : enumerate(Outcome.Findings)) {
    if (!All.concernsSelection(F, Outcome.IsIndependent.test(Index)))
      continue;
    Shown.push_back(F);
    // As in clang-tidy, code that does not compile is not rewritten.
    if (All.Units[All.M.unitOf(F.Warning.Loc)]->HasErrors)
      Shown.back().Fixes.clear();
  }
  return replay(Shown, All.M, All.Jobs, Settings.Files);
}
