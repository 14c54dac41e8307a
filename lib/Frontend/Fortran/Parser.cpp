//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Parser.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/tools.h"
#include "flang/Parser/unparse.h"
#include "flang/Support/LangOptions.h"
#include "mpi-tidy/Support/Paths.h"

#include "Pruning.h"
#include "mpi-tidy/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
namespace parser = Fortran::parser;

template <typename Subprogram> static void dropBody(Subprogram &Unit) {
  std::get<parser::ExecutionPart>(Unit.t).v.clear();
  std::get<std::optional<parser::InternalSubprogramPart>>(Unit.t).reset();
}
static void dropBody(parser::CompilerDirective &) {}

namespace {

/// A submodule goes by the name of its ancestor, a colon and its own.
struct ModuleFinder {
  // NOLINTBEGIN(readability-identifier-naming)
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  bool Pre(const parser::ActionStmt &) { return false; }
  bool Pre(const parser::Expr &) { return false; }
  void Post(const parser::UseStmt &Use) {
    Used.emplace(Use.moduleName.ToString(), Use.moduleName.source);
  }
  void Post(const parser::ModuleStmt &Module) {
    Defined.emplace(Module.v.ToString(), Module.v.source);
  }
  void Post(const parser::SubmoduleStmt &Submodule) {
    const auto &[Ancestor, Parent] =
        std::get<parser::ParentIdentifier>(Submodule.t).t;
    Used.emplace(Ancestor.ToString() + (Parent ? ":" + Parent->ToString() : ""),
                 Ancestor.source);
    Defined.emplace(Ancestor.ToString() + ":" +
                        std::get<parser::Name>(Submodule.t).ToString(),
                    Ancestor.source);
  }
  // NOLINTEND(readability-identifier-naming)

  std::map<std::string, parser::CharBlock> Used, Defined;
};

template <typename Unit>
constexpr bool IsProcedure =
    llvm::is_one_of<Unit, parser::MainProgram, parser::FunctionSubprogram,
                    parser::SubroutineSubprogram,
                    parser::SeparateModuleSubprogram>::value;

/// Finds the statements that Flang has skipped to get past a syntax error.
struct DamageFinder {
  // NOLINTBEGIN(readability-identifier-naming)
  template <typename T> bool Pre(T &Node) {
    if constexpr (IsProcedure<T>)
      Open.push_back(false);
    return true;
  }
  template <typename T> void Post(T &Node) {
    if constexpr (IsProcedure<T>)
      if (Open.pop_back_val())
        repair(Node);
  }
  void Post(parser::ErrorRecovery &) {
    ++NumErrors;
    Open.back() = true;
  }
  bool Pre(parser::Expr &) { return false; }

  // NOLINTEND(readability-identifier-naming)

  template <typename Unit> void repair(Unit &U) {
    dropBody(U);
    Damaged.insert(std::get<4>(U.t).source.begin());
  }

  std::set<const char *> &Damaged;
  /// Whether the file, and each procedure that is being walked, has an error.
  llvm::SmallVector<bool> Open{false};
  unsigned NumErrors = 0;
};

} // namespace

Parser::Parser(const Source &Main, llvm::StringRef ResourceFolder)
    : Path(Main.Path), Directory(Main.Directory), UsesOpenMP(Main.UsesOpenMP),
      Unsaved(Main.Unsaved) {
  Options.isFixedForm = Main.IsFixedForm;
  Options.fixedFormColumns = Main.FixedColumns;
  Options.predefinitions = Main.Macros;
  // Our mpif.h comes before that of any installed MPI.
  Options.searchDirectories = {ResourceFolder.str()};
  llvm::append_range(Options.searchDirectories, Main.IncludeFolders);
  using Feature = Fortran::common::LanguageFeature;
  Options.features.Enable(Feature::BackslashEscapes, Main.AllowsBackslashes);
  Options.features.Enable(Feature::DefaultSave, Main.SavesLocals);
  for (const Feature Extension :
       {Feature::LogicalAbbreviations, Feature::XOROperator,
        Feature::OldStyleParameter})
    Options.features.Enable(Extension, false);
}

static parser::Program *finishParse(parser::Parsing &P) {
  P.Parse(llvm::nulls());
  return P.parseTree() && P.consumedWholeFile() ? &*P.parseTree() : nullptr;
}

