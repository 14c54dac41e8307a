//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads expressions from Flang's parse tree.
///
//===----------------------------------------------------------------------===//

#include "Reader.h"
#include "flang/Parser/tools.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using Fortran::common::visitors;
using ir::Operator;

ir::LocationId Reader::location(parser::CharBlock Text) {
  if (!Source.isOwn(Text))
    return 0;
  auto [It, IsNew] = Locations.try_emplace(Text.begin());
  const auto Range =
      IsNew
          ? Source.Cooked.GetProvenanceRange(parser::CharBlock(Text.begin(), 1))
          : std::nullopt;
  if (!Range)
    return It->second;
  It->second = location(Source.locate(Range->start(), Outside));
  Parser::Place Origin = Source.locateOrigin(Range->start(), Outside);
  Origin.Where.Generated = It->second;
  if (!Origin.File.empty())
    It->second = location(Origin);
  return It->second;
}

ir::LocationId Reader::location(const Parser::Place &At) {
  if (At.File.empty())
    return 0;
  auto [Name, IsNew] = Files.try_emplace(At.File, M.Texts.size());
  if (IsNew)
    M.Texts.push_back(At.File);
  M.Locations.emplace_back(At.Where).File = Name->second;
  return M.Locations.size() - 1;
}

llvm::ArrayRef<Parser::Directive> Reader::takeDirectives(const char *Text) {
  const llvm::ArrayRef<Parser::Directive> Taken =
      llvm::ArrayRef(Source.Directives)
          .drop_front(TakenDirectives)
          .take_while([&](const Parser::Directive &D) {
            return D.At < Text ||
                   llvm::StringRef(Text, D.At - Text).trim().empty();
          });
  TakenDirectives += Taken.size();
  return Taken;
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

Expr &Reader::make(Expr::Kind Tag, const Type *Of) {
  return Syntax.Expressions.emplace_back(
      Expr{Tag, Of ? Of : basicType(Type::Unknown, 0)});
}

Expr *Reader::number(int64_t Value) {
  const std::optional<int64_t> Handle = decodeConstant(Value);
  Expr &E = make(Handle ? Expr::Constant : Expr::Number,
                 basicType(Type::Integer, Settings.IntegerSize));
  E.Value = Handle.value_or(Value);
  return &E;
}

Expr *Reader::operation(Operator Op, std::vector<const Expr *> Operands) {
  Expr &E =
      make(Expr::Operation, llvm::is_contained({Operator::Less, Operator::Equal,
                                                Operator::Test, Operator::Not},
                                               Op)
                                ? basicType(Type::Logical, 4)
                                : Operands.front()->Of);
  E.Op = Op;
  for (const Expr *Operand : Operands)
    E.Rank = std::max(E.Rank, Operand->Rank);
  E.Operands = std::move(Operands);
  return &E;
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

Expr *Reader::finish(Expr &E, parser::CharBlock Text) {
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

Expr *Reader::read(const parser::Designator &D) {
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

Expr *Reader::read(const parser::Call &Call, parser::CharBlock Text) {
  const auto &[Designator, Actuals] = Call.t;
  Expr &E = make(Expr::Call);
  const auto *Name = std::get_if<parser::Name>(&Designator.u);
  if (Name)
    findCallee(*Name, E);
  else
    findCallee(*parser::Unwrap<parser::StructureComponent>(Designator.u), E);
  for (const parser::ActualArgSpec &Actual : Actuals) {
    const auto &[Keyword, Given] = Actual.t;
    const auto *Value = parser::Unwrap<parser::Expr>(Given);
    E.Arguments.push_back({Keyword ? Keyword->v.ToString() : "",
                           Value ? read(*Value) : &make(Expr::Unknown)});
  }
  if (const llvm::StringRef Whole =
          llvm::StringRef(Text.begin(), Text.size()).rtrim();
      Name && !Whole.empty() && isReservedName(Name->ToString()))
    E.End = location(parser::CharBlock(Whole.end() - 1, 1));
  if (E.Callee && E.Callee->Result) {
    E.Of = E.Callee->Result->Of;
    E.Rank = E.Callee->Result->Shape.size();
  }
  E.MayBeVariable = !E.Callee ||
                    (E.Callee->Result && E.Callee->Result->IsPointer) ||
                    (LacksModule && E.Callee->Tag == Procedure::External &&
                     !E.Callee->HasInterface);
  return finish(
      E, Name ? parser::CharBlock(Name->source.begin(),
                                  std::max(Text.end(), Name->source.end()))
              : Text);
}

void Reader::readElements(const std::list<parser::AcValue> &Values,
                          Expr &List) {
  using Fortran::common::Indirection;
  for (const parser::AcValue &Each : Values) {
    const auto *Element = std::get_if<Indirection<parser::Expr>>(&Each.u);
    if (Element)
      List.Operands.push_back(read(Element->value()));
    if (!Element || List.Operands.back()->Rank)
      List.Tag = Expr::Unknown;
    if (const auto *Loop =
            std::get_if<Indirection<parser::AcImpliedDo>>(&Each.u)) {
      const auto &[Inner, Control] = Loop->value().t;
      addImpliedCounter(
          *parser::Unwrap<parser::Name>(std::get<1>(Control.t).name));
      readElements(Inner, List);
    }
  }
}

Expr *Reader::readOperation(const parser::Expr &Whole) {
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
          [&](const E::DefinedUnary &Node) -> Expr * {
            return &Unknown({read(std::get<1>(Node.t).value())});
          },
          [&](const E::DefinedBinary &Node) -> Expr * {
            return &Unknown({read(std::get<1>(Node.t).value()),
                             read(std::get<2>(Node.t).value())});
          },
          [&](const parser::LiteralConstant &Node) -> Expr * {
            return &make(
                std::holds_alternative<parser::CharLiteralConstant>(Node.u)
                    ? Expr::Text
                    : Expr::Unknown);
          },
          [&](const parser::StructureConstructor &Node) -> Expr * {
            Expr &Result = Unknown({});
            for (const parser::ComponentSpec &Each : std::get<1>(Node.t))
              Result.Operands.push_back(read(
                  std::get<parser::ComponentDataSource>(Each.t).v.value()));
            return &Result;
          },
          [&](const parser::ArrayConstructor &Node) -> Expr * {
            Expr &Result = make(Expr::List);
            Result.Rank = 1;
            readElements(std::get<1>(Node.v.t), Result);
            return &Result;
          },
          [&](const auto &Node) -> Expr * {
            if constexpr (std::is_base_of_v<E::IntrinsicBinary,
                                            std::decay_t<decltype(Node)>>)
              return &Unknown({read(std::get<0>(Node.t).value()),
                               read(std::get<1>(Node.t).value())});
            return &Unknown({});
          }},
      Whole.u);
}

const Expr *Reader::read(const parser::Expr &Given) {
  using Fortran::common::Indirection;
  const std::optional<int64_t> Value = fold(Given);
  const auto *Name = parser::Unwrap<parser::Name>(Given);
  if (Name && Name->symbol && ImpliedCounters.contains(Name->symbol)) {
    Expr &All =
        make(Expr::Unknown, basicType(Type::Integer, Settings.IntegerSize));
    All.Rank = 1;
    return &All;
  }
  // A named array keeps its bounds, and the type of its declaration.
  Expr *E = Name ? nullptr : foldList(Given);
  if (E)
    E->Rank = 1;
  else if (const auto *D =
               std::get_if<Indirection<parser::Designator>>(&Given.u))
    E = read(D->value());
  else if (const auto *Call =
               std::get_if<Indirection<parser::FunctionReference>>(&Given.u);
           Call && !Value)
    E = read(Call->value().v, Given.source);
  else if (!Value)
    E = readOperation(Given);
  if (Value && !(E && E->Tag == Expr::Constant)) {
    const bool IsElement =
        E && !E->Parts.empty() && !E->Parts.back().Subscripts.empty();
    E = number(*Value);
    E->MayBeVariable = IsElement;
  }
  E->Spelling = Given.source.ToString();
  if (E->Tag == Expr::Designator || E->Tag == Expr::Constant)
    E->Loc = location(Given.source);
  else
    refine(Given, *E);
  return E;
}
