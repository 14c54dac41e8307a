//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-reduce-scatter-counts: there must be one count for each rank, the same
/// on all ranks, and the buffers must fit them.
/// (MPI 4.1, "MPI_REDUCE_SCATTER" and "MPI_REDUCE_SCATTER_BLOCK".)
///
//===----------------------------------------------------------------------===//

#include "ArgumentCheck.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Ranks/Events.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// What one rank passes to one execution of a call.
struct Contribution {
  int64_t Rank;
  Facts Known;
  SmallVector<Integer, 4> Counts;
  bool IsPlausible;
};

/// A call, as seen on one path.
struct Scatter {
  const RoutineCall &Call;
  const State &S;
  const Communicator &Comm;
  int64_t Size;
  /// The role of the count or counts.
  role::Kind Role;
  /// Whether something in the call was computed from the size.
  bool FollowsSize = false;
};

class ReduceScatterCounts : public ArgumentCheck {
public:
  using ArgumentCheck::ArgumentCheck;

  void routineCalled(const RoutineCall &Call, const State &S) override;
  void collectivesDisagree(const Disagreement &D) override;

private:
  bool checkLength(Scatter &C);
  bool readCounts(Scatter &C, Contribution &Own);
  bool checkAgreement(const Scatter &C, const Contribution &Own);
  bool checkBuffer(Scatter &C, const Contribution &Own, role::Kind Buffer,
                   Integer Needed, StringRef What);
  bool fail(const Scatter &C, const std::string &Text, const Value &Storage,
            ArrayRef<Integer> Related = {});
  /// By call and loop iteration.
  std::map<std::pair<SiteId, uint32_t>, std::vector<Contribution>> Seen;
};

} // namespace

/// Whether some input makes the counts of two ranks differ. It is one that all
/// ranks share, and that passes the program's tests.
static bool canDiffer(Integer Mine, const Facts &MyPath, Integer Theirs,
                      const Facts &TheirPath, int64_t Size) {
  Algebra &Math = MyPath.algebra();
  if (MyPath.isImprecise(Mine) || TheirPath.isImprecise(Theirs) ||
      MyPath.resolve(Mine) == TheirPath.resolve(Theirs))
    return false;
  SmallSetVector<SymbolId, 4> Inputs;
  for (const Integer Count : {Mine, Theirs}) {
    Math.substitute(Count, [&](SymbolId Id) {
      if (Math.symbol(Id).From != Origin::Derived &&
          Math.symbol(Id).Is.IsOpaque)
        Inputs.insert(Id);
      return std::nullopt;
    });
  }
  // Different inputs on the two ranks may well be related.
  if (Mine != Theirs && Inputs.size() > 1)
    return false;
  for (int64_t Sample = 1; Sample <= caps::SamplesPerRank * Size; ++Sample) {
    auto Evaluate = [&](Integer Count, Facts Path) -> std::optional<int64_t> {
      for (const SymbolId Id : Inputs)
        if (!Path.constant(Math.integer(Id)) &&
            !Path.assumeEqual(Math.integer(Id), Sample))
          return std::nullopt;
      return Path.constant(Count);
    };
    const std::optional<int64_t> A = Evaluate(Mine, MyPath);
    const std::optional<int64_t> B = Evaluate(Theirs, TheirPath);
    if (A && B && A != B)
      return true;
  }
  return false;
}

bool ReduceScatterCounts::fail(const Scatter &C, const std::string &Text,
                               const Value &Storage,
                               ArrayRef<Integer> Related) {
  // What is fixed in the source is right for some job size.
  if (Ctx.Options.IsTrial && !Ctx.Options.IsSmallest && !C.FollowsSize)
    return false;
  const ir::LocationId Loc = C.Call.At.Loc;
  Finding F =
      finding(Loc, formatv("with {0}, {1}", plural(C.Size, "rank"), Text),
              {Mistake::Statement, Loc});
  if (Storage.Tag == Value::Pointer)
    noteStorage(F, Storage.Id);
  propose(C.Call.Site, C.S.isPlausible(0, Related), std::move(F));
  return false;
}

