//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads what Flang's semantics knows of names and expressions. Its headers
/// take long to compile, so no other file includes them.
///
//===----------------------------------------------------------------------===//

#include "Clauses.h"
#include "Reader.h"
#include "flang/Evaluate/fold.h"
#include "flang/Parser/tools.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Support/Caps.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using namespace Fortran::parser::literals;
using Fortran::common::TypeCategory;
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

void Reader::resolve(parser::Program &Program) {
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
  if (Context.AnyFatalError())
    findGuessedKinds(Program);
  findThreadPrivates();
}

/// The innermost scope within \p Outer whose text has \p At.
static const semantics::Scope *scopeAt(const char *At,
                                       const semantics::Scope *Outer) {
  for (const semantics::Scope &Inner : Outer->children())
    if (!Inner.IsTopLevel() && !Inner.sourceRange().empty() &&
        Inner.sourceRange().Contains(parser::CharBlock(At, 1)))
      return scopeAt(At, &Inner);
  return Outer;
}

std::vector<const Symbol *> Reader::objectsNamed(llvm::StringRef Name,
                                                 const char *At) const {
  const bool IsCommon = Name.consume_front("/") && Name.consume_back("/");
  const parser::CharBlock Wanted(Name.data(), Name.size());
  const semantics::Scope &Here = *scopeAt(At, &Resolved->Context.globalScope());
  std::vector<const Symbol *> All;
  if (const Symbol *S = IsCommon ? Here.FindCommonBlockInVisibleScopes(Wanted)
                                 : Here.FindSymbol(Wanted)) {
    const Symbol &Found = S->GetUltimate();
    if (const auto *Common = Found.detailsIf<semantics::CommonBlockDetails>())
      for (const semantics::MutableSymbolRef &Member : Common->objects())
        All.push_back(&*Member);
    else if (Found.has<semantics::ObjectEntityDetails>())
      All.push_back(&Found);
  }
  return All;
}

std::vector<const Variable *> Reader::variablesNamed(llvm::StringRef Name,
                                                     const char *At) {
  std::vector<const Variable *> All;
  for (const Symbol *S : objectsNamed(Name, At))
    if (!S->attrs().test(Attr::PARAMETER))
      All.push_back(variable(S));
  return All;
}

void Reader::findThreadPrivates() {
  for (const Parser::Directive &D : Source.Directives)
    for (const Clause &C : readClauses(D.Text))
      if (C.Tag == Clause::ThreadPrivate)
        for (const llvm::StringRef Name : C.names())
          for (const Symbol *S : objectsNamed(Name, D.At))
            ThreadPrivates.insert(S);
}

bool Reader::hasValue(const Symbol *S) {
  const auto *Object =
      S ? S->GetUltimate().detailsIf<semantics::ObjectEntityDetails>()
        : nullptr;
  return Object && Object->init();
}

bool Reader::isKindGuessed(const Symbol &Given) const {
  const Symbol &S = Given.GetUltimate();
  return GuessedKinds.contains(&S) ||
         (S.test(Symbol::Flag::Implicit) && GuessedIfImplicit.contains(&S)) ||
         (semantics::IsFunctionResult(S) &&
          GuessedKinds.contains(S.owner().symbol()));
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
    T.OwnsMemory |= Component->IsAllocatable ||
                    (!Component->IsPointer && Component->Of->OwnsMemory);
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
    V.Symbol =
        (Home.symbol() ? Home.symbol()->name().ToString() : "") + "%" + V.Name;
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
    V.IsUndeclared = S.test(Symbol::Flag::Implicit) && !LacksModule &&
                     isReservedName(V.Name) &&
                     !semantics::FindCommonBlockContaining(S);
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
    const bool IsSaved =
        Object->init() || S.test(Symbol::Flag::InDataStmt) ||
        S.test(Symbol::Flag::InNamelist) || ThreadPrivates.contains(&S) ||
        ((!IsInMain || &S.owner() != &Home) && semantics::IsSaved(S));
    V.Lives = IsSaved ? Variable::Static : Variable::Automatic;
  }
  // The declarations of another source's module have lost their directives.
  V.IsShared = Source.isOwn(S.name()) ? !ThreadPrivates.contains(&S)
                                      : !Source.mayImportThreadPrivate();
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
    V.IsOutput = S->attrs().test(Attr::INTENT_OUT);
    V.IsOptional = S->attrs().test(Attr::OPTIONAL);
    V.IsTarget =
        S->attrs().HasAny({Attr::TARGET, Attr::VOLATILE, Attr::ASYNCHRONOUS});
    V.IsPolymorphic = semantics::IsPolymorphic(*S);
    V.IsAssumedShape = semantics::IsAssumedShape(*S);
    place(*S, V);
    if (!semantics::IsProcedure(*S) && !semantics::IsAssumedRank(*S) &&
        !isKindGuessed(*S))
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
    Current->Host->Shared.push_back(Known);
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
  P.IsElemental = S.attrs().test(Attr::ELEMENTAL);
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

/// The same for a binding and all that override it.
static std::string bindingSymbol(const Symbol &Binding) {
  const semantics::Scope *Home = &Binding.owner();
  for (const semantics::Scope *Type = Home; Type;
       Type = Type->GetDerivedTypeParent())
    if (Type->find(Binding.name()) != Type->end())
      Home = Type;
  return (Home->symbol() ? Home->symbol()->name().ToString() : "") + "%" +
         Binding.name().ToString();
}

