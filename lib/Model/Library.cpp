//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Model/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <utility>

using namespace llvm;
using namespace mpitidy;

static constexpr std::pair<StringLiteral, Primitive> Primitives[] = {
    {"malloc", Primitive::Allocate},
    {"alloca", Primitive::Allocate},
    {"calloc", Primitive::AllocateZero},
    {"aligned_alloc", Primitive::AllocateAligned},
    {"memalign", Primitive::AllocateAligned},
    {"project.allocate", Primitive::AllocateUnknown},
    {"realloc", Primitive::Reallocate},
    {"free", Primitive::Release},
    {"vector.resize", Primitive::Resize},
    {"vector.reserve", Primitive::Reserve},
    {"shared_ptr.copy", Primitive::AddOwner},
    {"shared_ptr.drop", Primitive::DropOwner},
    {"memcpy", Primitive::CopyBytes},
    {"memmove", Primitive::CopyBytes},
    {"__memcpy_chk", Primitive::CopyBytes},
    {"__memmove_chk", Primitive::CopyBytes},
    {"memset", Primitive::SetBytes},
    {"__memset_chk", Primitive::SetBytes},
    {"expect", Primitive::Identity},
    {"assume_aligned", Primitive::Identity},
    {"addressof", Primitive::Identity},
    {"__addressof", Primitive::Identity},
    {"as_const", Primitive::Identity},
    {"forward", Primitive::Identity},
    {"move", Primitive::Identity},
    {"omp_get_thread_num", Primitive::ThreadIndex},
    {"threads.meet", Primitive::MeetThreads},
    {"atomic_thread_fence", Primitive::MemoryFence},
    {"_mm_mfence", Primitive::MemoryFence},
    {"_mm_sfence", Primitive::MemoryFence},
    {"_mm_lfence", Primitive::MemoryFence},
};

static constexpr std::pair<StringLiteral, VectorMethod> VectorMethods[] = {
    {"data", VectorMethod::Data},        {"c_str", VectorMethod::Data},
    {"begin", VectorMethod::Begin},      {"cbegin", VectorMethod::Begin},
    {"end", VectorMethod::End},          {"cend", VectorMethod::End},
    {"size", VectorMethod::Size},        {"length", VectorMethod::Size},
    {"empty", VectorMethod::Empty},      {"operator[]", VectorMethod::Element},
    {"at", VectorMethod::Element},       {"front", VectorMethod::Front},
    {"back", VectorMethod::Back},        {"reserve", VectorMethod::Reserve},
    {"push_back", VectorMethod::Append}, {"emplace_back", VectorMethod::Append},
    {"append", VectorMethod::Append},    {"operator+=", VectorMethod::Append},
    {"pop_back", VectorMethod::Pop},     {"resize", VectorMethod::Resize},
    {"assign", VectorMethod::Assign},    {"clear", VectorMethod::Clear},
    {"swap", VectorMethod::Swap},        {"operator=", VectorMethod::Copy},
};

std::optional<Primitive> mpitidy::findPrimitive(StringRef Name) {
  Name.consume_front("__builtin_");
  for (const auto &[Known, B] : Primitives)
    if (Name == Known)
      return B;
  for (StringRef Family : {"__sync_", "__atomic_", "__c11_atomic_", "atomic_"})
    if (Name.starts_with(Family))
      return Primitive::MemoryFence;
  return std::nullopt;
}

StringRef mpitidy::primitiveName(Primitive B) {
  return find_if(Primitives, [B](const auto &Row) { return Row.second == B; })
      ->first;
}

bool mpitidy::isQuietLibraryFunction(StringRef Name) {
  return Name.starts_with("omp_") ||
         is_contained<StringRef>({"fclose", "fflush", "fgets", "fputc", "fputs",
                                  "nanosleep", "perror", "putchar", "puts",
                                  "sleep", "usleep"},
                                 Name);
}

std::optional<LocalSource> mpitidy::findLocalSource(StringRef Name) {
  static constexpr StringLiteral Clocks[] = {
      "MPI_Wtime", "PMPI_Wtime",    "mpi_wtime",    "omp_get_wtime",
      "clock",     "clock_gettime", "gettimeofday", "time",
      "cpu_time",  "system_clock"};
  if (is_contained(Clocks, Name) ||
      (Name.starts_with("std::chrono::") && Name.ends_with("::now")))
    return LocalSource::Clock;
  return Name == "getpid" ? std::optional(LocalSource::ProcessId)
                          : std::nullopt;
}

bool mpitidy::isArithmetic(StringRef Name) {
  static constexpr StringLiteral Names[] = {"abs",  "ceil",  "dble", "difftime",
                                            "fabs", "floor", "int",  "labs",
                                            "real", "sqrt",  "iabs", "nint"};
  Name.consume_front("std::");
  return is_contained(Names, Name) || Name.starts_with("chrono::");
}

