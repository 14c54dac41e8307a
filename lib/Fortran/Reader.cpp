//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The one file that includes Flang's semantics, which takes long to compile.
///
//===----------------------------------------------------------------------===//

#include "Reader.h"
#include "flang/Evaluate/fold.h"
#include "flang/Parser/tools.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using namespace Fortran::parser::literals;
using Fortran::common::TypeCategory;
using Fortran::common::visitors;
using ir::Operator;
using semantics::Attr;
using semantics::Symbol;
namespace evaluate = Fortran::evaluate;

struct Reader::Resolution {
  Resolution(Parser &P,
             const Fortran::common::IntrinsicTypeDefaultKinds &Defaults)
      : Kinds(Defaults),
        Context(Kinds, P.Options.features, Language, P.Cooked) {}

  Fortran::common::IntrinsicTypeDefaultKinds Kinds;
  Fortran::common::LangOptions Language;
  semantics::SemanticsContext Context;
};

/// Reads the expressions that Flang keeps for the bounds of arrays.
struct mpitidy::fortran::BoundReader {
  template <typename T> const Expr *read(const T &) {
    return &R.make(Expr::Unknown);
  }
  template <typename T> const Expr *read(const evaluate::Expr<T> &E) {
    if constexpr (T::category == TypeCategory::Integer) {
      if (const std::optional<int64_t> Value = evaluate::ToInt64(E))
        return R.number(*Value);
      return std::visit([&](const auto &Node) { return read(Node); }, E.u);
    }
    return &R.make(Expr::Unknown);
  }
  template <typename T, TypeCategory From>
  const Expr *read(const evaluate::Convert<T, From> &E) {
    return read(E.left());
  }
  template <typename T> const Expr *read(const evaluate::Parentheses<T> &E) {
    return read(E.left());
  }
  template <typename T> const Expr *read(const evaluate::Add<T> &E) {
    return binary(Operator::Add, E);
  }
  template <typename T> const Expr *read(const evaluate::Subtract<T> &E) {
    return binary(Operator::Subtract, E);
  }
  template <typename T> const Expr *read(const evaluate::Multiply<T> &E) {
    return binary(Operator::Multiply, E);
  }
  template <typename T> const Expr *read(const evaluate::Divide<T> &E) {
    return binary(Operator::Divide, E);
  }
  template <typename T> const Expr *read(const evaluate::Designator<T> &E) {
    const auto *Name = std::get_if<semantics::SymbolRef>(&E.u);
    return Name ? R.finish(R.designate(&Name->get()), {})
                : &R.make(Expr::Unknown);
  }
  template <typename T> const Expr *binary(Operator Op, const T &E) {
    return R.operation(Op, {read(E.left()), read(E.right())});
  }
  const Expr *bound(const semantics::Bound &B) {
    if (!B.isExplicit())
      return nullptr;
    return B.GetExplicit() ? read(*B.GetExplicit()) : &R.make(Expr::Unknown);
  }

  Reader &R;
};

void Reader::resolve(parser::Program &Program,
                     const fortran::Source &Settings) {
  Fortran::common::IntrinsicTypeDefaultKinds Kinds;
  Kinds.set_defaultIntegerKind(Settings.IntegerSize)
      .set_defaultLogicalKind(Settings.IntegerSize)
      .set_defaultRealKind(Settings.RealSize)
      .set_doublePrecisionKind(Settings.DoubleSize);
  Resolved = std::make_shared<Resolution>(Source, Kinds);
  semantics::SemanticsContext &Context = Resolved->Context;
  Context.set_intrinsicModuleDirectories({Outside.ResourceFolder});
  // No folder is there, so no module file is written.
  Context.set_moduleDirectory("/dev/null");
  semantics::Semantics(Context, Program).Perform();
  // A faulty label stops Flang before it looks at any name.
  if (llvm::all_of(
          Context.globalScope().children(),
          [](const semantics::Scope &Each) { return Each.IsTopLevel(); }))
    Source.adopt(std::move(Context.messages()));
  LacksModule = llvm::any_of(
      Context.messages().messages(), [](const parser::Message &Said) {
        return Said.IsFatal() && llvm::StringRef(Said.ToString())
                                     .contains("module file for module");
      });
}

