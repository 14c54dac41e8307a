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
#include "clang-tidy/GlobList.h"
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

/// \p Checks with ours selected as the command would. clangd holds every check
/// against every glob at each edit, so this adds few.
static std::string withOurs(const std::string &Checks, StringRef File) {
  // Only the other settings can be invalid.
  Configuration Selection;
  Selection.Explicit.emplace().Checks = Checks;
  const SmallVector<StringRef> Wanted =
      enabledChecks(cantFail(Selection.forFile(File)));
  // clang-tidy's own MPI checks overlap ours.
  std::string Result = Checks + ",mpi-*,-mpi-buffer-deref,-mpi-type-mismatch";
  const clang::tidy::GlobList Given(Result);
  for (const StringRef Name : checkNames())
    if (Given.contains(Name) != is_contained(Wanted, Name))
      Result += ((Given.contains(Name) ? ",-" : ",") + Name).str();
  return Result;
}

ClangTidyOptions options(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = stockOptions(Provider, File);
  // There is no provider with --clang-tidy=false.
  if (!Provider)
    return Options;
  static thread_local StringMap<std::string> Known;
  const std::string Checks = Options.Checks.value_or("");
  auto [It, IsNew] = Known.try_emplace(Checks);
  if (IsNew)
    It->second = withOurs(Checks, File);
  Options.Checks = It->second;
  return Options;
}

} // namespace mpitidy
