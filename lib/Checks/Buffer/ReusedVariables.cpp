//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-buffer-in-flight: one variable is the buffer in each turn of a loop that
/// completes nothing. (MPI 4.1, "Communication Initiation".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// The innermost loop that runs \p O in each of its turns, unless it has a
/// call that may complete it.
static const ir::Loop *findLoop(Opening O, const ProgramCheckSetup &Setup) {
  Summaries &Facts = Setup.Facts;
  const Point Start = O.At->Where;
  const ir::ControlFlow &Flow = Facts.Code.flow(Start.Function);
  const std::optional<ir::BlockId> Head = Facts.innermostLoop(Start);
  const ir::Loop *Loop = Head ? Flow.loopAt(*Head) : nullptr;
  if (!Loop || any_of(Facts.guardsOf(Start), [&](const auto &Guard) {
        return Loop->Blocks.test(Guard.first) && !Flow.isLoopTest(Guard.first);
      }))
    return nullptr;
  const Closers &Completions = Setup.States.closers(*O.In);
  const bool IsShared = !O.In->Keys.empty() || !O.In->Ports.empty();
  for (const ir::BlockId Block : Loop->Blocks.set_bits())
    for (const ir::Instruction &I :
         Facts.Code.function(Start.Function).Blocks[Block])
      if (IsShared ? Setup.States.mayClose(Completions, I)
                   : Completions.Calls.contains(&I))
        return nullptr;
  return Loop;
}

void mpitidy::findReusedVariables(const ProgramCheckSetup &Setup,
                                  Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const Opening O : Setup.States.openings()) {
    const Point Start = O.At->Where;
    const Routine &R = *O.At->Callee;
    if (O.At->Inner || R.Does != Effect::Send)
      continue;
    const PathId Buffer =
        Facts.Paths.pathOf(Start.Function, Facts.Paths.at(Start).Operands[1]);
    const ir::Loop *Loop =
        Facts.Paths[Buffer].Tag == Path::Local ? findLoop(O, Setup) : nullptr;
    if (!Loop ||
        Facts.Graph.constant(Facts.Graph.argument(Start, R, role::Count))
                .value_or(0) <= 0)
      continue;
    const ArrayRef<Write> Writes = Facts.Writes.writes(Start.Function, Buffer);
    const Write *Store = find_if(Writes, [&](const Write &W) {
      return W.Tag == Write::Direct && Loop->Blocks.test(W.Where.Block) &&
             Facts.leadsTo(Start, W.Where);
    });
    if (Store == Writes.end())
      continue;

    const ir::LocationId Loc = Facts.Paths.at(Start).Loc;
    Finding F{Setup.Name,
              {Facts.Paths.at(Store->Where).Loc,
               formatv("{0} is written to while '{1}' may still be reading it",
                       nameAt(Start, 1, "the buffer", Facts), R.Name)},
              {Mistake::Request, Loc},
              /*Specificity=*/-3};
    Findings.add(F.note(Loc, "an earlier turn of the loop has passed it to the "
                             "send here; give each send a buffer of its own"));
  }
}
