//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/FortranBinding.h"
#include "mpi-tidy/Model/Constants.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;
using fortran::Binding;

/// Handles must fit a default integer, and be unlike any that a program
/// computes.
static constexpr int64_t FirstHandle = 0x7A3C5000;

StringRef fortran::bindingName(Binding B) {
  switch (B) {
  case Binding::Header:
    return "mpif.h";
  case Binding::Module:
    return "mpi";
  case Binding::Module2008:
    return "mpi_f08";
  }
  llvm_unreachable("unknown binding");
}

bool fortran::isAddress(int64_t Constant) {
  return constant::isAddress(Constant);
}

/// The type that mpi_f08 gives a constant, or nothing for an integer.
static StringRef handleType(int64_t Value) {
  using namespace constant;
  if (isDatatype(Value) || Value == DatatypeNull)
    return "Datatype";
  if (isOperation(Value) || Value == OpNull)
    return "Op";
  switch (Value) {
  case RequestNull:
    return "Request";
  case CommWorld:
  case CommSelf:
  case CommNull:
    return "Comm";
  case FileNull:
    return "File";
  case GroupEmpty:
  case GroupNull:
    return "Group";
  case InfoNull:
    return "Info";
  case WinNull:
    return "Win";
  default:
    return "";
  }
}

static void writeConstant(int64_t Value, bool HasTypes, raw_ostream &OS) {
  const StringRef Name = constantName(Value);
  const std::optional<int64_t> Index = constant::handleIndex(Value);
  const int64_t Own = Index ? FirstHandle + *Index : Value;
  if (fortran::isAddress(Value))
    return;
  // A line must suit fixed form too, for mpif.h.
  if (HasTypes && !handleType(Value).empty())
    OS << formatv("type(MPI_{0}), parameter :: {1} = MPI_{0}({2})\n",
                  handleType(Value), Name, Own);
  else
    OS << formatv("      integer, parameter :: {0} = {1}\n", Name, Own);
}

static void writeTypes(raw_ostream &OS) {
  static constexpr StringLiteral Handles[] = {
      "Comm",    "Datatype", "Errhandler", "File",    "Group", "Info",
      "Message", "Op",       "Request",    "Session", "Win"};
  for (const StringRef Name : Handles)
    OS << formatv("type, bind(c) :: MPI_{0}\ninteger :: MPI_VAL\nend type\n",
                  Name);
  OS << "type, bind(c) :: MPI_Status\n"
        "integer :: hidden(2), MPI_SOURCE, MPI_TAG, MPI_ERROR\nend type\n"
        "type(MPI_Status) :: MPI_STATUS_IGNORE, MPI_STATUSES_IGNORE(1)\n";
}

void fortran::writeBinding(Binding B, raw_ostream &OS) {
  const bool HasTypes = B == Binding::Module2008;
  if (B != Binding::Header)
    OS << "module " << bindingName(B) << '\n';
  if (HasTypes)
    writeTypes(OS);
  const std::pair<StringRef, int64_t> Numbers[] = {
      {"ADDRESS_KIND", 8},
      {"OFFSET_KIND", 8},
      {"COUNT_KIND", 8},
      {"INTEGER_KIND", 4},
      {"SUCCESS", 0},
      {"STATUS_SIZE", StatusLength},
      {"SOURCE", SourceIndex + 1},
      {"TAG", TagIndex + 1},
      {"ERROR", TagIndex + 2}};
  for (const auto &[Name, Value] : Numbers)
    OS << formatv("      integer, parameter :: MPI_{0} = {1}\n", Name, Value);
  for (const auto &[Name, Value] : constant::numbers())
    OS << formatv("      integer, parameter :: {0} = {1}\n", Name, Value);
  for (const int64_t Value : constant::all())
    writeConstant(Value, HasTypes, OS);
  OS << "      integer MPI_IN_PLACE, MPI_BOTTOM\n"
        "      double precision, external :: MPI_WTIME, MPI_WTICK\n";
  if (!HasTypes)
    OS << "      integer MPI_STATUS_IGNORE(MPI_STATUS_SIZE)\n"
          "      integer MPI_STATUSES_IGNORE(MPI_STATUS_SIZE, 1)\n";
  if (B != Binding::Header)
    OS << "end module\n";
}