ir::LocationId Reader::location(parser::CharBlock Text) {
  if (!Source.isOwn(Text))
    return 0;
  auto [It, IsNew] = Locations.try_emplace(Text.begin());
  const auto Range =
      IsNew
          ? Source.Cooked.GetProvenanceRange(parser::CharBlock(Text.begin(), 1))
          : std::nullopt;
  std::string File;
  ir::Location L =
      Range ? Source.locate(Range->start(), Outside, File) : ir::Location();
  if (File.empty())
    return It->second;
  auto [Name, IsNewFile] = Files.try_emplace(File, M.Texts.size());
  if (IsNewFile)
    M.Texts.push_back(File);
  L.File = Name->second;
  M.Locations.push_back(L);
  return It->second = M.Locations.size() - 1;
}

const Type *Reader::basicType(Type::Kind Tag, int64_t Size) {
  static constexpr llvm::StringLiteral Names[] = {
      "", "integer", "logical", "real", "complex", "character"};
  const Type *&Known = BasicTypes[{Tag, Size}];
  if (!Known)
    Known = &Syntax.Types.emplace_back(
        Type{Tag, Size,
             llvm::formatv("{0}({1})", Names[Tag],
                           Tag == Type::Complex ? Size / 2 : Size)});
  return Known;
}

const Type *Reader::derivedType(const semantics::Scope &Scope,
                                const Symbol &Name) {
  if (const Type *Known = DerivedTypes.lookup(&Scope))
    return Known;
  Type &T = Syntax.Types.emplace_back(
      Type{Type::Derived, int64_t(Scope.size()), Name.name().ToString()});
  DerivedTypes[&Scope] = &T;
  const auto &Details = Name.get<semantics::DerivedTypeDetails>();
  T.HasFinal = !Details.finals().empty();
  for (const parser::CharBlock Each : Details.componentNames()) {
    const auto It = Scope.find(Each);
    if (It == Scope.end())
      continue;
    const Variable *Component =
        T.Components.emplace_back(variable(&*It->second));
    const auto *Object =
        It->second->detailsIf<semantics::ObjectEntityDetails>();
    T.HasDefaults |= !Object || Object->init() || Component->IsAllocatable ||
                     Component->Of->HasDefaults;
    T.HasFinal |= Component->Of->HasFinal;
    if (Component->Of->Tag == Type::Unknown)
      T.Size = 0;
  }
  if (T.Components.size() == 1 &&
      llvm::is_contained({"mpi_val", "__address"}, T.Components[0]->Name)) {
    T.Tag = Type::Handle;
    T.HasDefaults = false;
  }
  return &T;
}

const Type *Reader::type(const semantics::DeclTypeSpec *Spec) {
  if (const semantics::DerivedTypeSpec *Derived =
          Spec ? Spec->AsDerived() : nullptr;
      Derived && Derived->GetScope())
    return derivedType(*Derived->GetScope(), Derived->typeSymbol());
  const semantics::IntrinsicTypeSpec *Basic =
      Spec ? Spec->AsIntrinsic() : nullptr;
  const int64_t Kind = Basic ? evaluate::ToInt64(Basic->kind()).value_or(0) : 0;
  if (!Kind)
    return basicType(Type::Unknown, 0);
  switch (Basic->category()) {
  case TypeCategory::Real:
    return basicType(Type::Real, llvm::PowerOf2Ceil(Kind));
  case TypeCategory::Complex:
    return basicType(Type::Complex, 2 * llvm::PowerOf2Ceil(Kind));
  case TypeCategory::Character:
    return basicType(
        Type::Character,
        Kind * std::max<int64_t>(
                   evaluate::ToInt64(
                       Spec->characterTypeSpec().length().GetExplicit())
                       .value_or(0),
                   0));
  case TypeCategory::Logical:
    return basicType(Type::Logical, Kind);
  default:
    return basicType(Type::Integer, Kind);
  }
}

