#include "vm/instruments/debugger/wire/packets.h"

#include "stats/plumbing/utf8.h"

namespace peep::vm::debugger {

std::string_view Reader::take(size_t count) {
  require(count <= rest_.size(), Error::illegal_argument);
  return std::exchange(rest_, rest_.substr(count)).substr(0, count);
}

uint64_t Reader::number(size_t bytes) {
  uint64_t value = 0;
  for (const char byte : take(bytes)) value = value << 8 | static_cast<uint8_t>(byte);
  return value;
}

size_t Reader::count() {
  const size_t value = number(4);
  require(value <= rest_.size(), Error::illegal_argument);
  return value;
}

Writer& Writer::raw(std::string_view bytes) {
  bytes_ += bytes;
  return *this;
}

Writer& Writer::number(uint64_t value, size_t bytes) {
  while (bytes-- > 0) bytes_ += static_cast<char>(value >> 8 * bytes);
  return *this;
}

Writer& Writer::text(std::string_view text) {
  std::string standard;
  while (!text.empty()) {
    const std::optional<char32_t> character = stats::take_character(text);
    if (!character) text.remove_prefix(1);
    stats::append_utf8(standard, character.value_or(U'\uFFFD'));
  }
  return counted(standard);
}

}  // namespace peep::vm::debugger
