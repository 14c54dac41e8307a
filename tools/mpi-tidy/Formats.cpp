//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formats.h"
#include "Pages.h"
#include "clang-tidy/ClangTidy.h"
#include "mpi-tidy/Engine/Analysis.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"

using namespace clang::tidy;
using namespace llvm;
using namespace mpitidy;
using clang::tooling::DiagnosticMessage;

void mpitidy::printText(const Diagnostics &All, const ClangTidyOptions &Options,
                        bool Fix) {
  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), Options));
  unsigned WarningsAsErrors = 0;
  handleErrors(All, Context, Fix ? FB_Fix : FB_NoFix, WarningsAsErrors,
               vfs::createPhysicalFileSystem());
}

Error mpitidy::exportFixes(StringRef Path, StringRef MainFile,
                           const Diagnostics &All) {
  std::error_code Problem;
  raw_fd_ostream OS(Path, Problem);
  if (!Problem) {
    exportReplacements(MainFile, All, OS);
    OS.flush();
    Problem = OS.error();
    OS.clear_error();
  }
  return Problem ? createFileError(Path, Problem) : Error::success();
}

/// Reports name files from the root of the repository, where services look
/// them up, or else from the working directory.
static std::string findRoot() {
  const std::string Here = absolutePath(".");
  return repositoryOf(Here).value_or(Here);
}

static std::string percentEncode(StringRef Text,
                                 function_ref<bool(char)> IsSafe) {
  std::string Encoded;
  for (const char C : Text)
    Encoded += IsSafe(C) ? std::string(1, C) : "%" + toHex(StringRef(&C, 1));
  return Encoded;
}

static StringRef levelOf(const ClangTidyError &D) {
  return D.IsWarningAsError || isFailure(D) ? "error" : "warning";
}

void mpitidy::printGitHub(const Diagnostics &All) {
  auto Escape = [](StringRef Text, StringRef Special) {
    return percentEncode(asUTF8(Text),
                         [&](char C) { return !Special.contains(C); });
  };
  const std::string Root = findRoot();
  PlaceFinder Places;
  for (const ClangTidyError &D : All) {
    std::string Text = D.Message.Message;
    for (const DiagnosticMessage &Note : D.Notes)
      Text += formatv("\n{0}:{1}: note: {2}", relativePath(Note.FilePath, Root),
                      Places.find(Note).Line, Note.Message);
    outs() << "::" << levelOf(D) << ' ';
    if (const Place P = Places.find(D.Message); P.Line)
      outs() << "file="
             << Escape(relativePath(D.Message.FilePath, Root), "%\r\n:,")
             << ",line=" << P.Line << ",col=" << P.Column << ',';
    outs() << "title=" << D.DiagnosticName << "::" << Escape(Text, "%\r\n")
           << '\n';
  }
}

namespace {

class SarifWriter {
public:
  json::Object run(const Diagnostics &All, bool Succeeded);

private:
  json::Object location(const DiagnosticMessage &M);
  json::Object result(const ClangTidyError &D);

  const std::string Root = findRoot();
  PlaceFinder Places;
  /// How often each fingerprint has been used.
  StringMap<unsigned> Occurrences;
};

} // namespace

static std::string encodeUri(StringRef Path) {
  return percentEncode(Path, [](char C) {
    return isAlnum(C) || StringRef("/-._~").contains(C);
  });
}

/// In SARIF, brackets would start a link and braces a placeholder.
static json::Object message(StringRef Text) {
  std::string Escaped;
  for (const char C : asUTF8(Text)) {
    if (StringRef("[]\\").contains(C))
      Escaped += '\\';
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
        {"region",
         json::Object{{"startLine", P.Line}, {"startColumn", P.Column}}}};
  return Location;
}

json::Object SarifWriter::result(const ClangTidyError &D) {
  std::string Print = utohexstr(
      xxh3_64bits(join_items('\n', relativePath(D.Message.FilePath, Root),
                             D.DiagnosticName, Places.find(D.Message).Code)),
      /*LowerCase=*/true);
  Print += ":" + utostr(++Occurrences[Print]);
  json::Array Steps;
  for (const DiagnosticMessage &M :
       concat<const DiagnosticMessage>(ArrayRef(D.Message), D.Notes))
    Steps.push_back(json::Object{{"location", location(M)}});
  json::Object Flow{{"threadFlows", json::Array{json::Object{
                                        {"locations", std::move(Steps)}}}}};
  return json::Object{
      {"ruleId", D.DiagnosticName},
      {"ruleIndex",
       find(checkNames(), D.DiagnosticName) - checkNames().begin()},
      {"level", levelOf(D)},
      {"message", message(D.Message.Message)},
      {"locations", json::Array{location(D.Message)}},
      {"partialFingerprints", json::Object{{"mpiTidy/v1", Print}}},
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
    if (isFinding(D))
      Results.push_back(result(D));
    else
      Notifications.push_back(
          json::Object{{"level", levelOf(D)},
                       {"message", message(D.Message.Message)},
                       {"locations", json::Array{location(D.Message)}}});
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
