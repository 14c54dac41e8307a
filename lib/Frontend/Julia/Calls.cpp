//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses what a call runs, and passes its arguments.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

const Argument *Arguments::find(StringRef Keyword) const {
  const auto It = find_if(
      Keywords, [&](const Argument &A) { return A.Keyword == Keyword; });
  return It == Keywords.end() ? nullptr : &*It;
}

Arguments FunctionLowering::arguments(ArrayRef<Node> Given) {
  Arguments All;
  for (const Node &Each : Given) {
    const Node &Inner = Each.is("keyword") ? Each[0] : Each;
    const Node &Source =
        Inner.is("=") || Inner.is("...") ? Inner.last() : Inner;
    All.IsSpread |= Inner.is("...");
    if (Inner.is("="))
      All.Keywords.push_back({&Source, value(Source), Inner[0].Text});
    else if (Each.is("keyword"))
      All.Keywords.push_back(
          {&Source, value(Source), (Source.is(".") ? Source[1] : Source).Text});
    else
      All.Positional.push_back({&Source, value(Source)});
  }
  return All;
}

static bool accepts(const Method &Code, const Arguments &Args) {
  size_t Least = 0, Most = 0;
  for (const Parameter &P : Code.Parameters) {
    Least += !P.IsKeyword && !P.IsRest && !P.Default;
    if (!P.IsKeyword)
      Most = P.IsRest ? SIZE_MAX : Most + 1;
  }
  return Args.IsSpread ||
         (Least <= Args.Positional.size() && Args.Positional.size() <= Most);
}

Value FunctionLowering::callUnknown(Operand Callee, const Arguments &Args,
                                    bool IsReadOnly) {
  SmallVector<Passed> All;
  for (const Argument &Each :
       concat<const Argument>(Args.Positional, Args.Keywords)) {
    if (Each.Given.Op.Tag != Operand::Temp)
      continue;
    Passed &P = All.emplace_back(Passed{Each.Given.Op});
    P.Info.ElementSize = Each.Given.Is == Value::Array ? Word : 0;
    P.Info.IsReadOnly = IsReadOnly && !Each.Given.Code;
    // That shows that it may be called back.
    if (Each.Given.Code)
      All.push_back({Unit.function(*Each.Given.Code)});
  }
  const Operand Result = call(Callee, All);
  F.Blocks[Current].back().Targets[0] = Handler;
  return {Result};
}

Value FunctionLowering::callMethod(const Method &Code, Operand Closure,
                                   const Arguments &Args) {
  if (Args.IsSpread || !accepts(Code, Args)) {
    escape(Closure);
    return callUnknown(
        Unit.unseen(Code.Name->spelling(), /*IsSilent=*/true, &Code), Args);
  }
  SmallVector<Passed> All{{Closure}};
  ArrayRef<Argument> Rest = Args.Positional;
  for (const Parameter &P : Code.Parameters) {
    const Argument *Given =
        P.IsKeyword ? Args.find(P.Target->Text) : Rest.data();
    Passed &Each = All.emplace_back();
    if (P.IsRest) {
      for (const Argument &Other :
           P.IsKeyword ? ArrayRef(Args.Keywords) : std::exchange(Rest, {}))
        escape(Other.Given.Op);
    } else if (P.IsKeyword ? Given != nullptr : !Rest.empty()) {
      Each = {Given->Given.Op, {Unit.spelling(*Given->Source)}};
      Rest = Rest.drop_front(!P.IsKeyword);
    } else if (P.Default && (P.Default->is("int") || P.Default->is("symbol"))) {
      Each.Value = value(*P.Default).Op;
    } else if (P.Default &&
               none_of(Code.Parameters, [&](const Parameter &Other) {
                 return Other.Target->Text == P.Default->Text &&
                        P.Default->is("name");
               })) {
      Each.Value =
          named({nullptr, Unit.Names.resolve(*P.Default, Code.Home).Foreign})
              .Op;
    }
  }
  const Operand Result = call(Unit.function(Code), All);
  F.Blocks[Current].back().Targets[0] = Handler;
  return {Result};
}

Value FunctionLowering::construct(const Node &Struct, const Arguments &Args) {
  const std::vector<StringRef> Names = fieldsOf(Struct);
  if (Args.IsSpread)
    return callUnknown(Unit.library("new"), Args);
  const Operand Object = newObject();
  auto Set = [&](StringRef Name, const Argument &Each) {
    const auto [Offset, Id] = Unit.member(Name);
    store(member(Object, Offset, Id), Each.Given.Op);
  };
  for (auto [Name, Each] : zip(Names, Args.Positional))
    Set(Name, Each);
  for (const Argument &Each : Args.Keywords)
    Set(Each.Keyword, Each);
  return {Object};
}

bool FunctionLowering::usesMPI(const Node &Tree, const Module &Home) const {
  bool Found = false;
  Tree.walk([&](const Node &N) {
    Found |=
        N.is("call") &&
        StringRef(Unit.Names.resolve(N[0], Home).Foreign).starts_with("MPI.");
    return !Found;
  });
  return Found;
}

/// The choice is imprecise, so no finding rests on it alone.
Value FunctionLowering::callAny(ArrayRef<const Method *> Methods,
                                const Arguments &Args) {
  auto First = [&] { return callMethod(*Methods.front(), {}, Args); };
  if (Methods.size() == 1)
    return First();
  ir::Instruction &Choice = emit(Opcode::Opaque, {});
  Choice.Name = Unit.text("choice among methods");
  return choose(result(Choice), First,
                [&] { return callAny(Methods.drop_front(), Args); });
}

