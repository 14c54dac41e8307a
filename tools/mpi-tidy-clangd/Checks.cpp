//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Has clangd run the checks that the mpi-tidy command would.
///
//===----------------------------------------------------------------------===//

#include "Wrap.h"
#include "mpi-tidy/Driver/Configuration.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

#define IS_FAST "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE"
#define GET_OPTIONS                                                            \
  "_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_"        \
  "4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_"

namespace mpitidy {

using TidyProvider = function_ref<void(ClangTidyOptions &, StringRef)>;

std::optional<bool> stockIsFast(StringRef Check) ORIGINAL(IS_FAST);
std::optional<bool> isFast(StringRef Check) REPLACES(IS_FAST);

ClangTidyOptions stockOptions(TidyProvider, StringRef) ORIGINAL(GET_OPTIONS);
ClangTidyOptions options(TidyProvider, StringRef) REPLACES(GET_OPTIONS);

/// clangd drops the checks that it does not know to be fast.
std::optional<bool> isFast(StringRef Check) {
  return is_contained(checkNames(), Check) ? true : stockIsFast(Check);
}

ClangTidyOptions options(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = stockOptions(Provider, File);
  // There is no provider with --clang-tidy=false.
  if (!Provider)
    return Options;

  // Only the other settings can be invalid.
  Configuration Selection;
  Selection.Explicit.emplace().Checks = Options.Checks;
  const ClangTidyOptions Selected = cantFail(Selection.forFile(File));

  // The glob also covers clang-tidy's own MPI checks, which overlap ours.
  std::string Checks = Options.Checks.value_or("") + ",-mpi-*";
  for (const StringRef Name : enabledChecks(Selected))
    Checks += ("," + Name).str();
  Options.Checks = Checks;
  return Options;
}

} // namespace mpitidy
