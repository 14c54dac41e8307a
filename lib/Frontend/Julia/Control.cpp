//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Branches, loops and exceptions.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

void FunctionLowering::enter(ir::BlockId Block) {
  jump(Block);
  Current = Block;
}

void FunctionLowering::test(const Node &Condition, ir::BlockId Then,
                            ir::BlockId Else) {
  if (Condition.is("&&") || Condition.is("||")) {
    for (const Node &Part : ArrayRef(Condition.Kids).drop_back()) {
      const ir::BlockId Next = newBlock();
      test(Part, Condition.is("&&") ? Next : Then,
           Condition.is("&&") ? Else : Next);
      Current = Next;
    }
    test(Condition.last(), Then, Else);
    return;
  }
  const Operand Holds = value(Condition).Op;
  const SaveAndRestore At(Loc, Unit.location(Condition));
  branch(Holds, Then, Else);
}

Value FunctionLowering::choose(
    function_ref<void(ir::BlockId, ir::BlockId)> Test, Body Then, Body Else) {
  const ir::BlockId Arms[] = {newBlock(), newBlock()}, After = newBlock();
  const Operand Result = newTemp();
  Test(Arms[0], Arms[1]);
  Value Ends[2];
  for (const bool IsElse : {false, true}) {
    Current = Arms[IsElse];
    Ends[IsElse] = IsElse ? Else() : Then();
    emit(Opcode::Move, Ends[IsElse].Op).Result = Result.Value;
    jump(After);
  }
  Current = After;
  return {Result, Ends[0].Is == Ends[1].Is ? Ends[0].Is : Value::Unknown};
}

Value FunctionLowering::choose(Operand Condition, Body Then, Body Else) {
  return choose(
      [&](ir::BlockId Yes, ir::BlockId No) { branch(Condition, Yes, No); },
      Then, Else);
}

void FunctionLowering::count(Operand First, Operand Last, int64_t Step,
                             function_ref<void(Operand)> Turn) {
  const Operand Counter = newCell(), Bound = newCell();
  store(Counter, First);
  store(Bound,
        compute(Operator::Add, Last, Operand::number(Step < 0 ? -1 : 1)));
  const ir::BlockId Head = newBlock(), Inside = newBlock();
  const Loop Turns{newBlock(), newBlock(), Cleanups.size()};
  enter(Head);
  const Operand Now = load(Counter), End = load(Bound);
  branch(compute(Operator::Less, Step < 0 ? End : Now, Step < 0 ? Now : End),
         Inside, Turns.After);
  Current = Inside;
  Loops.push_back(Turns);
  Turn(load(Counter));
  Loops.pop_back();
  enter(Turns.Next);
  store(Counter, compute(Operator::Add, load(Counter), Operand::number(Step)));
  jump(Head);
  Current = Turns.After;
}

void FunctionLowering::iterate(ArrayRef<Node> Pairs, Body Turn) {
  if (Pairs.empty()) {
    Turn();
    return;
  }
  const Node &Target = Pairs.front()[0], &Source = Pairs.front()[1];
  // In a loop over several ranges, a break leaves them all.
  const ir::BlockId Exit = std::exchange(OuterExit, 0);
  auto Run = [&](const Value &Each) {
    if (Exit)
      Loops.back().After = Exit;
    inScope([&] {
      if (!Target.is("outer"))
        forEachName(Target, [&](const Node &Name) { declare(Name); });
      assign(Target, Each);
      OuterExit = Pairs.size() > 1 ? Loops.back().After : 0;
      iterate(Pairs.drop_front(), Turn);
      return Value();
    });
  };
  auto RunNumber = [&](Operand Now) { Run({Now, Value::Integer}); };
  const std::string Maker = Source.is("call") ? resolve(Source[0]).Foreign : "";
  const bool HasStep = Source.Kids.size() == 4;
  if (int64_t Step = 1;
      Maker == "Base.:" &&
      (!HasStep ||
       (Source[2].is("int") &&
        !StringRef(Source[2].Text).getAsInteger(10, Step) && Step))) {
    const Operand First = value(Source[1]).Op;
    count(First, value(Source.last()).Op, Step, RunNumber);
  } else if (Maker == "Base.eachindex" && Source.Kids.size() == 2) {
    count(Operand::number(1), lengthOf(value(Source[1])), 1, RunNumber);
  } else {
    const Value All = value(Source);
    const Operand Held = newCell();
    store(Held, All.Op);
    count(Operand::number(0),
          compute(Operator::Subtract, lengthOf(All), Operand::number(1)), 1,
          [&](Operand Before) { Run(element({load(Held)}, Before)); });
    emit(Opcode::End, Held);
  }
}

