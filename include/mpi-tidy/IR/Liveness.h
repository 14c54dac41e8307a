//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How long the values of temporaries and locals are needed, which keeps the
/// states of the interpreter small.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_LIVENESS_H
#define MPI_TIDY_IR_LIVENESS_H

#include "mpi-tidy/IR/ControlFlow.h"

namespace mpitidy::ir {

class Liveness {
public:
  Liveness(const Function &F, const ControlFlow &Flow);

  /// The temporaries that are needed on entry to \p B.
  llvm::ArrayRef<TempId> liveTemps(BlockId B) const { return Blocks[B].Live; }

  /// The locals that were in use before \p B, and whose values nothing needs
  /// from there on.
  llvm::ArrayRef<uint32_t> deadLocals(BlockId B) const {
    return Blocks[B].DeadLocals;
  }
  /// The temporaries that nothing needs after instruction \p Index of \p B.
  llvm::ArrayRef<TempId> dyingTemps(BlockId B, size_t Index) const {
    return Blocks[B].Dying[Index];
  }

private:
  struct BlockInfo {
    llvm::SmallVector<TempId, 2> Live;
    llvm::SmallVector<uint32_t, 2> DeadLocals;
    std::vector<llvm::SmallVector<TempId, 2>> Dying;
  };

  void findLiveTemps(const Function &F, const ControlFlow &Flow);
  void findDeadLocals(const Function &F, const ControlFlow &Flow);

  std::vector<BlockInfo> Blocks;
};

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_LIVENESS_H
