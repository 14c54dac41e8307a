//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Linker.h"
#include "mpi-tidy/IR/Verifier.h"
#include "mpi-tidy/IR/Walk.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"

using namespace mpitidy::ir;

namespace {

/// Gives the indices of one unit their values in the linked module.
struct Renumberer : FieldIgnorer {
  void text(TextId &Id) const { Id += Id ? Texts : 0; }
  void location(LocationId &Id) const { Id += Id ? Locations : 0; }
  void type(TypeId &Id) const { Id += Id ? Types : 0; }
  template <typename T> void function(T &Id) const { Id = Functions[Id]; }
  void global(int64_t &Id) const { Id = Globals[Id]; }
  void field(uint32_t &Id) const { Id = Id ? Fields[Id] : 0; }

  uint32_t Texts = 0, Locations = 0, Types = 0;
  std::vector<uint32_t> Functions, Globals, Fields;
};

/// Where a unit defines or declares a symbol.
struct Mention {
  uint32_t Unit;
  /// In the unit's table, and in that of the linked module.
  uint32_t Own, Linked;
};

using SymbolTable = llvm::StringMap<llvm::SmallVector<Mention, 1>>;

class Linker {
public:
  explicit Linker(std::vector<Module> All)
      : Units(std::move(All)), Numbers(Units.size()), HasMain(Units.size()) {}

  Module run();

private:
  template <typename T>
  SymbolTable number(std::vector<T> Module::*Table,
                     std::vector<uint32_t> Renumberer::*Ids);
  void resolveFunction(llvm::ArrayRef<Mention> Mentions);
  void resolveGlobal(llvm::ArrayRef<Mention> Mentions);
  void resolveField(llvm::ArrayRef<Mention> Mentions);
  void append(uint32_t Index);

  std::vector<Module> Units;
  std::vector<Renumberer> Numbers;
  llvm::BitVector HasMain;
  Module M;
};

} // namespace

/// Gives each entry of a table a place of its own, and groups them by symbol.
template <typename T>
SymbolTable Linker::number(std::vector<T> Module::*Table,
                           std::vector<uint32_t> Renumberer::*Ids) {
  SymbolTable Symbols;
  uint32_t Next = 0;
  for (uint32_t Unit = 0; Unit != Units.size(); ++Unit) {
    for (auto [Own, Entry] : llvm::enumerate(Units[Unit].*Table)) {
      if (!Entry.Symbol.empty())
        Symbols[Entry.Symbol].push_back({Unit, uint32_t(Own), Next});
      (Numbers[Unit].*Ids).push_back(Next++);
    }
  }
  (M.*Table).reserve(Next);
  return Symbols;
}

void Linker::resolveFunction(llvm::ArrayRef<Mention> Mentions) {
  auto Entry = [&](const Mention &M) -> Function & {
    return Units[M.Unit].Functions[M.Own];
  };
  if (llvm::any_of(Mentions, [&](const Mention &Each) {
        return Entry(Each).HasBody && !Entry(Each).IsWeak;
      })) {
    for (const Mention &Each : Mentions) {
      if (Entry(Each).IsWeak) {
        Function Declaration{Entry(Each).Name, Entry(Each).Symbol};
        Entry(Each) = std::move(Declaration);
      }
    }
  }
  // A program sees the libraries, and a library sees every program.
  llvm::SmallVector<Mention, 1> All, InLibraries;
  for (const Mention &Each : Mentions) {
    if (!Entry(Each).HasBody)
      continue;
    All.push_back(Each);
    if (!HasMain[Each.Unit])
      InLibraries.push_back(Each);
  }
  for (const Mention &Each : Mentions) {
    const auto &Visible = HasMain[Each.Unit] ? InLibraries : All;
    if (!Entry(Each).HasBody && Visible.size() == 1)
      Numbers[Each.Unit].Functions[Each.Own] = Visible.front().Linked;
  }
}

static bool haveSameStart(const Global &A, const Global &B) {
  return A.HasKnownStart && B.HasKnownStart &&
         A.Elements.size() == B.Elements.size() &&
         llvm::all_of_zip(
             A.Elements, B.Elements, [](const auto &X, const auto &Y) {
               return X.Value.Tag < Operand::Global &&
                      std::tie(X.Offset, X.Size, X.Value.Tag, X.Value.Value) ==
                          std::tie(Y.Offset, Y.Size, Y.Value.Tag,
                                   Y.Value.Value);
             });
}

