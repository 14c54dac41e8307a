//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Summaries/Holders.h"
#include "Allocators.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IndexedMap.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;
using ir::Operand;

static const Holder &unknownHolder() {
  static const Holder Unknown{0, {}, {}, {}, {}, /*Escapes=*/true};
  return Unknown;
}

template <typename List, typename Element>
static void addOnce(List &To, const Element &New) {
  if (!is_contained(To, New))
    To.push_back(New);
}

namespace {

/// Things that belong to the nodes of a graph. Most nodes are never asked
/// about, so they have no lists of their own.
template <typename T> class ByNode {
public:
  void add(unsigned Node, const T &Item) {
    All.push_back({0, Node, unsigned(All.size()), Item});
  }
  /// Ends the adding, once all nodes have been joined.
  void group(const IntEqClasses &Classes) {
    for (Entry &E : All)
      E.Leader = Classes.findLeader(E.Node);
    sort(All, [](const Entry &A, const Entry &B) {
      return std::tie(A.Leader, A.Node, A.Age) <
             std::tie(B.Leader, B.Node, B.Age);
    });
  }
  auto of(unsigned Leader) const {
    auto From = [&](unsigned Least) {
      return partition_point(All,
                             [&](const Entry &E) { return E.Leader < Least; });
    };
    return map_range(make_range(From(Leader), From(Leader + 1)),
                     std::mem_fn(&Entry::Item));
  }

private:
  struct Entry {
    unsigned Leader, Node, Age;
    T Item;
  };
  std::vector<Entry> All;
};

} // namespace

/// The places of one function, joined as far as its own instructions do that.
/// Node 0 is no place.
struct Holders::Graph {
  Graph(Holders &Owner, uint32_t Function);

  unsigned node(Operand O) {
    if (O.Tag == Operand::Local)
      return 1 + O.Value;
    if (O.Tag == Operand::Temp) {
      Temps.grow(O.Value);
      return number(Temps[O.Value]);
    }
    return O.Tag == Operand::Global ? named(globalKey(O.Value)) : 0;
  }
  unsigned node(const ir::Instruction &I, unsigned Position) {
    if (I.Code == Opcode::Call && !Position)
      return I.Result ? node({Operand::Temp, I.Result}) : 0;
    return Position < I.Operands.size() ? node(I.Operands[Position]) : 0;
  }
  unsigned named(Key Name) { return number(Nodes[Name]); }
  unsigned number(unsigned &Node) {
    if (!Node) {
      Node = NumNodes;
      Classes.grow(++NumNodes);
    }
    return Node;
  }
  void join(unsigned A, Operand B, Point P);
  bool isArithmetic(Operand O, Point P) const;
  void use(Operand O, Use::Kind How, Point P, unsigned Position = 0);
  void add(const ir::Instruction &I, Point P);

  Holders &Owner;
  const ir::Function &F;
  unsigned NumNodes;
  IntEqClasses Classes;
  DenseMap<Key, unsigned> Nodes;
  IndexedMap<unsigned> Temps;
  ByNode<Use> Uses;
  ByNode<std::pair<Key, PathId>> Keys;
  ByNode<unsigned> Ports;
  ByNode<ir::FieldId> Members;
  DenseMap<unsigned, const Holder *> Expanded;
  unsigned Result = 0;
};

void Holders::Graph::join(unsigned A, Operand B, Point P) {
  const unsigned Other = node(B);
  if (A && Other)
    Classes.join(A, Other);
  else if (Other || (A && B.Tag == Operand::Unknown))
    Uses.add(A + Other, {Use::Escape, P});
}

/// Whether \p O is an integer, though it may be as wide as an address.
bool Holders::Graph::isArithmetic(Operand O, Point P) const {
  if (O.Tag != Operand::Temp)
    return O.Tag == Operand::Number && O.Value;
  const std::optional<Point> Source =
      Owner.Paths.definition(P.Function, O.Value);
  if (!Source)
    return false;
  const ir::Instruction &I = Owner.Paths.at(*Source);
  return I.Code == Opcode::Compute ||
         (I.Code == Opcode::Load && I.Size != Owner.Code.module().PointerSize);
}

