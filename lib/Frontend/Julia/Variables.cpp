//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Scopes, assignments and closures.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

/// Visits the names that \p N itself binds.
static void forEachBound(const Node &N, const Module &Home,
                         function_ref<void(const Node &)> Visit) {
  if (N.is("=") || N.is("op="))
    forEachName(N, Visit);
  else if (N.is("function"))
    forEachName(*Method(N, Home).Name, Visit);
}

/// Like Node::walk(), but keyword arguments are not taken for assignments.
static void walkCode(const Node &N, function_ref<bool(const Node &)> Visit) {
  const bool HasKeywords =
      is_contained({"call", "dotcall", "tuple", "keyword"}, N.Kind);
  if (Visit(N))
    for (const Node &Kid : N.Kids)
      walkCode(HasKeywords && Kid.is("=") ? Kid[1] : Kid, Visit);
}

void FunctionLowering::countAssignments(const Node &Tree) {
  auto Count = [&](const Node &Name) { ++Assignments[Name.Text]; };
  walkCode(Tree, [&](const Node &N) {
    forEachBound(N, *Here.Home, Count);
    if (N.is("in"))
      forEachName(N[0], Count);
    if (N.is("function"))
      N.walk([&](const Node &Name) {
        InClosures.insert(Name.Text);
        return true;
      });
    return true;
  });
}

void FunctionLowering::start(const Node &Tree) {
  F.Loc = Loc = Unit.location(Tree);
  Current = newBlock();
}

void FunctionLowering::finish(Operand Result) {
  emit(Opcode::Return, Result);
  // Nothing leads to these.
  for (ir::Block &B : F.Blocks)
    if (B.empty() || !B.back().isTerminator())
      B.emplace_back();
}

/// \p Place is that of a parameter.
Variable &FunctionLowering::declare(const Node &Name, Operand Place) {
  Variable &V = *(Here.Inner->Variables[Name.Text] = &Variables.emplace_back());
  V.IsAssignedOnce = Assignments.lookup(Name.Text) == 1 && !Here.Macro;
  V.IsBoxed = !V.IsAssignedOnce && InClosures.contains(Name.Text);
  const bool IsParameter = Place.Tag == Operand::Local;
  V.Place =
      IsParameter ? Place : newLocal(Name.Text, Unit.location(Name), Word);
  if (!IsParameter)
    emit(Opcode::Begin, {V.Place, Operand::number(Word)});
  if (V.IsBoxed) {
    const Operand Box = newObject();
    if (IsParameter)
      store(Box, load(Place));
    store(V.Place, Box);
  }
  return V;
}

void FunctionLowering::declareAssigned(const Node &Tree) {
  Tree.walk([&](const Node &N) {
    if (N.is("global") || N.is("local"))
      for (const Node &Each : N.Kids)
        forEachName(Each, [&](const Node &Name) {
          if (N.is("global"))
            Here.Inner->Variables[Name.Text] = nullptr;
          else if (!Here.Inner->Variables.contains(Name.Text))
            declare(Name);
        });
    return !isScope(N);
  });
  walkCode(Tree, [&](const Node &N) {
    forEachBound(N, *Here.Home, [&](const Node &Name) {
      for (const Scope *S = Here.Inner; S; S = S->Outer)
        if (S->Variables.contains(Name.Text))
          return;
      // In a script's own loops, it may well be the global that is meant.
      if (const Entity *E = Own || Here.Macro ? nullptr : resolve(Name).Own;
          !E || !E->Assignments)
        declare(Name);
    });
    return !isScope(N);
  });
}

Value FunctionLowering::inScope(Body Lower) {
  Scope Inner{Here.Inner};
  const size_t First = Variables.size();
  const SaveAndRestore Entered(Here.Inner, &Inner);
  const Value Result = Lower();
  for (const Variable &V : drop_begin(Variables, First))
    if (any_of(Inner.Variables,
               [&](const auto &Each) { return Each.second == &V; }))
      emit(Opcode::End, V.Place);
  return {Result.Op, Result.Is, Result.Element};
}

Variable *FunctionLowering::local(StringRef Name) const {
  for (const Scope *S = Here.Inner; S; S = S->Outer)
    if (const auto It = S->Variables.find(Name); It != S->Variables.end())
      return It->second;
  return nullptr;
}

