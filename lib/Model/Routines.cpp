//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/Routines.h"
#include "mpi-tidy/Model/Handles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

using namespace llvm;
using namespace mpitidy;

static Datum usualType(role::Kind Role) {
  using namespace role;
  switch (Role) {
  case SendBuffer:
  case RecvBuffer:
  case Buffer:
  case CompareBuffer:
  case Packed:
  case PackTarget:
  case Location:
  case Base:
  case NewBase:
  case Kept:
  case In:
  case Out:
    return {};
  case Size:
  case TargetDisp:
  case ByteStride:
  case LowerBound:
  case Extent:
    return {Datum::Address};
  case ByteDisplacements:
    return {Datum::Address, true};
  case SendCounts:
  case RecvCounts:
  case SendDispls:
  case RecvDispls:
  case Members:
  case Dimensions:
  case Coordinates:
  case Ranges:
  case EdgeEnds:
  case EdgeTargets:
  case InNeighbors:
  case OutNeighbors:
  case BlockLengths:
  case Displacements:
  case Sizes:
  case Subsizes:
  case Starts:
  case Indices:
    return {Datum::Integer, true};
  case SendTypes:
  case RecvTypes:
  case OldTypes:
  case Requests:
  case ConstRequests:
    return {Datum::Handle, true};
  case Bridge:
  case NewMessage:
  case MessageRef:
  case NewRequest:
  case RequestRef:
  case Request:
    return {Datum::Handle};
  case Periods:
  case KeptAxes:
  case Flag:
    return {Datum::Logical, Role != Flag};
  case Status:
  case Statuses:
    return {Datum::Status, Role == Statuses};
  default:
    return {handleKind(Role) ? Datum::Handle : Datum::Integer};
  }
}

namespace {

enum FormSet : uint8_t { B = 1, I = 2, P = 4, C = 8 };

/// A role, with the type that it usually has or else one of its own.
struct Parameter {
  Parameter(role::Kind Role) : Role(Role), Type(usualType(Role)) {}
  Parameter(role::Kind Role, Datum::Kind Is, bool IsArray = false)
      : Role(Role), Type{Is, IsArray} {}

  role::Kind Role;
  Datum Type;
};

class RoutineTable {
public:
  RoutineTable();

  std::vector<Routine> Routines;
  /// Positions in Routines, by name without the MPI_ prefix.
  StringMap<size_t> Positions;

private:
  void addFamily(StringRef Name, Effect Does, unsigned Forms,
                 uint32_t Properties, ArrayRef<Parameter> Parameters);
  void add(const Twine &Name, Routine R, unsigned Forms);
};

} // namespace

