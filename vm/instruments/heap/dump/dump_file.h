#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "stats/plumbing/descriptor.h"

namespace peep::vm {

// A new file of big-endian values, private to the user. It never replaces a file, and unless `finish` succeeds it
// leaves none. Everything here throws std::system_error.
class DumpFile {
 public:
  explicit DumpFile(std::string path);
  ~DumpFile();

  // The low `bytes` bytes of the value.
  void put(uint64_t value, unsigned bytes) {
    if (used_ + sizeof value > buffer_.size()) flush();
    value = __builtin_bswap64(value << (64 - 8 * bytes));
    std::memcpy(buffer_.data() + used_, &value, sizeof value);
    used_ += bytes;
  }
  void put(std::string_view bytes);
  // Replaces four bytes that were put earlier.
  void patch(uint64_t position, uint32_t value);

  uint64_t size() const { return flushed_ + used_; }
  void finish();

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::string path_;
  stats::Descriptor file_;
  bool is_partial_at_path_ = false;
  std::string buffer_;
  size_t used_ = 0;
  uint64_t flushed_ = 0;
};

}  // namespace peep::vm
