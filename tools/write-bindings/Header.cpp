//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Header.h"
#include "Prototypes.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Datatypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

static constexpr StringLiteral Types = R"(
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset, MPI_Count;
typedef int MPI_Fint;
typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_File, MPI_Group;
typedef int MPI_Info, MPI_Message, MPI_Op, MPI_Request, MPI_Session, MPI_Win;
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR, hidden[2];
} MPI_Status;
typedef MPI_Status MPI_F08_status;

typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);
typedef void MPI_User_function_c(void *, void *, MPI_Count *, MPI_Datatype *);
typedef int MPI_Grequest_query_function(void *, MPI_Status *);
typedef int MPI_Grequest_free_function(void *);
typedef int MPI_Grequest_cancel_function(void *, int);
typedef int MPI_Datarep_extent_function(MPI_Datatype, MPI_Aint *, void *);
typedef int MPI_Datarep_conversion_function(void *, MPI_Datatype, int, void *,
                                            MPI_Offset, void *);
typedef int MPI_Datarep_conversion_function_c(void *, MPI_Datatype, MPI_Count,
                                              void *, MPI_Offset, void *);
typedef void MPI_Handler_function(MPI_Comm *, int *, ...);
typedef int MPI_Copy_function(MPI_Comm, int, void *, void *, void *, int *);
typedef int MPI_Delete_function(MPI_Comm, int, void *, void *);
typedef MPI_Handler_function MPI_Comm_errhandler_function,
    MPI_File_errhandler_function, MPI_Session_errhandler_function,
    MPI_Win_errhandler_function;
typedef MPI_Copy_function MPI_Comm_copy_attr_function,
    MPI_Type_copy_attr_function, MPI_Win_copy_attr_function;
typedef MPI_Delete_function MPI_Comm_delete_attr_function,
    MPI_Type_delete_attr_function, MPI_Win_delete_attr_function;

extern int mpi_tidy_weights[2];
MPI_Copy_function MPI_DUP_FN, MPI_NULL_COPY_FN, MPI_COMM_DUP_FN,
    MPI_COMM_NULL_COPY_FN, MPI_TYPE_DUP_FN, MPI_TYPE_NULL_COPY_FN,
    MPI_WIN_DUP_FN, MPI_WIN_NULL_COPY_FN;
MPI_Delete_function MPI_NULL_DELETE_FN, MPI_COMM_NULL_DELETE_FN,
    MPI_TYPE_NULL_DELETE_FN, MPI_WIN_NULL_DELETE_FN;

#define MPI_VERSION 5
#define MPI_SUBVERSION 0
#define MPI_IN_PLACE ((void *)1)
#define MPI_BOTTOM ((void *)0)
#define MPI_BUFFER_AUTOMATIC ((void *)2)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
#define MPI_F_STATUS_IGNORE ((MPI_Fint *)0)
#define MPI_F_STATUSES_IGNORE ((MPI_Fint *)0)
#define MPI_ERRCODES_IGNORE ((int *)0)
#define MPI_ARGV_NULL ((char **)0)
#define MPI_ARGVS_NULL ((char ***)0)
#define MPI_UNWEIGHTED mpi_tidy_weights
#define MPI_WEIGHTS_EMPTY (mpi_tidy_weights + 1)
#define MPI_CONVERSION_FN_NULL ((MPI_Datarep_conversion_function *)0)
#define MPI_CONVERSION_FN_NULL_C ((MPI_Datarep_conversion_function_c *)0)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_C_COMPLEX MPI_C_FLOAT_COMPLEX
)";

namespace {
/// Constants that the model has no need of. They count up from First.
struct Series {
  int64_t First;
  StringLiteral Names;
};
} // namespace

