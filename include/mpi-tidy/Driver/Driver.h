//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the command: selects the files, scans them, and reports.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_DRIVER_DRIVER_H
#define MPI_TIDY_DRIVER_DRIVER_H

#include "mpi-tidy/Support/GapKind.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace mpitidy {

enum ExitStatus : uint8_t { Clean, HasFindings, Trouble };

enum class Format : uint8_t { Text, Sarif, GitHub };

/// How users name each GapKind.
inline constexpr llvm::StringLiteral GapNames[] = {
    "macro", "module", "file",   "unlisted",  "function",  "routine",
    "limit", "ranks",  "no-mpi", "no-checks", "unresolved"};
static_assert(std::size(GapNames) == size_t(GapKind::Last) + 1);

struct Selection {
  /// Files and folders. If there are none, the whole database is meant.
  std::vector<std::string> Paths;
  /// From -p. If empty, the database is searched for.
  std::string BuildPath;
  /// The flags after "--", which take the place of a database.
  std::optional<std::vector<std::string>> Flags;
  /// Whether to leave out the sources that never mention MPI.
  bool OnlyMPI = false;
  /// Whether to add the rest of each database that a selected file is in.
  bool NeedsContext = true;
};

/// What the user asks for. Each field is named after its flag.
struct Invocation {
  using Text = std::optional<std::string>;

  Selection Selected;
  unsigned Threads = 0;
  /// Empty for no cache.
  Text CacheDir;

  std::vector<std::string> ExtraArgs, ExtraArgsBefore;
  std::string Checks, WarningsAsErrors;
  Text Config, ConfigFile, HeaderFilter, Ranks;

  Format Output = Format::Text;
  std::optional<bool> UseColor;
  bool Quiet = false, Fix = false, ListGaps = false;
  /// Names from GapNames, separated by commas, or empty for all.
  Text FailOnGaps;
  Text ExportFixes, Baseline, WriteBaseline;

  /// Whether to be a language server.
  bool Serves = false;
  bool ListChecks = false, Stats = false, DumpIR = false;
  Text Explain;
  std::string Trace;
};

/// Makes LLVM's fatal errors, and a lack of memory, end in the status Trouble.
void handleFatalErrors();

/// Prints all errors itself.
ExitStatus run(const Invocation &Request);

} // namespace mpitidy

#endif // MPI_TIDY_DRIVER_DRIVER_H
