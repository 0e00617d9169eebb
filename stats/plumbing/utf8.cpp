#include "stats/plumbing/utf8.h"

namespace peep::stats {
namespace {

constexpr char32_t kHighSurrogates = 0xd800, kLowSurrogates = 0xdc00, kPastSurrogates = 0xe000;
constexpr char32_t kSupplementary = 0x10000;

bool is_high_surrogate(char32_t c) { return c >= kHighSurrogates && c < kLowSurrogates; }
bool is_low_surrogate(char32_t c) { return c >= kLowSurrogates && c < kPastSurrogates; }

std::optional<char32_t> take_shortest_sequence(std::string_view& text) {
  const std::optional<Utf8Sequence> sequence = leading_sequence(text);
  if (!sequence || !sequence->is_shortest()) return std::nullopt;
  text.remove_prefix(sequence->length);
  return sequence->value;
}

// Takes two bytes or more, even for ASCII.
void append_sequence(std::string& text, char32_t c) {
  const int continuations = c < 0x800 ? 1 : c < kSupplementary ? 2 : 3;
  text += static_cast<char>(0xff80 >> continuations | c >> 6 * continuations);
  for (int left = continuations - 1; left >= 0; --left) text += static_cast<char>(0x80 | (c >> 6 * left & 0x3f));
}

}  // namespace

bool is_surrogate(char32_t c) { return is_high_surrogate(c) || is_low_surrogate(c); }

std::optional<char32_t> take_character(std::string_view& text) {
  const std::optional<char32_t> first = take_shortest_sequence(text);
  if (!first || !is_high_surrogate(*first) || text.empty()) return first;
  std::string_view rest = text;
  const std::optional<char32_t> second = take_shortest_sequence(rest);
  if (!second || !is_low_surrogate(*second)) return first;
  text = rest;
  return kSupplementary + ((*first - kHighSurrogates) << 10) + (*second - kLowSurrogates);
}

bool is_utf8(std::string_view text) {
  while (!text.empty() && take_character(text)) {
  }
  return text.empty();
}

void append_utf8(std::string& text, char32_t c) {
  if (c < 0x80) {
    text += static_cast<char>(c);
  } else {
    append_sequence(text, c);
  }
}

std::u16string decode_utf8(std::string_view text) {
  std::u16string chars(text.size(), 0);
  size_t count = 0;
  while (!text.empty()) {
    const auto [c, length] = leading_sequence(text).value_or(Utf8Sequence{static_cast<uint8_t>(text.front()), 1});
    text.remove_prefix(length);
    if (c < kSupplementary) {
      chars[count++] = static_cast<char16_t>(c);
    } else {
      chars[count++] = static_cast<char16_t>(kHighSurrogates + ((c - kSupplementary) >> 10));
      chars[count++] = static_cast<char16_t>(kLowSurrogates + (c & 0x3ff));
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

}  // namespace peep::stats
