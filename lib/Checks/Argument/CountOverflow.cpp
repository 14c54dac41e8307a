//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// portability-mpi-count-overflow: a size passes through an int on its way to
/// MPI. (MPI 4.1, "Support for Large Count and Large Byte Displacement".)
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Check.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class CountOverflow : public Check {
public:
  using Check::Check;

  void routineCalled(const RoutineCall &Call, const State &S) override {
    using namespace role;
    // The function's own run knows least about its callers' sizes.
    if (Ctx.PC.Frame || Ctx.Options.IsTrial)
      return;
    for (auto [Role, V, Argument] :
         zip(Call.Callee.Roles, Call.Arguments, Call.At.Arguments)) {
      const bool IsCount = is_contained(
          {Count, SendCount, RecvCount, TargetCount, BlockLength, Stride},
          Role);
      const bool IsSize =
          is_contained({Size, TargetDisp, ByteStride, role::Extent}, Role);
      const bool IsRisky = (IsCount && Argument.IsNarrowed) ||
                           ((IsCount || IsSize) && Argument.IsNarrowProduct);
      if (!IsRisky || S.Known.range(S.asNumber(V)).Hi <= INT32_MAX)
        continue;
      const std::string Subject = quote(Ctx.text(Argument.Name), "a size");
      Finding F = finding(
          Call.At.Loc,
          Argument.IsNarrowed
              ? formatv(
                    "{0} is narrowed to 'int' for '{1}'; test its range, or "
                    "use the large-count form",
                    Subject, Call.Callee.Name)
                    .str()
              : formatv(
                    "{0} is multiplied as 'int' and then widened for '{1}'; "
                    "widen a factor instead",
                    Subject, Call.Callee.Name)
                    .str(),
          {Mistake::Statement, Call.At.Loc});
      F.Specificity = -2;
      F.CanBeCause = false;
      propose(Call.Site, /*IsPlausible=*/true, std::move(F));
    }
  }
};

} // namespace

std::unique_ptr<Check> mpitidy::createCountOverflow(const CheckSetup &Setup) {
  return std::make_unique<CountOverflow>(Setup);
}
