//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Languages.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace clang::tooling;
using namespace llvm;
using namespace mpitidy;

using Names = std::initializer_list<StringRef>;

static bool hasExtension(StringRef File, Names Any) {
  return is_contained(Any, sys::path::extension(File).lower());
}

static bool statesLanguage(const CompileCommand &Command, Names Any) {
  const ArrayRef<std::string> Words = Command.CommandLine;
  return any_of(zip(Words, Words.drop_front()), [&](const auto &Pair) {
    StringRef Flag = std::get<0>(Pair);
    return Flag.consume_front("-x") &&
           is_contained(Any, Flag.empty() ? std::get<1>(Pair) : Flag);
  });
}

// .pre-commit-hooks.yaml repeats these lists.
bool mpitidy::isFixedForm(StringRef File) {
  return hasExtension(File, {".f", ".for", ".ftn", ".f77", ".fpp"});
}

bool mpitidy::isFortran(StringRef File) {
  return isFixedForm(File) ||
         hasExtension(File, {".f90", ".f95", ".f03", ".f08", ".f18"});
}

bool mpitidy::isSource(StringRef File) {
  return hasExtension(
      File, {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cu", ".hip"});
}

bool mpitidy::isHeader(StringRef File) {
  return hasExtension(File, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl",
                             ".ipp", ".tpp", ".tcc", ".cuh"});
}

bool mpitidy::isReadable(const CompileCommand &Command) {
  if (isFortran(Command.Filename))
    return MPI_TIDY_FORTRAN;
  return isSource(Command.Filename) || isHeader(Command.Filename) ||
         statesLanguage(Command, {"c", "c++"});
}

bool mpitidy::needsToolkit(const CompileCommand &Command) {
  return hasExtension(Command.Filename, {".cu", ".cuh", ".hip"}) ||
         statesLanguage(Command, {"cu", "cuda", "hip"}) ||
         is_contained({"nvcc", "nvcc_wrapper", "hipcc"},
                      sys::path::filename(Command.CommandLine.front()));
}
