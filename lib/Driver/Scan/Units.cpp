//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Units.h"
#include "mpi-tidy/Driver/Configuration.h"

#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

/// All that decides the IR of \p J, other than the files that it reads.
static std::string keyOf(const CompileJob &J) {
  Encoder Key;
  Key.string(J.Command.Directory);
  Key.string(J.Command.Filename);
  for (const std::string &Word : J.Command.CommandLine)
    Key.string(Word);

  for (const StringRef Option :
       {AllocatorsOption, NoReturnOption, WrappersOption})
    Key.string(J.Options.CheckOptions.lookup(Option).Value);
  Key.string(J.Reader->key());
  return std::move(Key.Bytes);
}

static void adopt(UnitRecord Record, const CompileJob &J, Unit &U) {
  U.HasErrors = Record.HasErrors;
  U.Digest = xxh3_64bits(Record.Code);
  static const std::string OwnHeader = resourceFolder("mpi/mpi.h");
  U.LacksMPI = any_of(Record.Inputs, [](const Input &Each) {
    return Each.State > Input::Present && Each.Path == OwnHeader;
  });
  // Most inputs are places where a header was sought in vain.
  if (J.IsSelected)
    for (Input &Each : Record.Inputs)
      if (Each.State > Input::Present)
        U.Inputs.push_back(std::move(Each));
}

std::optional<UnitRecord>
mpitidy::findRecord(const CompileJob &J, const Cache &Store, Snapshot &Files) {
  std::optional<UnitRecord> Record =
      UnitRecord::decode(Store.read(keyOf(J)).value_or(""));
  // Errors are not kept, and matter only in a file that was selected.
  if (!Record || (Record->HasErrors && J.IsSelected) ||
      !all_of(Record->Inputs, [&](const Input &Each) {
        return Files.isCurrent(Each.Path, Each.State);
      }))
    return std::nullopt;
  return Record;
}

std::optional<Unit> mpitidy::recallUnit(const CompileJob &J,
                                        UnitRecord Record) {
  Unit U;
  U.Code = expectedToStdOptional(ir::decode(Record.Code));
  if (!U.Code && !Record.Code.empty())
    return std::nullopt;
  adopt(std::move(Record), J, U);
  return U;
}

static Unit failedUnit(const Twine &Why) {
  Unit U;
  U.HasErrors = true;
  U.Errors.push_back(failure(Why));
  return U;
}

Unit mpitidy::compileUnit(const CompileJob &J, const Cache &Store,
                          Snapshot &Files) {
  for (const std::string &Needed : {J.Command.Directory, J.Command.Filename})
    if (!sys::fs::exists(Needed))
      return failedUnit(
          "'" + Needed +
          "', which the compilation database names, does not exist");

  const auto Recorder = makeIntrusiveRefCnt<InputRecorder>(Files);
  Compilation Done =
      J.Reader->compile(J.Command, analysisOptions(J.Options).Names, Recorder);
  if (!Done.Code && Done.Errors.empty() && Done.SkipReason.empty())
    Done.addError("cannot parse '" + J.Command.Filename + "'");
  UnitRecord Record{Recorder->inputs(), Done.Code ? ir::encode(*Done.Code) : "",
                    !Done.Code || !Done.Errors.empty()};
  if (Done.IsCacheable)
    Store.write(keyOf(J), Record.encode());

  Unit U;
  // A copy has no room to spare in its many vectors.
  U.Code = Done.Code;
  U.SkipReason = std::move(Done.SkipReason);

  for (const clang::tooling::Diagnostic &D : Done.Errors)
    static_cast<clang::tooling::Diagnostic &>(
        U.Errors.emplace_back(failure(""))) = D;
  makeAbsolute(U.Errors, J.Command.Directory);
  adopt(std::move(Record), J, U);
  return U;
}

Unit mpitidy::crashedUnit(const CompileJob &J) {
  Unit U = failedUnit("mpi-tidy crashed on '" + J.Command.Filename + "'");
  U.HasCrashed = true;
  return U;
}
