//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What every front end needs to write a module and its functions.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_WRITER_H
#define MPI_TIDY_IR_WRITER_H

#include "mpi-tidy/IR/IR.h"
#include "mpi-tidy/Model/Library.h"
#include "mpi-tidy/Model/Routines.h"
#include "llvm/ADT/StringMap.h"

namespace mpitidy::ir {

class ModuleWriter {
public:
  /// \p M may have entries already.
  explicit ModuleWriter(Module &M);

  TextId text(llvm::StringRef Text);
  /// An MPI routine or a primitive, by the model's name for it.
  Operand modelled(llvm::StringRef Name);
  /// \p Symbol is the same in all units.
  FieldId field(llvm::StringRef Symbol, llvm::StringRef Name);

  /// Counts a call to the routine \p Name, which \p Model describes unless it
  /// is null. \p IsLowered tells whether the function that makes it has code.
  void countCall(LocationId Loc, llvm::StringRef Name, const Routine *Model,
                 bool HasArguments, bool IsLowered);
  void addGap(GapKind Kind, LocationId Loc, llvm::StringRef Subject) {
    M.Gaps.push_back({Kind, Loc, Subject.str()});
  }
  void addCorrection(LocationId Call, Excerpt Old, llvm::StringRef New) {
    M.Corrections.push_back({Call, Old, text(New)});
  }

protected:
  Module &M;

private:
  llvm::StringMap<TextId> Texts;
  llvm::StringMap<Operand> Modelled;
  llvm::StringMap<FieldId> Fields;
};

/// Notes what \p F calls, whose traits it will inherit.
void listUses(Function &F);

/// Appends instructions to the current block of a function.
class FunctionWriter {
protected:
  /// An argument of a call that is being put together.
  struct Passed {
    Operand Value;
    Argument Info;
  };

  /// \p F may have blocks already.
  FunctionWriter(ModuleWriter &Tables, Function &F);
  virtual ~FunctionWriter() = default;

  /// Where in the source the next instruction comes from.
  virtual LocationId locate(Opcode Code) = 0;

  Instruction &emit(Opcode Code, llvm::ArrayRef<Operand> Operands,
                    int64_t Size = 0);
  Operand result(Instruction &I);
  /// A value that is not followed, but that depends on \p Sources.
  Operand derive(llvm::ArrayRef<Operand> Sources);
  Operand member(Operand Object, int64_t Bytes, FieldId Field);
  Operand call(Operand Callee, llvm::ArrayRef<Passed> Arguments);
  Operand call(Primitive B, llvm::ArrayRef<Operand> Arguments);
  void jump(BlockId To);
  void branch(Operand Condition, BlockId Then, BlockId Else);

  Operand newTemp() { return {Operand::Temp, ++NumTemps}; }
  Operand newLocal(llvm::StringRef Name, LocationId At, int64_t Size);
  BlockId newBlock();

  Function &F;
  BlockId Current = 0;

private:
  ModuleWriter &Tables;
  int64_t NumTemps = 0;
};

} // namespace mpitidy::ir

#endif // MPI_TIDY_IR_WRITER_H
