//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Concurrency.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

std::optional<ThreadEvent>
Concurrency::eventOf(const ir::Instruction &I) const {
  if (I.Code != Opcode::Call || I.Operands[0].Tag != Operand::Function ||
      Facts.Code.primitive(I.Operands[0].Value) != Primitive::MeetThreads)
    return std::nullopt;
  return ThreadEvent(I.Operands[1].Value);
}

ThreadCall Concurrency::threadCall(const ir::Instruction &I) const {
  return I.Code == Opcode::Call && I.Operands[0].Tag == Operand::Function
             ? findThreadCall(Facts.Code.function(I.Operands[0].Value).Name)
             : ThreadCall::None;
}

Concurrency::Concurrency(Summaries &Facts) : Facts(Facts) {
  const std::vector<ir::Function> &Functions = Facts.Code.module().Functions;
  Marked = Locking = Calling = BitVector(Functions.size());
  BitVector Regions(Functions.size());
  for (auto [Id, F] : enumerate(Functions)) {
    const ThreadCall Does = findThreadCall(F.Name);
    Locking[Id] = Does == ThreadCall::Lock;
    Calling[Id] = Facts.Code.routine(Id);
    Marked[Id] = Facts.Code.primitive(Id) == Primitive::MeetThreads;
    if (!Marked[Id] && Does != ThreadCall::Start)
      continue;
    for (const Point Call : Facts.Calls.callsTo(Id)) {
      const ir::Instruction &I = Facts.Paths.at(Call);
      // A std::thread without arguments is no thread.
      if (Marked[Id] ? eventOf(I) == ThreadEvent::Parallel ||
                           eventOf(I) == ThreadEvent::Quiet
                     : I.Arguments.size() > 1)
        Starts.push_back(Call);
      if (eventOf(I) == ThreadEvent::Parallel)
        Regions.set(Call.Function);
    }
  }
  if (Starts.empty())
    return;
  for (BitVector *Set : {&Marked, &Locking, &Calling})
    *Set = Facts.Calls.withCallers(std::move(*Set));

  SmallVector<Point> Chain;
  for (const uint32_t Function : Regions.set_bits())
    if (Calling.test(Function))
      visit(Function, Chain, {});
  for (const Point Start : Starts)
    if (threadCall(Facts.Paths.at(Start)) == ThreadCall::Start)
      addThread(Start);
}

/// A thread counts as a task that no barrier ends.
void Concurrency::addThread(Point Start) {
  const ir::Instruction &I = Facts.Paths.at(Start);
  const auto Given = drop_begin(I.Operands);
  const auto *Body =
      find_if(Given, [](Operand O) { return O.Tag == Operand::Function; });
  if (Body == Given.end() || !Calling.test(Body->Value))
    return;
  const size_t First = Calls.size();
  SmallVector<Point> Chain{Start};
  visit(Body->Value, Chain,
        {&Constructs.emplace_back(
            Construct{ThreadEvent::Task, 0, Start, nullptr})});
  // The thread that initializes MPI is the main one.
  if (any_of(drop_begin(Calls, First), [](const ThreadedCall &C) {
        return C.Callee->Does == Effect::Initialize;
      }))
    Calls.resize(First);
}

/// The innermost construct after the instruction at \p P.
const Construct *Concurrency::follow(const Construct *Open, Point P) {
  const ir::Instruction &I = Facts.Paths.at(P);
  const std::optional<ThreadEvent> Event = eventOf(I);
  if (!Event || (*Event > ThreadEvent::Exclusive && *Event != ThreadEvent::End))
    return Open;
  // A construct that starts with a loop is announced in each iteration.
  for (const Construct *C = Open; C; C = C->Outer)
    if (C->Id == I.Operands[2].Value)
      return *Event == ThreadEvent::End ? C->Outer : Open;
  if (*Event == ThreadEvent::End)
    return Open;
  const Construct *&Known = Begun[&I];
  if (!Known)
    Known = &Constructs.emplace_back(
        Construct{*Event, I.Operands[2].Value, P, Open});
  return Known;
}

