//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output/Pages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

StringRef mpitidy::pageOf(StringRef Check) {
  return StringSwitch<StringRef>(Check)
#include "Pages.inc"
      .Default("");
}

std::string mpitidy::summaryOf(StringRef Check) {
  const StringRef Paragraph =
      pageOf(Check).split("\n\n").second.split("\n\n").first;
  return join(to_vector(split(Paragraph, '\n')), " ");
}
