//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "mpi-tidy/Model/Datatypes.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::julia;

ir::LocationId UnitLowering::location(const Node &N) {
  if (!N.File)
    return 0;
  ir::LocationId &Id = Locations[&N];
  if (Id)
    return Id;
  std::vector<uint32_t> &Starts = LineStarts[N.File];
  if (Starts.empty())
    for (size_t At = 0; At || Starts.empty();
         At = N.File->Text.find('\n', At) + 1)
      Starts.push_back(At);
  const unsigned Line = upper_bound(Starts, N.Begin) - Starts.begin();
  M.Locations.push_back(
      {text(N.File->Path), N.Begin, Line, N.Begin - Starts[Line - 1] + 1});
  return Id = M.Locations.size() - 1;
}

ir::TextId UnitLowering::spelling(const Node &N) {
  const StringRef Text = N.spelling();
  return Text.size() <= caps::MaxSpelling && !Text.contains('\n') ? text(Text)
                                                                  : 0;
}

Operand UnitLowering::reserveFunction() {
  M.Functions.emplace_back();
  return {Operand::Function, int64_t(M.Functions.size() - 1)};
}

Operand UnitLowering::function(const Method &Code) {
  Operand &Id = Functions[&Code];
  return Id.Tag == Operand::Function ? Id : Id = reserveFunction();
}

void UnitLowering::define(Operand Id, ir::Function F) {
  F.Tag = ir::Function::Defined;
  F.HasBody = true;
  F.Dialect = Dialect;
  ir::listUses(F);
  M.Functions[Id.Value] = std::move(F);
}

Operand UnitLowering::unseen(StringRef Name, bool IsSilent,
                             ArrayRef<const Method *> Candidates) {
  ir::Function F{Name.str()};
  F.IsSilent = IsSilent;
  std::string Key = Name.str() + (IsSilent ? " silent" : " ");
  for (const Method *Each : Candidates)
    Key += " " + std::to_string(F.Uses.emplace_back(function(*Each).Value));
  Operand &Id = Foreign[Key];
  if (Id.Tag != Operand::Function)
    M.Functions[(Id = reserveFunction()).Value] = std::move(F);
  return Id;
}

Operand UnitLowering::library(StringRef Name) {
  Operand &Id = Foreign[Name];
  if (Id.Tag != Operand::Function) {
    ir::Function &F = M.Functions[(Id = reserveFunction()).Value];
    F.Name = Name;
    F.Tag = ir::Function::Library;
    F.IsSilent = true;
  }
  return Id;
}

Variable &UnitLowering::global(const Entity &E, StringRef Name) {
  auto [It, IsNew] = Globals.try_emplace(&E);
  if (IsNew) {
    It->second = {{Operand::Global, int64_t(M.Globals.size())},
                  false,
                  E.Assignments == 1};
    ir::Global &G = M.Globals.emplace_back();
    G.Name = text(Name);
    G.Size = Word;
    G.IsDefined = true;
  }
  return It->second;
}

std::pair<int64_t, ir::FieldId> UnitLowering::member(StringRef Name) {
  const int64_t Index =
      Slots.try_emplace(Name, FirstField + Slots.size()).first->second;
  // Linking must not take it for a namesake in another program.
  return {Index * Word, Names.Fields.lookup(Name) == 1
                            ? field(Prefix + "." + Name.str(), Name)
                            : 0};
}

ir::TypeId UnitLowering::type(int64_t Datatype) {
  ir::TypeId &Id = Types[Datatype];
  if (!Id) {
    const mpitidy::Datatype &D = *findDatatype(Datatype);
    Id = M.Types.size();
    M.Types.push_back(
        {{}, D.Holds, text(typeName(Datatype)), text(D.CType), D.partSize(M)});
  }
  return Id;
}

void UnitLowering::run(const SourceFile &Root) {
  Prefix = utohexstr(xxh3_64bits(Root.Path));
  ir::Function Top{"top level"};
  // A package's top level only defines, and nothing runs its functions.
  Top.IsMain = Names.Initializes && any_of(Root.Tree.Kids, [](const Node &N) {
                 return !is_contained({"module", "using", "import", "export",
                                       "function", "macro", "struct", "const"},
                                      N.Kind);
               });
  const Operand Id = reserveFunction();
  FunctionLowering(*this, Top, Names.Modules.front()).lowerTopLevel(Root.Tree);
  define(Id, std::move(Top));
  for (const Method &Code : Names.Methods) {
    ir::Function F;
    FunctionLowering(*this, F, Code.Home).lowerMethod(Code);
    define(function(Code), std::move(F));
  }
  for (const Node *N : Names.Unresolved)
    addGap(GapKind::Unresolved, location(*N),
           N->is("call") ? "include" : "@eval");
}
