//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// clangd with the MPI checks linked in, since clangd cannot load a plugin.
///
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Support/Paths.h"
#include <string>
#include <vector>

namespace clang::clangd {
int clangdMain(int Argc, char **Argv);
} // namespace clang::clangd

int main(int Argc, char **Argv) {
  // clangd looks for Clang's built-in headers beside its own executable. The
  // user's flags follow this one, and so override it.
  std::string ResourceDir =
      "--resource-dir=" + mpitidy::resourceFolder("clang");
  std::vector<char *> Arguments(Argv, Argv + Argc + 1);
  Arguments.insert(Arguments.begin() + 1, ResourceDir.data());
  return clang::clangd::clangdMain(Argc + 1, Arguments.data());
}