const std::vector<const Construct *> &Concurrency::entries(uint32_t Function) {
  auto [It, IsNew] = Entries.try_emplace(Function);
  std::vector<const Construct *> &In = It->second;
  if (!IsNew)
    return In;
  const ir::Function &F = Facts.Code.function(Function);
  const ir::ControlFlow &Flow = Facts.Code.flow(Function);
  In.resize(F.Blocks.size());
  BitVector Seen(F.Blocks.size());
  for (const ir::BlockId Block : Flow.order()) {
    const Construct *Open = In[Block];
    for (uint32_t Index = 0; Index != F.Blocks[Block].size(); ++Index)
      Open = follow(Open, {Function, Block, Index});
    for (const ir::BlockId Next : Flow.successors(Block)) {
      if (!Seen.test(Next))
        In[Next] = Open;
      Seen.set(Next);
    }
  }
  return In;
}

const Construct *Concurrency::around(Point P) {
  if (!Marked.test(P.Function))
    return nullptr;
  const Construct *Open = entries(P.Function)[P.Block];
  for (uint32_t Index = 0; Index != P.Index; ++Index)
    Open = follow(Open, {P.Function, P.Block, Index});
  return Open;
}

static void append(SmallVectorImpl<const Construct *> &Stack,
                   const Construct *Innermost) {
  if (!Innermost)
    return;
  append(Stack, Innermost->Outer);
  Stack.push_back(Innermost);
}

void Concurrency::visit(uint32_t Function, SmallVectorImpl<Point> &Chain,
                        const Stack &Outer) {
  if (Chain.size() > caps::MaxCallerLevels ||
      ++Visits > caps::MaxThreadedFunctions)
    return;
  for (const Point Call : Facts.Calls.callsIn(Function)) {
    const ArrayRef<uint32_t> Targets =
        Facts.Calls.targets(Facts.Paths.at(Call));
    const ir::ControlFlow &Flow = Facts.Code.flow(Function);
    // A path that aborts owes nothing.
    if (Targets.size() != 1 || !Calling.test(Targets.front()) ||
        !Flow.isReachable(Call.Block) || !Flow.canFinish(Call.Block))
      continue;
    Stack Around = Outer;
    append(Around, around(Call));
    if (Around.empty() ||
        (Chain.empty() && Around.front()->Kind != ThreadEvent::Parallel))
      continue;
    Chain.push_back(Call);
    if (const Routine *R = Facts.Code.routine(Targets.front()); !R)
      visit(Targets.front(), Chain, Around);
    else if (R->Roles.size() == Facts.Paths.at(Call).Arguments.size())
      classify(
          Calls.emplace_back(ThreadedCall{R, {Chain.begin(), Chain.end()}}),
          Around);
    Chain.pop_back();
  }
}

bool Concurrency::isThreadNumber(NodeId Id) {
  const Node &N = Facts.Graph[Facts.Graph.strip(Id)];
  return N.Tag == Node::Unknown && N.At &&
         threadCall(*N.At) == ThreadCall::Identify;
}

bool Concurrency::isCommon(NodeId Id, unsigned Depth) {
  const Node &N = Facts.Graph[Facts.Graph.strip(Id)];
  if (N.Tag == Node::Entry)
    return !N.At && Facts.Paths[N.Path].Tag == Path::Local &&
           Facts.Code.function(N.Function)
                   .Locals[Facts.Paths[N.Path].Value]
                   .Threads == ir::Local::Shared;
  return is_contained({Node::Number, Node::Rank, Node::Size, Node::Operation,
                       Node::Duplicate},
                      N.Tag) &&
         Depth < caps::MaxCallerLevels &&
         all_of(
             N.Inputs,
             [&](NodeId Input) { return isCommon(Input, Depth + 1); });
}

