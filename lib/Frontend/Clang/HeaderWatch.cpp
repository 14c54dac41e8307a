//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HeaderWatch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace mpitidy;

namespace {

class Watcher : public PPCallbacks {
protected:
  explicit Watcher(const Preprocessor &PP)
      : PP(PP), SM(PP.getSourceManager()) {}

  virtual void included(SourceLocation Directive, HeaderIndex::File Header,
                        bool IsSystem) = 0;

  /// Nothing for the macros of the compiler and the command.
  std::optional<HeaderIndex::File> fileOf(SourceLocation Loc) const {
    const OptionalFileEntryRef File =
        SM.getFileEntryRefForID(SM.getFileID(Loc));
    return File ? std::optional(File->getUniqueID()) : std::nullopt;
  }

  const Preprocessor &PP;
  const SourceManager &SM;

private:
  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) final {
    if (File)
      included(Hash, File->getUniqueID(), SrcMgr::isSystem(Kind));
  }
};

class Indexer : public Watcher {
public:
  Indexer(const Preprocessor &PP, HeaderIndex &Index)
      : Watcher(PP), Index(Index) {}

private:
  void included(SourceLocation Directive, HeaderIndex::File Header,
                bool IsSystem) override {
    Index.HasUserCode |= !IsSystem;
    Index.Includes.try_emplace(Header);
    if (const auto From = fileOf(Directive))
      Index.Includes[*From].push_back(Header);
  }
  void MacroDefined(const Token &Name, const MacroDirective *New) override {
    if (SM.isWrittenInMainFile(Name.getLocation()))
      Offered[Name.getIdentifierInfo()] = New->getMacroInfo();
    else
      addDefiner(Name);
    for (const Token &Each : New->getMacroInfo()->tokens())
      if (const IdentifierInfo *Word = Each.getIdentifierInfo())
        InBodies.insert(Word);
  }
  void LexedFileChanged(FileID Entered, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (const auto File = fileOf(SM.getLocForStartOfFile(Entered)))
      Read.try_emplace(*File, Entered);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    addDefiner(Name);
  }
  void EndOfMainFile() override;

  void addDefiner(const Token &Name) {
    if (const auto File = fileOf(Name.getLocation()))
      Index.Definers[Name.getIdentifierInfo()->getName()].push_back(*File);
  }

  void addIdentifiers(HeaderIndex::File Header, FileID Text);

  HeaderIndex &Index;
  llvm::DenseMap<const IdentifierInfo *, const MacroInfo *> Offered;
  llvm::DenseMap<HeaderIndex::File, FileID> Read;
  /// A macro carries these into whichever header expands it.
  llvm::DenseSet<const IdentifierInfo *> InBodies;
};

