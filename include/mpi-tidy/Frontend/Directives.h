//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the directives of the C preprocessor from the text of a file, for
/// every language that uses it.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_FRONTEND_DIRECTIVES_H
#define MPI_TIDY_FRONTEND_DIRECTIVES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace mpitidy {

/// The files that #include lines name, whatever conditions they are under.
std::vector<std::string> includedNames(llvm::StringRef Text);

/// Whether the text may define or undefine a macro, or include a file.
bool mayChangeMacros(llvm::StringRef Text);

/// The branches of a file's #if groups. The text must outlive it.
class Conditionals {
public:
  explicit Conditionals(llvm::StringRef Text);

  /// An undefined macro that the code at \p Offset needs, if there is one.
  llvm::StringRef
  missingMacro(size_t Offset,
               llvm::function_ref<bool(llvm::StringRef)> IsDefined) const;

  /// Whether another branch may take the place of the code at \p Offset, and
  /// leave that at \p Other.
  bool hasAlternative(size_t Offset, size_t Other) const;

private:
  struct Branch {
    bool contains(size_t Offset) const {
      return Begin <= Offset && Offset < End;
    }

    size_t Begin = 0, End = llvm::StringRef::npos;
    /// The macros that speak for this branch, and for the later ones.
    llvm::SmallVector<llvm::StringRef, 1> Needs, Excludes;
    /// Whether one of Needs is enough, and whether nothing is.
    bool NeedsAny = false, IsDead = false;
    bool HasSibling = false;
  };

  static void readCondition(llvm::StringRef Text, bool IsNegated, Branch &B);

  /// Each comes after those around it.
  std::vector<Branch> Branches;
};

} // namespace mpitidy

#endif // MPI_TIDY_FRONTEND_DIRECTIVES_H
