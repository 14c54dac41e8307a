//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The files on disk, with the text that an editor has for some of them.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_UNSAVEDFILES_H
#define MPI_TIDY_SUPPORT_UNSAVEDFILES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace mpitidy {

/// Takes absolute paths. Once it is filled, threads may share it.
class UnsavedFiles : public llvm::vfs::ProxyFileSystem {
public:
  UnsavedFiles() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  /// Does nothing for a file that was never saved.
  void add(llvm::StringRef Path, llvm::StringRef Text);
  /// Whether its text is not that on disk.
  bool isUnsaved(const llvm::Twine &Path);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  llvm::DenseMap<llvm::sys::fs::UniqueID, std::string> Texts;
};

/// \p Text must outlive the file and its buffers.
std::unique_ptr<llvm::vfs::File> fileWith(const llvm::vfs::Status &Facts,
                                          llvm::StringRef Text);

} // namespace mpitidy

#endif // MPI_TIDY_SUPPORT_UNSAVEDFILES_H
