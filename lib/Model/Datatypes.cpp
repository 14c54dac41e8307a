//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/Datatypes.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mpitidy;

/// Sizes that depend on the target.
enum : int8_t { Long = -1, LongDouble = -2, Address = -3 };

static constexpr Datatype Datatypes[] = {
    {"MPI_BYTE", TypeKinds::Opaque, 1},
    {"MPI_PACKED", TypeKinds::Opaque, 1},
    {"MPI_CHAR", TypeKinds::Character, 1, "char"},
    {"MPI_SIGNED_CHAR", TypeKinds::Signed, 1, "signed char"},
    {"MPI_UNSIGNED_CHAR", TypeKinds::Unsigned, 1, "unsigned char"},
    {"MPI_C_BOOL", TypeKinds::Boolean, 1, "_Bool"},
    {"MPI_CXX_BOOL", TypeKinds::Boolean, 1, "bool"},
    {"MPI_SHORT", TypeKinds::Signed, 2, "short"},
    {"MPI_UNSIGNED_SHORT", TypeKinds::Unsigned, 2, "unsigned short"},
    {"MPI_INT", TypeKinds::Signed, 4, "int"},
    {"MPI_UNSIGNED", TypeKinds::Unsigned, 4, "unsigned int"},
    {"MPI_LONG", TypeKinds::Signed, Long, "long"},
    {"MPI_UNSIGNED_LONG", TypeKinds::Unsigned, Long, "unsigned long"},
    {"MPI_LONG_LONG", TypeKinds::Signed, 8, "long long"},
    {"MPI_UNSIGNED_LONG_LONG", TypeKinds::Unsigned, 8, "unsigned long long"},
    {"MPI_FLOAT", TypeKinds::Floating, 4, "float"},
    {"MPI_DOUBLE", TypeKinds::Floating, 8, "double"},
    {"MPI_LONG_DOUBLE", TypeKinds::Floating, LongDouble, "long double"},
    {"MPI_INT8_T", TypeKinds::Signed, 1, "int8_t"},
    {"MPI_INT16_T", TypeKinds::Signed, 2, "int16_t"},
    {"MPI_INT32_T", TypeKinds::Signed, 4, "int32_t"},
    {"MPI_INT64_T", TypeKinds::Signed, 8, "int64_t"},
    {"MPI_UINT8_T", TypeKinds::Unsigned, 1, "uint8_t"},
    {"MPI_UINT16_T", TypeKinds::Unsigned, 2, "uint16_t"},
    {"MPI_UINT32_T", TypeKinds::Unsigned, 4, "uint32_t"},
    {"MPI_UINT64_T", TypeKinds::Unsigned, 8, "uint64_t"},
    {"MPI_AINT", TypeKinds::Integer, Address, "MPI_Aint"},
    {"MPI_OFFSET", TypeKinds::Integer, 8, "MPI_Offset"},
    {"MPI_COUNT", TypeKinds::Integer, 8, "MPI_Count"},
    {"MPI_C_FLOAT_COMPLEX", TypeKinds::Floating, 4, "_Complex float",
     Datatype::Complex},
    {"MPI_C_DOUBLE_COMPLEX", TypeKinds::Floating, 8, "_Complex double",
     Datatype::Complex},
    {"MPI_CXX_FLOAT_COMPLEX", TypeKinds::Floating, 4, "", Datatype::Complex},
    {"MPI_CXX_DOUBLE_COMPLEX", TypeKinds::Floating, 8, "", Datatype::Complex},
    {"MPI_2INT", TypeKinds::Signed, 4, "", Datatype::Pair},
    {"MPI_SHORT_INT", TypeKinds::Signed, 2, "", Datatype::PairWithInt},
    {"MPI_LONG_INT", TypeKinds::Signed, Long, "", Datatype::PairWithInt},
    {"MPI_FLOAT_INT", TypeKinds::Floating, 4, "", Datatype::PairWithInt},
    {"MPI_DOUBLE_INT", TypeKinds::Floating, 8, "", Datatype::PairWithInt},
    // Fortran's, for an MPI that was built with the usual default kinds.
    {"MPI_CHARACTER", TypeKinds::Character, 1},
    {"MPI_LOGICAL", TypeKinds::Boolean, 4, "logical(4)"},
    {"MPI_INTEGER", TypeKinds::Signed, 4, "integer(4)"},
    {"MPI_INTEGER1", TypeKinds::Signed, 1, "integer(1)"},
    {"MPI_INTEGER2", TypeKinds::Signed, 2, "integer(2)"},
    {"MPI_INTEGER4", TypeKinds::Signed, 4},
    {"MPI_INTEGER8", TypeKinds::Signed, 8, "integer(8)"},
    {"MPI_REAL", TypeKinds::Floating, 4, "real(4)"},
    {"MPI_DOUBLE_PRECISION", TypeKinds::Floating, 8, "real(8)"},
    {"MPI_REAL4", TypeKinds::Floating, 4},
    {"MPI_REAL8", TypeKinds::Floating, 8},
    {"MPI_COMPLEX", TypeKinds::Floating, 4, "complex(4)", Datatype::Complex},
    {"MPI_DOUBLE_COMPLEX", TypeKinds::Floating, 8, "complex(8)",
     Datatype::Complex},
    {"MPI_COMPLEX8", TypeKinds::Floating, 4, "", Datatype::Complex},
    {"MPI_COMPLEX16", TypeKinds::Floating, 8, "", Datatype::Complex},
    {"MPI_2INTEGER", TypeKinds::Signed, 4, "", Datatype::Pair},
    {"MPI_2REAL", TypeKinds::Floating, 4, "", Datatype::Pair},
    {"MPI_2DOUBLE_PRECISION", TypeKinds::Floating, 8, "", Datatype::Pair},
};

