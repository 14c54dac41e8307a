//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-file-access: all that the program does with a file is what its mode
/// forbids, wherever that is. (MPI 4.1, "Opening a File".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// Whether a flag from elsewhere, which may tell the mode, guards \p Access.
static bool isBehindFlag(Point Access, Summaries &Facts) {
  return any_of(Facts.guardsOf(Access), [&](const auto &Guard) {
    const NodeId Test = Facts.Graph.strip(
        Facts.Tests.bare(Facts.Graph.condition(Access.Function, Guard.first)));
    const Node &N = Facts.Graph[Test];
    auto IsFlag = [&](NodeId Id) {
      return Facts.Graph[Facts.Graph.strip(Id)].Tag == Node::Entry;
    };
    return IsFlag(Test) ||
           (N.Tag == Node::Operation && N.Op != ir::Operator::Less &&
            any_of(N.Inputs, IsFlag));
  });
}

void mpitidy::findWrongModes(const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const auto &[Open, R] : Facts.RoutineCalls) {
    const int64_t Mode =
        Facts.Graph.constant(Facts.Graph.argument(Open, *R, role::AccessMode))
            .value_or(0) &
        (constant::ReadOnly | constant::WriteOnly);
    if (Mode != constant::ReadOnly && Mode != constant::WriteOnly)
      continue;
    // A local is followed into its callees alone, which others may share.
    const Holder &H =
        Setup.States.Handles.at(Open, *R->find(role::NewFile) + 1);
    const Family Whole =
        H.Keys.empty() ? Family{{&H}} : Setup.States.Handles.family(H);
    const Use *Forbidden = nullptr;
    bool IsExcused = Whole.Escapes;
    Whole.forEachUse([&, Opening = &Facts.Paths.at(Open)](const Use &U,
                                                          const Holder &) {
      if (U.Tag != Use::MPI)
        return;
      const bool Accesses = U.Callee->has(role::Datatype);
      const bool IsWrong = Accesses && U.Callee->has(property::WritesFile) ==
                                           (Mode == constant::ReadOnly);
      IsExcused |=
          (Accesses && !IsWrong) || U.Callee->Does == Effect::FileMode ||
          (U.role() == role::NewFile && &Facts.Paths.at(U.Where) != Opening);
      if (IsWrong && !Forbidden && !isBehindFlag(U.Where, Facts))
        Forbidden = &U;
    });
    if (IsExcused || !Forbidden)
      continue;

    const ir::LocationId Opened = Facts.Paths.at(Open).Loc;
    Finding F = findingAt(
        Setup.Name, Forbidden->Where,
        formatv("'{0}' is called on {1}, which was opened with {2}",
                Forbidden->Callee->Name,
                nameAt(Forbidden->Where, Forbidden->Operand, "a file", Facts),
                Mode == constant::ReadOnly ? "MPI_MODE_RDONLY"
                                           : "MPI_MODE_WRONLY"),
        Facts);
    F.About = {Mistake::Storage, Opened};
    Findings.add(F.note(Opened, "the file is opened here"));
  }
}
