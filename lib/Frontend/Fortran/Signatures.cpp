//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares a call to MPI with the routine's parameters, which no compiler does
/// without an interface.
///
//===----------------------------------------------------------------------===//

#include "Signatures.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mpitidy;
using namespace mpitidy::fortran;
using llvm::formatv;

bool fortran::isNamedForErrors(llvm::StringRef Name) {
  return Name.contains("err") && !isReservedName(Name);
}

/// The constant that \p Name is, or those that it misses by a letter or two.
static llvm::SmallVector<llvm::StringRef, 2>
nearestConstants(llvm::StringRef Name) {
  const std::string Upper = Name.upper();
  llvm::SmallVector<llvm::StringRef, 2> Found;
  for (unsigned Distance = 0; Distance != 3 && Found.empty(); ++Distance)
    for (const int64_t Value : constant::all())
      // Sized datatypes differ in their digits alone, and not all are known.
      if (const llvm::StringRef Known = constantName(Value);
          Distance ? llvm::none_of(Upper, llvm::isDigit) &&
                         Known.edit_distance(Upper) == Distance &&
                         Known.size() >= 4 + 4 * Distance
                   : Known == Upper)
        Found.push_back(Known);
  return Found;
}

Misfit Signatures::checkName(const Expr &Given) const {
  const Variable *V = Given.wholeVariable();
  if (!V || !V->IsUndeclared || Assigned.contains(V) || P.MayLackInterfaces)
    return {};
  const auto Nearest = nearestConstants(V->Name);
  if (Nearest.empty())
    return {};
  const llvm::StringRef Meant = Nearest.front();
  if (Meant.equals_insensitive(V->Name))
    return {formatv("is given {0}, which is not declared here; add 'use mpi'",
                    Meant)};
  return {formatv("is given '{0}', which is not declared; did you mean {1}?",
                  Given.Spelling, Meant),
          /*LacksError=*/false,
          Nearest.size() == 1 && Meant.edit_distance_insensitive(V->Name) == 1
              ? &Given
              : nullptr,
          Meant};
}

/// What a parameter of this type takes, unless \p Given is that.
static llvm::StringRef findDue(Datum Due, const Type &Given,
                               int64_t IntegerSize) {
  auto IsInteger = [&](int64_t Size) {
    return Given.Tag == Type::Integer && Given.Size == Size;
  };
  switch (Due.Is) {
  case Datum::Any:
    return "";
  case Datum::Integer:
  case Datum::Handle:
  case Datum::Status:
    // A flag that widens the program's integers need not have widened MPI's.
    return IsInteger(IntegerSize) || IsInteger(4) ? "" : "a default integer";
  case Datum::Address:
    return IsInteger(WordSize) ? "" : "an integer of MPI_ADDRESS_KIND";
  case Datum::Offset:
    return IsInteger(WordSize) ? "" : "an integer of MPI_OFFSET_KIND";
  case Datum::Logical:
    return Given.Tag == Type::Logical ? "" : "a logical";
  case Datum::Text:
    return Given.Tag == Type::Character ? "" : "a string";
  }
  llvm_unreachable("unknown type");
}

Misfit Signatures::check(const Routine &R, unsigned Position,
                         const Expr &Given) const {
  if (Given.Tag == Expr::Constant)
    return {};
  if (Position != R.Roles.size() &&
      (isValue(R.Roles[Position]) || R.Types[Position].Is == Datum::Status))
    if (Misfit Fault = checkName(Given))
      return Fault;
  return {checkType(R, Position, Given)};
}

