//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The meaning of each instruction. A driver decides which states run when,
/// and enters the functions that it wants to follow.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_INTERPRETER_H
#define MPI_TIDY_SEMANTICS_INTERPRETER_H

#include "mpi-tidy/Semantics/State.h"

namespace mpitidy {

/// A std::vector would copy them when it grows.
using States = llvm::SmallVector<State, 0>;
struct RoutineCall;

/// The state in which the context's function starts when its caller is unknown.
State initialState(Context &Ctx);

Value evaluate(ir::Operand O, const State &S);

/// What the call \p I to \p Callee is given, before it is executed.
RoutineCall prepareCall(const ir::Instruction &I, const Routine &Callee,
                        const State &S);

/// Executes an instruction other than a terminator. A call to a defined
/// function is treated as one to unseen code. If it can have several outcomes,
/// \p S takes the first and \p Forks receives the others.
void step(const ir::Instruction &I, State &S, States &Forks);

/// Drops the temporaries in \p Dying after \p I, and notices what was lost.
void finishStep(const ir::Instruction &I, llvm::ArrayRef<ir::TempId> Dying,
                State &S);

/// Gives the parameters of the context's function their values.
void enterFunction(llvm::ArrayRef<Value> Arguments, State &S);

/// Ends the locals of the context's function. The value returned stays in
/// temporary 0.
void leaveFunction(const ir::Instruction &Return, State &S);

/// The run ends, and a caller that we do not see takes over what is left.
void finishRun(State &S);

/// Follows the branch that ends \p Block, giving \p Continue each state that
/// can result. Returns whether both ways are possible.
bool branch(const ir::ControlFlow &Flow, ir::BlockId Block, State S,
            llvm::function_ref<void(ir::BlockId, State)> Continue);

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_INTERPRETER_H
