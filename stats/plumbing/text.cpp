#include "stats/plumbing/text.h"

#include <bit>
#include <cstdint>
#include <optional>

namespace peep::stats {
namespace {

constexpr char32_t kReplacement = 0xfffd;

bool is_high_surrogate(char32_t c) { return c >= 0xd800 && c <= 0xdbff; }
bool is_low_surrogate(char32_t c) { return c >= 0xdc00 && c <= 0xdfff; }
bool is_surrogate(char32_t c) { return is_high_surrogate(c) || is_low_surrogate(c); }
bool is_control(char32_t c) { return c < 0x20 || (c >= 0x7f && c <= 0x9f); }
// These would make a terminal show the rest of the line in another order.
bool sets_direction(char32_t c) { return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069); }

// Removes one encoded value from the front of `text`. Leaves `text` alone if it starts with a malformed byte.
std::optional<char32_t> take_sequence(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length == 0) {
    text.remove_prefix(1);
    return lead;
  }
  if (length == 1 || length > 4 || length > text.size()) return std::nullopt;
  char32_t value = lead & (0x7fU >> length);
  for (const char continuation : text.substr(1, length - 1)) {
    if ((continuation & 0xc0) != 0x80) return std::nullopt;
    value = value << 6 | (continuation & 0x3f);
  }
  constexpr char32_t kSmallestOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool modified_nul = length == 2 && value == 0;
  if ((value < kSmallestOfLength[length] && !modified_nul) || value > 0x10ffff) return std::nullopt;
  text.remove_prefix(length);
  return value;
}

// As take_sequence, and joins the surrogate pairs that modified UTF-8 encodes separately.
std::optional<char32_t> take_character(std::string_view& text) {
  const std::optional<char32_t> first = take_sequence(text);
  if (!first || !is_high_surrogate(*first) || text.empty()) return first;
  std::string_view rest = text;
  const std::optional<char32_t> second = take_sequence(rest);
  if (!second || !is_low_surrogate(*second)) return first;
  text = rest;
  return 0x10000 + ((*first - 0xd800) << 10) + (*second - 0xdc00);
}

void append_utf8(std::string& out, char32_t c) {
  if (c < 0x80) {
    out += static_cast<char>(c);
    return;
  }
  const int continuations = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  out += static_cast<char>(0xff80 >> continuations | c >> 6 * continuations);
  for (int i = continuations - 1; i >= 0; --i) out += static_cast<char>(0x80 | (c >> 6 * i & 0x3f));
}

void append_hex(std::string& out, std::string_view prefix, uint32_t value, int digits) {
  out += prefix;
  for (int i = digits - 1; i >= 0; --i) out += "0123456789abcdef"[value >> 4 * i & 0xf];
}

// Uses only escapes that mean the same in JSON and in Java.
void append_escaped(std::string& out, char32_t c) {
  if (c == '\n') {
    out += "\\n";
  } else if (c == '\r') {
    out += "\\r";
  } else if (c == '\t') {
    out += "\\t";
  } else if (c == '\\') {
    out += "\\\\";
  } else if (is_control(c) || sets_direction(c) || is_surrogate(c)) {
    append_hex(out, "\\u", c, 4);
  } else {
    append_utf8(out, c);
  }
}

}  // namespace

std::string escape_for_terminal(std::string_view utf8) {
  std::string out;
  while (!utf8.empty()) {
    if (const std::optional<char32_t> c = take_character(utf8)) {
      append_escaped(out, *c);
    } else {
      append_hex(out, "\\x", static_cast<uint8_t>(utf8.front()), 2);
      utf8.remove_prefix(1);
    }
  }
  return out;
}

std::string json_string(std::string_view utf8) {
  std::string out = "\"";
  while (!utf8.empty()) {
    const std::optional<char32_t> c = take_character(utf8);
    if (!c) utf8.remove_prefix(1);
    if (c == U'"') out += '\\';
    append_escaped(out, c && !is_surrogate(*c) ? *c : kReplacement);
  }
  return out + '"';
}

}  // namespace peep::stats