RoutineTable::RoutineTable() {
  using namespace property;
  using namespace role;
  // The parameters that have no role of their own.
  const Parameter Int(In, Datum::Integer), OutInt(Out, Datum::Integer);
  const Parameter Ints(In, Datum::Integer, true),
      OutInts(Out, Datum::Integer, true);
  const Parameter Aint(In, Datum::Address), OutAint(Out, Datum::Address);
  const Parameter Offset(In, Datum::Offset), OutOffset(Out, Datum::Offset);
  const Parameter Bool(In, Datum::Logical), Bools(In, Datum::Logical, true);
  const Parameter Text(In, Datum::Text, true), OutText(Out, Datum::Text, true);
  const Parameter Handle(In, Datum::Handle), OutHandle(Out, Datum::Handle);
  const Parameter InStatus(In, Datum::Status), OutStatus(Out, Datum::Status);
  const Parameter OutArray(Out, Datum::Any, true);
#define ROUTINE(NAME, EFFECT, FORMS, PROPERTIES, ...)                          \
  addFamily(#NAME, Effect::EFFECT, FORMS, PROPERTIES, {__VA_ARGS__});
#include "Routines.def"
}

void RoutineTable::add(const Twine &Name, Routine R, unsigned Forms) {
  R.Family = Routines.size();
  for (const char *Suffix : {"", "_c"}) {
    if (*Suffix && !(Forms & C))
      break;
    Positions[(Name + Suffix).str()] = Routines.size();
    R.Name = ("MPI_" + Name + Suffix).str();
    Routines.push_back(R);
  }
}

void RoutineTable::addFamily(StringRef Name, Effect Does, unsigned Forms,
                             uint32_t Properties,
                             ArrayRef<Parameter> Parameters) {
  Routine R{"", Does, Form::Blocking, {}, Properties};
  auto Append = [&](const Parameter &P) {
    R.Roles.push_back(P.Role);
    R.Types.push_back(P.Type);
  };
  for_each(Parameters, Append);
  if (R.has(role::NewRequest))
    R.Mode = Form::Nonblocking;
  if (Forms & B)
    add(Name, R, Forms);

  if (R.has(role::Status)) {
    R.Roles.pop_back();
    R.Types.pop_back();
  }
  Append(role::NewRequest);
  if (Forms & I) {
    R.Mode = Form::Nonblocking;
    StringRef Stem = Name;
    const char *Prefix = Stem.consume_front("File_") ? "File_i" : "I";
    add(Prefix + Stem.lower(), R, Forms);
  }
  if (Forms & P) {
    R.Mode = Form::Persistent;
    if (R.isCollective()) {
      R.Roles.back() = role::Info;
      Append(role::NewRequest);
    }
    add(Name + "_init", R, Forms);
  }
}

static const RoutineTable &table() {
  static const RoutineTable Table;
  return Table;
}

static bool consumePrefix(StringRef &Name) {
  return Name.consume_front("MPI_") || Name.consume_front("PMPI_");
}

ArrayRef<Routine> mpitidy::allRoutines() { return table().Routines; }

const Routine *mpitidy::findRoutine(StringRef Name) {
  if (!consumePrefix(Name))
    return nullptr;
  auto It = table().Positions.find(Name);
  return It == table().Positions.end() ? nullptr
                                       : &table().Routines[It->second];
}

bool mpitidy::isReservedName(StringRef Name) { return consumePrefix(Name); }

bool mpitidy::isMPIHeader(StringRef FileName) {
  return is_contained<StringRef>({"mpi.h", "mpi_proto.h", "mpio.h"}, FileName);
}

std::optional<unsigned> Routine::find(role::Kind R) const {
  const auto *It = llvm::find(Roles, R);
  if (It == Roles.end())
    return std::nullopt;
  return It - Roles.begin();
}

CollectiveScope Routine::collectiveScope() const {
  if (has(property::OverComm))
    return CollectiveScope::Communicator;
  if (has(property::OverWin))
    return CollectiveScope::Window;
  if (has(property::OverFile))
    return CollectiveScope::File;
  if (has(property::OverGroup))
    return CollectiveScope::Group;
  return has(property::OverAll) ? CollectiveScope::AllProcesses
                                : CollectiveScope::None;
}

std::optional<unsigned> Routine::collectiveHandle() const {
  auto FindHandle = [this](role::Kind ByValue) {
    return find(has(ByValue) ? ByValue : handleKind(ByValue)->Reference);
  };
  switch (collectiveScope()) {
  case CollectiveScope::Communicator:
    return FindHandle(role::Comm);
  case CollectiveScope::Window:
    return FindHandle(role::Win);
  case CollectiveScope::File:
    return FindHandle(role::File);
  case CollectiveScope::None:
  case CollectiveScope::Group:
  case CollectiveScope::AllProcesses:
    return std::nullopt;
  }
  llvm_unreachable("unknown scope");
}

bool Routine::usesRequests() const {
  using namespace role;
  return any_of(Roles, [](Kind R) {
    return is_contained(
        {NewRequest, RequestRef, Request, Requests, ConstRequests}, R);
  });
}

bool Routine::isTracked() const {
  return Does == Effect::FileBegin || usesRequests() || has(role::Win) ||
         has(property::AttachesBuffer) || has(property::DetachesBuffer) ||
         any_of(Roles, [](role::Kind R) {
           const HandleKind *Handle = handleKind(R);
           return Handle && (R == Handle->New || R == Handle->Reference);
         });
}

SendMode Routine::sendMode() const {
  if (has(property::BufferedMode))
    return SendMode::Buffered;
  if (has(property::SynchronousMode))
    return SendMode::Synchronous;
  return has(property::ReadyMode) ? SendMode::Ready : SendMode::Standard;
}

StringRef Routine::noun() const {
  if (has(role::Partitions))
    return Does == Effect::Send ? "partitioned send" : "partitioned receive";
  switch (Does) {
  case Effect::Send:
    return "send";
  case Effect::Receive:
    return "receive";
  case Effect::SendReceive:
    return "exchange";
  case Effect::Put:
    return "put";
  case Effect::Get:
    return "get";
  case Effect::Accumulate:
    return "accumulate";
  case Effect::FileAccess:
  case Effect::FileBegin:
    return "file access";
  default:
    return isRendezvous() ? "collective" : "operation";
  }
}
