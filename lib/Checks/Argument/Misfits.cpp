//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-invalid-argument: an argument of the wrong type or kind, which is wrong
/// on whatever path. (MPI 4.1, "Procedure Specification" and "Opaque Objects".)
///
//===----------------------------------------------------------------------===//

#include "Explanations.h"
#include "mpi-tidy/Checks/Registry.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Handles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::summary;

/// The kind of handle that a named constant is, if any.
static const HandleKind *kindOf(int64_t Value) {
  if (constant::isDatatype(Value))
    return handleKind(role::Datatype);
  if (constant::isOperation(Value))
    return handleKind(role::Op);
  if (Value == constant::CommWorld || Value == constant::CommSelf)
    return handleKind(role::Comm);
  for (const role::Kind Role : {role::Comm, role::Datatype, role::File,
                                role::Group, role::Info, role::Op, role::Win})
    if (handleKind(Role)->Null == Value)
      return handleKind(Role);
  return nullptr;
}

static std::string withArticle(StringRef Noun) {
  return ((StringRef("aeiou").contains(Noun.front()) ? "an " : "a ") + Noun)
      .str();
}

static std::string checkKind(Point Call, const Routine &R, unsigned Position,
                             Summaries &Facts) {
  const ir::Instruction &I = Facts.Paths.at(Call);
  const ir::Operand Given = I.Operands[Position + 1];
  const role::Kind Role = R.Roles[Position];
  const HandleKind *Due = handleKind(Role);
  if (R.Does == Effect::Convert ||
      (Due ? Role == Due->New || Role == Due->Reference
           : R.Types[Position].Is != Datum::Integer ||
                 R.Types[Position].IsArray))
    return "";

  // A constant that the model lacks is a number too, but has a name.
  const StringRef Spelling =
      Facts.Code.module().text(I.Arguments[Position].Name);
  if (Given.Tag == ir::Operand::Number)
    return Due && Given.Value && !Spelling.empty() && all_of(Spelling, isDigit)
               ? formatv("is given the number {0} where it takes {1}", Spelling,
                         withArticle(Due->Noun))
                     .str()
               : "";
  const std::optional<int64_t> Value = Given.Tag == ir::Operand::Constant
                                           ? std::optional(Given.Value)
                                           : std::nullopt;
  const HandleKind *Is = Value ? kindOf(*Value) : nullptr;
  // Null handles are left to mpi-handle-lifetime, and serve as placeholders.
  if (!Is || Is == Due || (Due && *Value == Is->Null))
    return "";
  return formatv("is given {0}, {1}, where it takes {2}", constantName(*Value),
                 withArticle(Is->Noun),
                 Due ? withArticle(Due->Noun) : "an integer");
}

/// Whether MPI may ignore the datatype in this role.
static bool mayBeIgnored(Point Call, const Routine &R, role::Kind Role,
                         Summaries &Facts) {
  return R.isCollective() &&
         (Role == role::SendType || Role == role::RecvType) &&
         (R.has(role::Root) ||
          Facts.Graph.constant(Facts.Graph.argument(
              Call, R, role::SendBuffer)) == constant::InPlace);
}

void mpitidy::findMisfits(const ProgramCheckSetup &Setup, Report &Findings) {
  Summaries &Facts = Setup.Facts;
  for (const auto &[Call, R] : Facts.RoutineCalls) {
    const ir::Instruction &I = Facts.Paths.at(Call);
    std::string Text = Setup.Code.module().text(I.Name).str();
    for (auto [Position, Role] : enumerate(R->Roles))
      if (Text.empty() && !mayBeIgnored(Call, *R, Role, Facts))
        Text = checkKind(Call, *R, Position, Facts);
    if (Text.empty())
      continue;
    Finding F = findingAt(Setup.Name, Call, "'" + R->Name + "' " + Text, Facts);
    // It explains whatever else is wrong with the call.
    F.Specificity = 4;
    for (const ir::Correction &C : Setup.Code.module().Corrections)
      if (C.Call == I.Loc && F.Fixes.empty())
        F.Fixes.push_back({C.Old, Setup.Code.module().text(C.New).str()});
    Findings.add(std::move(F));
  }
}
