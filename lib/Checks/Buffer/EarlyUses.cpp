//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-buffer-in-flight: a buffer is released, or one that only receives fill
/// is read, before any call that could complete its operation. The start, the
/// use and the wait may each be in a function of their own. (MPI 4.1,
/// "Communication Initiation".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "PendingBuffers.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;
using ir::Opcode;

namespace {

/// A nonblocking send or receive, in the function that names its request and
/// its buffer.
class Transfer {
public:
  Transfer(const ProgramCheckSetup &Setup, Opening O, unsigned Position)
      : Setup(Setup), Facts(Setup.Facts), States(Setup.States), O(O),
        Position(Position), Buffer(States.Addresses.at(O.At->Where, Position)),
        Whole(States.Addresses.narrowFamily(Buffer)) {}

  std::optional<Finding> check(Use::Kind Wanted);

private:
  bool isStaging() const;
  bool isSameAddress(ir::Operand A, ir::Operand B, Point Read);
  bool isBetween(Point P, Point Read);
  std::optional<EarlyUse> find(Use::Kind Wanted);
  std::optional<EarlyUse> findDirectRead();
  SmallVector<NodeId, 2> indices() const;
  bool mayAlternate(ArrayRef<NodeId> Indices);
  bool mayBeOfEarlierRound(Point Start, const EarlyUse &Found,
                           UseFinder &Finder);
  std::optional<EarlyUse> follow(Point Start, PathId Path, UseFinder &Finder,
                                 bool Reads, unsigned Level);

  const ProgramCheckSetup &Setup;
  Summaries &Facts;
  Typestate &States;
  const Opening O;
  const unsigned Position;
  const Holder &Buffer;
  const Family &Whole;
};

} // namespace

/// Whether all that is in the buffer comes from receives with these requests.
bool Transfer::isStaging() const {
  const std::vector<const Holder *> &Requests =
      States.Handles.family(*O.In).Members;
  DenseSet<const ir::Instruction *> Starts;
  for (const Holder *H : Requests)
    for (const Step &S : States.steps(*H))
      Starts.insert(&Facts.Paths.at(S.innermost().Where));
  bool HasOtherData = false;
  Whole.forEachUse([&](const Use &U, const Holder &H) {
    if (U.Tag == Use::MPI)
      HasOtherData |= U.role() != role::SendBuffer &&
                      !Starts.contains(&Facts.Paths.at(U.Where));
    else if (U.Tag == Use::Fill)
      HasOtherData |= none_of(
          H.Uses, [](const Use &Each) { return Each.Tag == Use::Allocate; });
    else
      HasOtherData |= U.Tag == Use::Write;
  });
  return !HasOtherData && !Whole.Escapes;
}

/// What selects the part of the buffer that the call is given.
SmallVector<NodeId, 2> Transfer::indices() const {
  SmallVector<NodeId, 2> Found;
  const uint32_t Function = O.In->Function;
  for (ir::Operand Address = Facts.Paths.at(O.At->Where).Operands[Position];
       Address.Tag == ir::Operand::Temp;) {
    const std::optional<Point> Source =
        Facts.Paths.definition(Function, Address.Value);
    const ir::Instruction *I = Source ? &Facts.Paths.at(*Source) : nullptr;
    // A variable of the function's own may point anywhere into it.
    if (!I || I->Code == Opcode::Call ||
        (I->Code == Opcode::Load && I->Operands[0].Tag == ir::Operand::Local &&
         !Buffer.Keys.empty() &&
         Facts.Paths.ownerOf(Facts.Paths.pathOf(Function, Address)) !=
             Buffer.Keys.front().first))
      Found.push_back(0);
    if (!I || I->Code == Opcode::Call || I->Member)
      break;
    if (I->Code == Opcode::Offset &&
        Facts.Graph.constant(Facts.Graph.operand(*Source, 1)) != 0)
      Found.push_back(Facts.Graph.operand(*Source, 1));
    Address = I->Operands[0];
  }
  return Found;
}

/// Whether the part may be another one each time, as in double buffering.
bool Transfer::mayAlternate(ArrayRef<NodeId> Indices) {
  SmallSetVector<NodeId, 8> Work(Indices.begin(), Indices.end());
  for (size_t Next = 0; Next != Work.size(); ++Next) {
    const Node &N = Facts.Graph[Work[Next]];
    if (N.Tag == Node::Choice) {
      Work.set_union(Facts.Graph.alternatives(Work[Next]).Values);
    } else if (N.Tag == Node::Entry) {
      const Key Owner = Facts.Paths.ownerOf(N.Path);
      if (!Facts.Paths[N.Path].IsInArray &&
          (!Owner || Facts.Writes.writersOf(Owner).size() > 1))
        return true;
    } else if (N.Tag == Node::Unknown ||
               (N.Tag == Node::Operation && N.Op > ir::Operator::Multiply)) {
      return true;
    }
    Work.set_union(N.Inputs);
  }
  return false;
}