Meaning FunctionLowering::resolve(const Node &N) const {
  const Node *First = &N;
  while (First->is("."))
    First = &(*First)[0];
  return local(First->Text) ? Meaning() : Unit.Names.resolve(N, *Here.Home);
}

/// \p Name may be that of a module's variable, with dots.
Variable *FunctionLowering::variable(const Node &Name) {
  if (Variable *V = Name.is("name") ? local(Name.Text) : nullptr)
    return V;
  const Entity *E = resolve(Name).Own;
  if (!E || !E->Assignments || !E->Methods.empty())
    return nullptr;
  Variable *V = Private.lookup(E);
  return V ? V : &Unit.global(*E, Name.spelling());
}

Operand FunctionLowering::addressOf(const Variable &V) {
  return V.IsBoxed ? load(V.Place) : V.Place;
}

Value FunctionLowering::read(const Node &Name) {
  const Meaning M = resolve(Name);
  // A global that only names a constant is that constant everywhere.
  if (const Node *Start =
          M.Own && M.Own->Assignments == 1 ? M.Own->Value : nullptr)
    if (const Meaning Other = Unit.Names.resolve(*Start, *M.Own->Home);
        Start->is("int") || !Other.Foreign.empty())
      return Start->is("int") ? value(*Start) : named(Other);
  const Variable *V = variable(Name);
  if (!V)
    return named(M);
  Value Result = V->Known;
  Result.Address = addressOf(*V);
  Result.Op = load(Result.Address);
  return Result;
}

void FunctionLowering::assign(const Node &Target, const Value &V) {
  if (Target.is("::") || Target.is("outer")) {
    assign(Target[0], V);
  } else if (Target.is("tuple")) {
    bool IsPlain = true;
    for (auto [Index, Each] : enumerate(Target.Kids)) {
      IsPlain &= !Each.is("...");
      if (Each.is("keyword"))
        assign(Each[0], field(V.Op, Each[0].Text));
      else
        assign(Each.is("...") ? Each[0] : Each,
               IsPlain ? element(V, Operand::number(Index)) : Value());
    }
    if (!IsPlain)
      escape(V.Op);
  } else if (Variable *Named = variable(Target)) {
    store(addressOf(*Named), V.Op);
    if (Named->IsAssignedOnce)
      Named->Known = {{}, V.Is, V.Element, /*IsCopy=*/false, V.Code};
  } else if (Target.is(".") && Target[1].is("name")) {
    const auto [Offset, Id] = Unit.member(Target[1].Text);
    store(member(value(Target[0]).Op, Offset, Id), V.Op);
  } else if (const Value Part =
                 Target.is("ref")
                     ? index(Target.Kids, /*IsView=*/true, /*IsTarget=*/true)
                     : Value();
             Part.Address.Tag != Operand::Unknown) {
    store(Part.Address, V.Op);
  } else {
    overwrite(Part, {});
    escape(V.Op);
  }
}

/// Unknown code may have done anything with the variables in \p Tree.
void FunctionLowering::obscure(const Node &Tree) {
  SetVector<Variable *> Read, Written;
  Tree.walk([&](const Node &N) {
    forEachBound(N, *Here.Home,
                 [&](const Node &Name) { Written.insert(variable(Name)); });
    if (N.is("name"))
      Read.insert(variable(N));
    return true;
  });
  for (Variable *V : Read) {
    if (!V)
      continue;
    escape(load(addressOf(*V)));
    if (Written.contains(V))
      store(addressOf(*V), {});
  }
}

Value FunctionLowering::closure(const Node &Definition) {
  const Method &Code = Unit.Closures.emplace_back(Definition, *Here.Home);
  const Operand Object = newObject();
  store(Object, Unit.function(Code));
  Captures Captured;
  Definition.walk([&](const Node &N) {
    if (const Variable *V = N.is("name") ? local(N.Text) : nullptr;
        V && !is_contained(make_first_range(Captured), N.Text)) {
      Captured.emplace_back(N.Text, *V);
      store(slot(Object, FirstField + Captured.size()), load(V->Place));
    }
    return true;
  });
  ir::Function Inner;
  FunctionLowering(Unit, Inner, *Here.Home).lowerMethod(Code, Captured);
  Unit.define(Unit.function(Code), std::move(Inner));
  const Value Result{Object, Value::Function, 0, false, &Code};
  if (Code.Name->is("name"))
    assign(*Code.Name, Result);
  return Result;
}

