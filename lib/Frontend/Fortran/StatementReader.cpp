//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the statements and procedures of a source from Flang's parse tree.
///
//===----------------------------------------------------------------------===//

#include "StatementReader.h"
#include "Directives.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/tools.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using ir::Operator;

template <typename T, typename From> static const T &unwrap(const From &Node) {
  return *parser::Unwrap<T>(Node);
}

namespace {

/// Collects what a statement that we do not model reads, changes and jumps to.
struct EffectFinder {
  // NOLINTBEGIN(readability-identifier-naming)
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  bool Pre(const parser::Expr &E) { return add(S.Inputs, R.read(E)); }
  bool Pre(const parser::Variable &V) { return add(S.Outputs, R.read(V)); }
  bool Pre(const parser::DoVariable &Counter) {
    return add(S.Outputs, R.read(unwrap<parser::Name>(Counter)));
  }
  bool Pre(const parser::CallStmt &Call) {
    return add(S.Inputs, R.read(Call.call, Call.source));
  }
  bool Pre(const parser::ReadStmt &) { return S.IsInput = true; }
  void Post(const parser::IoControlSpec &Spec) {
    if (const auto *Group = std::get_if<parser::Name>(&Spec.u))
      llvm::append_range(S.IsInput ? S.Outputs : S.Inputs, R.members(*Group));
  }
  bool Pre(const parser::ConcurrentHeader &Header) {
    for (const parser::ConcurrentControl &Each : std::get<1>(Header.t))
      R.addImpliedCounter(std::get<0>(Each.t));
    return true;
  }
  void Post(const parser::ErrLabel &Label) { S.Labels.push_back(Label.v); }
  void Post(const parser::EndLabel &Label) { S.Labels.push_back(Label.v); }
  void Post(const parser::EorLabel &Label) { S.Labels.push_back(Label.v); }
  // NOLINTEND(readability-identifier-naming)
  static bool add(std::vector<const Expr *> &List, const Expr *E) {
    List.push_back(E);
    return false;
  }

  Reader &R;
  Statement &S;
};

class StatementReader {
public:
  explicit StatementReader(Reader &R) : R(R), Threads(R.Syntax) {}

  template <typename Unit> void readUnit(const Unit &U, Procedure *Host);

private:
  template <typename Unit> void readProcedure(const Unit &U, Procedure *Host);
  /// Without \p HasEnd, the directives after it belong to the block around it.
  Block read(const parser::Block &Given, bool HasEnd = true);
  void readDirectives(const char *UpTo, Block &Into);
  template <typename T> const Expr *expr(const T &Node) {
    return R.read(unwrap<parser::Expr>(Node));
  }
  template <typename T> const Expr *object(const T &Node) {
    return std::visit([this](const auto &Each) { return R.read(Each); },
                      Node.u);
  }
  Statement &make(Statement::Kind Tag = Statement::Other) {
    return R.Syntax.Statements.emplace_back(Statement{Tag});
  }
  template <typename T>
  void open(const parser::Statement<T> &First,
            const std::optional<parser::Name> &Name, Statement &S);
  template <typename T>
  const Statement *marker(const parser::Statement<T> &Last);
  const Expr *matches(const Expr *Selector, const parser::CaseValueRange &Case);
  template <typename Construct>
  void fillChoice(const Construct &Select, const Expr *Selector, Statement &S);

