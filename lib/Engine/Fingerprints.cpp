//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fingerprints.h"
#include "RootAnalysis.h"
#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/IR/Walk.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// Numbers indices in the order of their first use. That is the same in each
/// unit's copy of a header's function, so the copies share their analysis.
class Numbering {
public:
  unsigned ordinal(uint32_t Id) {
    const auto [It, IsNew] = Ordinals.try_emplace(Id, Ordinals.size() + 1);
    if (IsNew)
      Met.push_back(Id);
    return It->second;
  }

  std::vector<uint32_t> Met;

private:
  SmallDenseMap<uint32_t, unsigned, 32> Ordinals;
};

} // namespace

/// Puts what an index stands for in its place. Whole words are quicker to write
/// than an encoding.
class Fingerprints::Hasher {
public:
  explicit Hasher(const Fingerprints &Known) : Known(Known) {}

  ir::Walker<Hasher, true> fields() { return ir::Walker<Hasher, true>(*this); }

  void digest(Digest D) { Words.push_back(D); }
  void number(uint64_t N) { Words.push_back(N); }
  template <typename T> void choice(T Value, T /*Last*/) {
    number(uint64_t(Value));
  }
  template <typename T> void optional(const std::optional<T> &N) {
    number(N.has_value());
    number(N.value_or(0));
  }
  template <typename T> void list(const T &List) { number(List.size()); }
  void string(StringRef Text) { digest(xxh3_64bits(Text)); }
  void text(ir::TextId Id) { Id ? digest(Known.Texts[Id]) : number(0); }
  void type(ir::TypeId Id) { Id ? digest(Known.Types[Id]) : number(0); }
  void function(uint32_t Id) {
    string(Known.M.Functions[Id].Name);
    number(Functions.ordinal(Id));
  }
  void global(uint32_t Id) {
    text(Known.M.Globals[Id].Name);
    number(Globals.ordinal(Id));
  }
  /// The interpreter goes by offsets.
  void field(uint32_t) {}
  void location(ir::LocationId Id) { number(Id ? Locations.ordinal(Id) : 0); }
  Digest finish() const {
    return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Words.data()),
                                Words.size_in_bytes()));
  }

  Numbering Locations, Functions, Globals;

private:
  const Fingerprints &Known;
  SmallVector<Digest, 1024> Words;
};

Fingerprints::Fingerprints(const Program &Code, const BitVector &Wanted,
                           ArrayRef<AnalysisOptions> Options)
    : Code(Code), M(Code.module()), Outsides(M.Functions.size()),
      Insides(M.Functions.size()), Locations(M.Functions.size()),
      Globals(M.Functions.size()) {
  for (const std::string &Text : M.Texts)
    Texts.push_back(xxh3_64bits(Text));
  for (const ir::Type &T : M.Types) {
    Hasher H(*this);
    H.fields().walk(T);
    Types.push_back(H.finish());
  }
  for (const uint32_t Id : Wanted.set_bits())
    hash(Id, Options[Code.function(Id).Unit]);
}

void Fingerprints::hash(uint32_t Id, const AnalysisOptions &Options) {
  const ir::Function &F = Code.function(Id);
  Hasher H(*this);
  H.function(Id);
  H.choice(F.Tag, ir::Function::Modelled);
  for (const bool Fact :
       {F.ReachesMPI, F.IsTracked, F.IsSilent, F.SparesRequests,
        Code.communicates(Id), Code.canReturn(Id), Code.worksWithMPI(Id)})
    H.number(Fact);
  Insides[Id] = Outsides[Id] = H.finish();
  if (F.Tag != ir::Function::Defined)
    return;
  H.fields().walkTarget(M);
  H.fields().walkCode(F);
  Encoder Settings;
  Options.describe(Settings);
  H.string(Settings.Bytes);
  H.number(Code.asksForModel(F));
  for (const uint32_t Global : Code.globals(Id))
    H.fields().walk(M.Globals[Global]);
  Insides[Id] = H.finish();

  Globals[Id] = std::move(H.Globals.Met);
  Places &Own = Locations[Id];
  Own.All = std::move(H.Locations.Met);
  Own.All.push_back(F.Loc);
  Own.Least = *min_element(Own.All);
  Own.Greatest = *max_element(Own.All);
}

View Fingerprints::view(uint32_t Root,
                        function_ref<FollowPolicy(uint32_t)> PolicyOf) const {
  Hasher H(*this);
  // A job follows every call, and main starts with all that it can reach.
  const bool SeesAll = isJob(Code, Root) || Code.function(Root).IsMain;
  H.number(SeesAll);
  H.number(Code.isCalled(Code.function(Root)));
  View V{0, {Root}};
  DenseMap<uint32_t, unsigned> Ordinals{{Root, 0}};
  for (size_t Next = 0; Next != V.Functions.size(); ++Next) {
    H.digest(Insides[V.Functions[Next]]);
    for (const uint32_t Global : Globals[V.Functions[Next]])
      H.number(H.Globals.ordinal(Global));
    for (const uint32_t Callee : Code.callees(V.Functions[Next])) {
      const auto [It, IsNew] = Ordinals.try_emplace(Callee, Ordinals.size());
      H.number(It->second);
      if (!IsNew)
        continue;
      const FollowPolicy Policy = PolicyOf(Callee);
      H.choice(Policy, FollowPolicy::Never);
      H.number(Code.function(Callee).Unit == Code.function(Root).Unit);
      if (SeesAll || Policy != FollowPolicy::Never)
        V.Functions.push_back(Callee);
      else
        H.digest(Outsides[Callee]);
    }
  }
  V.Key = H.finish();
  return V;
}

uint32_t Fingerprints::positionOf(ir::LocationId Loc, const View &V) const {
  uint32_t First = 1;
  for (const uint32_t Id : V.Functions) {
    const Places &Own = Locations[Id];
    if (Loc && Own.Least <= Loc && Loc <= Own.Greatest)
      if (const auto It = find(Own.All, Loc); It != Own.All.end())
        return First + (It - Own.All.begin());
    First += Own.All.size();
  }
  return 0;
}

ir::LocationId Fingerprints::locationAt(uint32_t Position,
                                        const View &V) const {
  for (const uint32_t Id : V.Functions) {
    const ArrayRef<ir::LocationId> Own = Locations[Id].All;
    if (Position <= Own.size())
      return Position ? Own[Position - 1] : 0;
    Position -= Own.size();
  }
  return 0;
}
