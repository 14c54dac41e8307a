//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RootAnalysis.h"
#include "InputTrials.h"
#include "mpi-tidy/Checks/Check.h"
#include "mpi-tidy/Dataflow/Dataflow.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/Ranks/Ranks.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// Notices when a function works on MPI's objects together with its caller.
struct ExchangeWatcher : Observer {
  void unknownRequestSettled() override { IsSeen = true; }
  void routineCalled(const RoutineCall &Call, const State &S) override {
    // In a library, most functions destroy some object with a handle deep in
    // it.
    IsSeen |= Call.Callee.has(role::Win) ||
              (Call.Callee.Does == Effect::FreeHandle &&
               S.context().PC.Depth <= caps::MaxFreeingDepth) ||
              Call.Callee.Does == Effect::Finalize;
  }
  void runFinished(const State &S) override {
    IsSeen |= S.Life.Is == Lifecycle::Running ||
              any_of(S.Operations, std::mem_fn(&Operation::isLive)) ||
              any_of(S.Handles, std::mem_fn(&Handle::isLive));
  }

  bool IsSeen = false;
};

struct CallWatcher : Observer {
  void routineCalled(const RoutineCall &Call, const State &) override {
    Reached.insert(&Call.At);
  }

  DenseSet<const ir::Instruction *> Reached;
};

class RootAnalysis {
public:
  RootAnalysis(const Program &Code, uint32_t Root,
               const AnalysisOptions &Settings,
               function_ref<FollowPolicy(uint32_t)> PolicyOf,
               raw_ostream *Trace)
      : Code(Code), Root(Root), Settings(Settings), PolicyOf(PolicyOf),
        Trace(Trace) {}

  FunctionResult runAll();

private:
  bool outlastsShortRun() const;
  void runAlone();
  void runWithFewerCallees();
  void noteCutShort();
  void runAnySize();
  void runSize(int64_t Size);
  void runAnyJob();
  JobOutcome runJob(int64_t Size, Report &Into);
  Trial runWithInputs(int64_t Size, const InputSample &Sample);

  struct Outcome {
    /// The first use of a communicator that needs a size, if there is one.
    const ir::Instruction *Subject = nullptr;
    bool WasStudied = false;
    int64_t SmallestSize = 0;
    bool ComputesWithSize = false;
  };
  Outcome run(const RunOptions &Options);
  std::vector<std::unique_ptr<Check>> createChecks(Context &Ctx,
                                                   bool IsJob) const;

  const Program &Code;
  uint32_t Root;
  const AnalysisOptions &Settings;
  function_ref<FollowPolicy(uint32_t)> PolicyOf;
  raw_ostream *Trace;
  Report Findings;
  Statistics Stats;
  bool IsComplete = true;
  uint64_t MostSteps = 0;
  ExchangeWatcher Exchange;
  CallWatcher Calls;
  InputWatcher Sizes;
  size_t NumInputs = 0;
  bool ComparesRank = false;
  Coverage Seen;
  /// Whether the program picks its peers by the size.
  bool SuitsAnySize = false;
};

} // namespace

std::vector<std::unique_ptr<Check>>
RootAnalysis::createChecks(Context &Ctx, bool IsJob) const {
  std::vector<std::unique_ptr<Check>> Checks;
  for (const CheckEntry &Entry : checkEntries())
    if ((!IsJob || Entry.Runs != CheckEntry::Dataflow) &&
        appliesTo(Entry.Name, Code.function(Root).Dialect))
      Ctx.Observers.push_back(
          Checks.emplace_back(Entry.Create({Entry.Name, Ctx, Settings.Checks}))
              .get());
  return Checks;
}

RootAnalysis::Outcome RootAnalysis::run(const RunOptions &Options) {
  Context Ctx(Code, Options, Settings.Budget, PolicyOf, Stats);
  Ctx.Trace = Trace;
  const auto Checks = createChecks(Ctx, /*IsJob=*/false);
  Ctx.Observers.push_back(&Exchange);
  Ctx.Observers.push_back(&Calls);
  Ctx.Observers.push_back(&Sizes);
  ++Stats["runs"];
  uint64_t Steps = 0;
  const bool Covered = runDataflow(Ctx, Root, Steps);
  MostSteps = std::max(MostSteps, Steps);
  IsComplete &= Covered;
  NumInputs = std::max(NumInputs, Ctx.Inputs.all().size());
  for (const std::unique_ptr<Check> &C : Checks)
    C->finish(Covered, Findings);

  const SizeDemand &Demand = Ctx.Demand;
  ComparesRank |= Demand.ComparesRank;
  SuitsAnySize |= Demand.IsComputedWith || Demand.PicksPeers;
  if (!Demand.Comm)
    return {};
  return {Demand.Comm->FirstUse, Demand.Comm == Ctx.Communicators.subject(),
          Demand.Smallest, Demand.IsComputedWith};
}