  template <typename T> void fill(const T &Node, Statement &S);
  template <typename T>
  void fill(const Fortran::common::Indirection<T> &Node, Statement &S) {
    fill(Node.value(), S);
  }
  void fill(const parser::ActionStmt &Node, Statement &S) {
    std::visit([&](const auto &Each) { fill(Each, S); }, Node.u);
  }
  void fill(const parser::Statement<parser::ActionStmt> &Node, Statement &S);
  void fill(const parser::AssignmentStmt &Node, Statement &S);
  void fill(const parser::PointerAssignmentStmt &Node, Statement &S);
  void fill(const parser::CallStmt &Node, Statement &S);
  void fill(const parser::AllocateStmt &Node, Statement &S);
  void fill(const parser::DeallocateStmt &Node, Statement &S);
  void fill(const parser::NullifyStmt &Node, Statement &S);
  void fill(const parser::IfStmt &Node, Statement &S);
  void fill(const parser::IfConstruct &Node, Statement &S);
  void fill(const parser::CaseConstruct &Node, Statement &S);
  void fill(const parser::SelectTypeConstruct &Node, Statement &S);
  void fill(const parser::SelectRankConstruct &Node, Statement &S);
  void fill(const parser::DoConstruct &Node, Statement &S);
  void fill(const parser::BlockConstruct &Node, Statement &S);
  void fill(const parser::AssociateConstruct &Node, Statement &S);
  void fill(const parser::GotoStmt &Node, Statement &S);
  void fill(const parser::ComputedGotoStmt &Node, Statement &S);
  void fill(const parser::ArithmeticIfStmt &Node, Statement &S);
  void fill(const parser::AssignedGotoStmt &, Statement &) {
    R.Current->IsUnreadable = true;
  }
  void fill(const parser::ExitStmt &Node, Statement &S) {
    leave(Statement::Exit, Node.v, S);
  }
  void fill(const parser::CycleStmt &Node, Statement &S) {
    leave(Statement::Cycle, Node.v, S);
  }
  void fill(const parser::ReturnStmt &, Statement &S) {
    S.Tag = Statement::Return;
  }
  void fill(const parser::StopStmt &, Statement &S) { S.Tag = Statement::Stop; }
  static void leave(Statement::Kind How,
                    const std::optional<parser::Name> &Name, Statement &S) {
    S.Tag = How;
    S.Name = Name ? Name->ToString() : "";
  }
  /// Has \p S run \p Then on \p Condition, and returns what it runs otherwise.
  Statement &choose(const Expr *Condition, Block Then, Statement &S);
  const Expr *hold(const Expr *Value, Statement &S);
  Statement &goTo(uint64_t Label);
  void nest(const parser::ConcurrentHeader &Header, Statement &S);
  void succeed(const parser::StatOrErrmsg &Option, Statement &S);

  Reader &R;
  DirectiveReader Threads;
};

} // namespace

template <typename T> void StatementReader::fill(const T &Node, Statement &S) {
  EffectFinder Finder{R, S};
  parser::Walk(Node, Finder);
  S.IsMasked =
      llvm::is_one_of<T, parser::WhereStmt, parser::WhereConstruct>::value;
  if (llvm::is_one_of<T, parser::CriticalConstruct, parser::ChangeTeamConstruct,
                      parser::SyncAllStmt, parser::SyncImagesStmt>::value)
    S.Name = "coarray statement";
}

template <typename T>
void StatementReader::open(const parser::Statement<T> &First,
                           const std::optional<parser::Name> &Name,
                           Statement &S) {
  S.Loc = R.location(First.source);
  S.Label = First.label.value_or(0);
  S.Name = Name ? Name->ToString() : "";
}

/// An empty statement that carries the label of \p Last.
template <typename T>
const Statement *StatementReader::marker(const parser::Statement<T> &Last) {
  Statement &S = make();
  open(Last, std::nullopt, S);
  return &S;
}

void StatementReader::fill(const parser::Statement<parser::ActionStmt> &Node,
                           Statement &S) {
  open(Node, std::nullopt, S);
  fill(Node.statement, S);
}

void StatementReader::fill(const parser::AssignmentStmt &Node, Statement &S) {
  S.Tag = Reader::isDefined(Node) ? Statement::Other : Statement::Assign;
  S.Outputs = {R.read(std::get<0>(Node.t))};
  S.Inputs = {R.read(std::get<1>(Node.t))};
}

void StatementReader::fill(const parser::PointerAssignmentStmt &Node,
                           Statement &S) {
  const auto &[Pointer, Bounds, Target] = Node.t;
  S.Tag = Statement::Point;
  Expr &Object = R.make(Expr::Designator) = *R.read(Pointer);
  S.Outputs = {&Object};
  S.Inputs = {R.read(Target)};
  if (Object.Parts.empty())
    return;
  std::vector<Subscript> &Shape = Object.Parts.back().Subscripts;
  if (const auto *Ranges = std::get_if<0>(&Bounds.u))
    for (const parser::BoundsRemapping &Each : *Ranges)
      Shape.push_back(
          {true, expr(std::get<0>(Each.t)), expr(std::get<1>(Each.t))});
  else
    for (const parser::BoundsSpec &Each : std::get<1>(Bounds.u))
      Shape.push_back({true, expr(Each.v)});
}

