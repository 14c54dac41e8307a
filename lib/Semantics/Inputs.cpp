//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mpi-tidy/Semantics/Inputs.h"

using namespace mpitidy;

std::optional<int64_t> InputTable::get(SiteId At, Name Which) {
  const auto [It, IsNew] = Positions.try_emplace(Which, All.size());
  if (IsNew && !Sample)
    All.push_back({At, 0});
  else if (IsNew && All.size() < Sample->Values.size())
    All.push_back({At, Sample->Values[All.size()]});
  else if (IsNew)
    All.push_back({At, Sample->Step ? std::max(All.back().Value + Sample->Step,
                                               std::abs(Sample->Step))
                                    : Sample->Values.front()});
  return Sample ? std::optional(All[It->second].Value) : std::nullopt;
}