/// Whether \p Found may be reading a part that an earlier receive has filled.
bool Transfer::mayBeOfEarlierRound(Point Start, const EarlyUse &Found,
                                   UseFinder &Finder) {
  const SmallVector<NodeId, 2> Indices = indices();
  return !Indices.empty() &&
         any_of(Facts.Calls.callsIn(Start.Function), [&](Point Call) {
           const ir::Instruction &I = Facts.Paths.at(Call);
           if (!States.mayClose(States.closers(*O.In), I) ||
               &I == &Facts.Paths.at(Found.Through))
             return false;
           // A function that waits and reads has used up its round.
           if (Facts.leadsTo(Call, Start))
             return !Finder.mayUse(I);
           return Facts.leadsTo(Found.Through, Call) && mayAlternate(Indices);
         });
}

std::optional<EarlyUse> Transfer::follow(Point Start, PathId Path,
                                         UseFinder &Finder, bool Reads,
                                         unsigned Level) {
  if (const std::optional<EarlyUse> Found =
          Finder.after(Start, [&](const EarlyUse &U) {
            const bool IsSameObject =
                Buffer.Keys.empty() ||
                (Path && U.Path == Path && !Facts.Paths[Path].IsInArray);
            // Within a loop over the peers, each has conditions of its own.
            const bool IsUnguarded =
                States.implies(U.Through, Start) ||
                (Reads && States.implies(Start, U.Through));
            return IsSameObject && IsUnguarded &&
                   !(Reads && mayBeOfEarlierRound(Start, U, Finder));
          }))
    return Found;

  const bool MayComplete =
      any_of(Facts.Calls.callsIn(Start.Function), [&](Point Call) {
        return States.mayClose(States.closers(*O.In), Facts.Paths.at(Call)) &&
               Facts.leadsTo(Start, Call);
      });
  if (!Path || MayComplete || Level == caps::MaxCallerLevels)
    return std::nullopt;
  for (const Point Call : Facts.Calls.callsTo(Start.Function))
    if (const std::optional<EarlyUse> Found =
            follow(Call, Facts.Paths.toCaller(Path, Call, Start.Function),
                   Finder, Reads, Level + 1))
      return Found;
  return std::nullopt;
}

/// Whether two operands are computed alike, from variables that nothing changes
/// on the way from the start to \p Read.
bool Transfer::isSameAddress(ir::Operand A, ir::Operand B, Point Read) {
  const Point Start = O.At->Where;
  auto Source = [&](ir::Operand &Each) {
    const std::optional<Point> At = Facts.sourceOf(Each, Start.Function);
    return At ? &Facts.Paths.at(*At) : nullptr;
  };
  const ir::Instruction *First = Source(A), *Second = Source(B);
  if (!First || !Second)
    return A.Tag != ir::Operand::Unknown && A.Tag == B.Tag &&
           A.Value == B.Value;
  if (!is_contained({Opcode::Load, Opcode::Offset, Opcode::Compute},
                    First->Code) ||
      std::tie(First->Code, First->Op, First->Size) !=
          std::tie(Second->Code, Second->Op, Second->Size) ||
      First->Operands.size() != Second->Operands.size() ||
      !all_of(zip(First->Operands, Second->Operands), [&](const auto &Pair) {
        return isSameAddress(std::get<0>(Pair), std::get<1>(Pair), Read);
      }))
    return false;
  if (First->Code != Opcode::Load)
    return true;
  const PathId Variable =
      Facts.Paths.pathOf(Start.Function, First->Operands[0]);
  return Variable &&
         none_of(Facts.Writes.writes(Start.Function, Variable),
                 [&](const Write &W) { return isBetween(W.Where, Read); });
}

bool Transfer::isBetween(Point P, Point Read) {
  auto Restarts = [&](const ir::Instruction &I) {
    return &I == &Facts.Paths.at(O.At->Where);
  };
  return !Restarts(Facts.Paths.at(P)) &&
         Facts.leadsTo(O.At->Where, P, Restarts) &&
         Facts.leadsTo(P, Read, Restarts);
}

/// Finds a read of the very address that the receive is given, in its own
/// function. Other data in the buffer is no excuse for that.
std::optional<EarlyUse> Transfer::findDirectRead() {
  const Point Start = O.At->Where;
  for (const Use &U : Buffer.Uses) {
    const ir::Instruction &I = Facts.Paths.at(U.Where);
    const ir::ControlFlow &Flow = Facts.Code.flow(Start.Function);
    if (U.Tag == Use::Read && I.Code == Opcode::Load &&
        Flow.isReachable(U.Where.Block) &&
        std::pair(Flow.position(Start.Block), Start.Index) <
            std::pair(Flow.position(U.Where.Block), U.Where.Index) &&
        isSameAddress(Facts.Paths.at(Start).Operands[Position], I.Operands[0],
                      U.Where) &&
        Facts.leadsTo(Start, U.Where) && States.implies(U.Where, Start) &&
        States.implies(Start, U.Where) &&
        none_of(Facts.Calls.callsIn(Start.Function), [&](Point Call) {
          return States.mayClose(States.closers(*O.In), Facts.Paths.at(Call)) &&
                 isBetween(Call, U.Where);
        }))
      return EarlyUse{U.Where, U.Where};
  }
  return std::nullopt;
}

