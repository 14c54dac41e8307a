//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gets syntax trees from the user's Julia, through parse.jl.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_LIB_FRONTEND_JULIA_SYNTAX_H
#define MPI_TIDY_LIB_FRONTEND_JULIA_SYNTAX_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <map>
#include <mutex>
#include <vector>

namespace mpitidy::julia {

struct SourceFile;

/// The kinds are those of Julia's parser, except for these:
///
///   name, int, symbol  leaves that have a text; "float" has none
///   call, dotcall      the callee, any do block as a function, the arguments
///   keyword            holds an argument that follows the semicolon
///   function           any definition or lambda: its signature and body
///   if                 any conditional
///   op=                the target, the operator and the operand
///   .=                 any broadcast assignment
///   iteration          holds pairs of a variable and its range
///   error              a whole file that does not parse, and why
struct Node {
  bool is(llvm::StringRef Other) const { return Kind == Other; }
  bool isName(llvm::StringRef Name) const { return is("name") && Text == Name; }
  /// A node of no kind if there is no such child.
  const Node &operator[](size_t Index) const;
  llvm::ArrayRef<Node> from(size_t Index) const {
    return llvm::ArrayRef(Kids).drop_front(std::min(Index, Kids.size()));
  }
  const Node &last() const { return (*this)[Kids.size() - 1]; }
  llvm::StringRef spelling() const;
  /// Visits it and all below, but not below where \p Visit returns false.
  void walk(llvm::function_ref<bool(const Node &)> Visit) const;

  std::string Kind, Text;
  const SourceFile *File = nullptr;
  uint32_t Begin = 0, End = 0;
  std::vector<Node> Kids;
};

struct SourceFile {
  std::string Path, Text;
  Node Tree;
};

/// Threads may share it.
class Parser {
public:
  /// Has the next run of Julia parse this file too.
  void expect(llvm::StringRef Path, llvm::StringRef Text);
  /// Fails if Julia does.
  llvm::Expected<const SourceFile &> parse(llvm::StringRef Path,
                                           llvm::StringRef Text);
  /// Known once anything is parsed.
  bool isInBase(llvm::StringRef Name) const { return Base.contains(Name); }

private:
  llvm::Error run();

  std::mutex Mutex;
  std::map<std::string, SourceFile> Files;
  std::vector<SourceFile *> Pending;
  llvm::StringSet<> Base;
  std::string Failure;
};

/// Empty if it is not installed.
const std::string &juliaProgram();

} // namespace mpitidy::julia

#endif // MPI_TIDY_LIB_FRONTEND_JULIA_SYNTAX_H