/// The value of a scalar constant of a type that we follow.
static std::optional<int64_t> valueOf(const semantics::SomeExpr &E) {
  if (const auto *Structure =
          evaluate::UnwrapConstantValue<evaluate::SomeDerived>(E)) {
    const std::optional<evaluate::StructureConstructor> One =
        Structure->GetScalarValue();
    return One && One->values().size() == 1 &&
                   One->values().begin()->first->name() == "mpi_val"
               ? evaluate::ToInt64(One->values().begin()->second.value())
               : std::nullopt;
  }
  if (const auto Truth =
          evaluate::GetScalarConstantValue<evaluate::LogicalResult>(E))
    return Truth->IsTrue();
  return E.Rank() == 0 ? evaluate::ToInt64(E) : std::nullopt;
}

/// A program may use such a name for something of its own.
static std::optional<int64_t> asConstant(const Symbol &S) {
  const std::optional<int64_t> Named =
      fortran::findConstant(S.name().ToString());
  if (!Named || isAddress(*Named))
    return Named;
  const auto *Object = S.detailsIf<semantics::ObjectEntityDetails>();
  const std::optional<int64_t> Value =
      Object && Object->init() ? valueOf(*Object->init()) : std::nullopt;
  return Value && decodeConstant(*Value).value_or(*Value) == Named
             ? Named
             : std::nullopt;
}

/// The scope whose life the variables of \p Inner share, as a rule.
static const semantics::Scope &unitOf(const semantics::Scope *Inner) {
  using Kind = semantics::Scope::Kind;
  while (llvm::is_contained({Kind::BlockConstruct, Kind::OtherConstruct,
                             Kind::Forall, Kind::ImpliedDos},
                            Inner->kind()))
    Inner = &Inner->parent();
  return *Inner;
}

static std::string qualifiedName(const Symbol &S) {
  const Symbol *Module = S.owner().symbol();
  // A submodule's procedure goes by the module that declares it.
  while (Module &&
         (Module->owner().IsModule() || Module->owner().IsSubmodule()))
    Module = Module->owner().symbol();
  return (Module ? Module->name().ToString() + "::" : "") + S.name().ToString();
}

void Reader::place(const Symbol &S, Variable &V) {
  const semantics::Scope &Home = unitOf(&S.owner());
  const auto *Object = S.detailsIf<semantics::ObjectEntityDetails>();
  const bool IsInMain = Home.kind() == semantics::Scope::Kind::MainProgram;
  V.Offset = S.offset();
  if (Home.IsDerivedType()) {
    V.Lives = Variable::Component;
  } else if (S.has<semantics::AssocEntityDetails>()) {
    V.Lives = Variable::Alias;
  } else if (semantics::IsDummy(S)) {
    V.Lives = Variable::Dummy;
  } else if (!Object || Resolved->Context.HasError(S) ||
             semantics::FindEquivalenceSet(S) ||
             S.test(Symbol::Flag::CrayPointee) ||
             S.attrs().test(Attr::PARAMETER) ||
             (S.test(Symbol::Flag::Implicit) &&
              (LacksModule || isReservedName(V.Name)))) {
    return;
  } else if (const Symbol *Common = semantics::FindCommonBlockContaining(S)) {
    V.Lives = Variable::Static;
    V.IsInCommon = true;
    V.Symbol = "/" + Common->name().ToString() + "/";
  } else if (Home.IsModule() || Home.IsSubmodule()) {
    V.Lives = Variable::Static;
    V.Symbol = S.GetBindName() ? *S.GetBindName() : qualifiedName(S);
  } else {
    // Nothing runs before or after a main program to tell saved from automatic.
    const bool IsSaved = Object->init() || S.test(Symbol::Flag::InDataStmt) ||
                         S.test(Symbol::Flag::InNamelist) ||
                         (!IsInMain && semantics::IsSaved(S));
    V.Lives = IsSaved ? Variable::Static : Variable::Automatic;
  }
  V.IsDefinedHere = Source.isOwn(S.name()) && !V.IsInCommon;
  if (const std::optional<int64_t> Value =
          Object && Object->init() ? valueOf(*Object->init()) : std::nullopt)
    V.Initial = number(*Value);
  if (const Procedure *Owner = Procedures.lookup(Home.symbol());
      Owner && Home.symbol())
    V.Owner = Owner;
  else if (IsInMain)
    V.Owner = Procedures.lookup(nullptr);
}

