//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state of all ranks on one path of a job. A fork copies it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_JOB_H
#define MPI_TIDY_LIB_RANKS_JOB_H

#include "Races.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Ranks/Ranks.h"
#include "mpi-tidy/Semantics/Interpreter.h"
#include <deque>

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

  int Rank;
  State S;
  Threads Thread;
  llvm::SmallVector<Frame, 4> Stack;
  Stage Is = Running;
  uint64_t Steps = 0;
  /// The call that it is in, or that it finished with.
  std::shared_ptr<const RoutineCall> Call;
  llvm::SmallVector<TicketId, 2> Awaited;
  /// Whether the call may return without an answer, and whether it is to.
  bool IsPolling = false, GivesUp = false;
  /// The request that the next wait for any is to complete.
  OperationId Choice = 0;
  std::map<OperationId, llvm::SmallVector<TicketId, 2>> Requests;
  /// The calls that set up persistent requests, and the team that a collective
  /// among them runs in.
  std::map<OperationId,
           std::pair<std::shared_ptr<const RoutineCall>, const Team *>>
      Persistent;
  /// The messages that matched probes have taken.
  llvm::SmallVector<Envelope, 0> Probed;
  /// The length of the message that each status describes.
  std::map<std::pair<RegionId, int64_t>, Integer> Lengths;
  std::map<const Team *, uint32_t> NumCollectives;
  /// The calls that it has made in our sight.
  llvm::DenseSet<SiteId> Made;
  /// The regions of which each of its threads has its own.
  llvm::DenseSet<RegionId> Private;
  /// A digest of the communication that it may have done out of our sight.
  /// Ranks that agree on it have done the same.
  uint64_t History = 0;
};

/// A window, as all its ranks see it.
struct SharedWindow {
  struct Part {
    std::optional<Integer> Size, Unit;
  };
  struct LockEpoch {
    int Origin, Target;
    LockMode Mode;
    unsigned Actor;
    uint32_t Taken;
    std::optional<Clock> Released;
    /// The locks that are known to come after it.
    llvm::SmallVector<TicketId, 1> Queue;
  };
  /// A post or a complete, or a call that waits for one.
  struct Signal {
    int From, To;
    bool IsPost;
    Clock Sent;
    TicketId Answer = 0;
  };

  std::map<int, Part> Parts;
  bool IsShared = false;
  std::vector<LockEpoch> Locks;
  std::vector<Signal> Signals, Expected;
  /// The groups of each rank's open start and post.
  std::map<int, RankList> Targets, Origins;
};

class Job;

/// What all paths of a run share.
struct Exploration {
  explicit Exploration(Context &Ctx) : Ctx(Ctx) {}

  Context &Ctx;
  std::deque<Team> Teams;
  /// By the number of their handle.
  llvm::DenseMap<SumId, RankList> Groups;
  llvm::DenseMap<SumId, const Team *> Windows;
  std::vector<Job> Pending;
  unsigned NumPaths = 1;
  uint64_t Steps = 0;
  JobOutcome Outcome;
};

class Job final : public Observer {
public:
  Job(Exploration &All, uint32_t Root);
  void run();

private:
  using CallRef = std::shared_ptr<const RoutineCall>;
  Context &context() const { return All->Ctx; }

  // Job.cpp: scheduling.
  void activate(Process &P);
  bool advance(Process &P);
  /// Ends the path, and records \p Obstacle unless it ended by itself.
  void stop(llvm::StringRef Obstacle = {});
  bool canFork() const;
  Job &fork();
  bool isSymmetric() const;
  void hide(Process &P, SiteId At);
  template <typename Event, typename... Types>
  void emit(Event Method, const Types &...Arguments) {
    if (NumConditions <= 1)
      notify(Ranks.front().S, Method, Arguments...);
  }
  void routineCalled(const RoutineCall &Call, const State &S) override;
  void unseenCodeRan(SiteId At, bool MayCommunicate, const State &S) override;

  // Stalls.cpp
  void resolveStall();
  bool resumeLoops();
  bool resumePolls();
  bool bufferSends();
  std::optional<Stall::Wait> findWait(const Process &P) const;
  std::optional<Stall> explainStall() const;
  void conclude();

  // Control.cpp
  void execute(Process &P);
  void call(Process &P, const ir::Instruction &I);
  void finishInstruction(Process &P);
  void returnFrom(Process &P, const ir::Instruction &I);
  void branchAt(Process &P, const ir::Instruction &I);
  bool assumeEverywhere(Relation R);
  void jump(Process &P, ir::BlockId Target);
  /// Has the dataflow driver run \p Entries up to where communication resumes.
  void skip(Process &P, std::vector<std::pair<ir::BlockId, State>> Entries,
            ir::BlockId Until, const ir::Loop *Including = nullptr);
  void skipLoop(Process &P, ir::BlockId Head);
  void adopt(Process &P, States Results);