void StatementReader::fill(const parser::CallStmt &Node, Statement &S) {
  S.Tag = Statement::Call;
  S.Inputs = {R.read(Node.call, Node.source)};
  for (const parser::ActualArgSpec &Actual : std::get<1>(Node.call.t))
    if (const auto *Return =
            std::get_if<parser::AltReturnSpec>(&std::get<1>(Actual.t).u))
      S.Labels.push_back(Return->v);
}

/// Allocations are assumed to succeed.
void StatementReader::succeed(const parser::StatOrErrmsg &Option,
                              Statement &S) {
  if (const auto *Stat = std::get_if<parser::StatVariable>(&Option.u)) {
    Statement &Set = make(Statement::Assign);
    Set.Loc = S.Loc;
    Set.Outputs = {R.read(unwrap<parser::Variable>(*Stat))};
    Set.Inputs = {R.number(0)};
    S.Bodies = {{&Set}};
  }
}

void StatementReader::fill(const parser::AllocateStmt &Node, Statement &S) {
  S.Tag = Statement::Allocate;
  for (const parser::Allocation &Each : std::get<1>(Node.t)) {
    Expr &Object = R.make(Expr::Designator) = *object(std::get<0>(Each.t));
    for (const parser::AllocateShapeSpec &Dimension : std::get<1>(Each.t)) {
      const auto &[Lower, Upper] = Dimension.t;
      if (!Object.Parts.empty())
        Object.Parts.back().Subscripts.push_back(
            {true, Lower ? expr(*Lower) : R.number(1), expr(Upper)});
    }
    S.Outputs.push_back(&Object);
  }
  for (const parser::AllocOpt &Option : std::get<2>(Node.t)) {
    if (const auto *Source = std::get_if<parser::AllocOpt::Source>(&Option.u))
      S.Inputs = {expr(Source->v)};
    else if (const auto *Status = std::get_if<parser::StatOrErrmsg>(&Option.u))
      succeed(*Status, S);
  }
}

void StatementReader::fill(const parser::DeallocateStmt &Node, Statement &S) {
  S.Tag = Statement::Deallocate;
  for (const parser::AllocateObject &Each : std::get<0>(Node.t))
    S.Outputs.push_back(object(Each));
  for (const parser::StatOrErrmsg &Option : std::get<1>(Node.t))
    succeed(Option, S);
}

void StatementReader::fill(const parser::NullifyStmt &Node, Statement &S) {
  S.Tag = Statement::Nullify;
  for (const parser::PointerObject &Each : Node.v)
    S.Outputs.push_back(object(Each));
}

Statement &StatementReader::choose(const Expr *Condition, Block Then,
                                   Statement &S) {
  Statement &Otherwise = make();
  Otherwise.Loc = S.Loc;
  S.Tag = Statement::If;
  S.Inputs = {Condition};
  S.Bodies = {std::move(Then), {&Otherwise}};
  return Otherwise;
}

void StatementReader::fill(const parser::IfStmt &Node, Statement &S) {
  const auto &[Condition, Action] = Node.t;
  Statement &Then = make();
  Then.Loc = R.location(Action.source);
  fill(Action.statement, Then);
  choose(expr(Condition), {&Then}, S);
}

static void enclose(Block Body, Statement &S) {
  S.Tag = Statement::Scope;
  S.Bodies = {std::move(Body)};
}

void StatementReader::fill(const parser::IfConstruct &Node, Statement &S) {
  const auto &[If, Then, Others, Else, End] = Node.t;
  open(If, std::get<0>(If.statement.t), S);
  Statement *Rest = &make();
  Rest->Loc = S.Loc;
  enclose({Rest, marker(End)}, S);
  Rest = &choose(expr(std::get<1>(If.statement.t)), read(Then), *Rest);
  for (const parser::IfConstruct::ElseIfBlock &Each : Others) {
    Rest->Loc = R.location(std::get<0>(Each.t).source);
    Rest = &choose(expr(std::get<0>(std::get<0>(Each.t).statement.t)),
                   read(std::get<1>(Each.t)), *Rest);
  }
  if (Else)
    enclose(read(std::get<1>(Else->t)), *Rest);
}

