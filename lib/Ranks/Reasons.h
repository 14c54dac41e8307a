//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Why a path of a job is abandoned. Users read each after "stopped by".
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_RANKS_REASONS_H
#define MPI_TIDY_LIB_RANKS_REASONS_H

#include "llvm/ADT/StringRef.h"

namespace mpitidy::reason {

inline constexpr llvm::StringLiteral StepLimit = "the limit on steps";
inline constexpr llvm::StringLiteral DeepCalls =
    "function calls that nest too deeply";
inline constexpr llvm::StringLiteral UnknownCondition =
    "a condition of unknown value that decides which MPI calls run";
inline constexpr llvm::StringLiteral UnknownRank =
    "a rank argument of unknown value";
inline constexpr llvm::StringLiteral UnknownTag =
    "a message tag of unknown value";
inline constexpr llvm::StringLiteral UnknownColor =
    "a communicator split with a colour or key of unknown value";
inline constexpr llvm::StringLiteral UnknownGrid =
    "a process grid of unknown shape";
inline constexpr llvm::StringLiteral LargeGraph =
    "a graph with more nodes than there are ranks";
inline constexpr llvm::StringLiteral UnknownCommunicator =
    "a communicator whose members are unknown";
inline constexpr llvm::StringLiteral UnknownGroup =
    "a group whose members are unknown";
inline constexpr llvm::StringLiteral UnknownWindow =
    "a window of unknown origin";
inline constexpr llvm::StringLiteral UnknownRequest =
    "a request of unknown origin";
inline constexpr llvm::StringLiteral UnknownMessage =
    "a message handle of unknown origin";
inline constexpr llvm::StringLiteral OtherJob =
    "a connection to another MPI job";
inline constexpr llvm::StringLiteral EveryThread =
    "an MPI call that every thread of a parallel region makes";
inline constexpr llvm::StringLiteral FruitlessPoll =
    "a test of a window that never succeeds";
inline constexpr llvm::StringLiteral DoubtfulMismatch =
    "a mismatch that code which was not analysed may explain";
inline constexpr llvm::StringLiteral DoubtfulWait =
    "a wait that code which was not analysed may end";

} // namespace mpitidy::reason

#endif // MPI_TIDY_LIB_RANKS_REASONS_H
