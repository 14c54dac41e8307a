//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Directives.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mpitidy;
using namespace mpitidy::fortran;

void DirectiveReader::add(ThreadEvent Event, ir::LocationId Loc, Block &Into) {
  Statement &S = Syntax.Statements.emplace_back(Statement{Statement::Threads});
  S.Event = Event;
  S.Loc = Loc;
  Into.push_back(&S);
}

void DirectiveReader::begin(ThreadEvent Event, ir::LocationId Loc,
                            Block &Into) {
  Open.push_back({Event, Loc, Syntax.Statements.size()});
  add(Event, Loc, Into);
  Syntax.Statements.back().Depth = Open.size();
  // The variables that threads have their own copies of are not told apart.
  if (Event == ThreadEvent::Parallel)
    add(ThreadEvent::Unknown, Loc, Into);
}

void DirectiveReader::end(unsigned Count, Block &Into) {
  for (; Count && !Open.empty(); --Count) {
    add(ThreadEvent::End, Open.back().Loc, Into);
    Syntax.Statements.back().Depth = Open.size();
    const Construct Last = Open.pop_back_val();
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

void DirectiveReader::endSection(Block &Into) {
  if (!Open.empty() && Open.back().Kind == ThreadEvent::Share)
    end(1, Into);
}

void DirectiveReader::read(llvm::StringRef Text, ir::LocationId Loc,
                           Block &Into) {
  const bool Ends = Text.consume_front("end");
  const bool IsRegion = Text.consume_front("parallel");
  const std::optional<ThreadEvent> Work =
      llvm::StringSwitch<std::optional<ThreadEvent>>(Text)
          .StartsWith("do", ThreadEvent::Loop)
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
          .StartsWith("task", Text.contains("depend(")
                                  ? ThreadEvent::OrderedTask
                                  : ThreadEvent::Task)
          .Default(std::nullopt);
  if (Work == ThreadEvent::Barrier || Work == ThreadEvent::TaskWait)
    return add(*Work, Loc, Into);

  // The end of a loop need not be marked.
  if (Ends && Work != ThreadEvent::Loop) {
    end(Work.has_value(), Into);
    if (Work == ThreadEvent::Share && !Text.contains("nowait"))
      add(ThreadEvent::Barrier, Loc, Into);
    end(IsRegion, Into);
  }
  if (Ends)
    return;
  if (Text == "section")
    endSection(Into);
  if (IsRegion && (Text.contains("if(") || Text.contains("num_threads(1)")))
    add(ThreadEvent::Condition, Loc, Into);
  if (IsRegion)
    begin(ThreadEvent::Parallel, Loc, Into);
  if (Work)
    begin(*Work, Loc, Into);
  if (Work == ThreadEvent::Loop)
    OfNextLoop += 1 + IsRegion;
}
