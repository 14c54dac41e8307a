//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The files as one scan sees them. Each is read once, so what is parsed is
/// what the cache is keyed by, even if it changes meanwhile.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_SNAPSHOT_H
#define MPI_TIDY_SUPPORT_SNAPSHOT_H

#include "mpi-tidy/Support/UnsavedFiles.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>

namespace mpitidy {

/// A path that a unit depends on. One that was missing matters too, since a
/// header that appears there hides another.
struct Input {
  static constexpr uint64_t Missing = 0, Present = 1;

  std::string Path;
  /// One of the above, or the digest of the content.
  uint64_t State = Missing;
};

/// Threads may share it.
class Snapshot {
public:
  explicit Snapshot(UnsavedFiles &Disk) : Disk(Disk) {}

  bool isCurrent(llvm::StringRef Path, uint64_t State);

  UnsavedFiles &Disk;

private:
  friend class InputRecorder;

  struct Entry {
    std::once_flag HasStatus, HasText;
    llvm::ErrorOr<llvm::vfs::Status> Status = std::error_code();
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> Text = nullptr;
    uint64_t Digest = Input::Missing;
  };

  const Entry &find(llvm::StringRef Path, bool NeedsText);

  std::mutex Mutex;
  llvm::StringMap<Entry> Entries;
};

/// The file system of one unit, which notes what the unit looks at.
class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  explicit InputRecorder(Snapshot &Files)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()), Files(Files) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  /// Notes what another recorder has looked at on this unit's behalf.
  void add(llvm::ArrayRef<Input> Others);
  /// Sorted.
  std::vector<Input> inputs() const;

private:
  const Snapshot::Entry &record(const llvm::Twine &Path, bool NeedsText);

  Snapshot &Files;
  llvm::StringMap<uint64_t> States;
};

} // namespace mpitidy

#endif // MPI_TIDY_SUPPORT_SNAPSHOT_H
