//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Directives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mpitidy;
using namespace mpitidy::fortran;

void DirectiveReader::add(ThreadEvent Event, ir::LocationId Loc, Block &Into) {
  Statement &S = Syntax.Statements.emplace_back(Statement{Statement::Threads});
  S.Event = Event;
  S.Loc = Loc;
  Into.push_back(&S);
}

DirectiveReader::Sharing
DirectiveReader::readSharing(llvm::ArrayRef<Clause> Clauses, Lookup Find) {
  Sharing Data;
  for (const Clause &C : Clauses) {
    auto AddTo = [&](std::vector<const Variable *> &List) {
      for (const llvm::StringRef Name : C.names())
        llvm::append_range(List, Find(Name));
    };
    if (C.Tag == Clause::Private)
      AddTo(Data.Private);
    else if (C.Tag == Clause::Copied)
      AddTo(Data.Copied);
    else if (C.Tag == Clause::Shared)
      AddTo(Data.Shared);
    else if (C.Tag == Clause::Default && C.Arguments.ends_with("private"))
      Data.Default =
          C.Arguments == "private" ? Clause::Private : Clause::Copied;
    else if (llvm::is_contained({Clause::If, Clause::Depend, Clause::Broadcast},
                                C.Tag))
      Data.IsPlain = false;
  }
  return Data;
}

/// Tells the statement that begins \p C, which has now been read, of the
/// variables that its threads do not share.
void DirectiveReader::share(const Construct &C) {
  llvm::SetVector<const Variable *> Unlisted;
  for (const Expr &E : llvm::drop_begin(Syntax.Expressions, C.FirstExpression))
    if (!E.Parts.empty())
      Unlisted.insert(E.Parts.front().Var);
  for (const auto *List : {&C.Data.Private, &C.Data.Copied, &C.Data.Shared})
    Unlisted.set_subtract(*List);

  // Outside any region of its own procedure, a task takes copies.
  const bool IsLoneTask =
      (C.Kind == ThreadEvent::Task || C.Kind == ThreadEvent::OrderedTask) &&
      llvm::none_of(Open, [](const Construct &Outer) {
        return Outer.Kind == ThreadEvent::Parallel;
      });
  Statement &Start = Syntax.Statements[C.First];
  Start.Declared = C.Data.Private;
  Start.Copied = C.Data.Copied;
  for (const Variable *V : Unlisted) {
    const bool IsStatic = V->Lives == Variable::Static;
    if (!IsStatic && V->Lives != Variable::Automatic &&
        V->Lives != Variable::Dummy)
      continue;
    // A threadprivate one ignores the default, and may lead to more memory that
    // is the thread's own.
    const bool MayBeThreadPrivate = IsStatic && !V->IsShared;
    if (C.Data.Default == Clause::Private && !MayBeThreadPrivate)
      Start.Declared.push_back(V);
    else if (C.Data.Default != Clause::Shared || (IsLoneTask && !IsStatic) ||
             (MayBeThreadPrivate &&
              (V->isIndirect() || V->Of->Tag == Type::Derived)))
      Start.Copied.push_back(V);
  }
}

void DirectiveReader::begin(ThreadEvent Event, ir::LocationId Loc, Sharing Data,
                            Block &Into) {
  Open.push_back({Event, Loc, Syntax.Statements.size(),
                  Syntax.Expressions.size(), std::move(Data)});
  add(Event, Loc, Into);
  Syntax.Statements.back().Depth = Open.size();
  if (!Open.back().Data.IsPlain)
    add(ThreadEvent::Unknown, Loc, Into);
}