const Expr *StatementReader::matches(const Expr *Selector,
                                     const parser::CaseValueRange &Case) {
  const auto *Range = std::get_if<parser::CaseValueRange::Range>(&Case.u);
  if (!Range)
    return R.operation(Operator::Equal, {Selector, expr(std::get<0>(Case.u))});
  const auto &[Lower, Upper] = Range->t;
  auto AtMost = [&](const Expr *A, const Expr *B) {
    return R.operation(Operator::Not, {R.operation(Operator::Less, {B, A})});
  };
  const Expr *Above = Lower ? AtMost(expr(*Lower), Selector) : nullptr;
  const Expr *Below = Upper ? AtMost(Selector, expr(*Upper)) : nullptr;
  if (Above && Below)
    return R.operation(Operator::And, {Above, Below});
  return Above ? Above : Below;
}

/// Has the scope \p S evaluate \p Value once, and returns what names the
/// result.
const Expr *StatementReader::hold(const Expr *Value, Statement &S) {
  const Variable &Held = R.Syntax.Variables.emplace_back(
      Variable{"", 0, Variable::Alias, Value->Of});
  S.Inputs = {Value};
  S.Declared = {&Held};
  Expr &Name = R.make(Expr::Designator, Held.Of);
  Name.Parts = {{&Held}};
  return &Name;
}

void StatementReader::fill(const parser::CaseConstruct &Node, Statement &S) {
  const auto &[Select, Cases, End] = Node.t;
  open(Select, std::get<0>(Select.statement.t), S);
  const Expr *Selector = hold(expr(std::get<1>(Select.statement.t)), S);
  Statement *Rest = &make();
  Rest->Loc = S.Loc;
  enclose({Rest, marker(End)}, S);
  Block Default;
  for (const parser::CaseConstruct::Case &Each : Cases) {
    const auto *Ranges =
        std::get_if<0>(&std::get<0>(std::get<0>(Each.t).statement.t).u);
    if (!Ranges) {
      Default = read(std::get<1>(Each.t));
      continue;
    }
    const Expr *Any = nullptr;
    for (const parser::CaseValueRange &Range : *Ranges)
      Any = Any ? R.operation(Operator::Or, {Any, matches(Selector, Range)})
                : matches(Selector, Range);
    Rest = &choose(Any ? Any : &R.make(Expr::Unknown),
                   read(std::get<1>(Each.t)), *Rest);
  }
  enclose(std::move(Default), *Rest);
}

/// Any one of the blocks runs, and reaches the selector under a name of its
/// own.
template <typename Construct>
void StatementReader::fillChoice(const Construct &Select, const Expr *Selector,
                                 Statement &S) {
  const auto &[First, Cases, End] = Select.t;
  open(First, std::get<0>(First.statement.t), S);
  Statement &Expose = make();
  Expose.Loc = S.Loc;
  Expose.Name = "select type or rank";
  Expose.Outputs = {Selector};
  Statement *Rest = &make();
  enclose({&Expose, Rest, marker(End), &Expose}, S);
  for (const auto &Each : Cases)
    Rest = &choose(&R.make(Expr::Unknown), read(std::get<1>(Each.t)), *Rest);
}

void StatementReader::fill(const parser::SelectTypeConstruct &Node,
                           Statement &S) {
  fillChoice(Node, object(std::get<2>(std::get<0>(Node.t).statement.t)), S);
}

void StatementReader::fill(const parser::SelectRankConstruct &Node,
                           Statement &S) {
  fillChoice(Node, object(std::get<2>(std::get<0>(Node.t).statement.t)), S);
}

