//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides which functions are analysed and when, and reuses earlier results.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Engine/Analysis.h"
#include "Fingerprints.h"
#include "Fixes.h"
#include "ProgramChecks.h"
#include "RootAnalysis.h"

#include "mpi-tidy/Checks/Registry.h"

#include "mpi-tidy/Summaries/Traits.h"

#include "mpi-tidy/Summaries/WindowFields.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/Sequence.h"
#include <future>
#include <mutex>
#include <set>

using namespace llvm;
using namespace mpitidy;

namespace {

/// Analyses some functions and their callees, each as the root of its own runs.
class Schedule {
public:
  Schedule(const Program &Code, ArrayRef<uint32_t> Wanted,
           const AnalysisRequest &Request);

  /// Has \p Whole performed beside them.
  void run(ProgramChecks Whole, Report &Findings, AnalysisOutcome &Outcome);
  std::vector<uint32_t> rootsWithFindings() const;

private:
  struct Task {
    uint32_t Root = 0;
    /// How many functions call each other with it.
    size_t CycleSize = 1;
    std::promise<FollowPolicy> Verdict;
    std::shared_future<FollowPolicy> ToCallers = Verdict.get_future();
    /// Nothing after a crash.
    std::optional<FunctionResult> Result;
    std::string Trace;
  };

  void perform(size_t Index);
  FollowPolicy policyOf(uint32_t Callee, size_t Caller) const;

  const Program &Code;
  const AnalysisRequest &Request;
  const BitVector Needed;
  /// Left to the first task, so that the checks of the whole program, which
  /// take longest, need not wait for them.
  std::optional<Fingerprints> Digests;
  std::once_flag HasDigests;
  /// Each comes after those of its callees, recursion aside.
  std::vector<Task> Tasks;
  DenseMap<uint32_t, size_t> Positions;
};

} // namespace

static bool isRoot(const ir::Function &F) {
  return F.Tag == ir::Function::Defined && F.ReachesMPI;
}

static BitVector reachableSet(const Program &Code, ArrayRef<uint32_t> Roots) {
  BitVector Set(Code.module().Functions.size());
  for (const uint32_t Id : Code.reachable(Roots))
    Set.set(Id);
  return Set;
}

Schedule::Schedule(const Program &Code, ArrayRef<uint32_t> Wanted,
                   const AnalysisRequest &Request)
    : Code(Code), Request(Request), Needed(reachableSet(Code, Wanted)) {
  // Going by height, a thread seldom has to wait for the result of a callee.
  std::vector<unsigned> Heights(Needed.size());
  std::vector<std::tuple<unsigned, size_t, uint32_t, size_t>> Order;
  for (const ArrayRef<uint32_t> Group : Code.bottomUp()) {
    unsigned Height = 0;
    for (const uint32_t Id : Group)
      for (const uint32_t Callee : Code.callees(Id))
        Height = std::max(Height, Heights[Callee] + 1);
    for (const uint32_t Id : Group) {
      Heights[Id] = Height;
      if (Needed.test(Id) && isRoot(Code.function(Id)))
        Order.emplace_back(Height, Order.size(), Id, Group.size());
    }
  }
  sort(Order);
  Tasks.resize(Order.size());

  for (auto [Index, T] : enumerate(Tasks)) {
    T.Root = std::get<2>(Order[Index]);
    T.CycleSize = std::get<3>(Order[Index]);
    Positions[T.Root] = Index;
  }
}

FollowPolicy Schedule::policyOf(uint32_t Callee, size_t Caller) const {
  const auto It = Positions.find(Callee);
  if (It == Positions.end())
    return FollowPolicy::Always;
  if (It->second < Caller)
    return Tasks[It->second].ToCallers.get();
  // In a recursion, its own run is still to come.
  return Code.function(Callee).IsHelper &&
                 Tasks[It->second].CycleSize <= caps::MaxFollowedCycle
             ? FollowPolicy::Always
             : FollowPolicy::Never;
}

void Schedule::perform(size_t Index) {
  std::call_once(HasDigests,
                 [this] { Digests.emplace(Code, Needed, Request.Options); });
  Task &T = Tasks[Index];
  auto PolicyOf = [&](uint32_t Callee) { return policyOf(Callee, Index); };
  const View Seen = Digests->view(T.Root, PolicyOf);
  const bool IsTraced = Code.function(T.Root).Name == Request.Traced;
  raw_string_ostream Trace(T.Trace);
  std::optional<FunctionResult> Result =
      IsTraced ? std::nullopt : Request.Cache.find(Seen.Key);
  if (!Result) {
    Result =
        analyzeRoot(Code, T.Root, Request.Options[Code.function(T.Root).Unit],
                    PolicyOf, IsTraced ? &Trace : nullptr);

    forEachLocationIn(*Result, [&](ir::LocationId &Loc) {
      Loc = Digests->positionOf(Loc, Seen);
    });
    Request.Cache.insert(Seen.Key, *Result);
  }
  forEachLocationIn(*Result, [&](ir::LocationId &Loc) {
    Loc = Digests->locationAt(Loc, Seen);
  });
  T.Result = std::move(Result);
  T.Verdict.set_value(T.Result->ToCallers);
}