const Variable *Reader::variable(const Symbol *Given) {
  const Symbol *S = Given ? &Given->GetUltimate() : nullptr;
  const Variable *Known = Variables.lookup(S);
  if (!Known) {
    Variable &V = Syntax.Variables.emplace_back();
    Known = Variables[S] = &V;
    V.Of = basicType(Type::Unknown, 0);
    if (!S)
      return Known;
    V.Name = S->name().ToString();
    V.Loc = location(S->name());
    V.IsAllocatable = S->attrs().test(Attr::ALLOCATABLE);
    V.IsPointer = S->attrs().test(Attr::POINTER);
    V.IsByValue = S->attrs().test(Attr::VALUE);
    V.IsReadOnly = S->attrs().test(Attr::INTENT_IN);
    V.IsOptional = S->attrs().test(Attr::OPTIONAL);
    V.IsTarget =
        S->attrs().HasAny({Attr::TARGET, Attr::VOLATILE, Attr::ASYNCHRONOUS});
    V.IsPolymorphic = semantics::IsPolymorphic(*S);
    V.IsAssumedShape = semantics::IsAssumedShape(*S);
    place(*S, V);
    if (!semantics::IsProcedure(*S) && !semantics::IsAssumedRank(*S))
      V.Of = type(S->GetType());
    if (const auto *Object = S->detailsIf<semantics::ObjectEntityDetails>();
        Object && !semantics::IsAssumedRank(*S))
      for (const semantics::ShapeSpec &Dimension : Object->shape())
        V.Shape.push_back({BoundReader{*this}.bound(Dimension.lbound()),
                           BoundReader{*this}.bound(Dimension.ubound())});
    else if (V.Lives == Variable::Alias)
      V.Shape.resize(S->Rank());
  }
  const bool IsOnStack =
      Known->Lives == Variable::Automatic || Known->Lives == Variable::Dummy;
  if (IsOnStack && Current && Current->Host && Known->Owner == Current->Host &&
      !llvm::is_contained(Current->Host->Shared, Known))
    const_cast<Procedure *>(Current->Host)->Shared.push_back(Known);
  return Known;
}

Procedure *Reader::procedure(const Symbol &Given) {
  const Symbol &S = Given.GetUltimate();
  if (Procedure *Known = Procedures.lookup(&S))
    return Known;
  Procedure &P = *(Procedures[&S] = &Syntax.Procedures.emplace_back());
  P.Name = S.name().ToString();
  const auto *Details = S.detailsIf<semantics::SubprogramDetails>();
  const bool IsInModule = (S.owner().IsModule() || S.owner().IsSubmodule()) &&
                          !S.attrs().test(Attr::EXTERNAL);
  const Symbol *Module = IsInModule ? S.owner().symbol() : nullptr;
  if (S.attrs().test(Attr::INTRINSIC) || (Details && Details->stmtFunction()) ||
      (Module && (Module->attrs().test(Attr::INTRINSIC) ||
                  S.owner().parent().IsIntrinsicModules()))) {
    P.Tag = Procedure::Intrinsic;
    P.Name = Given.name().ToString();
    return &P;
  }

  if (S.GetBindName())
    P.Symbol = *S.GetBindName();
  else if (IsInModule)
    P.Symbol = qualifiedName(S);
  else if (!Details || Details->isInterface() || S.owner().IsGlobal())
    P.Symbol = P.Name + "_";
  P.HasInterface = Details;
  if (Details && !Details->isInterface() && !IsInModule &&
      !S.owner().IsGlobal())
    P.Host = Procedures.lookup(S.owner().kind() ==
                                       semantics::Scope::Kind::MainProgram
                                   ? nullptr
                                   : S.owner().symbol());
  if (!Details)
    return &P;
  for (const Symbol *Dummy : Details->dummyArgs())
    P.Dummies.push_back(variable(Dummy));
  if (Details->isFunction())
    P.Result = variable(&Details->result());
  return &P;
}

