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

#include "mpi-tidy/Domain/Contents.h"
#include "mpi-tidy/Domain/Value.h"
#include "mpi-tidy/Semantics/Buffer.h"
#include "mpi-tidy/Semantics/Limits.h"
#include "mpi-tidy/Semantics/Program.h"
#include "mpi-tidy/Semantics/Statistics.h"
#include "mpi-tidy/Semantics/Window.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace mpitidy {

class Observer;
struct Team;

/// An instruction, and the chain of calls that led to it.
struct Site {
  SiteId Caller = 0;
  const ir::Instruction *At = nullptr;
  /// The routine that it last called.
  const Routine *Callee = nullptr;
};

/// Where the user wrote an argument, and how.
struct Spelling {
  ir::LocationId Loc = 0;
  llvm::StringRef Name;
  const ir::Argument *Argument = nullptr;
};

struct Region {
  enum Kind : uint8_t {
    Local,
    Heap,
    Global,
    /// What an unknown pointer points to. Such regions are taken to be apart.
    Symbolic,
  };

  /// Whether it was there before the run, and others may know its address.
  bool isExternal() const { return Tag == Global || Tag == Symbolic; }

  Kind Tag = Heap;
  ir::TextId Name = 0;
  ir::LocationId Loc = 0;
  /// In bytes, or 0 if it is not fixed.
  int64_t Size = 0;
  /// The pointer that a symbolic region stands for.
  SymbolId Address = 0;
  bool IsConstant = false;
  const ir::Local *Variable = nullptr;
  /// What a constant holds, if that is known.
  const Contents *Fixed = nullptr;
  /// For a global, as in the IR.
  bool HoldsRequests = false;
};

/// A load or copy that duplicated request handles.
struct HandleCopy {
  const ir::Instruction *At = nullptr;
  RegionId From = 0;
  /// The offset of the source. For a block of bytes, relative to the target.
  Integer Offset;
};

struct Communicator {
  Integer Size, Rank;
  /// Whether it may be assumed to hold two or more ranks, like the job.
  bool IsLikeJob = false;
  const ir::Instruction *FirstUse = nullptr;
  /// In a run of several ranks, who is in it, if that is known.
  const Team *Ranks = nullptr;
  bool IsInter = false;
};

struct RunOptions {
  /// The size to give the communicator under study.
  std::optional<int64_t> Size;
  /// Whether we chose Size, as opposed to the user.
  bool IsTrial = false;
  /// Whether Size is the smallest that the program admits.
  bool IsSmallest = false;
  /// The first use of the communicator to study. By default it is the first
  /// that the run meets.
  const ir::Instruction *Subject = nullptr;
};

/// What a run learns about which job sizes are worth a run of their own.
struct SizeDemand {
  /// The first communicator whose size the run had to leave open.
  const Communicator *Comm = nullptr;
  int64_t Smallest = Range::Max;
  /// Whether the program loops over the size, and so is meant for any.
  bool IsComputedWith = false;
  /// Whether it computes the rank of a peer from the size.
  bool PicksPeers = false;
};

class Context {
public:
  Context(const Program &Code, const RunOptions &Options, const Limits &Budget,
          llvm::function_ref<FollowPolicy(uint32_t)> PolicyOf,
          Statistics &Stats);

  llvm::StringRef text(ir::TextId Id) const { return Code.module().text(Id); }

  /// The site of \p I in the function that is being executed.
  SiteId siteOf(const ir::Instruction &I, const Routine *Callee = nullptr);
  const Site &site(SiteId Id) const { return Sites[Id]; }
  /// Within a library's code, the place where the user calls it.
  ir::LocationId location(SiteId Id) const;

  /// Follows argument \p Index of a call out of the wrappers that only pass it
  /// on, to where the user names the object.
  Spelling spelling(SiteId Call, unsigned Index) const;

  const Region &region(RegionId Id) const { return Regions[Id]; }
  RegionId localRegion(uint32_t Local);
  RegionId globalRegion(uint32_t Global);
  RegionId symbolicRegion(SymbolId Address);
  /// The region that \p Allocation yields while \p Instance others live.
  RegionId heapRegion(SiteId Allocation, unsigned Instance);

  /// A number that stands for the pair, for operations, windows and phases.
  uint32_t identity(uint64_t First, uint64_t Second);

