//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operators, constants, and which kind of node goes where.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

Operand FunctionLowering::compute(Operator Op, Operand A, Operand B) {
  ir::Instruction &I = Op == Operator::Not ? emit(Opcode::Compute, A)
                                           : emit(Opcode::Compute, {A, B});
  I.Op = Op;
  return result(I);
}

Operand FunctionLowering::load(Operand Address) {
  return Address.Tag == Operand::Unknown
             ? Operand()
             : result(emit(Opcode::Load, Address, Word));
}

void FunctionLowering::store(Operand Address, Operand V) {
  emit(Opcode::Store, {Address, V}, Word);
}

Operand FunctionLowering::newCell() {
  const Operand Cell = newLocal("", Loc, Word);
  emit(Opcode::Begin, {Cell, Operand::number(Word)});
  return Cell;
}

Value FunctionLowering::field(Operand Object, StringRef Name) {
  const auto [Offset, Id] = Unit.member(Name);
  Value Result;
  Result.Address = member(Object, Offset, Id);
  Result.Op = load(Result.Address);
  return Result;
}

/// What a name gives that is no variable.
Value FunctionLowering::named(const Meaning &M) {
  if (M.Own && M.Own->Methods.size() == 1 && !M.Own->Struct) {
    const Operand Object = newObject();
    store(Object, Unit.function(*M.Own->Methods.front()));
    return {Object, Value::Function, 0, false, M.Own->Methods.front()};
  }
  if (M.Own)
    return {{}, M.Own->Struct ? Value::Type : Value::Unknown};
  StringRef Name = M.Foreign;
  if (const std::optional<int64_t> Constant = julia::findConstant(Name)) {
    Value Result{{Operand::Constant, *Constant}, Value::Integer};
    if (constant::isOperation(*Constant))
      Result.Is = Value::Operation;
    else if (is_contained<int64_t>(
                 {constant::CommWorld, constant::CommSelf, constant::CommNull},
                 *Constant))
      Result.Is = Value::Comm;
    return Result;
  }
  if (Name == "Base.nothing")
    return {Nothing};
  if (Name == "Base.C_NULL")
    return {Operand::number(0)};
  if (Name == "Base.:")
    return {{}, Value::Range};
  if (const std::optional<int64_t> Op = operationFor(Name))
    return {{Operand::Constant, *Op}, Value::Function};
  if (const int64_t Datatype = datatypeOf(Name);
      Datatype || Name == "MPI.Request")
    return {{}, Value::Type, Datatype};
  return {};
}

std::optional<Value> FunctionLowering::operation(StringRef Name,
                                                 ArrayRef<Value> Operands) {
  const bool AreNumbers = none_of(Operands, [](const Value &V) {
    return is_contained(
        {Value::Array, Value::Range, Value::Text, Value::Function, Value::Type},
        V.Is);
  });
  if (!AreNumbers || Operands.empty())
    return std::nullopt;
  const Operand A = Operands.front().Op, B = Operands.back().Op;
  const bool AreIntegers =
      all_of(Operands, [](const Value &V) { return V.Is == Value::Integer; });
  const bool HasFloat =
      any_of(Operands, [](const Value &V) { return V.Is == Value::Float; });
  auto Blur = [&](Value::Kind Is) {
    return Value{
        derive(map_to_vector(Operands, [](const Value &V) { return V.Op; })),
        Is};
  };
  const std::optional<Operator> Op = StringSwitch<std::optional<Operator>>(Name)
                                         .Case("+", Operator::Add)
                                         .Case("-", Operator::Subtract)
                                         .Case("*", Operator::Multiply)
                                         .Case("÷", Operator::Divide)
                                         .Case("div", Operator::Divide)
                                         .Case("%", Operator::Remainder)
                                         .Case("rem", Operator::Remainder)
                                         .Case("&", Operator::And)
                                         .Case("|", Operator::Or)
                                         .Case("⊻", Operator::Xor)
                                         .Case("xor", Operator::Xor)
                                         .Case("<<", Operator::ShiftLeft)
                                         .Case(">>", Operator::ShiftRight)
                                         .Default(std::nullopt);
  const Value::Kind Known = AreIntegers ? Value::Integer : Value::Unknown;
  if (Name == "/" || Name == "^" || (Op && HasFloat))
    return Blur(HasFloat || (AreIntegers && Name == "/") ? Value::Float
                                                         : Known);
  if (Op && Operands.size() == 1)
    return Value{Op == Operator::Subtract ? compute(*Op, Operand::number(0), A)
                                          : A,
                 Known};
  if (Op) {
    Operand Result = A;
    for (const Value &Next : Operands.drop_front())
      Result = compute(*Op, Result, Next.Op);
    return Value{Result, Known};
  }
  if (Name == "!" && Operands.size() == 1)
    return Value{compute(Operator::Not, A), Value::Integer};

  const bool IsNegated =
      is_contained({"!=", "≠", "!==", "<=", "≤", ">=", "≥"}, Name);
  const bool IsSwapped = is_contained({">", "<=", "≤"}, Name);
  const bool IsLess = IsSwapped || is_contained({"<", ">=", "≥"}, Name);
  if (Operands.size() != 2 ||
      !(IsNegated || IsLess || Name == "==" || Name == "==="))
    return std::nullopt;
  if (HasFloat)
    return Blur(Value::Integer);
  const Operand Holds = compute(IsLess ? Operator::Less : Operator::Equal,
                                IsSwapped ? B : A, IsSwapped ? A : B);
  return Value{IsNegated ? compute(Operator::Not, Holds) : Holds,
               Value::Integer};
}