bool mpitidy::isParser(StringRef Name) {
  return is_contained<StringRef>({"atoi", "atol", "atoll", "strtol", "strtoll",
                                  "strtoul", "strtoull", "strcmp", "strncmp"},
                                 Name);
}

bool mpitidy::isTransparentLibraryName(StringRef Name) {
  return is_contained<StringRef>({"array",
                                  "__array_traits",
                                  "initializer_list",
                                  "pair",
                                  "span",
                                  "__extent_storage",
                                  "__normal_iterator",
                                  "__wrap_iter",
                                  "begin",
                                  "end",
                                  "data",
                                  "size",
                                  "empty",
                                  "exchange",
                                  "__exchange",
                                  "swap",
                                  "min",
                                  "max",
                                  "make_unique",
                                  "make_unique_for_overwrite",
                                  "to_address",
                                  "__to_address",
                                  "_Data",
                                  "_Size"},
                                 Name);
}

BufferUse mpitidy::findBufferUse(StringRef Name) {
  enum : uint8_t { First = 1, Second = 2 };
  static constexpr std::pair<StringLiteral, BufferUse> Uses[] = {
      {"atof", {First}},
      {"atoi", {First}},
      {"bzero", {0, First}},
      {"fgets", {0, First}},
      {"fputs", {First}},
      {"fread", {0, First}},
      {"fwrite", {First}},
      {"memchr", {First}},
      {"memcmp", {First | Second}},
      {"puts", {First}},
      {"qsort", {0, First}},
      {"read", {0, Second}},
      {"snprintf", {0, First}},
      {"sprintf", {0, First}},
      {"sscanf", {First}},
      {"strcat", {Second, First}},
      {"strchr", {First}},
      {"strcmp", {First | Second}},
      {"strcpy", {Second, First}},
      {"strdup", {First}},
      {"strlen", {First}},
      {"strncat", {Second, First}},
      {"strncmp", {First | Second}},
      {"strncpy", {Second, First}},
      {"strtod", {First}},
      {"strtol", {First}},
      {"write", {Second}},
  };
  // A fortified build calls __builtin___strcpy_chk for strcpy.
  Name.consume_front("__builtin_");
  if (Name.consume_front("__"))
    Name.consume_back("_chk");
  for (const auto &[Known, Use] : Uses)
    if (Name == Known)
      return Use;
  return {};
}

std::optional<Algorithm> mpitidy::findAlgorithm(StringRef Name) {
  return StringSwitch<std::optional<Algorithm>>(Name)
      .Case("fill", Algorithm::Fill)
      .Case("fill_n", Algorithm::FillCount)
      .Case("copy", Algorithm::Copy)
      .Case("copy_n", Algorithm::CopyCount)
      .Default(std::nullopt);
}

bool mpitidy::isContiguousIterator(StringRef ClassName) {
  return ClassName == "__normal_iterator" || ClassName == "__wrap_iter";
}

std::optional<Owner> mpitidy::findOwner(StringRef ClassName) {
  if (is_contained<StringRef>({"deque", "list", "map", "set", "span",
                               "unordered_map", "unordered_set", "valarray"},
                              ClassName))
    return Owner::Other;
  if (is_contained<StringRef>(
          {"shared_ptr", "__shared_ptr", "__shared_ptr_access"}, ClassName))
    return Owner::SharedPointer;
  return StringSwitch<std::optional<Owner>>(ClassName)
      .Case("vector", Owner::Vector)
      .Case("basic_string", Owner::String)
      .Case("unique_ptr", Owner::UniquePointer)
      .Default(std::nullopt);
}

std::optional<PointerMethod> mpitidy::findPointerMethod(StringRef Name) {
  return StringSwitch<std::optional<PointerMethod>>(Name)
      .Case("get", PointerMethod::Get)
      .Case("operator*", PointerMethod::Get)
      .Case("operator->", PointerMethod::Get)
      .Case("operator[]", PointerMethod::Element)
      .Case("operator bool", PointerMethod::Test)
      .Case("release", PointerMethod::Release)
      .Case("reset", PointerMethod::Reset)
      .Case("operator=", PointerMethod::Assign)
      .Case("make_shared", PointerMethod::MakeShared)
      .Default(std::nullopt);
}

bool mpitidy::isAtomicClass(StringRef Name) {
  return Name.ltrim('_').starts_with("atomic");
}

std::optional<VectorMethod> mpitidy::findVectorMethod(StringRef Name) {
  for (const auto &[Known, Method] : VectorMethods)
    if (Name == Known)
      return Method;
  return std::nullopt;
}