void StatementReader::fill(const parser::DoConstruct &Node, Statement &S) {
  const auto &[Do, Body, End] = Node.t;
  open(Do, std::get<0>(Do.statement.t), S);
  S.Tag = Statement::Loop;
  S.Bodies = {read(Body, /*HasEnd=*/!End.source.empty())};
  S.Bodies[0].push_back(marker(End));
  const std::optional<parser::LoopControl> &Control = Node.GetLoopControl();
  if (!Control)
    return;
  if (const auto *Bounds =
          std::get_if<parser::LoopControl::Bounds>(&Control->u)) {
    S.Outputs = {R.read(Bounds->name.thing)};
    S.Inputs = {expr(Bounds->lower), expr(Bounds->upper),
                Bounds->step ? expr(*Bounds->step) : R.number(1)};
  } else if (const auto *Condition =
                 std::get_if<parser::ScalarLogicalExpr>(&Control->u)) {
    S.Inputs = {expr(*Condition)};
  } else {
    nest(std::get<0>(std::get<parser::LoopControl::Concurrent>(Control->u).t),
         S);
  }
}

/// Turns the concurrent loop \p S into plain ones, with counters of their own.
void StatementReader::nest(const parser::ConcurrentHeader &Header,
                           Statement &S) {
  const auto &[Kind, Controls, Mask] = Header.t;
  Block Body = std::move(S.Bodies[0]);
  if (Mask) {
    Statement &Masked = make();
    choose(expr(*Mask), std::move(Body), Masked);
    Body = {&Masked};
  }
  for (const parser::ConcurrentControl &Each : Controls) {
    const auto &[Counter, First, Last, Step] = Each.t;
    Statement &Loop = make(Statement::Loop);
    Loop.Loc = S.Loc;
    // A cycle statement that names the construct means the innermost loop.
    Loop.Name = std::exchange(S.Name, "");
    Loop.Outputs = {R.read(Counter)};
    Loop.Inputs = {expr(First), expr(Last), Step ? expr(*Step) : R.number(1)};
    Loop.Bodies = {std::exchange(Body, {&Loop})};
    S.Declared.push_back(R.variable(Counter.symbol));
  }
  enclose(std::move(Body), S);
}

void StatementReader::fill(const parser::BlockConstruct &Node, Statement &S) {
  const auto &[First, Declarations, Body, End] = Node.t;
  open(First, First.statement.v, S);
  S.End = R.location(End.source);
  S.Declared = R.declaredIn({First.source.begin(), End.source.end()});
  enclose(read(Body), S);
  S.Bodies[0].push_back(marker(End));
}

void StatementReader::fill(const parser::AssociateConstruct &Node,
                           Statement &S) {
  const auto &[First, Body, End] = Node.t;
  open(First, std::get<0>(First.statement.t), S);
  for (const parser::Association &Each : std::get<1>(First.statement.t)) {
    S.Declared.push_back(R.variable(std::get<0>(Each.t).symbol));
    S.Inputs.push_back(object(std::get<1>(Each.t)));
  }
  enclose(read(Body), S);
  S.Bodies[0].push_back(marker(End));
}

void StatementReader::fill(const parser::GotoStmt &Node, Statement &S) {
  S.Tag = Statement::GoTo;
  S.Labels = {Node.v};
}

Statement &StatementReader::goTo(uint64_t Label) {
  Statement &S = make(Statement::GoTo);
  S.Labels = {Label};
  return S;
}

void StatementReader::fill(const parser::ComputedGotoStmt &Node, Statement &S) {
  const Expr *Selector = hold(expr(std::get<1>(Node.t)), S);
  Statement *Rest = &make();
  enclose({Rest}, S);
  for (auto [Index, Label] : llvm::enumerate(std::get<0>(Node.t)))
    Rest =
        &choose(R.operation(Operator::Equal, {Selector, R.number(Index + 1)}),
                {&goTo(Label)}, *Rest);
}

void StatementReader::fill(const parser::ArithmeticIfStmt &Node, Statement &S) {
  const auto &[Given, Negative, Zero, Positive] = Node.t;
  const Expr *Value = R.read(Given);
  Statement &Rest = choose(R.operation(Operator::Less, {Value, R.number(0)}),
                           {&goTo(Negative)}, S);
  enclose({&goTo(Positive)},
          choose(R.operation(Operator::Equal, {Value, R.number(0)}),
                 {&goTo(Zero)}, Rest));
}

