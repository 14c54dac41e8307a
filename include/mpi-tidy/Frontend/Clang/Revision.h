//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One version of a file in an editor. It outlives its AST, and tells which
/// function bodies the next version has changed and where the rest has moved.
///
/// Only a body that no other code can depend on counts as one. Any other is a
/// part of the text between the bodies.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_CLANG_REVISION_H
#define MPI_TIDY_FRONTEND_CLANG_REVISION_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Hashing.h"
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace mpitidy {

class Revision {
public:
  /// \p Setting is a digest of all that the bodies of \p Definitions depend on,
  /// other than the files that \p SM has read itself.
  Revision(const clang::SourceManager &SM,
           llvm::ArrayRef<const clang::FunctionDecl *> Definitions,
           llvm::hash_code Setting);

  /// The other methods require this.
  bool differsOnlyInBodiesFrom(const Revision &Earlier) const;

  bool hasEdited(const clang::FunctionDecl &Definition,
                 const Revision &Earlier) const;

  /// Where \p Loc of \p Earlier is now. Invalid if its body was edited.
  clang::SourceLocation follow(clang::SourceLocation Loc,
                               const Revision &Earlier) const;

private:
  using Offset = clang::SourceLocation::UIntTy;

  void readExpansions(const clang::SourceManager &SM);
  /// An index into Starts, or nothing outside all parts.
  std::optional<size_t> rangeOf(clang::SourceLocation Loc) const;
  bool isEdited(size_t Range, const Revision &Earlier) const;

  /// One for each part of the main file. The odd ones are the bodies.
  std::vector<llvm::hash_code> Digests;
  /// In the space of source locations: where the text of each part starts, then
  /// where the macros and files that each part brings in do, and then the end.
  std::vector<Offset> Starts;
};

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_CLANG_REVISION_H
