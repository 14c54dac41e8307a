//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the decoder accepts must be safe to print, encode and link.
///
//===----------------------------------------------------------------------===//

#include "Scan/Cache.h"
#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/IR/Linker.h"
#include "mpi-tidy/Summaries/Program.h"

using namespace llvm;
using namespace mpitidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  // The seeds are whole records.
  const std::optional<UnitRecord> Record = UnitRecord::decode(Bytes);
  const std::optional<ir::Module> Unit =
      expectedToStdOptional(ir::decode(Record ? Record->Code : Bytes));
  if (!Unit)
    return 0;
  ir::print(*Unit, nulls());
  const ir::Module Linked =
      ir::link({*Unit, cantFail(ir::decode(ir::encode(*Unit)))});
  const Program Code(Linked);
  for (auto [Id, F] : enumerate(Linked.Functions))
    if (F.Tag == ir::Function::Defined)
      Code.flow(Id);
  return 0;
}