int64_t Datatype::partSize(const Machine &Target) const {
  switch (Size) {
  case Long:
    return Target.LongSize;
  case LongDouble:
    return Target.LongDoubleSize;
  case Address:
    return Target.PointerSize;
  default:
    return Size;
  }
}

bool Datatype::isForFortran() const {
  return this >= findDatatype(*findConstant("MPI_CHARACTER"));
}

bool Datatype::isForC() const {
  return !isForFortran() && Holds != TypeKinds::Opaque &&
         Holds != TypeKinds::Integer;
}

bool Datatype::isPacked() const { return Name == "MPI_PACKED"; }

// MPI 4.1, "Predefined Reduction Operations". Every implementation also lets
// characters count as integers.
bool Datatype::supports(int64_t Op) const {
  const bool IsPair = isPair();
  const bool IsInteger =
      !IsPair && is_contained({TypeKinds::Signed, TypeKinds::Unsigned,
                               TypeKinds::Integer, TypeKinds::Character},
                              Holds);
  const bool IsFloating = !IsPair && Holds == TypeKinds::Floating;
  switch (Op) {
  case constant::Max:
  case constant::Min:
    return IsInteger || (IsFloating && Parts == Single);
  case constant::Sum:
  case constant::Product:
    return IsInteger || IsFloating;
  case constant::LogicalAnd:
  case constant::LogicalOr:
  case constant::LogicalXor:
    return IsInteger || Holds == TypeKinds::Boolean;
  case constant::BitAnd:
  case constant::BitOr:
  case constant::BitXor:
    return IsInteger || Holds == TypeKinds::Opaque;
  case constant::MaxLocation:
  case constant::MinLocation:
    return IsPair;
  default:
    return true;
  }
}

ArrayRef<Datatype> mpitidy::predefinedDatatypes() { return Datatypes; }

const Datatype *mpitidy::findDatatype(int64_t Constant) {
  const std::optional<size_t> Index = constant::datatypeIndex(Constant);
  return Index ? &Datatypes[*Index] : nullptr;
}

const Datatype *mpitidy::datatypeFor(StringRef CType) {
  CType.consume_front("std::");
  const Datatype *It = find_if(
      Datatypes, [CType](const Datatype &D) { return D.CType == CType; });
  return CType.empty() || It == std::end(Datatypes) ? nullptr : It;
}
