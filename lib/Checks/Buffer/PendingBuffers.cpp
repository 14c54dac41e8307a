//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PendingBuffers.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

UseFinder::UseFinder(Summaries &Facts, Typestate &States,
                     const Closers &Completions, const Family &Buffer,
                     Use::Kind Wanted)
    : Facts(Facts), States(States), Completions(Completions),
      Users(Facts.Code.module().Functions.size()) {
  auto IsWanted = [&](const Use &U) {
    return U.Tag == Wanted ||
           (Wanted == Use::Read && U.Tag == Use::MPI &&
            U.role() == role::SendBuffer && U.Callee->Mode != Form::Persistent);
  };
  Buffer.forEachUse([&](const Use &U, const Holder &H) {
    bool LeadsThere = IsWanted(U);
    if (U.Inner && U.Operand)
      Family{{U.Inner}}.forEachUse([&](const Use &Each, const Holder &) {
        LeadsThere |= IsWanted(Each);
      });
    if (!LeadsThere)
      return;
    const PathId Path = H.Keys.size() == 1 ? H.Keys.front().second : 0;
    (U.Inner ? Passes : Uses)[&Facts.Paths.at(U.Where)] = Path;
    if (!H.Keys.empty())
      Users.set(H.Function);
  });
  Users = Facts.Calls.withCallers(std::move(Users));
}

bool UseFinder::mayUse(const ir::Instruction &I) const {
  return Uses.contains(&I) || Passes.contains(&I) ||
         (I.Code == ir::Opcode::Call && Facts.Calls.targets(I).size() == 1 &&
          Users.test(Facts.Calls.targets(I).front()));
}

std::optional<EarlyUse> UseFinder::useAt(Point P) {
  const ir::Instruction &I = Facts.Paths.at(P);
  if (Uses.contains(&I))
    return EarlyUse{P, P, Uses.lookup(&I)};
  if (!mayUse(I))
    return std::nullopt;

  const uint32_t Callee = Facts.Calls.targets(I).front();
  if (OnEntry.try_emplace(Callee).second) {
    const std::optional<EarlyUse> Inner =
        search(Callee, std::nullopt, [](const EarlyUse &) { return true; });
    OnEntry[Callee] = Inner;
  }
  const std::optional<EarlyUse> Inner = OnEntry.lookup(Callee);
  if (!Inner)
    return std::nullopt;
  return EarlyUse{Facts.Paths.at(Inner->At).Loc ? Inner->At : P, P,
                  Passes.contains(&I)
                      ? Passes.lookup(&I)
                      : Facts.Paths.toCaller(Inner->Path, P, Callee)};
}

/// Whether the call waits for one of many requests, in a branch that goes on to
/// use what has arrived. It then says nothing about the code after that branch.
bool UseFinder::hasOwnUse(Point Completion) {
  const ir::Instruction &Call = Facts.Paths.at(Completion);
  const Routine *R = Completions.Calls.contains(&Call) &&
                             Call.Code == ir::Opcode::Call &&
                             Facts.Calls.targets(Call).size() == 1
                         ? Facts.Code.routine(Facts.Calls.targets(Call).front())
                         : nullptr;
  const auto Guards = Facts.guardsOf(Completion);
  if (!R || R->Does != Effect::Wait || R->has(role::RequestCount) ||
      Guards.empty() || Facts.isInLoop(Completion) ||
      !Facts.Paths[Facts.Paths.pathOf(Completion.Function, Call.Operands[1])]
           .IsInArray)
    return false;
  for (auto [Block, Instructions] :
       enumerate(Facts.Code.function(Completion.Function).Blocks)) {
    for (auto [Index, I] : enumerate(Instructions)) {
      const Point P{Completion.Function, ir::BlockId(Block), uint32_t(Index)};
      if (mayUse(I) && is_contained(Facts.guardsOf(P), Guards.front()) &&
          Facts.leadsTo(Completion, P))
        return true;
    }
  }
  return false;
}

/// The stretches of blocks that are reached with the operation surely pending.
std::vector<Point> UseFinder::findPending(uint32_t Function,
                                          std::optional<Point> Start) {
  // The later one prevails where paths meet, since the conditions that lead
  // past a completion may be those that rule out the use.
  enum Progress : uint8_t { Unreached, Pending, MayBeComplete };
  const ir::Function &F = Facts.Code.function(Function);
  const ir::ControlFlow &Flow = Facts.Code.flow(Function);
  auto Completes = [&](const ir::Instruction &I) {
    return States.mayClose(Completions, I);
  };
  std::vector<Progress> In(F.Blocks.size(), Unreached);
  // Within a loop that waits, a branch may tell the first turn from the others.
  BitVector Waits(F.Blocks.size());
  for (const ir::BlockId Head : Flow.order())
    if (const ir::Loop *L = Flow.loopAt(Head);
        L && !(Start && L->Blocks.test(Start->Block)) &&
        any_of(L->Blocks.set_bits(), [&](ir::BlockId Each) {
          return any_of(F.Blocks[Each], Completes);
        }))
      Waits |= L->Blocks;

  bool Changed = false;
  auto Leave = [&](Point P, Progress Now) {
    for (; Now == Pending && P.Index != F.Blocks[P.Block].size(); ++P.Index)
      if (Completes(Facts.Paths.at(P)))
        Now = hasOwnUse(P) ? Unreached : MayBeComplete;
    const ArrayRef<ir::BlockId> Next = Flow.successors(P.Block);
    for (const ir::BlockId To : Next) {
      const bool IsDoubtful = Now == Pending && Waits.test(P.Block) &&
                              Next.size() == 2 &&
                              (!Flow.isLoopTest(P.Block) || !Waits.test(To));
      const Progress There = IsDoubtful ? MayBeComplete : Now;
      if (There > In[To] &&
          (!Waits.test(To) || Flow.position(To) > Flow.position(P.Block))) {
        In[To] = There;
        Changed = true;
      }
    }
  };
  std::vector<Point> Found{Start
                               ? Point{Function, Start->Block, Start->Index + 1}
                               : Point{Function}};
  for (Leave(Found.front(), Pending); std::exchange(Changed, false);)
    for (const ir::BlockId Block : Flow.order())
      Leave({Function, Block}, In[Block]);
  for (const ir::BlockId Block : Flow.order())
    if (In[Block] == Pending && Flow.canFinish(Block))
      Found.push_back({Function, Block});
  return Found;
}

std::optional<EarlyUse>
UseFinder::search(uint32_t Function, std::optional<Point> Start,
                  function_ref<bool(const EarlyUse &)> Accepts) {
  // The conditions under which the branches so far have waited.
  SmallVector<Typestate::Guards> Served;
  for (Point P : findPending(Function, Start)) {
    for (; !Facts.Paths.at(P).isTerminator(); ++P.Index) {
      if (const std::optional<EarlyUse> Found = useAt(P);
          Found && !is_contained(Served, States.guards(P)) && Accepts(*Found))
        return Found;
      if (States.mayClose(Completions, Facts.Paths.at(P))) {
        if (hasOwnUse(P))
          Served.push_back(States.guards(P));
        break;
      }
    }
  }
  return std::nullopt;
}

std::optional<EarlyUse>
UseFinder::after(Point Start, function_ref<bool(const EarlyUse &)> Accepts) {
  return search(Start.Function, Start, Accepts);
}