  // Routines.cpp
  void callRoutine(Process &P, const ir::Instruction &I, const Routine &R);
  /// Begins what \p Call asks of other ranks. \p Before is the state before it.
  void begin(Process &P, const CallRef &Call, const State &Before,
             const Team *Comm = nullptr);
  void awaitRequests(Process &P, const CallRef &Call);
  void changeRequests(Process &P, const RoutineCall &Call, const State &Before);
  TicketId issue(Process &P, const RoutineCall &Call, Stall::Wait::Kind For,
                 int Peer = AnyRank);
  void redeem(Process &P, TicketId Id, const Value &Status);
  void unblock(Process &P);

  // Messages.cpp
  std::optional<int> findPeer(const Process &P, const Team &Comm,
                              const Value &Given);
  void post(Process &P, const RoutineCall &Call, const Team &Comm, bool IsSend,
            const State &Before);
  void receiveProbed(Process &P, const RoutineCall &Call, const State &Before);
  llvm::SmallVector<size_t, 4> findMatches(size_t Receive);
  void match(size_t Receive, size_t Send);
  void transmit(const Envelope &Send, const Envelope &Receive);
  void matchMessages();
  bool matchWildcard();
  void withdraw(TicketId Id);

  // Collectives.cpp
  void arrive(Process &P, const CallRef &Call, const Team &Comm,
              const State &Before);
  bool agree(const Team &Comm, const Arrival &First, const Arrival &Second);
  void complete(const Team &Comm, llvm::ArrayRef<Arrival> Met);
  void reduce(const Team &Comm, llvm::ArrayRef<Arrival> Met);

  // Teams.cpp
  const Team &createTeam(Team T) {
    return All->Teams.emplace_back(std::move(T));
  }
  const RankList *findGroup(const Value &Handle) const;
  void bind(Process &P, Integer Handle, const Team &T);
  void giveCommunicator(const Arrival &To, const Team *T);
  void split(const Team &Comm, llvm::ArrayRef<Arrival> Met);
  void connect(const Team &Comm, llvm::ArrayRef<Arrival> Met);
  void createGroup(Process &P, const RoutineCall &Call);
  void answerQuery(Process &P, const RoutineCall &Call, const State &Before);

  // OneSided.cpp
  void createWindow(const Team &Comm, llvm::ArrayRef<Arrival> Met);
  void useWindow(Process &P, const CallRef &Call, const State &Before);
  void target(Process &P, const RoutineCall &Call, const Team &W, int Target);
  void lock(Process &P, const RoutineCall &Call, const Team &W, int Target);
  void unlock(Process &P, const Team &W, int Target);
  void signal(Process &P, const RoutineCall &Call, const Team &W);
  void completeAccesses(Process &P,
                        llvm::function_ref<bool(const Access &)> Which);
  void logBuffers(Process &P, const RoutineCall &Call, const Access &Pattern);
  void log(Process &P, Access New);
  void windowAccessed(const WindowAccess &Local, const Window &W) override;
  void memoryUsed(const MemoryUse &Use, const State &S) override;
  void threadsMet(ThreadEvent Event, int64_t Id) override;

  Exploration *All;

  std::vector<Process> Ranks;
  std::map<TicketId, Ticket> Tickets;
  /// In the order of their posting.
  std::vector<Envelope> Sends, Receives;
  std::map<std::pair<const Team *, uint32_t>, std::vector<Arrival>> Collectives;
  /// The groups that wait for another to form an intercommunicator with.
  std::vector<std::vector<Arrival>> Halves;
  std::map<RankList, const Team *> Subgroups;
  std::map<const Team *, SharedWindow> Windows;
  RaceLog Accesses;
  /// The first stall that buffering ended, and the sends that it took.
  std::optional<Stall> Unsafe;
  llvm::SmallVector<TicketId, 2> Buffered;
  uint32_t Time = 0;
  /// The opaque conditions and the choices of MPI that this path forked on.
  unsigned NumConditions = 0, NumChoices = 0;
  unsigned FruitlessPolls = 0;
  /// Whether messages may have been sent or received out of our sight.
  bool HasHiddenMessages = false;
  /// Whether ranks may have been ordered out of our sight since they last met.
  bool HasHiddenOrder = false;
  /// Whether the dataflow driver is running calls that we do not match.
  bool IsSkippingCalls = false;
  bool IsStopped = false;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_RANKS_JOB_H