/// Flang keeps the lines behind "!$" only together with the directives, which
/// are comments to us. It has joined each to one line by now.
static std::vector<Parser::Directive> takeDirectives(llvm::StringRef Cooked) {
  std::vector<Parser::Directive> Found;
  for (const llvm::StringRef Line : llvm::split(Cooked, '\n')) {
    llvm::StringRef Rest = Line.ltrim();
    const char *Start = Rest.data();
    if (!Rest.consume_front("!$omp"))
      continue;
    Found.push_back({Start, Rest.lower()});
    llvm::erase(Found.back().Text, ' ');
    std::fill_n(const_cast<char *>(Line.data()), Line.size(), ' ');
  }
  return Found;
}

parser::Program *Parser::parseMain() {
  parser::Options How = Options;
  How.features.Enable(Fortran::common::LanguageFeature::OpenMP, UsesOpenMP);
  prescan(Path, How);
  if (Unsaved && llvm::any_of(Files, [this](const std::string &File) {
        return Unsaved->isUnsaved(File);
      }))
    prescanUnsaved(How);
  parser::Parsing &P = Parsings.front();

  if (IsComplete && UsesOpenMP)
    Directives = takeDirectives(cookedText());
  if (IsComplete && Files.size() > 1)
    pruneDeclarations(
        {const_cast<char *>(cookedText().data()), cookedText().size()});
  parser::Program *Tree = IsComplete ? finishParse(P) : nullptr;
  if (!Tree || !P.messages().AnyFatalError())
    return Tree;
  DamageFinder Finder{Damaged};
  parser::Walk(*Tree, Finder);
  // An error that has left no mark may be anywhere.
  return Finder.Open.front() || !Finder.NumErrors ? nullptr : Tree;
}

/// Ends the declarations of a source that may have such directives.
static constexpr llvm::StringLiteral ThreadPrivateMark = "! threadprivate\n";

/// The flags that a module is read with need not be those that it is built
/// with, so directives count even as comments.
bool Parser::mayDeclareThreadPrivate() const {
  return llvm::any_of(Contents, [](llvm::StringRef Text) {
    return Text.contains_insensitive("threadprivate");
  });
}

parser::Program *Parser::parseDeclarations(const std::string &File) {
  parser::Options Plain;
  Plain.features = Options.features;
  parser::Parsing &P = Parsings.emplace_back(Cooked);
  const parser::SourceFile *Read = P.Prescan(File, Plain);
  if (!Read)
    return nullptr;
  ImportsThreadPrivate |=
      llvm::StringRef(Read->content().data(), Read->content().size())
          .ends_with(ThreadPrivateMark);
  parser::Program *Tree = finishParse(P);
  return P.messages().AnyFatalError() ? nullptr : Tree;
}

std::map<std::string, parser::CharBlock> Parser::modules(bool Own) {
  ModuleFinder Finder;
  parser::Walk(std::as_const(*Parsings.front().parseTree()), Finder);
  for (const std::string &Name : llvm::make_first_range(Finder.Defined))
    Finder.Used.erase(Name);
  return Own ? Finder.Defined : Finder.Used;
}

llvm::StringSet<> Parser::macros() const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Parsings.front().EmitPreprocessorMacros(OS);
  llvm::StringSet<> Names;
  for (llvm::StringRef Line : llvm::split(Text, '\n'))
    if (Line.consume_front("#define "))
      Names.insert(Line.take_front(Line.find_first_of(" (")));
  return Names;
}

llvm::StringRef Parser::cookedText() const {
  const parser::CharBlock Text = Parsings.front().cooked().AsCharBlock();
  return {Text.begin(), Text.size()};
}

std::string Parser::originalOf(const std::string &File) const {
  const auto It =
      Originals.empty() ? Originals.end() : Originals.find(absolutePath(File));
  return It == Originals.end() ? File : It->second;
}

