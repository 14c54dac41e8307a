//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-buffer-size: the count for one variable is the size of a communicator,
/// which another function has asked for. (MPI 4.1, "Message Data".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Datatypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

void mpitidy::findScalarBuffers(const ProgramCheckSetup &Setup,
                                Report &Findings) {
  Summaries &Facts = Setup.Facts;
  const ir::Module &M = Setup.Code.module();
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    if (!R->has(role::Count) || !R->has(role::Datatype))
      continue;
    for (const role::Kind Role :
         {role::Buffer, role::SendBuffer, role::RecvBuffer}) {
      // Away from the root, anything may stand for the result.
      if (!R->has(Role) || (Role == role::RecvBuffer && R->has(role::Root)))
        continue;
      const unsigned Position = *R->find(Role) + 1;
      const Path &Given = Facts.Paths[Facts.Paths.pathOf(
          Call.Function, Facts.Paths.at(Call).Operands[Position])];
      const Datatype *Type =
          Given.Tag == Path::Local
              ? findDatatype(Facts.Graph
                                 .constant(Facts.Graph.argument(Call, *R,
                                                                role::Datatype))
                                 .value_or(0))
              : nullptr;
      if (!Type || M.Functions[Call.Function].Locals[Given.Value].Size !=
                       Type->partSize(M))
        continue;
      const NodeId Count = Facts.Graph.argument(Call, *R, role::Count);
      const Node *Size = Facts.Spread.identity(Count);
      // The program may have made sure that there is one rank.
      if (!Size || Size->Tag != Node::Size ||
          any_of(Facts.guardsOf(Call), [&, &Call = Call](const auto &Guard) {
            return Facts.Tests.decide(
                       Facts.Graph.condition(Call.Function, Guard.first), {}) ==
                   bool(Guard.second);
          }))
        continue;

      const ir::LocationId Loc = Facts.Paths.at(Call).Loc;
      Finding F{
          Setup.Name,
          {Loc, formatv("'{0}' is given a count of one element for each rank, "
                        "but {1} holds only one",
                        R->Name, nameAt(Call, Position, "its buffer", Facts))},
          {Mistake::Statement, Loc}};
      Findings.add(F.note(Size->At->Loc,
                          "the count is set to the number of ranks here"));
    }
  }
}
