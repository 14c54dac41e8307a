//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Cache.h"
#include "mpi-tidy/IR/Encoding.h"
#include "mpi-tidy/Support/Files.h"
#include "mpi-tidy/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

template <typename Coder, typename Record>
static void transfer(Coder &C, Record &R) {
  C.list(R.Inputs);
  for (auto &Each : R.Inputs) {
    C.string(Each.Path);
    C.number(Each.State);
  }
  C.string(R.Code);
  C.number(R.HasErrors);
}

std::string UnitRecord::encode() const {
  Encoder Out;
  transfer(Out, *this);
  return std::move(Out.Bytes);
}

std::optional<UnitRecord> UnitRecord::decode(StringRef Bytes) {
  Decoder In(Bytes);
  UnitRecord Record;
  transfer(In, Record);
  return In.succeeded() ? std::optional(std::move(Record)) : std::nullopt;
}

/// Builds between two releases differ too.
static std::string describeBuild() {

  sys::fs::file_status Program;
  consumeError(errorCodeToError(sys::fs::status(ownPath(), Program)));
  return formatv("mpi-tidy " MPI_TIDY_VERSION " " LLVM_VERSION_STRING
                 " {0} {1}",
                 Program.getSize(),
                 Program.getLastModificationTime().time_since_epoch().count());
}

/// The first line of an entry.
static std::string seal(StringRef Key, StringRef Bytes) {
  static const std::string Build = describeBuild();
  return formatv("{0} {1:x} {2:x}", Build, xxh3_64bits(Key),
                 xxh3_64bits(Bytes));
}

/// pruneCache() removes only files with this prefix.
std::string Cache::pathOf(StringRef Key) const {
  return Folder + "/llvmcache-" +
         utohexstr(xxh3_64bits(Key), /*LowerCase=*/true);
}

void Cache::remember(StringRef Key, StringRef Bytes) const {
  if (!Memory)
    return;
  const std::scoped_lock Lock(Memory->Mutex);
  Memory->Entries[Key] = Bytes;
}

std::optional<std::string> Cache::read(StringRef Key) const {
  if (Memory) {
    const std::scoped_lock Lock(Memory->Mutex);
    if (const auto It = Memory->Entries.find(Key); It != Memory->Entries.end())
      return It->second;
  }
  if (!isEnabled())
    return std::nullopt;
  const auto File = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  const auto [Seal, Bytes] = (File ? (*File)->getBuffer() : "").split('\n');
  if (Seal != seal(Key, Bytes))
    return std::nullopt;
  remember(Key, Bytes);
  return Bytes.str();
}

static void writeFile(const Twine &Path, const Twine &Text) {
  consumeError(replaceFile(Path.str(), Text.str()));
}

void Cache::write(StringRef Key, StringRef Bytes) const {
  remember(Key, Bytes);
  if (!isEnabled())
    return;
  // A folder that the user made may hold more than our files.
  if (!sys::fs::exists(Folder) && !sys::fs::create_directories(Folder))
    writeFile(Folder + "/.gitignore", "*\n");
  writeFile(pathOf(Key), seal(Key, Bytes) + "\n" + Bytes);
}

void Cache::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::hours(24);
  Policy.Expiration = std::chrono::hours(24 * 30);
  Policy.MaxSizePercentageOfAvailableSpace = 0;
  if (isEnabled())
    (void)pruneCache(Folder, Policy);
}