std::vector<const Variable *>
Reader::automatics(const semantics::Scope &Scope) {
  std::vector<const Variable *> All;
  for (const Symbol &S : Scope.GetSymbols())
    if (S.has<semantics::ObjectEntityDetails>() &&
        !S.attrs().test(Attr::PARAMETER) && !asConstant(S))
      if (const Variable *V = variable(&S); V->Lives == Variable::Automatic)
        All.push_back(V);
  return All;
}

std::vector<const Variable *> Reader::declaredIn(parser::CharBlock Text) {
  for (std::deque<const semantics::Scope *> Work{CurrentScope}; !Work.empty();
       Work.pop_front()) {
    const semantics::Scope &Scope = *Work.front();
    if (Scope.kind() == semantics::Scope::Kind::BlockConstruct &&
        !Scope.sourceRange().empty() && Text.Contains(Scope.sourceRange()))
      return automatics(Scope);
    for (const semantics::Scope &Inner : Scope.children())
      Work.push_back(&Inner);
  }
  return {};
}

Procedure *Reader::enter(const parser::Name *Name, const Procedure *Host) {
  const bool IsMain = !Name;
  CurrentScope = Name && Name->symbol ? Name->symbol->scope() : nullptr;
  // Within a function, its name may be that of its result.
  if (Name && Name->symbol && !CurrentScope &&
      Name->symbol->owner().kind() == semantics::Scope::Kind::Subprogram)
    CurrentScope = &Name->symbol->owner();
  for (const semantics::Scope &Unit :
       Resolved->Context.globalScope().children())
    if (IsMain && Unit.kind() == semantics::Scope::Kind::MainProgram)
      CurrentScope = &Unit;
  if (!CurrentScope || (!IsMain && !CurrentScope->symbol()))
    return nullptr;
  const semantics::Scope &Scope = *CurrentScope;
  Current = nullptr;
  Procedure &P =
      IsMain ? *(Procedures[nullptr] = &Syntax.Procedures.emplace_back())
             : *procedure(*Scope.symbol());
  Current = &P;
  P.Tag = IsMain ? Procedure::Main : Procedure::Defined;
  if (IsMain)
    P.Name = "main";
  P.Host = Host;
  P.MayLackInterfaces = LacksModule;
  P.Locals = automatics(Scope);
  // A caller may have met these before the procedure itself.
  for (const Variable *V :
       llvm::concat<const Variable *const>(P.Dummies, P.Locals))
    const_cast<Variable *>(V)->Owner = &P;
  // The bounds of the dummy arguments may name the host's variables.
  if (Host)
    for (const auto &Entry : Scope)
      if (Entry.second->has<semantics::HostAssocDetails>() &&
          Entry.second->GetUltimate().has<semantics::ObjectEntityDetails>())
        variable(&*Entry.second);
  // With a list of names to use, any one of them may be all that there is to
  // see.
  auto IsFromModule2008 = [](const auto &Entry) {
    const Symbol *Module = Entry.second->GetUltimate().owner().symbol();
    return Module &&
           Module->name().ToString() == bindingName(Binding::Module2008);
  };
  for (const semantics::Scope *Around = &Scope; !Around->IsTopLevel();
       Around = &Around->parent())
    P.UsesModule2008 |= llvm::any_of(*Around, IsFromModule2008);
  return &P;
}

Expr &Reader::make(Expr::Kind Tag, const Type *Of) {
  return Syntax.Expressions.emplace_back(
      Expr{Tag, Of ? Of : basicType(Type::Unknown, 0)});
}

const Expr *Reader::number(int64_t Value) {
  const std::optional<int64_t> Handle = decodeConstant(Value);
  Expr &E =
      make(Handle ? Expr::Constant : Expr::Number,
           basicType(Type::Integer,
                     Resolved->Kinds.GetDefaultKind(TypeCategory::Integer)));
  E.Value = Handle.value_or(Value);
  return &E;
}

