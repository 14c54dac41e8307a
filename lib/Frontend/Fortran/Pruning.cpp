//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Pruning.h"
#include "Signatures.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace mpitidy;

namespace {

using NameId = unsigned;
using Names = SmallVector<NameId, 2>;

/// A part of a line that can go unless one of the names that it is about is
/// needed.
struct Item {
  Names Subjects, Needs;
  size_t Begin = 0, End = 0;
};

struct Line {
  enum Kind : uint8_t {
    Other,
    Header,
    End,
    Contains,
    /// It belongs to a type or an interface, whose parts matter unnamed.
    Nested,
  };
  Kind Tag = Other;
  /// Separated by commas. If there are none, the line stays.
  std::vector<Item> Items;
  /// What a line that stays needs.
  Names Needs;
};

class Pruner {
public:
  void run(StringRef Cooked);

private:
  NameId id(StringRef Name) {
    return Ids.try_emplace(Name, Ids.size()).first->second;
  }
  Names namesIn(StringRef Text, bool MayFollowKeyword);
  std::vector<Item> readList(StringRef Text, StringRef List, StringRef Shared);
  std::vector<Item> readDeclaration(StringRef Text);
  Line read(StringRef Text);
  void prune(ArrayRef<std::pair<StringRef, const Line *>> Procedure);

  StringMap<NameId> Ids;
  /// Included lines come again and again.
  StringMap<Line> Lines;
};

} // namespace

static bool isNamePart(char C) {
  return isAlnum(C) || C == '_' || C == '$' || C == '@';
}

/// The position of the first of \p Wanted outside all brackets, or the size.
static size_t findOutside(StringRef Text, StringRef Wanted) {
  int Depth = 0;
  for (auto [Index, C] : enumerate(Text)) {
    Depth -= C == ')' || C == ']';
    if (Depth == 0 && Wanted.contains(C))
      return Index;
    Depth += C == '(' || C == '[';
  }
  return Text.size();
}

/// Without blanks, there is no telling where a keyword or a number ends.
Names Pruner::namesIn(StringRef Text, bool MayFollowKeyword) {
  Names All;
  while (!Text.empty()) {
    const StringRef Gap = Text.take_until(isNamePart);
    const StringRef Word = Text.substr(Gap.size()).take_while(isNamePart);
    Text = Text.substr(Gap.size() + Word.size());
    if (Word.empty())
      break;
    const bool IsGlued = std::exchange(MayFollowKeyword, false) ||
                         isDigit(Word[0]) || Gap.contains(')') ||
                         Gap.contains(';') || Gap.contains(':') ||
                         Gap.contains(' ');
    for (size_t Skip = 0; Skip != (IsGlued ? Word.size() : 1); ++Skip)
      if (!isDigit(Word[Skip]))
        All.push_back(id(Word.substr(Skip)));
    // The kind of a string.
    if (Word.ends_with("_"))
      All.push_back(id(Word.drop_back()));
  }
  return All;
}

/// \p List is a part of \p Text. Each item needs the names in \p Shared.
std::vector<Item> Pruner::readList(StringRef Text, StringRef List,
                                   StringRef Shared) {
  std::vector<Item> Items;
  do {
    const StringRef Entity = List.take_front(findOutside(List, ","));
    const StringRef Name = Entity.ltrim().take_while(isNamePart);
    if (Name.empty() || !isAlpha(Name[0]))
      return {};
    Item &New = Items.emplace_back(Item{{id(Name)},
                                        namesIn(Entity, false),
                                        size_t(Entity.begin() - Text.begin()),
                                        size_t(Entity.end() - Text.begin())});
    append_range(New.Needs, namesIn(Shared, false));
    List = List.substr(Entity.size());
  } while (List.consume_front(","));
  return Items;
}

std::vector<Item> Pruner::readDeclaration(StringRef Text) {
  if (Text.find_first_of("'\";") != StringRef::npos ||
      Text.count('(') != Text.count(')'))
    return {};
  StringRef Rest = Text.trim();
  const bool Assigns = findOutside(Rest, "=") != Rest.size();
  if (Rest.consume_front("parameter")) {
    Rest = Rest.ltrim();
    return Rest.starts_with("(") && findOutside(Rest, ")") + 1 == Rest.size()
               ? readList(Text, Rest.drop_front().drop_back(), "")
               : std::vector<Item>();
  }
  if (!Assigns && Rest.consume_front("common")) {
    // The place of a member depends on all others, in other lines too.
    Item Block{{}, namesIn(Rest, false), 0, Text.size()};
    if (!Rest.ltrim().starts_with("/") || Rest.contains("//") ||
        Rest.contains("/ /"))
      Block.Needs.push_back(id("//"));
    for (StringRef Part = Rest; !Part.empty();) {
      const StringRef Member = Part.take_front(findOutside(Part, ",/"));
      if (!Member.trim().empty())
        Block.Subjects.push_back(id(Member.ltrim().take_while(isNamePart)));
      Part = Part.substr(Member.size() + 1);
    }
    if (is_contained(Block.Needs, id("//")))
      Block.Subjects.push_back(id("//"));
    return {std::move(Block)};
  }
  if (none_of(std::array{"integer", "real", "logical", "complex", "character",
                         "doubleprecision", "double precision", "dimension",
                         "external"},
              [&](StringRef Keyword) { return Rest.consume_front(Keyword); }))
    return {};
  if (const size_t Colons = findOutside(Rest, ":");
      Rest.substr(Colons).starts_with("::"))
    return readList(Text, Rest.substr(Colons + 2), Rest.take_front(Colons));
  if (Assigns || findOutside(Rest, "/") != Rest.size())
    return {};
  StringRef List = Rest.ltrim();
  if (List.consume_front("*"))
    List = List.ltrim().drop_while(isDigit);
  if (List.starts_with("("))
    List = List.substr(findOutside(List, ")") + 1);
  return readList(Text, List, Rest.drop_back(List.size()));
}

