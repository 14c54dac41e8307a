//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What states refer to instead of holding it, which keeps them cheap to copy.
/// Records last as long as the run.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SEMANTICS_RECORDS_H
#define MPI_TIDY_SEMANTICS_RECORDS_H

#include "mpi-tidy/Semantics/Buffer.h"
#include "mpi-tidy/Semantics/Window.h"
#include <cassert>
#include <deque>
#include <map>

namespace mpitidy {

/// A load or copy that duplicated request handles.
struct HandleCopy {
  const ir::Instruction *At = nullptr;
  RegionId From = 0;
  /// The offset of the source. For a block of bytes, relative to the target.
  Integer Offset;
};

class RecordStore {
public:
  /// A number that stands for the pair, for operations, windows and phases.
  uint32_t identity(uint64_t First, uint64_t Second);

  uint32_t addCopy(const HandleCopy &Copy);
  const HandleCopy &copy(uint32_t Id) const {
    assert(Id && Id < Copies.size() && "the value was not copied");
    return Copies[Id];
  }

  const WindowAccess &addAccess(WindowAccess Access) {
    return Accesses.emplace_back(std::move(Access));
  }
  const Loan &addLoan(Loan L) { return Loans.emplace_back(std::move(L)); }

private:
  QuickMap<std::pair<uint64_t, uint64_t>, uint32_t> Identities;
  std::vector<HandleCopy> Copies{1};
  llvm::DenseMap<std::tuple<const ir::Instruction *, RegionId, SumId, int64_t>,
                 uint32_t>
      CopyIds;
  std::deque<WindowAccess> Accesses;
  std::deque<Loan> Loans;
};

class LayoutTable {
public:
  explicit LayoutTable(const ir::Module &M) : M(M) {}

  /// The layout of the datatype that \p Type is a handle of, if known.
  const Layout *find(const Value &Type);
  void define(Integer Handle, Layout L);

private:
  const ir::Module &M;
  std::map<std::pair<SumId, int64_t>, Layout> Layouts;
};

} // namespace mpitidy

#endif // MPI_TIDY_SEMANTICS_RECORDS_H