/// A run stays within one program, so namesakes can share a variable as long as
/// it claims only what holds for all of them.
void Linker::resolveGlobal(llvm::ArrayRef<Mention> Mentions) {
  auto Entry = [&](const Mention &M) -> Global & {
    return Units[M.Unit].Globals[M.Own];
  };
  if (llvm::all_of(Mentions, [&](const Mention &Each) {
        return HasMain[Each.Unit] && Entry(Each).IsDefined;
      }))
    return;
  const Mention &Chosen =
      *llvm::max_element(Mentions, [&](const Mention &A, const Mention &B) {
        return Entry(A).IsDefined < Entry(B).IsDefined;
      });
  Global &Shared = Entry(Chosen);
  for (const Mention &Each : Mentions) {
    Numbers[Each.Unit].Globals[Each.Own] = Chosen.Linked;
    const Global &Other = Entry(Each);
    if (&Other == &Shared || (Shared.IsDefined && !Other.IsDefined))
      continue;
    Shared.Size = Shared.Size == Other.Size ? Shared.Size : 0;
    Shared.HasKnownStart = Shared.Size && haveSameStart(Shared, Other);
    Shared.HasSeveralStarts = Other.IsDefined && !Shared.HasKnownStart;
    Shared.IsConstant &= Other.IsConstant && !Shared.HasSeveralStarts;
  }
  if (!Shared.HasKnownStart)
    Shared.Elements.clear();
}

void Linker::resolveField(llvm::ArrayRef<Mention> Mentions) {
  Field &Shared = Units[Mentions.front().Unit].Fields[Mentions.front().Own];
  for (const Mention &Each : Mentions) {
    Numbers[Each.Unit].Fields[Each.Own] = Mentions.front().Linked;
    Shared.IsSealed |= Units[Each.Unit].Fields[Each.Own].IsSealed;
  }
}

void Linker::append(uint32_t Index) {
  Module Unit = std::move(Units[Index]);
  Renumberer &Ids = Numbers[Index];
  Ids.Texts = M.Texts.size() - 1;
  Ids.Locations = M.Locations.size() - 1;
  Ids.Types = M.Types.size() - 1;
  if (Index)
    M.Units.push_back(M.Locations.size());
  Walker<Renumberer, false>(Ids).walk(Unit);
  for (Function &F : Unit.Functions)
    F.Unit = Index;
  auto Move = [&](auto Table, size_t Skipped) {
    llvm::move(llvm::drop_begin(Unit.*Table, Skipped),
               std::back_inserter(M.*Table));
  };
  Move(&Module::Texts, 1);
  Move(&Module::Locations, 1);
  Move(&Module::Types, 1);
  Move(&Module::Functions, 0);
  Move(&Module::Globals, 0);
  Move(&Module::Fields, 0);

  Move(&Module::Calls, 0);
  Move(&Module::Gaps, 0);
  Move(&Module::Corrections, 0);
}

/// What the units that know \p Field agree on.
static std::optional<int64_t> consensus(llvm::ArrayRef<Module> Units,
                                        std::optional<int64_t> Module::*Field) {
  std::optional<int64_t> Result;
  for (const Module &Unit : Units)
    if (Unit.*Field &&
        std::exchange(Result, Unit.*Field).value_or(*(Unit.*Field)) !=
            Unit.*Field)
      return std::nullopt;
  return Result;
}

Module Linker::run() {
  for (auto [Index, Unit] : llvm::enumerate(Units))
    HasMain[Index] = llvm::any_of(Unit.Functions,
                                  [](const Function &F) { return F.IsMain; });
  if (Units.empty())
    return std::move(M);
  static_cast<mpitidy::Machine &>(M) = Units.front();
  // The first unit brings the entry for "none".
  M.Fields.clear();
  M.StatusSource = consensus(Units, &Module::StatusSource);
  M.StatusTag = consensus(Units, &Module::StatusTag);
  for (const auto &Symbol : number(&Module::Functions, &Renumberer::Functions))
    resolveFunction(Symbol.second);
  for (const auto &Symbol : number(&Module::Globals, &Renumberer::Globals))
    resolveGlobal(Symbol.second);
  for (const auto &Symbol : number(&Module::Fields, &Renumberer::Fields))
    resolveField(Symbol.second);
  // A library's constructors may have called anything by the time that main
  // starts.
  const bool HasEarlyCode =
      llvm::any_of(llvm::seq<size_t>(Units.size()), [&](size_t Index) {
        return Units[Index].RunsBeforeMain && !HasMain[Index];
      });
  size_t NumLocations = 0;
  for (const Module &Unit : Units)
    NumLocations += Unit.Locations.size();
  M.Locations.reserve(NumLocations);
  for (uint32_t Index = 0; Index != Units.size(); ++Index)
    append(Index);
  for (Global &G : M.Globals)
    G.HasKnownStart &= G.IsConstant || !HasEarlyCode;
  for (Function &F : M.Functions)
    F.HasStaticObjects |= HasEarlyCode;
  return std::move(M);
}

Module mpitidy::ir::link(std::vector<Module> Units) {
  for (const Module &Unit : Units)
    assertWellFormed(Unit);
  Module M = Linker(std::move(Units)).run();
  assertWellFormed(M);
  return M;
}
