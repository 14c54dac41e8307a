//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Parser.h"
#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Parser/unparse.h"
#include "flang/Support/LangOptions.h"
#include "llvm/ADT/SetVector.h"
#include <set>

using namespace mpitidy;
using namespace mpitidy::fortran;
namespace parser = Fortran::parser;

namespace {

/// A submodule goes by the name of its ancestor, a colon and its own.
struct ModuleFinder {
  // NOLINTBEGIN(readability-identifier-naming)
  template <typename T> bool Pre(const T &) { return true; }
  template <typename T> void Post(const T &) {}
  bool Pre(const parser::ActionStmt &) { return false; }
  bool Pre(const parser::Expr &) { return false; }
  void Post(const parser::UseStmt &Use) {
    Used.insert(Use.moduleName.ToString());
  }
  void Post(const parser::ModuleStmt &Module) {
    Defined.insert(Module.v.ToString());
  }
  void Post(const parser::SubmoduleStmt &Submodule) {
    const auto &[Ancestor, Parent] =
        std::get<parser::ParentIdentifier>(Submodule.t).t;
    Used.insert(Ancestor.ToString() + (Parent ? ":" + Parent->ToString() : ""));
    Defined.insert(Ancestor.ToString() + ":" +
                   std::get<parser::Name>(Submodule.t).ToString());
  }
  // NOLINTEND(readability-identifier-naming)

  std::set<std::string> Used, Defined;
};

} // namespace

Parser::Parser(const Source &Main, llvm::StringRef ResourceFolder)
    : Path(Main.Path) {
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

parser::Program *Parser::parse(const std::string &File,
                               const parser::Options &How) {
  parser::Parsing &P = Parsings.emplace_back(Cooked);
  if (!P.Prescan(File, How) || P.messages().AnyFatalError())
    return nullptr;
  P.Parse(llvm::nulls());
  return P.parseTree() && P.consumedWholeFile() && !P.messages().AnyFatalError()
             ? &*P.parseTree()
             : nullptr;
}

parser::Program *Parser::parseMain() {
  parser::Program *Tree = parse(Path, Options);
  OwnSize = Sources.size();
  return Tree;
}

parser::Program *Parser::parseDeclarations(const std::string &File) {
  parser::Options Plain;
  Plain.features = Options.features;
  return parse(File, Plain);
}

std::vector<std::string> Parser::modules(bool Own) {
  ModuleFinder Finder;
  parser::Walk(std::as_const(*Parsings.front().parseTree()), Finder);
  std::vector<std::string> Names;
  llvm::copy_if(Own ? Finder.Defined : Finder.Used, std::back_inserter(Names),
                [&](const std::string &Name) {
                  return Own || !Finder.Defined.count(Name);
                });
  return Names;
}

std::vector<std::string> Parser::files() const {
  llvm::SetVector<const parser::SourceFile *> Found;
  for (size_t Offset = 1; Offset <= OwnSize; ++Offset)
    if (const parser::SourceFile *File =
            Sources.GetSourceFile(parser::Provenance(Offset));
        File && (Found.empty() || File != Found.back()))
      Found.insert(File);
  std::vector<std::string> Paths{Path};
  for (const parser::SourceFile *File : Found)
    if (!llvm::is_contained(Paths, File->path()))
      Paths.push_back(File->path());
  return Paths;
}

bool Parser::isOwn(parser::CharBlock Text) const {
  return !Text.empty() &&
         Parsings.front().cooked().AsCharBlock().Contains(Text);
}

/// Flang counts in a copy without carriage returns or a byte-order mark.
ir::Location Parser::locate(parser::Provenance Where,
                            const Environment &Outside, std::string &File) {
  const std::optional<parser::SourcePosition> Position =
      Sources.GetSourcePosition(Where);
  if (!Position)
    return {};
  File = Position->sourceFile->path();
  auto [It, IsNew] = LineStarts.try_emplace(File);
  if (IsNew) {
    const llvm::StringRef Text = Outside.Read(File);
    It->second.push_back(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (size_t End = Text.find('\n'); End != llvm::StringRef::npos;
         End = Text.find('\n', End + 1))
      It->second.push_back(End + 1);
  }
  ir::Location L;
  L.Line = std::clamp<size_t>(Position->trueLineNumber, 1, It->second.size());
  L.Column = Position->column;
  L.Offset = It->second[L.Line - 1] + L.Column - 1;
  return L;
}

std::vector<SyntaxError> Parser::errors(const Environment &Outside) {
  parser::Parsing &Main = Parsings.front();
  std::vector<SyntaxError> All;
  auto Add = [&](std::string Text,
                 std::optional<parser::ProvenanceRange> Where) {
    SyntaxError &E = All.emplace_back(SyntaxError{std::move(Text)});
    if (Where)
      E.Offset = locate(Where->start(), Outside, E.File).Offset;
  };
  for (const parser::Message &M : Main.messages().messages())
    if (M.IsFatal())
      Add(M.ToString(), M.GetProvenanceRange(Cooked));
  if (All.empty() && Main.finalRestingPlace())
    Add("cannot parse this statement",
        Cooked.GetProvenanceRange(parser::CharBlock(Main.finalRestingPlace())));
  return All;
}

template <typename Subprogram> static void dropBody(Subprogram &Unit) {
  std::get<parser::ExecutionPart>(Unit.t).v.clear();
  std::get<std::optional<parser::InternalSubprogramPart>>(Unit.t).reset();
}

static void dropBody(parser::CompilerDirective &) {}

/// Returns false for a unit that is no module.
template <typename Unit> static bool reduceToDeclarations(Unit &U) {
  if constexpr (llvm::is_one_of<Unit, parser::Module,
                                parser::Submodule>::value) {
    if (auto &Procedures =
            std::get<std::optional<parser::ModuleSubprogramPart>>(U.t))
      for (parser::ModuleSubprogram &Each : std::get<1>(Procedures->t))
        std::visit([](auto &Held) { dropBody(Held.value()); }, Each.u);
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
  if (!Tree)
    return Result;
  Tree->v.remove_if([](parser::ProgramUnit &Unit) {
    return !std::visit(
        [](auto &Held) { return reduceToDeclarations(Held.value()); }, Unit.u);
  });
  Result.Provides = P.modules(/*Own=*/true);
  Result.Uses = P.modules(/*Own=*/false);
  llvm::raw_string_ostream OS(Result.Declarations);
  parser::Unparse(OS, *Tree, Fortran::common::LangOptions(),
                  parser::Encoding::UTF_8,
                  /*capitalizeKeywords=*/false, /*backslashEscapes=*/false);
  return Result;
}