Value FunctionLowering::comparison(const Node &N) {
  Value Left = value(N[0]);
  Operand All = Operand::number(1);
  for (size_t Index = 1; Index + 1 < N.Kids.size(); Index += 2) {
    const Value Right = value(N[Index + 1]);
    All = compute(Operator::Multiply, All,
                  operation(N[Index].Text, {Left, Right}).value_or(Value()).Op);
    Left = Right;
  }
  return {All};
}

Value FunctionLowering::assignment(const Node &N) {
  if (N.is(".=")) {
    const Value Target =
        N[0].is("ref") ? index(N[0].Kids, /*IsView=*/true) : value(N[0]);
    const Value Given = value(N[1]);
    touch(Given);
    overwrite(Target, {});
    return {Target.Op, Target.Is, Target.Element};
  }
  if (N.is("op=")) {
    const Value Old = value(N[0]);
    const Value Result =
        operation(N[1].Text, {Old, value(N[2])}).value_or(Value());
    if (N[0].is("name") || Old.Address.Tag == Operand::Unknown)
      assign(N[0], Result);
    else
      store(Old.Address, Result.Op);
    return Result;
  }
  auto IsPlain = [](const Node &Tuple) {
    return Tuple.is("tuple") && none_of(Tuple.Kids, [](const Node &Each) {
             return is_contained({"...", "=", "keyword"}, Each.Kind);
           });
  };
  if (IsPlain(N[0]) && IsPlain(N[1]) && N[0].Kids.size() == N[1].Kids.size()) {
    const auto Values = map_to_vector(
        N[1].Kids, [this](const Node &Each) { return value(Each); });
    for (auto [Target, V] : zip(N[0].Kids, Values))
      assign(Target, V);
    return {};
  }
  const SaveAndRestore Named(Assigning, &N);
  const Value Result = value(N[1]);
  assign(N[0], Result);
  return {Result.Op, Result.Is, Result.Element, false, Result.Code};
}

Value FunctionLowering::dispatch(const Node &N) {
  if (N.is("name"))
    return N.Text == "end" && LastIndex ? Value{LastIndex(), Value::Integer}
                                        : read(N);
  if (int64_t Number = 0;
      N.is("int") && !StringRef(N.Text).getAsInteger(10, Number))
    return {constant::isPlainNumber(Number) ? Operand::number(Number)
                                            : Operand(),
            Value::Integer};
  if (N.is("float"))
    return {{}, Value::Float, datatypeOf("Base.Float64")};
  if (N.is("symbol"))
    return {Operand::number(symbolNumber(N.Text))};
  if (N.is("call"))
    return invoke(N);
  if (N.is("dotcall"))
    return broadcast(N);
  if (N.is("macrocall"))
    return macro(N);
  if (N.is("$"))
    return interpolate(N[0]);
  if (N.is(".")) {
    const Meaning M = resolve(N);
    return M.Own || !M.Foreign.empty() ? read(N)
                                       : field(value(N[0]).Op, N[1].Text);
  }
  if (N.is("=") || N.is("op=") || N.is(".="))
    return assignment(N);
  if (N.is("comparison"))
    return comparison(N);
  if (N.is("ref"))
    return index(N.Kids, MakesViews);
  if (N.is("tuple") || N.is("vect"))
    return literal(N.Kids);
  if (N.is("generator"))
    return comprehension(N, 0);
  if (N.is("typed_comprehension"))
    return comprehension(N[1], value(N[0]).Element);
  if (N.is("function"))
    return Unit.Names.MethodAt.contains(&N) || N.Kids.size() < 2 ? Value()
                                                                 : closure(N);
  if (is_contained({"::", "const", "comprehension"}, N.Kind))
    return value(N[0]);
  if (N.is("curly"))
    return {{}, Value::Type};
  if (std::optional<Value> Result = control(N))
    return *Result;
  if (is_contained({"struct", "macro", "using", "import", "export", "public",
                    "abstract", "primitive", "where"},
                   N.Kind))
    return {};
  if (N.is("quote")) {
    obscure(N);
    return {};
  }
  // Whatever else it is, it may keep its parts.
  for (const Node &Part : N.Kids)
    if (const Value V = value(Part);
        V.Op.Tag == Operand::Temp && !N.is("string"))
      escape(V.Op);
  if (N.is("string"))
    return {{}, Value::Text};
  return {{},
          StringRef(N.Kind).ends_with("cat") ? Value::Array : Value::Unknown};
}

Value FunctionLowering::value(const Node &N) {
  const bool IsLeaf = N.Kids.empty() || N.is("block");
  const SaveAndRestore At(Loc, IsLeaf ? Loc : Unit.location(N));
  return dispatch(N);
}
