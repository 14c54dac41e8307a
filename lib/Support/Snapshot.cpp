//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Support/Snapshot.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mpitidy;

const Snapshot::Entry &Snapshot::find(StringRef Path, bool NeedsText) {
  std::unique_lock Lock(Mutex);
  Entry &E = Entries[Path];
  Lock.unlock();
  std::call_once(E.HasStatus, [&] { E.Status = Disk.status(Path); });
  if (NeedsText)
    std::call_once(E.HasText, [&] {
      E.Text = E.Status ? Disk.getBufferForFile(Path, /*FileSize=*/-1,
                                                /*RequiresNullTerminator=*/true,
                                                /*IsVolatile=*/true)
                        : E.Status.getError();
      if (E.Text)
        E.Digest = std::max<uint64_t>(xxh3_64bits((*E.Text)->getBuffer()),
                                      Input::Present + 1);
    });
  return E;
}

bool Snapshot::isCurrent(StringRef Path, uint64_t State) {
  if (State > Input::Present)
    return find(Path, /*NeedsText=*/true).Digest == State;
  return bool(find(Path, /*NeedsText=*/false).Status) ==
         (State == Input::Present);
}

const Snapshot::Entry &InputRecorder::record(const Twine &Path,
                                             bool NeedsText) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  // It has a working directory of its own.
  cantFail(errorCodeToError(makeAbsolute(Absolute)));
  const Snapshot::Entry &E = Files.find(Absolute, NeedsText);
  uint64_t &State = States[Absolute];
  State = std::max<uint64_t>({State, bool(E.Status), NeedsText ? E.Digest : 0});
  return E;
}

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  const Snapshot::Entry &E = record(Path, /*NeedsText=*/false);
  if (!E.Status)
    return E.Status.getError();
  return vfs::Status::copyWithNewName(*E.Status, Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  const Snapshot::Entry &E = record(Path, /*NeedsText=*/true);
  if (!E.Text)
    return E.Text.getError();
  return fileWith(vfs::Status::copyWithNewName(*E.Status, Path),
                  (*E.Text)->getBuffer());
}

void InputRecorder::add(ArrayRef<Input> Others) {
  for (const Input &Each : Others)
    States[Each.Path] = std::max(States[Each.Path], Each.State);
}

std::vector<Input> InputRecorder::inputs() const {
  std::vector<Input> All;
  for (const auto &Entry : States)
    All.push_back({Entry.first().str(), Entry.second});
  sort(All, [](const Input &A, const Input &B) { return A.Path < B.Path; });
  return All;
}
