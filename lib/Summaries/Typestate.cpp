//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

static bool opens(const Routine &R, role::Kind Role) {
  if (Role == role::Win)
    return R.Does == Effect::Lock;
  if (Role == role::NewRequest)
    return R.Mode == Form::Nonblocking && R.Does != Effect::Generalized;
  return R.Does == Effect::Start && Role != role::RequestCount;
}

static bool closes(const Routine &R, role::Kind Role) {
  if (Role == role::Win)
    return R.Does == Effect::Unlock;
  return R.has(property::AdvancesRequests) && R.Does != Effect::Start &&
         is_contained({role::RequestRef, role::Request, role::Requests,
                       role::ConstRequests},
                      Role);
}

static bool isSingle(const Step &S) {
  return !S.Callee->has(role::RequestCount);
}

Typestate::Typestate(Summaries &Facts, bool IsComplete)
    : Handles(Facts.Code, Facts.Paths, Facts.Calls, Holders::Handles),
      Addresses(Facts.Code, Facts.Paths, Facts.Calls, Holders::Addresses),
      Facts(Facts), IsComplete(IsComplete),
      HasMain(any_of(Facts.Code.module().Functions,
                     std::mem_fn(&ir::Function::IsMain))) {
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    for (auto [Index, Role] : enumerate(R->Roles)) {
      if (!opens(*R, Role))
        continue;
      const Holder &H = Handles.at(Call, Index + 1);
      for (const Step &S : steps(H))
        if (&Facts.Paths.at(S.Where) == &Facts.Paths.at(Call))
          addOpenings(S, H, 0);
    }
  }
}

void Typestate::addOpenings(const Step &S, const Holder &H, unsigned Level) {
  // A path that aborts owes nothing.
  const std::optional<Point> Exit = Facts.Graph.exitOf(H.Function);
  if (!Facts.Code.flow(H.Function).isReachable(S.Where.Block) || !Exit ||
      Facts.Paths.at(*Exit).Code != Opcode::Return ||
      !Facts.leadsTo(S.Where, *Exit))
    return;
  Openings.push_back({&S, &H});
  if (!H.Keys.empty() || H.Ports.empty() || Level == caps::MaxCallerLevels)
    return;
  for (const Point Call : Facts.Calls.callsTo(H.Function)) {
    const Holder &Outer = Handles.at(Call, H.Ports.front());
    for (const Step &Each : steps(Outer))
      if (Each.Inner == &S &&
          &Facts.Paths.at(Each.Where) == &Facts.Paths.at(Call))
        addOpenings(Each, Outer, Level + 1);
  }
}

Typestate::Guards Typestate::guards(Point P) {
  Guards Found;
  for (auto [Block, Way] : Facts.guardsOf(P))
    if (!Facts.Code.flow(P.Function).isLoopTest(Block))
      Found.emplace_back(Facts.Graph.condition(P.Function, Block), Way);
  return Found;
}

bool Typestate::implies(Point Later, Point Earlier) {
  const Guards Passed = guards(Later);
  return all_of(guards(Earlier),
                [&](const auto &Guard) { return is_contained(Passed, Guard); });
}