Line Pruner::read(StringRef Text) {
  std::string Squeezed = Text.str();
  erase(Squeezed, ' ');
  const StringRef Bare = StringRef(Squeezed).drop_while(isDigit);
  auto Has = [&](std::initializer_list<StringRef> Words) {
    return any_of(Words, [&](StringRef Word) { return Bare.contains(Word); });
  };
  auto Begins = [&](std::initializer_list<StringRef> Words) {
    return any_of(Words,
                  [&](StringRef Word) { return Bare.starts_with(Word); });
  };
  Line L;
  if (Bare == "contains")
    L.Tag = Line::Contains;
  else if (Has({"endtype", "endstructure", "interface", ";contains",
                "contains;"}))
    L.Tag = Line::Nested;
  else if (Bare == "end" ||
           (Begins({"endsubroutine", "endfunction", "endprogram"}) &&
            !Has({"=", ";", ":"})))
    L.Tag = Line::End;
  else if (Has({"subroutine", "function", "program"}) &&
           !Begins({"end", "module", "submodule", "blockdata"}))
    L.Tag = Line::Header;
  else
    L.Items = readDeclaration(Text);
  if (L.Items.empty())
    L.Needs = namesIn(Text, /*MayFollowKeyword=*/true);
  return L;
}

static void blank(StringRef Text) {
  std::fill_n(const_cast<char *>(Text.data()), Text.size(), ' ');
}

void Pruner::prune(ArrayRef<std::pair<StringRef, const Line *>> Procedure) {
  DenseMap<NameId, SmallVector<const Item *, 2>> About;
  SmallVector<NameId> Work;
  for (const auto &[Text, L] : Procedure) {
    append_range(Work, L->Needs);
    for (const Item &Each : L->Items) {
      for (const NameId Subject : Each.Subjects)
        About[Subject].push_back(&Each);
      // A fix may have a use for it.
      if (fortran::isNamedForErrors(Text.slice(Each.Begin, Each.End).trim()))
        append_range(Work, Each.Subjects);
    }
  }
  DenseSet<const Item *> Kept;
  while (!Work.empty())
    if (const auto It = About.find(Work.pop_back_val()); It != About.end())
      for (const Item *Each : std::exchange(It->second, {}))
        if (Kept.insert(Each).second)
          append_range(Work, Each->Needs);

  for (const auto &[Text, L] : Procedure) {
    bool HasKept = false;
    for (const Item &Each : L->Items) {
      // It takes with it the comma before it, or that after it if it leads.
      if (Kept.contains(&Each))
        HasKept = true;
      else
        blank(HasKept ? Text.slice(Each.Begin - 1, Each.End)
                      : Text.slice(Each.Begin, Each.End + 1));
    }
    if (!L->Items.empty() && !HasKept)
      blank(Text);
  }
}

void Pruner::run(StringRef Cooked) {
  std::vector<std::pair<StringRef, const Line *>> Procedure;
  bool IsPlain = false;
  for (const StringRef Text : split(Cooked, '\n')) {
    if (Text.trim().empty())
      continue;
    auto [It, IsNew] = Lines.try_emplace(Text);
    const Line &L = IsNew ? It->second = read(Text) : It->second;
    IsPlain = Procedure.empty() ? L.Tag == Line::Header
                                : IsPlain && L.Tag != Line::Nested;
    Procedure.emplace_back(Text, &L);
    // A host keeps all, for the sake of the procedures that it contains.
    if (L.Tag == Line::End && IsPlain)
      prune(Procedure);
    if (L.Tag == Line::End || L.Tag == Line::Contains)
      Procedure.clear();
  }
}

void fortran::pruneDeclarations(MutableArrayRef<char> Cooked) {
  Pruner().run({Cooked.data(), Cooked.size()});
}
