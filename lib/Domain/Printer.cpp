//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Domain/Printer.h"
#include "mpi-tidy/Domain/Facts.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;
using ir::Operator;

static StringRef nameOf(Origin From) {
  switch (From) {
  case Origin::Rank:
    return "rank";
  case Origin::Size:
    return "size";
  case Origin::Input:
    return "input";
  case Origin::Unseen:
    return "unseen";
  case Origin::Received:
    return "received";
  case Origin::Replicated:
    return "replicated";
  case Origin::Remote:
    return "remote";
  case Origin::Merged:
    return "merged";
  case Origin::Counter:
    return "counter";
  case Origin::Derived:
    return "derived";
  }
  llvm_unreachable("unknown origin");
}

static StringRef nameOf(Operator Op) {
  switch (Op) {
  case Operator::Add:
    return "+";
  case Operator::Subtract:
    return "-";
  case Operator::Multiply:
    return "*";
  case Operator::Divide:
    return "/";
  case Operator::Remainder:
    return "%";
  case Operator::And:
    return "&";
  case Operator::Or:
    return "|";
  case Operator::Xor:
    return "^";
  case Operator::ShiftLeft:
    return "<<";
  case Operator::ShiftRight:
    return ">>";
  case Operator::Less:
    return "<";
  case Operator::Equal:
    return "==";
  case Operator::Test:
    return "!=";
  case Operator::Not:
    return "==";
  }
  llvm_unreachable("unknown operator");
}

static void printOperand(Integer I, const Algebra &Math, raw_ostream &OS) {
  const bool IsSum = !I.isConstant() && !Math.asSymbol(I);
  OS << (IsSum ? "(" : "");
  print(I, Math, OS);
  OS << (IsSum ? ")" : "");
}

static void printSymbol(SymbolId Id, const Algebra &Math, raw_ostream &OS) {
  const Symbol &S = Math.symbol(Id);
  if (S.From != Origin::Derived) {
    OS << nameOf(S.From) << '#' << Id;
    return;
  }
  OS << '(';
  printOperand(S.Left, Math, OS);
  OS << ' ' << nameOf(S.Op) << ' ';
  printOperand(S.Right, Math, OS);
  OS << ')';
}

static uint64_t magnitude(int64_t N) { return N < 0 ? -uint64_t(N) : N; }

void mpitidy::print(Integer I, const Algebra &Math, raw_ostream &OS) {
  if (I.isConstant()) {
    OS << spellNumber(I.Constant);
    return;
  }
  bool IsFirst = true;
  for (auto [Id, Factor] : Math.terms(I)) {
    if (std::exchange(IsFirst, false))
      OS << (Factor < 0 ? "-" : "");
    else
      OS << (Factor < 0 ? " - " : " + ");
    if (magnitude(Factor) != 1)
      OS << magnitude(Factor) << '*';
    printSymbol(Id, Math, OS);
  }
  if (I.Constant)
    OS << (I.Constant < 0 ? " - " : " + ") << magnitude(I.Constant);
}

void Facts::print(raw_ostream &OS) const {
  ListSeparator Between("; ");
  for (const Fact &F : Known) {
    OS << Between;
    mpitidy::print({0, F.Key}, *Math, OS);
    const auto [Lo, Hi] = F.Bounds;
    if (Lo == Hi)
      OS << " == " << spellNumber(Lo);
    else if (Lo != Range::Min && Hi != Range::Max)
      OS << " in [" << Lo << ", " << Hi << ']';
    else if (Lo != Range::Min)
      OS << " >= " << spellNumber(Lo);
    else if (Hi != Range::Max)
      OS << " <= " << spellNumber(Hi);
    for (const int64_t Hole : F.Holes)
      OS << ", not " << spellNumber(Hole);
  }
}
