//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-init-order: MPI is initialized once, used, and finalized once.
/// (MPI 4.1, "The World Model".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class InitOrder : public Check {
public:
  using Check::Check;

  void routineCalled(const RoutineCall &Call, const State &S) override;
  void runFinished(const State &S) override;

private:
  Finding tooEarly(SiteId Call) const {
    const ir::Instruction &I = *Ctx.Sites[Call].At;
    // All calls that come too early are one mistake.
    return finding(I.Loc,
                   formatv("'{0}' is called before MPI is initialized",
                           Ctx.Sites[Call].Callee->Name),
                   {Mistake::Storage, 0});
  }
};

} // namespace

void InitOrder::routineCalled(const RoutineCall &Call, const State &S) {
  const Lifecycle &Life = S.Life;
  const bool IsInit = Call.Callee.Does == Effect::Initialize;
  const ir::LocationId Since = Ctx.Sites.location(Life.Since.At);
  std::optional<Finding> Fault;
  if (!IsInit && !Call.Callee.needsRunningMPI())
    return;
  if (Life.Is == Lifecycle::NotStarted && !IsInit) {
    Fault = tooEarly(Call.Site);
  } else if (Life.Is == Lifecycle::Unknown && Life.Since && IsInit) {
    Fault =
        tooEarly(Life.Since.At).note(Call.At.Loc, "MPI is initialized here");
  } else if (Life.Is == Lifecycle::Running && IsInit) {
    Fault = finding(Call.At.Loc,
                    formatv("'{0}' initializes MPI a second time",
                            Call.Callee.Name),
                    {Mistake::Statement, Call.At.Loc})
                .note(Since, "MPI is first initialized here");
  } else if (Life.Is == Lifecycle::Finalized) {
    Fault = finding(Call.At.Loc,
                    formatv("'{0}' is called after MPI is finalized",
                            Call.Callee.Name),
                    {Mistake::Statement, Since})
                .note(Since, "MPI is finalized here");
  }
  proposeOrPass(Call.Site, S, std::move(Fault));
}

void InitOrder::runFinished(const State &S) {
  const Lifecycle &Life = S.Life;
  if (!Ctx.IsFromMain || Life.Is != Lifecycle::Running || Life.MayHaveEnded) {
    pass(0);
    return;
  }
  // A static object that initializes MPI finalizes it after main. A program
  // that reports a failure owes nothing.
  const Value Status = S.temp(0);
  if ((Ctx.PC.Function->HasStaticObjects && Ctx.Sites[Life.Since.At].Caller) ||
      (Status.Tag != Value::Unknown && !Status.is(0)))
    return;
  const ir::LocationId Loc = Ctx.Sites.location(Life.Since.At);
  propose(0, S.isPlausible(Life.Since.Time),
          finding(Loc,
                  formatv("MPI is initialized here, but {0} can return without "
                          "calling 'MPI_Finalize'",
                          nameOfMain(Ctx.PC.Function->Dialect)),
                  {Mistake::Statement, Loc}));
}

std::unique_ptr<Check> mpitidy::createInitOrder(const CheckSetup &Setup) {
  return std::make_unique<InitOrder>(Setup);
}
