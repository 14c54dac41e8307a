//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Baseline.h"
#include "Output/Places.h"
#include "mpi-tidy/Support/Files.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace clang::tidy;
using namespace llvm;
using namespace mpitidy;

static constexpr StringLiteral VersionKey = "mpi-tidy-baseline";
static constexpr int64_t Version = 1;

namespace mpitidy {
// In this namespace so that llvm::json finds it.
static bool fromJSON(const json::Value &V, Baseline::Entry &E, json::Path P) {
  json::ObjectMapper Fields(V, P);
  return Fields && Fields.map("file", E.File) && Fields.map("check", E.Check) &&
         Fields.map("code", E.Code) && Fields.mapOptional("context", E.Context);
}
} // namespace mpitidy

static std::string folderOf(StringRef Path) {
  return sys::path::parent_path(absolutePath(Path)).str();
}

static Baseline::Entry describe(const ClangTidyError &D,
                                const clang::tooling::DiagnosticMessage &At,
                                StringRef Folder, PlaceFinder &Places) {
  const Place P = Places.find(At);
  return {asUTF8(relativePath(At.FilePath, Folder)), D.DiagnosticName, P.Code,
          P.Context, asUTF8(D.Message.Message)};
}

Expected<Baseline> Baseline::read(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read the baseline '" + Path +
                             "': " + Buffer.getError().message());
  return parse((*Buffer)->getBuffer(), Path);
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Path) {
  auto Invalid = [&](const Twine &Why) {
    return createStringError("'" + Path + "' is not a baseline: " + Why);
  };

  Text.consume_front("\xEF\xBB\xBF");
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return Invalid(toString(Document.takeError()));

  json::Path::Root Root("baseline");
  json::ObjectMapper Fields(*Document, Root);
  int64_t Found = 0;
  if (!Fields || !Fields.map(VersionKey, Found))
    return Invalid(toString(Root.getError()));
  if (Found != Version)
    return createStringError(
        "the baseline '" + Path + "' has format " + Twine(Found) +
        ", but this mpi-tidy reads format " + Twine(Version));
  Baseline B;
  B.Folder = folderOf(Path);
  if (!Fields.map("findings", B.Entries))
    return Invalid(toString(Root.getError()));
  return B;
}

Error Baseline::verifyReplaceable(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return Error::success();
  if (!sys::fs::is_regular_file(Status))
    return createStringError("the baseline '" + Path + "' is not a file");
  if (Status.getSize() == 0)
    return Error::success();
  if (Error Problem = read(Path).takeError())
    return createStringError(toString(std::move(Problem)) +
                             "; delete it to write a new one");
  return Error::success();
}

Error Baseline::write(StringRef Path, const Diagnostics &All) {
  PlaceFinder Places;
  std::vector<Entry> Entries;
  for (const ClangTidyError &D : make_filter_range(All, isFinding))
    Entries.push_back(describe(D, D.Message, folderOf(Path), Places));
  sort(Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.File, A.Check, A.Code, A.Context, A.Message) <
           std::tie(B.File, B.Check, B.Code, B.Context, B.Message);
  });
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute(VersionKey, Version);
    J.attributeArray("findings", [&] {
      for (const Entry &E : Entries)
        J.object([&] {
          J.attribute("file", E.File);
          J.attribute("check", E.Check);
          J.attribute("code", E.Code);
          J.attribute("context", E.Context);
          J.attribute("message", E.Message);
        });
    });
  });
  OS << '\n';
  return replaceFile(Path, Text);
}

unsigned Baseline::hide(Diagnostics &All, vfs::FileSystem &Files) const {
  std::map<std::tuple<StringRef, StringRef, StringRef>, std::vector<StringRef>>
      Unused;
  for (const Entry &E : Entries)
    Unused[{E.File, E.Check, E.Code}].push_back(E.Context);

  const size_t Before = All.size();
  PlaceFinder Places(Files);
  // Of two equal lines, the one among its old neighbours is the known one.
  for (const bool NeedsContext : {true, false}) {
    auto IsKnown = [&](const Entry &E) {
      auto It = Unused.find({E.File, E.Check, E.Code});
      if (It == Unused.end())
        return false;
      std::vector<StringRef> &Contexts = It->second;
      auto Match = NeedsContext ? find(Contexts, E.Context) : Contexts.begin();
      if (Match == Contexts.end())
        return false;
      Contexts.erase(Match);
      return true;
    };
    erase_if(All, [&](const Diagnostic &D) {
      return any_of(concat<const clang::tooling::DiagnosticMessage>(
                        ArrayRef(D.Message), D.FormerPlaces),
                    [&](const auto &At) {
                      return IsKnown(describe(D, At, Folder, Places));
                    });
    });
  }
  return Before - All.size();
}
