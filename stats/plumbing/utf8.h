// UTF-8, and the modified UTF-8 of class files and JNI, in which NUL takes two bytes and each surrogate three.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace peep::stats {

inline constexpr char32_t kLastCodePoint = 0x10ffff;

// A lead byte and its continuation bytes. What a reader accepts beyond that shape is its own business.
struct Utf8Sequence {
  char32_t value = 0;
  size_t length = 0;

  // Modified UTF-8's two bytes for NUL count as shortest.
  bool is_shortest() const {
    constexpr char32_t kSmallestOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
    return value >= kSmallestOfLength[length] || (length == 2 && value == 0);
  }
};

// The sequence that starts `text`, which is not empty. Nothing if it is malformed, or past the last code point.
inline std::optional<Utf8Sequence> leading_sequence(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80) return Utf8Sequence{lead, 1};
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return std::nullopt;
  char32_t value = lead & (0x7fU >> length);
  for (const char continuation : text.substr(1, length - 1)) {
    if ((continuation & 0xc0) != 0x80) return std::nullopt;
    value = value << 6 | (continuation & 0x3f);
  }
  if (value > kLastCodePoint) return std::nullopt;
  return Utf8Sequence{value, length};
}

bool is_surrogate(char32_t c);

// Removes a character in either encoding from the front of `text`, which is not empty. A lone surrogate counts as one.
// Leaves `text` alone if it starts with a malformed or overlong sequence.
std::optional<char32_t> take_character(std::string_view& text);

bool is_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t c);

// Takes either encoding, overlong sequences included. A byte that fits neither stands for itself.
std::u16string decode_utf8(std::string_view text);

std::string encode_modified_utf8(std::u16string_view chars);

}  // namespace peep::stats
