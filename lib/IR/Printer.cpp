//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prints the IR for people to read.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::ir;

static constexpr StringLiteral OpcodeNames[] = {
    "move",   "compute", "offset", "narrow", "erase",  "load",
    "store",  "copy",    "fill",   "begin",  "end",    "derive",
    "opaque", "call",    "jump",   "branch", "return", "abort"};
static constexpr StringLiteral OperatorNames[] = {
    "add", "sub", "mul", "div",  "rem",   "and",  "or",
    "xor", "shl", "shr", "less", "equal", "test", "not"};
static constexpr StringLiteral ScalarNames[] = {"", " unsigned", " boolean",
                                                " untracked"};
static constexpr StringLiteral KindNames[] = {"function", "unseen", "library",
                                              "modelled"};

namespace {

class Printer {
public:
  Printer(const Module &M, raw_ostream &OS) : M(M), OS(OS) {}

  void print(const Global &G, size_t Index);
  void print(const Function &F);

private:
  void print(const Instruction &I);
  void print(Operand O);

  const Module &M;
  raw_ostream &OS;
  const Function *Current = nullptr;
};

} // namespace

void Printer::print(Operand O) {
  switch (O.Tag) {
  case Operand::Unknown:
    OS << '?';
    break;
  case Operand::Number:
    OS << O.Value;
    break;
  case Operand::Constant:
    if (const StringRef Name = constantName(O.Value); !Name.empty())
      OS << Name;
    else
      OS << O.Value;
    break;
  case Operand::Temp:
    OS << '%' << O.Value;
    break;
  case Operand::Local:
    OS << '$' << M.text(Current->Locals[O.Value].Name) << '.' << O.Value;
    break;
  case Operand::Global:
    OS << '@' << M.text(M.Globals[O.Value].Name) << '.' << O.Value;
    break;
  case Operand::Function:
    OS << '@' << M.Functions[O.Value].Name;
    break;
  }
}

void Printer::print(const Instruction &I) {
  OS << "  ";
  if (I.Result)
    OS << '%' << I.Result << " = ";
  OS << (I.Code == Opcode::Compute ? OperatorNames[size_t(I.Op)]
                                   : OpcodeNames[size_t(I.Code)]);
  if (I.Size)
    OS << '.' << I.Size;
  OS << (I.IsVolatile ? " volatile" : "") << ScalarNames[size_t(I.Type)];
  ListSeparator Comma(",");
  for (const Operand O : I.Operands) {
    OS << Comma << ' ';
    print(O);
  }
  for (const BlockId Target : ArrayRef(I.Targets, I.numTargets()))
    OS << Comma << " b" << Target;
  if (I.Pointee)
    OS << " to " << M.text(M.Types[I.Pointee].Name);
  if (I.Name) {
    OS << " \"";
    printEscapedString(M.text(I.Name), OS);
    OS << '"';
  }
  if (I.Loc)
    OS << "  ; " << M.Locations[I.Loc].Line << ':' << M.Locations[I.Loc].Column;
  OS << '\n';
}

void Printer::print(const Global &G, size_t Index) {
  OS << (G.IsConstant ? "constant " : "global ");
  print(Operand{Operand::Global, int64_t(Index)});
  OS << ", " << G.Size << " bytes";
  for (const Global::Element &E : G.Elements) {
    OS << ", [" << E.Offset << "] = ";
    print(E.Value);
  }
  OS << '\n';
}

void Printer::print(const Function &F) {
  Current = &F;
  OS << KindNames[F.Tag] << " @" << F.Name;
  if (F.Tag != Function::Defined) {
    OS << '\n';
    return;
  }
  OS << '(';
  ListSeparator Comma;
  for (unsigned I = 0; I != F.NumParameters; ++I) {
    OS << Comma;
    print(Operand{Operand::Local, I});
  }
  OS << (F.IsTracked ? ") tracked {\n" : ") {\n");
  for (auto [Id, B] : enumerate(F.Blocks)) {
    OS << 'b' << Id << ":\n";
    for (const Instruction &I : B)
      print(I);
  }
  OS << "}\n";
}

void ir::print(const Module &M, raw_ostream &OS) {
  Printer P(M, OS);
  for (auto [Index, G] : enumerate(M.Globals))
    P.print(G, Index);
  for (const Function &F : M.Functions)
    P.print(F);
}
