//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Workflow commands for GitHub Actions.
///
//===----------------------------------------------------------------------===//

#include "Output/Formats.h"
#include "Output/Places.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

static StringRef commandFor(const Diagnostic &D) {
  if (D.DiagLevel == Diagnostic::Remark)
    return "notice";
  return D.IsWarningAsError || isFailure(D) ? "error" : "warning";
}

void mpitidy::printGitHub(const Diagnostics &All) {
  auto Escape = [](StringRef Text, StringRef Special) {
    return percentEncode(asUTF8(Text),
                         [&](char C) { return !Special.contains(C); });
  };
  const std::string Root = reportRoot();
  PlaceFinder Places;
  for (const Diagnostic &D : All) {
    std::string Text = D.Message.Message;
    for (const clang::tooling::DiagnosticMessage &Note : D.Notes)
      Text += formatv("\n{0}:{1}: note: {2}", relativePath(Note.FilePath, Root),
                      Places.find(Note).Line, Note.Message);
    outs() << "::" << commandFor(D) << ' ';
    if (const Place P = Places.find(D.Message); P.Line)
      outs() << "file="
             << Escape(relativePath(D.Message.FilePath, Root), "%\r\n:,")
             << ",line=" << P.Line << ",col=" << P.Column << ',';
    outs() << "title=" << D.DiagnosticName << "::" << Escape(Text, "%\r\n")
           << '\n';
  }
}