const Expr *Reader::operation(Operator Op, std::vector<const Expr *> Operands) {
  Expr &E =
      make(Expr::Operation, Op >= Operator::Less ? basicType(Type::Logical, 4)
                                                 : Operands.front()->Of);
  E.Op = Op;
  for (const Expr *Operand : Operands)
    E.Rank = std::max(E.Rank, Operand->Rank);
  E.Operands = std::move(Operands);
  return &E;
}

Expr &Reader::designate(const Symbol *S) {
  Expr &E = make(Expr::Designator);
  if (const auto Value = S ? asConstant(S->GetUltimate()) : std::nullopt) {
    E.Tag = Expr::Constant;
    E.Value = *Value;
    E.Of = type(S->GetType());
  } else {
    E.Parts.push_back({variable(S)});
    E.NamesInternal = S && S->has<semantics::SubprogramDetails>() &&
                      !S->owner().IsModule() && !S->owner().IsGlobal();
  }
  return E;
}

Expr &Reader::designate(const parser::StructureComponent &Component) {
  Expr &E = designate(Component.base);
  if (E.Tag == Expr::Designator)
    E.Parts.push_back({variable(Component.component.symbol)});
  return E;
}

Expr &Reader::designate(const parser::DataRef &Ref) {
  if (const auto *Name = std::get_if<parser::Name>(&Ref.u))
    return designate(Name->symbol);
  if (const auto *Component = parser::Unwrap<parser::StructureComponent>(Ref.u))
    return designate(*Component);
  const auto *Element = parser::Unwrap<parser::ArrayElement>(Ref.u);
  Expr &E = Element ? designate(Element->base) : designate(nullptr);
  if (!Element || E.Tag != Expr::Designator)
    return E;
  auto Read = [this](const auto &Given) {
    return Given ? read(*parser::Unwrap<parser::Expr>(*Given)) : nullptr;
  };
  for (const parser::SectionSubscript &Each : Element->subscripts) {
    Subscript S;
    if (const auto *Range = std::get_if<parser::SubscriptTriplet>(&Each.u))
      S = {true, Read(std::get<0>(Range->t)), Read(std::get<1>(Range->t)),
           Read(std::get<2>(Range->t))};
    else
      S.Lower = Read(std::get_if<parser::IntExpr>(&Each.u));
    E.Parts.back().Subscripts.push_back(S);
  }
  return E;
}

const Expr *Reader::finish(Expr &E, parser::CharBlock Text) {
  E.Loc = location(Text);
  E.Spelling = Text.ToString();
  for (const Part &Each : E.Parts) {
    E.Of = Each.Var->Of;
    E.Rank += Each.Subscripts.empty()
                  ? Each.Var->Shape.size()
                  : llvm::count_if(Each.Subscripts, [](const Subscript &S) {
                      return S.IsRange || S.Lower->Rank;
                    });
  }
  return &E;
}

const Expr *Reader::read(const parser::Name &Name) {
  return finish(designate(Name.symbol), Name.source);
}

const Expr *Reader::read(const parser::DataRef &Ref) {
  return finish(designate(Ref), parser::GetFirstName(Ref).source);
}

const Expr *Reader::read(const parser::StructureComponent &Component) {
  return finish(designate(Component), parser::GetFirstName(Component).source);
}

const Expr *Reader::read(const parser::Designator &D) {
  const auto *Substring = std::get_if<parser::Substring>(&D.u);
  Expr &E = designate(Substring ? std::get<parser::DataRef>(Substring->t)
                                : std::get<parser::DataRef>(D.u));
  E.IsSubstring = Substring;
  return finish(E, D.source);
}

const Expr *Reader::read(const parser::Variable &V) {
  if (const auto *D = parser::Unwrap<parser::Designator>(V.u))
    return read(*D);
  const auto &Call = *parser::Unwrap<parser::FunctionReference>(V.u);
  return read(Call.v, Call.source);
}

