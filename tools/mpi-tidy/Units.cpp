//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Units.h"
#include "Configuration.h"
#include "FortranModules.h"
#include "Languages.h"
#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;
using clang::tidy::ClangTidyError;

/// All that decides the IR of \p J, other than the files that it reads.
static std::string keyOf(const CompileJob &J) {
  Encoder Key;
  Key.string(J.Command.Directory);
  Key.string(J.Command.Filename);
  for (const std::string &Word : J.Command.CommandLine)
    Key.string(Word);
  for (const char *Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Key.string(sys::Process::GetEnv(Variable).value_or(""));
  for (const StringRef Option :
       {AllocatorsOption, NoReturnOption, WrappersOption})
    Key.string(J.Options.CheckOptions.lookup(Option).Value);
#if MPI_TIDY_FORTRAN
  if (J.Modules)
    Key.string(J.Modules->key());
#endif
  return std::move(Key.Bytes);
}

static Compilation compile(const CompileJob &J,
                           const IntrusiveRefCntPtr<InputRecorder> &Files) {
#if MPI_TIDY_FORTRAN
  if (J.Modules)
    return runFlang(J, *Files);
#endif
  return runClang(J, Files);
}

static void adopt(UnitRecord Record, const CompileJob &J, Unit &U) {
  U.Digest = xxh3_64bits(Record.Code);
  if (J.IsSelected)
    U.Inputs = std::move(Record.Inputs);
}

static std::optional<Unit> recall(const CompileJob &J, const Cache &Store,
                                  Snapshot &Files) {
  std::optional<UnitRecord> Record =
      UnitRecord::decode(Store.read(keyOf(J)).value_or(""));
  if (!Record || !all_of(Record->Inputs, [&](const Input &Each) {
        return Files.isCurrent(Each.Path, Each.State);
      }))
    return std::nullopt;
  Unit U;
  U.Code = expectedToStdOptional(ir::decode(Record->Code));
  // Errors are not kept, and matter only in a file that was selected.
  if (!U.Code && (J.IsSelected || !Record->Code.empty()))
    return std::nullopt;
  adopt(std::move(*Record), J, U);
  return U;
}

static void explainFailure(const CompileJob &J, Unit &U) {
  U.IsSkipped = needsToolkit(J.Command);
  U.LacksMPI = !U.IsSkipped && any_of(U.Errors, [](const ClangTidyError &D) {
    return StringRef(D.Message.Message).starts_with("'mpi.h' file not found");
  });
  // The errors that follow from either would only distract.
  if (U.IsSkipped || U.LacksMPI)
    U.Errors.clear();
  else if (none_of(U.Errors, isFailure))
    U.Errors.push_back(failure("cannot parse '" + J.Command.Filename + "'"));
  makeAbsolute(U.Errors, J.Command.Directory);
  // As in clang-tidy, code that does not compile is not rewritten.
  for (ClangTidyError &D : U.Errors) {
    D.Message.Fix.clear();
    for (clang::tooling::DiagnosticMessage &Note : D.Notes)
      Note.Fix.clear();
  }
}

Unit mpitidy::loadUnit(const CompileJob &J, const Cache &Store,
                       Snapshot &Files) {
  if (std::optional<Unit> Known = recall(J, Store, Files))
    return std::move(*Known);
  Unit U;
  for (const std::string &Needed : {J.Command.Directory, J.Command.Filename}) {
    if (!sys::fs::exists(Needed)) {
      U.Errors.push_back(
          failure("'" + Needed +
                  "', which the compilation database names, does not exist"));
      explainFailure(J, U);
      return U;
    }
  }
  const auto Recorder = makeIntrusiveRefCnt<InputRecorder>(Files);
  static_cast<Compilation &>(U) = compile(J, Recorder);
  UnitRecord Record{Recorder->inputs(), U.Code ? ir::encode(*U.Code) : ""};
  // Flang does not tell where it has looked for a missing file.
  if (U.Code || !J.Modules)
    Store.write(keyOf(J), Record.encode());
  adopt(std::move(Record), J, U);
  if (!U.Code)
    explainFailure(J, U);
  return U;
}

Unit mpitidy::crashedUnit(const CompileJob &J) {
  Unit U;
  U.HasCrashed = true;
  U.Errors.push_back(
      failure("mpi-tidy crashed on '" + J.Command.Filename + "'"));
  explainFailure(J, U);
  return U;
}