Value FunctionLowering::callOwn(const Entity &E, StringRef Name,
                                const Arguments &Args) {
  SmallVector<const Method *> Fitting;
  copy_if(E.Methods, std::back_inserter(Fitting),
          [&](const Method *Each) { return accepts(*Each, Args); });
  const bool HasDefault =
      E.Struct &&
      none_of(E.Methods, [](const Method *Each) { return Each->Constructs; }) &&
      (Args.IsSpread || Fitting.empty() ||
       fieldsOf(*E.Struct).size() == Args.Positional.size());
  if (HasDefault && Fitting.empty())
    return construct(*E.Struct, Args);
  // Which one runs depends on types. It is worth trying each where MPI is at
  // stake.
  const bool UsesMPI = any_of(Fitting, [&](const Method *Each) {
    return usesMPI(Each->Definition, Each->Home);
  });
  if (!HasDefault &&
      (Fitting.size() == 1 || (UsesMPI && Fitting.size() <= caps::MaxMethods)))
    return callAny(Fitting, Args);
  return callUnknown(Unit.unseen(Name, /*IsSilent=*/!Fitting.empty(), Fitting),
                     Args);
}

Value FunctionLowering::invoke(const Node &N) {
  if (const SourceFile *File = Unit.Names.Included.lookup(&N))
    return value(File->Tree);
  const Node &Callee = N[0].is("curly") ? N[0][0] : N[0];
  const Meaning M = resolve(Callee);
  StringRef Path = M.Foreign;
  if (Path == "Base.view" && N.Kids.size() > 2) {
    return index(N.from(1), /*IsView=*/true);
  }
  const bool IsVariable =
      variable(Callee) || (!Callee.is("name") && !M.Own && Path.empty());
  const Value Function = IsVariable ? value(Callee) : Value();
  const Arguments Args = arguments(N.from(1));
  if (Function.Code)
    return callMethod(*Function.Code, Function.Op, Args);
  if (IsVariable && (Args.IsSpread || !Args.Keywords.empty())) {
    escape(Function.Op);
    return callUnknown({}, Args);
  }
  if (IsVariable) {
    SmallVector<Passed> All{{Function.Op}};
    for (const Argument &Each : Args.Positional)
      All.push_back({Each.Given.Op});
    return {call(load(Function.Op), All)};
  }
  if (M.Own)
    return callOwn(*M.Own, Callee.spelling(), Args);
  if (Callee.isName("new") && Own && Own->Constructs)
    return construct(*Own->Constructs, Args);

  // The unit's own methods are for its own types, which have no kind that we
  // know.
  SmallVector<const Method *> Added;
  if (const auto It = Unit.Names.Extensions.find(Path);
      It != Unit.Names.Extensions.end() && !Args.Positional.empty() &&
      Args.Positional[0].Given.Is == Value::Unknown)
    copy_if(It->second, std::back_inserter(Added),
            [&](const Method *Each) { return accepts(*Each, Args); });
  if (!Added.empty())
    return callUnknown(
        Unit.unseen(Path, /*IsSilent=*/!Path.starts_with("MPI."), Added), Args);
  if (Path.consume_front("MPI."))
    return callMPI(Path, N, Args);
  if (Path.consume_front("Base.") && Path != "include" && Path != "eval") {
    const int64_t Element = N[0].is("curly") ? value(N[0][1]).Element : 0;
    const auto Given = map_to_vector(Args.Positional,
                                     [](const Argument &A) { return A.Given; });
    const std::optional<Value> Array =
        Args.IsSpread ? std::nullopt : makeArray(Path, Element, Given);
    return Array ? *Array : callBase(Path, Args);
  }
  // As in C, a library is taken to communicate only through what it is given.
  const bool IsSilent =
      (!Path.empty() || Unit.Names.Unresolved.empty()) && Path != "include" &&
      Path != "eval" &&
      none_of(concat<const Argument>(Args.Positional, Args.Keywords),
              [](const Argument &A) {
                return is_contained({Value::Comm, Value::Window, Value::File},
                                    A.Given.Is);
              });
  return callUnknown(Unit.unseen(Callee.spelling(), IsSilent), Args);
}

Value FunctionLowering::broadcast(const Node &N) {
  const Meaning M = resolve(N[0]);
  const Arguments Args = arguments(N.from(1));
  const StringRef Path = M.Foreign;
  if (Path.starts_with("Base.") && !Path.ends_with("!") && !Args.IsSpread &&
      !Unit.Names.Extensions.contains(Path)) {
    for (const Argument &Each : Args.Positional)
      touch(Each.Given);
    // The result may hold what they do.
    if (isAlpha(N[0].spelling().front()) && !datatypeOf(Path))
      callUnknown(Unit.library("broadcast"), Args, /*IsReadOnly=*/true);
    return {};
  }
  if (Path.starts_with("MPI."))
    Unit.countCall(Loc, N[0].spelling().str() + ".", nullptr,
                   /*HasArguments=*/true, /*IsLowered=*/false);
  if (variable(N[0]))
    escape(value(N[0]).Op);
  const bool IsOwn = M.Own && !M.Own->Methods.empty();
  return callUnknown(
      Unit.unseen(
          N[0].spelling(),
          /*IsSilent=*/IsOwn || (!Path.empty() && !Path.starts_with("MPI.")),
          IsOwn ? ArrayRef(M.Own->Methods) : ArrayRef<const Method *>()),
      Args);
}
