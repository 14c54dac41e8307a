//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Flags.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

bool mpitidy::enablesOpenMP(ArrayRef<std::string> CommandLine) {
  // Those of GCC, Intel, NVHPC, Cray, IBM and Fujitsu.
  static constexpr StringLiteral On[] = {"-fopenmp", "-qopenmp", "-fiopenmp",
                                         "-openmp",  "-mp",      "-homp",
                                         "-qsmp",    "-Kopenmp"};
  static constexpr StringLiteral Off[] = {"-fno-openmp", "-qno-openmp", "-nomp",
                                          "-hnoomp", "-qnosmp"};
  bool IsOn = false;
  for (auto [Previous, Word] : zip(CommandLine, drop_begin(CommandLine))) {
    const std::string Flag =
        Previous == "-h" ? "-h" + Word : Word.substr(0, Word.find('='));
    IsOn = is_contained(On, Flag) || (IsOn && !is_contained(Off, Flag));
  }
  return IsOn;
}

std::vector<StringRef> mpitidy::valuesOf(StringRef Flag,
                                         ArrayRef<std::string> Words) {
  std::vector<StringRef> Values;
  while (!Words.empty()) {
    StringRef Word = Words.front();
    Words = Words.drop_front();
    if (Word.consume_front(Flag))
      Values.push_back(Word.empty() && !Words.empty() ? Words.front() : Word);
  }
  return Values;
}