const Expr *Reader::read(const parser::Call &Call, parser::CharBlock Text) {
  const auto &[Designator, Actuals] = Call.t;
  Expr &E = make(Expr::Call);
  const auto *Name = std::get_if<parser::Name>(&Designator.u);
  const Symbol *S =
      Name && Name->symbol ? &Name->symbol->GetUltimate() : nullptr;
  if (const auto *Component =
          parser::Unwrap<parser::StructureComponent>(Designator.u)) {
    const Symbol *Method = Component->component.symbol;
    const auto *Binding =
        Method ? Method->detailsIf<semantics::ProcBindingDetails>() : nullptr;
    const Symbol *Object = parser::GetLastName(Component->base).symbol;
    E.Arguments.push_back({"", read(Component->base)});
    if (Binding && Object && !Binding->passName() &&
        !Method->attrs().test(Attr::NOPASS) &&
        (!semantics::IsPolymorphic(Object->GetUltimate()) ||
         Method->attrs().test(Attr::NON_OVERRIDABLE)))
      E.Callee = procedure(Binding->symbol());
  } else if (isReservedName(Name->ToString()) &&
             !(S && S->has<semantics::SubprogramDetails>()) &&
             !(S && S->has<semantics::GenericDetails>())) {
    E.Callee = &Syntax.Procedures.emplace_back(
        Procedure{Name->ToString(), Name->ToString() + "_"});
  } else if (S && S->has<semantics::ObjectEntityDetails>()) {
    // An error has kept Flang from seeing that this is an array.
    E.Arguments.push_back({"", read(*Name)});
  } else if (S && !S->has<semantics::GenericDetails>() &&
             !semantics::IsDummy(*S) && !semantics::IsProcedurePointer(*S)) {
    E.Callee = procedure(*Name->symbol);
  }
  for (const parser::ActualArgSpec &Actual : Actuals) {
    const auto &[Keyword, Given] = Actual.t;
    const auto *Value = parser::Unwrap<parser::Expr>(Given);
    E.Arguments.push_back({Keyword ? Keyword->v.ToString() : "",
                           Value ? read(*Value) : &make(Expr::Unknown)});
  }
  if (E.Callee && E.Callee->Result) {
    E.Of = E.Callee->Result->Of;
    E.Rank = E.Callee->Result->Shape.size();
  }
  return finish(
      E, Name ? parser::CharBlock(Name->source.begin(),
                                  std::max(Text.end(), Name->source.end()))
              : Text);
}

