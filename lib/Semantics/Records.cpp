//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Records.h"

using namespace llvm;
using namespace mpitidy;

uint32_t RecordStore::identity(uint64_t First, uint64_t Second) {
  return Identities.try_emplace({First, Second}, Identities.size() + 1)
      .first->second;
}

uint32_t RecordStore::addCopy(const HandleCopy &Copy) {
  auto [It, IsNew] = CopyIds.try_emplace(
      {Copy.At, Copy.From, Copy.Offset.Sum, Copy.Offset.Constant},
      Copies.size());
  if (IsNew)
    Copies.push_back(Copy);
  return It->second;
}

const Layout *LayoutTable::find(const Value &Type) {
  if (Type.Tag != Value::Number && Type.Tag != Value::Handle)
    return nullptr;
  const std::pair Key(Type.Amount.Sum, Type.Amount.Constant);
  if (auto It = Layouts.find(Key); It != Layouts.end())
    return &It->second;
  const Datatype *D =
      Type.Amount.isConstant() ? findDatatype(Type.Amount.Constant) : nullptr;
  return D ? &(Layouts[Key] = Layout::predefined(*D, M)) : nullptr;
}

void LayoutTable::define(Integer Handle, Layout L) {
  Layouts[{Handle.Sum, Handle.Constant}] = std::move(L);
}
