//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Prototypes.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Model/Handles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitidy;

namespace {
/// Parameters whose types do not follow from their roles.
struct Exception {
  /// A regular expression for the names without MPI_.
  StringLiteral Routines;
  /// From the first on, separated by commas. An empty one is as usual.
  StringLiteral Types;
};
} // namespace

static constexpr Exception Exceptions[] = {
    {"Init|Init_thread", "int *,char ***"},
    {"Info_create_env", "int,char **"},
    {"Win_detach", ",const void *"},
    {".*_(f2c|fromint)", "MPI_Fint"},
    {"Status_c2f", ",MPI_Fint *"},
    {"Status_f2c|Status_f2f08", "const MPI_Fint *"},
    {"Status_f082f", ",MPI_Fint *"},
    {".*_create_errhandler|Errhandler_create", "MPI_Handler_function *"},
    {".*_create_keyval|Keyval_create",
     "MPI_Copy_function *,MPI_Delete_function *"},
    {".*_get_attr", ",,void *"},
    {"Op_create", "MPI_User_function *"},
    {"Op_create_c", "MPI_User_function_c *"},
    {"Grequest_start",
     "MPI_Grequest_query_function *,MPI_Grequest_free_function "
     "*,MPI_Grequest_cancel_function *"},
    {"Register_datarep",
     ",MPI_Datarep_conversion_function *,MPI_Datarep_conversion_function "
     "*,MPI_Datarep_extent_function *"},
    {"Register_datarep_c",
     ",MPI_Datarep_conversion_function_c *,MPI_Datarep_conversion_function_c "
     "*,MPI_Datarep_extent_function *"},
    {"Aint_add|Aint_diff", "MPI_Aint,MPI_Aint"},
    {"Address|Type_(extent|lb|ub)", ",MPI_Aint *"},
    {"Type_hvector", ",,MPI_Aint"},
    {"Type_hindexed", ",int *,MPI_Aint *"},
    {"Type_struct", ",int *,MPI_Aint *,MPI_Datatype *"},
    {"Type_create_darray_c",
     "int,int,int,,const int *,const int *,const int *"},
    {"Type_create_subarray_c", "int"},
    {"Type_get_envelope_c",
     ",MPI_Count *,MPI_Count *,MPI_Count *,MPI_Count *,int *"},
    {"Type_get_contents", ",,,,,MPI_Aint *,MPI_Datatype *"},
    {"Type_get_contents_c", ",MPI_Count,MPI_Count,MPI_Count,MPI_Count,int "
                            "*,MPI_Aint *,MPI_Count *,MPI_Datatype *"},
    {"Psend_init|Precv_init", ",,MPI_Count"},
    {"Comm_spawn", ",char **"},
    {"Comm_spawn_multiple", ",char **,char ***"},
    {"Cart_coords", ",,,int *"},
    {"Dims_create", ",,int *"},
    {"Win_shared_query_c", ",,MPI_Aint *,MPI_Aint *"},
};

static StringRef handleName(role::Kind Role) {
  if (fortran::isRequest(Role))
    return RequestTypeName;
  const HandleKind *Kind = handleKind(Role);
  if (Role == role::Bridge || (Kind && Kind->Null == constant::CommNull))
    return CommunicatorTypeName;
  return Kind && Kind->Null == constant::WinNull ? WindowTypeName : "int";
}

/// What the large-count form of a routine makes of an integer or an address.
static StringRef widened(role::Kind Role, StringRef Usual) {
  using namespace role;
  if (is_contained({SendDispls, RecvDispls, DispUnit}, Role))
    return "MPI_Aint";
  return is_contained({Count,      SendCount,  RecvCount,     TargetCount,
                       SendCounts, RecvCounts, BlockLength,   BlockLengths,
                       Stride,     ByteStride, Displacements, ByteDisplacements,
                       Sizes,      Subsizes,   Starts,        LowerBound,
                       Extent,     PackedSize, Position,      In,
                       Out},
                      Role)
             ? "MPI_Count"
             : Usual;
}

static std::string usualType(role::Kind Role, Datum Type, bool IsLarge) {
  using namespace role;
  static constexpr StringRef Names[] = {
      "void", "int", "MPI_Aint", "MPI_Offset", "int", "char", "", "MPI_Status"};
  if (Role == Ranges)
    return "int (*)[3]";
  StringRef Name = Type.Is == Datum::Handle ? handleName(Role) : Names[Type.Is];
  if (IsLarge && (Type.Is == Datum::Integer || Type.Is == Datum::Address))
    Name = widened(Role, Name);
  const HandleKind *Kind = handleKind(Role);
  const bool IsWritten =
      (Kind && (Role == Kind->New || Role == Kind->Reference)) ||
      is_contained({RecvBuffer, Buffer, NewMessage, MessageRef, NewRequest,
                    RequestRef, Requests, Status, Statuses, Flag, Index,
                    Indices, OutCount, Base, NewBase, PackTarget, Position,
                    Kept, Out},
                   Role);
  if (IsWritten)
    return (Name + " *").str();
  return Type.IsArray || Type.Is == Datum::Any || Type.Is == Datum::Status
             ? ("const " + Name + " *").str()
             : Name.str();
}

std::string mpitidy::resultType(const Routine &R) {
  auto [Kind, Verb] = StringRef(R.Name).rsplit('_');
  if (Kind == "MPI_Aint")
    return Kind.str();
  if (R.Does == Effect::Convert && (Verb == "f2c" || Verb == "fromint"))
    return Kind == "MPI_Type" ? "MPI_Datatype" : Kind.str();
  return R.Does == Effect::Measure && R.Roles.empty() ? "double" : "int";
}

std::string mpitidy::parameterTypes(const Routine &R) {
  std::vector<std::string> All;
  for (auto [Role, Type] : zip_equal(R.Roles, R.Types))
    All.push_back(usualType(Role, Type, StringRef(R.Name).ends_with("_c")));
  for (const Exception &E : Exceptions)
    if (Regex(("^MPI_(" + E.Routines + ")$").str()).match(R.Name))
      for (auto [Type, Given] :
           zip(All, to_vector_of<StringRef>(split(E.Types, ','))))
        if (!Given.empty())
          Type = Given;
  if (R.Name == "MPI_Pcontrol")
    All.emplace_back("...");
  return All.empty() ? "void" : join(All, ", ");
}