const Expr *Reader::readOperation(const parser::Expr &Whole) {
  using E = parser::Expr;
  auto Binary = [this](Operator Op, const E::IntrinsicBinary &Node,
                       bool IsSwapped = false) {
    const Expr *Left = read(std::get<0>(Node.t).value());
    const Expr *Right = read(std::get<1>(Node.t).value());
    return operation(Op, {IsSwapped ? Right : Left, IsSwapped ? Left : Right});
  };
  auto Not = [this](const Expr *Operand) {
    return operation(Operator::Not, {Operand});
  };
  auto Unknown = [this](std::vector<const Expr *> Operands) -> Expr & {
    Expr &Result = make(Expr::Unknown);
    Result.Operands = std::move(Operands);
    return Result;
  };
  return std::visit(
      visitors{
          [&](const E::Parentheses &Node) {
            return operation(Operator::Add, {read(Node.v.value()), number(0)});
          },
          [&](const E::UnaryPlus &Node) {
            return operation(Operator::Add, {read(Node.v.value()), number(0)});
          },
          [&](const E::Negate &Node) {
            return operation(Operator::Multiply,
                             {read(Node.v.value()), number(-1)});
          },
          [&](const E::NOT &Node) { return Not(read(Node.v.value())); },
          [&](const E::Add &Node) { return Binary(Operator::Add, Node); },
          [&](const E::Subtract &Node) {
            return Binary(Operator::Subtract, Node);
          },
          [&](const E::Multiply &Node) {
            return Binary(Operator::Multiply, Node);
          },
          [&](const E::Divide &Node) { return Binary(Operator::Divide, Node); },
          [&](const E::LT &Node) { return Binary(Operator::Less, Node); },
          [&](const E::GT &Node) { return Binary(Operator::Less, Node, true); },
          [&](const E::GE &Node) { return Not(Binary(Operator::Less, Node)); },
          [&](const E::LE &Node) {
            return Not(Binary(Operator::Less, Node, true));
          },
          [&](const E::EQ &Node) { return Binary(Operator::Equal, Node); },
          [&](const E::EQV &Node) { return Binary(Operator::Equal, Node); },
          [&](const E::NE &Node) { return Not(Binary(Operator::Equal, Node)); },
          [&](const E::NEQV &Node) {
            return Not(Binary(Operator::Equal, Node));
          },
          [&](const E::AND &Node) { return Binary(Operator::And, Node); },
          [&](const E::OR &Node) { return Binary(Operator::Or, Node); },
          [&](const E::DefinedUnary &Node) -> const Expr * {
            return &Unknown({read(std::get<1>(Node.t).value())});
          },
          [&](const E::DefinedBinary &Node) -> const Expr * {
            return &Unknown({read(std::get<1>(Node.t).value()),
                             read(std::get<2>(Node.t).value())});
          },
          [&](const parser::LiteralConstant &Node) -> const Expr * {
            return &make(
                std::holds_alternative<parser::CharLiteralConstant>(Node.u)
                    ? Expr::Text
                    : Expr::Unknown);
          },
          [&](const parser::StructureConstructor &Node) -> const Expr * {
            Expr &Result = Unknown({});
            for (const parser::ComponentSpec &Each : std::get<1>(Node.t))
              Result.Operands.push_back(read(
                  std::get<parser::ComponentDataSource>(Each.t).v.value()));
            return &Result;
          },
          [&](const parser::ArrayConstructor &Node) -> const Expr * {
            Expr &Result = make(Expr::List);
            Result.Rank = 1;
            for (const parser::AcValue &Each : std::get<1>(Node.v.t)) {
              const auto *Element =
                  std::get_if<Fortran::common::Indirection<E>>(&Each.u);
              if (Element)
                Result.Operands.push_back(read(Element->value()));
              if (!Element || Result.Operands.back()->Rank)
                Result.Tag = Expr::Unknown;
            }
            return &Result;
          },
          [&](const auto &Node) -> const Expr * {
            if constexpr (std::is_base_of_v<E::IntrinsicBinary,
                                            std::decay_t<decltype(Node)>>)
              return &Unknown({read(std::get<0>(Node.t).value()),
                               read(std::get<1>(Node.t).value())});
            return &Unknown({});
          }},
      Whole.u);
}

const Expr *Reader::read(const parser::Expr &Given) {
  const semantics::SomeExpr *Typed =
      Given.typedExpr && Given.typedExpr->v ? &*Given.typedExpr->v : nullptr;
  const std::optional<int64_t> Value = Typed ? valueOf(*Typed) : std::nullopt;
  const Expr *Node = nullptr;
  if (const auto *D =
          std::get_if<Fortran::common::Indirection<parser::Designator>>(
              &Given.u))
    Node = read(D->value());
  else if (const auto *Call = std::get_if<
               Fortran::common::Indirection<parser::FunctionReference>>(
               &Given.u);
           Call && !Value)
    Node = read(Call->value().v, Given.source);
  else if (!Value)
    Node = readOperation(Given);
  if (Value && !(Node && Node->Tag == Expr::Constant))
    Node = number(*Value);
  // No node is shared yet.
  Expr &E = const_cast<Expr &>(*Node);
  E.Spelling = Given.source.ToString();
  const std::optional<evaluate::DynamicType> Dynamic =
      Typed && E.Tag != Expr::Designator ? Typed->GetType() : std::nullopt;
  if (!Dynamic || E.Tag == Expr::Constant)
    return &E;
  E.Rank = Typed->Rank();
  E.IsConstant = evaluate::IsConstantExpr(*Typed);
  if (Dynamic->category() == TypeCategory::Integer)
    E.Of = basicType(Type::Integer, Dynamic->kind());
  else if (Dynamic->category() == TypeCategory::Logical)
    E.Of = basicType(Type::Logical, Dynamic->kind());
  else if (Dynamic->category() == TypeCategory::Real)
    E.Of = basicType(Type::Real, llvm::PowerOf2Ceil(Dynamic->kind()));
  return &E;
}
