//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fixes.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace mpitidy;
using ir::Operand;

namespace {

struct DataCall {
  /// The argument in \p Role, if it is a literal or one of MPI's constants.
  std::optional<int64_t> literal(role::Kind Role) const {
    const std::optional<unsigned> Index = Callee->find(Role);
    const Operand O = Index ? At->Operands[*Index + 1] : Operand();
    return O.Tag == Operand::Number || O.Tag == Operand::Constant
               ? std::optional(O.Value)
               : std::nullopt;
  }

  const Routine *Callee;
  const ir::Instruction *At;
  const ir::Block *In;
};

} // namespace

static std::vector<DataCall> listCalls(const Program &Code) {
  std::vector<DataCall> Calls;
  for (const ir::Function &F : Code.module().Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B)
        if (I.Code == ir::Opcode::Call &&
            I.Operands[0].Tag == Operand::Function)
          if (const Routine *R = Code.routine(I.Operands[0].Value);
              R && R->Roles.size() == I.Arguments.size())
            Calls.push_back({R, &I, &B});
  return Calls;
}

static bool mayHideCalls(const Program &Code) {
  auto IsUnseen = [&](uint32_t Id) {
    const ir::Function &F = Code.function(Id);
    return F.Tag == ir::Function::Unseen && !F.IsSilent && !F.HasBody;
  };
  const ir::Module &M = Code.module();
  return any_of(M.Gaps,
                [](const ir::Gap &G) { return G.Kind != GapKind::Routine; }) ||
         any_of(seq<uint32_t>(M.Functions.size()), [&](uint32_t Id) {
           return any_of(Code.callees(Id), IsUnseen);
         });
}

static bool differ(std::optional<int64_t> A, std::optional<int64_t> B) {
  return A && B && *A != *B;
}

static bool mayReceive(const DataCall &Sender, const DataCall &Receiver) {
  const std::optional<int64_t> Wanted = Receiver.literal(role::RecvTag);
  return Sender.Callee->has(role::Dest) &&
         (Receiver.Callee->has(role::Source) ||
          Receiver.Callee->has(role::MessageRef)) &&
         (Wanted == constant::AnyTag ||
          !differ(Sender.literal(role::Tag), Wanted));
}

/// Whether \p Other may send or take the data of \p Own, as datatype \p Old.
static bool mayPair(const DataCall &Own, const DataCall &Other, int64_t Old) {
  if (none_of(std::array{role::Datatype, role::SendType, role::RecvType},
              [&](role::Kind Role) {
                return Other.Callee->has(Role) &&
                       !differ(Other.literal(Role), Old);
              }))
    return false;
  if (Own.Callee->has(role::File))
    return Other.Callee->has(role::File);
  if (!Own.Callee->isRendezvous())
    return mayReceive(Own, Other) || mayReceive(Other, Own);
  return Own.Callee->Does == Other.Callee->Does && Own.In != Other.In &&
         !differ(Own.literal(role::Count), Other.literal(role::Count));
}

static bool isSafe(const Fix &Cure, ArrayRef<DataCall> Calls,
                   const ir::Module &M) {
  auto PlaceOf = [&](ir::LocationId Id) {
    return std::pair(M.text(M.Locations[Id].File), M.Locations[Id].Offset);
  };
  for (const DataCall &Own : Calls) {
    const auto *Edited = find_if(Own.At->Arguments, [&](const ir::Argument &A) {
      return A.Source.Begin == Cure.Old.Begin;
    });
    if (Edited == Own.At->Arguments.end())
      continue;
    const int64_t Old =
        Own.At->Operands[Edited - Own.At->Arguments.begin() + 1].Value;
    auto HasSameTypes = [&](const DataCall &Other) {
      return all_of_zip(Own.At->Arguments, Other.At->Arguments,
                        [&](const ir::Argument &A, const ir::Argument &B) {
                          return M.text(M.Types[A.Pointee].PlainName) ==
                                 M.text(M.Types[B.Pointee].PlainName);
                        });
    };
    // Other units may have compiled the same text, with other macros.
    return all_of(Calls, [&](const DataCall &Other) {
      return PlaceOf(Other.At->Loc) == PlaceOf(Own.At->Loc)
                 ? HasSameTypes(Other)
                 : !mayPair(Own, Other, Old);
    });
  }
  return false;
}

void mpitidy::withholdUnsafeFixes(const Program &Code, bool LacksUnits,
                                  MutableArrayRef<Finding> Findings) {
  for (Finding &F : Findings) {
    if (none_of(F.Fixes, std::mem_fn(&Fix::ChangesDatatype)))
      continue;
    if (LacksUnits || mayHideCalls(Code) ||
        !isSafe(F.Fixes.front(), listCalls(Code), Code.module())) {
      F.Fixes.clear();
      F.note(
          F.Warning.Loc,
          "change the datatype here and in the calls that pair with this one");
    }
  }
}
