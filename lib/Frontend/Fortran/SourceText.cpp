//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SourceText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::fortran;

/// What every compiler reads of a line in free form.
static constexpr size_t FreeColumns = 132;
/// In fixed form, a tab may stand for all that comes before the statement.
static constexpr size_t TabColumns = 6;

ir::Excerpt SourceText::find(ir::LocationId Loc, StringRef Expected) const {
  if (!Loc)
    return {};
  const ir::Location &At = M.Locations[Loc];
  const StringRef File = Outside.Read(M.text(At.File));
  if (!File.substr(At.Offset).starts_with_insensitive(Expected))
    return {};
  const StringRef Line =
      File.slice(File.rfind('\n', At.Offset) + 1, File.find('\n', At.Offset))
          .rtrim();
  const size_t Width =
      Line.size() +
      (Main.IsFixedForm && Line.contains('\t') ? TabColumns - 1 : 0);
  const size_t Limit = Main.IsFixedForm ? Main.FixedColumns : FreeColumns;
  ir::Excerpt Found{Loc, uint32_t(Expected.size())};
  if (Width <= Limit)
    Found.MaxLength = Found.Length + Limit - Width;
  // What lies beyond the last column must not move into the statement.
  else if (Main.IsFixedForm)
    return {};
  else
    Found.MaxLength = Found.Length;
  return Found;
}

bool SourceText::hasConditionals() const {
  return any_of(split(Outside.Read(Main.Path), '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return Line.consume_front("#") && Line.ltrim().starts_with("if");
  });
}

StringRef SourceText::read(ir::Excerpt Part) const {
  const ir::Location &At = M.Locations[Part.Begin];
  return Outside.Read(M.text(At.File)).substr(At.Offset, Part.Length);
}

bool SourceText::isIncluded(ir::LocationId Loc) const {
  return M.text(M.Locations[Loc].File) != Main.Path;
}
