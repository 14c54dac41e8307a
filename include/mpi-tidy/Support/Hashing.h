//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Maps for the interpreter's keys, which are a few small integers. With LLVM's
/// hash functions, finding them takes a tenth of its time.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_SUPPORT_HASHING_H
#define MPI_TIDY_SUPPORT_HASHING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/bit.h"
#include <tuple>

namespace mpitidy {

template <typename Key> struct QuickInfo : llvm::DenseMapInfo<Key> {
  static unsigned getHashValue(const Key &K) { return mix(0, K) >> 32; }

private:
  template <typename T> static uint64_t mix(uint64_t Seed, const T &Part) {
    if constexpr (std::is_integral_v<T>)
      return (llvm::rotl(Seed, 23) ^ uint64_t(Part)) * 0x9E3779B97F4A7C15;
    else
      return std::apply(
          [&](auto... Each) { return ((Seed = mix(Seed, Each)), ...); }, Part);
  }
  template <typename T>
  static uint64_t mix(uint64_t Seed, const llvm::ArrayRef<T> &Parts) {
    for (const T &Each : Parts)
      Seed = mix(Seed, Each);
    return Seed;
  }
};

template <typename Key, typename Value>
using QuickMap = llvm::DenseMap<Key, Value, QuickInfo<Key>>;

} // namespace mpitidy

#endif // MPI_TIDY_SUPPORT_HASHING_H