static NodeId lift(NodeId Id, ArrayRef<Point> Callers, Summaries &Facts) {
  for (const Point Call : reverse(Callers)) {
    // What a thread is started with is its own.
    if (Facts.Code.function(Facts.Calls.targets(Facts.Paths.at(Call)).front())
            .Blocks.empty())
      return Facts.Graph[Facts.Graph.strip(Id)].Tag == Node::Number ? Id : 0;
    Id = Facts.Graph.toCaller(Id, Call);
  }
  return Id;
}

NodeId Concurrency::argument(const ThreadedCall &Call, unsigned Position) {
  return Facts.Graph.strip(lift(Facts.Graph.operand(Call.at(), Position + 1),
                                ArrayRef(Call.Chain).drop_back(), Facts));
}

/// Narrows the threads by the conditions within the region. Returns whether
/// they are all understood.
bool Concurrency::applyGuards(ThreadedCall &Call) {
  for (auto [Level, P] : enumerate(Call.Chain)) {
    for (auto [Block, Way] : Facts.guardsOf(P)) {
      if (!Level && !around(Facts.Paths.endOf(P.Function, Block)))
        continue;
      bool Holds = Way == 0;
      const NodeId Test =
          Facts.Tests.bare(lift(Facts.Graph.condition(P.Function, Block),
                                ArrayRef(Call.Chain).take_front(Level), Facts),
                           Holds);
      const Node &N = Facts.Graph[Test];
      std::optional<int64_t> Thread;
      if (isThreadNumber(Test)) {
        Thread = 0;
        Holds = !Holds;
      } else if (N.Tag == Node::Operation && N.Op == ir::Operator::Equal) {
        for (const unsigned Side : {0, 1})
          if (isThreadNumber(N.Inputs[Side]))
            Thread = Facts.Graph.constant(N.Inputs[1 - Side]);
      }
      if (Thread && Holds)
        Call.By = *Thread ? ThreadedCall::One : ThreadedCall::Main;
      // With two threads, all but one are one.
      else if (Thread == 0 && Call.By == ThreadedCall::Several)
        Call.By = ThreadedCall::One;
      else if (Thread || (!isCommon(Test) &&
                          !Facts.Code.flow(P.Function).isLoopTest(Block)))
        return false;
    }
  }
  return true;
}

bool Concurrency::mayHaveOneThread(Point Start) {
  if (Start.Index &&
      eventOf(Facts.Paths.at({Start.Function, Start.Block, Start.Index - 1})) ==
          ThreadEvent::Condition)
    return true;
  return any_of(Facts.Calls.callsIn(Start.Function), [&](Point Call) {
    const ir::Instruction &I = Facts.Paths.at(Call);
    return threadCall(I) == ThreadCall::Resize && I.Arguments.size() == 1 &&
           Facts.Graph.constant(I.Arguments[0].ElementSize
                                    ? Facts.Graph.pointee(Call, 1)
                                    : Facts.Graph.operand(Call, 1)) == 1 &&
           Facts.leadsTo(Call, Start);
  });
}