static std::vector<std::string> bindingsOf(const Symbol &Procedure) {
  std::vector<std::string> All;
  for (const semantics::Scope &Type : Procedure.owner().children())
    if (Type.IsDerivedType())
      for (const auto &Entry : Type)
        if (const auto *Binding =
                Entry.second->detailsIf<semantics::ProcBindingDetails>();
            Binding && &Binding->symbol() == &Procedure)
          All.push_back(bindingSymbol(*Entry.second));
  return All;
}

Procedure *Reader::enter(const parser::Name *Name, Procedure *Host) {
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
  else if (Scope.parent().IsModule())
    P.Bindings = bindingsOf(*Scope.symbol());
  P.Host = Host;
  P.MayLackInterfaces = LacksModule;
  P.Locals = automatics(Scope);
  // A caller may have met these before the procedure itself.
  for (const Symbol &Each : Scope.GetSymbols())
    if (Variable *V = Variables.lookup(&Each))
      V->Owner = &P;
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

void Reader::findCallee(const parser::Name &Name, Expr &Call) {
  const Symbol *S = Name.symbol ? &Name.symbol->GetUltimate() : nullptr;
  if (isReservedName(Name.ToString()) &&
      !(S && S->has<semantics::SubprogramDetails>()) &&
      !(S && S->has<semantics::GenericDetails>())) {
    Call.Callee = &Syntax.Procedures.emplace_back(
        Procedure{Name.ToString(), Name.ToString() + "_"});
  } else if (S && S->has<semantics::ObjectEntityDetails>()) {
    // An error has kept Flang from seeing that this is an array.
    Call.Arguments.push_back({"", read(Name)});
  } else if (S && !S->has<semantics::GenericDetails>() &&
             !semantics::IsDummy(*S) && !semantics::IsProcedurePointer(*S)) {
    Call.Callee = procedure(*Name.symbol);
  }
}

void Reader::findCallee(const parser::StructureComponent &Component,
                        Expr &Call) {
  const Symbol *Method = Component.component.symbol;
  const auto *Binding =
      Method ? Method->detailsIf<semantics::ProcBindingDetails>() : nullptr;
  const Symbol *Object = parser::GetLastName(Component.base).symbol;
  Call.Arguments.push_back({"", read(Component.base)});
  if (!Binding || Binding->passName() || Method->attrs().test(Attr::NOPASS))
    return;
  Call.Callee = procedure(Binding->symbol());
  if (!Object || (semantics::IsPolymorphic(Object->GetUltimate()) &&
                  !Method->attrs().test(Attr::NON_OVERRIDABLE)))
    Call.Binding = bindingSymbol(*Method);
}

static const semantics::SomeExpr *analysed(const parser::Expr &Given) {
  return Given.typedExpr && Given.typedExpr->v ? &*Given.typedExpr->v : nullptr;
}

bool Reader::isDefined(const parser::AssignmentStmt &Assignment) {
  const auto *Typed = Assignment.typedAssignment.get();
  return Typed && Typed->v &&
         std::holds_alternative<evaluate::ProcedureRef>(Typed->v->u);
}

std::optional<int64_t> Reader::fold(const parser::Expr &Given) const {
  const semantics::SomeExpr *Typed = analysed(Given);
  return Typed && !restsOnGuess(Given) ? valueOf(*Typed) : std::nullopt;
}

Expr *Reader::foldList(const parser::Expr &Given) {
  const semantics::SomeExpr *Typed = analysed(Given);
  const auto *Integers =
      Typed && Typed->Rank() == 1
          ? evaluate::UnwrapConstantValue<
                evaluate::Type<TypeCategory::Integer, 4>>(*Typed)
          : nullptr;
  if (!Integers || Integers->empty() || Integers->size() > caps::MaxListSize ||
      Settings.IntegerSize != 4 || restsOnGuess(Given))
    return nullptr;
  Expr &List = make(Expr::List);
  for (const auto &Element : Integers->values())
    List.Operands.push_back(number(Element.ToInt64()));
  return &List;
}

std::vector<const Expr *> Reader::members(const parser::Name &Group) {
  std::vector<const Expr *> All;
  if (const auto *Details = Group.symbol
                                ? Group.symbol->GetUltimate()
                                      .detailsIf<semantics::NamelistDetails>()
                                : nullptr)
    for (const Symbol &Member : Details->objects())
      All.push_back(finish(designate(&Member), Group.source));
  return All;
}

void Reader::refine(const parser::Expr &Given, Expr &E) {
  const semantics::SomeExpr *Typed = analysed(Given);
  const std::optional<evaluate::DynamicType> Dynamic =
      Typed ? Typed->GetType() : std::nullopt;
  if (!Dynamic)
    return;
  // To Flang, the counter of an implied loop is a scalar.
  E.Rank = std::max(Typed->Rank(), E.Tag == Expr::Operation ? E.Rank : 0);
  E.IsConstant = evaluate::IsConstantExpr(*Typed);
  if (Dynamic->category() == TypeCategory::Logical)
    E.Of = basicType(Type::Logical, Dynamic->kind());
  else if (restsOnGuess(Given))
    E.Of = basicType(Type::Unknown, 0);
  else if (Dynamic->category() == TypeCategory::Integer)
    E.Of = basicType(Type::Integer, Dynamic->kind());
  else if (Dynamic->category() == TypeCategory::Real)
    E.Of = basicType(Type::Real, llvm::PowerOf2Ceil(Dynamic->kind()));
  else if (Dynamic->category() == TypeCategory::Complex)
    E.Of = basicType(Type::Complex, 2 * llvm::PowerOf2Ceil(Dynamic->kind()));
}
