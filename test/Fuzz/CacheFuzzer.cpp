//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Cache.h"
#include "mpi-tidy/Engine/Results.h"

using namespace llvm;
using namespace mpitidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  if (const std::optional<UnitRecord> Record = UnitRecord::decode(Bytes))
    UnitRecord::decode(Record->encode()).value();
  ResultCache Results;
  consumeError(Results.decode(Bytes));
  Results.trim(2);
  cantFail(ResultCache().decode(Results.encode()));
  return 0;
}