std::string Signatures::checkType(const Routine &R, unsigned Position,
                                  const Expr &Given) const {
  const bool IsError = Position == R.Roles.size();
  const Datum Due = IsError ? Datum{Datum::Integer} : R.Types[Position];
  const Type &Has = *Given.Of;
  // A name from a missing module may have any type, and mpi_f08 has its own.
  if (!Has.Size ||
      !llvm::is_contained(
          {Type::Integer, Type::Logical, Type::Real, Type::Complex}, Has.Tag) ||
      (Given.Tag == Expr::Designator &&
       Given.Parts.back().Var->Lives == Variable::Unknown) ||
      (P.UsesModule2008 && Has.Tag == Type::Integer && Has.Size == WordSize))
    return "";
  // A dummy argument may stand for the start of a longer array.
  if (Due.Is == Datum::Status && Has.Tag == Type::Integer &&
      Given.Tag == Expr::Designator && !Given.Rank &&
      Given.Parts.back().Subscripts.empty() &&
      Given.Parts.back().Var->Lives != Variable::Dummy)
    return formatv("is given '{0}', a scalar, for a status, which takes "
                   "MPI_STATUS_SIZE integers",
                   Given.Spelling);
  if (const llvm::StringRef Takes = findDue(Due, Has, IntegerSize);
      !Takes.empty())
    return formatv("is given '{0}', {1} {2}, where it takes {3}",
                   Given.Spelling, Has.Tag == Type::Integer ? "an" : "a",
                   Has.Name, Takes);
  // Results go to the first element of an array, which does no harm.
  if (Given.Rank && !Due.IsArray && Due.Is == Datum::Integer &&
      (IsError || isValue(R.Roles[Position])) && !isOneElement(Given))
    return formatv("is given '{0}', an array, where it takes one integer",
                   Given.Spelling);
  return "";
}

bool Signatures::isOneElement(const Expr &Given) {
  const Variable *V = Given.wholeVariable();
  return !V || llvm::all_of(V->Shape, [](const Bounds &B) {
    return !B.Upper || B.Upper->Tag != Expr::Number || B.Upper->Value <= 1;
  });
}

/// Whether the last argument cannot be an error code under another name.
static bool endsInLastParameter(const Routine &R, const Expr &Call) {
  const Expr &Last = *Call.Arguments.back().Value;
  const llvm::StringRef Name = parameterName(R, R.Roles.size() - 1);
  return Last.Tag != Expr::Designator ||
         fortran::isReservedName(Last.Spelling) ||
         (!Name.empty() &&
          llvm::StringRef(Last.Spelling).contains_insensitive(Name));
}

Misfit Signatures::checkCount(const Routine &R, const Expr &Call) const {
  const size_t First = omittedParameters(R), Due = R.Roles.size() + 1 - First;
  const size_t Has = Call.Arguments.size();
  if (Has == Due || (P.UsesModule2008 && Has + 1 == Due) ||
      llvm::any_of(Call.Arguments,
                   [](const Argument &A) { return !A.Keyword.empty(); }))
    return {};

  // The parameters without which the others have the right types.
  llvm::SmallVector<unsigned> Omitted;
  for (size_t Gap = 0; Has + 1 == Due && Gap != Due; ++Gap)
    if (llvm::all_of(llvm::enumerate(Call.Arguments), [&](const auto &Given) {
          return !check(R, First + Given.index() + (Given.index() >= Gap),
                        *Given.value().Value);
        }))
      Omitted.push_back(First + Gap);
  // Among integers, only its name tells the error code from the others.
  const bool EndsInError =
      Has &&
      llvm::StringRef(Call.Arguments.back().Value->Spelling)
          .contains_insensitive("err") &&
      R.Does != Effect::Abort;
  if (llvm::is_contained(Omitted, R.Roles.size()) &&
      (!EndsInError || Omitted.size() == 1))
    return {"is called without 'ierror', which only mpi_f08 makes optional",
            /*LacksError=*/Omitted.size() == 1 || endsInLastParameter(R, Call)};
  llvm::erase(Omitted, R.Roles.size());
  const auto *Status = llvm::find_if(Omitted, [&](unsigned Position) {
    return R.Types[Position].Is == Datum::Status;
  });
  if (Status != Omitted.end())
    Omitted = {*Status};
  if (Omitted.size() == 1 && !parameterName(R, Omitted.front()).empty())
    return {
        formatv("is called without '{0}'", parameterName(R, Omitted.front()))};
  return {formatv("is given {0} argument{1}, but takes {2}", Has,
                  Has == 1 ? "" : "s", Due)};
}
