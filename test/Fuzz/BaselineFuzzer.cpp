//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Baseline.h"

using namespace llvm;
using namespace mpitidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Text(reinterpret_cast<const char *>(Data), Size);
  Diagnostics None;
  if (const auto Known =
          expectedToStdOptional(Baseline::parse(Text, "baseline.json")))
    Known->hide(None, *llvm::vfs::getRealFileSystem());
  return 0;
}