void RootAnalysis::runAnySize() {
  const Outcome General = run({});
  if (!General.Subject || General.SmallestSize > caps::MaxTrialSize)
    return;
  const int64_t Count = General.ComputesWithSize ? caps::TrialSizes : 1;
  for (int64_t Step = 0;
       Step != Count && IsComplete && MostSteps <= Settings.Budget.CalleeSteps;
       ++Step)
    run({General.SmallestSize + Step, /*IsTrial=*/true,
         /*IsSmallest=*/Step == 0, General.Subject});
}

void RootAnalysis::runSize(int64_t Size) {
  RunOptions Options;
  Options.Size = Size;
  const Outcome First = run(Options);
  Options.Subject = First.Subject;
  if (First.Subject && !First.WasStudied)
    run(Options);
}

JobOutcome RootAnalysis::runJob(int64_t Size, Report &Into) {
  // A library has many such functions, and their callers get another look.
  Limits Budget = Settings.Budget;
  if (Code.isCalled(Code.function(Root)))
    Budget.JobSteps = std::min(Budget.JobSteps, Budget.CalleeSteps);
  if (Size > caps::MaxJobSize) {
    Seen.Gaps.push_back(
        {GapKind::Ranks, Code.function(Root).Loc,
         "a job of more than " + utostr(caps::MaxJobSize) + " ranks"});
    ++Stats["rank runs stopped by too many ranks"];
    return {};
  }
  Context Ctx(Code, {Size}, Budget, PolicyOf, Stats);
  Ctx.Trace = Trace;
  const auto Checks = createChecks(Ctx, /*IsJob=*/true);
  const JobOutcome Outcome = runRanks(Ctx, Root);
  for (const std::unique_ptr<Check> &C : Checks)
    C->finish(/*IsComplete=*/false, Into);
  for (const JobStop &Stop : Outcome.Stops)
    Seen.Gaps.push_back({GapKind::Ranks,
                         Stop.Loc ? Stop.Loc : Code.function(Root).Loc,
                         Stop.Reason.str()});
  for (const ir::LocationId Call : Outcome.MatchedCalls)
    if (!is_contained(Seen.Compared, Call))
      Seen.Compared.push_back(Call);
  if (!Outcome.Obstacle.empty())
    ++Stats[("rank runs stopped by " + Outcome.Obstacle).str()];
  else
    ++Stats[Outcome.HasFinished ? "rank runs finished"
                                : "rank runs ended by an abort or a fault"];
  return Outcome;
}

Trial RootAnalysis::runWithInputs(int64_t Size, const InputSample &Sample) {
  Limits Budget = Settings.Budget;
  if (!Sizes.HasWindow)
    Budget.JobSteps = std::min(Budget.JobSteps, Budget.CalleeSteps);
  RunOptions Options{Size};
  Options.Inputs = Sample;
  Statistics Ignored;
  Context Ctx(Code, Options, Budget, PolicyOf, Ignored);
  Ctx.Trace = Trace;
  const auto Checks = createChecks(Ctx, /*IsJob=*/true);
  InputWatcher Work;
  Ctx.Observers.push_back(&Work);
  ++Stats["rank runs with chosen inputs"];

  Trial Result;
  Result.IsStopped = !runRanks(Ctx, Root).Obstacle.empty();
  Result.IsAccepted = Work.HasSize;
  for (const InputTable::Input &Each : Ctx.Inputs.all())
    Result.Inputs.push_back(Each.Value);
  Report Found;
  for (const std::unique_ptr<Check> &C : Checks)
    C->finish(/*IsComplete=*/false, Found);
  Result.Found = Found.findings(Code.module());
  for (Finding &F : Result.Found)
    nameInputs(Ctx, F);
  return Result;
}

void RootAnalysis::runAnyJob() {
  std::vector<std::vector<Finding>> BySize;
  auto IsEverywhere = [&](const Finding &F) {
    return all_of(BySize, [&](const std::vector<Finding> &Found) {
      return any_of(Found, [&](const Finding &Other) {
        return Other.About == F.About ||
               (!Other.Involves.empty() && !F.Involves.empty());
      });
    });
  };
  for (int64_t Size = 2; Size <= caps::MaxTrialJobSize; ++Size) {
    Report Found;
    const JobOutcome Outcome = runJob(Size, Found);
    if (Outcome.IsAdmitted && (SuitsAnySize || !Outcome.NeedsMoreRanks))
      BySize.push_back(Found.findings(Code.module()));
    // A program with fixed ranks may be for a larger job than we have tried.
    const bool IsUndecided = !SuitsAnySize && !BySize.empty() &&
                             any_of(BySize.front(), IsEverywhere);
    const bool IsSettled =
        SuitsAnySize ? BySize.size() >= caps::TrialSizes : !BySize.empty();
    const bool IsFutile =
        !Outcome.Obstacle.empty() && (BySize.empty() || BySize.back().empty());
    if (!IsUndecided && (IsSettled || IsFutile))
      break;
  }
  for (const std::vector<Finding> &Found : BySize) {
    bool HasAdded = false;
    for (const Finding &F : Found) {
      const CheckEntry::Scope Runs =
          find_if(checkEntries(), [&](const CheckEntry &E) {
            return E.Name == F.Check;
          })->Runs;
      if (!(SuitsAnySize && Runs == CheckEntry::All) && !IsEverywhere(F))
        continue;
      Findings.add(F);
      HasAdded |= !F.Involves.empty();
    }
    // Larger jobs would tell of the same mistake in other places.
    if (HasAdded)
      break;
  }
}