std::optional<int64_t> fortran::decodeConstant(int64_t Value) {
  return Value < FirstHandle ? std::nullopt
                             : constant::handleAt(Value - FirstHandle);
}

std::optional<int64_t> fortran::findConstant(StringRef Name) {
  return isReservedName(Name) ? mpitidy::findConstant(Name.upper())
                              : std::nullopt;
}

const Routine *fortran::findRoutine(StringRef Name) {
  if (!Name.consume_front_insensitive("mpi_") &&
      !Name.consume_front_insensitive("pmpi_"))
    return nullptr;
  const Routine *R = mpitidy::findRoutine("MPI_" + Name.take_front().upper() +
                                          Name.substr(1).lower());
  return R && !is_contained(
                  {Effect::Convert, Effect::AddressDifference, Effect::Measure},
                  R->Does)
             ? R
             : nullptr;
}

bool fortran::isReservedName(StringRef Name) {
  return Name.starts_with_insensitive("mpi_") ||
         Name.starts_with_insensitive("pmpi_");
}

bool fortran::isCompilerBarrier(StringRef Name) {
  return Name.equals_insensitive("mpi_f_sync_reg");
}

unsigned fortran::omittedParameters(const Routine &R) {
  // C passes on the arguments of the program.
  return R.Does == Effect::Initialize || R.Name == "MPI_Info_create_env" ? 2
                                                                         : 0;
}

namespace {

struct Meaning {
  StringLiteral Names;
  role::Kind Role;
  /// How many earlier parameters have that role.
  unsigned Skipped = 0;
};

} // namespace

static ArrayRef<Meaning> meanings() {
  using namespace role;
  // The first entry counts whose role the routine has.
  static constexpr Meaning Meanings[] = {
      {"buf buffer", Buffer},
      {"buf sendbuf origin_addr", SendBuffer},
      {"buf recvbuf result_addr origin_addr", RecvBuffer},
      {"compare_addr", CompareBuffer},
      {"count incount", RequestCount},
      {"sendcount origin_count", SendCount},
      {"recvcount result_count", RecvCount},
      {"count origin_count n ndims maxdims nnodes", Count},
      {"partitions", Partitions},
      {"sendcounts", SendCounts},
      {"recvcounts", RecvCounts},
      {"sdispls displs", SendDispls},
      {"rdispls displs", RecvDispls},
      {"sendtype origin_datatype", SendType},
      {"recvtype result_datatype", RecvType},
      {"datatype origin_datatype", role::Datatype},
      {"sendtypes", SendTypes},
      {"recvtypes", RecvTypes},
      {"dest", Dest},
      {"source", Source},
      {"root", Root},
      {"tag sendtag", Tag},
      {"tag recvtag", RecvTag},
      {"message", NewMessage},
      {"message", MessageRef},
      {"comm comm_old local_comm intercomm", Comm},
      {"comm", CommRef},
      {"newcomm comm_cart comm_graph comm_dist_graph newintercomm newintracomm",
       NewComm},
      {"group group1", Group},
      {"group2", Group, 1},
      {"group newgroup", NewGroup},
      {"group", GroupRef},
      {"op", Op},
      {"op", NewOp},
      {"op", OpRef},
      {"info", Info},
      {"info newinfo", NewInfo},
      {"info", InfoRef},
      {"fh", File},
      {"fh", NewFile},
      {"fh", FileRef},
      {"split_type", SplitType},
      {"color", Color},
      {"key high", Key},
      {"ranks", Members},
      {"dims", Dimensions},
      {"periods", Periods},
      {"coords", Coordinates},
      {"remain_dims", KeptAxes},
      {"ranges", Ranges},
      {"index", EdgeEnds},
      {"edges", EdgeTargets},
      {"indegree", InDegree},
      {"sources", InNeighbors},
      {"outdegree", OutDegree},
      {"destinations", OutNeighbors},
      {"local_leader", Leader},
      {"peer_comm", Bridge},
      {"remote_leader", RemoteLeader},
      {"oldtype datatype etype", OldType},
      {"filetype", OldType, 1},
      {"array_of_types", OldTypes},
      {"newtype", NewType},
      {"datatype", TypeRef},
      {"blocklength", BlockLength},
      {"array_of_blocklengths", BlockLengths},
      {"stride", Stride},
      {"stride", ByteStride},
      {"array_of_displacements", Displacements},
      {"array_of_displacements", ByteDisplacements},
      {"array_of_sizes", Sizes},
      {"array_of_subsizes", Subsizes},
      {"array_of_starts", Starts},
      {"order", Order},
      {"lb", LowerBound},
      {"extent", Extent},
      {"location", Location},
      {"request", NewRequest},
      {"request", RequestRef},
      {"request", Request},
      {"array_of_requests", Requests},
      {"array_of_requests", ConstRequests},
      {"status", Status},
      {"array_of_statuses", Statuses},
      {"flag", Flag},
      {"index", Index},
      {"array_of_indices", Indices},
      {"outcount", OutCount},
      {"partition partition_low", Partition},
      {"partition_high", LastPartition},
      {"win", Win},
      {"win", NewWin},
      {"win", WinRef},
      {"base", Base},
      {"baseptr", NewBase},
      {"size", Size},
      {"disp_unit", DispUnit},
      {"target_rank rank", Target},
      {"target_disp", TargetDisp},
      {"target_count", TargetCount},
      {"target_datatype", TargetType},
      {"assert", Assert},
      {"lock_type", LockType},
      {"amode", AccessMode},
      {"required", ThreadLevel},
      {"direction", Direction},
      {"inbuf", Packed},
      {"outbuf", PackTarget},
      {"outsize insize", PackedSize},
      {"position", Position},
      {"provided", Out, 2},
      {"extent disp_unit rank_dest", Out, 1},
      {"rank size count lb address rank_source flag attribute_val", Out},

      {"status errorcode disp reorder nnodes rank offset "
       "win_keyval",
       In},
  };
  return Meanings;
}

