//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Has clangd find mpi.h and omp.h where the mpi-tidy command would.
///
//===----------------------------------------------------------------------===//

#include "Wrap.h"
#include "mpi-tidy/Frontend/Clang/Commands.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/STLExtras.h"
#include <mutex>

using namespace llvm;
using clang::tooling::CompileCommand;

#define GET_EXTRACTOR                                                          \
  "_ZN5clang6clangd25getSystemIncludeExtractorEN4llvm8ArrayRefINSt7__"         \
  "cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEE"

/// clangd asks from several threads.
static std::vector<std::string> headerFlags(StringRef Compiler) {
  static std::mutex Mutex;
  static mpitidy::CommandAdapter Adapter;
  const std::scoped_lock Lock(Mutex);
  return Adapter.headerFlags(Compiler);
}

namespace mpitidy {

using Extractor = unique_function<void(CompileCommand &, StringRef) const>;

Extractor stockExtractor(ArrayRef<std::string>) ORIGINAL(GET_EXTRACTOR);
Extractor extractor(ArrayRef<std::string>) REPLACES(GET_EXTRACTOR);

/// clangd passes every compile command through the result.
Extractor extractor(ArrayRef<std::string> QueryDriverGlobs) {
  return [Stock = stockExtractor(QueryDriverGlobs)](CompileCommand &Command,
                                                    StringRef File) {
    if (Stock)
      Stock(Command, File);
    std::vector<std::string> &Words = Command.CommandLine;
    const std::vector<std::string> Flags = headerFlags(Words.front());
    Words.insert(find(Words, "--"), Flags.begin(), Flags.end());
  };
}

} // namespace mpitidy
