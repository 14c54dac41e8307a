//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Project/Languages.h"
#include "mpi-tidy/Frontend/List.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitidy;

static ArrayRef<std::unique_ptr<Frontend>> frontends() {
  static const std::unique_ptr<Frontend> All[] = {
#define FRONTEND(NAME) create##NAME##Frontend(),
#include "Frontends.inc"
#undef FRONTEND
  };
  return All;
}

const Frontend *mpitidy::frontendFor(StringRef File) {
  for (const std::unique_ptr<Frontend> &F : frontends())
    if (F->isSource(File) || F->isHeader(File))
      return F.get();
  return nullptr;
}

const Frontend *mpitidy::frontendFor(const CompileCommand &Command) {
  if (const Frontend *ByName = frontendFor(Command.Filename))
    return ByName;
  for (const std::unique_ptr<Frontend> &F : frontends())
    if (F->accepts(Command))
      return F.get();
  return nullptr;
}

bool mpitidy::isSource(StringRef File) {
  const Frontend *F = frontendFor(File);
  return F && F->isSource(File);
}

bool mpitidy::isReadable(const CompileCommand &Command) {
  const Frontend *F = frontendFor(Command);
  return F && F->whyUnavailable().empty();
}

std::string mpitidy::readableLanguages() {
  SmallVector<StringRef> Names;
  for (const std::unique_ptr<Frontend> &F : frontends())
    if (F->whyUnavailable().empty())
      append_range(Names, F->languages());
  return join(drop_end(Names), ", ") + " or " + Names.back().str();
}
