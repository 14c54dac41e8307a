//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Replay.h"
#include "Project/Languages.h"
#include "Scan/Collector.h"
#include "mpi-tidy/Support/Paths.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace mpitidy;

namespace {

/// Rebuilds just enough of one unit's source manager, macro expansions
/// included, for NOLINT, the header filter and the notes about macros to work.
class Stage {
public:
  Stage(uint32_t Unit, const ir::Module &M, ArrayRef<const CompileJob *> Jobs,
        IntrusiveRefCntPtr<UnsavedFiles> Disk);

  bool isEnabled(StringRef Check) const {
    return Sink.Context.isCheckEnabled(Check);
  }
  void report(const Finding &F);
  Diagnostics finish();

private:
  bool isSilencedAt(StringRef Check, SourceLocation Loc);
  FileID open(StringRef Path, bool IsSystem, bool IsSource = false);
  SourceLocation place(ir::LocationId Id);

  const uint32_t Unit;
  const ir::Module &M;
  const ArrayRef<const CompileJob *> Jobs;
  const LangOptions Language;
  Collector Sink;
  FileManager Files;
  SourceManager Sources;
  llvm::DenseMap<const FileEntry *, FileID> Opened;
  Diagnostics All;
};

} // namespace

Stage::Stage(uint32_t Unit, const ir::Module &M,
             ArrayRef<const CompileJob *> Jobs,
             IntrusiveRefCntPtr<UnsavedFiles> Disk)
    : Unit(Unit), M(M), Jobs(Jobs), Sink(Jobs[Unit]->Options),
      Files({Jobs[Unit]->Command.Directory}, std::move(Disk)),
      Sources(*Sink.Engine, Files) {
  const tooling::CompileCommand &Command = Jobs[Unit]->Command;
  Sources.setMainFileID(open(Command.Filename, /*IsSystem=*/false));
  Sink.Context.setSourceManager(&Sources);
  Sink.Context.setCurrentFile(Command.Filename);
  Sink.Context.setCurrentBuildDirectory(Command.Directory);
  Sink.Consumer.BeginSourceFile(Language, nullptr);
}

FileID Stage::open(StringRef Path, bool IsSystem, bool IsSource) {
  const OptionalFileEntryRef Entry = Files.getOptionalFileRef(Path);
  if (!Entry)
    return {};
  FileID &Id = Opened[&Entry->getFileEntry()];
  // clang-tidy takes a file that nothing includes for the main one.
  const FileID Main = Sources.getMainFileID();
  if (Id.isInvalid())
    Id = Sources.createFileID(*Entry,
                              Main.isValid() && !IsSource
                                  ? Sources.getLocForStartOfFile(Main)
                                  : SourceLocation(),
                              IsSystem ? SrcMgr::C_System : SrcMgr::C_User);
  return Id;
}

SourceLocation Stage::place(ir::LocationId Id) {
  if (!Id)
    return {};
  const ir::Location &L = M.Locations[Id];
  if (L.Spelling) {
    const SourceLocation Spelling = place(L.Spelling);
    const SourceLocation Use = place(L.Expansion);
    if (Spelling.isInvalid() || Use.isInvalid())
      return Use;
    return L.IsMacroArgument
               ? Sources.createMacroArgExpansionLoc(Spelling, Use, 1)
               : Sources.createExpansionLoc(Spelling, Use, Use, 1);
  }
  const StringRef Name = M.text(L.File);
  if (L.Token)
    return Sources.getLocForStartOfFile(Sources.createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(M.text(L.Token), Name)));
  const uint32_t Owner = M.unitOf(Id);
  const FileID File =
      open(Owner == Unit ? Name.str()
                         : absolutePath(Name, Jobs[Owner]->Command.Directory),
           L.IsInSystemHeader, /*IsSource=*/L.Generated);
  // The file may have changed since it was parsed.
  return File.isValid()
             ? Sources.getComposedLoc(
                   File, std::min(L.Offset, Sources.getFileIDSize(File)))
             : SourceLocation();
}

bool Stage::isSilencedAt(StringRef Check, SourceLocation Loc) {
  const unsigned Before = Sink.Context.getStats().ErrorsIgnoredNOLINT;
  Sink.Context.diag(Check, Loc, "");
  Sink.Consumer.take();
  return Sink.Context.getStats().ErrorsIgnoredNOLINT != Before;
}

void Stage::report(const Finding &F) {
  std::vector<ir::LocationId> Before = F.FormerPlaces;
  Before.push_back(M.Locations[F.Warning.Loc].Generated);
  for (const ir::LocationId Id : F.FormerPlaces)
    Before.push_back(M.Locations[Id].Generated);
  std::vector<tooling::DiagnosticMessage> FormerPlaces;
  for (const ir::LocationId Id : Before) {
    const SourceLocation Loc = place(Id);
    if (Loc.isInvalid())
      continue;
    if (isSilencedAt(F.Check, Loc))
      return;
    FormerPlaces.emplace_back("", Sources, Sources.getFileLoc(Loc));
  }

  const Frontend &Speaker = *frontendFor(Jobs[Unit]->Command);
  std::string Code;
  for (const Message &Said :
       llvm::concat<const Message>(ArrayRef(F.Warning), F.Notes))
    if (const SourceLocation Loc = place(Said.Loc); Loc.isValid())
      Code += Sources.getBufferData(Sources.getFileID(Sources.getFileLoc(Loc)))
                  .substr(Sources.getFileOffset(Sources.getFileLoc(Loc)))
                  .split('\n')
                  .first;
  auto Say = [&](const Message &Said, DiagnosticIDs::Level Level,
                 ArrayRef<FixItHint> Hints) {
    const SourceLocation Loc = place(Said.Loc);
    (Loc.isValid() ? Sink.Context.diag(F.Check, Loc, "%0", Level)
                   : Sink.Context.diag(F.Check, "%0", Level))
        << Speaker.reword(Said.Text, Code) << Hints;
  };
  SmallVector<FixItHint> Hints;
  for (const Fix &Cure : F.Fixes)
    if (const SourceLocation Begin = place(Cure.Old.Begin); Begin.isValid())
      Hints.push_back(FixItHint::CreateReplacement(
          CharSourceRange::getCharRange(
              Begin, Begin.getLocWithOffset(Cure.Old.Length)),
          Cure.New));
  Say(F.Warning, DiagnosticIDs::Warning, Hints);
  for (const Message &Note : F.Notes)
    Say(Note, DiagnosticIDs::Note, {});
  for (tidy::ClangTidyError &D : Sink.Consumer.take()) {
    All.emplace_back(std::move(D)).FormerPlaces = FormerPlaces;
    All.back().Language = &Speaker;
  }
}

Diagnostics Stage::finish() {
  Sink.Consumer.EndSourceFile();

  makeAbsolute(All, Jobs[Unit]->Command.Directory);
  return std::move(All);
}

Diagnostics mpitidy::replay(ArrayRef<Finding> Findings, const ir::Module &M,
                            ArrayRef<const CompileJob *> Jobs,
                            const IntrusiveRefCntPtr<UnsavedFiles> &Files) {
  std::map<uint32_t, std::vector<const Finding *>> ByUnit;
  for (const Finding &F : Findings)
    ByUnit[M.unitOf(F.Warning.Loc)].push_back(&F);
  std::vector<Diagnostics> Units;
  for (const auto &[Unit, Own] : ByUnit) {
    Stage S(Unit, M, Jobs, Files);
    for (const Finding *F : Own)
      if (S.isEnabled(F->Check))
        S.report(*F);
    Units.push_back(S.finish());
  }
  return merge(Units);
}
