//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Outline.h"
#include "mpi-tidy/Frontend/Directives.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;

static void addStatement(StringRef Text, Outline &Into) {
  SmallVector<StringRef, 4> Words;
  SplitString(Text, Words, " \t\r(),:");
  auto IsAt = [&](size_t Index, StringRef Keyword) {
    return Index + 1 < Words.size() && Words[Index].equals_insensitive(Keyword);
  };
  if (IsAt(0, "module") && Words.size() == 2) {
    Into.Defines.push_back(Words[1].lower());
  } else if (IsAt(0, "submodule") && Words.size() > 2) {
    Into.Defines.push_back(Words[1].lower() + ":" + Words.back().lower());
    Into.Uses.push_back(Words[1].lower());
  } else if (IsAt(0, "use")) {
    Into.Uses.push_back(Words[IsAt(1, "non_intrinsic") ? 2 : 1].lower());
  } else if (Text.consume_front_insensitive("include")) {
    Into.Includes.emplace_back(Text.trim().trim("'\""));
  }
}

Outline fortran::readOutline(StringRef Text) {
  Outline Result{includedNames(Text), {}, {}, Text.contains_insensitive("mpi")};
  Text.consume_front("\xEF\xBB\xBF");
  for (const StringRef Line : split(Text, '\n')) {
    // In a comment of the fixed form, a semicolon separates nothing.
    const bool MayBeComment =
        Line.starts_with_insensitive("c") || Line.starts_with("*");
    if (!MayBeComment)
      for (const StringRef Statement : split(Line.split('!').first, ';'))
        addStatement(Statement.ltrim(), Result);
  }
  return Result;
}
