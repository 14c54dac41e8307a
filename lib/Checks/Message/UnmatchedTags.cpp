//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-deadlock: a receive ends only if some send has its tag.
/// (MPI 4.1, "Blocking Receive".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Summaries/Messages.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

namespace {

class UnmatchedTags {
public:
  UnmatchedTags(const ProgramCheckSetup &Setup)
      : Setup(Setup), Facts(Setup.Facts), All(Facts, Setup.IsComplete) {}

  void run(Report &Findings);

private:
  bool isWholeJob();
  bool isExchange(const Transfer &Send, const Transfer &Receive);
  const Transfer *findNearMiss(const Transfer &Receive);

  const ProgramCheckSetup &Setup;
  Summaries &Facts;
  Messages All;
  /// The sends that some receive is meant for.
  DenseSet<const Transfer *> Received;
  bool IsWholeJob = false;
};

} // namespace

/// Whether all the code that can send is in view. A program that never asks for
/// its rank may be one executable of several.
bool UnmatchedTags::isWholeJob() {
  const ArrayRef<ir::Function> Functions = Setup.Code.module().Functions;
  auto Has = [this](Effect Does) {
    return any_of(make_second_range(Facts.RoutineCalls),
                  [&](const Routine *R) { return R->Does == Does; });
  };
  const bool IsClosed = none_of(Functions, [](const ir::Function &F) {
    return F.Tag == ir::Function::Unseen && !F.HasBody && !F.IsSilent;
  });
  if (!(Setup.IsComplete || IsClosed) ||
      none_of(Functions, std::mem_fn(&ir::Function::IsMain)) ||
      !Has(Effect::CommRank) || Has(Effect::CommConnect) ||
      Has(Effect::IntercommCreate))
    return false;
  for (auto [Id, F] : enumerate(Functions))
    for (const Point Call : Facts.Calls.callsTo(Id))
      if (F.Tag == ir::Function::Unseen && !F.HasBody && !F.IsSilent &&
          any_of(Facts.Paths.at(Call).Operands, [](ir::Operand O) {
            return O.Tag == ir::Operand::Constant &&
                   O.Value == constant::CommWorld;
          }))
        return false;
  return true;
}

/// Whether the two are the ends of one message, and not a question and its
/// answer, whose other ends may be out of view.
bool UnmatchedTags::isExchange(const Transfer &Send, const Transfer &Receive) {
  const Point From = Send.home(), To = Receive.home();
  if (From.Function != To.Function)
    return false;
  const bool IsOneCall = From.Block == To.Block && From.Index == To.Index;
  const bool IsPosted = Facts.leadsTo(To, From);
  if (!IsOneCall && !IsPosted && !Facts.leadsTo(From, To))
    return Facts.isForSomeRanks(From) && Facts.isForSomeRanks(To);
  const NodeId Peer = Facts.Graph.strip(Send.Peer);
  return (IsOneCall || (IsPosted && Receive.Callee->Mode != Form::Blocking)) &&
         (Peer != Facts.Graph.strip(Receive.Peer) ||
          !Facts.Spread.of(Peer).Causes.empty());
}

const Transfer *UnmatchedTags::findNearMiss(const Transfer &Receive) {
  const Transfer *Best = nullptr;
  unsigned BestScore = 0;
  bool HasStray = false, HasPartner = false;
  for (const Transfer &Send : All.sends()) {
    const Messages::Answer Fits = All.match(Send, Receive);
    const bool IsFree = !Received.contains(&Send);
    const bool IsBeside = Send.home().Function == Receive.home().Function;
    if (Fits == Messages::Likely || (Fits == Messages::Unknown && IsBeside))
      return nullptr;
    // A send whose tag is unknown may be meant for it, unless it is spoken for.
    HasStray |= Fits == Messages::Unknown && IsFree;
    // Both may go to another executable.
    const std::optional<int64_t> Peer = Facts.Graph.constant(Send.Peer);
    if (Fits != Messages::Never ||
        !Facts.Handles.mayBeSame(Send.Comm, Receive.Comm) ||
        (Peer && Peer == Facts.Graph.constant(Receive.Peer)))
      continue;
    const bool IsPartner = (IsFree || IsWholeJob || Setup.IsComplete) &&
                           Facts.Graph.strip(Send.Datatype) ==
                               Facts.Graph.strip(Receive.Datatype) &&
                           isExchange(Send, Receive);
    HasPartner |= IsPartner;
    if (const unsigned Score = 1 + 4 * IsPartner + 2 * IsBeside + IsFree;
        Score > BestScore) {
      Best = &Send;
      BestScore = Score;
    }
  }
  return HasPartner || (IsWholeJob && !HasStray) ? Best : nullptr;
}

static std::string describeTag(const Transfer &T) {
  return T.Tags.size() == 1 ? formatv("tag {0}", T.Tags[0]).str()
         : T.IsSend         ? "another tag"
                            : "this tag";
}

void UnmatchedTags::run(Report &Findings) {
  if (All.receives().empty())
    return;
  IsWholeJob = isWholeJob();
  for (const Transfer &Send : All.sends())
    if (any_of(All.receives(), [&](const Transfer &Receive) {
          return All.match(Send, Receive) == Messages::Likely;
        }))
      Received.insert(&Send);

  for (const Transfer &Receive : All.receives()) {
    // A program may poll for a message that it has no use for yet.
    const Transfer *Send =
        Receive.Callee->has(role::Flag) ? nullptr : findNearMiss(Receive);
    if (!Send)
      continue;
    Finding F = findingAt(
        Setup.Name, Receive.Call,
        formatv("'{0}' waits for a message with {1}, which nothing sends",
                Receive.Callee->Name, describeTag(Receive)),
        Facts);
    const bool IsChosenByCaller =
        any_of(All.receives(), [&](const Transfer &T) {
          return &Facts.Paths.at(T.Call) == &Facts.Paths.at(Receive.Call) &&
                 !findNearMiss(T);
        });
    if (!Receive.Callers.empty() &&
        (IsChosenByCaller ||
         Facts.Calls.callsIn(Receive.Call.Function).size() == 1))
      F = findingAt(Setup.Name, Receive.home(), F.Warning.Text, Facts);
    explainCallers(Receive.Callers, Facts, F);
    F.note(Facts.Paths.at(Send->home()).Loc,
           formatv("this message has {0}", describeTag(*Send)));
    F.Involves.push_back(Facts.Paths.at(Receive.Call).Loc);
    Findings.add(std::move(F));
  }
}

void mpitidy::findUnmatchedTags(const ProgramCheckSetup &Setup,
                                Report &Findings) {
  UnmatchedTags(Setup).run(Findings);
}
