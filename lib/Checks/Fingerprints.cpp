//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fingerprints.h"
#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/IR/Walk.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

namespace {

/// Numbers locations in the order in which they are first met.
struct LocationLister : ir::FieldIgnorer {
  void location(ir::LocationId Id) { Found.insert(Id); }

  SetVector<ir::LocationId> Found;
};

} // namespace

/// Puts what an index stands for in its place.
class Fingerprints::Hasher : public Encoder, public ir::Walker<Hasher, true> {
public:
  explicit Hasher(const Fingerprints &Known) : Walker(*this), Known(Known) {}

  void digest(Digest D) {
    Bytes.append(reinterpret_cast<const char *>(&D), sizeof(D));
  }
  void text(ir::TextId Id) { Id ? digest(Known.Texts[Id]) : number(0); }
  void type(ir::TypeId Id) { Id ? digest(Known.Types[Id]) : number(0); }
  void function(uint32_t Id) { digest(Known.FunctionLabels[Id]); }
  void global(uint32_t Id) { digest(Known.GlobalLabels[Id]); }
  void location(ir::LocationId Id) {
    number(Id ? Ordinals.try_emplace(Id, Ordinals.size() + 1).first->second
              : 0);
  }
  Digest finish() const { return xxh3_64bits(Bytes); }

private:
  const Fingerprints &Known;
  DenseMap<ir::LocationId, unsigned> Ordinals;
};

Fingerprints::Fingerprints(const Program &Code, const BitVector &Wanted,
                           ArrayRef<AnalysisOptions> Options)
    : Code(Code), M(Code.module()), Functions(M.Functions.size()) {
  for (const std::string &Text : M.Texts)
    Texts.push_back(xxh3_64bits(Text));
  for (const ir::Type &T : M.Types) {
    Hasher H(*this);
    H.walk(T);
    Types.push_back(H.finish());
  }
  label();
  for (const ArrayRef<uint32_t> Group : Code.bottomUp())
    if (Wanted.test(Group.front()))
      hashGroup(Group, Options);
}

void Fingerprints::label() {
  DenseMap<Digest, unsigned> Namesakes;
  auto Label = [&](StringRef Name, ir::LocationId Loc, uint32_t Unit) {
    Hasher H(*this);
    H.string(Name);
    H.text(M.Locations[Loc].File);
    H.number(Namesakes[(H.finish() ^ Unit) >> 1]++);
    return H.finish();
  };
  // The copies that units have of a header's function share a label, and so
  // their analysis. Two variables never do.
  for (const ir::Function &F : M.Functions)
    FunctionLabels.push_back(F.Tag == ir::Function::Defined
                                 ? Label(F.Name, F.Loc, F.Unit)
                                 : xxh3_64bits(F.Name));
  Namesakes.clear();
  for (const ir::Global &G : M.Globals)
    GlobalLabels.push_back(Label(M.text(G.Name), G.Loc, 0));
}

void Fingerprints::hashGroup(ArrayRef<uint32_t> Group,
                             ArrayRef<AnalysisOptions> Options) {
  Hasher H(*this);
  H.walkTarget(M);
  for (const uint32_t Id : Group) {
    const ir::Function &F = Code.function(Id);
    H.function(Id);
    H.walkCode(F);
    if (F.Tag != ir::Function::Defined)
      continue;
    Options[F.Unit].describe(H);
    for (const bool Fact :
         {Code.isCalled(F), Code.isCalledInUnit(F), Code.asksForModel(F)})
      H.number(Fact);
    for (const uint32_t Global : Code.globals(Id))
      H.walk(M.Globals[Global]);
    // Those in the group are still 0.
    for (const uint32_t Callee : Code.callees(Id))
      H.digest(Functions[Callee]);
  }
  Digest Next = H.finish();
  for (const uint32_t Id : Group)
    Functions[Id] = Next++;
}

std::vector<std::pair<Anchor, ir::LocationId>>
Fingerprints::anchors(uint32_t Root) const {
  std::vector<std::pair<Anchor, ir::LocationId>> All;
  for (const uint32_t Id : Code.reachable(Root)) {
    LocationLister Lister;
    ir::Walker<LocationLister, true> Walk(Lister);
    Lister.location(0);
    Walk.walkCode(Code.function(Id));
    for (const uint32_t Global : Code.globals(Id))
      Walk.walk(M.Globals[Global]);
    for (auto [Ordinal, Loc] : enumerate(Lister.Found))
      if (Loc)
        All.push_back({{Functions[Id], Ordinal}, Loc});
  }
  return All;
}
