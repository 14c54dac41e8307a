//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/JuliaBinding.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Datatypes.h"
#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

ArrayRef<julia::Signature> julia::signatures() {
  static constexpr Signature All[] = {
      {"Init", "Init", ""},
      {"Init_thread", "Init", "_?"},
      {"Finalize", "Finalize", ""},
      {"Initialized", "Initialized", ""},
      {"Finalized", "Finalized", ""},
      {"Abort", "Abort", "comm number"},
      {"Wtime", "Wtime", ""},
      {"Comm_rank", "Comm_rank", "comm"},
      {"Comm_size", "Comm_size", "comm"},
      {"Comm_dup", "Comm_dup", "comm"},
      {"Comm_split", "Comm_split", "comm color key"},
      {"Comm_split_type", "Comm_split_type", "comm color key"},
      {"Comm_create", "Comm_create", "comm group"},
      {"Comm_group", "Comm_group", "comm"},
      {"Comm_free", "Comm_free", "handle"},
      {"Cart_create", "Cart_create", "comm dims periods? reorder?"},
      {"Cart_shift", "Cart_shift", "comm direction number"},
      {"Cart_sub", "Cart_sub", "comm _"},
      {"Send", "Send", "send comm"},
      {"Send", "Send", "send dest tag comm"},
      {"send", "Send", "object comm"},
      {"send", "Send", "object dest tag comm"},
      {"Isend", "Isend", "send comm req?"},
      {"Isend", "Isend", "send dest tag comm req?"},
      {"Send_init", "Send_init", "send comm req?"},
      {"Send_init", "Send_init", "send dest tag comm req?"},
      {"isend", "Isend", "object comm req?"},
      {"isend", "Isend", "object dest tag comm req?"},
      {"Recv!", "Recv", "recv comm status?"},
      {"Recv!", "Recv", "recv source tag comm status?"},
      {"Recv", "Recv", "_ comm status?"},
      {"Recv", "Recv", "_ source tag comm status?"},
      {"recv", "Recv", "comm status?"},
      {"recv", "Recv", "source tag comm status?"},
      {"Irecv!", "Irecv", "recv comm req?"},
      {"Irecv!", "Irecv", "recv source tag comm req?"},
      {"Recv_init", "Recv_init", "recv comm req?"},
      {"Recv_init", "Recv_init", "recv source tag comm req?"},
      {"Sendrecv!", "Sendrecv", "send recv comm status?"},
      {"Sendrecv!", "Sendrecv",
       "send dest sendtag recv source recvtag comm status?"},
      {"Probe", "Probe", "comm status?"},
      {"Probe", "Probe", "source tag comm status?"},
      {"Iprobe", "Iprobe", "comm status?"},
      {"Iprobe", "Iprobe", "source tag comm status?"},
      {"Wait", "Wait", "req status?"},
      {"Test", "Test", "req status?"},
      {"Waitall", "Waitall", "reqs status?"},
      {"Testall", "Testall", "reqs status?"},
      {"Waitany", "Waitany", "reqs status?"},
      {"Wait!", "Wait", "req"},
      {"Waitall!", "Waitall", "reqs"},
      {"Start", "Start", "req"},
      {"Startall", "Startall", "reqs"},
      {"Cancel!", "Cancel", "req"},
      {"Barrier", "Barrier", "comm"},
      {"Ibarrier", "Ibarrier", "comm req?"},
      {"Bcast!", "Bcast", "buf comm"},
      {"Bcast!", "Bcast", "buf root comm"},
      {"Ibcast!", "Ibcast", "buf comm"},
      {"Ibcast!", "Ibcast", "buf root comm req?"},
      {"Bcast", "Bcast", "object comm"},
      {"Bcast", "Bcast", "object root comm"},
      {"bcast", "Bcast", "object comm"},
      {"bcast", "Bcast", "object root comm"},
      {"Gather!", "Gather", "send recv comm"},
      {"Gather!", "Gather", "send recv root comm"},
      {"Gatherv!", "Gatherv", "send recv comm"},
      {"Gatherv!", "Gatherv", "send recv root comm"},
      {"Scatter!", "Scatter", "send recv comm"},
      {"Scatter!", "Scatter", "send recv root comm"},
      {"Scatterv!", "Scatterv", "send recv comm"},
      {"Scatterv!", "Scatterv", "send recv root comm"},
      {"Gather", "Gather", "object comm"},
      {"Gather", "Gather", "object root comm"},
      {"gather", "Gather", "object comm"},
      {"gather", "Gather", "object root comm"},
      {"Scatter", "Scatter", "object _ comm"},
      {"Scatter", "Scatter", "object _ root comm"},
      {"scatter", "Scatter", "object comm"},
      {"Allgather!", "Allgather", "send recv comm"},
      {"Allgather!", "Allgather", "both comm"},
      {"Allgatherv!", "Allgatherv", "send recv comm"},
      {"Allgatherv!", "Allgatherv", "both comm"},
      {"Alltoall!", "Alltoall", "send recv comm"},
      {"Alltoall!", "Alltoall", "both comm"},
      {"Neighbor_allgather!", "Neighbor_allgather", "send recv comm"},
      {"Neighbor_allgather!", "Neighbor_allgather", "both comm"},
      {"Neighbor_alltoall!", "Neighbor_alltoall", "send recv comm"},
      {"Neighbor_alltoall!", "Neighbor_alltoall", "both comm"},
      {"Alltoallv!", "Alltoallv", "send recv comm"},
      {"Allgather", "Allgather", "object comm"},
      {"Alltoall", "Alltoall", "object comm"},
      {"Reduce!", "Reduce", "both op comm"},
      {"Reduce!", "Reduce", "send recv op comm"},
      {"Reduce!", "Reduce", "both op root comm"},
      {"Reduce!", "Reduce", "send recv op root comm"},
      {"Reduce", "Reduce", "object op comm"},
      {"Reduce", "Reduce", "object op root comm"},
      {"Allreduce!", "Allreduce", "send recv op comm"},
      {"Allreduce!", "Allreduce", "both op comm"},
      {"Allreduce", "Allreduce", "object op comm"},
      {"Scan!", "Scan", "send recv op comm"},
      {"Scan!", "Scan", "both op comm"},
      {"Scan", "Scan", "object op comm"},
      {"Exscan!", "Exscan", "send recv op comm"},
      {"Exscan!", "Exscan", "both op comm"},
      {"Exscan", "Exscan", "object op comm"},
      {"Win_create", "Win_create", "buf comm"},
      {"Win_create_dynamic", "Win_create_dynamic", "comm"},
      {"Win_allocate_shared", "Win_allocate_shared", "_ shape comm"},
      {"Win_free", "Win_free", "handle"},
      {"Win_fence", "Win_fence", "win"},
      {"Win_fence", "Win_fence", "assert win"},
      {"Win_lock", "Win_lock", "win"},
      {"Win_lock", "Win_lock", "type rank assert win"},
      {"Win_unlock", "Win_unlock", "win"},
      {"Win_unlock", "Win_unlock", "rank win"},
      {"Win_flush", "Win_flush", "win"},
      {"Win_flush", "Win_flush", "rank win"},
      {"Win_sync", "Win_sync", "win"},
      {"Put!", "Put", "send win"},
      {"Put!", "Put", "send rank win"},
      {"Put!", "Put", "send rank disp win"},
      {"Put", "Put", "send rank win"},
      {"Put", "Put", "send rank disp win"},
      {"Get!", "Get", "recv win"},
      {"Get!", "Get", "recv rank win"},
      {"Get!", "Get", "recv rank disp win"},
      {"Get", "Get", "recv rank win"},
      {"Get", "Get", "recv rank disp win"},
      {"Accumulate!", "Accumulate", "send op win"},
      {"Accumulate!", "Accumulate", "send rank disp op win"},
      {"Get_accumulate!", "Get_accumulate", "send recv op win"},
      {"Get_accumulate!", "Get_accumulate", "send recv rank disp op win"},
      {"Fetch_and_op!", "Fetch_and_op", "send recv op win"},
      {"Fetch_and_op!", "Fetch_and_op", "send recv rank disp op win"},
      {"File.open", "File_open", "comm _"},
      {"File.close", "File_close", "handle"},
      {"File.set_view!", "File_set_view", "file _ etype filetype datarep?"},
      {"File.sync", "File_sync", "file"},
      {"File.read!", "File_read", "file recv"},
      {"File.read_all!", "File_read_all", "file recv"},
      {"File.read_shared!", "File_read_shared", "file recv"},
      {"File.read_ordered!", "File_read_ordered", "file recv"},
      {"File.read_at!", "File_read_at", "file _ recv"},
      {"File.read_at_all!", "File_read_at_all", "file _ recv"},
      {"File.write", "File_write", "file send"},
      {"File.write_all", "File_write_all", "file send"},
      {"File.write_shared", "File_write_shared", "file send"},
      {"File.write_ordered", "File_write_ordered", "file send"},
      {"File.write_at", "File_write_at", "file _ send"},
      {"File.write_at_all", "File_write_at_all", "file _ send"},
  };
  return All;
}

