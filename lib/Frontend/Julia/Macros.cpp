//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Macros that only wrap their arguments, and what is done about the others.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

static bool isEscape(const Node &N) {
  return N.is("call") && N[0].isName("esc") && N.Kids.size() == 2;
}

/// The position of the parameter of \p Macro that \p N interpolates.
static std::optional<size_t> parameterIn(const Node &N, const Node &Macro) {
  for (auto [Index, P] : enumerate(Macro[0].from(1)))
    if ((isEscape(N) ? N[1] : N).isName((P.is("::") ? P[0] : P).Text))
      return Index;
  return std::nullopt;
}

Value FunctionLowering::interpolate(const Node &N) {
  const std::optional<size_t> Index =
      Here.Macro ? parameterIn(N, *Here.Macro) : std::nullopt;
  if (!Index)
    return {};
  const Node &Given = (*Here.Call)[*Index + 1];
  const SaveAndRestore Back(Here, *Here.Caller);
  return value(Given);
}

/// Follows a macro that is one template around its arguments.
std::optional<Value> FunctionLowering::expand(const Entity &Macro,
                                              const Node &Call) {
  const Node &Definition = *Macro.Macro;
  if (Definition[1].Kids.size() != 1 ||
      Definition[0].Kids.size() != Call.Kids.size() ||
      MacroDepth == caps::MaxMacroDepth)
    return std::nullopt;
  const Node &Only = Definition[1][0];
  const Node &Result = Only.is("return") ? Only[0] : Only;
  const Node &Template = isEscape(Result) ? Result[1] : Result;
  bool IsPlain = Template.is("quote") || parameterIn(Template, Definition);
  Template.walk([&](const Node &N) {
    // An argument is followed as a value only, and not into a closure.
    const bool Misplaces =
        (is_contained({"=", "op=", "in", "call", "macrocall", "."}, N.Kind) &&
         N[0].is("$")) ||
        (N.is("function") && N.spelling().contains('$'));
    IsPlain &= !Misplaces && !(N.is("$") && !parameterIn(N[0], Definition));
    return !N.is("$") && !N.is("string");
  });
  if (!IsPlain)
    return std::nullopt;

  const Context Caller = Here;
  const SaveAndRestore Deeper(MacroDepth, MacroDepth + 1);
  // Unless it is escaped, its names are those of the macro's own module.
  const SaveAndRestore Entered(
      Here, isEscape(Result)
                ? Context{Here.Home, Here.Inner, &Definition, &Call, &Caller}
                : Context{Macro.Home, nullptr, &Definition, &Call, &Caller});
  if (!Template.is("quote"))
    return interpolate(Template);
  return inScope([&] {
    declareAssigned(Template[0]);
    return value(Template[0]);
  });
}

/// There is no telling when or how often its arguments run, so those that use
/// MPI are checked by themselves.
Value FunctionLowering::unknownMacro(const Node &N) {
  if (Unit.Names.MethodAt.contains(&N.last()))
    return {};
  bool Calls = false;
  N.walk([&](const Node &Each) { return !(Calls |= Each.is("call")); });
  obscure(N);
  if (usesMPI(N, *Here.Home) && !Here.Macro) {
    Unit.addGap(GapKind::Unresolved, Loc,
                N.spelling().take_front(N[0].End - N.Begin));
    ir::Function Apart{N[0].spelling().str()};
    FunctionLowering(Unit, Apart, *Here.Home).lowerFragment(N.last());
    Unit.define(Unit.reserveFunction(), std::move(Apart));
  }
  return callUnknown(
      Unit.unseen(N[0].spelling(), /*IsSilent=*/!Calls && !resolve(N[0]).Own),
      {});
}

Value FunctionLowering::macro(const Node &N) {
  const Meaning M = resolve(N[0]);
  if (M.Own && M.Own->Macro) {
    const std::optional<Value> Result = expand(*M.Own, N);
    return Result ? *Result : unknownMacro(N);
  }
  const StringRef Name =
      StringRef((N[0].is(".") ? N[0][1] : N[0]).Text).ltrim('@');
  if (Name == "view" && N[1].is("ref"))
    return index(N[1].Kids, /*IsView=*/true);
  if (Name == "assert") {
    choose(
        [&](ir::BlockId Holds, ir::BlockId Fails) { test(N[1], Holds, Fails); },
        [] { return Value(); }, [&] { return callBase("throw", {}); });
    return {};
  }
  if ((Name == "." || Name == "__dot__") && !N.spelling().contains("MPI")) {
    obscure(N);
    return {};
  }
  switch (macroKind(Name)) {
  case MacroKind::Unknown:
    return unknownMacro(N);
  case MacroKind::Inert:
    return {};
  case MacroKind::Prints:
    return callBase("println", arguments(N.from(1)));
  case MacroKind::Runs:
  case MacroKind::Measures:
    break;
  }
  const SaveAndRestore Views(MakesViews, MakesViews || Name == "views");
  const Value Result = N.Kids.size() > 1 ? value(N.last()) : Value();
  if (macroKind(Name) == MacroKind::Runs)
    return Result;
  escape(Result.Op);
  return {};
}
