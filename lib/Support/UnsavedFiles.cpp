//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Support/UnsavedFiles.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class SharedFile : public vfs::File {
public:
  SharedFile(vfs::Status Facts, StringRef Text)
      : Facts(std::move(Facts)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Facts; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Facts;
  StringRef Text;
};

} // namespace

std::unique_ptr<vfs::File> mpitidy::fileWith(const vfs::Status &Facts,
                                             StringRef Text) {
  return std::make_unique<SharedFile>(
      vfs::Status::copyWithNewSize(Facts, Text.size()), Text);
}

void UnsavedFiles::add(StringRef Path, StringRef Text) {
  const ErrorOr<vfs::Status> Facts = ProxyFileSystem::status(Path);
  const auto Saved = MemoryBuffer::getFile(Path);
  if (Facts && Saved && (*Saved)->getBuffer() != Text)
    Texts[Facts->getUniqueID()] = Text;
}

bool UnsavedFiles::isUnsaved(const Twine &Path) {
  if (Texts.empty())
    return false;
  const ErrorOr<vfs::Status> Facts = ProxyFileSystem::status(Path);
  return Facts && Texts.contains(Facts->getUniqueID());
}

ErrorOr<vfs::Status> UnsavedFiles::status(const Twine &Path) {
  ErrorOr<vfs::Status> Facts = ProxyFileSystem::status(Path);
  const auto It = Facts ? Texts.find(Facts->getUniqueID()) : Texts.end();
  return It == Texts.end()
             ? Facts
             : vfs::Status::copyWithNewSize(*Facts, It->second.size());
}

ErrorOr<std::unique_ptr<vfs::File>>
UnsavedFiles::openFileForRead(const Twine &Path) {
  const ErrorOr<vfs::Status> Facts =
      isUnsaved(Path)
          ? status(Path)
          : std::make_error_code(std::errc::no_such_file_or_directory);
  if (!Facts)
    return ProxyFileSystem::openFileForRead(Path);
  return fileWith(*Facts, Texts.at(Facts->getUniqueID()));
}
