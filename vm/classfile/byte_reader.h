#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "vm/classfile/names.h"

namespace peep::vm {

using Bytes = std::span<const uint8_t>;

// A fault in a class file. This folder knows no heap, so whoever defines the class makes the Java error.
struct FormatError {
  std::string message;
  std::string_view error_class = names::kClassFormatError;
};

inline uint16_t read_u2(const uint8_t* at) { return static_cast<uint16_t>(at[0] << 8 | at[1]); }
inline uint32_t read_u4(const uint8_t* at) { return uint32_t{read_u2(at)} << 16 | read_u2(at + 2); }

// Reads big-endian values, and throws FormatError rather than pass the end.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  Bytes take(size_t count) {
    if (count > remaining()) reject();
    next_ += count;
    return {next_ - count, count};
  }
  uint8_t u1() { return take(1)[0]; }
  uint16_t u2() { return read_u2(take(2).data()); }
  uint32_t u4() { return read_u4(take(4).data()); }

  size_t remaining() const { return end_ - next_; }
  const uint8_t* position() const { return next_; }

 private:
  // Apart, so that the readers are small enough to inline.
  [[noreturn, gnu::cold, gnu::noinline]] static void reject() { throw FormatError{"Truncated class file"}; }

  const uint8_t* next_;
  const uint8_t* end_;
};

}  // namespace peep::vm