bool julia::isLocal(StringRef Name) {
  return Name.starts_with("Types.") || Name.starts_with("Get_") ||
         Name.starts_with("Group_") ||
         is_contained({"Cart_coords",
                       "Cart_get",
                       "Cart_rank",
                       "Cartdim_get",
                       "Comm",
                       "Comm_compare",
                       "Datatype",
                       "Dims_create",
                       "Dims_create!",
                       "Info",
                       "Is_thread_main",
                       "Op",
                       "Query_thread",
                       "Status",
                       "Win_shared_query",
                       "Wtick",
                       "has_cuda",
                       "has_rocm",
                       "install_mpiexecjl",
                       "isnull",
                       "mpiexec",
                       "tag_ub",
                       "universe_size",
                       "versioninfo"},
                      Name);
}

std::optional<int64_t> julia::findConstant(StringRef Path) {
  return Path.consume_front("MPI.")
             ? mpitidy::findConstant(("MPI_" + Path).str())
             : std::nullopt;
}

std::optional<int64_t> julia::operationFor(StringRef Path) {
  return StringSwitch<std::optional<int64_t>>(Path)
      .Case("Base.+", constant::Sum)
      .Case("Base.*", constant::Product)
      .Case("Base.max", constant::Max)
      .Case("Base.min", constant::Min)
      .Case("Base.&", constant::BitAnd)
      .Case("Base.|", constant::BitOr)
      .Case("Base.xor", constant::BitXor)
      .Default(std::nullopt);
}

