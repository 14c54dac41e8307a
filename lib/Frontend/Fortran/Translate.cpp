//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Takes a source through its stages: parsing, resolving, reading and lowering.
///
//===----------------------------------------------------------------------===//

#include "SourceText.h"
#include "StatementReader.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <mutex>

using namespace mpitidy;
using namespace mpitidy::fortran;

/// Flang keeps the symbols of all programs in one unguarded pool.
static void resolveAlone(Reader &R, parser::Program &Program) {
  using Lock = std::unique_lock<std::mutex>;
  static std::mutex Pool;
  const auto Held = std::make_unique<Lock>(Pool);
  const llvm::CrashRecoveryContextCleanupRegistrar<Lock> AfterCrash(Held.get());
  R.resolve(Program);
}

Translation fortran::translate(const Source &S, const Environment &Outside) {
  Parser P(S, Outside.ResourceFolder);
  parser::Program *Program = P.parseMain();
  for (const std::string &File : P.files())
    Outside.Read(File);
  if (!Program)
    return {std::nullopt, P.errors(Outside)};
  std::vector<const parser::ProgramUnit *> Own;
  for (const parser::ProgramUnit &Unit : Program->v)
    Own.push_back(&Unit);
  const auto FirstOwn = Program->v.begin();
  ir::Module M;
  M.StatusSource = SourceIndex * 4;
  M.StatusTag = TagIndex * 4;
  Reader R(P, S, Outside, M);
  for (const auto &[Name, Where] : P.modules(/*Own=*/false)) {
    std::vector<std::string> Missing;
    for (const std::string &File : Outside.FindModule(Name, Missing))
      if (parser::Program *Declarations = P.parseDeclarations(File))
        Program->v.splice(FirstOwn, Declarations->v);
    for (const std::string &Each : Missing)
      M.Gaps.push_back({GapKind::Module, R.location(Where), Each});
  }
  R.noteHiddenCalls();
  resolveAlone(R, *Program);
  if (P.hasFailed())
    return {std::nullopt, P.errors(Outside)};
  readProcedures(Own, R);
  lower(R.Syntax, SourceText(S, Outside, M), M);
  return {std::move(M), P.errors(Outside)};
}