/// Flang reads only from disk, so it is given a folder with copies.
void Parser::prescanUnsaved(parser::Options How) {
  llvm::SmallString<128> Folder;
  if (llvm::sys::fs::createUniqueDirectory("mpi-tidy", Folder))
    llvm::report_fatal_error(
        "cannot create a temporary folder; set TMPDIR to another",
        /*gen_crash_diag=*/false);
  const llvm::StringRef Home = llvm::sys::path::parent_path(Path);
  auto CopyOf = [&](llvm::StringRef File) {
    return absolutePath(isWithin(File, Home)
                            ? relativePath(File, Home)
                            : llvm::sys::path::filename(File).str(),
                        Folder);
  };
  for (const std::string &File : Files) {
    const std::string Copy = CopyOf(absolutePath(File));
    const auto Text = Unsaved->getBufferForFile(File);
    if (Text &&
        !llvm::sys::fs::create_directories(
            llvm::sys::path::parent_path(Copy)) &&
        !llvm::errorToBool(replaceFile(Copy, (*Text)->getBuffer())))
      Originals[Copy] = File;
  }
  How.searchDirectories.insert(How.searchDirectories.begin(), Home.str());
  Sources.ClearSearchPath();
  Parsings.clear();
  prescan(CopyOf(Path), How);
  llvm::consumeError(
      llvm::errorCodeToError(llvm::sys::fs::remove_directories(Folder)));
}

void Parser::prescan(const std::string &Main, const parser::Options &How) {
  const size_t First = Sources.size() + 1;
  parser::Parsing &P = Parsings.emplace_back(Cooked);
  IsComplete = P.Prescan(Main, How) && !P.messages().AnyFatalError();
  Files = {Path};
  for (size_t At = First; At <= Sources.size(); ++At) {
    const parser::SourceFile *File =
        Sources.GetSourceFile(parser::Provenance(At));
    if (!File)
      continue;
    Contents.emplace_back(File->content().data(), File->content().size());
    if (std::string Name = originalOf(File->path());
        !llvm::is_contained(Files, Name))
      Files.push_back(std::move(Name));
    // A file has one stretch, but its macros' expansions count as part of it.
    const size_t Last = At + std::max<size_t>(File->bytes(), 1) - 1;
    if (size_t Offset = 0;
        Last <= Sources.size() &&
        Sources.GetSourceFile(parser::Provenance(Last), &Offset) == File &&
        Offset == Last - At)
      At = Last;
  }
}

bool Parser::isOwn(parser::CharBlock Text) const {
  return !Text.empty() &&
         Parsings.front().cooked().AsCharBlock().Contains(Text);
}