static constexpr std::pair<StringLiteral, StringLiteral> Types[] = {
    {"Float64", "MPI_DOUBLE"}, {"Cdouble", "MPI_DOUBLE"},
    {"Float32", "MPI_FLOAT"},  {"Cfloat", "MPI_FLOAT"},
    {"Int64", "MPI_INT64_T"},  {"Int", "MPI_INT64_T"},
    {"Clong", "MPI_INT64_T"},  {"UInt64", "MPI_UINT64_T"},
    {"UInt", "MPI_UINT64_T"},  {"Int32", "MPI_INT32_T"},
    {"Cint", "MPI_INT32_T"},   {"UInt32", "MPI_UINT32_T"},
    {"Int16", "MPI_INT16_T"},  {"UInt16", "MPI_UINT16_T"},
    {"Int8", "MPI_INT8_T"},    {"UInt8", "MPI_UINT8_T"},
    {"Bool", "MPI_C_BOOL"},    {"ComplexF64", "MPI_C_DOUBLE_COMPLEX"}};

int64_t julia::datatypeOf(StringRef Path) {
  if (Path.consume_front("Base."))
    for (const auto &[Name, Datatype] : Types)
      if (Name == Path)
        return mpitidy::findConstant(Datatype).value_or(0);
  return 0;
}

StringRef julia::typeName(int64_t Datatype) {
  for (const auto &[Name, Known] : Types)
    if (Known == constantName(Datatype))
      return Name;
  return "";
}

bool julia::isWordSized(int64_t Datatype) {
  const mpitidy::Datatype *D = findDatatype(Datatype);
  return D && D->Parts == mpitidy::Datatype::Single &&
         D->partSize(Machine()) == 8;
}

bool julia::isInteger(int64_t Datatype) {
  const mpitidy::Datatype *D = findDatatype(Datatype);
  return D && D->Holds != TypeKinds::Floating;
}

int64_t julia::symbolNumber(StringRef Name) {
  return (int64_t(1) << 39) + uint32_t(xxh3_64bits(Name));
}

julia::MacroKind julia::macroKind(StringRef Name) {
  if (is_contained({"inbounds",
                    "views",
                    "inline",
                    "noinline",
                    "propagate_inbounds",
                    "fastmath",
                    "simd",
                    "static",
                    "boundscheck",
                    "preserve",
                    "sync",
                    "time",
                    "timev",
                    "showtime",
                    "show",
                    "kwdef",
                    "doc",
                    "timeit",
                    "timeit_debug",
                    "testset",
                    "nospecialize"},
                   Name))
    return MacroKind::Runs;
  if (is_contained({"elapsed", "timed", "allocated", "test"}, Name))
    return MacroKind::Measures;
  if (is_contained({"info", "warn", "error", "printf", "sprintf"}, Name))
    return MacroKind::Prints;
  return Name.starts_with("__") || Name.ends_with("_str") ||
                 is_contained({"isdefined", "enum", "eval"}, Name)
             ? MacroKind::Inert
             : MacroKind::Unknown;
}

static std::string respellName(StringRef Name, StringRef Code) {
  const StringRef Stem = Name.drop_front(strlen("MPI_"));
  const Routine *R = findRoutine(Name);
  if (!R)
    return mpitidy::findConstant(Name) ? ("MPI." + Stem).str() : Name.str();
  if (Code.contains(Name))
    return ("MPI.API." + Name).str();
  for (const julia::Signature &Row : julia::signatures())
    if (Row.Routine == Stem && Code.contains(("." + Row.Name + "(").str()))
      return ("MPI." + Row.Name).str();
  if (R->Name == "MPI_File_close")
    return "close";
  if (Stem.ends_with("_free"))
    return "MPI.free";
  for (const julia::Signature &Row : julia::signatures())
    if (Row.Routine == Stem)
      return ("MPI." + Row.Name).str();
  return ("MPI.API." + Name).str();
}

std::string julia::respell(StringRef Message, StringRef Code) {
  std::string Text;
  for (size_t At = Message.find("MPI_"); At != StringRef::npos;
       At = Message.find("MPI_")) {
    const StringRef Name = Message.substr(At).take_while(
        [](char C) { return isAlnum(C) || C == '_'; });
    const bool IsUsers =
        At && (isAlnum(Message[At - 1]) || Message[At - 1] == '_' ||
               Message[At - 1] == '.');
    Text += Message.take_front(At).str() +
            (IsUsers ? Name.str() : respellName(Name, Code));
    Message = Message.substr(At + Name.size());
  }
  return Text + Message.str();
}