void Concurrency::classify(ThreadedCall &Call, const Stack &Around) {
  const Point Start = Around.front()->Start;
  Call.Region = Call.Work = Around.front();
  Call.By = ThreadedCall::Several;
  auto Joins = [&](const ir::Instruction &I) {
    return threadCall(I) == ThreadCall::Join;
  };
  if (Call.Region->Kind == ThreadEvent::Task &&
      !Facts.leadsTo(Start, Start, Joins))
    Call.By = ThreadedCall::One;

  for (const Construct *C : drop_begin(Around)) {
    const bool IsTask =
        C->Kind == ThreadEvent::Task || C->Kind == ThreadEvent::OrderedTask;
    Call.IsExclusive |= C->Kind == ThreadEvent::Exclusive ||
                        C->Kind == ThreadEvent::OrderedTask;
    if (C->Kind == ThreadEvent::Exclusive)
      continue;
    // A nested region may have one thread.
    if (C->Kind == ThreadEvent::Parallel) {
      Call.By = ThreadedCall::Unclear;
      return;
    }
    Call.Work = C;
    if (C->Kind == ThreadEvent::Master)
      Call.By = ThreadedCall::Main;
    else if (C->Kind == ThreadEvent::Share ||
             (IsTask && Call.By == ThreadedCall::Main))
      Call.By = ThreadedCall::One;
  }
  if (!applyGuards(Call) ||
      (Call.By != ThreadedCall::Main && mayHaveOneThread(Start)))
    Call.By = ThreadedCall::Unclear;
  for (const Point P : Call.Chain)
    Call.IsExclusive |=
        Locking.test(P.Function) &&
        any_of(Facts.Calls.callsIn(P.Function), [&](Point Earlier) {
          return any_of(Facts.Calls.targets(Facts.Paths.at(Earlier)),
                        [&](uint32_t Id) { return Locking.test(Id); }) &&
                 Facts.leadsTo(Earlier, P);
        });
}

ThreadedCall::Runner Concurrency::runnerOf(Point P) {
  Stack Around;
  append(Around, around(P));
  if (Around.empty() || Around.front()->Kind != ThreadEvent::Parallel)
    return ThreadedCall::Main;
  ThreadedCall Here{nullptr, {P}};
  classify(Here, Around);
  return Here.By;
}

bool Concurrency::isOrdered(Point From, Point To, bool WaitsForTasks) {
  const Construct *Region = around(From);
  while (Region && Region->Outer)
    Region = Region->Outer;
  return !Facts.leadsTo(From, To, [&](const ir::Instruction &I) {
    if (const std::optional<ThreadEvent> Event = eventOf(I))
      return Event == ThreadEvent::Barrier ||
             (WaitsForTasks && Event == ThreadEvent::TaskWait) ||
             (Event == ThreadEvent::End && Region &&
              I.Operands[2].Value == Region->Id);
    // A callee may have a barrier.
    return I.Code == Opcode::Call &&
           (Facts.Writes.isUnseen(I) ||
            any_of(Facts.Calls.targets(I),
                   [&](uint32_t Id) { return Marked.test(Id); }));
  });
}

/// Whether one process can pass the conditions that lead to both.
bool Concurrency::areCompatible(Point A, Point B) {
  Assumptions Given;
  for (auto [Block, Way] : Facts.guardsOf(A))
    Facts.Tests.assume(Facts.Graph.condition(A.Function, Block), Way == 0,
                       Given);
  return none_of(Facts.guardsOf(B), [&](const auto &Guard) {
    return Facts.Tests.decide(Facts.Graph.condition(B.Function, Guard.first),
                              Given) == (Guard.second != 0);
  });
}

bool Concurrency::mayOverlap(const ThreadedCall &A, const ThreadedCall &B) {
  if (A.Region != B.Region || A.By == ThreadedCall::Unclear ||
      B.By == ThreadedCall::Unclear || (A.IsExclusive && B.IsExclusive))
    return false;
  if (&A == &B)
    return A.By == ThreadedCall::Several;
  const bool IsMainAlone =
      A.By == ThreadedCall::Main && B.By == ThreadedCall::Main;
  const bool IsOneAlone =
      A.Work == B.Work && A.By == B.By && A.By == ThreadedCall::One;
  if (IsMainAlone || IsOneAlone || A.Work->Kind == ThreadEvent::OrderedTask ||
      B.Work->Kind == ThreadEvent::OrderedTask)
    return false;

  // They are compared where their chains part.
  auto Place = [&](Point P) { return &Facts.Paths.at(P); };
  size_t Level = 0;
  while (Place(A.Chain[Level]) == Place(B.Chain[Level]))
    ++Level;
  auto Follows = [&](const ThreadedCall &First, const ThreadedCall &Second) {
    // What a thread does before it creates a task comes before the task.
    for (const Construct *C = Second.Work->Outer; C; C = C->Outer)
      if (C == First.Work && First.By != ThreadedCall::Several)
        return false;
    return !isOrdered(First.Chain[Level], Second.Chain[Level],
                      First.Work->Kind == ThreadEvent::Task);
  };
  auto HasMarks = [&](const ThreadedCall &Call) {
    return any_of(drop_begin(Call.Chain, Level + 1),
                  [&](Point P) { return Marked.test(P.Function); });
  };
  return A.Chain[Level].Function == B.Chain[Level].Function && !HasMarks(A) &&
         !HasMarks(B) && (Follows(A, B) || Follows(B, A)) &&
         areCompatible(A.Chain[Level], B.Chain[Level]);
}