std::optional<uint32_t> Typestate::counter(Point P, unsigned Position) {
  auto Source = [&](Operand O) -> const ir::Instruction * {
    const std::optional<Point> At =
        O.Tag == Operand::Temp ? Facts.Paths.definition(P.Function, O.Value)
                               : std::nullopt;
    return At ? &Facts.Paths.at(*At) : nullptr;
  };
  // Looks through the constants that are added to a variable.
  auto Variable = [&](Operand O) -> std::optional<uint32_t> {
    const ir::Instruction *I = Source(O);
    while (I && I->Code == Opcode::Compute &&
           I->Operands.back().Tag == Operand::Number &&
           (I->Op == ir::Operator::Add || I->Op == ir::Operator::Subtract))
      I = Source(I->Operands[0]);
    if (I && I->Code == Opcode::Load && I->Operands[0].Tag == Operand::Local)
      return I->Operands[0].Value;
    return std::nullopt;
  };

  const ir::Function &F = Facts.Code.function(P.Function);
  const Operand Given = Facts.Paths.at(P).Operands[Position];
  const ir::Instruction *Element = Source(Given);
  const std::optional<uint32_t> Found =
      Variable(Element && Element->Code == Opcode::Offset ? Element->Operands[1]
                                                          : Given);
  if (!Position || !Found || *Found < F.NumParameters)
    return std::nullopt;
  const ArrayRef<Write> All =
      Facts.Writes.writes(P.Function, Facts.Paths.make(Path::Local, 0, *Found));
  const bool Counts = !All.empty() && all_of(All, [&](const Write &W) {
    const ir::Instruction &I = Facts.Paths.at(W.Where);
    return I.Code == Opcode::Store && (I.Operands[1].Tag == Operand::Number ||
                                       Variable(I.Operands[1]) == Found);
  });
  return Counts ? Found : std::nullopt;
}

const Step *Typestate::spelled(const Step *From) const {
  const Step &S = *From;
  if (!S.Inner)
    return From;
  const Step &Inner = *spelled(S.Inner);
  const bool IsPassedOn =
      &Inner == S.Inner && S.Operand && Inner.Operand &&
      Facts.Paths.at(Inner.Where).Arguments[Inner.Operand - 1].Forwarded !=
          ir::Argument::NotForwarded &&
      Facts.Paths.at(S.Where).Arguments[S.Operand - 1].Name;
  return IsPassedOn ? From : &Inner;
}

/// Whether the two name one handle, and for a lock one target.
bool Typestate::isSameSlot(const Step &A, const Step &B) const {
  if (!A.Path || A.Path != B.Path || Facts.Paths[A.Path].IsInArray ||
      !isSingle(A) || !isSingle(B))
    return false;
  if (const Path &Root = Facts.Paths[Facts.Paths[A.Path].Root];
      Root.Tag == Path::Temp ||
      any_of(Facts.Writes.writes(A.Where.Function, A.Path),
             [](const Write &W) { return W.Tag == Write::Redirected; }))
    return false;
  auto Target = [&](const Step &S) {
    auto Lift = [&](const Step &Each, auto &Self) -> NodeId {
      return Each.Inner
                 ? Facts.Graph.toCaller(Self(*Each.Inner, Self), Each.Where)
                 : Facts.Graph.argument(Each.Where, *Each.Callee, role::Target);
    };
    return S.isOfLock() && S.Callee->has(role::Target)
               ? Facts.Graph.strip(Lift(S, Lift))
               : 0;
  };
  return Target(A) == Target(B);
}

/// Whether \p Close is known to be about other handles than \p Open.
static bool isApart(const Step &Close, const Step &Open, AccessPaths &Paths) {
  auto Array = [&](PathId Id) {
    return Paths[Id].Tag == Path::Part ? Paths[Id].Parent : Id;
  };
  if (Close.isOfLock() != Open.isOfLock())
    return true;
  return isSingle(Close) && isSingle(Open) && Close.Path && Open.Path &&
         Close.Path != Open.Path && Array(Close.Path) == Array(Open.Path) &&
         !Paths[Close.Path].IsInArray;
}

