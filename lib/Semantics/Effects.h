//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The parts of the interpreter that call each other.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_SEMANTICS_EFFECTS_H
#define MPI_TIDY_LIB_SEMANTICS_EFFECTS_H

#include "mpi-tidy/Domain/Joiner.h"
#include "mpi-tidy/Model/Constants.h"
#include "mpi-tidy/Semantics/Interpreter.h"
#include "mpi-tidy/Semantics/Observer.h"

namespace mpitidy {

// Arithmetic.cpp
Value compute(const ir::Instruction &I, const Value &Left, const Value &Right,
              State &S);

// Calls.cpp
void executeCall(const ir::Instruction &I, State &S, States &Forks);

// Primitives.cpp
Value executePrimitive(Primitive B, const ir::Instruction &I,
                       llvm::SmallVector<Value, 12> Arguments, State &S);
void release(const ir::Instruction &At, const Value &Address, State &S);

// Routines.cpp
/// Returns the routine's result.
Value executeRoutine(const RoutineCall &Call, State &S, States &Forks);

// Buffers.cpp
void describeBuffers(RoutineCall &Call, const State &S);

// Claims.cpp
/// Reports a load or store, and returns whether it is of window memory.
bool accessMemory(const ir::Instruction &At, const Value &Address,
                  std::optional<Integer> Bytes, bool IsWrite, State &S);
/// Reports that the memory of \p Region goes away.
void reportRelease(const ir::Instruction &At, RegionId Region,
                   MemoryUse::Kind How, State &S);
/// Reports the uses that \p Call makes of its buffers, and returns them.
llvm::SmallVector<Loan, 2> useBuffers(const RoutineCall &Call, const State &S);
/// Keeps the loans if \p Call, which created \p Op, returns before they end.
void claimBuffers(const RoutineCall &Call, llvm::SmallVector<Loan, 2> Loans,
                  OperationId Op, State &S);
/// Keeps the memory that \p Call attaches for buffered sends.
void claimAttachment(const RoutineCall &Call, State &S);
void addClaim(const Claim &C, State &S);
/// The persistent request \p Op is about to start.
void resumeClaims(const RoutineCall &Call, OperationId Op, State &S);
void claimPartitions(const RoutineCall &Call, State &S);
/// \p Call is about to complete, inspect or free \p Op.
void endClaims(const RoutineCall &Call, const Operation &Op, State &S);
/// Ends the claims without a request that \p Call may end.
void releaseClaims(const RoutineCall &Call, State &S);

// Handles.cpp
/// Stores a new handle in the result in role \p Role, and returns it.
Value createHandle(const RoutineCall &Call, role::Kind Role, State &S);
void freeHandle(const RoutineCall &Call, role::Kind Role, State &S);

// Topologies.cpp
/// What \p Call gives the communicator that it creates, if anything.
std::optional<Topology> createTopology(const RoutineCall &Call, const State &S);
/// Stores what is known of the results of a question about a graph.
void answerGraphQuery(const RoutineCall &Call, State &S);

// Datatypes.cpp
Value executeDatatypeRoutine(const RoutineCall &Call, State &S);

// Requests.cpp
/// Creates the operation that \p Call starts, which receives \p Bytes. Returns
/// 0 if there is no place for its handle.
OperationId createRequest(const RoutineCall &Call, const Value &Buffer,
                          std::optional<Integer> Bytes, State &S);
/// Starts, completes, inspects, cancels or frees the requests of \p Call.
void useRequests(const RoutineCall &Call, State &S, States &Forks);
/// Reports the access, and returns whether it stays within its array.
bool accessArray(ArrayAccess Access, State &S);

// Epochs.cpp
/// Returns false if \p Call closes an epoch that we do not know of.
bool changeEpochs(const RoutineCall &Call, Epochs &E, const State &S);

// Windows.cpp
void executeWindowRoutine(const RoutineCall &Call, State &S, States &Forks);
/// Reports a local access to any window that holds the bytes, and returns
/// whether there is one.
bool accessWindows(const ir::Instruction &At, const Value &Address,
                   std::optional<Integer> Bytes, bool IsWrite, State &S);
/// Executes Primitive::AssumeWindow.
void assumeWindow(const ir::Instruction &At, llvm::ArrayRef<Value> Arguments,
                  State &S);
/// Accounts for a language fence.
void fenceMemory(State &S);
/// Accounts for a blocking collective, which begins a phase.
void orderCollectively(const RoutineCall &Call, State &S);
/// Accounts for other communication, which \p Tells other ranks of this one's
/// progress or \p Learns of theirs.
void orderByMessage(const RoutineCall &Call, bool Tells, bool Learns, State &S);

} // namespace mpitidy

#endif // MPI_TIDY_LIB_SEMANTICS_EFFECTS_H