class Verifier : public Watcher {
public:
  Verifier(const Preprocessor &PP, const HeaderIndex &Index, bool &Differs)
      : Watcher(PP), Index(Index), Differs(Differs) {}

private:
  void included(SourceLocation, HeaderIndex::File Header, bool) override;
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    change(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Old,
                      const MacroDirective *) override;
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    use(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    use(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    use(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    use(Name, Macro);
  }
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Macro) override {
    use(Name, Macro);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Macro) override {
    use(Name, Macro);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;

  bool isUsers(const Token &Name) const {
    const SourceLocation Loc = SM.getSpellingLoc(Name.getLocation());
    return !SM.isLoadedSourceLocation(Loc) && !SM.isInSystemHeader(Loc) &&
           fileOf(Loc);
  }
  bool isPrecompiled(const MacroDefinition &Macro) const {
    return Macro &&
           SM.isLoadedSourceLocation(Macro.getMacroInfo()->getDefinitionLoc());
  }
  void change(const Token &Name);
  void use(const Token &Name, const MacroDefinition &Macro);

  const HeaderIndex &Index;
  bool &Differs;
  /// The headers that the source would have read by now.
  llvm::DenseSet<HeaderIndex::File> Reached;
  /// The headers that name a macro that it has changed.
  llvm::DenseSet<HeaderIndex::File> Affected;
  bool AffectsAll = false;
};

} // namespace

std::optional<std::string> mpitidy::valueOf(const MacroInfo *Macro,
                                            const Preprocessor &PP) {
  if (!Macro || Macro->isFunctionLike())
    return std::nullopt;
  std::string Text;
  for (const Token &Each : Macro->tokens())
    Text += " " + PP.getSpelling(Each);
  return Text;
}

void Indexer::addIdentifiers(HeaderIndex::File Header, FileID Text) {
  Lexer Raw(Text, SM.getBufferOrFake(Text), SM, PP.getLangOpts());
  Token Word;
  do {
    Raw.LexFromRawLexer(Word);
    if (Word.isNot(tok::raw_identifier))
      continue;
    const auto It = Index.Identifiers.find(Word.getRawIdentifier());
    if (It != Index.Identifiers.end() &&
        (It->second.empty() || It->second.back() != Header))
      It->second.push_back(Header);
  } while (Word.isNot(tok::eof));
}

void Indexer::EndOfMainFile() {
  for (const auto &Entry : PP.getIdentifierTable())
    Index.Identifiers.try_emplace(Entry.getKey());
  for (const auto &[Header, Text] : Read)
    addIdentifiers(Header, Text);
  for (const IdentifierInfo *Word : InBodies)
    Index.Identifiers[Word->getName()].clear();
  for (const auto &[Name, Macro] : Offered) {
    if (Macro->isUsed())
      Index.Settings[Name->getName()] = valueOf(Macro, PP).value_or("");
    // The main file has named it.
    Index.Identifiers.erase(Name->getName());
  }
}

void Verifier::included(SourceLocation, HeaderIndex::File Header, bool) {
  if (!Index.Includes.contains(Header) || Reached.contains(Header))
    return;
  Differs |=
      AffectsAll || llvm::any_of(Index.Settings, [&](const auto &Each) {
        return valueOf(PP.getMacroInfo(PP.getIdentifierInfo(Each.first())),
                       PP) != Each.second;
      });
  for (SmallVector<HeaderIndex::File> Work{Header}; !Work.empty();)
    if (const HeaderIndex::File Next = Work.pop_back_val();
        Reached.insert(Next).second) {
      Differs |= Affected.contains(Next);
      llvm::append_range(Work, Index.Includes.at(Next));
    }
}

void Verifier::change(const Token &Name) {
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  // C11 and C++11 have done away with these, but programs still define them.
  const bool IsObsolete = llvm::is_contained(
      {"__STDC_CONSTANT_MACROS", "__STDC_FORMAT_MACROS", "__STDC_LIMIT_MACROS"},
      Macro);
  const auto It = Index.Identifiers.find(Macro);
  if (It == Index.Identifiers.end() || IsObsolete || !isUsers(Name))
    return;
  AffectsAll |= It->second.empty();
  Affected.insert(It->second.begin(), It->second.end());
}

void Verifier::MacroUndefined(const Token &Name, const MacroDefinition &Old,
                              const MacroDirective *) {
  if (Old)
    change(Name);
}

void Verifier::use(const Token &Name, const MacroDefinition &Macro) {
  if (!isPrecompiled(Macro) || !isUsers(Name) ||
      !fileOf(Macro.getMacroInfo()->getDefinitionLoc()))
    return;
  const auto It = Index.Definers.find(Name.getIdentifierInfo()->getName());
  Differs |= It != Index.Definers.end() &&
             llvm::none_of(It->second, [&](HeaderIndex::File Header) {
               return Reached.contains(Header);
             });
}

void mpitidy::indexHeaders(Preprocessor &PP, HeaderIndex &Index) {
  PP.addPPCallbacks(std::make_unique<Indexer>(PP, Index));
}

void mpitidy::watchHeaders(Preprocessor &PP, const HeaderIndex &Index,
                           bool &Differs) {
  PP.addPPCallbacks(std::make_unique<Verifier>(PP, Index, Differs));
}
