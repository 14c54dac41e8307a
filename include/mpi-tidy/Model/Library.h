//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the analysis knows about the C and C++ standard libraries.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_MODEL_LIBRARY_H
#define MPI_TIDY_MODEL_LIBRARY_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace mpitidy {

/// Library functions that the interpreter executes itself.
enum class Primitive : uint8_t {
  Allocate,        ///< (bytes)
  AllocateZero,    ///< (count, bytes)
  AllocateAligned, ///< (alignment, bytes)
  AllocateUnknown, ///< Gives new memory of unknown size and content.
  Reallocate,      ///< (pointer, bytes)
  Release,         ///< (pointer)
  Resize,          ///< (pointer, bytes): moves only what outgrows its reserve
  Reserve,         ///< (pointer, bytes)
  AddOwner,        ///< (count): one more shared pointer
  DropOwner,       ///< (count, object): whether that was surely the last one
  CopyBytes,       ///< (to, from, bytes)
  SetBytes,        ///< (to, byte, bytes)
  Identity,        ///< Returns its first argument.
  ThreadIndex,     ///< Takes every value, though we follow one thread.
  MemoryFence,     ///< A language fence or an atomic access.
  ReadInput,       ///< (address, count, size): integers that a user gives
  AssumeWindow,    ///< (communicator, base, unit, window), made by other code
  MeetThreads,     ///< (event, construct)
};

/// What the threads of a process do.
enum class ThreadEvent : uint8_t {
  // These begin a construct. Any one thread runs a Share, and one at a time an
  // Exclusive. The turns of a Loop are dealt out, and an OrderedTask depends on
  // others.
  Parallel,
  Share,
  Loop,
  Master,
  Task,
  OrderedTask,
  Exclusive,
  /// The rest of a shared loop may fall to another thread.
  NextIteration,
  End,
  Barrier,
  TaskWait,
  /// The region that follows may have one thread.
  Condition,
  /// A part of a parallel region that calls nothing.
  Quiet,
  /// They are ordered, or keep their data apart, in a way that we do not
  /// follow.
  Unknown,
};

/// What a library function does about threads.
enum class ThreadCall : uint8_t { None, Start, Join, Lock, Identify, Resize };
ThreadCall findThreadCall(llvm::StringRef Name);

/// What a library function gives that differs from process to process.
enum class LocalSource : uint8_t { Clock, ProcessId };
std::optional<LocalSource> findLocalSource(llvm::StringRef Name);

/// Whether the results of a library function depend on its arguments alone, and
/// change with them.
bool isArithmetic(llvm::StringRef Name);

/// Whether a library function gives the same result for the same text.
bool isParser(llvm::StringRef Name);

/// Whether it gives the integer that its first argument spells.
bool parsesInteger(llvm::StringRef Name);

std::optional<Primitive> findPrimitive(llvm::StringRef Name);

/// A name for which findPrimitive() returns \p B.
llvm::StringRef primitiveName(Primitive B);

/// Whether \p Name is a C library function that the compiler does not know as
/// one. Such a function neither communicates nor runs the program's code.
bool isQuietLibraryFunction(llvm::StringRef Name);

/// The parameters, as bits, through which a library function surely reads and
/// writes.
struct BufferUse {
  unsigned Reads = 0, Writes = 0;
};
BufferUse findBufferUse(llvm::StringRef Name);

/// Whether the bodies of this standard class or function are simple enough to
/// be analysed like the program's own.
bool isTransparentLibraryName(llvm::StringRef Name);

/// Whether the methods of this standard class order memory between processes.
bool isAtomicClass(llvm::StringRef Name);

/// What a standard algorithm does to the range of its first two arguments.
enum class Algorithm : uint8_t {
  Fill,
  FillCount,
  Copy,
  CopyCount,
  Read,
  /// It also writes to where its last iterator points.
  Convert,
  Write,
};
std::optional<Algorithm> findAlgorithm(llvm::StringRef Name);

/// The standard classes that stand for a position in a sequence.
enum class Iterator : uint8_t {
  Contiguous,
  Linked,
  /// It is like its first template argument.
  Checked
};
std::optional<Iterator> findIterator(llvm::StringRef ClassName);

/// The standard classes that keep their data elsewhere.
enum class Owner : uint8_t {
  Vector,
  String,
  /// Its elements stay in their places when it grows.
  Sequence,
  Map,
  UniquePointer,
  SharedPointer,
  View,
  Other
};
std::optional<Owner> findOwner(llvm::StringRef ClassName);

/// The members of smart pointers, and the functions, that are modelled.
enum class PointerMethod : uint8_t {
  Get,
  Element,
  Test,
  Release,
  Reset,
  Assign,
  MakeShared
};
std::optional<PointerMethod> findPointerMethod(llvm::StringRef Name);

/// The methods of containers that are modelled.
enum class ContainerMethod : uint8_t {
  Data,
  Begin,
  End,
  Size,
  Empty,
  Element,
  Front,
  Back,
  Reserve,
  // Those from here on construct or destroy elements.
  Append,
  Prepend,
  Pop,
  PopFront,
  Resize,
  Assign,
  Clear,
  Swap,
  Copy,
};

std::optional<ContainerMethod> findContainerMethod(llvm::StringRef Name);

} // namespace mpitidy

#endif // MPI_TIDY_MODEL_LIBRARY_H
