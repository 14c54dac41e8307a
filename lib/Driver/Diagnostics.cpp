//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Diagnostics.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Support/Paths.h"
#include <map>

using namespace clang::tidy;
using namespace llvm;
using namespace mpitidy;

bool mpitidy::isFinding(const ClangTidyError &D) {
  return is_contained(checkNames(), D.DiagnosticName);
}

bool mpitidy::isFailure(const ClangTidyError &D) {
  // clang-tidy only warns about a bad value for a check's option.
  return D.DiagnosticName == "clang-tidy-config" ||
         (!isFinding(D) && D.DiagLevel == ClangTidyError::Error);
}

Diagnostic mpitidy::failure(const Twine &Text) {
  ClangTidyError Failure("clang-diagnostic-error", ClangTidyError::Error, "",
                         /*IsWarningAsError=*/false);
  Failure.Message = clang::tooling::DiagnosticMessage(Text.str());
  return Diagnostic(Failure);
}

Diagnostic mpitidy::remark(const Twine &Text) {
  Diagnostic Remark = failure(Text);
  Remark.DiagnosticName = "mpi-tidy";
  Remark.DiagLevel = ClangTidyError::Remark;
  return Remark;
}

void mpitidy::makeAbsolute(Diagnostics &All, StringRef Directory) {
  for (Diagnostic &D : All)
    for (clang::tooling::DiagnosticMessage &M :
         concat<clang::tooling::DiagnosticMessage>(MutableArrayRef(D.Message),
                                                   D.Notes, D.FormerPlaces))
      if (!M.FilePath.empty())
        M.FilePath = absolutePath(M.FilePath, Directory);
}

Diagnostics mpitidy::merge(ArrayRef<Diagnostics> Units) {
  using Key = std::tuple<std::string, unsigned, std::string, std::string>;
  std::map<Key, Diagnostics> Sorted;
  for (const Diagnostics &Unit : Units) {
    std::map<Key, Diagnostics> New;
    // Units may word one finding differently, after their own variables.
    for (const Diagnostic &D : Unit)
      New[{realPath(D.Message.FilePath), D.Message.FileOffset, D.DiagnosticName,
           isFinding(D) ? "" : D.Message.Message}]
          .push_back(D);
    Sorted.merge(New);
  }
  Diagnostics All;
  for (const Diagnostics &AtPlace : make_second_range(Sorted))
    append_range(All, AtPlace);
  return All;
}