bool ReduceScatterCounts::checkLength(Scatter &C) {
  const Value Counts = C.S.asPointer(C.Call[C.Role]);
  const std::optional<Span> Array = C.S.bounds(Counts);
  if (!Array)
    return true;
  C.FollowsSize |= Ctx.Math.traits(Array->Size).DependsOnSize;
  const std::optional<int64_t> Entries = numEntries(C.Call, C.Role, C.S);
  if (!Entries || *Entries >= C.Size)
    return true;
  return fail(C,
              formatv("'{0}' reads one count for each rank, but {1} holds {2}",
                      C.Call.Callee.Name, nameOf(C.Call, C.Role),
                      plural(*Entries, "count")),
              Counts, Array->Size);
}

bool ReduceScatterCounts::readCounts(Scatter &C, Contribution &Own) {
  const bool IsArray = C.Role == role::RecvCounts;
  const Value Base = IsArray ? C.S.asPointer(C.Call[C.Role]) : Value();
  for (int64_t Index = 0; Index != C.Size; ++Index) {
    Value Count = C.Call[C.Role];
    std::string Subject = nameOf(C.Call, C.Role);
    if (IsArray) {
      Count = C.Call.element(C.Role, Index, C.S, Own.Known);
      Subject = element(Index, Subject);
    }
    if (Count.Tag == Value::Unset)
      return fail(C,
                  formatv("{0} is not set on rank {1}, but '{2}' reads every "
                          "count on every rank",
                          Subject, Own.Rank, C.Call.Callee.Name),
                  Base);
    const Integer Entry = C.S.asNumber(Count);
    C.FollowsSize |= Ctx.Math.traits(Entry).DependsOnSize;
    if (Own.Known.range(Entry).Hi < 0)
      return fail(C,
                  formatv("'{0}' is given a negative count in {1}",
                          C.Call.Callee.Name, Subject),
                  Base, Entry);
    Own.Counts.push_back(Entry);
  }
  return true;
}

bool ReduceScatterCounts::checkAgreement(const Scatter &C,
                                         const Contribution &Own) {
  // A run of all ranks knows which calls belong together.
  if (Ctx.Job.Rank)
    return true;
  std::vector<Contribution> &Others = Seen[{C.Call.Site, Ctx.PC.Iteration}];
  for (const Contribution &Other : Others) {
    if (Other.Rank == Own.Rank || !Other.IsPlausible || !Own.IsPlausible ||
        !Own.Known.isCompatible(Other.Known, /*AcrossRanks=*/true))
      continue;
    for (auto [Index, Mine, Theirs] : enumerate(Own.Counts, Other.Counts)) {
      if (!canDiffer(Mine, Own.Known, Theirs, Other.Known, C.Size))
        continue;
      const bool AreKnown =
          !Ctx.Math.traits(Mine).IsOpaque && !Ctx.Math.traits(Theirs).IsOpaque;
      const Integer A = Other.Known.resolve(Theirs);
      const Integer B = Own.Known.resolve(Mine);
      std::string Subject = nameOf(C.Call, C.Role);
      if (C.Role == role::RecvCounts)
        Subject = element(Index, Subject);
      const std::string Values =
          AreKnown ? formatv("is {0} on rank {1} and {2} on rank {3}",
                             A.Constant, Other.Rank, B.Constant, Own.Rank)
                         .str()
                   : "depends on the caller's rank";
      return fail(
          C,
          formatv("'{0}' needs the same counts on all ranks, but {1} {2}",
                  C.Call.Callee.Name, Subject, Values),
          C.Role == role::RecvCounts ? C.Call[C.Role] : Value());
    }
  }
  if (Others.size() < caps::MaxComparedCounts)
    Others.push_back(Own);
  return true;
}