static constexpr Series Others[] = {
    {0,
     "SUCCESS ERR_BUFFER ERR_COUNT ERR_TYPE ERR_TAG ERR_COMM ERR_RANK "
     "ERR_REQUEST ERR_ROOT ERR_GROUP ERR_OP ERR_TOPOLOGY ERR_DIMS ERR_ARG "
     "ERR_UNKNOWN ERR_TRUNCATE ERR_OTHER ERR_INTERN ERR_PENDING ERR_IN_STATUS "
     "ERR_ACCESS ERR_AMODE ERR_ASSERT ERR_BAD_FILE ERR_BASE ERR_CONVERSION "
     "ERR_DISP ERR_DUP_DATAREP ERR_FILE_EXISTS ERR_FILE_IN_USE ERR_FILE "
     "ERR_INFO_KEY ERR_INFO_NOKEY ERR_INFO_VALUE ERR_INFO ERR_IO ERR_KEYVAL "
     "ERR_LOCKTYPE ERR_NAME ERR_NO_MEM ERR_NOT_SAME ERR_NO_SPACE "
     "ERR_NO_SUCH_FILE ERR_PORT ERR_QUOTA ERR_READ_ONLY ERR_RMA_ATTACH "
     "ERR_RMA_CONFLICT ERR_RMA_RANGE ERR_RMA_SHARED ERR_RMA_SYNC ERR_SERVICE "
     "ERR_SIZE ERR_SPAWN ERR_UNSUPPORTED_DATAREP ERR_UNSUPPORTED_OPERATION "
     "ERR_WIN ERR_RMA_FLAVOR ERR_PROC_ABORTED ERR_VALUE_TOO_LARGE ERR_SESSION "
     "ERR_ERRHANDLER ERR_ABI ERR_LASTCODE"},
    {0, "IDENT CONGRUENT SIMILAR UNEQUAL"},
    {0, "F_SOURCE F_TAG F_ERROR"},
    {5, "F_STATUS_SIZE"},
    {100, "KEYVAL_INVALID HOST IO WTIME_IS_GLOBAL UNIVERSE_SIZE APPNUM "
          "LASTUSEDCODE WIN_BASE WIN_SIZE WIN_DISP_UNIT WIN_CREATE_FLAVOR "
          "WIN_FLAVOR_CREATE WIN_FLAVOR_ALLOCATE WIN_FLAVOR_DYNAMIC "
          "WIN_FLAVOR_SHARED WIN_SEPARATE WIN_UNIFIED GRAPH CART DIST_GRAPH "
          "SEEK_SET SEEK_CUR SEEK_END DISTRIBUTE_BLOCK DISTRIBUTE_CYCLIC "
          "DISTRIBUTE_NONE TYPECLASS_INTEGER TYPECLASS_REAL TYPECLASS_COMPLEX "
          "COMM_TYPE_HW_GUIDED COMM_TYPE_HW_UNGUIDED COMM_TYPE_RESOURCE_GUIDED "
          "COMBINER_NAMED COMBINER_DUP COMBINER_CONTIGUOUS COMBINER_VECTOR "
          "COMBINER_HVECTOR COMBINER_INDEXED COMBINER_HINDEXED "
          "COMBINER_INDEXED_BLOCK COMBINER_HINDEXED_BLOCK COMBINER_STRUCT "
          "COMBINER_SUBARRAY COMBINER_DARRAY COMBINER_F90_REAL "
          "COMBINER_F90_COMPLEX COMBINER_F90_INTEGER COMBINER_RESIZED "
          "COMBINER_VALUE_INDEX COMBINER_HVECTOR_INTEGER "
          "COMBINER_HINDEXED_INTEGER COMBINER_STRUCT_INTEGER"},
    {-2, "DISTRIBUTE_DFLT_DARG DISPLACEMENT_CURRENT"},
    {256, "MAX_PROCESSOR_NAME MAX_OBJECT_NAME MAX_INFO_KEY MAX_DATAREP_STRING "
          "BSEND_OVERHEAD"},
    {1024, "MAX_ERROR_STRING MAX_INFO_VAL MAX_PORT_NAME MAX_STRINGTAG_LEN "
           "MAX_PSET_NAME_LEN MAX_LIBRARY_VERSION_STRING"},
    {0x7B000000,
     "ERRHANDLER_NULL ERRORS_ARE_FATAL ERRORS_ABORT ERRORS_RETURN INFO_ENV "
     "MESSAGE_NULL MESSAGE_NO_PROC SESSION_NULL WCHAR LONG_DOUBLE_INT "
     "C_LONG_DOUBLE_COMPLEX CXX_LONG_DOUBLE_COMPLEX INTEGER16 REAL2 REAL16 "
     "COMPLEX4 COMPLEX32 LOGICAL1 LOGICAL2 LOGICAL4 LOGICAL8 LOGICAL16 LB UB"},
};

static void writeConstants(raw_ostream &OS) {
  auto Define = [&](const Twine &Name, int64_t Value) {
    OS << formatv(Value < 0 ? "#define {0} ({1})\n" : "#define {0} {1}\n", Name,
                  Value);
  };
  // The analysis knows these by name, so the values need only differ.
  static constexpr int64_t FirstHandle = 0x7A000000;
  for (const int64_t Value : constant::all())
    if (const std::optional<int64_t> Index = constant::handleIndex(Value);
        !constant::isAddress(Value))
      Define(constantName(Value), Index ? FirstHandle + *Index : Value);
  Define(constantName(constant::TagBoundKey), FirstHandle - 1);
  for (const auto &[Name, Value] : constant::numbers())
    Define(Name, Value);
  for (auto [Value, Names] : Others)
    for (const StringRef Name : split(Names, ' '))
      Define("MPI_" + Name, Value++);
}

void mpitidy::writeHeader(raw_ostream &OS) {
  OS << "/* MPI 5.0 as mpi-tidy knows it. This serves to check programs, and "
        "not to build them. */\n"
        "#ifndef MPI_TIDY_MPI_H\n#define MPI_TIDY_MPI_H\n"
        "#include <stddef.h>\n#include <stdint.h>\n"
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
     << Types;
  writeConstants(OS);
  for (const Routine &R : allRoutines())
    for (const char *Prefix : {"", "P"})
      OS << formatv("{0} {1}{2}({3});\n", resultType(R), Prefix, R.Name,
                    parameterTypes(R));
  OS << "#ifdef __cplusplus\n}\n#endif\n#endif\n";
}
