//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Results.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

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

ClangTidyError mpitidy::failure(const Twine &Text) {
  ClangTidyError Failure("clang-diagnostic-error", ClangTidyError::Error, "",
                         /*IsWarningAsError=*/false);
  Failure.Message = clang::tooling::DiagnosticMessage(Text.str());
  return Failure;
}

void mpitidy::makeAbsolute(Diagnostics &All, StringRef Directory) {
  for (ClangTidyError &D : All)
    for (clang::tooling::DiagnosticMessage &M :
         concat<clang::tooling::DiagnosticMessage>(MutableArrayRef(D.Message),
                                                   D.Notes))
      if (!M.FilePath.empty())
        M.FilePath = absolutePath(M.FilePath, Directory);
}

Diagnostics mpitidy::merge(ArrayRef<Diagnostics> Units) {
  using Key = std::tuple<std::string, unsigned, std::string, std::string>;
  std::map<Key, Diagnostics> Sorted;
  for (const Diagnostics &Unit : Units) {
    std::map<Key, Diagnostics> New;
    // Units may word one finding differently, after their own variables.
    for (const ClangTidyError &D : Unit)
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

std::string mpitidy::asUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static std::string uniform(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  return asUTF8(join(Words, " "));
}

/// To Clang, a carriage return on its own ends a line too. Offsets are kept.
static void normalizeLineEnds(MutableArrayRef<char> Text) {
  for (size_t Index = 1; Index < Text.size(); ++Index)
    if (Text[Index - 1] == '\r' && Text[Index] != '\n')
      Text[Index - 1] = '\n';
}

Place PlaceFinder::find(const clang::tooling::DiagnosticMessage &M) {
  auto [It, IsNew] = Buffers.try_emplace(M.FilePath);
  if (IsNew)
    if (auto Buffer = WritableMemoryBuffer::getFile(M.FilePath)) {
      normalizeLineEnds((*Buffer)->getBuffer());
      It->second = Sources.AddNewSourceBuffer(std::move(*Buffer), {});
    }
  if (!It->second)
    return {};
  const StringRef Text = Sources.getMemoryBuffer(It->second)->getBuffer();
  StringRef Before = Text.take_front(M.FileOffset);
  const StringRef After = Text.substr(M.FileOffset);

  Place P;
  P.Line =
      Sources.FindLineNumber(SMLoc::getFromPointer(Before.end()), It->second);
  Before.consume_front("\xEF\xBB\xBF");
  const StringRef Start = Before.substr(Before.rfind('\n') + 1);
  P.Column =
      1 + count_if(asUTF8(Start), [](char C) { return (C & 0xC0) != 0x80; });
  P.Code = uniform((Start + After.split('\n').first).str());
  const StringRef Above = Before.drop_back(Start.size()).rtrim();
  const StringRef Below = After.split('\n').second.ltrim().split('\n').first;
  P.Context =
      utohexstr(xxh3_64bits(uniform(
                    (Above.substr(Above.rfind('\n') + 1) + " " + Below).str())),
                /*LowerCase=*/true);
  return P;
}