static Value::Kind kindOf(StringRef Type) {
  return StringSwitch<Value::Kind>(Type)
      .Case("MPI.Comm", Value::Comm)
      .Case("MPI.Win", Value::Window)
      .Case("MPI.FileHandle", Value::File)
      .Case("MPI.Request", Value::Request)
      .Default(is_contained({"Base.Int", "Base.Int64", "Base.Integer"}, Type)
                   ? Value::Integer
                   : Value::Unknown);
}

void FunctionLowering::lowerMethod(const Method &Code,
                                   const Captures &Captured) {
  Own = &Code;
  F.Name = Code.Name->File ? Code.Name->spelling() : "anonymous function";
  start(Code.Definition);
  const Node &Tree = Code.Definition[1];
  countAssignments(Tree);
  const Operand Closure = newLocal("", Loc, Word);
  for (const Parameter &P : Code.Parameters) {
    newLocal(P.Target->Text, Unit.location(*P.Target), Word);
    forEachName(*P.Target, [&](const Node &Name) { ++Assignments[Name.Text]; });
  }
  F.NumParameters = F.Locals.size();

  Scope Outer, Inner{&Outer};
  for (auto [Index, Each] : enumerate(Captured)) {
    Variable &V =
        *(Outer.Variables[Each.first] = &Variables.emplace_back(Each.second));
    V.Place = newCell();
    store(V.Place, load(slot(load(Closure), FirstField + Index + 1)));
  }
  Here.Inner = &Inner;
  for (auto [Index, P] : enumerate(Code.Parameters)) {
    const Operand Place{Operand::Local, int64_t(Index + 1)};
    if (!P.Target->is("name")) {
      forEachName(*P.Target, [&](const Node &Name) { declare(Name); });
      assign(*P.Target, {load(Place)});
      continue;
    }
    const Value::Kind Is =
        P.Type && !P.IsRest ? kindOf(resolve(*P.Type).Foreign) : Value::Unknown;
    if (Variable &V = declare(*P.Target, Place); V.IsAssignedOnce)
      V.Known.Is = Is;
    if (Is == Value::Comm && !F.Communicator)
      F.Communicator = Place.Value;
  }
  declareAssigned(Tree);
  const Operand Result = value(Tree).Op;
  Loc = Unit.location(Tree.is("block") ? Tree.last() : Tree);
  finish(Result);
}

void FunctionLowering::lowerFragment(const Node &Tree) {
  start(Tree);
  // Each name that the module lacks is a variable of the code around.
  Scope Around;
  Here.Inner = &Around;
  const Operand Outside = newLocal("", Loc, Word);
  F.NumParameters = 1;
  Tree.walk([&](const Node &N) {
    if (const Meaning M = N.is("name") ? resolve(N) : Meaning();
        N.is("name") && !M.Own && M.Foreign.empty() && !local(N.Text) &&
        N.Text != "end") {
      Variable &V = declare(N);
      V.IsBoxed = true;
      store(V.Place, slot(load(Outside), Variables.size()));
    }
    return true;
  });
  finish(value(Tree).Op);
}

void FunctionLowering::lowerTopLevel(const Node &Tree) {
  start(Tree);
  countAssignments(Tree);
  for (const SourceFile *File : make_second_range(Unit.Names.Included))
    countAssignments(File->Tree);
  // In the order of their names, as the table has none.
  std::vector<StringRef> Names(Here.Home->Entities.keys().begin(),
                               Here.Home->Entities.keys().end());
  sort(Names);
  for (const StringRef Name : Names) {
    const Entity &E = Here.Home->Entities.at(Name);
    if (!F.IsMain || !E.Assignments || Unit.Names.Shared.contains(Name))
      continue;
    Private[&E] = &Variables.emplace_back(Variable{
        newCell(), false, E.Assignments == 1 && Assignments.lookup(Name) == 1});
    F.Locals.back().Name = Unit.text(Name);
  }
  Scope Outermost;
  Here.Inner = &Outermost;
  value(Tree);
  Loc = Unit.location(Tree.last());
  finish({});
}
