//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "InputTrials.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

using Runner = function_ref<Trial(int64_t, const InputSample &)>;

void InputWatcher::routineCalled(const RoutineCall &Call, const State &) {
  HasWindow |= Call.Callee.has(role::NewWin);
  for (auto [Role, Given] :
       zip(Call.Callee.Roles, drop_begin(Call.At.Operands)))
    HasSize |= Given.Tag == ir::Operand::Temp &&
               is_contained({role::Count, role::SendCount, role::RecvCount,
                             role::RecvCounts, role::SendCounts, role::Size},
                            Role);
}

void mpitidy::nameInputs(const Context &Ctx, Finding &F) {
  auto Values =
      map_to_vector(Ctx.Inputs.all(),
                    [](const InputTable::Input &Each) { return Each.Value; });
  if (Values.empty())
    return;
  const int64_t Last = Values.pop_back_val();
  F.Warning.Text +=
      Values.empty() ? formatv(", when the input is {0}", Last).str()
                     : formatv(", when the inputs are {0:$[, ]} and {1}",
                               make_range(Values.begin(), Values.end()), Last)
                           .str();
  for (const InputTable::Input &Each : Ctx.Inputs.all())
    F.note(Ctx.Sites.location(Each.At),
           formatv("the input {0} is read here", Each.Value));
}

/// Changes \p Sample until the program accepts it. A program tests each input
/// soon after it has read it, and the number of its arguments first.
static Trial runAccepted(int64_t Size, InputSample &Sample, Runner Run) {
  InputSample Next = Sample;
  for (unsigned Attempt = 0; Attempt != caps::MaxInputTrials; ++Attempt) {
    Trial T = Run(Size, Next);
    if (T.IsAccepted || T.IsStopped)
      return T;
    if (T.Inputs.empty()) {
      Sample.NumArguments = ++Next.NumArguments;
      continue;
    }
    int64_t &Refused = T.Inputs.back();
    Refused = Refused % Size ? Refused + Size - Refused % Size
              : Refused == 1 ? 2 * Size
                             : 1;
    if (T.Inputs == Next.Values)
      break;
    Next.Values = std::move(T.Inputs);
  }
  return {};
}

static CheckEntry::InputNeed needOf(const Finding &F) {
  return find_if(checkEntries(),
                 [&](const CheckEntry &E) { return E.Name == F.Check; })
      ->WithInputs;
}

void mpitidy::tryInputs(ArrayRef<int64_t> Sizes, size_t NumInputs,
                        bool HasWindow, Runner Run, Report &Findings) {
  auto Add = [&](Finding F) {
    F.Specificity = Mistake::Unimportant + 1;
    Findings.add(std::move(F));
  };
  InputSample Sample{{2}, 0, 2};
  // Small values keep loops short enough to run exactly.
  for (const int64_t Size : HasWindow ? Sizes : ArrayRef<int64_t>()) {
    std::vector<Finding> Found = runAccepted(Size, Sample, Run).Found;
    erase_if(Found, [](const Finding &F) {
      return needOf(F) != CheckEntry::AnyInput;
    });
    for_each(Found, Add);
    if (!Found.empty())
      break;
  }

  // A program may rightly expect multiples of the size, without saying so. Of
  // two inputs, each gets to be the larger.
  for (const int64_t Direction : {1, -1}) {
    auto RunRound = [&](int64_t Size, int64_t Unit) {
      Sample.Values = {Unit * (Direction > 0 ? 2 : int64_t(NumInputs) + 1)};
      Sample.Step = Unit * Direction;
      std::vector<Finding> Found = runAccepted(Size, Sample, Run).Found;
      erase_if(Found, [](const Finding &F) {
        return needOf(F) != CheckEntry::TwoInputs;
      });
      return Found;
    };
    const std::vector<Finding> First = RunRound(Sizes.front(), Sizes.front());
    if (!First.empty())
      for (const Finding &Again :
           RunRound(Sizes.back(), Sizes.front() * Sizes.back()))
        for (const Finding &F : First)
          if (F.About == Again.About)
            Add(F);
    if (NumInputs == 1)
      break;
  }
}