SmallVector<const Step *> Typestate::closersAfter(const Step &Open,
                                                  ArrayRef<Step> All) {
  const std::optional<uint32_t> Counter =
      Open.IsCounted && !Open.Inner ? counter(Open.Where, Open.Operand)
                                    : std::nullopt;
  SmallPtrSet<const ir::Instruction *, 4> Reopenings;
  for (const Step &Other : All)
    if (Other.Opens && isSameSlot(Open, Other) && !Other.Inner)
      Reopenings.insert(&Facts.Paths.at(Other.Where));
  const bool Moves = any_of(
      Facts.Writes.writes(Open.Where.Function, Open.Path), [](const Write &W) {
        return W.Tag == Write::Redirected || W.Tag == Write::Direct;
      });

  SmallVector<const Step *> Found;
  for (const Step &Close : All) {
    if (Close.Opens || (!Moves && isApart(Close, Open, Facts.Paths)) ||
        (Close.Inner && Close.Inner->IsPaired &&
         (!Close.IsCounted || Open.IsCounted)))
      continue;
    const bool SharesCounter =
        Counter && !Close.Inner && Close.IsCounted && !isSingle(Close) &&
        counter(Close.Where, *Close.Callee->find(role::RequestCount) + 1) ==
            Counter &&
        Facts.Paths[Open.Path].Parent == Close.Path;
    // The handle is gone once its slot is opened again or its counter reset,
    // unless it was copied.
    auto Loses = [&](const ir::Instruction &I) {
      if (I.Code == Opcode::Call)
        return Reopenings.contains(&I) && isSameSlot(Open, Close);
      return SharesCounter && I.Code == Opcode::Store &&
             I.Operands[0].Tag == Operand::Local &&
             I.Operands[0].Value == *Counter &&
             I.Operands[1].Tag == Operand::Number;
    };
    if (Facts.leadsTo(Open.Where, Close.Where, Loses))
      Found.push_back(&Close);
  }
  return Found;
}

SmallVector<const Step *> Typestate::closersAfter(Opening O) {
  return closersAfter(*O.At, steps(*O.In));
}

bool Typestate::isPaired(const Step &Close, ArrayRef<Step> All) {
  return any_of(All, [&](const Step &Open) {
    if (!Open.Opens || isApart(Close, Open, Facts.Paths) ||
        !Facts.leadsTo(Open.Where, Close.Where))
      return false;
    // A count of this function's own covers no more than it has started.
    if (Close.IsCounted)
      return Open.IsCounted &&
             (!isSingle(Close) || implies(Close.Where, Open.Where));
    const bool IsLock = Close.isOfLock();
    if (!implies(Close.Where, Open.Where) ||
        !(IsLock || isSameSlot(Open, Close)))
      return false;
    // It must not be one that only a later turn of a loop sees.
    const ir::ControlFlow &Flow = Facts.Code.flow(Close.Where.Function);
    return std::pair(Flow.position(Open.Where.Block), Open.Where.Index) <
           std::pair(Flow.position(Close.Where.Block), Close.Where.Index);
  });
}

void Typestate::addSteps(const Use &U, std::vector<Step> &Into) {
  if (U.Tag == Use::MPI &&
      (opens(*U.Callee, U.role()) || closes(*U.Callee, U.role()))) {
    Step &S = Into.emplace_back(Step{U.Where, U.Operand, U.Callee});
    S.Path = Facts.Paths.pathOf(U.Where.Function,
                                Facts.Paths.at(U.Where).Operands[U.Operand]);
    S.Opens = opens(*U.Callee, U.role());
    S.IsCounted =
        U.role() != role::Win &&
        (isSingle(S)
             ? Facts.Paths[S.Path].IsInArray && counter(U.Where, U.Operand)
             : counter(U.Where, *U.Callee->find(role::RequestCount) + 1)
                   .has_value());
  }
  if (!U.Inner)
    return;
  const ArrayRef<Step> All = steps(*U.Inner);
  for (const Step &Inner : All) {
    if (Inner.Opens && !closersAfter(Inner, All).empty())
      continue;
    Step &S = Into.emplace_back(Inner);
    S.Where = U.Where;
    S.Operand = U.Operand;
    S.Inner = &Inner;
    S.Path = Facts.Paths.toCaller(Inner.Path, U.Where, U.Inner->Function);
    const bool IsPassedOn =
        U.Operand &&
        Inner.Path ==
            Facts.Paths.make(Path::Pointee,
                             Facts.Paths.make(Path::Local, 0, U.Operand - 1));
    if (IsPassedOn && isSingle(S))
      S.IsCounted =
          Facts.Paths[S.Path].IsInArray && counter(U.Where, U.Operand);
  }
}

