//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The table of all checks, which Checks.def fills.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_CHECKS_REGISTRY_H
#define MPI_TIDY_CHECKS_REGISTRY_H

#include "mpi-tidy/Model/Languages.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <memory>

namespace mpitidy {

class Check;
class Program;
class Report;
struct CheckSetup;
namespace summary {
struct Summaries;
class Typestate;
} // namespace summary

/// The settings that belong to single checks.
struct CheckOptions {
  /// Whether an object that is still held at MPI_Finalize counts as leaked.
  bool ReportsLeaksAtFinalize = false;
};

/// The part of a check that observes the interpreter.
struct CheckEntry {
  /// Which runs it takes part in.
  enum Scope : uint8_t {
    /// It pairs the paths of one process, or needs to see all of them.
    Dataflow,
    All,
    /// The same, but a fault in a job of our choosing counts only if every size
    /// has it, since what is fixed in the source is right for some size.
    AllSizes,
  };

  /// What it takes for a fault to count that shows with inputs of our choosing.
  enum InputNeed : uint8_t {
    /// It may come from values that the program is not meant for.
    NoInput,
    /// Two sets of round values must show it.
    TwoInputs,
    AnyInput,
  };

  llvm::StringLiteral Name;
  std::unique_ptr<Check> (*Create)(const CheckSetup &);
  Scope Runs;
  InputNeed WithInputs;
};

/// What a check is given to look at the linked program as a whole.
struct ProgramCheckSetup {
  llvm::StringRef Name;
  const Program &Code;
  summary::Summaries &Facts;
  summary::Typestate &States;
  /// Whether no unit of the module's programs is missing.
  bool IsComplete;
};

/// The part of a check that does so.
struct ProgramCheckEntry {
  llvm::StringLiteral Name;
  void (*Run)(const ProgramCheckSetup &, Report &);
};

llvm::ArrayRef<CheckEntry> checkEntries();
llvm::ArrayRef<ProgramCheckEntry> programCheckEntries();

/// In alphabetical order.
llvm::ArrayRef<llvm::StringLiteral> checkNames();

/// Whether the mistakes that \p Check is about can be made in such a language.
bool appliesTo(llvm::StringRef Check, Conventions Dialect);

#define CHECK(NAME, CLASS, SCOPE, INPUTS)                                      \
  std::unique_ptr<Check> create##CLASS(const CheckSetup &Setup);
#define PROGRAM_CHECK(NAME, FUNCTION)                                          \
  void FUNCTION(const ProgramCheckSetup &Setup, Report &Findings);
#include "mpi-tidy/Checks/Checks.def"

} // namespace mpitidy

#endif // MPI_TIDY_CHECKS_REGISTRY_H
