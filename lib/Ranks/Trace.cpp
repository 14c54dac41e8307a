//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include "mpi-tidy/Semantics/Printer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;

void mpitidy::tracePath(const Job &J, unsigned Number) {
  if (raw_ostream *OS = J.context().Trace)
    *OS << "path " << Number << " of a job of size " << J.Ranks.size() << '\n';
}

void mpitidy::traceCall(const Job &J, const Process &P,
                        const RoutineCall &Call) {
  const Context &Ctx = J.context();
  if (!Ctx.Trace)
    return;
  raw_ostream &OS = *Ctx.Trace;
  OS << "rank " << P.Rank << ": " << Call.Callee.Name << '(';
  ListSeparator Comma;
  for (const Value &V : Call.Arguments)
    print(V, Ctx, OS << Comma);
  printLine(Ctx.Sites.location(Call.Site), Ctx, OS << ") at ");
  OS << '\n';
}

void mpitidy::traceFork(const Job &J, int Rank, ir::LocationId Loc,
                        StringRef What) {
  if (raw_ostream *OS = J.context().Trace) {
    printLine(Loc, J.context(), *OS << "rank " << Rank << ": fork at ");
    *OS << " on " << What << '\n';
  }
}

void mpitidy::traceStop(const Job &J, const JobStop &Stop) {
  if (raw_ostream *OS = J.context().Trace) {
    printLine(Stop.Loc, J.context(), *OS << "stopped at ");
    *OS << " by " << Stop.Reason << '\n';
  }
}
