//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Formats.h"
#include "Output/Pages.h"
#include "Output/Places.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace clang::tidy;
using namespace llvm;
using namespace mpitidy;
using clang::tooling::DiagnosticMessage;

static StringRef levelOf(const ClangTidyError &D) {
  if (D.DiagLevel == ClangTidyError::Remark)
    return "note";
  return D.IsWarningAsError || isFailure(D) ? "error" : "warning";
}

/// What GitHub's upload computes for each line, and warns of if it differs: a
/// hash of the next hundred UTF-16 units that are not blank, and how often that
/// hash has occurred.
static std::vector<std::string> hashLines(StringRef Text) {
  static constexpr size_t Window = 100;
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(asUTF8(Text), Units);
  erase_if(Units, [](UTF16 C) { return C == ' ' || C == '\t' || C == '\r'; });
  Units.push_back(0xFFFF);
  std::vector<std::string> Hashes;
  StringMap<unsigned> Occurrences;
  for (size_t Start = 0; Start != Units.size(); ++Start) {
    if (Start && Units[Start - 1] != '\n')
      continue;
    uint64_t Hash = 0;
    for (size_t At = Start; At != Start + Window; ++At)
      Hash = Hash * 37 + (At < Units.size() ? Units[At] : 0);
    const std::string Digits = utohexstr(Hash, /*LowerCase=*/true);
    Hashes.push_back(Digits + ":" + utostr(++Occurrences[Digits]));
  }
  return Hashes;
}

namespace {

class SarifWriter {
public:
  json::Object run(const Diagnostics &All, bool Succeeded);

private:
  json::Object location(const DiagnosticMessage &M);
  json::Object result(const ClangTidyError &D);

  const std::string Root = reportRoot();
  PlaceFinder Places;
  /// How often each fingerprint has been used.
  StringMap<unsigned> Occurrences;
  StringMap<std::vector<std::string>> LineHashes;
};

} // namespace

static std::string encodeUri(StringRef Path) {
  return percentEncode(Path, [](char C) {
    return isAlnum(C) || StringRef("/-._~").contains(C);
  });
}

/// In SARIF, braces would start a placeholder. Brackets make a link only if a
/// parenthesis follows, which a space prevents.
static json::Object message(StringRef Text) {
  std::string Escaped;
  for (const char C : asUTF8(Text)) {
    if (C == '(' && StringRef(Escaped).ends_with("]"))
      Escaped += ' ';
    else if (C == '{' || C == '}')
      Escaped += C;
    Escaped += C;
  }
  return json::Object{{"text", Escaped}};
}

json::Object SarifWriter::location(const DiagnosticMessage &M) {
  json::Object Location{{"message", message(M.Message)}};
  if (const Place P = Places.find(M); P.Line)
    Location["physicalLocation"] = json::Object{
        {"artifactLocation",
         json::Object{{"uri", encodeUri(relativePath(M.FilePath, Root))},
                      {"uriBaseId", "SRCROOT"}}},
        {"region", json::Object{{"startLine", P.Line},
                                {"startColumn", P.Column},
                                {"endLine", P.Line},
                                {"endColumn", P.EndColumn}}}};
  return Location;
}

json::Object SarifWriter::result(const ClangTidyError &D) {
  std::string Print = utohexstr(
      xxh3_64bits(join_items('\n', relativePath(D.Message.FilePath, Root),
                             D.DiagnosticName, Places.find(D.Message).Code)),
      /*LowerCase=*/true);
  Print += ":" + utostr(++Occurrences[Print]);
  json::Object Prints{{"mpiTidy/v1", Print}};
  auto [Hashes, IsNew] = LineHashes.try_emplace(D.Message.FilePath);
  if (IsNew)
    Hashes->second = hashLines(Places.textOf(D.Message.FilePath));
  if (const unsigned Line = Places.find(D.Message).Line;
      Line && Line <= Hashes->second.size())
    Prints["primaryLocationLineHash"] = Hashes->second[Line - 1];

  json::Array Steps;
  for (const DiagnosticMessage &M :
       concat<const DiagnosticMessage>(ArrayRef(D.Message), D.Notes))
    Steps.push_back(json::Object{{"location", location(M)}});
  json::Object Flow{{"threadFlows", json::Array{json::Object{
                                        {"locations", std::move(Steps)}}}}};
  return json::Object{{"ruleId", D.DiagnosticName},
                      {"ruleIndex", find(checkNames(), D.DiagnosticName) -
                                        checkNames().begin()},
                      {"level", levelOf(D)},
                      {"message", message(D.Message.Message)},
                      {"locations", json::Array{location(D.Message)}},
                      {"partialFingerprints", std::move(Prints)},
                      {"codeFlows", json::Array{std::move(Flow)}}};
}

json::Object SarifWriter::run(const Diagnostics &All, bool Succeeded) {
  json::Array Rules;
  for (const StringRef Check : checkNames())
    Rules.push_back(json::Object{
        {"id", Check},
        {"shortDescription", json::Object{{"text", summaryOf(Check)}}},
        {"fullDescription", json::Object{{"text", summaryOf(Check)}}},
        {"help",
         json::Object{{"text", pageOf(Check)}, {"markdown", pageOf(Check)}}}});
  json::Array Results;
  json::Array Notifications;
  for (const ClangTidyError &D : All) {
    if (isFinding(D)) {
      Results.push_back(result(D));
      continue;
    }
    json::Object Notice{{"level", levelOf(D)},
                        {"message", message(D.Message.Message)}};
    if (!D.Message.FilePath.empty())
      Notice["locations"] = json::Array{location(D.Message)};
    Notifications.push_back(std::move(Notice));
  }
  const std::string RootUri =
      "file://" + encodeUri(StringRef(Root).rtrim('/')) + "/";
  return json::Object{
      {"tool",
       json::Object{{"driver", json::Object{{"name", "mpi-tidy"},
                                            {"version", MPI_TIDY_VERSION},
                                            {"rules", std::move(Rules)}}}}},
      {"originalUriBaseIds",
       json::Object{{"SRCROOT", json::Object{{"uri", RootUri}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations",
       json::Array{json::Object{
           {"executionSuccessful", Succeeded},
           {"toolExecutionNotifications", std::move(Notifications)}}}},
      {"results", std::move(Results)}};
}

void mpitidy::printSarif(const Diagnostics &All, bool Succeeded) {
  json::OStream(outs(), /*IndentSize=*/2)
      .value(json::Object{
          {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/os/"
                      "schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", json::Array{SarifWriter().run(All, Succeeded)}}});
  outs() << '\n';
}