StringRef fortran::parameterName(const Routine &R, unsigned Position) {
  if (Position == R.Roles.size())
    return "ierror";
  // The names of the others are not the same for all routines.
  const role::Kind Role = R.Roles[Position];
  if (Role == role::In || Role == role::Out || count(R.Roles, Role) > 1)
    return "";
  const Meaning *Found =
      find_if(meanings(), [&](const Meaning &M) { return M.Role == Role; });
  return Found == meanings().end() ? "" : Found->Names.split(' ').first;
}

std::optional<unsigned> fortran::findParameter(const Routine &R,
                                               StringRef Keyword) {
  if (Keyword == "ierror")
    return R.Roles.size();
  // A status that is an input has no role of its own.
  for (auto [Position, Type] : enumerate(R.Types))
    if (Keyword == "status" && Type.Is == Datum::Status)
      return Position;
  for (const Meaning &M : meanings()) {
    unsigned Seen = 0;
    if (is_contained(split(M.Names, ' '), Keyword))
      for (auto [Position, Role] : enumerate(R.Roles))
        if (Role == M.Role && Seen++ == M.Skipped)
          return Position;
  }
  return std::nullopt;
}

bool fortran::isValue(role::Kind Role) {
  using namespace role;
  return is_contained(
      {Count,      SendCount,    RecvCount,    Partitions,    role::Datatype,
       SendType,   RecvType,     Dest,         Source,        Root,
       Tag,        RecvTag,      Comm,         Group,         Op,
       Info,       File,         SplitType,    Color,         Key,
       Leader,     Bridge,       RemoteLeader, OldType,       BlockLength,
       Stride,     ByteStride,   Order,        LowerBound,    Extent,
       Request,    RequestCount, Partition,    LastPartition, Win,
       Size,       DispUnit,     Target,       TargetDisp,    TargetCount,
       TargetType, Assert,       LockType,     AccessMode,    ThreadLevel,
       Direction,  InDegree,     OutDegree,    PackedSize,    Kept,
       In},
      Role);
}

bool fortran::isBuffer(role::Kind Role) {
  return is_contained(
      {role::SendBuffer, role::RecvBuffer, role::Buffer, role::CompareBuffer},
      Role);
}

bool fortran::isRequest(role::Kind Role) {
  return is_contained({role::NewRequest, role::RequestRef, role::Request,
                       role::Requests, role::ConstRequests},
                      Role);
}