ArrayRef<Step> Typestate::steps(const Holder &H) {
  auto [It, IsNew] = Steps.try_emplace(&H);
  if (!IsNew)
    return It->second;
  std::vector<Step> Found;
  for (const Use &U : H.Uses) {
    addSteps(U, Found);
    if (Found.size() > caps::MaxSteps || Overflowed.contains(U.Inner)) {
      Overflowed.insert(&H);
      return {};
    }
  }
  for (Step &S : Found)
    S.IsPaired |= !S.Opens && isPaired(S, Found);
  return It->second = std::move(Found);
}

bool Typestate::hasTooManySteps(const Holder &H) {
  return steps(H).empty() && Overflowed.contains(&H);
}

/// Whether only code that we cannot name could tell what the object is.
static bool isOfUnknownType(const Holder &Object, Summaries &Facts) {
  return Object.Members.empty() && Object.Ports.empty() &&
         any_of(Object.Uses, [&](const Use &U) {
           const ir::Instruction &I = Facts.Paths.at(U.Where);
           return I.Code == Opcode::Call && !I.Member && U.Operand &&
                  I.Arguments[U.Operand - 1].IsReference &&
                  Facts.Calls.targets(I).empty();
         });
}

void Typestate::findExposedRecords() {
  const ir::Module &M = Facts.Code.module();
  // The members of a family have the same one.
  DenseSet<std::pair<const Holder *, const void *>> Seen;
  auto Expose = [&](Point Call, unsigned Position, StringSet<> &Into) {
    const Holder &Given = Handles.at(Call, Position);
    if (Seen.contains({&Given, &Into}))
      return;
    for (const Holder *H : Handles.family(Given).Members)
      if (Seen.insert({H, &Into}).second)
        for (const ir::FieldId Member : H->Members)
          Into.insert(M.Fields[Member].record());
  };
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    for (auto [Index, Role] : enumerate(R->Roles)) {
      if (Role == role::Win || !closes(*R, Role))
        continue;
      Expose(Call, Index + 1, Punned);
      const ir::Instruction &I = Facts.Paths.at(Call);
      const Path &Given =
          Facts.Paths[Facts.Paths.pathOf(Call.Function, I.Operands[Index + 1])];
      if (R->has(role::RequestCount) && Given.Tag == Path::Field &&
          I.Arguments[Index].IsReference)
        Punned.insert(M.Fields[Given.Value].record());
    }
  }
  for (auto [Id, F] : enumerate(M.Functions))
    if (!F.HasBody && !F.Symbol.empty())
      for (const Point Call : Facts.Calls.callsTo(Id))
        for (auto [Index, Given] : enumerate(Facts.Paths.at(Call).Arguments))
          if (Given.ElementSize > 1) {
            Expose(Call, Index + 1, Lent);
            LendsUnknown |= isOfUnknownType(Handles.at(Call, Index + 1), Facts);
          }
}

bool Typestate::isNamedOutOfView(ir::FieldId Field) {
  const ir::Field &Named = Facts.Code.module().Fields[Field];
  if (!Named.IsSealed && !IsComplete)
    return true;
  if (!std::exchange(KnowsExposedRecords, true))
    findExposedRecords();
  return Punned.contains(Named.record()) ||
         (!Named.IsSealed && Lent.contains(Named.record()));
}

bool Typestate::isInView(const Holder &H) {
  const ir::Module &M = Facts.Code.module();
  const Family &Whole = Handles.family(H);
  if (Whole.Escapes || any_of(Whole.Members, [&](const Holder *Each) {
        return !Each->Members.empty() || hasTooManySteps(*Each) ||
               (!IsComplete && !Each->Ports.empty() &&
                !M.Functions[Each->Function].Symbol.empty());
      }))
    return false;
  // A lent object of unknown type may have the field if a pointer leads to code
  // that names it.
  auto MayBeLent = [&](ir::FieldId Field) {
    return LendsUnknown && !M.Fields[Field].IsSealed &&
           any_of(Whole.Members, [&](const Holder *Each) {
             return Facts.Code.isCalled(M.Functions[Each->Function]) &&
                    Facts.Calls.callsTo(Each->Function).empty();
           });
  };
  return Whole.Keys.empty() ||
         (none_of(
              M.Gaps,
              [](const ir::Gap &G) { return G.Kind == GapKind::Function; }) &&
          all_of(Whole.Keys, [&](Key Named) {
            return isField(Named)
                       ? !isNamedOutOfView(indexOf(Named)) &&
                             !MayBeLent(indexOf(Named))
                       : IsComplete || M.Globals[indexOf(Named)].IsInternal;
          }));
}

