//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the MPI calls that the preprocessor has left out.
///
//===----------------------------------------------------------------------===//

#include "Reader.h"
#include "mpi-tidy/Frontend/Directives.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using llvm::StringRef;

/// The name of the MPI routine that \p Line calls, if any.
static StringRef routineCalledIn(StringRef Line, bool IsFixedForm) {
  if (IsFixedForm &&
      (Line.starts_with_insensitive("c") || Line.starts_with("*")))
    return "";
  Line = Line.split('!').first;
  const StringRef Name =
      Line.substr(Line.find_insensitive("call "))
          .substr(5)
          .ltrim()
          .take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
  return fortran::findRoutine(Name.lower()) ? Name : "";
}

void Reader::noteHiddenCalls() {
  std::set<std::pair<std::string, unsigned>> Live;
  const StringRef Cooked = Source.cookedText();
  for (size_t At = Cooked.find("mpi_"); At != StringRef::npos;
       At = Cooked.find("mpi_", At + 1)) {
    if (const auto Range = Source.Cooked.GetProvenanceRange(
            parser::CharBlock(Cooked.data() + At, 1))) {
      const Parser::Place Seen = Source.locate(Range->start(), Outside);
      Live.emplace(Seen.File, Seen.Where.Line);
    }
  }
  const llvm::StringSet<> Macros = Source.macros();
  auto IsDefined = [&](StringRef Name) { return Macros.contains(Name); };
  for (const std::string &File : Source.files()) {
    const StringRef Text = Outside.Read(File);
    if (!Text.contains('#'))
      continue;
    const Conditionals Branches(Text);
    ir::Location L;
    for (const StringRef Line : llvm::split(Text, '\n')) {
      ++L.Line;
      const StringRef Name = routineCalledIn(Line, Settings.IsFixedForm);
      if (Name.empty() || Live.count({File, L.Line}))
        continue;
      L.Offset = Name.begin() - Text.begin();
      L.Column = Name.begin() - Line.begin() + 1;
      const StringRef Macro = Branches.missingMacro(L.Offset, IsDefined);
      if (!Macro.empty())
        M.Gaps.push_back(
            {GapKind::Macro, location(Parser::Place{File, L}), Macro.str()});
    }
  }
}
