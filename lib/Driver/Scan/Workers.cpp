//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scan/Workers.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <csignal>
#include <malloc.h>
#include <sys/resource.h>

using namespace llvm;
using namespace mpitidy;

/// Clang recurses deeply, and a thread's default stack can be as small as 2 MB.
static constexpr std::optional<unsigned> StackSize = 64 << 20;
static constexpr size_t SignalStackSize = 256 << 10;
[[maybe_unused]] static constexpr int HeapStep = 64 << 20;

/// The address space that one thread may need: its stack, its arena in the
/// allocator, and an AST.
static constexpr rlim_t AddressSpacePerThread = rlim_t(768) << 20;

/// Login nodes often have many cores, and a low limit from "ulimit -v".
static size_t countThreads(unsigned Wanted) {
  rlimit Limit = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &Limit);
  return std::clamp<rlim_t>(
      Limit.rlim_cur / AddressSpacePerThread, 1,
      hardware_concurrency(Wanted).compute_thread_count());
}

Workers::Workers(unsigned Threads) : NumThreads(countThreads(Threads)) {
#ifdef M_TOP_PAD
  // A thread's heap would otherwise grow by a system call for every few pages.
  mallopt(M_TOP_PAD, HeapStep);
#endif
  CrashRecoveryContext::Enable();
  // LLVM's handler would otherwise run on the stack that has just overflowed.
  struct sigaction Action = {};
  sigaction(SIGSEGV, nullptr, &Action);
  Action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Action, nullptr);
}

Workers::~Workers() { CrashRecoveryContext::Disable(); }

void Workers::run(size_t Count, function_ref<void(size_t)> Work,
                  function_ref<void(size_t)> AfterCrash) {
  std::atomic<size_t> Next = 0;
  auto Serve = [&] {
    const std::unique_ptr<char[]> Spare(new char[SignalStackSize]);
    const stack_t Own = {Spare.get(), 0, SignalStackSize};
    stack_t Previous = {};
    sigaltstack(&Own, &Previous);
    for (size_t Index = Next++; Index < Count; Index = Next++)
      if (!CrashRecoveryContext().RunSafely([&] { Work(Index); }))
        AfterCrash(Index);
    sigaltstack(&Previous, nullptr);
  };
  std::vector<thread> Threads;
  while (Threads.size() < std::min(Count, NumThreads))
    Threads.emplace_back(StackSize, Serve);
  for (thread &T : Threads)
    T.join();
}
