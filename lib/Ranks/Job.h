//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The ranks of a job on one path, and what they wait for. The matchers, the
/// windows and the scheduler work on it, and it knows none of them.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_JOB_H
#define MPI_TIDY_LIB_RANKS_JOB_H

#include "Reasons.h"
#include "Threads.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Ranks/Ranks.h"
#include "mpi-tidy/Semantics/Interpreter.h"
#include "llvm/ADT/StableHashing.h"

namespace mpitidy {

struct Process {
  struct LoopRun {
    ir::BlockId Head;
    uint32_t Iteration = 0;
    /// The steps that this rank had taken when the iteration began.
    uint64_t StepsBefore = 0;
    /// How far its test was from failing, and whether we had to guess instead.
    std::optional<int64_t> DistanceToExit;
    bool IsOpenEnded = false;
  };
  struct Frame {
    uint32_t Function;
    SiteId Site = 0;
    ir::BlockId Block = 0;
    size_t Next = 0;
    llvm::SmallVector<LoopRun, 2> Loops;
  };
  enum Stage : uint8_t {
    Running,
    /// In a call that has taken effect on this rank.
    Blocked,
    /// Before a wait or test.
    Waiting,
    /// At the head of a loop that has shown what it does.
    Looping,
    Finished,
  };

  Process(int Rank, int Size, State S)
      : Rank(Rank), S(std::move(S)), Thread(Rank, Size) {}

  /// Notes that it may communicate at \p At without being matched.
  void noteUnmatched(SiteId At) {
    Unmatched = llvm::stable_hash_combine(Unmatched, At);
  }
  /// Where in the user's code it is, or is blocked.
  ir::LocationId location(const Context &Ctx) const;

  int Rank;
  State S;
  Threads Thread;
  llvm::SmallVector<Frame, 4> Stack;
  Stage Is = Running;
  uint64_t Steps = 0;
  /// The call that it is in, or that it finished with.
  CallRef Call;
  llvm::SmallVector<TicketId, 2> Awaited;
  /// Whether the call may return without an answer, and whether it is to.
  bool IsPolling = false, GivesUp = false;
  /// The request that the next wait for any is to complete.
  OperationId Choice = 0;
  std::map<OperationId, llvm::SmallVector<TicketId, 2>> Requests;
  /// The calls that set up persistent requests, and the team that a collective
  /// among them runs in.
  std::map<OperationId, std::pair<CallRef, const Team *>> Persistent;
  /// The length of the message that each status describes.
  std::map<std::pair<RegionId, int64_t>, Integer> Lengths;
  /// The calls that it has made in our sight.
  llvm::DenseSet<SiteId> Made;
  /// The regions of which each of its threads has its own.
  llvm::DenseSet<RegionId> Private;
  /// A digest of the communication that it may have done out of our sight.
  /// Ranks that agree on it have done the same.
  uint64_t Unmatched = 0;
};

/// What all paths of a run share.
struct Exploration {
  explicit Exploration(Context &Ctx) : Ctx(Ctx) {}

  Context &Ctx;
  TeamTable Teams;
  uint64_t Steps = 0;
  JobOutcome Outcome;
  llvm::DenseSet<SiteId> Matched;
};

class Job {
public:
  Job(Exploration &All, uint32_t Root);

  Context &context() const { return All->Ctx; }
  TeamTable &teams() const { return All->Teams; }
  JobOutcome &outcome() const { return All->Outcome; }
  uint64_t &steps() const { return All->Steps; }

  /// Points the interpreter at \p P.
  void activate(Process &P);
  Process &active() { return Ranks[*context().Job.Rank]; }
  /// Advances the clock of the current thread of \p P, and gives the new time.
  uint32_t tick(Process &P) { return P.Thread.tick(++Time); }
  void meetThreads(ThreadEvent Event, int64_t Construct);
  /// Returns false if \p R contradicts what some rank knows.
  bool assumeEverywhere(Relation R);

  /// Has \p P wait for an answer to \p Call.
  TicketId issue(Process &P, const RoutineCall &Call, Stall::Wait::Kind For,
                 int Peer = AnyRank);
  /// Gives \p P what came with the answer, and drops the ticket.
  void redeem(Process &P, TicketId Id, const Value &Status);
  /// The rank of the job that \p Given names, which must not be MPI_PROC_NULL.
  /// Stops the path if there is none.
  std::optional<int> findPeer(const Process &P, const Team &Comm,
                              const Value &Given);
  void noteMatched(SiteId Call) { All->Matched.insert(Call); }

  /// Ends a path that is over by itself.
  void stop() { IsStopped = true; }
  /// Abandons the path at \p Loc, or else where the active rank is.
  void stop(llvm::StringRef Reason, ir::LocationId Loc = 0);
  bool isStopped() const { return IsStopped; }

  /// Whether all ranks have done the same out of our sight.
  bool isSymmetric() const;
  /// Notes that ranks may have been ordered out of our sight.
  void hideOrder() { MetSinceHiddenOrder.emplace(); }
  /// Whether that may have happened since those of \p Among, or else all ranks,
  /// last met.
  bool hasHiddenOrder(const Team *Among) const;
  void noteBarrier(const Team &Among);

  /// Tells the observers.
  template <typename Event, typename... Types>
  void emit(Event Method, const Types &...Arguments) const {
    notify(Ranks.front().S, Method, Arguments...);
  }

  std::vector<Process> Ranks;
  std::map<TicketId, Ticket> Tickets;
  /// The opaque conditions that this path forked on.
  unsigned NumConditions = 0;
  /// The polls that have failed since calls last matched.
  unsigned FruitlessPolls = 0;
  /// Whether messages may have been sent or received out of our sight.
  bool HasHiddenMessages = false;

  /// Until a rank asks which it is, the others may be running another program.
  bool HasAskedRank = false;
  /// Whether the dataflow driver is running calls that we do not match.
  bool IsSkippingCalls = false;

private:
  Exploration *All;
  uint32_t Time = 0;
  bool IsStopped = false;
  std::optional<llvm::SmallVector<const Team *, 2>> MetSinceHiddenOrder;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_JOB_H
