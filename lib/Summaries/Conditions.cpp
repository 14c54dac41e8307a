//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Conditions.h"
#include "mpi-tidy/Support/Caps.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Operator;

NodeId Conditions::bare(NodeId Condition, bool &Holds) {
  for (unsigned Step = 0; Step != caps::MaxOperatorDepth * 2; ++Step) {
    const Node &N = Graph[Condition = Graph.strip(Condition)];
    if (N.Tag != Node::Operation ||
        (N.Op != Operator::Not && N.Op != Operator::Test))
      break;
    Holds ^= N.Op == Operator::Not;
    Condition = N.Inputs[0];
  }
  return Condition;
}

void Conditions::assume(NodeId Condition, bool Holds, Assumptions &Given) {
  Condition = bare(Condition, Holds);
  if (!Condition)
    return;
  Given.Truths.emplace_back(Condition, Holds);
  const Node &N = Graph[Condition];
  if (!Holds)
    Given.Numbers.emplace_back(Condition, 0);
  else if (N.Tag == Node::Operation && N.Op == Operator::Equal)
    if (const std::optional<int64_t> Value = Graph.constant(N.Inputs[1]))
      Given.Numbers.emplace_back(Graph.strip(N.Inputs[0]), *Value);
}

std::optional<int64_t> Conditions::compareSize(const Node &Comparison) {
  for (const unsigned Side : {0, 1}) {
    const std::optional<int64_t> Bound =
        Graph.constant(Comparison.Inputs[1 - Side]);
    const Node *Size = Bound && *Bound <= 2
                           ? Spread.identity(Comparison.Inputs[Side])
                           : nullptr;
    if (!Size || Size->Tag != Node::Size)
      continue;
    auto With = [&](int64_t N) {
      return Side ? fold(Comparison.Op, *Bound, N)
                  : fold(Comparison.Op, N, *Bound);
    };
    if (With(2) == With(3))
      return With(2);
  }
  return std::nullopt;
}

std::optional<int64_t> Conditions::evaluate(NodeId Id, const Assumptions &Given,
                                            unsigned Depth) {
  const Node &N = Graph[Id = Graph.strip(Id)];
  if (N.Tag == Node::Number)
    return N.Value;
  for (const auto &[Known, Value] : Given.Numbers)
    if (Known == Id)
      return Value;
  if (N.Tag != Node::Operation) {
    const Node *Own = Given.Rank ? Spread.identity(Id) : nullptr;
    return Own && Own->Tag == Node::Rank ? Given.Rank : std::nullopt;
  }
  if (Depth > caps::MaxOperatorDepth)
    return std::nullopt;
  if (N.Op == Operator::Not || N.Op == Operator::Test)
    for (const auto &[Known, Holds] : Given.Truths)
      if (Known == Graph.strip(N.Inputs[0]))
        return Holds == (N.Op == Operator::Test);
  if (N.Op == Operator::Less || N.Op == Operator::Equal)
    if (const std::optional<int64_t> Result = compareSize(N))
      return Result;
  const std::optional<int64_t> A = evaluate(N.Inputs.front(), Given, Depth + 1);
  const std::optional<int64_t> B =
      A && N.Inputs.size() == 2 ? evaluate(N.Inputs[1], Given, Depth + 1) : A;
  return B ? fold(N.Op, *A, *B) : std::nullopt;
}

std::optional<bool> Conditions::decide(NodeId Condition,
                                       const Assumptions &Given) {
  bool IsPlain = true;
  Condition = bare(Condition, IsPlain);
  for (const auto &[Known, Holds] : Given.Truths)
    if (Known == Condition)
      return Holds == IsPlain;
  // An allocator's wrapper may return null for a failure or for no bytes.
  if (const auto All = Graph.leaves(Condition);
      any_of(All,
             [&](NodeId Id) { return Graph[Id].Tag == Node::Allocation; }) &&
      all_of(All, [&](NodeId Id) {
        return Graph[Id].Tag == Node::Allocation ||
               (Graph[Condition].Value > 0 && Graph.constant(Id) == 0);
      }))
    return IsPlain;
  const std::optional<int64_t> Value = evaluate(Condition, Given);
  return Value ? std::optional((*Value != 0) == IsPlain) : std::nullopt;
}
