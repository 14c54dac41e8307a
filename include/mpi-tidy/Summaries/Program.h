//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A module, and what the analysis derives from it once for all runs. Threads
/// may share it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUMMARIES_PROGRAM_H
#define MPI_TIDY_SUMMARIES_PROGRAM_H

#include "mpi-tidy/IR/Liveness.h"
#include "mpi-tidy/Model/Library.h"
#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/DenseSet.h"
#include <mutex>

namespace mpitidy {

class Program {
public:
  explicit Program(const ir::Module &M);

  const ir::Module &module() const { return M; }
  const ir::Function &function(uint32_t Id) const { return M.Functions[Id]; }
  const Routine *routine(uint32_t Id) const { return Functions[Id].MPI; }
  std::optional<Primitive> primitive(uint32_t Id) const {
    return Functions[Id].Library;
  }
  const ir::ControlFlow &flow(uint32_t Id) const;
  const ir::Liveness &liveness(uint32_t Id) const;
  bool canReturn(uint32_t Id) const { return Functions[Id].CanReturn; }
  /// Whether it reaches MPI other than through calls that end the process.
  bool worksWithMPI(uint32_t Id) const { return Functions[Id].WorksWithMPI; }
  /// Whether it calls an allocator of the library, and has nothing to do with
  /// MPI.
  bool allocates(const ir::Function &F) const { return info(F).Allocates; }
  /// Whether the loop may change the state of a request or window.
  bool isTracked(const ir::Function &F, const ir::Loop &L) const;

  /// Whether a run of several ranks has to follow the function or the blocks:
  /// they may involve other ranks, or ask about them.
  bool communicates(uint32_t Id) const { return Functions[Id].Communicates; }
  const llvm::BitVector &communicatingBlocks(uint32_t Id) const {
    return Functions[Id].CommunicatingBlocks;
  }
  /// Whether another function names \p F, and one in its own unit.
  bool isCalled(const ir::Function &F) const { return info(F).IsCalled; }
  bool isCalledInUnit(const ir::Function &F) const {
    return info(F).IsCalledInUnit;
  }
  /// Whether the program that \p F is part of asks for a window's memory model.
  bool asksForModel(const ir::Function &F) const {
    return AsksForModel[F.Unit];
  }

  /// The functions that the code of \p Id names, itself or through a table.
  llvm::ArrayRef<uint32_t> callees(uint32_t Id) const {
    return Functions[Id].Callees;
  }
  /// The globals that the code of \p Id names.
  llvm::ArrayRef<uint32_t> globals(uint32_t Id) const {
    return Functions[Id].Globals;
  }
  /// \p Roots and all that they may call.
  std::vector<uint32_t> reachable(llvm::ArrayRef<uint32_t> Roots) const;
  /// The groups of mutually recursive functions, each after those that it
  /// calls.
  llvm::ArrayRef<llvm::SmallVector<uint32_t, 1>> bottomUp() const {
    return Groups;
  }

private:
  struct FunctionInfo {
    const Routine *MPI = nullptr;
    std::optional<Primitive> Library;
    bool IsCalled = false, IsCalledInUnit = false, Communicates = false;
    bool CanReturn = true, WorksWithMPI = false, Allocates = false;
    llvm::SmallVector<uint32_t, 0> Callees, Globals;
    llvm::BitVector CommunicatingBlocks, TrackedBlocks;
    mutable std::once_flag HasFlow, HasLiveness;
    mutable std::unique_ptr<ir::ControlFlow> Flow;
    mutable std::unique_ptr<ir::Liveness> Live;
  };

  const FunctionInfo &info(const ir::Function &F) const {
    return Functions[&F - M.Functions.data()];
  }
  void scan(uint32_t Id);
  void findCommunication();

  void spreadModelQueries();
  void findWork();
  bool returns(const ir::Instruction &Call) const;
  bool reachesReturn(const ir::Function &F) const;

  const ir::Module &M;
  std::vector<FunctionInfo> Functions;
  std::vector<llvm::SmallVector<uint32_t, 1>> Groups;
  /// By unit.
  llvm::BitVector AsksForModel;
};

} // namespace mpitidy

#endif // MPI_TIDY_SUMMARIES_PROGRAM_H