/// Whether \p Open is made again after each execution of \p Close.
bool Typestate::isAlwaysBefore(Point Close, const Step &Open, unsigned Level) {
  const ir::Function &F = Facts.Code.function(Close.Function);
  if (Close.Function == Open.Where.Function) {
    const std::optional<Point> Exit = Facts.Graph.exitOf(Close.Function);
    return Exit && !Facts.leadsTo(Close, *Exit, [&](const ir::Instruction &I) {
      return &I == &Facts.Paths.at(Open.Where);
    });
  }
  const ArrayRef<Point> Callers = Facts.Calls.callsTo(Close.Function);
  return Level < caps::MaxCallerLevels && !Callers.empty() &&
         (HasMain || F.Symbol.empty()) &&
         all_of(
             Callers,
             [&](Point Call) { return isAlwaysBefore(Call, Open, Level + 1); });
}

bool Typestate::isClosedElsewhere(Opening O) {
  const Step &Open = *O.At;
  if (O.In->Keys.empty() && O.In->Ports.empty())
    return false;
  return any_of(Handles.family(*O.In).Members, [&](const Holder *H) {
    return any_of(steps(*H), [&](const Step &Close) {
      if (Close.Opens || Close.isOfLock() != Open.isOfLock())
        return false;
      if (Close.IsPaired && (!Close.IsCounted || Open.IsCounted))
        return false;
      return !isAlwaysBefore(Close.Where, Open, 0);
    });
  });
}

const Closers &Typestate::closers(const Holder &H) {
  auto [It, IsNew] = Known.try_emplace(&H);
  Closers &Found = It->second;
  if (!IsNew)
    return Found;
  const Family &Whole = Handles.family(H);
  BitVector Functions(Facts.Code.module().Functions.size());
  BitVector Openers = Functions;
  for (const Holder *Each : Whole.Members)
    if (any_of(steps(*Each), std::mem_fn(&Step::Opens)))
      Openers.set(Each->Function);
  Openers = Facts.Calls.withCallers(std::move(Openers));
  for (const Holder *Each : Whole.Members) {
    const bool Closes =
        any_of(steps(*Each), [](const Step &S) { return !S.Opens; });
    for (const Step &S : steps(*Each))
      if (!S.Opens)
        Found.Calls.insert(&Facts.Paths.at(S.Where));
    // A copy may be completed by any name.
    for (const Use &U : Each->Uses)
      if (U.Tag == Use::Escape || (U.Inner && Overflowed.contains(Each)))
        Found.Calls.insert(&Facts.Paths.at(U.Where));
    if (!Each->Keys.empty() &&
        (Closes || Each->Escapes || Overflowed.contains(Each)))
      Functions.set(Each->Function);
    // One that only finishes what others start may be called through a pointer.
    Found.IncludeUnseen |= Closes && !Openers.test(Each->Function) &&
                           !Each->Keys.empty() &&
                           Facts.Calls.callsTo(Each->Function).empty() &&
                           !Facts.Code.function(Each->Function).IsMain;
  }
  Found.Functions = Facts.Calls.withCallers(std::move(Functions));
  Found.IncludeUnseen |= !isInView(H);
  return Found;
}

bool Typestate::mayClose(const Closers &Those, const ir::Instruction &I) {
  return Those.Calls.contains(&I) ||
         (I.Code == Opcode::Call &&
          ((Those.IncludeUnseen && Facts.Writes.isUnseen(I)) ||
           any_of(Facts.Calls.targets(I), [&](uint32_t Callee) {
             return Those.Functions.test(Callee) ||
                    (Those.IncludeUnseen && Facts.Writes.leadsToUnseen(Callee));
           })));
}