void Schedule::run(ProgramChecks Whole, Report &Findings,
                   AnalysisOutcome &Outcome) {
  const size_t First = Whole.numParts(), Count = First + Tasks.size();
  auto Perform = [&](size_t Index) {
    Index < First ? Whole.perform(Index) : perform(Index - First);
  };
  if (Request.Schedule)
    Request.Schedule(Count, Perform, [&](size_t Index) {
      if (Index >= First)
        Tasks[Index - First].Verdict.set_value(FollowPolicy::Never);
    });
  else
    for_each(seq(Count), Perform);
  auto Add = [&](const FunctionResult &Result) {
    for (const Finding &F : Result.Findings)
      Findings.add(F);
    append_range(Outcome.Seen.Gaps, Result.Seen.Gaps);
    append_range(Outcome.Seen.Unreached, Result.Seen.Unreached);
    append_range(Outcome.Seen.Compared, Result.Seen.Compared);
    for (const auto &[Name, Count] : Result.Stats)
      Outcome.Stats[Name] += Count;
  };
  FunctionResult OfWhole;
  Outcome.HasCrashedOnWhole = !Whole.finish(OfWhole);
  Add(OfWhole);
  for (const Task &T : Tasks) {
    Outcome.Trace += T.Trace;
    if (T.Result)
      Add(*T.Result);
    else
      Outcome.Crashed.push_back(T.Root);
  }
  for (const uint32_t Id : Needed.set_bits()) {
    const ir::Function &F = Code.function(Id);
    if (F.Tag == ir::Function::Unseen && F.HasBody && F.ReachesMPI)
      ++Outcome.Stats["not modelled: function without a control-flow graph"];
    if (F.Tag != ir::Function::Defined)
      continue;
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B)
        if (I.Code == ir::Opcode::Opaque)
          ++Outcome
                .Stats[("not modelled: " + Code.module().text(I.Name)).str()];
  }
}

std::vector<uint32_t> Schedule::rootsWithFindings() const {
  std::vector<uint32_t> Roots;
  for (const Task &T : Tasks)
    if (T.Result && !T.Result->Findings.empty())
      Roots.push_back(T.Root);
  return Roots;
}

static bool isInFocus(const ir::Global &G, const ir::Module &M,
                      const BitVector &Focus) {
  return G.IsDefined && G.Loc && Focus.test(M.unitOf(G.Loc));
}

/// The functions that reach MPI, and the code in focus.
static std::vector<uint32_t> findRoots(const Program &Code,
                                       const std::optional<BitVector> &Focus) {
  std::vector<uint32_t> Roots;
  BitVector MeetsFocus(Code.module().Functions.size());
  for (const ArrayRef<uint32_t> Group : Code.bottomUp()) {
    const bool Meets = !Focus || any_of(Group, [&](uint32_t Id) {
      return Focus->test(Code.function(Id).Unit) ||
             any_of(Code.globals(Id),
                    [&](uint32_t Global) {
                      return isInFocus(Code.module().Globals[Global],
                                       Code.module(), *Focus);
                    }) ||
             any_of(Code.callees(Id),
                    [&](uint32_t Callee) { return MeetsFocus.test(Callee); });
    });
    for (const uint32_t Id : Group) {
      MeetsFocus[Id] = Meets;
      if (Meets && Code.function(Id).HasBody && Code.function(Id).ReachesMPI)
        Roots.push_back(Id);
    }
  }
  return Roots;
}

/// Which of \p Found the runs of \p Roots still make when the units in focus
/// are out of view.
static BitVector findIndependent(ir::Module &M, ArrayRef<uint32_t> Roots,
                                 ArrayRef<Finding> Found,
                                 const AnalysisRequest &Request) {
  for (ir::Function &F : M.Functions) {
    if (F.HasBody && Request.Focus->test(F.Unit)) {
      F.Tag = ir::Function::Unseen;
      F.IsSilent = F.SparesRequests = false;
      F.Blocks.clear();
    }
  }
  for (ir::Global &G : M.Globals) {
    if (isInFocus(G, M, *Request.Focus)) {
      G.Size = 0;
      G.HasKnownStart = false;
    }
  }
  Report Findings;
  AnalysisOutcome Ignored;
  const Program Code(M);
  Schedule(Code, Roots, Request)
      .run({Code, Request, std::nullopt}, Findings, Ignored);
  std::set<std::pair<ir::LocationId, StringRef>> Remaining;
  for (const Finding &F : Findings.findings(M))
    Remaining.emplace(F.Warning.Loc, F.Check);
  BitVector IsIndependent;
  for (const Finding &F : Found)
    IsIndependent.push_back(F.Declaration ||
                            Remaining.count({F.Warning.Loc, F.Check}));
  return IsIndependent;
}

/// The checks of the whole program see all of its languages at once.
static void dropInapplicable(const ir::Module &M,
                             std::vector<Finding> &Findings) {
  std::vector<Conventions> Dialects(M.Units.size());
  for (const ir::Function &F : M.Functions)
    if (F.HasBody)
      Dialects[F.Unit] = F.Dialect;
  erase_if(Findings, [&](const Finding &F) {
    return !appliesTo(F.Check, Dialects[M.unitOf(F.Warning.Loc)]);
  });
}

AnalysisOutcome mpitidy::analyze(ir::Module &M,
                                 const AnalysisRequest &Request) {
  AnalysisOutcome Outcome;
  markTraits(M);
  assumeWindowFields(M);
  const Program Code(M);
  Report Findings;

  Schedule Runs(Code, findRoots(Code, Request.Focus), Request);
  Runs.run({Code, Request, Request.Units}, Findings, Outcome);
  Outcome.Findings = Findings.findings(M);
  dropInapplicable(M, Outcome.Findings);
  withholdUnsafeFixes(Code, Request.LacksUnits, Outcome.Findings);
  Outcome.IsIndependent.resize(Outcome.Findings.size());
  if (Request.Focus && !Outcome.Findings.empty())
    Outcome.IsIndependent =
        findIndependent(M, Runs.rootsWithFindings(), Outcome.Findings, Request);
  return Outcome;
}