PathId Concurrency::sharedVariable(const ThreadedCall &Call, unsigned Position,
                                   bool IsAddress) {
  Operand Given = Facts.Paths.at(Call.at()).Operands[Position + 1];
  if (!IsAddress) {
    const std::optional<Point> Source =
        Given.Tag == Operand::Temp
            ? Facts.Paths.definition(Call.at().Function, Given.Value)
            : std::nullopt;
    if (!Source || Facts.Paths.at(*Source).Code != Opcode::Load)
      return 0;
    Given = Facts.Paths.at(*Source).Operands[0];
  }
  PathId Id = Facts.Paths.pathOf(Call.at().Function, Given);
  for (size_t Level = Call.Chain.size() - 1; Level && Id; --Level) {
    const uint32_t Callee = Call.Chain[Level].Function;
    // A construct in the callee may copy an argument.
    if (const Path &Root = Facts.Paths[Facts.Paths[Id].Root];
        Call.Region->Kind != ThreadEvent::Parallel ||
        (Root.Tag == Path::Local &&
         Facts.Code.function(Callee).Locals[Root.Value].Threads !=
             ir::Local::Shared))
      return 0;
    Id = Facts.Paths.toCaller(Id, Call.Chain[Level - 1], Callee);
  }
  return Id && isShared(Id, Call) ? Id : 0;
}

bool Concurrency::isShared(PathId Id, const ThreadedCall &Call) {
  const uint32_t Function = Call.Chain.front().Function;
  const ir::Function &F = Facts.Code.function(Function);
  const Path Whole = Facts.Paths[Id], Root = Facts.Paths[Whole.Root];
  if (Whole.IsInArray)
    return false;
  // A pointer may lead each thread elsewhere. The address of an argument that
  // is passed by reference, or of an array's elements, is part of its variable.
  for (PathId Step = Id; Step != Whole.Root; Step = Facts.Paths[Step].Parent)
    if (const Path &P = Facts.Paths[Step];
        P.Tag == Path::Pointee &&
        !(F.Dialect.PassesByReference && P.Parent == Whole.Root))
      return false;
  // A clause that we do not follow may give the threads copies of a global.
  auto IsUnknown = [&](Point P) {
    return eventOf(Facts.Paths.at(P)) == ThreadEvent::Unknown;
  };
  if (Root.Tag == Path::Global)
    return Facts.Code.module().Globals[Root.Value].IsShared &&
           none_of(Call.Chain, [&](Point P) {
             return any_of(Facts.Calls.callsIn(P.Function), IsUnknown);
           });
  if (Root.Tag != Path::Local ||
      F.Locals[Root.Value].Threads != ir::Local::Shared)
    return false;
  for (auto [Block, Instructions] : enumerate(F.Blocks))
    for (auto [Index, I] : enumerate(Instructions))
      if (I.Code == Opcode::Begin && I.Operands[0].Value == Root.Value &&
          around({Function, ir::BlockId(Block), uint32_t(Index)}))
        return false;
  return true;
}
