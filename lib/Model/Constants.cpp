//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Model/Datatypes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mpitidy;

static constexpr std::pair<StringLiteral, int64_t> Constants[] = {
    {"MPI_MODE_NOCHECK", constant::ModeNoCheck},
    {"MPI_MODE_NOSTORE", constant::ModeNoStore},
    {"MPI_MODE_NOPUT", constant::ModeNoPut},
    {"MPI_MODE_NOPRECEDE", constant::ModeNoPrecede},
    {"MPI_MODE_NOSUCCEED", constant::ModeNoSucceed},
    {"MPI_UNDEFINED", constant::Undefined},
    {"MPI_PROC_NULL", constant::ProcNull},
    {"MPI_ANY_SOURCE", constant::AnySource},
    {"MPI_ANY_TAG", constant::AnyTag},
    {"MPI_ROOT", constant::Root},
    {"MPI_REQUEST_NULL", constant::RequestNull},
    {"MPI_COMM_WORLD", constant::CommWorld},
    {"MPI_COMM_SELF", constant::CommSelf},
    {"MPI_COMM_NULL", constant::CommNull},
    {"MPI_COMM_TYPE_SHARED", constant::CommTypeShared},
    {"MPI_DATATYPE_NULL", constant::DatatypeNull},
    {"MPI_FILE_NULL", constant::FileNull},
    {"MPI_GROUP_EMPTY", constant::GroupEmpty},
    {"MPI_GROUP_NULL", constant::GroupNull},
    {"MPI_INFO_NULL", constant::InfoNull},
    {"MPI_OP_NULL", constant::OpNull},
    {"MPI_WIN_NULL", constant::WinNull},
    {"MPI_WIN_MODEL", constant::WinModel},
    {"MPI_LOCK_EXCLUSIVE", constant::LockExclusive},
    {"MPI_LOCK_SHARED", constant::LockShared},
    {"MPI_ORDER_C", constant::OrderC},
    {"MPI_ORDER_FORTRAN", constant::OrderFortran},
    {"MPI_IN_PLACE", constant::InPlace},
    {"MPI_BOTTOM", constant::Bottom},
    {"MPI_STATUS_IGNORE", constant::StatusIgnore},
    {"MPI_STATUSES_IGNORE", constant::StatusIgnore},
    {"MPI_MAX", constant::Max},
    {"MPI_MIN", constant::Min},
    {"MPI_SUM", constant::Sum},
    {"MPI_PROD", constant::Product},
    {"MPI_LAND", constant::LogicalAnd},
    {"MPI_LOR", constant::LogicalOr},
    {"MPI_LXOR", constant::LogicalXor},
    {"MPI_BAND", constant::BitAnd},
    {"MPI_BOR", constant::BitOr},
    {"MPI_BXOR", constant::BitXor},
    {"MPI_MAXLOC", constant::MaxLocation},
    {"MPI_MINLOC", constant::MinLocation},
    {"MPI_REPLACE", constant::Replace},
    {"MPI_NO_OP", constant::NoOp},
    {"MPI_TAG_UB", constant::TagBoundKey},
};

ArrayRef<std::pair<StringLiteral, int64_t>> constant::numbers() {
  static constexpr std::pair<StringLiteral, int64_t> Numbers[] = {
      {"MPI_MODE_CREATE", Create},
      {"MPI_MODE_RDONLY", ReadOnly},
      {"MPI_MODE_WRONLY", WriteOnly},
      {"MPI_MODE_RDWR", ReadWrite},
      {"MPI_MODE_DELETE_ON_CLOSE", DeleteOnClose},
      {"MPI_MODE_UNIQUE_OPEN", UniqueOpen},
      {"MPI_MODE_EXCL", Exclusive},
      {"MPI_MODE_APPEND", Append},
      {"MPI_MODE_SEQUENTIAL", Sequential},
      {"MPI_THREAD_SINGLE", Single},
      {"MPI_THREAD_FUNNELED", Funneled},
      {"MPI_THREAD_SERIALIZED", Serialized},
      {"MPI_THREAD_MULTIPLE", Multiple},
  };
  return Numbers;
}

std::optional<int64_t> mpitidy::findConstant(StringRef Name) {
  if (!Name.starts_with("MPI_"))
    return std::nullopt;
  // The standard makes these synonyms.
  Name = StringSwitch<StringRef>(Name)
             .Case("MPI_LONG_LONG_INT", "MPI_LONG_LONG")
             .Case("MPI_C_COMPLEX", "MPI_C_FLOAT_COMPLEX")
             // A probe for no process gives this message.
             .Case("MPI_MESSAGE_NO_PROC", "MPI_PROC_NULL")
             .Default(Name);
  for (const auto &[Known, Value] : constant::numbers())
    if (Known == Name)
      return Value;
  for (const auto &[Known, Value] : Constants)
    if (Known == Name)
      return Value;
  for (auto [Index, D] : enumerate(predefinedDatatypes()))
    if (D.Name == Name)
      return constant::FirstDatatype + Index;
  return std::nullopt;
}

StringRef mpitidy::constantName(int64_t Value) {
  for (const auto &[Name, Known] : Constants)
    if (Known == Value)
      return Name;
  const Datatype *D = findDatatype(Value);
  return D ? StringRef(D->Name) : "";
}

std::string mpitidy::spellNumber(int64_t Value) {
  const StringRef Name =
      is_contained(constant::Assertions, Value) ? "" : constantName(Value);
  return Name.empty() ? std::to_string(Value) : Name.str();
}

static int64_t endOfHandles() {
  return constant::FirstDatatype + predefinedDatatypes().size();
}

bool constant::isPlainNumber(int64_t Value) { return Value < RequestNull; }

bool constant::isAddress(int64_t Value) {
  return Value == InPlace || Value == Bottom || Value == StatusIgnore;
}

bool constant::isOperation(int64_t Value) {
  return Value >= Max && Value <= NoOp;
}

bool constant::isDatatype(int64_t Value) {
  return Value >= FirstDatatype && Value < endOfHandles();
}

bool constant::derivesFromTagBoundKey(int64_t Value) {
  // Nearer to it than to the handles.
  return Value >= (RequestNull + TagBoundKey) / 2;
}

std::optional<size_t> constant::datatypeIndex(int64_t Value) {
  if (!isDatatype(Value))
    return std::nullopt;
  return Value - FirstDatatype;
}

std::optional<int64_t> constant::handleIndex(int64_t Value) {
  if (Value < RequestNull || Value >= endOfHandles())
    return std::nullopt;
  return Value - RequestNull;
}

std::optional<int64_t> constant::handleAt(int64_t Index) {
  if (Index < 0 || Index >= endOfHandles() - RequestNull)
    return std::nullopt;
  return RequestNull + Index;
}

std::vector<int64_t> constant::all() {
  std::vector<int64_t> Values(std::begin(Assertions), std::end(Assertions));
  append_range(Values, seq_inclusive<int64_t>(Undefined, Root));
  append_range(Values, seq<int64_t>(RequestNull, endOfHandles()));
  return Values;
}