/// Flang counts in a copy without carriage returns or a byte-order mark.
Parser::Place Parser::locateLine(const std::string &File, int Line, int Column,
                                 const Environment &Outside) {
  auto [It, IsNew] = LineStarts.try_emplace(File);
  if (IsNew) {
    const llvm::StringRef Text = Outside.Read(File);
    It->second.push_back(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (size_t End = Text.find('\n'); End != llvm::StringRef::npos;
         End = Text.find('\n', End + 1))
      It->second.push_back(End + 1);
  }
  ir::Location L;
  L.Line = std::clamp<size_t>(Line, 1, It->second.size());
  L.Column = Column;
  L.Offset = It->second[L.Line - 1] + L.Column - 1;
  // A template's line may be shorter than what it has produced.
  if (L.Line < It->second.size() && L.Offset >= It->second[L.Line]) {
    L.Offset = It->second[L.Line - 1];
    L.Column = 1;
  }
  return {File, L};
}

Parser::Place Parser::locate(parser::Provenance Where,
                             const Environment &Outside) {
  const auto Position = Sources.GetSourcePosition(Where);
  return Position
             ? locateLine(originalOf(Position->sourceFile->path()),
                          Position->trueLineNumber, Position->column, Outside)
             : Place();
}

Parser::Place Parser::locateOrigin(parser::Provenance Where,
                                   const Environment &Outside) {
  const auto Position = Sources.GetSourcePosition(Where);
  if (!Position || *Position->path == Position->sourceFile->path())
    return {};
  // Flang has put a relative name into the folder of the generated file, but
  // the generator ran where the compiler does.
  llvm::StringRef Name = *Position->path;
  const std::string Beside = absolutePath(Name);
  Name.consume_front(
      (llvm::sys::path::parent_path(Position->sourceFile->path()) + "/").str());
  for (const std::string &File : {absolutePath(Name, Directory), Beside})
    if (!Outside.Read(File).empty())
      return locateLine(File, Position->line, Position->column, Outside);
  return {};
}

std::vector<SyntaxError> Parser::errors(const Environment &Outside) {
  parser::Parsing &Main = Parsings.front();
  std::vector<SyntaxError> All;
  auto Add = [&](std::string Text,
                 std::optional<parser::ProvenanceRange> Where) {
    SyntaxError &E = All.emplace_back(SyntaxError{std::move(Text)});
    const Place At = Where ? locate(Where->start(), Outside) : Place();
    E.File = At.File;
    E.Offset = At.Where.Offset;
  };
  for (const parser::Message &M : Main.messages().messages())
    if (M.IsFatal())
      Add(M.ToString(), M.GetProvenanceRange(Cooked));
  if (All.empty() && Main.finalRestingPlace() &&
      !(Main.parseTree() && Main.consumedWholeFile()))
    Add("cannot parse this statement",
        Cooked.GetProvenanceRange(parser::CharBlock(Main.finalRestingPlace())));
  return All;
}

namespace {

/// Finds what decides whether the declarations of a module need its imports.
struct NameFinder {
  // NOLINTBEGIN(readability-identifier-naming)
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  bool Pre(const parser::UseStmt &) { return false; }
  void Post(const parser::Name &Name) { Names.insert(Name.ToString()); }
  void Post(const parser::PrefixSpec::Module &) { HasSubmodules = true; }
  void Post(const parser::AccessStmt &Access) {
    IsPrivate |= std::get<0>(Access.t).v == parser::AccessSpec::Kind::Private &&
                 std::get<1>(Access.t).empty();
  }
  // NOLINTEND(readability-identifier-naming)

  llvm::StringSet<> Names;
  bool IsPrivate = false, HasSubmodules = false;
};

} // namespace

/// Drops the imports that only the bodies needed. Each one that stays costs
/// every user of the module a parse of another.
template <typename Unit> static void dropUnusedImports(Unit &U) {
  NameFinder Found;
  parser::Walk(std::as_const(U), Found);
  if (std::is_same_v<Unit, parser::Module> &&
      (!Found.IsPrivate || Found.HasSubmodules))
    return;
  auto IsUnused = [&](const parser::Only &Each) {
    const auto *Renamed = parser::Unwrap<parser::Rename::Names>(Each);
    const auto *Name =
        Renamed ? &std::get<0>(Renamed->t) : parser::Unwrap<parser::Name>(Each);
    return Name && !Found.Names.contains(Name->ToString());
  };
  using Use = parser::Statement<Fortran::common::Indirection<parser::UseStmt>>;
  std::get<std::list<Use>>(std::get<parser::SpecificationPart>(U.t).t)
      .remove_if([&](const Use &Each) {
        const auto *Only =
            std::get_if<std::list<parser::Only>>(&Each.statement.value().u);
        return Only && llvm::all_of(*Only, IsUnused);
      });
}
static void dropUnusedImports(parser::CompilerDirective &) {}

/// Returns false for a unit that is no module.
template <typename Unit> static bool reduceToDeclarations(Unit &U) {
  if constexpr (llvm::is_one_of<Unit, parser::Module,
                                parser::Submodule>::value) {
    if (auto &Procedures =
            std::get<std::optional<parser::ModuleSubprogramPart>>(U.t))
      for (parser::ModuleSubprogram &Each : std::get<1>(Procedures->t))
        std::visit(
            [](auto &Held) {
              dropBody(Held.value());
              dropUnusedImports(Held.value());
            },
            Each.u);
    if constexpr (std::is_same_v<Unit, parser::Module>)
      dropUnusedImports(U);
    return true;
  }
  return false;
}

Interface fortran::readInterface(const Source &S,
                                 llvm::StringRef ResourceFolder) {
  Parser P(S, ResourceFolder);
  parser::Program *Tree = P.parseMain();
  Interface Result;
  Result.Files = P.files();
  Result.IsComplete = P.isComplete();
  if (!Tree)
    return Result;
  Tree->v.remove_if([](parser::ProgramUnit &Unit) {
    return !std::visit(
        [](auto &Held) { return reduceToDeclarations(Held.value()); }, Unit.u);
  });
  for (const auto &[Name, Where] : P.modules(/*Own=*/true))
    Result.Provides.push_back(Name);
  for (const auto &[Name, Where] : P.modules(/*Own=*/false))
    Result.Uses.push_back(Name);
  llvm::raw_string_ostream OS(Result.Declarations);
  parser::Unparse(OS, *Tree, Fortran::common::LangOptions(),
                  parser::Encoding::UTF_8,
                  /*capitalizeKeywords=*/false, /*backslashEscapes=*/false);
  if (!Result.Declarations.empty() && P.mayDeclareThreadPrivate())
    OS << ThreadPrivateMark;
  return Result;
}