void DirectiveReader::end(unsigned Count, Block &Into) {
  for (; Count && !Open.empty(); --Count) {
    add(ThreadEvent::End, Open.back().Loc, Into);
    Syntax.Statements.back().Depth = Open.size();
    const Construct Last = Open.pop_back_val();
    share(Last);
    if (Last.Kind == ThreadEvent::Loop)
      add(ThreadEvent::Barrier, Last.Loc, Into);

    auto Inside = llvm::drop_begin(Syntax.Statements, Last.First);
    if (Last.Kind != ThreadEvent::Parallel ||
        llvm::any_of(Inside, [](const Statement &S) {
          return S.Tag == Statement::Call;
        }))
      continue;
    for (Statement &S : Inside)
      if (S.Tag == Statement::Threads)
        S.Event = ThreadEvent::Quiet;
  }
}

void DirectiveReader::read(llvm::StringRef Text, ir::LocationId Loc,
                           Lookup Find, Block &Into) {
  const llvm::SmallVector<Clause> Clauses = readClauses(Text);
  auto Has = [&](Clause::Kind Tag) {
    return llvm::is_contained(
        llvm::map_range(Clauses, [](const Clause &C) { return C.Tag; }), Tag);
  };
  Sharing Data = readSharing(Clauses, Find);
  const bool Ends = Text.consume_front("end");
  const bool IsRegion = Text.consume_front("parallel");
  const std::optional<ThreadEvent> Work =
      llvm::StringSwitch<std::optional<ThreadEvent>>(Text)
          .StartsWith("do", ThreadEvent::Loop)
          .StartsWith("loop", ThreadEvent::Loop)
          .StartsWith("ordereddepend", std::nullopt)
          .StartsWith("ordereddoacross", std::nullopt)
          .StartsWith("single", ThreadEvent::Share)
          .StartsWith("section", ThreadEvent::Share)
          .StartsWith("master", ThreadEvent::Master)
          .StartsWith("masked", ThreadEvent::Master)
          .StartsWith("critical", ThreadEvent::Exclusive)
          .StartsWith("ordered", ThreadEvent::Exclusive)
          .StartsWith("barrier", ThreadEvent::Barrier)
          .StartsWith("taskwait", ThreadEvent::TaskWait)
          .StartsWith("taskgroup", ThreadEvent::TaskWait)
          .StartsWith("taskloop", std::nullopt)
          .StartsWith("taskyield", std::nullopt)
          .StartsWith("task", Has(Clause::Depend) || Has(Clause::If)
                                  ? ThreadEvent::OrderedTask
                                  : ThreadEvent::Task)
          .Default(std::nullopt);
  if (Work == ThreadEvent::Barrier || Work == ThreadEvent::TaskWait)
    return add(*Work, Loc, Into);

  // We do not follow where any other construct ends, nor a copyprivate.
  if ((Ends || (!IsRegion && !Work)) &&
      (!Data.IsPlain || !Data.Private.empty() || !Data.Copied.empty() ||
       Data.Default != Clause::Shared)) {
    add(ThreadEvent::Unknown, Loc, Into);
    llvm::append_range(Data.Copied, Data.Private);
    Syntax.Statements.back().Copied = Data.Copied;
  }
  // The end of a loop need not be marked.
  if (Ends && Work != ThreadEvent::Loop) {
    end(Work.has_value(), Into);
    if (Work == ThreadEvent::Share && !Text.contains("nowait"))
      add(ThreadEvent::Barrier, Loc, Into);
    end(IsRegion, Into);
  }
  if (Ends)
    return;
  if (Text == "section" && !Open.empty() &&
      Open.back().Kind == ThreadEvent::Share) {
    Data = Open.back().Data;
    end(1, Into);
  }
  if (IsRegion && (Has(Clause::If) || Text.contains("num_threads(1)")))
    add(ThreadEvent::Condition, Loc, Into);
  if (IsRegion)
    begin(ThreadEvent::Parallel, Loc, std::exchange(Data, {}), Into);
  if (Work)
    begin(*Work, Loc, std::move(Data), Into);
  if (Work == ThreadEvent::Loop)
    OfNextLoop += 1 + IsRegion;
}
