//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Server/Marks.h"
#include "Output/Places.h"
#include "mpi-tidy/Frontend/Frontend.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace mpitidy;
using clang::tooling::DiagnosticMessage;

namespace {

class Marker {
public:
  Marker(const Survey &Result, const Documents &Open) : Places(*Result.Files) {
    for (const std::string &Path : make_first_range(Open))
      Opened[realPath(Path)] = Path;
  }

  void add(const Diagnostic &D);

  Marks All;

private:
  std::string pathOf(StringRef File) const;
  lsp::Position position(StringRef File, unsigned Offset);
  lsp::Location locate(const DiagnosticMessage &M);
  Mark &mark(const Diagnostic &D, const DiagnosticMessage &At,
             lsp::Diagnostic Shown);
  std::optional<lsp::CodeAction> repair(const Diagnostic &D);
  lsp::CodeAction silence(const Diagnostic &D);

  PlaceFinder Places;
  StringMap<std::string> Opened;
};

} // namespace

lsp::URIForFile mpitidy::uriOf(StringRef Path) {
  return expectedToStdOptional(lsp::URIForFile::fromFile(Path))
      .value_or(lsp::URIForFile());
}

std::string Marker::pathOf(StringRef File) const {
  const auto It = Opened.find(realPath(File));
  return It == Opened.end() ? File.str() : It->second;
}

lsp::Position Marker::position(StringRef File, unsigned Offset) {
  DiagnosticMessage At;
  At.FilePath = File;
  At.FileOffset = Offset;
  const Place P = Places.find(At);
  return {std::max(int(P.Line) - 1, 0), int(P.Units)};
}

lsp::Location Marker::locate(const DiagnosticMessage &M) {
  const Place P = Places.find(M);
  const lsp::Position Begin = position(M.FilePath, M.FileOffset);
  return {uriOf(pathOf(M.FilePath)),
          {Begin, {Begin.line, Begin.character + int(P.EndColumn - P.Column)}}};
}

static lsp::CodeAction quickFix(const Twine &Title) {
  lsp::CodeAction Action;
  Action.title = asUTF8(Title.str());
  Action.kind = lsp::CodeAction::kQuickFix;
  Action.edit.emplace();
  return Action;
}

std::optional<lsp::CodeAction> Marker::repair(const Diagnostic &D) {
  std::optional<lsp::CodeAction> Action;
  for (const auto &[File, Changes] : D.Message.Fix) {
    for (const clang::tooling::Replacement &Each : Changes) {
      const StringRef Old =
          Places.textOf(File).substr(Each.getOffset(), Each.getLength());
      if (!Action)
        Action =
            quickFix(Old.empty() ? "Insert '" + Each.getReplacementText() + "'"
                                 : "Change '" + Old + "' to '" +
                                       Each.getReplacementText() + "'");
      Action->isPreferred = true;
      Action->edit->changes[uriOf(pathOf(File)).uri().str()].push_back(
          {{position(File, Each.getOffset()),
            position(File, Each.getOffset() + Each.getLength())},
           asUTF8(Each.getReplacementText())});
    }
  }
  return Action;
}

/// A comment at the end of the line could fall into a continuation.
lsp::CodeAction Marker::silence(const Diagnostic &D) {
  static constexpr StringLiteral Directive = "NOLINTNEXTLINE(";
  const std::string &File = D.Message.FilePath;
  const StringRef Text = Places.textOf(File);
  const size_t Start = Text.take_front(D.Message.FileOffset).rfind('\n') + 1;
  const size_t Above = Text.take_front(Start).rtrim("\r\n").rfind('\n') + 1;
  const StringRef Line = Text.substr(Start).split('\n').first;
  const size_t Existing = Text.take_front(Start).find(Directive, Above);
  lsp::TextEdit Edit;
  if (Existing != StringRef::npos &&
      Text.slice(Existing, Start).count('\n') == 1)
    Edit = {position(File, Existing + Directive.size()),
            D.DiagnosticName + ", "};
  else
    Edit = {position(File, Start),
            D.Language->comment(Line.take_front(Line.find_first_not_of(" \t")),
                                (Directive + D.DiagnosticName + ")").str()) +
                (Line.ends_with("\r") ? "\r\n" : "\n")};
  lsp::CodeAction Action =
      quickFix("Silence " + D.DiagnosticName + " here with NOLINT");
  Action.edit->changes[uriOf(pathOf(File)).uri().str()] = {Edit};
  return Action;
}

Mark &Marker::mark(const Diagnostic &D, const DiagnosticMessage &At,
                   lsp::Diagnostic Shown) {
  Shown.range = locate(At).range;
  Shown.source = "mpi-tidy";
  Shown.message = asUTF8(At.Message);
  // LLVM's JSON for it refers to its strings, and has no room for a code.
  json::Value Whole = cantFail(json::parse(to_string(json::Value(Shown))));
  (*Whole.getAsObject())["code"] = D.DiagnosticName;
  (*Whole.getAsObject())["codeDescription"] =
      json::Object{{"href", uriOf(resourceFolder("../doc/mpi-tidy/checks/" +
                                                 D.DiagnosticName + ".md"))
                                .uri()
                                .str()}};
  return All[pathOf(At.FilePath)].emplace_back(
      Mark{Shown.range.start.line, std::move(Whole)});
}

void Marker::add(const Diagnostic &D) {
  if (Places.textOf(D.Message.FilePath).empty())
    return;
  lsp::Diagnostic Warning, Pointer;
  Warning.severity = D.IsWarningAsError ? lsp::DiagnosticSeverity::Error
                                        : lsp::DiagnosticSeverity::Warning;
  Warning.relatedInformation.emplace();
  Pointer.severity = lsp::DiagnosticSeverity::Information;
  Pointer.relatedInformation = {
      {{locate(D.Message), asUTF8(D.Message.Message)}}};
  std::set<std::string> Marked{realPath(D.Message.FilePath)};
  for (const DiagnosticMessage &Note : D.Notes) {
    if (StringRef(Note.Message).starts_with("expanded from ") ||
        Places.textOf(Note.FilePath).empty())
      continue;
    Warning.relatedInformation->emplace_back(locate(Note),
                                             asUTF8(Note.Message));
    if (Marked.insert(realPath(Note.FilePath)).second)
      mark(D, Note, Pointer);
  }
  Mark &Main = mark(D, D.Message, std::move(Warning));
  if (std::optional<lsp::CodeAction> Fix = repair(D))
    Main.Actions.push_back(std::move(*Fix));
  Main.Actions.push_back(silence(D));
}

Marks mpitidy::markFindings(const Survey &Result, const Documents &Open) {
  Marker M(Result, Open);
  for (const Diagnostic &D : Result.Findings)
    M.add(D);
  return std::move(M.All);
}