bool mpitidy::isJob(const Program &Code, uint32_t Root) {
  const ir::Function &F = Code.function(Root);
  // A run from further out may not get here. One from here has a chance if the
  // function finds out by itself which rank it is on.
  const bool AsksRank = any_of(Code.callees(Root), [&](uint32_t Callee) {
    const Routine *R = Code.routine(Callee);
    return R && R->Does == Effect::CommRank;
  });
  return Code.communicates(Root) &&
         (F.IsMain || (F.Communicator ? !Code.isCalledInUnit(F) : AsksRank));
}

bool RootAnalysis::outlastsShortRun() const {
  Limits Budget = Settings.Budget;
  Budget.Steps = caps::ShortRun;
  Statistics Ignored;
  const RunOptions Options;
  Context Ctx(Code, Options, Budget, PolicyOf, Ignored);
  uint64_t Steps = 0;
  return !runDataflow(Ctx, Root, Steps);
}

void RootAnalysis::runAlone() {
  if (Settings.Ranks.empty())
    runAnySize();
  for (const int64_t Size : Settings.Ranks)
    runSize(Size);
}

/// Better to see all of the function itself than a part of it with its callees.
void RootAnalysis::runWithFewerCallees() {
  auto OwnHelpers = [this, Usual = PolicyOf](uint32_t Callee) {
    const ir::Function &F = Code.function(Callee);
    return F.IsHelper && F.Unit == Code.function(Root).Unit
               ? Usual(Callee)
               : FollowPolicy::Never;
  };
  if (none_of(Code.callees(Root), [&](uint32_t Callee) {
        return Code.function(Callee).Tag == ir::Function::Defined &&
               OwnHelpers(Callee) != PolicyOf(Callee);
      }))
    return;
  const SaveAndRestore<function_ref<FollowPolicy(uint32_t)>> Narrowed(
      PolicyOf, OwnHelpers);
  runAlone();
}

void RootAnalysis::noteCutShort() {
  const ir::Function &F = Code.function(Root);
  ++Stats[CutShortCounter];
  Seen.Gaps.push_back({GapKind::Limit, F.Loc, F.Name});
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B)
      if (I.Code == ir::Opcode::Call &&
          I.Operands[0].Tag == ir::Operand::Function &&
          Code.routine(I.Operands[0].Value) && !Calls.Reached.contains(&I))
        Seen.Unreached.push_back(I.Loc);
}

FunctionResult RootAnalysis::runAll() {
  FunctionResult Result;
  // Most of a large program reaches MPI only through its error handler. Such
  // code is treated like that which has nothing to do with MPI.
  const ir::Function &F = Code.function(Root);
  if (!Code.worksWithMPI(Root) && Code.canReturn(Root) && !F.IsMain &&
      outlastsShortRun()) {
    Result.ToCallers = FollowPolicy::Never;
    ++Result.Stats["functions left out: long, and reach MPI only to exit"];
    return Result;
  }
  runAlone();
  if (!IsComplete)
    runWithFewerCallees();
  if (isJob(Code, Root)) {
    if (Settings.Ranks.empty())
      runAnyJob();
    for (const int64_t Size : Settings.Ranks)
      runJob(Size, Findings);
    SmallVector<int64_t> Tried(Settings.Ranks.begin(), Settings.Ranks.end());
    if (Tried.empty())
      append_range(Tried, seq<int64_t>(2, 2 + (SuitsAnySize || ComparesRank
                                                   ? caps::TrialSizes
                                                   : 1)));
    if (F.IsMain && NumInputs && Sizes.HasSize &&
        *max_element(Tried) <= caps::MaxJobSize)
      tryInputs(
          Tried, NumInputs, Sizes.HasWindow,
          [this](int64_t Size, const InputSample &Sample) {
            return runWithInputs(Size, Sample);
          },
          Findings);
  }
  ++Stats["functions analysed"];
  if (!IsComplete)
    noteCutShort();
  Result.Seen = std::move(Seen);
  Result.Findings = Findings.candidates();
  Result.Stats = std::move(Stats);
  if (MostSteps > Settings.Budget.CalleeSteps)
    Result.ToCallers = FollowPolicy::Never;
  else if (MostSteps > caps::ShortRun && !Exchange.IsSeen)
    Result.ToCallers = FollowPolicy::IfCallerHasState;
  return Result;
}

FunctionResult mpitidy::analyzeRoot(
    const Program &Code, uint32_t Root, const AnalysisOptions &Options,
    function_ref<FollowPolicy(uint32_t)> PolicyOf, raw_ostream *Trace) {
  return RootAnalysis(Code, Root, Options, PolicyOf, Trace).runAll();
}
