//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The base of the checks that judge the arguments of one call.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_CHECKS_ARGUMENTCHECK_H
#define MPI_TIDY_LIB_CHECKS_ARGUMENTCHECK_H

#include "mpi-tidy/Checks/Check.h"

namespace mpitidy {

class ArgumentCheck : public Check {
public:
  using Check::Check;

protected:
  /// One call gets one warning, about its most basic fault.
  enum Specificity : uint8_t { WrongSize = 1, WrongType, Invalid };

  /// A finding about these arguments, placed where the user writes them all.
  Finding blame(const RoutineCall &Call, llvm::ArrayRef<role::Kind> Roles,
                Specificity How, const std::string &Text) const;
  /// Proposes \p Fault, or passes the argument at \p Position without one.
  void judge(const RoutineCall &Call, unsigned Position, const State &S,
             std::optional<Finding> Fault,
             llvm::ArrayRef<Integer> Related = {});

  /// The argument in quotes.
  std::string nameOf(const RoutineCall &Call, role::Kind Role) const {
    return quote(spelling(Call, Role).Name, "the argument");
  }
  /// The bytes from \p Pointer to the end of its object, if known.
  std::optional<Integer> roomAt(const Value &Pointer, const State &S) const;
  /// How many entries the array in role \p Role has, if known.
  std::optional<int64_t> numEntries(const RoutineCall &Call, role::Kind Role,
                                    const State &S) const;

private:
  ir::LocationId unsetVariable(const RoutineCall &Call, role::Kind Role) const;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_CHECKS_ARGUMENTCHECK_H