void Holders::Graph::use(Operand O, Use::Kind How, Point P, unsigned Position) {
  if (const unsigned Node = node(O))
    Uses.add(Node, {How, P, Position});
  // A buffer of records is used through their fields.
  if (const std::optional<Point> Source =
          O.Tag == Operand::Temp && Owner.Follows == Addresses &&
                  (How == Use::Read || How == Use::Write)
              ? Owner.Paths.definition(P.Function, O.Value)
              : std::nullopt)
    if (const ir::Instruction &I = Owner.Paths.at(*Source);
        I.Code == Opcode::Offset && I.Member)
      use(I.Operands[0], How, P, Position);
}

void Holders::Graph::add(const ir::Instruction &I, Point P) {
  const unsigned Gives = I.Result ? node({Operand::Temp, I.Result}) : 0;
  const bool Moves =
      I.Type == ir::Scalar::Signed &&
      (Owner.Follows == Handles || I.Size == Owner.Code.module().PointerSize);
  switch (I.Code) {
  case Opcode::Offset:
    if (I.Member) {
      Classes.join(Gives, named(fieldKey(I.Member)));
      Keys.add(Gives, std::pair(fieldKey(I.Member),
                                Owner.Paths.pathOf(P.Function,
                                                   {Operand::Temp, I.Result})));
      Members.add(node(I.Operands[0]), I.Member);
      return;
    }
    [[fallthrough]];
  case Opcode::Move:
  case Opcode::Narrow:
  case Opcode::Erase:
    return join(Gives, I.Operands[0], P);
  case Opcode::Load:
    // A handle may be copied byte by byte.
    if (Owner.Follows == Handles && I.Size == 1)
      return use(I.Operands[0], Use::Escape, P);
    return Moves ? join(Gives, I.Operands[0], P)
                 : use(I.Operands[0], Use::Read, P);
  case Opcode::Store:
    if (Moves && (Owner.Follows == Addresses ? !isArithmetic(I.Operands[1], P)
                                             : node(I.Operands[1])))
      return join(node(I.Operands[0]), I.Operands[1], P);
    return use(I.Operands[0], Use::Write, P);
  case Opcode::Copy:
    // A small object, such as an iterator or a closure, may hold an address.
    if (Owner.Follows == Handles ||
        any_of(I.Operands, [](Operand O) { return O.Tag == Operand::Local; }))
      join(node(I.Operands[0]), I.Operands[1], P);
    use(I.Operands[1], Use::Read, P, 1);
    return use(I.Operands[0], Use::Write, P);
  case Opcode::Fill:
    if (Owner.Follows == Handles && node(I.Operands[2]))
      join(node(I.Operands[0]), I.Operands[2], P);
    return use(I.Operands[0], Use::Fill, P);
  case Opcode::Compute:
    // What is added or multiplied is data, though it is as wide as an address.
    if (I.Op == ir::Operator::Add || I.Op == ir::Operator::Multiply)
      for (const Operand O : I.Operands)
        if (const std::optional<Point> Source =
                Owner.Follows == Addresses && O.Tag == Operand::Temp
                    ? Owner.Paths.definition(P.Function, O.Value)
                    : std::nullopt)
          if (const ir::Instruction &Load = Owner.Paths.at(*Source);
              Load.Code == Opcode::Load &&
              Load.Size == Owner.Code.module().PointerSize)
            use(Load.Operands[0], Use::Read, *Source);
    return;
  case Opcode::Opaque:
    for (const Operand O : I.Operands)
      use(O, Use::Escape, P);
    Uses.add(Gives, {Use::Escape, P});
    return;
  case Opcode::Call:
    for (unsigned Position = 0; Position != I.Operands.size(); ++Position)
      if (const unsigned Node = node(I, Position))
        Uses.add(Node, {Use::Pass, P, Position});
    return;
  case Opcode::Return:
    Result = node(I.Operands[0]);
    Ports.add(Result, 0);
    return;
  default:
    return;
  }
}

Holders::Graph::Graph(Holders &Owner, uint32_t Function)
    : Owner(Owner), F(Owner.Code.function(Function)),
      NumNodes(1 + F.Locals.size()), Classes(NumNodes) {
  for (auto [Block, Instructions] : enumerate(F.Blocks)) {
    for (auto [Index, I] : enumerate(Instructions)) {
      add(I, {Function, ir::BlockId(Block), uint32_t(Index)});
      for (const Operand O : I.Operands)
        if (O.Tag == Operand::Global)
          Keys.add(node(O), std::pair(globalKey(O.Value),
                                      Owner.Paths.pathOf(Function, O)));
    }
  }
  for (unsigned Parameter = 1; Parameter <= F.NumParameters; ++Parameter)
    Ports.add(Parameter, Parameter);
  Uses.group(Classes);
  Keys.group(Classes);
  Ports.group(Classes);
  Members.group(Classes);
}

