//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Collector.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;
using namespace clang::tidy;
using namespace mpitidy;

Collector::Collector(const ClangTidyOptions &Options)
    : Context(std::make_unique<DefaultOptionsProvider>(ClangTidyGlobalOptions(),
                                                       Options)) {
#if LLVM_VERSION_MAJOR >= 21
  auto Settings = std::make_unique<DiagnosticOptions>();
  Engine = std::make_unique<DiagnosticsEngine>(
      new DiagnosticIDs, *Settings, &Consumer, /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(Settings), Engine.get());
#else
  Engine = std::make_unique<DiagnosticsEngine>(new DiagnosticIDs,
                                               new DiagnosticOptions, &Consumer,
                                               /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(Engine.get());
#endif
}
