//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/IR/Verifier.h"
#include "mpi-tidy/IR/Walk.h"

using namespace llvm;
using namespace mpitidy;
using namespace mpitidy::ir;

namespace {

struct ModuleEncoder : Encoder {
  void text(uint64_t Id) { number(Id); }
  void location(uint64_t Id) { number(Id); }
  void type(uint64_t Id) { number(Id); }
  void function(uint64_t Id) { number(Id); }
  void global(uint64_t Id) { number(Id); }
  void field(uint64_t Id) { number(Id); }
};

class ModuleDecoder : public Decoder {
public:
  ModuleDecoder(StringRef Bytes, const Module &M) : Decoder(Bytes), M(M) {}

  void text(TextId &Id) { index(Id, M.Texts.size()); }
  void location(LocationId &Id) { index(Id, M.Locations.size()); }
  void type(TypeId &Id) { index(Id, M.Types.size()); }
  template <typename T> void function(T &Id) { index(Id, M.Functions.size()); }
  void global(int64_t &Id) { index(Id, M.Globals.size()); }
  void field(uint32_t &Id) { index(Id, M.Fields.size()); }

private:
  template <typename T> void index(T &Id, size_t Size) {
    uint32_t Index = 0;
    number(Index);
    Id = require(Index < Size) ? Index : 0;
  }

  const Module &M;
};

} // namespace

std::string ir::encode(const Module &Unit) {
  ModuleEncoder Out;
  Walker<ModuleEncoder, true>(Out).walk(Unit);
  return std::move(Out.Bytes);
}

Expected<ir::Module> ir::decode(StringRef Bytes) {
  Module M;
  ModuleDecoder In(Bytes, M);
  Walker<ModuleDecoder, false>(In).walk(M);
  if (!In.succeeded())
    return createStringError("malformed IR");
  if (Error Problem = verify(M))
    return Problem;
  return M;
}
