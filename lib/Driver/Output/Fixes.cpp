//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Fixes.h"
#include "mpi-tidy/Support/Files.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/Format/Format.h"
#include "llvm/Support/FileSystem.h"
#include <map>
#include <set>

using namespace llvm;
using namespace mpitidy;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

static Error fixFile(StringRef Path, ArrayRef<const Diagnostic *> Findings,
                     StringRef StyleName, sys::TimePoint<> ScanStart) {
  sys::fs::file_status Status;
  if (!sys::fs::status(Path, Status) &&
      Status.getLastModificationTime() > ScanStart &&
      Status.getLastModificationTime() <= std::chrono::system_clock::now())
    return createStringError("'" + Path +
                             "' has changed during the scan, and is not fixed");
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  const StringRef Text = (*Buffer)->getBuffer();

  // Several findings may have one cure.
  std::set<Replacement> Distinct;
  for (const Diagnostic *D : Findings)
    for (const Replacement &R : D->Message.Fix.begin()->second)
      Distinct.emplace(Path, R.getOffset(), R.getLength(),
                       R.getReplacementText());
  Replacements Edits;
  for (const Replacement &R : Distinct)
    if (Error Conflict = Edits.add(R))
      return createFileError(Path, std::move(Conflict));

  auto Style = clang::format::getStyle(StyleName, Path, "none");
  if (!Style)
    return Style.takeError();
  auto Formatted = clang::format::formatReplacements(Text, Edits, *Style);
  Expected<std::string> Fixed = Formatted
                                    ? applyAllReplacements(Text, *Formatted)
                                    : Formatted.takeError();
  return Fixed ? replaceFile(Path, *Fixed) : Fixed.takeError();
}

Error mpitidy::applyFixes(const Diagnostics &All, StringRef Style,
                          sys::TimePoint<> ScanStart) {
  // Each of our fixes lies in one file.
  std::map<std::string, std::vector<const Diagnostic *>> ByFile;
  for (const Diagnostic &D : All)
    if (!D.Message.Fix.empty())
      ByFile[realPath(absolutePath(D.Message.Fix.begin()->first(),
                                   D.BuildDirectory))]
          .push_back(&D);

  Error Problems = Error::success();
  size_t Suggested = 0, Applied = 0;
  for (const auto &[Path, Findings] : ByFile) {
    Suggested += Findings.size();
    if (Error Problem = fixFile(Path, Findings, Style, ScanStart))
      Problems = joinErrors(std::move(Problems), std::move(Problem));
    else
      Applied += Findings.size();
  }
  if (Suggested)
    errs() << "clang-tidy applied " << Applied << " of " << Suggested
           << " suggested fixes.\n";
  return Problems;
}
