//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The events that the interpreter emits. An observer sees the state as it is
/// before the event takes effect, and cannot change it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_OBSERVER_H
#define MPI_TIDY_SEMANTICS_OBSERVER_H

#include "mpi-tidy/Semantics/State.h"

namespace mpitidy {

struct Disagreement;
struct Participant;
struct Race;
struct Stall;

/// One execution of a call to an MPI routine.
struct RoutineCall {
  /// The argument in role \p R, which is unknown if there is none.
  Value operator[](role::Kind R) const {
    const std::optional<unsigned> Index = Callee.find(R);
    return Index ? Arguments[*Index] : Value::unknown();
  }

  /// The size of what the parameter in role \p R points to.
  int64_t elementSize(role::Kind R) const {
    // The rows of a table of ranges are read as single numbers.
    const uint32_t Size = At.Arguments[Callee.find(R).value_or(0)].ElementSize;
    return std::max(R == role::Ranges ? Size / 3 : Size, 1U);
  }

  std::optional<int64_t> constant(role::Kind R, const State &S) const {
    return S.Known.constant(S.asNumber((*this)[R]));
  }
  /// What the array in role \p R holds at \p Index, for a rank on \p Path.
  Value element(role::Kind R, int64_t Index, const State &S,
                const Facts &Path) const;
  const Communicator &communicator(const State &S) const {
    return S.context().communicator(S.asNumber((*this)[role::Comm]), At);
  }
  /// That of its communicator, if known.
  const Topology *topology(const State &S) const;
  /// The position in its packed data after it, if known.
  std::optional<Integer> packedEnd(const State &S) const;
  /// The buffer in role \p R, unless the call ignores it.
  const Buffer *buffer(role::Kind R) const;
  /// What an RMA call touches from its target displacement on, if known.
  std::optional<Layout> targetData(const State &S) const;
  /// Whether some rank on the paths of \p S surely reads this argument.
  bool isSignificant(role::Kind R, const State &S) const;

  const Routine &Callee;
  const ir::Instruction &At;
  SiteId Site;
  llvm::SmallVector<Value, 12> Arguments;
  llvm::SmallVector<Buffer, 0> Buffers;
  /// Whether it sends to MPI_PROC_NULL, or receives from it, and no more.
  bool HasNoPeer = false;
};

/// The position of the parameter that holds the request or requests.
unsigned requestParameter(const Routine &R);

/// One of the handles that a call is given.
struct RequestSlot {
  /// Unknown if the handle is passed by value.
  Value Address;
  Value Handle;
  /// Its position among the handles, if known.
  std::optional<int64_t> Index;
};

/// An access to elements of a request, status or index array.
struct ArrayAccess {
  SiteId At;
  /// The call and the parameter, unless the program stores to the array.
  const RoutineCall *Call;
  role::Kind Role;
  Value Address;
  Integer Count;
  int64_t ElementSize;
  /// The array, if the access provably leaves it.
  std::optional<Span> Overrun;
};

class Observer {
public:
  virtual ~Observer();

  virtual void routineCalled(const RoutineCall &, const State &) {}

  /// A call is given these handles. Others that are not known may come with
  /// them.
  virtual void requestsUsed(const RoutineCall &, llvm::ArrayRef<RequestSlot>,
                            const State &) {}
  /// The last handle of an active operation is gone.
  virtual void requestLost(const Operation &, LossCause, SiteId,
                           const State &) {}
  /// An operation was completed or freed, or passed to code that may do that.
  virtual void requestSettled(const Operation &) {}
  /// An operation is no longer tracked because paths were merged.
  virtual void requestMergedAway(const Operation &) {}
  /// A call completed or freed a handle that we do not know.
  virtual void unknownRequestSettled() {}

  /// The last handle of an inactive request, or of another object, is gone.
  virtual void requestLeaked(const Operation &, LossCause, SiteId,
                             const State &) {}
  virtual void handleLeaked(const Handle &, LossCause, SiteId, const State &) {}
  /// What this call created was freed, or may have been out of our sight.
  virtual void handleSettled(SiteId /*Created*/) {}
  /// The program uses memory that MPI may have a claim on.
  virtual void memoryUsed(const MemoryUse &, const State &) {}
  /// The function that the run began with has returned.
  virtual void runFinished(const State &) {}

  virtual void arrayAccessed(const ArrayAccess &, const State &) {}
  virtual void undefinedIndexUsed(SiteId, const State &) {}

  /// A local load or store of window memory.
  virtual void windowAccessed(const WindowAccess &, const Window &) {}
  /// An RMA call.
  virtual void windowTargeted(const WindowAccess &, const RoutineCall &) {}
  /// A collective or message lets other ranks know that this one has come so
  /// far. \p Id is as in Window::Ordering.
  virtual void windowHandedOver(const Window &, uint32_t /*Id*/,
                                const RoutineCall &) {}

  virtual void unseenCodeRan(SiteId, bool /*MayCommunicate*/, const State &) {}
  virtual void threadsMet(ThreadEvent, int64_t /*Construct*/) {}

  /// \name Events of a run of several ranks.
  /// @{
  virtual void ranksStalled(const Stall &) {}
  virtual void collectivesDisagree(const Disagreement &) {}
  virtual void messagesDisagree(const Disagreement &) {}
  /// All ranks have finished, and this message was not received.
  virtual void messageLeft(const Participant & /*Sender*/, int /*Receiver*/) {}
  virtual void accessesRace(const Race &) {}
  /// An RMA call reaches byte \p End of a rank that exposes only \p Size.
  virtual void windowOverrun(const RoutineCall &, int /*Target*/,
                             Integer /*Size*/, Integer /*End*/, const State &) {
  }
  /// @}
};

template <typename Event, typename... Types>
void notify(const State &S, Event Method, const Types &...Arguments) {
  for (Observer *O : S.context().Observers)
    (O->*Method)(Arguments...);
}

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_OBSERVER_H
