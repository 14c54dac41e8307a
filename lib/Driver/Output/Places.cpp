//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Places.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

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
  for (size_t Index = 1; Index <= Text.size(); ++Index)
    if (Text[Index - 1] == '\r' &&
        (Index == Text.size() || Text[Index] != '\n'))
      Text[Index - 1] = '\n';
}

StringRef PlaceFinder::textOf(StringRef File) {
  auto [It, IsNew] = Buffers.try_emplace(File);
  if (IsNew)
    if (const auto Buffer = Files.getBufferForFile(File)) {
      std::string Text = (*Buffer)->getBuffer().str();
      normalizeLineEnds({Text.data(), Text.size()});
      It->second =
          Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), {});
    }
  return It->second ? Sources.getMemoryBuffer(It->second)->getBuffer() : "";
}

Place PlaceFinder::find(const clang::tooling::DiagnosticMessage &M) {
  const StringRef Text = textOf(M.FilePath);
  const unsigned Buffer = Buffers.lookup(M.FilePath);
  if (!Buffer)
    return {};
  StringRef Before = Text.take_front(M.FileOffset);
  const StringRef After = Text.substr(M.FileOffset);

  Place P;
  P.Line = Sources.FindLineNumber(SMLoc::getFromPointer(Before.end()), Buffer);
  Before.consume_front("\xEF\xBB\xBF");
  const StringRef Start = Before.substr(Before.rfind('\n') + 1);
  P.Column =
      1 + count_if(asUTF8(Start), [](char C) { return (C & 0xC0) != 0x80; });
  P.Units = P.Column - 1 +
            count_if(asUTF8(Start), [](char C) { return (C & 0xF0) == 0xF0; });
  const StringRef Word =
      After.take_while([](char C) { return isAlnum(C) || C == '_'; });
  P.EndColumn = P.Column + std::max<size_t>(Word.size(), 1);
  P.Code = uniform((Start + After.split('\n').first).str());
  const StringRef Above = Before.drop_back(Start.size()).rtrim();
  const StringRef Below = After.split('\n').second.ltrim().split('\n').first;
  P.Context =
      utohexstr(xxh3_64bits(uniform(
                    (Above.substr(Above.rfind('\n') + 1) + " " + Below).str())),
                /*LowerCase=*/true);
  return P;
}

std::string mpitidy::reportRoot() {
  const std::string Here = absolutePath(".");
  return repositoryOf(Here).value_or(Here);
}

std::string mpitidy::percentEncode(StringRef Text,
                                   function_ref<bool(char)> IsSafe) {
  std::string Encoded;
  for (const char C : Text)
    Encoded += IsSafe(C) ? std::string(1, C) : "%" + toHex(StringRef(&C, 1));
  return Encoded;
}
