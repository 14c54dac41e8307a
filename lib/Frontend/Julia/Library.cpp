//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The functions of Julia's Base that matter to buffers, ranks and counts.
///
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

static const Operand Zero = Operand::number(0), One = Operand::number(1);

/// \p Element is the type in braces after \p Name.
std::optional<Value> FunctionLowering::makeArray(StringRef Name,
                                                 int64_t Element,
                                                 ArrayRef<Value> Given) {
  if (Name == "Ref")
    return Given.empty() ? newArray({}, Element, {})
                         : list(Given.front(), Element);
  if (Name == "tuple")
    return list(Given);
  if (Name == "Vector" && Given.empty())
    return list({}, Element);
  if ((Name == "similar" || Name == "copy") && Given.size() == 1 &&
      Given[0].Is == Value::Array) {
    if (Name == "copy") {
      touch(Given[0]);
      escape(dataOf(Given[0]));
    }
    return wrap(newObject(), lengthOf(Given[0]), Given[0].Element);
  }
  Operand Filler;
  if (Name == "zeros" || Name == "ones") {
    const bool HasType = !Given.empty() && Given[0].Is == Value::Type;
    // The first may be a type that we do not know.
    if (HasType || (!Given.empty() && Given[0].Is == Value::Integer))
      Element = HasType ? Given[0].Element : datatypeOf("Base.Float64");
    else
      return wrap(newObject(), {}, 0);
    Given = Given.drop_front(HasType);
    if (isInteger(Element))
      Filler = Operand::number(Name == "ones");
  } else if (Name == "fill" && !Given.empty()) {
    Element = Given[0].Is == Value::Float ? Given[0].Element : 0;
    Filler = Given[0].Op;
    Given = Given.drop_front();
  } else if (is_contained({"Vector", "Matrix", "Array"}, Name) &&
             Given.size() > 1) {
    Given = Given.drop_front();
  } else {
    return std::nullopt;
  }
  // A lone extent that is no integer may be a tuple of them.
  if (Given.size() == 1 && Given[0].Is != Value::Integer && Name != "Vector") {
    const Value Array = wrap(newObject(), {}, Element);
    escape(Filler);
    return Array;
  }
  return newArray(map_to_vector(Given, [](const Value &V) { return V.Op; }),
                  Element, Filler);
}

std::optional<Value> FunctionLowering::useArray(StringRef Name,
                                                ArrayRef<Value> Given) {
  const Value &Array = Given.front();
  const Value Same{Array.Op, Array.Is, Array.Element};
  if (Given.size() == 1) {
    if (Name == "length" || Name == "lastindex")
      return Value{lengthOf(Array), Value::Integer};
    if (Name == "isempty")
      return Value{compute(Operator::Equal, lengthOf(Array), Zero),
                   Value::Integer};
    if (Name == "pointer")
      return wrap(dataOf(Array), {}, Array.Element);
    if (Name == "empty!") {
      resize(Array, Zero);
      return Same;
    }
  }
  if (Name == "size" && Given.size() == 2 && Given[1].Op.Tag == Operand::Number)
    return Value{extent(Array, Given[1].Op.Value - 1, /*Rank=*/0),
                 Value::Integer};
  if (is_contained({"size", "axes", "eltype", "ndims", "typeof", "sizeof",
                    "isa", "eachindex", "similar"},
                   Name))
    return Value();
  if (Name == "push!") {
    for (const Value &Each : Given.drop_front())
      push(Array, Each.Op);
    return Same;
  }
  if (Name == "resize!" && Given.size() == 2) {
    escape(resize(Array, Given[1].Op));
    return Same;
  }
  if (Name == "fill!" && Given.size() == 2) {
    overwrite(Array, Given[1].Op);
    return Same;
  }
  if ((Name == "copyto!" || Name == "copy!") && Given.size() == 2) {
    touch(Given[1]);
    escape(dataOf(Given[1]));
    overwrite(Array, {});
    return Same;
  }
  if (is_contained({"sum", "prod", "maximum", "minimum", "extrema"}, Name) &&
      Given.size() == 1) {
    touch(Array);
    return Value();
  }
  return std::nullopt;
}