std::optional<EarlyUse> Transfer::find(Use::Kind Wanted) {
  const bool Reads = Wanted == Use::Read;
  if (Whole.Keys.size() > 1 || Buffer.Keys.size() > 1 ||
      (Buffer.Keys.empty() && !Buffer.Ports.empty()))
    return std::nullopt;
  // Rows that are allocated apart are one holder, and so are the pointers that
  // a local takes in turn.
  const PathId Given = Facts.Paths.pathOf(
      O.In->Function, Facts.Paths.at(O.At->Where).Operands[Position]);
  const PathId Path = Buffer.Keys.empty() ? 0 : Buffer.Keys.front().second;
  const PathId Memory = Facts.Paths.make(Path::Pointee, Path);
  const bool IsOneBlock =
      Path && (Given == Memory || (Facts.Paths[Given].Parent == Memory &&
                                   Facts.Paths[Given].Tag != Path::Pointee));
  if (Reads ? !isStaging() : !IsOneBlock)
    return std::nullopt;

  UseFinder Finder(Facts, States, States.closers(*O.In), Whole, Wanted);
  return follow(O.At->Where, Path, Finder, Reads, 0);
}

std::optional<Finding> Transfer::check(Use::Kind Wanted) {
  const bool Reads = Wanted == Use::Read;
  std::optional<EarlyUse> Found = find(Wanted);
  if (!Found && Reads && !O.At->Inner)
    Found = findDirectRead();
  if (!Found)
    return std::nullopt;
  const PathId Path = Buffer.Keys.empty() ? 0 : Buffer.Keys.front().second;

  const Routine &R = *O.At->Callee;
  const std::string Name =
      Path ? ("'" + Facts.Paths.nameOf(Path, O.In->Function) + "'").str()
           : nameAt(O.At->Where, Position, "the buffer", Facts);
  const Step &Named = *States.spelled(O.At);
  const ir::LocationId Start = Facts.Paths.at(Named.Where).Loc;
  // A run that sees the use knows which bytes it touches.
  Finding F{Setup.Name,
            {Facts.Paths.at(Found->At).Loc,
             formatv(Reads ? "{0} is read while '{1}' may still be {2} it"
                           : "the memory of {0} is released while '{1}' may "
                             "still be {2} it",
                     Name, R.Name,
                     R.Does == Effect::Receive ? "writing to" : "reading")},
            {Mistake::Request, Start},
            /*Specificity=*/-3};
  if (&Facts.Paths.at(Found->Through) != &Facts.Paths.at(Found->At))
    F.note(Facts.Paths.at(Found->Through).Loc, "in this call");
  return F.note(
      Start, formatv("the buffer is passed to the {0} here; complete {1} first",
                     R.noun(),
                     nameAt(Named.Where, Named.Operand, "its request", Facts)));
}

/// The operand of \p S that its routine gets as the buffer, if one is.
static std::optional<unsigned> bufferOperand(const Step &S, Summaries &Facts) {
  if (!S.Inner)
    return 1;
  const std::optional<unsigned> Inner = bufferOperand(*S.Inner, Facts);
  const int Parameter =
      Inner ? Facts.Paths.at(S.Inner->Where).Arguments[*Inner - 1].Forwarded
            : ir::Argument::NotForwarded;
  if (Parameter == ir::Argument::NotForwarded ||
      size_t(Parameter) >= Facts.Paths.at(S.Where).Arguments.size())
    return std::nullopt;
  return Parameter + 1;
}

static bool movesNothing(const Step &S, Summaries &Facts) {
  auto Given = [&](role::Kind Role) {
    return Facts.Graph.constant(Facts.Graph.argument(S.Where, *S.Callee, Role));
  };
  return (S.Callee->has(role::Count) && Given(role::Count) == 0) ||
         Given(S.Callee->has(role::Dest) ? role::Dest : role::Source) ==
             constant::ProcNull;
}

void mpitidy::findEarlyUses(const ProgramCheckSetup &Setup, Report &Findings) {
  // All that one wait comes too late for is one mistake.
  DenseSet<const Holder *> Reported;
  for (const Opening O : Setup.States.openings()) {
    const Routine &R = *O.At->Callee;
    const std::optional<unsigned> Position =
        R.Does == Effect::Send || R.Does == Effect::Receive
            ? bufferOperand(*O.At, Setup.Facts)
            : std::nullopt;
    if (!Position || Reported.contains(O.In) ||
        movesNothing(O.At->innermost(), Setup.Facts))
      continue;
    Transfer T(Setup, O, *Position);
    std::optional<Finding> F = T.check(Use::Release);
    if (!F && R.Does == Effect::Receive)
      F = T.check(Use::Read);
    if (!F || !F->Warning.Loc)
      continue;
    Reported.insert(O.In);
    Findings.add(std::move(*F));
  }
}