void StatementReader::readDirectives(const char *UpTo, Block &Into) {
  if (!UpTo)
    return;
  for (const Parser::Directive &D : R.takeDirectives(UpTo))
    Threads.read(
        D.Text, R.location(parser::CharBlock(D.At, 1)),
        [&](llvm::StringRef Name) { return R.variablesNamed(Name, D.At); },
        Into);
}

/// Where the text of \p Node ends, or null. A loop that ends at a label has no
/// statement of its own for that.
static const char *endOf(const parser::ExecutionPartConstruct &Node) {
  if (const auto *Loop = parser::Unwrap<parser::DoConstruct>(Node)) {
    const auto &[Do, Body, End] = Loop->t;
    if (End.source.empty())
      return Body.empty() ? nullptr : endOf(Body.back());
  }
  const std::optional<parser::CharBlock> Last = parser::GetLastSource(Node);
  return Last ? Last->end() : nullptr;
}

Block StatementReader::read(const parser::Block &Given, bool HasEnd) {
  Block All;
  for (const parser::ExecutionPartConstruct &Each : Given) {
    R.Current->IsUnreadable |=
        parser::Unwrap<parser::EntryStmt>(Each) != nullptr;
    if (const auto *Executable =
            std::get_if<parser::ExecutableConstruct>(&Each.u)) {
      if (const auto First =
              R.hasDirectives() ? parser::GetSource(*Executable) : std::nullopt)
        readDirectives(First->begin(), All);
      const unsigned EndWithIt = Threads.takeLoopConstructs();
      Statement &S = make();
      std::visit([&](const auto &Node) { fill(Node, S); }, Executable->u);
      All.push_back(&S);
      Threads.end(EndWithIt, All);
      if (R.hasDirectives() && (HasEnd || &Each != &Given.back()))
        readDirectives(endOf(Each), All);
    }
  }
  return All;
}

template <typename Unit>
void StatementReader::readProcedure(const Unit &U, Procedure *Host) {
  const auto &[First, Declarations, Body, Internal, End] = U.t;
  const parser::Name *Name = nullptr;
  if constexpr (std::is_same_v<Unit, parser::SeparateModuleSubprogram>)
    Name = &First.statement.v;
  else if constexpr (!std::is_same_v<Unit, parser::MainProgram>)
    Name = &std::get<parser::Name>(First.statement.t);
  Procedure *P = R.enter(Name, Host);
  if (!P)
    return;
  P->Loc = P->End = R.location(End.source);
  if constexpr (!std::is_same_v<Unit, parser::MainProgram>)
    P->Loc = R.location(First.source);
  P->IsUnreadable = R.isDamaged(End.source);
  P->Body = read(Body.v);
  P->Body.push_back(marker(End));
  if (R.lacksModule()) {
    Statement &Note = make();
    Note.Name = "procedure with names from a missing module";
    P->Body.insert(P->Body.begin(), &Note);
  }
  if (Internal)
    for (const parser::InternalSubprogram &Each : std::get<1>(Internal->t))
      std::visit([&](const auto &Held) { readUnit(Held.value(), P); }, Each.u);
}

template <typename Unit>
void StatementReader::readUnit(const Unit &U, Procedure *Host) {
  if constexpr (llvm::is_one_of<Unit, parser::Module,
                                parser::Submodule>::value) {
    if (const auto &Procedures =
            std::get<std::optional<parser::ModuleSubprogramPart>>(U.t))
      for (const parser::ModuleSubprogram &Each : std::get<1>(Procedures->t))
        std::visit([&](const auto &Held) { readUnit(Held.value(), nullptr); },
                   Each.u);
  } else if constexpr (llvm::is_one_of<
                           Unit, parser::MainProgram,
                           parser::FunctionSubprogram,
                           parser::SubroutineSubprogram,
                           parser::SeparateModuleSubprogram>::value) {
    readProcedure(U, Host);
  }
}

void fortran::readProcedures(llvm::ArrayRef<const parser::ProgramUnit *> Units,
                             Reader &R) {
  StatementReader Statements(R);
  for (const parser::ProgramUnit *Unit : Units)
    std::visit(
        [&](const auto &Held) { Statements.readUnit(Held.value(), nullptr); },
        Unit->u);
}