Holders::Graph &Holders::graph(uint32_t Function) {
  std::shared_ptr<Graph> &Known = Graphs[Function];
  if (!Known)
    Known = std::make_shared<Graph>(*this, Function);
  return *Known;
}

/// Whether code without a body is asked for so many bytes, and so is an
/// allocator.
static bool asksForBytes(Point Call, AccessPaths &Paths) {
  const ir::Instruction &I = Paths.at(Call);
  auto IsProduct = [&](Operand O) {
    const std::optional<Point> Source =
        O.Tag == Operand::Temp ? Paths.definition(Call.Function, O.Value)
                               : std::nullopt;
    return Source && Paths.at(*Source).Code == Opcode::Compute &&
           Paths.at(*Source).Op == ir::Operator::Multiply &&
           any_of(Paths.at(*Source).Operands,
                  [](Operand Factor) { return Factor.Tag == Operand::Number; });
  };
  return any_of(I.Operands, IsProduct) &&
         all_of(I.Arguments,
                [](const ir::Argument &A) { return A.IsText || !A.IsAddress; });
}

static Use::Kind useInRole(role::Kind Role) {
  if (Role == role::Packed || Role == role::PackTarget)
    return Role == role::Packed ? Use::Read : Use::Write;
  return Role == role::Kept ? Use::Escape : Use::MPI;
}

/// Adds what a call does with \p H, and the operands that it joins to it.
void Holders::addCall(const Use &Call, Holder &H,
                      SmallVectorImpl<unsigned> &Joined) {
  const ir::Instruction &I = Paths.at(Call.Where);
  const unsigned Position = Call.Operand;
  auto Add = [&](Use::Kind How) -> Use & {
    return H.Uses.emplace_back(Use{How, Call.Where, Position});
  };
  if (Calls.targets(I).empty())
    Add(Use::Escape);

  for (const uint32_t Id : Calls.targets(I)) {
    const ir::Function &Callee = Code.function(Id);
    if (const Routine *R = Code.routine(Id);
        R && R->Roles.size() == I.Arguments.size()) {
      if (R->Does == Effect::Convert)
        Joined.append({0, 1});
      else if (Position)
        Add(useInRole(R->Roles[Position - 1])).Callee = R;
    } else if (const std::optional<Primitive> B = Code.primitive(Id)) {
      if (Position < 2 &&
          (B == Primitive::Reallocate || B == Primitive::Resize))
        Joined.append({0, 1});
      if (Position ? B == Primitive::Release : isAllocator(*B))
        Add(Position ? Use::Release : Use::Allocate);
    } else if (!Callee.Blocks.empty() && Position <= Callee.NumParameters) {
      const Holder &Inner = expand(Id, Position ? Position : graph(Id).Result);
      if (!Position && !graph(Id).Result)
        continue;
      Add(Inner.Escapes ? Use::Escape : Use::Pass).Inner = &Inner;
      append_range(Joined, Inner.Ports);
      for (const Key Named : make_first_range(Inner.Keys))
        if (!is_contained(make_first_range(H.Keys), Named))
          H.Keys.emplace_back(Named, 0);
      for (const ir::FieldId Member : Inner.Members)
        addOnce(H.Members, Member);
    } else if (Callee.Tag == ir::Function::Library &&
               !Code.function(H.Function).Dialect.PassesByReference &&
               none_of(drop_begin(I.Operands),
                       [](Operand O) { return O.Tag == Operand::Function; })) {
      // It can only move things between what it is given.
      append_range(Joined, seq<unsigned>(I.Operands.size()));
      if (const ir::Argument *Given =
              Position ? &I.Arguments[Position - 1] : nullptr)
        if (Given->IsRead || !Given->IsReadOnly)
          Add(Given->IsReadOnly ? Use::Read : Use::Write);
    } else {
      Add(!Position && asksForBytes(Call.Where, Paths) ? Use::Allocate
                                                       : Use::Escape);
    }
  }
}