  uint32_t recordCopy(const HandleCopy &Copy);
  const HandleCopy &copy(uint32_t Id) const { return Copies[Id]; }

  const WindowAccess &recordAccess(WindowAccess Access) {
    return Accesses.emplace_back(std::move(Access));
  }

  const Loan &recordLoan(Loan L) { return Loans.emplace_back(std::move(L)); }

  /// The layout of the datatype that \p Type is a handle of, if known.
  const Layout *layout(const Value &Type);
  void defineLayout(Integer Handle, Layout L);

  const Communicator &communicator(Integer Handle, const ir::Instruction &Use);
  const Communicator *findCommunicator(int Process, Integer Handle) const {
    return ByHandle.lookup({Process, Handle.Sum, Handle.Constant});
  }
  void defineCommunicator(int Process, Integer Handle,
                          const Communicator &Comm) {
    ByHandle[{Process, Handle.Sum, Handle.Constant}] =
        &Communicators.emplace_back(Comm);
  }
  /// Gives \p Handle the same ranks as \p Original.
  void alias(Integer Handle, const Communicator &Original);
  const Communicator &createCommunicator(Integer Handle, bool IsLikeJob,
                                         const ir::Instruction &Use);
  /// The one communicator whose size and rank are reasoned about exactly.
  const Communicator *subject() const { return Subject; }
  const Communicator *communicatorSizing(Integer I) const;
  void demandSize(const Communicator &Comm, const Facts &Known);

  /// A clock that advances along every path.
  uint32_t tick() { return ++Time; }

  const Program &Code;
  const RunOptions Options;
  const Limits &Budget;
  const llvm::function_ref<FollowPolicy(uint32_t)> PolicyOf;
  Statistics &Stats;
  Algebra Math;
  llvm::SmallVector<Observer *, 8> Observers;
  SizeDemand Demand;
  /// Whether the run starts where the program does.
  bool IsFromMain = false;
  /// The regions whose address the program has asked MPI for.
  llvm::SmallSetVector<RegionId, 4> Addressed;

  /// The version of the memory that the arguments of main point to.
  const SymbolId CommandLine = Math.createSymbol(Origin::Replicated);

  /// In a run of several ranks, the one being executed.
  std::optional<int> Process;
  /// If the driver knows, the operations that the next wait or test completes.
  std::optional<llvm::ArrayRef<OperationId>> Completing;
  /// Whether observers are told of memory that MPI has no claim on.
  bool WatchesAllMemory = false;

  /// The function being executed, the call that entered it, and its depth.
  const ir::Function *Function = nullptr;
  SiteId Frame = 0;
  unsigned Depth = 0;
  /// Identifies the current iterations of the enclosing loops.
  uint32_t Iteration = 0;
  /// The symbols that count the steps of those that are being widened.
  llvm::SmallVector<Integer, 4> Counters;

private:
  RegionId addRegion(Region R, uint32_t First, uint32_t Second);

  std::vector<Site> Sites{1};
  llvm::DenseMap<std::pair<SiteId, const ir::Instruction *>, SiteId> SiteIds;
  std::deque<Region> Regions{1};
  llvm::DenseMap<std::tuple<unsigned, uint32_t, uint32_t>, RegionId> RegionIds;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> Identities;
  std::vector<HandleCopy> Copies{1};
  llvm::DenseMap<std::tuple<const ir::Instruction *, RegionId, SumId, int64_t>,
                 uint32_t>
      CopyIds;
  std::deque<WindowAccess> Accesses;
  std::deque<Loan> Loans;
  std::deque<Contents> Constants;
  std::map<std::pair<SumId, int64_t>, Layout> Layouts;
  std::deque<Communicator> Communicators;
  llvm::DenseMap<std::tuple<int, SumId, int64_t>, const Communicator *>
      ByHandle;
  const Communicator *Subject = nullptr;
  uint32_t Time = 0;
};

/// The smallest size of at least two that \p Known allows for \p Comm, or 1 if
/// the path is for a single rank.
int64_t smallestSize(const Communicator &Comm, const Facts &Known);

/// \p Known for one rank of one size, unless that contradicts it.
std::optional<Facts> forRank(const Communicator &Comm, Facts Known,
                             int64_t Size, int64_t Rank);

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_CONTEXT_H
