//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-request-discarded: a request is started in a field or a global that no
/// code of a complete program reads.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Report/Finding.h"
#include "mpi-tidy/Summaries/Program.h"
#include "mpi-tidy/Support/Caps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using ir::Operand;

/// The routine that starts a request where a parameter of \p Callee points, if
/// nothing else is done with that parameter.
static const Routine *findStart(const Program &Code, uint32_t Callee,
                                uint32_t Parameter, unsigned Depth = 0) {
  if (const Routine *R = Code.routine(Callee))
    return R->Mode == Form::Nonblocking &&
                   R->find(role::NewRequest) == Parameter
               ? R
               : nullptr;
  const ir::Function &F = Code.function(Callee);
  if (Parameter >= F.NumParameters || Depth == caps::MaxWrappers)
    return nullptr;
  const Routine *Start = nullptr;
  SmallDenseSet<int64_t, 4> Copies;
  for (const ir::Block &B : F.Blocks) {
    for (const ir::Instruction &I : B) {
      for (auto [Index, O] : enumerate(I.Operands)) {
        if (O.Tag == Operand::Local && O.Value == Parameter &&
            I.Code != ir::Opcode::End) {
          if (I.Code != ir::Opcode::Load)
            return nullptr;
          Copies.insert(I.Result);
        } else if (O.Tag == Operand::Temp && Copies.contains(O.Value)) {
          const bool IsPassed = I.Code == ir::Opcode::Call &&
                                I.Operands[0].Tag == Operand::Function;
          Start = IsPassed ? findStart(Code, I.Operands[0].Value, Index - 1,
                                       Depth + 1)
                           : nullptr;
          if (!Start)
            return nullptr;
        }
      }
    }
  }
  return Start;
}

/// The functions of the programs that need no code but the system's and our
/// own.
static BitVector findCompletePrograms(const Program &Code) {
  const ir::Module &M = Code.module();
  BitVector Members(M.Functions.size());
  for (auto [Main, F] : enumerate(M.Functions)) {
    if (!F.IsMain)
      continue;
    SetVector<uint32_t> Reached;
    Reached.insert(Main);
    for (size_t Next = 0; Next != Reached.size(); ++Next) {
      Reached.set_union(Code.function(Reached[Next]).Uses);
      Reached.set_union(Code.callees(Reached[Next]));
    }
    if (all_of(Reached, [&](uint32_t Id) {
          return Code.function(Id).HasBody || Code.function(Id).Symbol.empty();
        }))
      for (const uint32_t Id : Reached)
        Members.set(Id);
  }
  return Members;
}

void mpitidy::findUnreadRequests(const ProgramCheckSetup &Setup,
                                 Report &Findings) {
  if (!Setup.IsComplete)
    return;
  const Program &Code = Setup.Code;
  const ir::Module &M = Code.module();
  BitVector IsSettled;
  for (const ir::Field &H : M.Fields)
    IsSettled.push_back(H.IsRead || !H.IsOwned);
  for (const ir::FieldArgument &Use : M.FieldArguments)
    if (!IsSettled.test(Use.Field) &&
        !findStart(Code, Use.Callee, Use.Parameter))
      IsSettled.set(Use.Field);
  const BitVector IsInView = findCompletePrograms(Code);
  for (const ir::FieldArgument &Use : M.FieldArguments) {
    if (IsSettled.test(Use.Field) || !IsInView.test(Use.Caller))
      continue;
    const Routine &Start = *findStart(Code, Use.Callee, Use.Parameter);
    const ir::Field &H = M.Fields[Use.Field];
    // A run that loses the request can tell where.
    Finding F{Setup.Name,
              {Use.Loc,
               formatv("the {0} that '{1}' starts in '{2}' is never completed",
                       Start.noun(), Start.Name, M.text(H.Name))},
              {Mistake::Request, Use.Loc},
              /*Specificity=*/-1};
    F.note(H.Loc,
           formatv("nothing in the program reads '{0}'", M.text(H.Name)));
    F.Declaration = H.Loc;
    Findings.add(std::move(F));
  }
}