const Holder &Holders::expand(uint32_t Function, unsigned Node) {
  Graph &G = graph(Function);
  if (!Node || Depth == caps::MaxSummaryDepth)
    return unknownHolder();
  if (const Holder *Known = G.Expanded.lookup(G.Classes.findLeader(Node)))
    return *Known;

  const SaveAndRestore Deeper(Depth, Depth + 1);
  Holder &H = All.emplace_back(Holder{Function});
  SmallSetVector<unsigned, 4> Parts;
  Parts.insert(G.Classes.findLeader(Node));
  for (size_t Next = 0; Next != Parts.size(); ++Next) {
    // This stands while a recursion is being followed.
    G.Expanded[Parts[Next]] = &unknownHolder();
    const auto Keys = G.Keys.of(Parts[Next]);
    const auto Members = G.Members.of(Parts[Next]);
    append_range(H.Keys, SmallSetVector<std::pair<Key, PathId>, 4>(Keys.begin(),
                                                                   Keys.end()));
    append_range(H.Ports, G.Ports.of(Parts[Next]));
    append_range(H.Members, SmallSetVector<ir::FieldId, 8>(Members.begin(),
                                                           Members.end()));
    for (const Use &U : G.Uses.of(Parts[Next])) {
      SmallVector<unsigned, 4> Joined;
      if (U.Tag == Use::Pass)
        addCall(U, H, Joined);
      else
        H.Uses.push_back(U);
      for (const unsigned Position : Joined)
        if (const unsigned Other = G.node(Paths.at(U.Where), Position))
          Parts.insert(G.Classes.findLeader(Other));
    }
  }
  H.Escapes = any_of(H.Uses, [](const Use &U) { return U.Tag == Use::Escape; });
  for (const unsigned Part : Parts)
    G.Expanded[Part] = &H;
  return H;
}

const Holder &Holders::at(Point P, unsigned Operand) {
  return expand(P.Function, graph(P.Function).node(Paths.at(P), Operand));
}

ArrayRef<uint32_t> Holders::namers(Key Named) {
  if (!Namers.empty())
    return Namers[Named];
  for (auto [Id, F] : enumerate(Code.module().Functions)) {
    auto Add = [&, Id = Id](Key Each) {
      if (SmallVector<uint32_t, 2> &List = Namers[Each];
          List.empty() || List.back() != Id)
        List.push_back(Id);
    };
    for (const ir::Block &B : F.Blocks) {
      for (const ir::Instruction &I : B) {
        if (I.Code == Opcode::Offset && I.Member)
          Add(fieldKey(I.Member));
        for (const Operand O : I.Operands)
          if (O.Tag == Operand::Global)
            Add(globalKey(O.Value));
      }
    }
  }
  return Namers[Named];
}

const Family &Holders::family(const Holder &H) {
  auto [It, IsNew] = Families.try_emplace(&H);
  return IsNew ? It->second = findFamily(H, SIZE_MAX) : It->second;
}

const Family &Holders::narrowFamily(const Holder &H) {
  auto [It, IsNew] = NarrowFamilies.try_emplace(&H);
  return IsNew ? It->second = findFamily(H, 1) : It->second;
}

Family Holders::findFamily(const Holder &H, size_t MaxKeys) {
  Family Found;
  SetVector<const Holder *, std::vector<const Holder *>> Members;
  Members.insert(&H);
  DenseSet<Key> Seen;
  for (size_t Next = 0; Next != Members.size(); ++Next) {
    const Holder &Each = *Members[Next];
    const ArrayRef<Point> Callers = Calls.callsTo(Each.Function);
    Found.Escapes |= Each.Escapes || (!Each.Ports.empty() && Callers.empty());
    for (const Point Call : Callers)
      for (const unsigned Port : Each.Ports)
        if (graph(Call.Function).node(Paths.at(Call), Port))
          Members.insert(&at(Call, Port));
    for (const Key Named : make_first_range(Each.Keys)) {
      if (!Seen.insert(Named).second)
        continue;
      Found.Keys.push_back(Named);
      if (Found.Keys.size() > MaxKeys)
        return Found;
      for (const uint32_t Function : to_vector(namers(Named)))
        Members.insert(&expand(Function, graph(Function).named(Named)));
    }
  }
  Found.Members = Members.takeVector();
  return Found;
}

void Family::forEachUse(
    function_ref<void(const Use &, const Holder &)> Visit) const {
  SetVector<const Holder *> Seen(Members.begin(), Members.end());
  for (size_t Next = 0; Next != Seen.size(); ++Next) {
    for (const Use &U : Seen[Next]->Uses) {
      Visit(U, *Seen[Next]);
      if (U.Inner)
        Seen.insert(U.Inner);
    }
  }
}
