//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-handle-leak: the function that destroys an object does not free a handle
/// in one of its fields, and no other does. (MPI 4.1, "Opaque Objects".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Handles.h"
#include "mpi-tidy/Summaries/Typestate.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

static bool frees(const Use &U) {
  if (U.Tag != Use::MPI)
    return false;
  const HandleKind *Kind = handleKind(U.role());
  return Kind ? U.role() == Kind->Reference &&
                    U.Callee->Does != Effect::TypeCommit
              : U.Callee->Does == Effect::Free;
}

namespace {

/// The handles that one call creates in a field.
class Search {
public:
  Search(const ProgramCheckSetup &Setup, const Holder &H)
      : Setup(Setup), Facts(Setup.Facts), Handles(Setup.States.Handles),
        Created(H),
        Field(Setup.Code.module().Fields[indexOf(H.Keys.front().first)]) {}

  /// Where the object, or the array in the field, goes without them.
  std::optional<Point> findLoss(bool NeedsSibling);

  const ProgramCheckSetup &Setup;
  Summaries &Facts;
  Holders &Handles;
  const Holder &Created;
  const ir::Field &Field;

private:
  bool isOfRecord(ir::FieldId Other) const {
    return Setup.Code.module().Fields[Other].record() == Field.record();
  }
  bool freesSibling(uint32_t Function);
  SmallVector<Point> findDestructions();
};

} // namespace

bool Search::freesSibling(uint32_t Function) {
  for (const Point Call : Facts.Calls.callsIn(Function)) {
    for (unsigned Position = 1;
         Position != Facts.Paths.at(Call).Operands.size(); ++Position) {
      const Holder &H = Handles.at(Call, Position);
      bool IsFreed = false;
      if (any_of(H.Keys, [&](const auto &Named) {
            return Named.second && isField(Named.first) &&
                   isOfRecord(indexOf(Named.first));
          }))
        Family{{&H}}.forEachUse(
            [&](const Use &U, const Holder &) { IsFreed |= frees(U); });
      if (IsFreed)
        return true;
    }
  }
  return false;
}

SmallVector<Point> Search::findDestructions() {
  SmallVector<Point> Found;
  auto IsRelease = [](const Use &U) { return U.Tag == Use::Release; };
  for (const Holder *H : Handles.family(Created).Members) {
    // An array that is replaced may have been copied.
    bool IsReplaced = false, IsReleased = false;
    Family{{H}}.forEachUse([&](const Use &U, const Holder &) {
      IsReplaced |= U.Tag == Use::Allocate;
      IsReleased |= IsRelease(U);
    });
    const auto *Release = find_if(H->Uses, IsRelease);
    if (IsReleased && !IsReplaced && !H->Keys.empty())
      Found.push_back(
          (Release == H->Uses.end() ? H->Uses.back() : *Release).Where);
  }

  const ir::Module &M = Setup.Code.module();
  const std::string Destructor = ("::~" + Field.record()).str();
  for (auto [Id, F] : enumerate(M.Functions)) {
    if (Setup.Code.primitive(Id) == Primitive::Release) {
      for (const Point Call : Facts.Calls.callsTo(Id))
        if (const Holder &Object = Handles.at(Call, 1);
            Call.Function != Created.Function && !Object.Ports.empty() &&
            any_of(Object.Members,
                   [&](ir::FieldId Member) { return isOfRecord(Member); }))
          Found.push_back(Call);
    } else if (StringRef(F.Name).ends_with(Destructor)) {
      if (const std::optional<Point> Exit = Facts.Graph.exitOf(Id))
        Found.push_back(*Exit);
    }
  }
  return Found;
}

std::optional<Point> Search::findLoss(bool NeedsSibling) {
  const Family &Whole = Handles.family(Created);
  bool IsFreed = false;
  Whole.forEachUse([&](const Use &U, const Holder &) { IsFreed |= frees(U); });
  if (IsFreed || Whole.Escapes || Whole.Keys.size() != 1)
    return std::nullopt;
  for (const Point P : findDestructions())
    if (Facts.Paths.at(P).Loc &&
        (freesSibling(P.Function) ||
         (!NeedsSibling && Setup.States.isInView(Created))))
      return P;
  return std::nullopt;
}

namespace {

/// A call that creates a handle, or a call to a wrapper of one.
struct Creation {
  Point Where;
  unsigned Operand;
  const Routine &Creator;
  const HandleKind *Kind;
};

} // namespace

static void check(const Creation &C, const ProgramCheckSetup &Setup,
                  Report &Findings, DenseSet<Key> &Reported,
                  unsigned Level = 0) {
  const Holder &H = Setup.States.Handles.at(C.Where, C.Operand);
  if (H.Keys.empty() && H.Ports.size() == 1 && !H.Escapes &&
      Level < caps::MaxWrappers) {
    if (none_of(H.Uses, frees))
      for (const Point Call : Setup.Facts.Calls.callsTo(H.Function))
        check({Call, H.Ports.front(), C.Creator, C.Kind}, Setup, Findings,
              Reported, Level + 1);
    return;
  }
  if (H.Keys.size() != 1 || !isField(H.Keys.front().first))
    return;

  // Programs keep datatypes, groups and the like for as long as they run.
  const bool IsScarce =
      !C.Kind || C.Kind->New == role::NewComm || C.Kind->New == role::NewWin;
  Search Handles(Setup, H);
  const std::optional<Point> Loss =
      Handles.findLoss(/*NeedsSibling=*/!IsScarce);
  // One loop would free all that a field holds.
  if (!Loss || !Reported.insert(H.Keys.front().first).second)
    return;
  const ir::LocationId Loc = Setup.Facts.Paths.at(C.Where).Loc;
  Finding F{
      Setup.Name,
      {Loc, formatv("the {0} that '{1}' creates in {2} is never freed",
                    C.Kind ? C.Kind->Noun : StringLiteral("persistent request"),
                    C.Creator.Name,
                    nameAt(C.Where, C.Operand, "this handle", Setup.Facts))},
      {Mistake::Request, Loc},
      /*Specificity=*/-3};
  F.CanBeCause = false;
  F.Declaration = Handles.Field.Loc;
  F.note(
      Setup.Facts.Paths.at(*Loss).Loc,
      formatv("'{0}' is destroyed here; call {1} first",
              Setup.Code.module().text(Handles.Field.Name),
              C.Kind ? C.Kind->Destructor : StringLiteral("MPI_Request_free")));
  Findings.add(std::move(F));
}

void mpitidy::findForgottenHandles(const ProgramCheckSetup &Setup,
                                   Report &Findings) {
  DenseSet<Key> Reported;
  for (const auto &[Call, R] : Setup.Facts.RoutineCalls) {
    // An object in a field may be freed under any of its names.
    if (Setup.Code.function(Call.Function).Dialect.CollectsObjects)
      continue;
    for (auto [Index, Role] : enumerate(R->Roles)) {
      const HandleKind *Kind = handleKind(Role);
      if (Kind ? Role == Kind->New
               : Role == role::NewRequest && R->Mode == Form::Persistent)
        check({Call, unsigned(Index + 1), *R, Kind}, Setup, Findings, Reported);
    }
  }
}
