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
    {"input.read", Primitive::ReadInput},
    {"window.assume", Primitive::AssumeWindow},
    {"threads.meet", Primitive::MeetThreads},
    {"atomic_thread_fence", Primitive::MemoryFence},
    {"_mm_mfence", Primitive::MemoryFence},
    {"_mm_sfence", Primitive::MemoryFence},
    {"_mm_lfence", Primitive::MemoryFence},
};

static constexpr std::pair<StringLiteral, ContainerMethod> ContainerMethods[] =
    {
        {"data", ContainerMethod::Data},
        {"c_str", ContainerMethod::Data},
        {"begin", ContainerMethod::Begin},
        {"cbegin", ContainerMethod::Begin},
        {"end", ContainerMethod::End},
        {"cend", ContainerMethod::End},
        {"size", ContainerMethod::Size},
        {"length", ContainerMethod::Size},
        {"empty", ContainerMethod::Empty},
        {"operator[]", ContainerMethod::Element},
        {"at", ContainerMethod::Element},
        {"front", ContainerMethod::Front},
        {"back", ContainerMethod::Back},
        {"reserve", ContainerMethod::Reserve},
        {"push_back", ContainerMethod::Append},
        {"emplace_back", ContainerMethod::Append},
        {"append", ContainerMethod::Append},
        {"operator+=", ContainerMethod::Append},
        {"push_front", ContainerMethod::Prepend},
        {"emplace_front", ContainerMethod::Prepend},
        {"pop_front", ContainerMethod::PopFront},
        {"pop_back", ContainerMethod::Pop},
        {"resize", ContainerMethod::Resize},
        {"assign", ContainerMethod::Assign},
        {"clear", ContainerMethod::Clear},
        {"swap", ContainerMethod::Swap},
        {"operator=", ContainerMethod::Copy},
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

ThreadCall mpitidy::findThreadCall(StringRef Name) {
  static constexpr std::pair<StringLiteral, ThreadCall> Prefixes[] = {
      {"pthread_create", ThreadCall::Start},
      {"thrd_create", ThreadCall::Start},
      {"std::thread::thread", ThreadCall::Start},
      {"std::jthread::jthread", ThreadCall::Start},
      {"pthread_join", ThreadCall::Join},
      {"thrd_join", ThreadCall::Join},
      {"std::thread::join", ThreadCall::Join},
      {"std::jthread::", ThreadCall::Join},
      {"omp_get_thread_num", ThreadCall::Identify},
      {"omp_set_num_threads", ThreadCall::Resize},
      {"omp_set_lock", ThreadCall::Lock},
      {"omp_set_nest_lock", ThreadCall::Lock},
      {"omp_test_", ThreadCall::Lock},
      {"pthread_mutex_", ThreadCall::Lock},
      {"pthread_rwlock_", ThreadCall::Lock},
      {"pthread_spin_", ThreadCall::Lock},
      {"sem_wait", ThreadCall::Lock},
      {"mtx_", ThreadCall::Lock},
      {"std::mutex::", ThreadCall::Lock},
      {"std::recursive_mutex::", ThreadCall::Lock},
      {"std::lock_guard", ThreadCall::Lock},
      {"std::unique_lock", ThreadCall::Lock},
      {"std::scoped_lock", ThreadCall::Lock},
  };
  for (const auto &[Prefix, Does] : Prefixes)
    if (Name.starts_with(Prefix))
      return Does;
  return ThreadCall::None;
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
  return parsesInteger(Name) || Name == "strcmp" || Name == "strncmp";
}

bool mpitidy::parsesInteger(StringRef Name) {
  Name.consume_front("std::");
  return is_contained<StringRef>({"atoi", "atol", "atoll", "strtol", "strtoll",
                                  "strtoul", "strtoull", "stoi", "stol",
                                  "stoll", "stoul", "stoull"},
                                 Name);
}

bool mpitidy::isTransparentLibraryName(StringRef Name) {
  static constexpr StringLiteral Names[] = {
      "array", "initializer_list", "pair", "span", "optional", "tuple", "begin",
      "end", "data", "size", "empty", "exchange", "get", "make_pair",
      "make_tuple", "make_unique", "make_unique_for_overwrite", "max", "min",
      "swap", "tie", "to_address", "construct_at",
      // What libstdc++ and libc++ build those from.
      "_Construct", "_Data", "_Head_base", "_Size", "_Storage",
      "__array_traits", "__construct_at", "__exchange", "__extent_storage",
      "__get_helper", "__get_pair", "__pair_get", "__to_address"};
  return is_contained(Names, Name) ||
         Name.ltrim('_').starts_with_insensitive("optional_") ||
         Name.ltrim('_').starts_with_insensitive("tuple_");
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
  if (is_contained<StringRef>(
          {"accumulate",     "adjacent_find", "all_of",      "any_of",
           "binary_search",  "count",         "count_if",    "equal",
           "find",           "find_if",       "for_each",    "inner_product",
           "is_sorted",      "lower_bound",   "max_element", "min_element",
           "minmax_element", "none_of",       "reduce",      "transform_reduce",
           "upper_bound"},
          Name))
    return Algorithm::Read;
  if (is_contained<StringRef>({"adjacent_difference", "copy_if",
                               "exclusive_scan", "inclusive_scan",
                               "partial_sum", "reverse_copy", "transform"},
                              Name))
    return Algorithm::Convert;
  if (is_contained<StringRef>(
          {"generate", "iota", "reverse", "shuffle", "sort", "stable_sort"},
          Name))
    return Algorithm::Write;
  return StringSwitch<std::optional<Algorithm>>(Name)
      .Case("fill", Algorithm::Fill)
      .Case("fill_n", Algorithm::FillCount)
      .Case("copy", Algorithm::Copy)
      .Case("move", Algorithm::Copy)
      .Case("copy_n", Algorithm::CopyCount)
      .Default(std::nullopt);
}

std::optional<Iterator> mpitidy::findIterator(StringRef ClassName) {
  if (ClassName == "__normal_iterator" || ClassName == "__wrap_iter")
    return Iterator::Contiguous;
  if (is_contained<StringRef>({"_Deque_iterator", "_List_const_iterator",
                               "_List_iterator", "__deque_iterator",
                               "__list_const_iterator", "__list_iterator"},
                              ClassName))
    return Iterator::Linked;
  return ClassName == "_Safe_iterator" ? std::optional(Iterator::Checked)
                                       : std::nullopt;
}

std::optional<Owner> mpitidy::findOwner(StringRef ClassName) {
  if (is_contained<StringRef>({"forward_list", "multimap", "multiset", "set",
                               "unordered_set", "valarray"},
                              ClassName))
    return Owner::Other;
  if (is_contained<StringRef>(
          {"shared_ptr", "__shared_ptr", "__shared_ptr_access"}, ClassName))
    return Owner::SharedPointer;
  return StringSwitch<std::optional<Owner>>(ClassName)
      .Case("vector", Owner::Vector)
      .Case("basic_string", Owner::String)
      .Case("deque", Owner::Sequence)
      .Case("list", Owner::Sequence)
      .Case("map", Owner::Map)
      .Case("unordered_map", Owner::Map)
      .Case("span", Owner::View)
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

std::optional<ContainerMethod> mpitidy::findContainerMethod(StringRef Name) {
  for (const auto &[Known, Method] : ContainerMethods)
    if (Name == Known)
      return Method;
  return std::nullopt;
}
