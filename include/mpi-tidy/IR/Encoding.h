//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The binary form in which the IR and results are cached. It is disposable,
/// and changes freely between versions.
///
//===----------------------------------------------------------------------===//

#ifndef MPI_TIDY_IR_ENCODING_H
#define MPI_TIDY_IR_ENCODING_H

#include "mpi-tidy/IR/IR.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/LEB128.h"

namespace mpitidy {

/// The most bytes that a number takes.
inline constexpr size_t MaxDigits = 10;

class Encoder {
public:
  template <typename T> void number(T N) {
    uint8_t Digits[MaxDigits];
    unsigned Length = 0;
    if constexpr (std::is_signed_v<T>)
      Length = llvm::encodeSLEB128(N, Digits);
    else
      Length = llvm::encodeULEB128(N, Digits);
    if (Length == 1)
      Bytes.push_back(Digits[0]);
    else
      Bytes.append(Digits, Digits + Length);
  }
  template <typename T> void choice(T Value, T /*Last*/) {
    number(unsigned(Value));
  }
  template <typename T> void optional(const std::optional<T> &N) {
    number(N.has_value());
    if (N)
      number(*N);
  }
  /// The size alone. The caller goes on with the elements.
  template <typename T> void list(const T &List) { number(List.size()); }
  void string(llvm::StringRef Text) {
    list(Text);
    Bytes += Text;
  }

  std::string Bytes;
};

/// Reads what an Encoder wrote. From the first fault on, it reads zeros.
class Decoder {
public:
  explicit Decoder(llvm::StringRef Bytes) : Rest(Bytes) {}

  template <typename T> void number(T &N) {
    unsigned Length = 0;
    const char *Problem = nullptr;
    // LLVM would shift too far for a longer run of digits.
    const uint8_t *End = Rest.take_front(MaxDigits).bytes_end();
    std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t> Wide;
    if constexpr (std::is_signed_v<T>)
      Wide = llvm::decodeSLEB128(Rest.bytes_begin(), &Length, End, &Problem);
    else
      Wide = llvm::decodeULEB128(Rest.bytes_begin(), &Length, End, &Problem);
    Rest = Rest.substr(Length);
    N = require(!Problem && T(Wide) == Wide) ? T(Wide) : T();
  }
  template <typename T> void choice(T &Value, T Last) {
    unsigned N = 0;
    number(N);
    Value = T(require(N <= unsigned(Last)) ? N : 0);
  }
  template <typename T> void optional(std::optional<T> &N) {
    bool IsSet = false;
    number(IsSet);
    if (IsSet)
      number(N.emplace());
  }
  template <typename T> void list(T &List) { List.resize(size()); }
  llvm::StringRef string() {
    const size_t Size = size();
    const llvm::StringRef Text = Rest.take_front(Size);
    Rest = Rest.substr(Size);
    return Text;
  }
  void string(std::string &Text) { Text = string(); }

  /// Notes a fault unless \p Holds, which it returns.
  bool require(bool Holds) {
    if (!Holds) {
      HasFailed = true;
      Rest = "";
    }
    return Holds;
  }
  /// Whether all was read, and without a fault.
  bool succeeded() const { return !HasFailed && Rest.empty(); }

private:
  /// Each element takes at least a byte, which bounds the memory needed.
  size_t size() {
    size_t Size = 0;
    number(Size);
    return require(Size <= Rest.size()) ? Size : 0;
  }

  llvm::StringRef Rest;
  bool HasFailed = false;
};

namespace ir {

/// \p Unit has not been linked.
std::string encode(const Module &Unit);
/// Fails unless \p Bytes describe a well-formed unit.
llvm::Expected<Module> decode(llvm::StringRef Bytes);

} // namespace ir
} // namespace mpitidy

#endif // MPI_TIDY_IR_ENCODING_H
