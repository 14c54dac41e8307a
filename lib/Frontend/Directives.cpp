//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Directives.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;

std::vector<std::string> mpitidy::includedNames(StringRef Text) {
  std::vector<std::string> Names;
  while (!(Text = Text.split('#').second.ltrim(" \t")).empty()) {
    if (!Text.consume_front("include"))
      continue;
    Text = Text.ltrim(" \t");
    if (Text.consume_front("\"") || Text.consume_front("<"))
      Names.emplace_back(Text.take_front(Text.find_first_of("\">\n")));
  }
  return Names;
}

static StringRef consumeWord(StringRef &Text) {
  const StringRef Word =
      Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
  Text = Text.drop_front(Word.size());
  return Word;
}

bool mpitidy::mayChangeMacros(StringRef Text) {
  while (!(Text = Text.split('#').second.ltrim(" \t")).empty())
    if (is_contained({"define", "undef", "include"}, consumeWord(Text)))
      return true;
  return false;
}

/// With the lines that continue it.
static StringRef consumeLine(StringRef &Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  const StringRef Line = Text.take_front(End);
  Text = Text.drop_front(Line.size()).substr(1);
  return Line;
}

void Conditionals::readCondition(StringRef Text, bool IsNegated, Branch &B) {
  Text = Text.split("//").first.split("/*").first.trim();
  B.IsDead = Text == "0";
  B.NeedsAny = Text.contains("||");
  while (!Text.empty()) {
    const StringRef Word = consumeWord(Text);
    if (Word.empty()) {
      IsNegated ^= Text.starts_with("!") && !Text.starts_with("!=");
      Text = Text.drop_front();
    } else if (Word.starts_with("__has_")) {
      Text = Text.split(')').second;
    } else if (Word != "defined" && !isDigit(Word.front())) {
      StringRef Rest = Text.ltrim();
      IsNegated ^= Rest.starts_with("<") ||
                   (Rest.consume_front("==") && Rest.ltrim().starts_with("0"));
      (std::exchange(IsNegated, false) ? B.Excludes : B.Needs).push_back(Word);
    }
  }
}

Conditionals::Conditionals(StringRef Text) {
  const char *Start = Text.begin();
  Text.consume_front("\xEF\xBB\xBF");
  SmallVector<size_t> Open;
  while (!Text.empty()) {
    StringRef Line = consumeLine(Text).ltrim();
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    const StringRef Name = consumeWord(Line);
    const bool Continues = Name == "else" || Name.starts_with("elif");
    Branch Next;
    Next.Begin = Line.end() - Start;
    if ((Continues || Name == "endif") && !Open.empty()) {
      Branch &Previous = Branches[Open.pop_back_val()];
      Previous.End = Next.Begin;
      Previous.HasSibling |= Next.HasSibling = Continues;
      Next.Needs = Next.Excludes = Previous.Excludes;
    }
    if (!Continues && !Name.starts_with("if"))
      continue;
    readCondition(Name == "else" ? "" : Line, Name.ends_with("ndef"), Next);
    Open.push_back(Branches.size());
    Branches.push_back(std::move(Next));
  }
}

StringRef
Conditionals::missingMacro(size_t Offset,
                           function_ref<bool(StringRef)> IsDefined) const {
  for (const Branch &B : Branches) {
    if (!B.contains(Offset) || (B.NeedsAny && any_of(B.Needs, IsDefined)))
      continue;
    if (B.IsDead)
      break;
    if (const auto *It = find_if_not(B.Needs, IsDefined); It != B.Needs.end())
      return *It;
  }
  return "";
}

bool Conditionals::hasAlternative(size_t Offset, size_t Other) const {
  return any_of(Branches, [&](const Branch &B) {
    return B.HasSibling && B.contains(Offset) && !B.contains(Other);
  });
}