bool ReduceScatterCounts::checkBuffer(Scatter &C, const Contribution &Own,
                                      role::Kind Buffer, Integer Needed,
                                      StringRef What) {
  const Value Pointer = C.S.asPointer(C.Call[Buffer]);
  const std::optional<Integer> Room = roomAt(Pointer, C.S);
  const Layout *Type = Ctx.Layouts.find(C.Call[role::Datatype]);
  const std::optional<int64_t> Element =
      Type && Type->isDense() && Type->Size == Type->Extent
          ? Own.Known.constant(Type->Size)
          : std::nullopt;
  if (!Room || !Element)
    return true;
  C.FollowsSize |= Ctx.Math.traits(*Room).DependsOnSize;
  if (!Own.Known.isLessAsLength(*Room, Ctx.Math.addScaled(0, Needed, *Element)))
    return true;

  const std::optional<int64_t> Has = Own.Known.constant(*Room);
  const std::optional<int64_t> Needs = Own.Known.constant(Needed);
  const std::string Amounts =
      Has && Needs ? formatv("holds {0}, not {1}",
                             plural(*Has / *Element, "element"), *Needs)
                         .str()
                   : "is too small";
  return fail(C,
              formatv("'{0}' needs room for {1}, but {2} {3}",
                      C.Call.Callee.Name, What, nameOf(C.Call, Buffer),
                      Amounts),
              Pointer, {*Room, Needed});
}

void ReduceScatterCounts::routineCalled(const RoutineCall &Call,
                                        const State &S) {
  if (Call.Callee.Does != Effect::ReduceScatter)
    return;
  const Communicator &Comm = Call.communicator(S);
  const std::optional<int64_t> Size = S.Known.constant(Comm.Size);
  // In the general run, only the program's own tests say what the size is.
  if (!Size || *Size > caps::MaxShares || Comm.IsInter ||
      (!Ctx.Options.Size && Comm.IsLikeJob && *Size == 1)) {
    pass(Call.Site);
    return;
  }
  const bool IsArray = Call.Callee.has(role::RecvCounts);
  Scatter C{Call, S, Comm, *Size, IsArray ? role::RecvCounts : role::RecvCount};
  if (IsArray && !checkLength(C))
    return;

  SmallVector<Contribution, 4> Ranks;
  for (int64_t Rank = 0; Rank != *Size; ++Rank) {
    std::optional<Facts> Known = forRank(Comm, S.Known, *Size, Rank);
    if (!Known)
      continue;
    Ranks.push_back({Rank,
                     std::move(*Known),
                     {},
                     S.isPlausible() && !S.Known.isImprecise(Comm.Rank) &&
                         !S.Taken.hasParted()});
    if (!readCounts(C, Ranks.back()) || !checkAgreement(C, Ranks.back()))
      return;
  }

  const bool IsInPlace = Call[role::SendBuffer].is(constant::InPlace);
  for (const Contribution &Own : Ranks) {
    Integer Total = 0;
    for (const Integer Count : Own.Counts)
      Total = Ctx.Math.add(Total, Count);
    if (!checkBuffer(
            C, Own, IsInPlace ? role::RecvBuffer : role::SendBuffer, Total,
            IsArray ? "the sum of the counts" : "one block for each rank") ||
        !checkBuffer(C, Own, role::RecvBuffer, Own.Counts[Own.Rank],
                     formatv("the share of rank {0}", Own.Rank).str()))
      return;
  }
  pass(Call.Site);
}

void ReduceScatterCounts::collectivesDisagree(const Disagreement &D) {
  if (D.On != Disagreement::Shares)
    return;
  const ir::LocationId Loc = Ctx.Sites.location(D.Second.At);
  propose(
      D.Second.At, /*IsPlausible=*/true,
      finding(Loc,
              formatv("with {0}, '{1}' needs the same counts on all ranks, but "
                      "one is {2} on rank {3} and {4} on rank {5}",
                      plural(*Ctx.Options.Size, "rank"), D.Second.Callee->Name,
                      D.FirstSays, D.First.Rank, D.SecondSays, D.Second.Rank),
              {Mistake::Statement, Loc}));
}

std::unique_ptr<Check>
mpitidy::createReduceScatterCounts(const CheckSetup &Setup) {
  return std::make_unique<ReduceScatterCounts>(Setup);
}
