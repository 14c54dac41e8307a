//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What all states of one run share: a run analyses one function, with its
/// callees, at one assumed job size. Identities depend on the place in the
/// program and not on the path, so that states from different paths can merge.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_CONTEXT_H
#define MPI_TIDY_SEMANTICS_CONTEXT_H

#include "mpi-tidy/Semantics/Communicators.h"
#include "mpi-tidy/Semantics/Limits.h"
#include "mpi-tidy/Semantics/Records.h"
#include "mpi-tidy/Semantics/Regions.h"
#include "mpi-tidy/Semantics/Sites.h"
#include "mpi-tidy/Semantics/Statistics.h"
#include "mpi-tidy/Summaries/Program.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace mpitidy {

class Observer;

/// Where the interpreter is. The drivers move it.
struct ProgramCounter {
  /// The function being executed, the call that entered it, and its depth.
  const ir::Function *Function = nullptr;
  SiteId Frame = 0;
  unsigned Depth = 0;
  /// Identifies the current iterations of the enclosing loops.
  uint32_t Iteration = 0;
  /// The symbols that count the steps of those that are being widened.
  llvm::SmallVector<Integer, 4> Counters;
};

/// What the rank driver tells the interpreter. Other runs leave it as it is.
struct JobControl {
  /// The rank being executed.
  std::optional<int> Rank;
  /// If the driver knows, the operations that the next wait or test completes.
  std::optional<llvm::ArrayRef<OperationId>> Completing;
  /// Whether observers are told of memory that MPI has no claim on.
  bool WatchesAllMemory = false;
};

/// Holds the parts together. Its methods only supply a table with the current
/// position or rank.
class Context {
public:
  Context(const Program &Code, const RunOptions &Options, const Limits &Budget,
          llvm::function_ref<FollowPolicy(uint32_t)> PolicyOf,
          Statistics &Stats);

  llvm::StringRef text(ir::TextId Id) const { return Code.module().text(Id); }

  /// The site of \p I in the function that is being executed.
  SiteId siteOf(const ir::Instruction &I, const Routine *Callee = nullptr) {
    return Sites.intern(PC.Frame, *PC.Function, I, Callee);
  }
  RegionId localRegion(uint32_t Local);
  const Communicator &communicator(Integer Handle, const ir::Instruction &Use) {
    return Communicators.get(Job.Rank, Handle, Use);
  }
  void demandSize(const Communicator &Comm, const Facts &Known) {
    if (!Job.Rank)
      Demand.add(Comm, Known);
  }

  /// A clock that advances along every path.
  uint32_t tick() { return ++Time; }

  const Program &Code;
  const RunOptions Options;
  const Limits &Budget;
  const llvm::function_ref<FollowPolicy(uint32_t)> PolicyOf;
  Statistics &Stats;
  llvm::SmallVector<Observer *, 8> Observers;
  /// If set, the drivers print here what they execute.
  llvm::raw_ostream *Trace = nullptr;

  Algebra Math;
  SiteTable Sites;
  RegionTable Regions;
  CommunicatorTable Communicators;
  LayoutTable Layouts;
  RecordStore Records;
  InputTable Inputs{Options.Inputs};

  ProgramCounter PC;
  JobControl Job;

  SizeDemand Demand;
  /// Whether the run starts where the program does.
  bool IsFromMain = false;
  /// The regions whose address the program has asked MPI for.
  llvm::SmallSetVector<RegionId, 4> Addressed;
  /// The regions that the run's function is given for a request of its own.
  /// Other code reaches them only if they are passed on.
  llvm::SmallDenseSet<RegionId, 2> Results;
  /// Those that have been indexed with a constant, as opposed to records.
  llvm::SmallDenseSet<RegionId, 4> Arrays;
  /// The version of the memory that the arguments of main point to.
  const SymbolId CommandLine = Math.createSymbol(Origin::Replicated);

private:
  uint32_t Time = 0;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_CONTEXT_H
