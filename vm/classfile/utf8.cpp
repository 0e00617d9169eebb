#include "vm/classfile/utf8.h"

#include <bit>
#include <cstdint>

namespace peep::vm {
namespace {

constexpr char32_t kHighSurrogates = 0xD800, kLowSurrogates = 0xDC00;
constexpr char32_t kSupplementary = 0x10000, kLastCodePoint = 0x10FFFF;

// Takes one code point off the front of the text.
char32_t take_code_point(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const auto length = static_cast<size_t>(std::countl_one(lead));
  bool is_sequence = length >= 2 && length <= 4 && length <= text.size();
  char32_t point = lead & (0x7F >> length);
  for (size_t at = 1; is_sequence && at < length; ++at) {
    is_sequence = (text[at] & 0xC0) == 0x80;
    point = point << 6 | (text[at] & 0x3F);
  }
  is_sequence = is_sequence && point <= kLastCodePoint;
  text.remove_prefix(is_sequence ? length : 1);
  return is_sequence ? point : lead;
}

// Takes two bytes or more, even for ASCII.
void append_sequence(std::string& text, char16_t point) {
  const int continuations = point < 0x800 ? 1 : 2;
  text += static_cast<char>(0xFF80 >> continuations | point >> 6 * continuations);
  for (int left = continuations - 1; left >= 0; --left) text += static_cast<char>(0x80 | (point >> 6 * left & 0x3F));
}

}  // namespace

std::u16string decode_utf8(std::string_view text) {
  std::u16string chars(text.size(), 0);
  size_t count = 0;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point < kSupplementary) {
      chars[count++] = static_cast<char16_t>(point);
    } else {
      chars[count++] = static_cast<char16_t>(kHighSurrogates + ((point - kSupplementary) >> 10));
      chars[count++] = static_cast<char16_t>(kLowSurrogates + (point & 0x3FF));
    }
  }
  chars.resize(count);
  return chars;
}

std::string encode_modified_utf8(std::u16string_view chars) {
  std::string text;
  text.reserve(chars.size());
  for (const char16_t unit : chars) {
    if (unit != 0 && unit < 0x80) {
      text += static_cast<char>(unit);
    } else {
      append_sequence(text, unit);
    }
  }
  return text;
}

}  // namespace peep::vm
