//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A folder of results that may vanish at any time. What cannot be read or
/// written only costs time, so nothing here fails.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_DRIVER_SCAN_CACHE_H
#define MPI_TIDY_LIB_DRIVER_SCAN_CACHE_H

#include "mpi-tidy/Support/Snapshot.h"
#include "llvm/ADT/StringRef.h"

namespace mpitidy {

/// What is kept of a translation unit.
struct UnitRecord {
  std::string encode() const;
  static std::optional<UnitRecord> decode(llvm::StringRef Bytes);

  std::vector<Input> Inputs;
  /// The encoded module, or nothing if the unit does not compile.
  std::string Code;
  /// The errors themselves are not kept.
  bool HasErrors = false;
};

/// Entries by their keys.
struct CacheMemory {
  std::mutex Mutex;
  llvm::StringMap<std::string> Entries;
};

class Cache {
public:
  /// Keeps nothing on disk if \p Folder is empty. \p Memory may be null.
  Cache(std::string Folder, CacheMemory *Memory)
      : Folder(std::move(Folder)), Memory(Memory) {}

  bool isEnabled() const { return !Folder.empty(); }
  /// Nothing unless this build of mpi-tidy wrote the entry, and wrote all of
  /// it.
  std::optional<std::string> read(llvm::StringRef Key) const;
  /// Replaces the entry atomically.
  void write(llvm::StringRef Key, llvm::StringRef Bytes) const;
  /// Removes the entries that have long been unused.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const;
  void remember(llvm::StringRef Key, llvm::StringRef Bytes) const;

  std::string Folder;
  CacheMemory *Memory;
};

} // namespace mpitidy

#endif // MPI_TIDY_LIB_DRIVER_SCAN_CACHE_H
