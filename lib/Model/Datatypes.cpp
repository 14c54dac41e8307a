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
using ir::Type;

/// Sizes that depend on the target.
enum : int8_t { Long = -1, LongDouble = -2, Address = -3 };

static constexpr Datatype Datatypes[] = {
    {"MPI_BYTE", Type::Opaque, 1},
    {"MPI_PACKED", Type::Opaque, 1},
    {"MPI_CHAR", Type::Character, 1, "char"},
    {"MPI_SIGNED_CHAR", Type::Signed, 1, "signed char"},
    {"MPI_UNSIGNED_CHAR", Type::Unsigned, 1, "unsigned char"},
    {"MPI_C_BOOL", Type::Boolean, 1, "_Bool"},
    {"MPI_CXX_BOOL", Type::Boolean, 1, "bool"},
    {"MPI_SHORT", Type::Signed, 2, "short"},
    {"MPI_UNSIGNED_SHORT", Type::Unsigned, 2, "unsigned short"},
    {"MPI_INT", Type::Signed, 4, "int"},
    {"MPI_UNSIGNED", Type::Unsigned, 4, "unsigned int"},
    {"MPI_LONG", Type::Signed, Long, "long"},
    {"MPI_UNSIGNED_LONG", Type::Unsigned, Long, "unsigned long"},
    {"MPI_LONG_LONG", Type::Signed, 8, "long long"},
    {"MPI_UNSIGNED_LONG_LONG", Type::Unsigned, 8, "unsigned long long"},
    {"MPI_FLOAT", Type::Floating, 4, "float"},
    {"MPI_DOUBLE", Type::Floating, 8, "double"},
    {"MPI_LONG_DOUBLE", Type::Floating, LongDouble, "long double"},
    {"MPI_INT8_T", Type::Signed, 1, "int8_t"},
    {"MPI_INT16_T", Type::Signed, 2, "int16_t"},
    {"MPI_INT32_T", Type::Signed, 4, "int32_t"},
    {"MPI_INT64_T", Type::Signed, 8, "int64_t"},
    {"MPI_UINT8_T", Type::Unsigned, 1, "uint8_t"},
    {"MPI_UINT16_T", Type::Unsigned, 2, "uint16_t"},
    {"MPI_UINT32_T", Type::Unsigned, 4, "uint32_t"},
    {"MPI_UINT64_T", Type::Unsigned, 8, "uint64_t"},
    {"MPI_AINT", Type::Integer, Address, "MPI_Aint"},
    {"MPI_OFFSET", Type::Integer, 8, "MPI_Offset"},
    {"MPI_COUNT", Type::Integer, 8, "MPI_Count"},
    {"MPI_C_FLOAT_COMPLEX", Type::Floating, 4, "_Complex float",
     Datatype::Complex},
    {"MPI_C_DOUBLE_COMPLEX", Type::Floating, 8, "_Complex double",
     Datatype::Complex},
    {"MPI_CXX_FLOAT_COMPLEX", Type::Floating, 4, "", Datatype::Complex},
    {"MPI_CXX_DOUBLE_COMPLEX", Type::Floating, 8, "", Datatype::Complex},
    {"MPI_2INT", Type::Signed, 4, "", Datatype::Pair},
    {"MPI_SHORT_INT", Type::Signed, 2, "", Datatype::PairWithInt},
    {"MPI_LONG_INT", Type::Signed, Long, "", Datatype::PairWithInt},
    {"MPI_FLOAT_INT", Type::Floating, 4, "", Datatype::PairWithInt},
    {"MPI_DOUBLE_INT", Type::Floating, 8, "", Datatype::PairWithInt},
    // Fortran's, for an MPI that was built with the usual default kinds.
    {"MPI_CHARACTER", Type::Character, 1},
    {"MPI_LOGICAL", Type::Boolean, 4, "logical(4)"},
    {"MPI_INTEGER", Type::Signed, 4, "integer(4)"},
    {"MPI_INTEGER1", Type::Signed, 1, "integer(1)"},
    {"MPI_INTEGER2", Type::Signed, 2, "integer(2)"},
    {"MPI_INTEGER4", Type::Signed, 4},
    {"MPI_INTEGER8", Type::Signed, 8, "integer(8)"},
    {"MPI_REAL", Type::Floating, 4, "real(4)"},
    {"MPI_DOUBLE_PRECISION", Type::Floating, 8, "real(8)"},
    {"MPI_REAL4", Type::Floating, 4},
    {"MPI_REAL8", Type::Floating, 8},
    {"MPI_COMPLEX", Type::Floating, 4, "complex(4)", Datatype::Complex},
    {"MPI_DOUBLE_COMPLEX", Type::Floating, 8, "complex(8)", Datatype::Complex},
    {"MPI_COMPLEX8", Type::Floating, 4, "", Datatype::Complex},
    {"MPI_COMPLEX16", Type::Floating, 8, "", Datatype::Complex},
    {"MPI_2INTEGER", Type::Signed, 4, "", Datatype::Pair},
    {"MPI_2REAL", Type::Floating, 4, "", Datatype::Pair},
    {"MPI_2DOUBLE_PRECISION", Type::Floating, 8, "", Datatype::Pair},
};

int64_t Datatype::partSize(const ir::Module &Target) const {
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

bool Datatype::isPacked() const { return Name == "MPI_PACKED"; }

// MPI 4.1, "Predefined Reduction Operations". Every implementation also lets
// characters count as integers.
bool Datatype::supports(int64_t Op) const {
  const bool IsPair = Parts == Pair || Parts == PairWithInt;
  const bool IsInteger =
      !IsPair && is_contained({Type::Signed, Type::Unsigned, Type::Integer,
                               Type::Character},
                              Holds);
  const bool IsFloating = !IsPair && Holds == Type::Floating;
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
    return IsInteger || Holds == Type::Boolean;
  case constant::BitAnd:
  case constant::BitOr:
  case constant::BitXor:
    return IsInteger || Holds == Type::Opaque;
  case constant::MaxLocation:
  case constant::MinLocation:
    return IsPair;
  default:
    return true;
  }
}

ArrayRef<Datatype> mpitidy::predefinedDatatypes() { return Datatypes; }

const Datatype *mpitidy::findDatatype(int64_t Constant) {
  if (Constant < constant::FirstDatatype ||
      size_t(Constant - constant::FirstDatatype) >= std::size(Datatypes))
    return nullptr;
  return &Datatypes[Constant - constant::FirstDatatype];
}

const Datatype *mpitidy::datatypeFor(StringRef CType) {
  CType.consume_front("std::");
  const Datatype *It = find_if(
      Datatypes, [CType](const Datatype &D) { return D.CType == CType; });
  return CType.empty() || It == std::end(Datatypes) ? nullptr : It;
}
