//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Frontend/Frontend.h"

using namespace mpitidy;

Translator::~Translator() = default;
Frontend::~Frontend() = default;

void Compilation::addError(const llvm::Twine &Text, llvm::StringRef File,
                           uint32_t Offset) {
  clang::tooling::Diagnostic &D = Errors.emplace_back(
      "clang-diagnostic-error", clang::tooling::Diagnostic::Error, "");
  D.Message = clang::tooling::DiagnosticMessage(Text.str());
  D.Message.FilePath = File;
  D.Message.FileOffset = Offset;
}