std::optional<Value> FunctionLowering::useNumber(StringRef Name,
                                                 ArrayRef<Value> Given) {
  const Operand A = Given.front().Op, B = Given.back().Op;
  if (const int64_t Type = datatypeOf(("Base." + Name).str());
      Type && Given.size() == 1)
    return isInteger(Type) ? Value{A, Value::Integer}
                           : Value{derive(A), Value::Float, Type};
  if (Name == "isnothing")
    return Value{compute(Operator::Equal, A, Nothing), Value::Integer};
  if (Name == "iseven" || Name == "isodd" || Name == "iszero") {
    const Operand IsZero = compute(
        Operator::Equal,
        Name == "iszero" ? A
                         : compute(Operator::Remainder, A, Operand::number(2)),
        Zero);
    return Value{Name == "isodd" ? compute(Operator::Not, IsZero) : IsZero,
                 Value::Integer};
  }
  if (Name == ":") {
    const Operand Count =
        Given.size() == 2
            ? compute(Operator::Add, compute(Operator::Subtract, B, A), One)
            : Operand();
    return Value{wrap(newObject(), Count, 0).Op, Value::Range};
  }
  const bool AreIntegers =
      all_of(Given, [](const Value &V) { return V.Is == Value::Integer; });
  if (Name == "mod" && Given.size() == 2 && none_of(Given, [](const Value &V) {
        return V.Is == Value::Float || V.Is == Value::Range;
      })) {
    const Operand Rest = compute(Operator::Remainder, A, B);
    return Value{compute(Operator::Add, Rest,
                         compute(Operator::Multiply,
                                 compute(Operator::Less, Rest, Zero), B)),
                 AreIntegers ? Value::Integer : Value::Unknown};
  }
  if ((Name == "min" || Name == "max") && Given.size() == 2 && AreIntegers)
    return choose(
        compute(Operator::Less, A, B), [&] { return Given[Name == "max"]; },
        [&] { return Given[Name == "min"]; });
  if (Name == "ifelse" && Given.size() == 3)
    return choose(A, [&] { return Given[1]; }, [&] { return Given[2]; });
  if (is_contained({"abs", "min", "max", "sqrt", "exp", "log", "sin", "cos",
                    "cld", "fld", "mod1"},
                   Name))
    return Value{derive({A, B})};
  return operation(Name, Given);
}

Value FunctionLowering::callBase(StringRef Name, const Arguments &Args) {
  if (is_contained({"error", "throw", "rethrow", "exit"}, Name)) {
    if (Name != "exit" && Handler)
      jump(Handler);
    else
      abort(/*Throws=*/Name != "exit");
    return {};
  }
  const auto Given =
      map_to_vector(Args.Positional, [](const Argument &A) { return A.Given; });
  if (Name == "close" && Given.size() == 1 && Given[0].Is == Value::File)
    return callMPI("File.close", *Args.Positional[0].Source, Args);
  if (!Given.empty() && !Args.IsSpread && Args.Keywords.empty()) {
    if (std::optional<Value> Result = useArray(Name, Given))
      return *Result;
    if (std::optional<Value> Result = useNumber(Name, Given))
      return *Result;
  }
  // These call their first argument, which may be any function.
  if (!Given.empty() && Given[0].Is == Value::Unknown && Given.size() > 1 &&
      is_contained({"map", "map!", "foreach", "ntuple", "mapreduce", "reduce",
                    "foldl", "filter", "open", "lock", "invokelatest",
                    "broadcast", "finalizer", "any", "all", "sum"},
                   Name))
    return callUnknown(Unit.unseen(Name, /*IsSilent=*/false), Args);
  if (is_contained({"print", "println", "display", "show"}, Name))
    for (const Value &Each : Given)
      touch(Each);
  return callUnknown(Unit.library(Name == "time_ns" ? "time" : Name), Args,
                     /*IsReadOnly=*/!Name.ends_with("!"));
}
