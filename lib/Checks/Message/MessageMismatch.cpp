//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mpi-message-mismatch: every message must be received, by a call that agrees
/// with its types and has room for it. (MPI 4.1, "Type Matching Rules",
/// "Blocking Receive" and "Finalizing MPI".)
///
//===----------------------------------------------------------------------===//

#include "JobCheck.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitidy;

namespace {

class MessageMismatch : public JobCheck {
public:
  using JobCheck::JobCheck;

  void messagesDisagree(const Disagreement &D) override {
    reportData(D, /*MustFill=*/false);
  }

  void messageLeft(const Participant &Sender, int Receiver) override {
    report(begin(Sender, {},
                 formatv("rank {0} never receives the message that rank {1} "
                         "sends it with '{2}'",
                         Receiver, Sender.Rank, Sender.Callee->Name)));
  }
};

} // namespace

std::unique_ptr<Check> mpitidy::createMessageMismatch(const CheckSetup &Setup) {
  return std::make_unique<MessageMismatch>(Setup);
}
