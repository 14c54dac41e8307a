//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include "mpi-tidy/Semantics/Printer.h"

using namespace llvm;
using namespace mpitidy;

static void printBlock(const Context &Ctx, ir::BlockId Block, raw_ostream &OS) {
  const ir::Block &Code = Ctx.PC.Function->Blocks[Block];
  OS << Ctx.PC.Function->Name << ", block " << Block;
  const auto First =
      find_if(Code, [](const ir::Instruction &I) { return I.Loc; });
  if (First != Code.end())
    printLine(First->Loc, Ctx, OS << ", ");
}

void mpitidy::traceBlock(const Context &Ctx, ir::BlockId Block,
                         ArrayRef<State> All, bool IsSkimmed) {
  if (!Ctx.Trace || All.empty())
    return;
  raw_ostream &OS = *Ctx.Trace;
  if (Ctx.Job.Rank)
    OS << "rank " << *Ctx.Job.Rank << ": ";
  printBlock(Ctx, Block, OS);
  OS << (IsSkimmed ? ", skimmed\n" : "\n");
  for (auto [Index, S] : enumerate(All))
    print(S, OS << "  state " << Index + 1 << " of " << All.size() << '\n');
}

void mpitidy::traceJoin(const Context &Ctx, size_t Before, size_t After,
                        JoinKind Kind) {
  if (Ctx.Trace && Before != After)
    *Ctx.Trace << (Kind == JoinKind::Forced ? "forced join: " : "join: ")
               << Before << " states into " << After << '\n';
}

void mpitidy::traceWidening(const Context &Ctx, ir::BlockId Head,
                            bool HasChanged) {
  if (!Ctx.Trace)
    return;
  printBlock(Ctx, Head, *Ctx.Trace << "widening at ");
  *Ctx.Trace << (HasChanged ? ": the invariant has grown\n"
                            : ": the invariant holds\n");
}