void FunctionLowering::generate(ArrayRef<Node> Clauses, Body Turn) {
  if (Clauses.empty()) {
    Turn();
    return;
  }
  const Node &Clause = Clauses.front();
  auto Rest = [&] {
    generate(Clauses.drop_front(), Turn);
    return Value();
  };
  if (!Clause.is("filter")) {
    iterate(Clause.Kids, Rest);
    return;
  }
  iterate(Clause[0].Kids, [&] {
    return choose(
        [&](ir::BlockId Yes, ir::BlockId No) { test(Clause[1], Yes, No); },
        Rest, [] { return Value(); });
  });
}

void FunctionLowering::cleanUp(size_t Remaining) {
  const SaveAndRestore Around(Cleanups);
  while (Cleanups.size() > Remaining) {
    const Node &Block = *Cleanups.back();
    Cleanups.pop_back();
    value(Block);
  }
}

Value FunctionLowering::attempt(const Node &N) {
  auto Part = [&](StringRef Kind) -> const Node & {
    return N[find_if(N.Kids, [&](const Node &Each) { return Each.is(Kind); }) -
             N.Kids.begin()];
  };
  const Node &Catch = Part("catch"), &Finally = Part("finally")[0];
  const ir::BlockId Caught = newBlock(), After = newBlock();
  const Operand Result = newTemp();
  Cleanups.push_back(&Finally);
  {
    const SaveAndRestore Inner(Handler, Catch.File ? Caught : Handler);
    emit(Opcode::Move, value(N[0]).Op).Result = Result.Value;
  }
  value(Part("else")[0]);
  jump(After);
  if (Catch.File) {
    Current = Caught;
    inScope([&] {
      forEachName(Catch[0], [&](const Node &Name) {
        store(addressOf(declare(Name)), {});
      });
      return value(Catch.last());
    });
    jump(After);
  }
  Current = After;
  Cleanups.pop_back();
  value(Finally);
  return {Result};
}

std::optional<Value> FunctionLowering::control(const Node &N) {
  const Value None{Nothing};
  auto Scoped = [&](const Node &Block) {
    return inScope([&] {
      declareAssigned(Block);
      return value(Block);
    });
  };
  if (N.is("block") || N.is("local") || N.is("global")) {
    Value Last = None;
    for (const Node &Each : N.Kids)
      Last = N.is("block") || !Each.is("name") ? value(Each) : None;
    return Last;
  }
  if (N.is("if"))
    return choose([&](ir::BlockId Yes, ir::BlockId No) { test(N[0], Yes, No); },
                  [&] { return value(N[1]); },
                  [&] { return N[2].File ? value(N[2]) : None; });
  if (N.is("&&") || N.is("||")) {
    // The last operand may be any statement.
    const bool IsAnd = N.is("&&");
    return choose(
        [&](ir::BlockId Last, ir::BlockId Short) {
          for (const Node &Part : ArrayRef(N.Kids).drop_back()) {
            const ir::BlockId Next = newBlock();
            test(Part, IsAnd ? Next : Short, IsAnd ? Short : Next);
            Current = Next;
          }
          jump(Last);
        },
        [&] { return value(N.last()); },
        [&] { return Value{Operand::number(!IsAnd), Value::Integer}; });
  }
  if (N.is("for")) {
    iterate(N[0].Kids, [&] { return Scoped(N[1]); });
    return None;
  }
  if (N.is("while")) {
    const ir::BlockId Inside = newBlock();
    const Loop Turns{newBlock(), newBlock(), Cleanups.size()};
    enter(Turns.Next);
    test(N[0], Inside, Turns.After);
    Current = Inside;
    Loops.push_back(Turns);
    Scoped(N[1]);
    Loops.pop_back();
    jump(Turns.Next);
    Current = Turns.After;
    return None;
  }
  if ((N.is("break") || N.is("continue")) && !Loops.empty()) {
    cleanUp(Loops.back().NumCleanups);
    jump(N.is("break") ? Loops.back().After : Loops.back().Next);
    return None;
  }
  if (N.is("return")) {
    const SaveAndRestore At(Loc, Unit.location(N));
    const Operand Result = N.Kids.empty() ? Nothing : value(N[0]).Op;
    cleanUp(0);
    emit(Opcode::Return, Result);
    return None;
  }
  if (N.is("try"))
    return attempt(N);
  if (N.is("let") && !isScope(N)) {
    value(N[0]);
    return value(N[1]);
  }
  if (N.is("let"))
    return inScope([&] {
      for (const Node &Each : N[0].Kids) {
        const Value Start = Each.is("=") ? value(Each[1]) : Value();
        forEachName(Each, [&](const Node &Name) { declare(Name); });
        assign(Each.is("=") ? Each[0] : Each, Start);
      }
      return Scoped(N[1]);
    });
  if (const Module *Inner = Unit.Names.ModuleAt.lookup(&N)) {
    const SaveAndRestore Entered(Here.Home, Inner);
    value(N[1]);
    return None;
  }
  return std::nullopt;
}
