//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// clang-tidy's own formats.
///
//===----------------------------------------------------------------------===//

#include "Output/Formats.h"
#include "clang-tidy/ClangTidy.h"
#include "mpi-tidy/Support/Files.h"

using namespace clang::tidy;
using namespace llvm;
using namespace mpitidy;

void mpitidy::printText(const Diagnostics &All,
                        const ClangTidyOptions &Options) {
  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), Options));
  unsigned WarningsAsErrors = 0;
  handleErrors(std::vector<ClangTidyError>(All.begin(), All.end()), Context,
               FB_NoFix, WarningsAsErrors, vfs::createPhysicalFileSystem());
}

Error mpitidy::exportFixes(StringRef Path, StringRef MainFile,
                           const Diagnostics &All) {
  std::string Text;
  raw_string_ostream OS(Text);
  exportReplacements(MainFile, {All.begin(), All.end()}, OS);
  return replaceFile(Path, Text);
}
